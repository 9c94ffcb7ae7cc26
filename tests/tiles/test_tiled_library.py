"""Each kernel of `kernels/tiled` gives PyTorch's numbers on ragged shapes, with no finding."""

import numpy as np
import pytest

from kernels import tiled

torch = pytest.importorskip("torch")
functional = torch.nn.functional

TOLERANCES = {torch.float32: 2e-5, torch.float16: 2e-3, torch.bfloat16: 2e-2}
FLOAT, HALF, BRAIN = TOLERANCES
ROWS = [((3, 37, 101), FLOAT), ((5, 9001), HALF)]


@pytest.fixture(autouse=True)
def _seeded(strict):
    torch.manual_seed(0)


def check(mine, theirs, *arrays, atol=None, **options):
    actual = mine(*arrays, **options)
    expected = theirs(*(each.float() for each in arrays)).to(arrays[0].dtype)
    tolerance = TOLERANCES[expected.dtype]
    torch.testing.assert_close(actual, expected, rtol=tolerance, atol=atol or tolerance)


def normal(dtype, *shapes):
    return [torch.randn(each).to(dtype) for each in shapes]


@pytest.mark.parametrize("dtype", [FLOAT, BRAIN])
def test_the_functions_of_each_element(dtype):
    for shape in ((0,), (1,), (7, 1001), (200_003,)):
        x, y = normal(dtype, shape, shape)
        check(tiled.add, torch.add, x, y)
        check(tiled.gelu, functional.gelu, x * 3)
        check(tiled.swiglu, lambda gate, up: functional.silu(gate) * up, x * 50, y)


@pytest.mark.parametrize(("shape", "dtype"), [*ROWS, ((3, 8191), BRAIN)])
def test_softmax(shape, dtype):
    (x,) = normal(dtype, shape)
    x[0, : shape[-1] // 2] = -torch.inf if len(shape) == 2 else -80
    # Steep rows, and flat ones below 0, where every element and any padding has a share.
    for each in (x * 20, x - 9):
        check(tiled.softmax, lambda x: x.softmax(-1), each, atol=1e-7)


@pytest.mark.parametrize(("shape", "dtype"), ROWS)
def test_the_norms(shape, dtype):
    x, weight, bias = normal(dtype, shape, shape[-1:], shape[-1:])
    x[0] /= 1000  # So that the epsilon counts.
    check(tiled.rms_norm, lambda x, w: functional.rms_norm(x, shape[-1:], w, 1e-6), x, weight)
    x[1:] += 9  # A large mean must cost no digits.
    check(
        tiled.layer_norm,
        lambda x, *more: functional.layer_norm(x, shape[-1:], *more),
        x,
        weight,
        bias,
    )


@pytest.mark.parametrize(("shape", "dtype"), ROWS)
def test_quantize(shape, dtype):
    (x,) = normal(dtype, shape)
    x[1] = 0
    numbers, scale = tiled.quantize(x)
    peak = x.float().abs().amax(-1)
    assert torch.equal(scale, torch.where(peak > 0, peak / 127, 1))
    assert torch.equal(numbers, (x.float() / scale[..., None]).round().to(torch.int8))


@pytest.mark.parametrize(("shape", "dtype"), [((2, 3, 77, 20), FLOAT), ((2, 33, 128), HALF)])
def test_rotary(shape, dtype):
    def rotary(x, cos, sin):
        turned = torch.complex(*x.chunk(2, -1)) * torch.complex(cos, sin)
        return torch.cat([turned.real, turned.imag], -1)

    (angles,) = normal(dtype, (shape[-2], shape[-1] // 2))
    check(tiled.rotary, rotary, *normal(dtype, shape), angles.cos(), angles.sin())


@pytest.mark.parametrize(
    ("activation", "dtype"), [("relu", FLOAT), ("gelu", HALF), ("silu", BRAIN)]
)
def test_linear(activation, dtype):
    def theirs(*arrays):
        return getattr(functional, activation)(functional.linear(*arrays))

    for m, n, k in ((1, 1, 1), (131, 150, 333), (5, 7, 0)):
        x, weight, bias = normal(dtype, (2, m, k), (n, k), (n,))
        check(tiled.linear, theirs, x / 8, weight, bias, activation=activation)


def test_a_plain_product():
    check(tiled.linear, functional.linear, *normal(HALF, (259, 300), (131, 300)))


@pytest.mark.parametrize(
    ("causal", "dtype", "size"),
    [(True, HALF, 64), (False, BRAIN, 40), (True, FLOAT, 20), (True, FLOAT, 250)],
)
def test_attention(causal, dtype, size):
    def theirs(*arrays):
        return functional.scaled_dot_product_attention(*arrays, is_causal=causal)

    for queries, keys in ((1, 1), (203, 203), (70, 301), (150, 33)):
        arrays = normal(dtype, *[(2, 2, each, size) for each in (queries, keys, keys)])
        check(tiled.attention, theirs, *arrays, causal=causal)


def test_numpy_arrays_give_numpy_arrays():
    numbers, scale = tiled.quantize(np.array([[-2, 1] * 50], np.float32))
    assert (numbers[0, :2].tolist(), scale.tolist()) == ([-127, 64], [np.float32(2 / 127)])


def test_a_wrong_shape_is_named():
    with pytest.raises(ValueError, match=r"weight has the shape \(3, 5\). Give one of \(3, 4\)"):
        tiled.linear(*normal(HALF, (2, 4), (3, 5)))


def test_a_wrong_dtype_or_rank_is_named_in_the_callers_terms():
    with pytest.raises(TypeError, match="x holds int32"):
        tiled.gelu(torch.zeros(4, dtype=torch.int32))
    with pytest.raises(TypeError, match="x holds float32, weight holds float16"):
        tiled.linear(torch.zeros(2, 4), torch.zeros(3, 4).half())
    with pytest.raises(ValueError, match=r"q has the shape \(4,\)"):
        tiled.attention(*torch.zeros(3, 4))


def test_attention_to_no_keys_is_zero():
    q, k = torch.ones(1, 2, 16), torch.ones(1, 0, 16)
    assert tiled.attention(q, k, k).equal(torch.nn.functional.scaled_dot_product_attention(q, k, k))
