"""A library of kernels written with `asc.tile`, and the functions that launch them.

They take contiguous NumPy arrays or PyTorch tensors of float32, float16 or bfloat16, of any shape,
and compute in float32.
"""

import math
import sys
from typing import Any, TypeVar

import numpy as np

import asc
from kernels.tiled import elementwise, flash_attention, positions, products, rows

Array = TypeVar("Array", bound=Any)

_CUBE_CORES, _VECTOR_CORES = 20, 40
"""The fewest that an A2 has."""
_TILE = 4096
ADD_TILE = 7680
"""Two slots of three such tiles of float32 fill UB."""
_WIDEST_ROW = 8192
_WIDEST_HEAD = 256
_FLOATS = ("float32", "float16", "bfloat16")


def add(x: Array, y: Array) -> Array:
    _require_floats(x=x, y=y)
    _expect("y", y, x.shape)
    return _each_element(elementwise.add_kernel, x, y, tile=ADD_TILE)


def gelu(x: Array) -> Array:
    _require_floats(x=x)
    return _each_element(elementwise.gelu_kernel, x)


def swiglu(gate: Array, up: Array) -> Array:
    """silu(gate) * up."""
    _require_floats(gate=gate)
    _expect("up", up, gate.shape)
    return _each_element(elementwise.swiglu_kernel, gate, up)


def softmax(x: Array) -> Array:
    """Along the last axis, as are the norms and `quantize`."""
    _require_floats(1, x=x)
    y, is_short = _empty(x), x.shape[-1] <= _WIDEST_ROW
    kernel = rows.softmax_kernel if is_short else rows.long_softmax_kernel
    _each_row(kernel, [x, y], elements=_WIDEST_ROW if is_short else _TILE)
    return y


def rms_norm(x: Array, weight: Array, eps: float = 1e-6) -> Array:
    _require_floats(1, x=x)
    _expect("weight", weight, x.shape[-1:])
    _each_row(rows.rms_norm_kernel, [x, weight, y := _empty(x)], float(eps))
    return y


def layer_norm(x: Array, weight: Array, bias: Array, eps: float = 1e-5) -> Array:
    _require_floats(1, x=x)
    _expect("weight", weight, x.shape[-1:])
    _expect("bias", bias, x.shape[-1:])
    _each_row(
        rows.layer_norm_kernel, [x, weight, bias, y := _empty(x)], float(eps), elements=_TILE // 2
    )
    return y


def quantize(x: Array) -> tuple[Array, Array]:
    """int8s, and for each row the float32 by which they give x again."""
    _require_floats(1, x=x)
    y, scale = _empty(x, dtype="int8"), _empty(x, x.shape[:-1], "float32")
    _each_row(rows.quantize_kernel, [x, y, scale])
    return y, scale


def rotary(x: Array, cos: Array, sin: Array) -> Array:
    """x is (..., length, size), and cos and sin are (length, size / 2)."""
    _require_floats(2, x=x)
    *heads, length, size = x.shape
    _expect("cos", cos, (length, size / 2 if size % 2 else size // 2))
    _expect("sin", sin, cos.shape)
    width = _head_size(size // 2)
    tile, y = (_TILE // 2 // width, width), _empty(x)
    blocks = _blocks(math.prod(heads) * asc.ceildiv(length, tile[0]))
    positions.rotary_kernel[blocks](x, cos, sin, y, math.prod(heads), length, size // 2, tile)
    return y


def linear(
    x: Array, weight: Array, bias: Array | None = None, activation: str | None = None
) -> Array:
    """activation(x @ weight.T + bias), where that is "relu", "gelu", "silu" or None."""
    if activation not in products.ACTIVATIONS:
        raise ValueError(f"activation is {activation!r}. Give one of {[*products.ACTIVATIONS]}.")
    _require_floats(1, x=x, weight=weight)
    (*batch, k), n = x.shape, weight.shape[0]
    _expect("weight", weight, (n, k))
    if bias is not None:
        _expect("bias", bias, (n,))
    is_plain = bias is None and activation is None  # Then no tile has to fit UB.
    tile = (128 if is_plain else 64), 128, 256 // x.itemsize
    m, y = math.prod(batch), _empty(x, (*batch, n))
    blocks = _blocks(asc.ceildiv(m, tile[0]) * asc.ceildiv(n, tile[1]), _CUBE_CORES)
    products.linear_kernel[blocks](x, weight, bias, y, m, n, k, activation, tile)
    return y


def attention(
    q: Array, k: Array, v: Array, *, causal: bool = False, scale: float | None = None
) -> Array:
    """softmax(q @ k.T * scale) @ v. q is (..., queries, size); k and v are (..., keys, size)."""
    _require_floats(2, q=q, k=k, v=v)
    (*heads, queries, size), keys = q.shape, k.shape[-2]
    _expect("k", k, (*heads, keys, size))
    _expect("v", v, k.shape)
    depth, out = _head_size(size), _empty(q)
    height, width = (64, 128 if q.itemsize == 2 else 64) if depth <= 64 else (32, 64)
    blocks = _blocks(math.prod(heads) * asc.ceildiv(queries, height), _CUBE_CORES)
    sizes, factor = (math.prod(heads), queries, keys, size), size**-0.5 if scale is None else scale
    launch = flash_attention.attention_kernel[blocks]
    launch(q, k, v, out, *sizes, float(factor), causal, (height, width, depth))
    return out


def _expect(name: str, array: Any, shape: tuple[float, ...]) -> None:
    if tuple(array.shape) != tuple(shape):
        raise ValueError(f"{name} has the shape {tuple(array.shape)}. Give one of {tuple(shape)}.")


def _require_floats(axes: int = 0, /, **arrays: Any) -> None:
    """They have one dtype, and at least so many axes."""
    dtypes = {name: str(each.dtype).removeprefix("torch.") for name, each in arrays.items()}
    if len({*dtypes.values()}) > 1 or not {*dtypes.values()} <= {*_FLOATS}:
        listed = ", ".join(f"{name} holds {each}" for name, each in dtypes.items())
        raise TypeError(f"{listed}. Convert to one dtype among {', '.join(_FLOATS)}.")
    for name, each in arrays.items():
        if len(each.shape) < axes:
            raise ValueError(
                f"{name} has the shape {tuple(each.shape)}. Give it {axes} axes or more."
            )


def _head_size(size: int) -> int:
    if size > _WIDEST_HEAD:
        raise ValueError(f"a head has {size} elements. These kernels take up to {_WIDEST_HEAD}.")
    return max(asc.ceildiv(size, 16), 1) * 16


def _empty(like: Array, shape: tuple[int, ...] | None = None, dtype: str | None = None) -> Array:
    shape = like.shape if shape is None else shape
    if isinstance(like, np.ndarray):
        return np.empty(shape, dtype or like.dtype)  # type: ignore[return-value]
    made: Array = like.new_empty(shape, dtype=dtype and getattr(sys.modules["torch"], dtype))
    return made


def _blocks(tasks: int, cores: int = _VECTOR_CORES) -> int:
    return max(1, min(tasks, cores))


def _each_element(kernel: Any, *operands: Array, tile: int = _TILE) -> Array:
    result, length = _empty(operands[0]), math.prod(operands[0].shape)
    kernel[_blocks(asc.ceildiv(length, tile))](*operands, result, length, tile)
    return result


def _each_row(kernel: Any, arrays: list[Any], *more: float, elements: int = _TILE) -> None:
    """The tile's width is a power of two, so that few shapes share the cost of compiling."""
    *batch, columns = arrays[0].shape
    width = min(max(64, 1 << (columns - 1).bit_length()), elements)
    count, height = math.prod(batch), elements // width
    kernel[_blocks(asc.ceildiv(count, height))](*arrays, count, columns, *more, (height, width))
