"""The host's functions that give the scratch space of the element-wise calls."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import local

import asc
from asc.lib import host

TYPE, PATTERN = host.TensorDataType, host.ReducePattern


@pytest.mark.parametrize(
    ("name", "arguments", "sizes"),
    [
        ("acos", ([8, 128], 2, False), (6 * 2048, 6 * 256)),
        ("acos", ([8], 4, False), (512, 512)),
        ("sin", ([1024], 4, True), (2 * 4096, 512)),
        ("exp", ([1024], 2, False), (4 * 4096, 1024)),
        ("log", ([1024], 2, False), (0, 0)),
        ("clamp", ([1024], 4, False), (1024, 64)),
        ("gelu", ([1024], 2), (3 * 4096, 768)),
        ("power", ([1024], [1], False, 4, False), (5 * 4096 + 256, 6 * 256)),
        ("cum_sum", ([20, 32], 4, True, False), (32 * 32 * 8, 16 * 32 * 8)),
        ("sum", (1000, 4, False), (64, 64)),
        ("reduce_sum", ([4, 100], TYPE.DT_FLOAT, PATTERN.AR, True, False), (1024, 1024)),
        ("reduce_max", ([4, 100], TYPE.DT_FLOAT16, PATTERN.RA, True, False), (448, 448)),
        ("select", ([64, 128], [1], 2, [64, 128], 1, True), (16896, 8704)),
        ("ascend_quant", ([1024], 2), (2048, 512)),
        ("ascend_dequant", ([4, 32], 4), (4 * (72 + 32 + 128), 4 * (72 + 64))),
    ],
)
def test_a_call_has_its_most_and_its_least_space(name, arguments, sizes):
    assert getattr(host, f"get_{name}_max_min_tmp_size")(*arguments) == sizes


def test_factors_single_sizes_and_sizes_for_a_platform_are_given_too():
    assert host.get_erf_tmp_buffer_factor_size(2) == (8, 0)
    assert host.get_power_tmp_buffer_factor_size(True, True, False, 4) == (4, 256)
    assert host.get_drop_out_max_tmp_size([1024], 2, False) == 8192
    assert host.get_drop_out_min_tmp_size([1024], 2, False) == 512
    for soc, least in [("Ascend310P3", 512), ("Ascend910B1", 256)]:
        platform = host.PlatformAscendCManager.get_instance(soc)
        assert host.get_round_max_min_tmp_size(platform, [8], 2, False) == (least, least)


@pytest.mark.parametrize(
    ("shape", "size", "reason"),
    [([8], 3, "3 bytes"), ([0, 8], 4, "0 elements"), ([2**30], 4, "shape of one tile")],
)
def test_a_senseless_request_gives_zeros_and_a_reason(capfd, shape, size, reason):
    assert host.get_acos_max_min_tmp_size(shape, size, False) == (0, 0)
    assert reason in capfd.readouterr().err


def test_a_reduction_of_a_type_that_none_takes_is_refused(capfd):
    def sizes(dtype):
        return host.get_reduce_max_max_min_tmp_size([4, 128], dtype, host.ReducePattern.AR, 1, 0)

    assert sizes(host.TensorDataType.DT_INT8) == (128, 128)
    assert sizes(host.TensorDataType.DT_INT4) == (0, 0)
    assert "GetReduceMaxMaxMinTmpSize" in capfd.readouterr().err


@asc.jit(check="off")
def error_function(_: asc.GlobalAddress, space: int):
    x = local(asc.float16, 0, 256)
    asc.adv.erf(x, x, temp_buffer=local(asc.uint8, 512, space))


def test_the_least_is_what_the_model_asks_for():
    _, least = host.get_erf_max_min_tmp_size([256], 2, False)
    error_function[1](np.zeros(1, np.float32), least)
    with fault("capacity", f"needs {least} bytes"):
        error_function[1](np.zeros(1, np.float32), least - 1)
