"""The numbers that the C layer's vector calls give, and the bytes that they leave alone."""

import operator

import numpy as np
import pytest
from c_rig import Case, run
from numpy import float16, float32, int8, int16, int32, uint8, uint16, uint32

import asc
from asc import c, reg

N = 100
"""More than a repeat of float32, and no whole number of blocks."""
RELATIONS = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne")}
ROUNDINGS = {
    "rn": np.rint,
    "rna": lambda x: np.trunc(x + np.copysign(0.5, x)),
    "rd": np.floor,
    "ru": np.ceil,
    "rz": np.trunc,
}
PAIRWISE = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
}


def relu(x):
    return np.maximum(x, 0)


def binary(call, reference, *types, **options):
    body, expected = (lambda d, a, b: call(d, a, b, N)), (lambda d, a, b: reference(a, b)[:N])
    return Case(body, expected, *types, **options)


def unary(call, reference, *types, **options):
    return binary(lambda d, a, _, n: call(d, a, n), lambda a, _: reference(a), *types, **options)


def with_value(call, reference, value, *types, **options):
    return unary(
        lambda d, a, n: call(d, a, value, n), lambda a: reference(a, value), *types, **options
    )


def accumulating(call, reference):
    return Case(
        lambda d, a, b: call(d, a, b, N),
        lambda d, a, b: reference(d, a, b)[:N],
        low=1,
        tolerance=1e-6,
    )


def bits(flags):
    return np.packbits(flags, bitorder="little")


def comparison(name):
    def body(d, a, b):
        c.float2float_rd(a, a, 128)
        c.float2float_rd(b, b, 128)
        c.sync_pipe(asc.PipeID.PIPE_V)
        getattr(c, name)(d, a, b, 2, 1, 1, 1, 8, 8, 8)
        getattr(c, f"{name}_scalar")(d + 32, a, 1.0, 2, 1, 1, 8, 8)

    def expected(d, a, b):
        d[:16] = bits(RELATIONS[name](np.floor(a), np.floor(b))[:128])
        d[32:48] = bits(RELATIONS[name](np.floor(a), 1)[:128])

    return Case(body, expected, float32, uint8, low=0, high=3)


def conversion(name):
    def body(d, a, _):
        c.float2float_rz(a, a, N)
        c.mul_scalar(a, a, 0.25, N)  # A quarter of them are ties.
        getattr(c, f"float2int32_{name}")(d, a, N)

    return Case(body, lambda d, a, b: ROUNDINGS[name](np.trunc(a[:N]) / 4), float32, int32)


def strided_add(d, a, b):
    c.set_vector_mask(0, 0xFFFF)
    c.add(d, a, b, 2, 2, 1, 3, 16, 2, 0)


def after_strided_add(d, a, b):
    for repeat, block in np.ndindex(2, 2):
        to, first, second = 128 * repeat + 16 * block, 16 * repeat + 8 * block, 24 * block
        d[to : to + 8] = a[first : first + 8] + b[second : second + 8]


def counted_abs(d, a, _):
    c.set_mask_count()
    c.set_vector_mask(0, N)
    c.abs(d, a, 1, 1, 1, 8, 8)
    c.set_mask_norm()


def selection(d, a, b):
    c.lt(a, b, 1, 1, 1, 1, 8, 8, 8)
    c.set_vector_mask(0, 0xFF)  # The other bits stay those of the first comparison.
    c.gt(a, b, 1, 1, 1, 1, 8, 8, 8)
    c.select(d, a, b, 64)


def packing(d, a, b):
    c.reduce_sync(d, a, b, N)
    d[255] = c.get_rsvd_count()


def after_packing(d, a, b):
    kept = a[:N][np.unpackbits(b.view(uint8), bitorder="little")[:N] == 1]
    d[: len(kept)], d[255] = kept, len(kept)


def extreme(d, a, _):
    c.repeat_reduce_min_only_value_sync(d, a, 128)
    d[2], d[3] = c.get_reduce_min_cnt(asc.float32)


def sorting(d, a, b):
    indices = b.reinterpret_cast(asc.uint32)
    c.bitsort_sync(b + 64, a, indices, 2)
    c.mrgsort4(d, [b + 64, b + 128, b, b], 1, 32, 32, 0, 0, False, 3)


def after_sorting(d, a, b):
    places = np.argsort(-a[:64])
    d[:128:2], d[1:128:2] = a[places], b[places]


def gathering(d, a, b):
    offsets = b.reinterpret_cast(asc.uint32)
    c.mul_scalar_sync(b, b, 4, N)
    c.gather(d, a, offsets, N)


def dequantizing(d, a, b):
    scales, offsets = [float(i % 2 + 1) for i in range(16)], list(range(16))
    c.set_deq_scale(b.reinterpret_cast(asc.uint64), scales, offsets, [True] * 16)
    c.sync()
    c.vdeq_int162b8_h(d, a, 16)


def after_dequantizing(d, a, _):
    d[16:32] = a[:16] * (np.arange(16) % 2 + 1) + np.arange(16)


A2 = {
    **{name: binary(getattr(c, name), each) for name, each in PAIRWISE.items()},
    **{
        f"{name}_scalar": with_value(getattr(c, f"{name}_scalar"), each, 7, int16)
        for name, each in PAIRWISE.items()
    },
    **{name: comparison(name) for name in RELATIONS},
    **{f"float2int32_{name}": conversion(name) for name in ROUNDINGS},
    "div": binary(c.div, np.divide),
    "abs": unary(c.abs, np.abs, float16),
    "exp": unary(c.exp, np.exp, high=9, low=-9, tolerance=1e-6),
    "log": unary(c.log, np.log, low=2, tolerance=1e-6),
    "sqrt": unary(c.sqrt, np.sqrt, low=0),
    "rsqrt": unary(c.rsqrt, lambda x: x**-0.5, low=1, tolerance=1e-6),
    "rcp": unary(c.rcp, np.reciprocal, low=1, tolerance=1e-6),
    "relu": unary(c.relu, relu, int32),
    "leakyrelu": with_value(c.leakyrelu, lambda x, slope: np.where(x > 0, x, x * slope), 0.25),
    "add_relu": binary(c.add_relu, lambda a, b: relu(a + b)),
    "add_relu to int8": binary(c.add_relu, lambda a, b: np.clip(a + b, 0, 127), int16, int8),
    "sub_relu": binary(c.sub_relu, lambda a, b: relu(a - b), int16),
    "sub_relu to half": binary(c.sub_relu, lambda a, b: relu(a - b), float32, float16),
    "axpy": accumulating(lambda d, a, _, n: c.axpy(d, a, 3.0, n), lambda d, a, _: d + a * 3),
    "fma": accumulating(c.fma, lambda d, a, b: d + a * b),
    "mul_add": accumulating(c.mul_add, lambda d, a, b: d * a + b),
    "and": binary(c.and_, np.bitwise_and, int16),
    "or": binary(c.or_, np.bitwise_or, int16),
    "not": unary(c.not_, np.invert, uint16),
    "shiftleft": with_value(c.shiftleft, np.left_shift, 3, int32),
    "shiftright": with_value(c.shiftright, np.right_shift, 3, int16),
    "shiftright unsigned": with_value(c.shiftright, np.right_shift, 3, uint32, high=2**32),
    "shiftright_round": with_value(c.shiftright_round, lambda x, n: (x + 4) >> n, 3, int32),
    "float2half": unary(c.float2half, float16, float32, float16),
    "half2int8": unary(c.half2int8, np.rint, float16, int8),
    "vdeq": Case(dequantizing, after_dequantizing, int16, int8, low=-50, high=50),
    "strides and a mask": Case(strided_add, after_strided_add),
    "count mode": Case(counted_abs, lambda d, a, b: np.abs(a[:N])),
    "select": Case(selection, lambda d, a, b: [*np.maximum(a, b)[:8], *np.minimum(a, b)[8:64]]),
    "duplicate": Case(lambda d, a, b: c.duplicate(d, 2.5, N), lambda d, a, b: [2.5] * N),
    "copy": unary(c.copy, np.copy, int16),
    "copy_ub2ub": Case(
        lambda d, a, b: c.copy_ub2ub(d, a, 2, 1, 2, 0), lambda d, a, b: [*a[:8], *a[24:32]]
    ),
    "brcb": Case(lambda d, a, b: c.brcb(d, a, 1, 8, 2), lambda d, a, b: a[:16].repeat(8), uint32),
    "transpose": Case(
        lambda d, a, b: c.transpose(d, a), lambda d, a, b: a[:256].reshape(16, 16).T.ravel(), int16
    ),
    "gather": Case(gathering, lambda d, a, b: a[b[:N]], int32, low=0, high=256),
    "reduce": Case(packing, after_packing, uint32, high=2**32),
    "reduce by a fixed pattern": Case(
        lambda d, a, b: c.reduce(d, a, b, 2, 1, 2, 8, 0), lambda d, a, b: a[1:128:2], uint32
    ),
    "bitsort and mrgsort4": Case(sorting, after_sorting),
    "pair_reduce_sum": Case(
        lambda d, a, b: c.pair_reduce_sum(d, a, 128), lambda d, a, b: a[:128:2] + a[1:128:2]
    ),
    "datablock_reduce_max": Case(
        lambda d, a, b: c.datablock_reduce_max(d, a, 128),
        lambda d, a, b: a[:128].reshape(16, 8).max(axis=1),
    ),
    "repeat_reduce_sum": Case(
        lambda d, a, b: c.repeat_reduce_sum(d, a, N),
        lambda d, a, b: [a[:64].sum(), a[64:N].sum()],
        low=0,
        tolerance=1e-6,
    ),
    "repeat_reduce_max_only_index": Case(
        lambda d, a, b: c.repeat_reduce_max_only_index(d.reinterpret_cast(asc.float32), a, 128),
        lambda d, a, b: a[:128].reshape(2, 64).argmax(axis=1),
        float32,
        uint32,
    ),
    "get_reduce_min_cnt": Case(
        extreme, lambda d, a, b: [a[:64].min(), a[64:128].min(), a[:128].min(), a[:128].argmin()]
    ),
}


@asc.jit(vf="simd")
def in_registers(d, a, b, body: asc.ConstExpr[object]):
    """`body` works on 50 elements. The others must become zero."""
    x, y, z = reg.RegTensor(a.dtype), reg.RegTensor(a.dtype), reg.RegTensor(a.dtype)
    c.loadalign(x, a)
    c.load(y, b)
    some, _ = c.update_mask_b32(50)
    body(z, x, y, some)
    c.storealign(d, z, c.create_mask_b32(c.Pattern.PAT_ALL))


def on_registers(body, reference, *types, **options):
    return Case(
        lambda d, a, b: asc.vf_call(in_registers, d, a, b, body),
        lambda d, a, b: [*reference(a, b)[:50], *[0] * 14],
        *types,
        **options,
    )


def on_one(call, reference, *more, **options):
    return on_registers(
        lambda z, x, _, mask: call(z, x, *more, mask), lambda a, _: reference(a, *more), **options
    )


def chosen_by(name):
    def body(z, x, y, mask):
        first, second = reg.MaskReg(), reg.MaskReg()
        getattr(c, name)(first, x, y, mask)
        getattr(c, f"{name}_scalar")(second, x, 1, mask)
        c.xor(first, first, second, mask)
        c.duplicate_scalar(x, 0)
        c.duplicate_scalar(y, 9, mask)
        c.select(z, y, x, first)

    relation = RELATIONS[name]
    return on_registers(
        body, lambda a, b: 9 * (relation(a, b) ^ relation(a, 1)), int32, low=0, high=3
    )


@asc.jit(vf="simd")
def moving(d, a):
    x, y = reg.RegTensor(a.dtype), reg.RegTensor(a.dtype)
    start, first = d, c.create_mask_b32(c.Pattern.PAT_VL8)
    for _ in range(2):
        a = c.loadalign_postupdate(x, a, 16)
        d = c.storealign_postupdate(d, x, 8, first)
    c.mem_bar(c.MemBar.VST_VLD)
    c.load(y, start + 7)
    c.store(d + 1, y, 2)


def after_moving(d, a, _):
    d[:8], d[8:16], d[17:19] = a[:8], a[16:24], a[[7, 16]]


ASCEND_950 = {
    **{name: on_registers(getattr(c, name), each) for name, each in PAIRWISE.items()},
    **{
        f"{name}_scalar": on_one(getattr(c, f"{name}_scalar"), each, 7.0)
        for name, each in PAIRWISE.items()
        if name != "sub"
    },
    **{name: chosen_by(name) for name in RELATIONS},
    "div": on_registers(c.div, np.divide),
    "abs_sub": on_registers(c.abs_sub, lambda a, b: np.abs(a - b)),
    "and": on_registers(c.and_, np.bitwise_and, int32),
    "or": on_registers(c.or_, np.bitwise_or, int32),
    "xor": on_registers(c.xor, np.bitwise_xor, int32),
    "not": on_one(c.not_, np.invert, dtype=int32),
    "abs": on_one(c.abs, np.abs),
    "neg": on_one(c.neg, np.negative),
    "relu": on_one(c.relu, relu),
    "exp": on_one(c.exp, np.exp, low=-9, high=9, tolerance=1e-6),
    "ln": on_one(c.ln, np.log, low=2, tolerance=1e-6),
    "sqrt": on_one(c.sqrt, np.sqrt, low=0),
    "addresses that move on": Case(lambda d, a, b: asc.vf_call(moving, d, a), after_moving),
}
CASES = {"910B": A2, "950": ASCEND_950}


@pytest.fixture(scope="module")
def comparisons():
    return {soc: run(cases, soc) for soc, cases in CASES.items()}


@pytest.mark.parametrize(("soc", "name"), [(soc, name) for soc in CASES for name in CASES[soc]])
def test_a_call_gives_numpys_numbers(comparisons, soc, name):
    comparisons[soc][name]()
