"""What the model says of a Matmul that the chip would hang on, or compute wrongly with."""

import numpy as np
import pytest
from fault_messages import words_of
from findings import fault
from kernel_parts import view
from matmul_rig import GM, HALF, ND, SINGLE, UB, WORKSPACE, tiling_for

import asc
from asc.adv import Matmul, MatmulType, register_matmul

SIDE = 64
MISTAKES = (
    "none twice untiled transposed biased early unwaited unasked partial batch local unscaled both"
).split()


@asc.jit(check="error")
def mistaken(a, c, tiling, workspace, which):
    is_ = {name: which == number for number, name in enumerate(MISTAKES)}
    pipe = asc.TPipe()
    matmul = Matmul(HALF, HALF, SINGLE)
    to_bytes = Matmul(HALF, HALF, MatmulType(GM, ND, asc.int8))
    register_matmul(pipe, workspace, matmul, tiling)
    if is_["twice"]:
        register_matmul(pipe, workspace, to_bytes, tiling)
    if is_["untiled"]:
        to_bytes.end()
    if asc.get_block_idx() != 0 and not is_["both"]:
        return
    matmul.set_tensor_a(view(a), is_["transposed"])
    matmul.set_tensor_b(view(a))
    if is_["biased"]:
        matmul.set_bias(view(c))
    elif is_["early"]:
        matmul.get_tensor_c(view(c))
    elif is_["unwaited"]:
        matmul.iterate_all(view(c), sync=False, wait_iterate_all=True)
        asc.data_copy(asc.LocalTensor(asc.float32, UB, 0, 64), view(c), 64)
    elif is_["unasked"]:
        matmul.wait_iterate_all()
    elif is_["partial"]:
        matmul.iterate(True)
    elif is_["batch"]:
        matmul.set_batch_num(2, 2)
    elif is_["local"]:
        matmul.set_tensor_a(asc.LocalTensor(asc.float16, UB, 0, 64))
    elif is_["unscaled"]:
        to_bytes.init(tiling)
        to_bytes.set_tensor_a(view(a))
        to_bytes.set_tensor_b(view(a))
        to_bytes.iterate_all(view(c.reinterpret_cast(asc.int8)))
    else:
        matmul.iterate_all(view(c), sync=False, wait_iterate_all=True)
        matmul.wait_iterate_all()
        asc.data_copy(asc.LocalTensor(asc.float32, UB, 0, 64), view(c), 64)


def launch(mistake="none", workspace=WORKSPACE, base=(32, 32, 32), **fields):
    a, c = np.ones((SIDE, SIDE), np.float16), np.zeros((SIDE, SIDE), np.float32)
    tiling = tiling_for(SIDE, SIDE, SIDE, base, **fields)
    mistaken[1](a, c, tiling, workspace, MISTAKES.index(mistake))
    return c


def test_the_kernel_is_sound_without_a_mistake():
    assert (launch() == SIDE).all()


@pytest.mark.parametrize(
    ("mistake", "kind", "text"),
    [
        ("twice", "deadlock", "to one call"),
        ("untiled", "state", "has no tiling"),
        ("transposed", "parameter", "is_trans"),
        ("biased", "state", "enable_bias"),
        ("early", "state", "no tile in L0C"),
        ("unwaited", "race", "wait_iterate_all"),
        ("unasked", "deadlock", "was not asked for"),
        ("partial", "parameter", "has several of 32 by 32"),
        ("batch", "parameter", "only in a cube-only kernel"),
        ("local", "parameter", "the position GM"),
        ("unscaled", "state", "set_quant_scalar"),
        ("both", "cross-core-race", "`c`"),
    ],
)
def test_a_wrong_call_is_named(mistake, kind, text):
    with fault(kind) as raised:
        launch(mistake)
    assert text in words_of(raised.value)


@pytest.mark.parametrize(
    ("fields", "kind", "text"),
    [
        ({"base": (256, 16, 144)}, "capacity", "73728 bytes, but L0A"),
        ({"base": (16, 256, 128), "db_l0b": 2}, "capacity", "131072 bytes, but L0B"),
        ({"base": (256, 144, 16)}, "capacity", "147456 bytes, but L0C"),
        ({"depth_a1": 256}, "capacity", "526336 bytes, but L1"),
        ({"base": (24, 32, 32)}, "parameter", "multiple of 16"),
        ({"single_core_k": 0}, "parameter", "`single_core_k` is 0"),
        ({"single_core_m": SIDE + 1}, "out-of-bounds", "read as zeros"),
        ({"workspace": WORKSPACE[:1024].copy()}, "out-of-bounds", "workspace of 1024 bytes"),
    ],
)
def test_a_tiling_must_fit_the_chip_and_the_matrices(fields, kind, text):
    with fault(kind, text):
        launch(**fields)


def test_a_feature_that_the_model_lacks_is_refused_by_name():
    @asc.jit
    def kernel(tiling, workspace):
        config = asc.adv.MatmulConfig(intra_block_part_sum=True)
        register_matmul(asc.TPipe(), workspace, Matmul(HALF, HALF, SINGLE, None, config), tiling)

    with fault("parameter", "not executed by the CPU model with `intra_block_part_sum`"):
        kernel[1](tiling_for(16, 16, 16), WORKSPACE)


def test_types_that_no_chip_multiplies_are_refused_at_compile_time():
    @asc.jit
    def kernel():
        Matmul(HALF, SINGLE, SINGLE).iterate()

    with pytest.raises(asc.CompileError, match="cannot do this with float16, float32, float32"):
        kernel.emit()
