"""The high-level calls on the 310P, in the least scratch space that the host gives for it."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import view
from matmul_rig import GM, ND, WORKSPACE, product, whole_numbers
from row_rig import Rig, normal, tensors_of
from vector_rig import NUMPY, SOCS, width, word

import asc
from asc import adv
from asc.lib import host
from asc.runtime import config

H, F = "float16", "float32"
CHIP = host.PlatformAscendCManager.get_instance(SOCS["310p"])
EPSILON = 2.0**-7


@pytest.fixture(autouse=True)
def on_the_310p():
    before = config.current_soc().name
    config.set_platform(config.Backend.Model, SOCS["310p"])
    yield
    config.set_platform(config.Backend.Model, before)


@asc.jit
def rounding(tensors, scratch, tilings, words):
    adv.round(tensors[0], tensors[1], word(words, 0), scratch)


@asc.jit
def power(tensors, scratch, tilings, words):
    adv.power(tensors[0], tensors[1], tensors[2], word(words, 0), scratch)


@asc.jit
def softmax(tensors, scratch, tilings, words):
    shape = adv.SoftMaxShapeInfo(word(words, 0), word(words, 1), word(words, 0), word(words, 2))
    adv.softmax(*tensors[:4], tiling=adv.SoftmaxTiling(), temp_buffer=scratch, shape_info=shape)


@asc.jit
def layer_norm(tensors, scratch, tilings, words):
    adv.layer_norm(*tensors, EPSILON, tilings.layer, scratch)


@asc.jit
def unpad(tensors, scratch, tilings, words):
    adv.unpad(*tensors[:2], adv.UnPadParams(0, word(words, 0)), tilings.unpad, scratch)


@asc.jit
def columns(tensors, scratch, tilings, words):
    adv.broadcast(
        *tensors[:2], [word(words, 0), word(words, 1)], [word(words, 0), 1], 2, 1, scratch
    )


@asc.jit
def top_k(tensors, scratch, tilings, words):
    dst, places, src, given, finish = tensors[:5]
    info, flags = adv.TopKInfo(3, 64, 61), finish.reinterpret_cast(asc.bool_)
    indices = [each.reinterpret_cast(asc.int32) for each in (places, given)]
    adv.top_k(dst, indices[0], src, indices[1], flags, 16, adv.TopkTiling(), info, scratch, True)


def body_of(call, t):
    operands = tensors_of(*[t] * 6)

    @asc.jit
    def body(scratch, tilings, words):
        call(operands(), scratch, tilings, words)

    return body


@pytest.fixture(scope="module")
def rig():
    calls = rounding, power, softmax, layer_norm, unpad, columns, top_k
    bodies = {(call, t): body_of(call, t) for call in calls for t in (H, F)}
    return Rig(bodies, "310p", layer=adv.LayerNormTiling, unpad=adv.UnPadTiling)


def in_the_least(rig, key, least, *arguments, **tilings):
    """The result, of a call that a block less of scratch space stops."""
    with fault("capacity"):
        rig.run(key, least - 32, *arguments, **tilings)
    return rig.run(key, least, *arguments, **tilings)


@pytest.mark.parametrize("t", [H, F])
def test_round_needs_space_for_floats_too(rig, t):
    x = (np.arange(-50, 51) / 4).astype(NUMPY[t])
    _, least = host.get_round_max_min_tmp_size(CHIP, x.shape, width(t), False)
    got = in_the_least(rig, (rounding, t), least, [None, x], [x.size])
    np.testing.assert_array_equal(got.values(0, t, x.size), np.rint(x))


@pytest.mark.parametrize("t", [H, F])
def test_a_size_function_with_no_platform_answers_for_the_chosen_chip(rig, rng, t):
    x, y = rng.uniform(0.5, 3, (2, 300)).astype(NUMPY[t])
    _, least = host.get_power_max_min_tmp_size(x.shape, y.shape, False, width(t), False)
    got = in_the_least(rig, (power, t), least, [None, x, y], [x.size])
    got.assert_close(0, t, x.astype(float) ** y)
    config.set_platform(config.Backend.Model, SOCS["a2"])
    assert host.get_power_max_min_tmp_size(x.shape, y.shape, False, width(t), False)[1] < least


@pytest.mark.parametrize("t", [H, F])
def test_softmax_fits_in_the_least_space(rig, rng, t):
    x = normal(rng, t, 5, 48)
    least = host.get_soft_max_min_tmp_size(x.shape, width(t), False)
    got = in_the_least(rig, (softmax, t), least, [None] * 3 + [x], [5, 48, 48])
    powers = np.exp(x.astype(float))
    got.assert_close(0, t, powers / powers.sum(1, keepdims=True))


@pytest.mark.parametrize("t", [H, F])
def test_layer_norm_fits_in_the_least_space(rig, rng, t):
    x, (gamma, beta), shape = normal(rng, t, 6, 48), normal(rng, t, 2, 48), [2, 3, 48, 48]
    _, least = host.get_layer_norm_max_min_tmp_size(shape, width(t), False)
    host.get_layer_norm_nd_tiling_info(
        shape, least, width(t), False, tiling := adv.LayerNormTiling()
    )
    got = in_the_least(rig, (layer_norm, t), least, [None] * 3 + [x, gamma, beta], layer=tiling)
    mean, variance = (f(x.astype(float), 1, keepdims=True) for f in (np.mean, np.var))
    got.assert_close(0, t, (x - mean) / np.sqrt(variance + EPSILON) * gamma + beta, scale=10)
    got.assert_close(2, t, variance)


@pytest.mark.parametrize("t", [H, F])
def test_unpad_needs_space(rig, rng, t):
    x, tiling = normal(rng, t, 8, 32), adv.UnPadTiling()
    _, least = host.get_un_pad_max_min_tmp_size(CHIP, x.shape, width(t))
    host.un_pad_tiling_func(x.shape, least, width(t), tiling)
    got = in_the_least(rig, (unpad, t), least, [None, x], [3], unpad=tiling)
    np.testing.assert_array_equal(got.values(0, t, 8, 29), x[:, :29])


@pytest.mark.parametrize("t", [H, F])
def test_a_column_is_broadcast_only_if_it_fills_its_blocks(rig, rng, t):
    x = normal(rng, t, 16, 1)
    _, least = host.get_broad_cast_max_min_tmp_size(CHIP, x.shape, [16, 19], width(t), False)
    got = in_the_least(rig, (columns, t), least, [None, x], [16, 19])
    np.testing.assert_array_equal(got.values(0, t, 16, 19), np.broadcast_to(x, (16, 19)))
    with pytest.raises(asc.KernelError, match="a column"):
        rig.run((columns, t), least, [None, x], [15, 19])


@pytest.mark.parametrize("t", [H, F])
def test_top_k_works_in_proposals(rig, rng, t):
    x, mode = rng.permutation(192).reshape(3, 64).astype(NUMPY[t]), host.TopKMode.TOPK_NORMAL
    _, least = host.get_top_k_max_min_tmp_size(CHIP, 64, 3, False, False, mode, True, width(t))
    got = in_the_least(rig, (top_k, t), least, [None, None, x])
    places = np.argsort(-x[:, :61])[:, :16]
    np.testing.assert_array_equal(got.values(0, t, 3, 16), np.take_along_axis(x, places, 1))
    np.testing.assert_array_equal(got.values(1, "int32", 3, 16), places)


@asc.jit(check="error")
def multiply(a, b, c, tiling, workspace):
    pipe = asc.TPipe()
    matmul = adv.Matmul(*[adv.MatmulType(GM, ND, each.dtype) for each in (a, b, c)])
    adv.register_matmul(pipe, workspace, matmul, tiling)
    matmul.set_tensor_a(view(a))
    matmul.set_tensor_b(view(b))
    matmul.iterate_all(view(c))
    matmul.end()


@pytest.mark.parametrize(
    ("dtype", "result", "names"),
    [
        (np.float16, np.float32, ["DT_FLOAT16", "DT_FLOAT"]),
        (np.int8, np.int32, ["DT_INT8", "DT_INT32"]),
    ],
)
def test_matmul_follows_the_hosts_tiling(rng, dtype, result, names):
    a, b = whole_numbers(rng, (48, 96), dtype), whole_numbers(rng, (96, 64), dtype)
    operand, total = (getattr(host.DataType, each) for each in names)
    tiler, tiling = host.MatmulApiTiling(CHIP), adv.TCubeTiling()
    tiler.set_a_type(host.TPosition.GM, host.CubeFormat.ND, operand)
    tiler.set_b_type(host.TPosition.GM, host.CubeFormat.ND, operand)
    tiler.set_c_type(host.TPosition.GM, host.CubeFormat.ND, total)
    tiler.set_shape(48, 64, 96)
    tiler.set_org_shape(48, 64, 96)
    assert tiler.get_tiling(tiling) == 0
    multiply[1](a, b, c := np.zeros((48, 64), result), tiling, WORKSPACE)
    np.testing.assert_array_equal(c, product(a, b))
