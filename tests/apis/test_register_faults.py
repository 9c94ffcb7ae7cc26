"""What the checker finds in a SIMD vector function, and what is refused of one."""

import numpy as np
import pytest
from fault_messages import refused
from findings import fault
from kernel_parts import local, order, view

import asc
from asc import HardEvent, reg
from asc_runtime.toolchain import ToolchainError

pytestmark = pytest.mark.usefixtures("strict")


@asc.jit(vf="simd")
def faulty(p, which):
    """`p` has 72 floats, which are defined."""
    a, b, every = reg.RegTensor(asc.float32), reg.RegTensor(asc.float32), reg.create_mask(p.dtype)
    reg.load_align(a, p)
    if which == 1:
        reg.store_align(p + 16, a, every)
    if which == 2:
        reg.load_align(a, p + 1)
    if which == 3:
        reg.store_align(p, a, every)
        reg.load_align(b, p)
    if which == 4:
        reg.add(a, a, b, every)
    if which == 5:
        reg.load_align(a, p + 16)
    if which == 6:
        reg.load_un_align(a, reg.UnalignRegForLoad(), p + 1)
    if which == 7:
        reg.store_un_align(p, a, cursor := reg.UnalignRegForStore(), 3)
        reg.store_un_align(p + 16, a, cursor, 3)
    if which == 8:
        reg.duplicate(index := reg.RegTensor(asc.uint32), 72)
        reg.gather(a, p, index, every)
    if which == 9:
        reg.add(a, a, a, reg.MaskReg())
    reg.store_align(p, a, every)


@asc.jit(soc="950", opt_level=0)
def with_fault(x, which, at):
    x_gm, tile = view(x), local(asc.float32, at, 72)
    asc.data_copy(tile, x_gm, 72)
    order(HardEvent.MTE2_V)
    asc.vf_call(faulty, tile, which)
    order(HardEvent.V_MTE3)
    asc.data_copy(x_gm, tile, 72)


@pytest.mark.parametrize(
    ("which", "kind", "words"),
    [
        (1, "out-of-bounds", r"store_align\(p \+ 16"),
        (2, "misaligned", r"load_align\(a, p \+ 1\)"),
        (3, "race", r"local_mem_bar\(MemType.VEC_STORE, MemType.VEC_LOAD\)"),
        (4, "uninitialized", "bytes 0 to 255 of UB"),
        (5, "uninitialized", "bytes 224 to 255 of UB"),
        (6, "state", "load_un_align_pre"),
        (7, "state", "store_un_align_post"),
        (8, "out-of-bounds", r"reg\.gather"),
        (9, "uninitialized", "mask"),
    ],
)
def test_a_fault_is_reported(which, kind, words):
    with fault(kind, words):
        with_fault[1](np.ones(72, np.float32), which, 0)


def test_the_registers_reach_all_of_the_950s_ub():
    last = 248 * 1024 - 72 * 4
    with_fault[1](x := np.ones(72, np.float32), 0, last)
    assert x.tolist() == [1] * 72
    with fault("capacity", "of UB, which has 253952"):
        with_fault[1](x, 0, last + 32)


@asc.jit(vf="simd")
def adds_complex_numbers():
    a = reg.RegTensor(asc.complex64)
    reg.add(a, a, a, reg.create_mask(asc.complex64))


@asc.jit(vf="simd")
def takes_a_pair():
    reg.RegTensor(asc.int64, reg.RegTraitNumTwo)


@asc.jit(vf="simt")
def uses_a_register():
    reg.create_mask(asc.float32)


@pytest.mark.parametrize(
    ("body", "soc", "message"),
    [
        (lambda: reg.create_mask(asc.float32), "950", "only from a SIMD vector function"),
        (lambda: asc.vf_call(uses_a_register, 32), "950", "not from a SIMT"),
        (lambda: reg.create_mask(asc.float32), "910B", "It is for the 950"),
        (lambda: asc.vf_call(adds_complex_numbers), "950", "does not execute .*Add"),
        (lambda: asc.vf_call(takes_a_pair), "950", "does not execute .*RegTraitNumTwo"),
    ],
)
def test_a_call_that_cannot_run_is_refused(body, soc, message):
    @asc.jit(soc=soc, opt_level=0)
    def kernel():
        body()

    with refused(message, ToolchainError if "does not execute" in message else asc.CompileError):
        kernel[1]()
