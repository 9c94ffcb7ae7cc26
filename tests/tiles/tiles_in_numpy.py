"""`asc.tile` as NumPy would compute it, so that a kernel's source gives the expected numbers."""

import math
import types

import numpy as np

import asc


class Tile(np.ndarray):
    def __iadd__(self, other):
        return self + other

    def to(self, dtype):
        return _tile(self.astype(_numpy(dtype)))


def _tile(value):
    return np.asarray(value).view(Tile)


def _numpy(dtype):
    return getattr(dtype, "name", dtype)


def _window(tensor, offsets, shape):
    """The part of the tensor that a tile covers, and the slices of the tile that lie inside."""
    offsets = offsets if isinstance(offsets, tuple) else (offsets,)
    indexed = len(offsets) - len(shape)
    lengths = (1,) * indexed + shape
    part = tensor[tuple(slice(at, at + n) for at, n in zip(offsets, lengths, strict=True))]
    if 0 in part.shape:
        return np.empty((0,) * len(shape), tensor.dtype), (slice(0),) * len(shape)
    part = part[(0,) * indexed + (...,)]
    return part, tuple(map(slice, part.shape))


def tensor(address, shape, strides=None):
    if strides is None:
        return address.reshape(-1)[: np.prod(shape)].reshape(shape)
    return np.lib.stride_tricks.as_strided(address, shape, [s * address.itemsize for s in strides])


def load(source, offsets, shape, pad=0):
    tile = np.full(shape, pad, source.dtype)
    part, inside = _window(source, offsets, tile.shape)
    tile[inside] = part
    return _tile(tile)


def store(target, offsets, tile):
    part, inside = _window(target, offsets, np.shape(tile))
    part[...] = np.asarray(tile)[inside]


def atomic_add(target, offsets, tile):
    part, inside = _window(target, offsets, np.shape(tile))
    part += np.asarray(tile)[inside]


def matmul(a, b, acc=0):
    dtype = np.int32 if a.dtype == np.int8 else np.float32
    return a.astype(dtype) @ b.astype(dtype) + acc


def softmax(tile, axis=-1):
    powers = np.exp(tile - tile.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


_SAME = "abs broadcast_to ceil cos exp floor log max maximum mean min minimum round sin sqrt tanh"
_FUNCTIONS = {name: getattr(np, name) for name in (*_SAME.split(), "transpose", "where")} | {
    "arange": lambda *bounds: np.arange(*bounds, dtype=np.int32),
    "erf": lambda x: np.vectorize(math.erf)(x).astype(x.dtype),
    "full": lambda shape, value, dtype: np.full(shape, value, _numpy(dtype)),
    "relu": lambda x: np.maximum(x, 0),
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "sum": lambda x, **options: np.sum(x, **options).astype(
        x.dtype if x.dtype.kind == "f" else np.int32
    ),
    "zeros": lambda shape, dtype=asc.float32: np.zeros(shape, _numpy(dtype)),
    "matmul": matmul,
    "softmax": softmax,
}
tl = types.SimpleNamespace(
    **{name: lambda *a, f=each, **k: _tile(f(*a, **k)) for name, each in _FUNCTIONS.items()},
    **{each.__name__: each for each in (tensor, load, store, atomic_add)},
)


def run(function, blocks, *arguments):
    """Runs a kernel's Python function for each block, on NumPy's arrays."""
    for block in range(blocks):
        own = {"get_block_idx": lambda b=block: b, "get_block_num": lambda: blocks}
        dtypes = {name: getattr(asc, name) for name in ("int8", "int16", "int32", "int64", "uint8")}
        dtypes |= {name: getattr(asc, name) for name in ("float16", "float32")}
        names = function.__globals__ | {"tl": tl, "asc": types.SimpleNamespace(**own, **dtypes)}
        types.FunctionType(function.__code__, names, closure=function.__closure__)(*arguments)


def assert_agrees(function, blocks, *arguments, tolerance=0, **options):
    """The model leaves in each array what NumPy does, and the checker finds nothing."""
    expected = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
    with np.errstate(all="ignore"):
        run(function, blocks, *expected)
    # With no help from bisheng, every barrier has to be the compiler's own.
    options = {"check": "error", "auto_sync": False, "opt_level": 0} | options
    asc.jit(**options)(function)[blocks](*arguments)
    for mine, theirs in zip(arguments, expected, strict=True):
        np.testing.assert_allclose(mine, theirs, rtol=tolerance, atol=tolerance)
