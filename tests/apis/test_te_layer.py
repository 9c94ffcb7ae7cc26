"""The tensor layer is emitted, and the model refuses it by name."""

import re

import numpy as np
import pytest
from fault_messages import refused

import asc
from asc import te
from asc.runtime.jit import MockTensor
from asc_runtime.toolchain import ToolchainError

ND, NZ = te.LayoutPattern.NDExtLayoutPtn, te.LayoutPattern.NZLayoutPtn


@asc.jit
def load(target, source):
    te.copy(te.make_copy(te.CopyOperation.CopyGM2L1), target, source)


@asc.jit(soc="950")
def first_rows(x, rows):
    whole = te.make_tensor(te.make_mem_ptr(x), te.make_frame_layout(ND, rows, 64))
    start = te.make_mem_ptr(0, te.Location.L1, asc.half)
    tile = te.make_tensor(start, te.make_frame_layout(NZ, asc.half, 16, 64))
    load(tile, te.slice(whole, te.make_coord(0, 0), te.make_shape(16, 64)))


def test_objects_are_auto_and_a_helper_that_takes_one_is_inlined():
    text = first_rows.emit(MockTensor(asc.half), 32).replace("AscendC::Te::", "")
    assert '#include "tensor_api/tensor.h"' in text
    assert "auto start = MakeMemPtr<Location::L1, half>(0);" in text
    assert "MakeFrameLayout<NZLayoutPtn, half>(16, 64)" in text
    assert "MakeCopy(CopyGM2L1{})" in text
    assert "load(" not in text


def test_the_model_refuses_the_first_call_by_name():
    with refused("does not execute this form of MakeMemPtr", ToolchainError):
        first_rows[1](np.zeros(2048, np.float16), 32)


def test_an_array_of_a_struct_is_assigned_item_by_item():
    @asc.jit(soc="950")
    def kernel(top):
        te.Img2ColParams(pad_list=[1, 2, top, 4], pad_value=0.0)

    assert re.search(r"\.padList\[2\] = .*\btop\b", kernel.emit(3))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda: te.make_shape(1.5), "must be integers or Tuples, not"),
        (te.make_shape, "not nothing"),
        (te.Tensor, r"Get one from make_tensor\(\)"),
        (lambda: te.Img2ColParams(pad_list=[1]), "must have 4 items"),
    ],
)
def test_a_wrong_argument_is_refused(body, message):
    @asc.jit(soc="950")
    def kernel():
        body()

    with refused(message):
        kernel.emit()
