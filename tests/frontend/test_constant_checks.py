"""What constants show to be wrong is reported with no run, under the kind that the model gives."""

import numpy as np
import pytest

import asc

KERNEL = """
@asc.jit
def kernel(x: asc.GlobalAddress, run: int):
    gm = asc.GlobalTensor()
    gm.set_global_buffer(x)
    pipe, queue = asc.TPipe(), asc.TQue(asc.TPosition.VECIN, 1)
    ub = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 0, 128)
    {}
"""
X = np.zeros(128, np.float32)

# A faulty line, its mended twin, and the kind.
FAULTS = [
    ("asc.duplicate(ub, 1, 64, 256, 1, 0)", "asc.duplicate(ub, 1, 64, 255, 1, 0)", "parameter"),
    ("asc.duplicate(ub, 1, 65, 1, 1, 8)", "asc.duplicate(ub, 1, 64, 1, 1, 8)", "parameter"),
    ("asc.DataCopyParams(4096)", "asc.DataCopyParams(4095)", "parameter"),
    ("asc.data_copy(ub[1:], gm, 8)", "asc.data_copy(ub[1:][7:], gm[1:], 8)", "misaligned"),
    ("asc.data_copy(ub, gm, 9)", "asc.data_copy(ub, gm, 16)", "misaligned"),
    (
        "pipe.init_buffer(queue, 2, 48_000 * 4)",
        "pipe.init_buffer(queue, 1, 48_000 * 4)",
        "capacity",
    ),
]


@pytest.mark.parametrize(("faulty", "mended", "kind"), FAULTS)
def test_emit_warns_and_the_model_agrees(load_module, faulty, mended, kind):
    kernel = load_module(KERNEL.format(faulty)).kernel
    with pytest.warns(asc.KernelWarning) as caught:
        kernel.emit(X, 1, check="warn")
    assert [(each.message.kind, each.lineno) for each in caught] == [(kind, 9)]
    with pytest.raises(asc.KernelError):
        kernel.emit(X, 1, check="error")
    kernel.emit(X, 1, check="off")
    if "Params" not in faulty:  # The model checks a struct where it is used.
        with pytest.raises(asc.KernelError) as raised:
            kernel[1](X, 1, check="error")
        assert raised.value.kind == kind
    load_module(KERNEL.format(mended)).kernel.emit(X, 1, check="error")


def test_a_launch_warns_once_of_a_fault_that_it_did_not_reach(load_module):
    kernel = load_module(KERNEL.format("run and asc.duplicate(ub, 1, 65, 1, 1, 8)")).kernel
    with pytest.warns(asc.KernelWarning, match="mask is 65") as caught:  # noqa: PT031
        kernel[1](X, 0, check="warn")
        kernel[1](X, 0, check="warn")
    assert len(caught) == 1


@pytest.mark.parametrize(
    "line",
    [
        "asc.set_mask_count(); asc.duplicate(ub, 1, 100, 1, 1, 8); asc.set_mask_norm()",
        "asc.data_copy(ub[run:][1:], gm, 8)",
        (
            "h = ub.reinterpret_cast(asc.half);"
            " asc.gather(h, h, ub.reinterpret_cast(asc.uint32), 0, 128, 1, 8)"
        ),
        "(pipe.init_buffer(queue, 1, 150_000) if run else pipe.init_buffer(queue, 1, 160_000))",
        "pipe.init_buffer(queue, 1, 150_000); pipe.reset(); pipe.init_buffer(queue, 1, 160_000)",
    ],
)
def test_no_alarm_where_the_constants_do_not_settle_it(load_module, line):
    assert "kernel(" in load_module(KERNEL.format(line)).kernel.emit(X, 1, check="error")
