"""The vector instructions that move, sort or widen, beside NumPy on the same few thousand elements.

Each kernel loads its operands once, and then runs one instruction many times.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

import asc
from benchmarks.checker import at_level
from benchmarks.comparison import Comparison, medians, timed

COUNT = 4096
CHANNELS = 64
TURNS = 400
BYTES = 8 * COUNT
"""Of each operand's room."""


@asc.jit
def _room(dtype: asc.ConstExpr[asc.DataType], number: asc.ConstExpr[int]) -> Any:
    return asc.LocalTensor(dtype, asc.TPosition.VECCALC, number * BYTES, BYTES // dtype.sizeof())


@asc.jit
def _instruction(name: asc.ConstExpr[str]) -> None:
    """Room 0 takes the result, rooms 1 and 2 have the operands, and room 3 is working space."""
    halves = _room(asc.float16, 0), _room(asc.float16, 1)
    dst, src, words = _room(asc.float32, 0), _room(asc.float32, 1), _room(asc.uint32, 2)
    if name == "gather":
        asc.gather(dst, src, words, 0, COUNT)
    elif name == "gather_mask":
        asc.gather_mask(dst, src, words, True, COUNT, asc.GatherMaskParams(1, 1, 8, 8))
    elif name == "transpose":
        kind = asc.TransposeType.TRANSPOSE_NCHW2NHWC
        shape = asc.TransposeParamsExt(1, CHANNELS, 1, COUNT // CHANNELS, kind)
        space = asc.LocalTensor(asc.uint8, asc.TPosition.VECCALC, 3 * BYTES, 2 * BYTES)
        asc.transpose(*halves, space, shape)
    elif name == "trans_data_to_5hd":
        to = [halves[0][16 * i :] for i in range(16)]
        rows = [halves[1][COUNT // 16 * i :] for i in range(16)]
        asc.trans_data_to_5hd(to, rows, asc.TransDataTo5HDParams(False, False, COUNT // 256, 16, 1))
    elif name == "sort32":
        asc.sort32(dst, src, words, COUNT // 32)
    elif name == "sort":
        asc.sort(dst, src, words, _room(asc.float32, 3), COUNT // 32, is_full_sort=True)
    elif name == "mrg_sort":
        lists = asc.MrgSortSrcList(asc.float32, *[src[COUNT // 2 * i :] for i in range(4)])
        asc.mrg_sort(dst, lists, asc.MrgSort4Info([COUNT // 4] * 4, False, 15, 1))
    elif name == "cast to int4":
        nibbles = _room(asc.uint8, 0).reinterpret_cast(asc.int4)
        asc.cast(nibbles, halves[1], asc.RoundMode.CAST_RINT, COUNT)
    elif name == "cast int64 to float32":
        asc.cast(dst, _room(asc.int64, 1), asc.RoundMode.CAST_RINT, COUNT)
    elif name == "add int64":
        asc.add(_room(asc.int64, 0), _room(asc.int64, 1), _room(asc.int64, 2), COUNT)
    elif name == "div int32":
        asc.div(_room(asc.int32, 0), _room(asc.int32, 1), _room(asc.int32, 2), COUNT)
    else:
        asc.set_saturation_flag(True, asc.SaturationMode.INT)
        asc.add(_room(asc.int16, 0), _room(asc.int16, 1), _room(asc.int16, 2), COUNT)


@asc.jit
def repeating_kernel(data: asc.GlobalAddress, name: asc.ConstExpr[str]) -> None:
    whole = asc.GlobalTensor()
    whole.set_global_buffer(data)
    for number in asc.static_range(3):
        asc.data_copy(_room(asc.uint8, number), whole[number * BYTES :], BYTES)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    for _ in range(TURNS):
        _instruction(name)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.data_copy(whole, _room(asc.uint8, 0), BYTES)


class Case(NamedTuple):
    name: str
    peer: str
    operands: tuple[Any, ...]
    in_numpy: Callable[[], Any]
    """Gives the bytes that the instruction must give."""
    soc: str = "Ascend910B1"


def _records(scores: Any, order: Any) -> Any:
    records = np.empty((COUNT, 2), np.uint32)
    records[:, 0], records[:, 1] = scores.view(np.uint32)[order], order
    return records


def _cases() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    x = rng.normal(0, 4, COUNT).astype(np.float32)
    halves, places, keep = x.astype(np.float16), rng.permutation(COUNT), rng.random(COUNT) < 0.5
    yield Case("gather", "take", (x, 4 * places.astype(np.uint32)), lambda: x.take(places))
    bits = np.packbits(keep, bitorder="little")
    yield Case("gather_mask", "compress", (x, bits), lambda: x.compress(keep))
    yield Case("transpose", "a.T.copy()", (halves,), halves.reshape(CHANNELS, -1).T.copy)
    yield Case("trans_data_to_5hd", "a.T.copy()", (halves,), halves.reshape(16, -1).T.copy)

    indices = np.arange(COUNT, dtype=np.uint32)

    def ordered(scores: Any, run: int) -> Any:
        order = np.argsort(-scores.reshape(-1, run), kind="stable") + indices[::run, None]
        return _records(scores, order.ravel())

    yield Case("sort32", "stable argsort", (x, indices), lambda: ordered(x, 32))
    yield Case("sort", "stable argsort", (x, indices), lambda: ordered(x, COUNT))
    runs = -np.sort(-x.reshape(4, -1)).ravel()
    lists = _records(runs, indices)
    yield Case("mrg_sort", "stable argsort", (lists,), lambda: ordered(runs, COUNT))

    def packed() -> Any:
        nibbles = np.rint(x).clip(-8, 7).astype(np.int8) & 15
        return nibbles[::2] | nibbles[1::2] << 4

    x = halves.astype(np.float32)
    yield Case("cast to int4", "rint, clip and pack", (halves,), packed)
    a, b = rng.integers(-(2**62), 2**62, (2, COUNT))
    yield Case("cast int64 to float32", "astype", (a,), lambda: a.astype(np.float32))
    yield Case("add int64", "add", (a, b), lambda: a + b, "Ascend950PR_9599")
    c, d = rng.integers(1, [[2**31], [2**12]], (2, COUNT)).astype(np.int32)
    yield Case("div int32", "floor_divide", (c, d), lambda: c // d, "Ascend950PR_9599")
    e, f = a.astype(np.int16), b.astype(np.int16)

    def clamped() -> Any:
        return np.add(e, f, dtype=np.int32).clip(-(2**15), 2**15 - 1).astype(np.int16)

    yield Case("add int16, saturating", "add and clip", (e, f), clamped)


def compare() -> Iterator[Comparison]:
    for case in _cases():
        yield from _compare(case)


def _compare(case: Case) -> Iterator[Comparison]:
    data = np.zeros((3, BYTES), np.uint8)
    for room, operand in zip(data[1:], case.operands, strict=False):
        room[: operand.nbytes] = operand.ravel().view(np.uint8)

    def ours() -> None:
        repeating_kernel[1](data, case.name, soc=case.soc)

    def theirs() -> None:
        for _ in range(TURNS):
            case.in_numpy()

    unchecked, peer = medians(at_level("off", ours), timed(theirs), rounds=9)
    wanted = case.in_numpy().ravel().view(np.uint8)
    np.testing.assert_array_equal(data[0, : wanted.size], wanted)
    yield Comparison(case.name, f"NumPy, {case.peer}", unchecked / TURNS, peer / TURNS, target=1.0)
    checked, unchecked = medians(at_level("warn", ours), at_level("off", ours), rounds=5)
    name = f"{case.name}, checked"
    yield Comparison(name, "unchecked", checked / TURNS, unchecked / TURNS, target=3.0)
