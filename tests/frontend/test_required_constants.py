"""Lists that are too short, and template arguments that CANN's headers would not compile."""

import numpy as np
import pytest
from kernel_parts import local, view

import asc
from asc import TPosition
from asc_runtime.toolchain import BuildOptions, ToolchainError, build_kernel

DATA = np.zeros(64, np.float32)


@asc.jit
def copies_slices(data, items: asc.ConstExpr[int], dimensions):
    piece, row = asc.SliceInfo(0, 7, 0, 1, 8), asc.SliceInfo(0, 1, 0, 1, 2)
    slices = [piece, row]
    asc.data_copy(local(asc.float32, 0, 16), view(data), slices, slices[:items], dimensions)


def test_a_slice_has_an_item_for_each_dimension():
    copies_slices[1](DATA, 2, asc.ConstExpr(2))
    with pytest.raises(
        asc.CompileError, match="slice_list2 must have 2 items, since dim_value is 2, not 1"
    ):
        copies_slices.emit(DATA, 1, asc.ConstExpr(2))


def test_dimensions_that_only_the_run_shows_cannot_read_past_the_list():
    copies_slices[1](DATA, 2, 2)
    with pytest.raises(asc.KernelError, match=r"^parameter: `data_copy`"):
        copies_slices[1](DATA, 2, 8)


@asc.jit
def with_lists(name: asc.ConstExpr[str], items: asc.ConstExpr[int]):
    tile = local(asc.float16, 0, 256)
    if name == "element_lengths":
        asc.MrgSort4Info([8] * items, False, 3, 1)
    elif name == "dst_list":
        asc.trans_data_to_5hd([tile] * items, [tile] * 16, asc.TransDataTo5HDParams())
    else:
        asc.duplicate(tile, 0, [1] * items, 1, 1, 8)


@pytest.mark.parametrize(
    ("name", "least", "most", "wanted"),
    [("element_lengths", 4, 4, "4"), ("dst_list", 16, 16, "16"), ("mask", 1, 2, "1 to 2")],
)
def test_a_list_is_not_filled_up_in_silence(name, least, most, wanted):
    assert "AscendC::" in with_lists.emit(name, least)
    for items in (least - 1, most + 1):
        with pytest.raises(asc.CompileError, match=f"{name} must have {wanted} items, not {items}"):
            with_lists.emit(name, items)


@asc.jit
def uses_a_queue(depth: asc.ConstExpr[int], use: asc.ConstExpr[str]):
    queue, tile = asc.TQue(TPosition.VECIN, depth), asc.LocalTensor(asc.float32)
    if use.endswith("in place"):
        getattr(queue, use.split()[0])(tile)
    elif use in ("alloc_tensor", "deque"):
        getattr(queue, use)(asc.float32)
    elif use == "route":
        queue.enque(tile, TPosition.GM, TPosition.VECIN)
    else:
        getattr(queue, use)()


@pytest.mark.parametrize(
    "use",
    [
        "alloc_tensor",
        "deque",
        "alloc_tensor in place",
        "deque in place",
        "route",
        "free_all_event",
        "vacant_in_que",
        "has_tensor_in_que",
        "get_tensor_count_in_que",
        "has_idle_buffer",
    ],
)
def test_a_queue_of_depth_0_has_the_in_place_forms_and_no_others(use):
    good, bad = (0, 1) if use.endswith("in place") else (1, 0)
    assert "TQue<" in uses_a_queue.emit(good, use, check="off")
    with pytest.raises(asc.CompileError, match=f"depth is {bad}. .*queue"):
        uses_a_queue.emit(bad, use, check="off")


def test_the_model_refuses_the_same_in_cpp():
    source = """#include "kernel_operator.h"
        extern "C" __global__ __aicore__ void kernel() {
            AscendC::TQue<AscendC::TPosition::VECIN, 0> queue;
            queue.AllocTensor<float>();
        }"""
    with pytest.raises(ToolchainError, match="A queue of depth 0 returns no tensor"):
        build_kernel(source, ["kernel"], BuildOptions(soc="Ascend910B1"))


def test_a_requirement_may_hold_on_one_chip_only():
    @asc.jit
    def kernel():
        asc.set_ctrl_spr(9, 10, 1)

    assert "SetCtrlSpr<9, 10>(1)" in kernel.emit(soc="Ascend950PR_9599")
    with pytest.raises(
        asc.CompileError, match=r"start_bit is 9, end_bit is 10\. A2 has only bit 48"
    ):
        kernel.emit(soc="Ascend910B1")


def test_a_constructor_has_requirements_too():
    @asc.jit
    def kernel():
        asc.TBufPool(TPosition.A2)

    with pytest.raises(asc.CompileError, match=r"pos is A2\. A pool lies in UB or L1"):
        kernel.emit()
