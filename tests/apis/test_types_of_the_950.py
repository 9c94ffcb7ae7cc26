"""The 950's element types that are named, emitted and moved, but not computed with."""

import numpy as np
import pytest
from copy_rig import Rig
from kernel_parts import local
from vector_rig import SOCS

import asc
from asc_ir.text import parse_module, print_module
from asc_runtime.toolchain import ToolchainError


@asc.jit
def copy_and_patch(dst, src, words):
    asc.data_copy(dst, src, 64)
    dst.set_value(70, src.get_value(3))


@pytest.mark.parametrize("dtype", ["float8_e5m2", "complex64"])
def test_elements_are_copied_read_and_written(rng, dtype):
    src, wanted, got = Rig(copy_and_patch, "GM", "UB", dtype, "950").run(rng)
    wanted[:64], wanted[70] = src[:64], src[3]
    np.testing.assert_array_equal(got, wanted)


@asc.jit
def tile(dtype, address=0):
    return local(dtype, address, 64)


def test_a_cast_is_emitted_and_the_model_refuses_it():
    @asc.jit(soc=SOCS["950"])
    def kernel():
        narrow = tile(asc.hifloat8, 256)
        asc.cast(narrow, tile(asc.float32), asc.RoundMode.CAST_HYBRID, 64)
        narrow.set_value(0, narrow.get_value(1))

    assert "LocalTensor<hifloat8_t>" in kernel.emit()
    assert print_module(parse_module(kernel.ir())) == kernel.ir()
    with pytest.raises(ToolchainError, match=r"model does not execute Cast for .*hifloat8"):
        kernel[1]()
    with pytest.raises(asc.CompileError, match="The 950 can"):
        kernel.emit(soc=SOCS["a2"])


@pytest.mark.parametrize("name", ["Brcb", "Gatherb", "Copy"])
def test_repeats_of_256_lanes_are_refused_before_the_launch(name):
    @asc.jit(soc=SOCS["950"])
    def kernel():
        dst, src = tile(asc.uint8), tile(asc.uint8, 256)
        if name == "Brcb":
            asc.brcb(dst, src, 1, asc.BrcbRepeatParams(1, 8))
        elif name == "Gatherb":
            asc.gatherb(dst, src, tile(asc.uint32, 512), 1, asc.GatherRepeatParams(1, 8))
        else:
            asc.copy(dst, src, 64, 1, asc.CopyRepeatParams(1, 1, 8, 8))

    assert f"AscendC::{name}(" in kernel.emit()
    with pytest.raises(ToolchainError, match=f"model does not execute {name} for .*uint8"):
        kernel[1]()
    with pytest.raises(asc.CompileError, match=r"cannot do this with uint8.*The 950 can"):
        kernel.emit(soc=SOCS["a2"])


@pytest.mark.parametrize("use", range(5))
def test_the_scalar_unit_does_not_compute_with_an_8_bit_float(use):
    @asc.jit(soc=SOCS["950"])
    def kernel():
        narrow = tile(asc.float8_e4m3fn)
        value = narrow.get_value(0)
        if use == 0:
            narrow.set_value(0, value + value)
        elif use == 1:
            narrow.set_value(0, 1.0)
        elif use == 2:
            print(value < value)
        elif use == 3:
            print(value)
        elif value:
            narrow.set_value(0, value)

    with pytest.raises(asc.CompileError, match="cannot compute with float8_e4m3fn"):
        kernel.emit()
