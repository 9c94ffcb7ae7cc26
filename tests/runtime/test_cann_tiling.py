"""For an NPU, `asc.lib.host` is CANN's tiling library. Here that is a stand-in for it."""

import dataclasses
import shutil
import subprocess

import pytest

import asc
from asc.lib import host
from asc.lib.host import (
    CubeFormat,
    DataType,
    MatmulApiTiling,
    MatmulConfigParams,
    ScheduleType,
    TPosition,
    forwarding,
)
from asc.runtime import config
from asc_catalog.generators import host_tiling
from asc_catalog.loader import load_catalog
from asc_runtime.toolchain import HostCompiler, ToolchainError, cann_tiling

NATIVE = cann_tiling.NATIVE
# All of the binding takes a minute to compile, so only these are in the one that is tested.
BOUND = {
    "PlatformAscendC": {"GetSocVersion"},
    "PlatformAscendCManager": {"GetInstance"},
    "SysTilingTempBufSize": set(),
    "MatmulConfigParams": set(),
    "MatmulApiTilingBase": {"SetAType", "SetShape", "SetMatmulConfigParams", "GetTiling"},
    "MatmulApiTiling": {"MatmulApiTiling"},
}
# It writes down what it was told. The model's library lends it the other functions.
TILER = """
#include "tiling/tiling_api.h"
int64_t matmul_tiling::MatmulApiTilingBase::GetTiling(TCubeTiling& tiling) {
    tiling.usedCoreNum = 4242;
    tiling.M = state_.shape[0];
    tiling.baseK = state_.a.bits;
    tiling.stepM = static_cast<int>(state_.config.scheduleType);
    tiling.shareL1Size = 77;
    return 0;
}
"""
HALF, OUTER = DataType.DT_FLOAT16, MatmulConfigParams(schedule_type=ScheduleType.OUTER_PRODUCT)


def small_binding():
    def cut(family):
        classes = (
            dataclasses.replace(c, methods=tuple(m for m in c.methods if m.name in BOUND[c.name]))
            for c in family.classes
            if c.name in BOUND
        )
        functions = (each for each in family.functions if each.name == "MatmulGetTmpBufSizeV2")
        return dataclasses.replace(family, classes=tuple(classes), functions=tuple(functions))

    catalog = load_catalog()
    families = (cut(f) for f in catalog.host if f.name in ("platform", "matmul", "matmul_memory"))
    files = host_tiling.headers(dataclasses.replace(catalog, host=tuple(families)))
    return next(each.text for each in files if each.path.endswith("host_bindings.inc"))


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    root = tmp_path_factory.mktemp("tiling")
    shutil.copytree(NATIVE / "tiling", root / "sdk/tiling")
    (root / "sdk/include/asc_model").mkdir(parents=True)
    (root / "sdk/include/asc_model/host_bindings.inc").write_text(small_binding())
    home = root / "the CANN, $(true)"
    (home / "lib64").mkdir(parents=True)
    (home / "include").symlink_to(NATIVE / "include")
    for name in ("libplatform.so", "libregister.so", "libasc_model.so"):
        (home / "lib64" / name).symlink_to(NATIVE / "libasc_model.so")
    (home / "tiler.cc").write_text(TILER)
    compiler = HostCompiler.find().command
    for command in (
        [*compiler, "-std=c++17", "-fPIC", "-Iinclude", "-c", "tiler.cc"],
        ["ar", "rc", "lib64/libtiling_api.a", "tiler.o"],
    ):
        subprocess.run(command, cwd=home, check=True)
    return root, home


@pytest.fixture
def choose(stand_in, monkeypatch):
    root, home = stand_in
    monkeypatch.setattr(cann_tiling, "NATIVE", root / "sdk")
    monkeypatch.setenv("ASC_CACHE_DIR", str(root / "cache"))
    monkeypatch.setenv("ASCEND_HOME_PATH", str(home))
    forwarding._canns.cache_clear()
    monkeypatch.setattr(config, "_choice", config._choice)
    yield lambda name: config.set_platform(config.Backend[name], "Ascend910B1", check=False)
    forwarding._canns.cache_clear()


def tile():
    tiler = MatmulApiTiling(host.get_ascendc_platform())
    tiler.set_a_type(TPosition.GM, CubeFormat.ND, data_type=HALF)
    tiler.set_shape(48, 64, 32)
    tiler.set_matmul_config_params(OUTER)
    tiling = asc.adv.TCubeTiling()
    assert tiler.get_tiling(tiling) == 0
    return tiling


def test_names_that_were_imported_earlier_follow_the_back_end(choose):
    choose("NPU")
    tiling = tile()
    assert (tiling.used_core_num, tiling.m, tiling.base_k, tiling.step_m) == (4242, 48, 16, 1)
    sizes = host.matmul_get_tmp_buf_size_v2(tiling)
    assert (type(sizes), sizes.l1_size) == (host.SysTilingTempBufSize, 77)
    assert host.get_ascendc_platform().get_soc_version() == host.SocVersion.ASCEND910B
    choose("Model")
    assert tile().used_core_num == 1


def test_the_binding_is_built_again_only_when_cann_changes(choose, stand_in, monkeypatch):
    def refuse(*_):
        raise ToolchainError("it compiles")

    choose("NPU")
    tile()
    monkeypatch.setattr(cann_tiling, "_build", refuse)
    forwarding._canns.cache_clear()
    assert tile().used_core_num == 4242
    newer = stand_in[1] / "lib64/libc_sec.so"
    newer.touch()
    forwarding._canns.cache_clear()
    with pytest.raises(ToolchainError, match="it compiles"):
        tile()
    newer.unlink()


def test_an_object_of_the_other_library_is_refused(choose):
    platform, tiler = host.get_ascendc_platform(), MatmulApiTiling()
    choose("NPU")
    with pytest.raises(RuntimeError, match="MatmulApiTiling was made for the model"):
        tiler.get_tiling(asc.adv.TCubeTiling())
    with pytest.raises(RuntimeError, match="after the call of set_platform"):
        MatmulApiTiling(platform)


def test_with_no_cann_ours_does_not_step_in(choose, monkeypatch, tmp_path):
    monkeypatch.delenv("ASCEND_HOME_PATH")
    monkeypatch.setenv("PATH", str(tmp_path))
    choose("NPU")
    for call in (MatmulApiTiling, lambda: host.get_tanh_max_min_tmp_size([8], 4, False)):
        with pytest.raises(ToolchainError, match="CANN is not installed"):
            call()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([], r"lacks .*tiling_api\.h"),
        (["include/tiling/tiling_api.h", "lib64/libtiling_api.a"], "no libregister"),
    ],
)
def test_a_part_of_cann_is_missing(choose, monkeypatch, tmp_path, files, message):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    monkeypatch.setenv("ASCEND_HOME_PATH", str(tmp_path))
    choose("NPU")
    with pytest.raises(ToolchainError, match=message):
        MatmulApiTiling()


def test_a_binding_that_does_not_compile_says_which_release_it_is_for(
    choose, stand_in, monkeypatch, tmp_path
):
    shutil.copytree(stand_in[0] / "sdk", tmp_path / "sdk")
    (tmp_path / "sdk/tiling/module.cc").write_text('#include "a_newer_header.h"')
    monkeypatch.setattr(cann_tiling, "NATIVE", tmp_path / "sdk")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    choose("NPU")
    with pytest.raises(ToolchainError, match=r"(?s)a_newer_header.*To repeat it.*CANN 9\.1"):
        MatmulApiTiling()
