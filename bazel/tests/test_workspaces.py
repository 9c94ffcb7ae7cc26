"""Other workspaces use the rules, reproducibly and through caches. These tests run Bazel."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from consumer import SDK, WORKSPACE, Consumer, http_cache
from stand_in_cann import StandInCann

import asc

ALL, BISHENG = "//:all", "--asc_backend=bisheng"
EACH_COMPILATION = [("AscCompile", f"//:{each}") for each in ("add", "host", "scale")]
OTHER_BUILD = """
load("@asc_sdk//bazel:defs.bzl", "asc_library", "asc_operator")

genrule(name = "factor", outs = ["factor.h"], cmd = "echo '#define FACTOR 2' >$@")

asc_library(name = "fill", srcs = ["fill.asc"], hdrs = ["factor.h"])

asc_operator(name = "ops/scale", srcs = ["release_1.py"], hdrs = ["scale_kernel.py"])
"""


@pytest.fixture(scope="module")
def caches(tmp_path_factory):
    with http_cache(tmp_path_factory.mktemp("nginx")) as url:
        yield {
            "disk": f"--disk_cache={tmp_path_factory.mktemp('disk')}",
            "http": f"--remote_cache={url}",
        }


@pytest.fixture(scope="module")
def first(tmp_path_factory, caches):
    """What a first checkout has built, which has filled both caches."""
    consumer = Consumer(tmp_path_factory.mktemp("first"))
    try:
        assert {*EACH_COMPILATION} <= {*consumer.build(ALL, *caches.values())}
        return consumer.outputs()
    finally:
        consumer.bazel("shutdown")


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    consumer = Consumer(tmp_path_factory.mktemp("second") / "further" / "down")
    yield consumer
    consumer.bazel("shutdown")


@pytest.mark.parametrize("cache", ["disk", "http"])
def test_a_second_checkout_compiles_nothing(first, second, caches, cache):
    second.bazel("clean")
    assert second.build(ALL, caches[cache]) == []
    assert second.outputs() == first


def test_two_clean_builds_give_identical_bytes(first, second):
    second.bazel("clean")
    assert {*EACH_COMPILATION} <= {*second.build(ALL)}
    assert {"add.asc", "add.so", "add.json", "add_args.h", "scale.so", "libhost.so"} <= {*first}
    assert second.outputs() == first
    x = np.ones(8, np.float32)
    asc.load(second.root / "bazel-bin/scale.json")[1](x, 8)
    assert x.tolist() == [2] * 8


def test_editing_one_kernel_rebuilds_it_alone(second):
    second.build(ALL)
    second.write("add.py", (second.root / "add.py").read_text().replace("asc.add(", "asc.mul("))
    assert second.build(ALL) == [("AscCompile", "//:add"), ("AscEmit", "//:add")]


def test_the_sdks_own_toolchain_is_found_from_outside(second):
    result = second.bazel(
        "build", "--nobuild", "--extra_toolchains=@asc_sdk//bazel/toolchains:model", ALL
    )
    assert result.returncode == 0, result.stderr


def test_another_repository_generates_a_header_and_has_a_slash_in_a_name(second):
    for name in ("release_1.py", "scale_kernel.py"):
        second.write(f"other/{name}", (SDK / "tutorials/operator" / name).read_text())
    second.write("other/WORKSPACE", "")
    second.write("other/BUILD", OTHER_BUILD)
    second.write("other/fill.asc", '#include "factor.h"\nint factor() { return FACTOR; }\n')
    second.write("WORKSPACE", WORKSPACE.format(cann='local_repository(name="other", path="other")'))
    actions = second.build("@other//:all")
    assert {("AscCompile", "other//:fill"), ("AscOpgen", "other//:ops/scale")} <= {*actions}
    assert (second.root / "bazel-bin/external/other/libops_scale.so").is_file()


def test_asking_for_bisheng_with_no_cann_is_explained(second, tmp_path):
    result = second.bazel("build", ALL, BISHENG, f"--repo_env=ASCEND_HOME_PATH={tmp_path}/none")
    assert f"needs CANN, and {tmp_path}/none is no folder. Install CANN" in result.stderr
    result = second.bazel("build", ALL, BISHENG, f"--repo_env=ASCEND_HOME_PATH={tmp_path}")
    assert f"there is no bisheng in {tmp_path}" in result.stderr
    assert "Give bisheng or model" in second.bazel("build", ALL, "--asc_backend=gcc").stderr


def test_an_installed_cann_is_a_declared_input(second, tmp_path):
    cann = StandInCann(tmp_path / "cann")
    arguments = ALL, BISHENG, "--asc_soc=910_93", f"--repo_env=ASCEND_HOME_PATH={cann.home}"
    second.build(*arguments)
    outputs = second.outputs()
    assert (
        json.loads(outputs["add.json"]).items()
        >= {"target": "npu", "soc": "Ascend910_9362"}.items()
    )
    assert "add_kernel(" in json.loads(outputs["add.o"])[0]
    assert second.build(*arguments) == []
    for changed in (cann.bisheng, cann.home / "compiler/tikcpp/tikcfw/kernel_operator.h"):
        changed.write_text(changed.read_text() + "\n")
        assert second.build(*arguments) == [*EACH_COMPILATION, ("AscLink", "//:host")]


def test_an_archive_of_cann_is_pinned(second, tmp_path):
    cann = StandInCann(tmp_path / "cann-9")
    (cann.home / "lib64/libascendcl.so").unlink()
    archive = Path(shutil.make_archive(second.root / "cann", "gztar", tmp_path, "cann-9"))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    rule = 'asc_cann(name="asc_cann", archive="cann.tar.gz", strip_prefix="cann-9", sha256="%s")'

    second.write("WORKSPACE", WORKSPACE.format(cann=rule % ("0" * 64)))
    assert f"is {digest}, and not 000" in second.bazel("build", "//:scale", BISHENG).stderr
    second.write("WORKSPACE", WORKSPACE.format(cann=rule % digest))
    assert ("AscCompile", "//:scale") in second.build("//:scale", BISHENG)
    assert "scale_in_place" in json.loads(second.outputs()["scale.o"])[0]
