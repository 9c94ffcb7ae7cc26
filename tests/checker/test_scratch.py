"""The scratch space of the high-level API: each fault, and its mended twin."""

import numpy as np
import pytest
from kernel_parts import drain, view

import asc

COUNT = 512
BYTES = COUNT * 4
LEFT = 192 * 1024 - 128
"""The UB of A2 that a TPipe may hand out, or a call may take as scratch space."""
NEEDED = 3 * 256
"""For the sine of float32."""


@asc.jit(check="error")
def sines(
    data: asc.GlobalAddress,
    reserved: int,
    bystander_at: int,
    scratch_at: int,
    scratch_bytes: int,
    reuse: asc.ConstExpr[bool],
):
    """Leaves the sines of its first tile in the second, and stores the first and the third back."""
    gm = view(data)
    pipe, buffer = asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(buffer, reserved)
    x = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 0, COUNT)
    y = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, BYTES, COUNT)
    bystander = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, bystander_at, COUNT)
    asc.data_copy(x, gm, COUNT)
    asc.data_copy(bystander, gm[2 * COUNT :], COUNT)
    drain()
    if scratch_bytes:
        scratch = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, scratch_at, scratch_bytes)
        asc.adv.sin(y, x, None, scratch, reuse)
    else:
        asc.adv.sin(y, x, is_reuse_source=reuse)
    drain()
    asc.data_copy(gm, x, COUNT)
    asc.data_copy(gm[COUNT:], y, COUNT)
    asc.data_copy(gm[2 * COUNT :], bystander, COUNT)


def run(reserved=3 * BYTES, bystander_at=2 * BYTES, scratch=(0, 0), reuse=False):
    data = np.linspace(-3, 3, 3 * COUNT, dtype=np.float32)
    sines[1](data, reserved, bystander_at, *scratch, reuse)
    return data


@pytest.mark.parametrize(
    "arguments",
    [{}, {"reserved": LEFT - NEEDED}, {"scratch": (3 * BYTES, NEEDED)}],
    ids=["hidden", "the least hidden", "the least given"],
)
def test_a_call_with_room_is_silent(arguments):
    x, y, _ = run(**arguments).reshape(3, COUNT)
    np.testing.assert_allclose(y, np.sin(x), rtol=1e-6)


@pytest.mark.parametrize(
    ("arguments", "kind", "text"),
    [
        ({"reserved": LEFT - NEEDED + 32}, "capacity", r"(?s)768 bytes.*only 736.*`buffer`"),
        ({"reserved": LEFT}, "capacity", "no UB left"),
        ({"scratch": (3 * BYTES, NEEDED - 32)}, "capacity", "768 bytes.*`scratch` has 736"),
        ({"bystander_at": 40 * BYTES}, "uninitialized", r"(?s)`bystander`.*hidden scratch"),
        ({"scratch": (2 * BYTES, NEEDED)}, "uninitialized", r"(?s)`bystander`.*`scratch`"),
        ({"reserved": BYTES}, "parameter", "may overwrite `y`.*hidden scratch"),
        ({"scratch": (0, NEEDED)}, "parameter", "may overwrite `x`.*`scratch`"),
        ({"reuse": True}, "uninitialized", "left bytes of `x` undefined"),
    ],
)
def test_a_fault_is_found(arguments, kind, text):
    with pytest.raises(asc.KernelError, match=text) as error:
        run(**arguments)
    assert error.value.kind == kind
