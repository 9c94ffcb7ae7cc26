"""Each call of the register layer gives NumPy's numbers, under a random mask."""

import numpy as np
import pytest
from kernel_parts import drain, local, view
from numpy import float16, float32, int8, int16, int32, int64, uint8, uint16, uint32
from register_cases import SIGNED, WHOLE, carrying, halves, masking, storing, woven
from register_rig import Case, run

import asc
from asc import CMPMODE, ReduceType, RoundMode, reg
from asc.reg import LoadDist, MaskMergeMode, MaskPattern, RegLayout, SatMode, StoreDist

BLOCKS = reg.DataCopyMode.DATA_BLOCK_COPY


def binary(call, reference, dtype=float32, **options):
    return Case(
        lambda r: call(r.d, r.a, r.b, r.m), lambda v: v.z(reference(v.a, v.b)), dtype, **options
    )


def unary(call, reference, dtype=float32, **options):
    return Case(lambda r: call(r.d, r.a, r.m), lambda v: v.z(reference(v.a)), dtype, **options)


def with_three(call, reference, dtype=float32):
    return Case(lambda r: call(r.d, r.a, 3, r.m), lambda v: v.z(reference(v.a, dtype(3))), dtype)


def wide(x):
    return x.astype(np.float64 if x.dtype.kind == "f" else np.uint64)


def leaky(x, slope):
    return np.where(x > 0, x, x * slope)


def cast(layout=RegLayout.UNKNOWN, sat=SatMode.UNKNOWN, rounding=RoundMode.UNKNOWN):
    trait = reg.CastTrait(layout, sat, MaskMergeMode.ZEROING, rounding)
    return lambda r: reg.cast(r.d, r.a, r.m, trait=trait)


def extreme(v):
    kept = np.where(v.m, v.a, -np.inf)
    return v.front(np.array([kept.max(), uint32(kept.argmax()).view(float32)], float32))


def unaligned_loads(r):
    reg.load_un_align_pre(cursor := reg.UnalignRegForLoad(), r.p + 3)
    moved = reg.load_un_align(r.d, cursor, r.p + 3, 64)
    reg.load_un_align(r.e, cursor, moved)


def unaligned_stores(r):
    cursor = reg.UnalignRegForStore()
    moved = reg.store_un_align(r.q + 3, r.a, cursor, 21)
    moved = reg.store_un_align(moved, r.b, cursor, 50)
    reg.store_un_align_post(moved, cursor, 0)


def squeezed_stores(r):
    cursor = reg.UnalignRegForStore()
    reg.clear_spr(asc.SpecialPurposeReg.AR)
    for source in r.a, r.b:
        reg.squeeze(r.d, source, r.m, store=reg.SqueezeMode.STORE_REG)
        reg.store_un_align(r.q, r.d, cursor)
    reg.store_un_align_post(r.q, cursor)


def scatter(r):
    reg.arange(r.b.reinterpret_cast(asc.int32), 7, order=reg.IndexOrder.DECREASE_ORDER)
    reg.scatter(r.q, r.a, r.b, r.m)


def gather_blocks(r):
    reg.muls(r.b, r.b, 32, r.all)
    reg.gather_b(r.d, r.p, r.b, r.all)


def moving_load(r):
    reg.load_align(r.e, reg.load_align(r.d, r.p, 8))


def left_over(r):
    _, left = reg.update_mask(70, asc.float32)
    r.show(reg.update_mask(left, asc.float32)[0])


def two_masks(call):
    def body(r):
        first, second = reg.MaskReg(), reg.MaskReg()
        call(first, second, r.m, reg.create_mask(asc.float32, MaskPattern.ALLF), asc.float32)
        r.show(first)

    return body


LANES = np.arange(64)
POSITIVE = {"low": 0.1, "tolerance": 1e-6}
CASES = {
    "add": binary(reg.add, np.add),
    "add int64": binary(reg.add, np.add, int64, low=-(2**62), high=2**62),
    "add merging": Case(
        lambda r: reg.add(r.d, r.a, r.b, r.m, mode=MaskMergeMode.MERGING),
        lambda v: np.where(v.m, v.a + v.b, v.d),
        float16,
    ),
    "add carrying": carrying(reg.add, lambda a, v: a + v.b),
    "add_c": carrying(reg.add_c, lambda a, v: a + v.b + v.m, 1),
    "sub": binary(reg.sub, np.subtract, int8, low=-128, high=127),
    "sub_c": carrying(reg.sub_c, lambda a, v: a + ~v.b + v.m, 1),
    "mul": binary(reg.mul, np.multiply, float16),
    "mull": Case(
        lambda r: reg.mull(r.d, r.e, r.a, r.b, r.all),
        lambda v: divmod(wide(v.a) * v.b, 2**32)[::-1],
        uint32,
        **WHOLE,
    ),
    "div": binary(reg.div, np.divide),
    "div int32": binary(
        reg.div, lambda a, b: np.trunc(a / b), int32, second_range=(1, 99), **SIGNED
    ),
    "max": binary(reg.max, np.maximum),
    "min": binary(reg.min, np.minimum, int16),
    "prelu": binary(reg.prelu, leaky),
    "abs_sub": binary(reg.abs_sub, lambda a, b: abs(a - b)),
    "exp_sub": binary(reg.exp_sub, lambda a, b: np.exp(a - b), tolerance=1e-6),
    "and": binary(reg.and_, np.bitwise_and, int16),
    "or": binary(reg.or_, np.bitwise_or, int32),
    "xor": binary(reg.xor, np.bitwise_xor, uint8),
    "shift_left": binary(
        reg.shift_left, lambda a, b: a << b, uint16, second=int16, second_range=(0, 16), **WHOLE
    ),
    "shift_right": binary(reg.shift_right, np.right_shift, int32, second_range=(0, 32), **SIGNED),
    "shift_lefts": with_three(reg.shift_lefts, np.left_shift, uint32),
    "shift_rights": with_three(reg.shift_rights, np.right_shift, int16),
    "adds": with_three(reg.adds, np.add),
    "muls": with_three(reg.muls, np.multiply, int32),
    "maxs": with_three(reg.maxs, np.maximum, float16),
    "mins": with_three(reg.mins, np.minimum),
    "leaky_relu": with_three(reg.leaky_relu, leaky),
    "abs": unary(reg.abs, abs, int16),
    "neg": unary(reg.neg, np.negative),
    "relu": unary(reg.relu, lambda a: np.maximum(a, 0)),
    "not": unary(reg.not_, np.invert, int32),
    "exp": unary(reg.exp, np.exp, tolerance=1e-6),
    "exp flushes": unary(reg.exp, np.zeros_like, low=-100, high=-90),
    "ln": unary(reg.ln, np.log, **POSITIVE),
    "log": unary(reg.log, np.log, **POSITIVE),
    "log2": unary(reg.log2, np.log2, **POSITIVE),
    "log10": unary(reg.log10, np.log10, **POSITIVE),
    "sqrt": unary(reg.sqrt, np.sqrt, low=0),
    "axpy": Case(lambda r: reg.axpy(r.d, r.a, 3, r.m), lambda v: v.z(v.d + 3 * v.a), int64),
    "mul_add_dst": Case(
        lambda r: reg.mul_add_dst(r.d, r.a, r.b, r.m), lambda v: v.z(v.d + wide(v.a) * v.b)
    ),
    "mul_dst_add": Case(
        lambda r: reg.mul_dst_add(r.d, r.a, r.b, r.m), lambda v: v.z(wide(v.d) * v.a + v.b)
    ),
    "muls_cast": Case(
        lambda r: reg.muls_cast(r.d, r.a, 2.0, r.all),
        lambda v: woven(v.a * 2, 0 * v.a),
        float32,
        float16,
    ),
    "truncate": Case(
        lambda r: reg.truncate(r.d, r.a, r.m, round_mode=RoundMode.CAST_FLOOR),
        lambda v: v.z(np.floor(v.a)),
    ),
    "cast to the same width": Case(
        cast(sat=SatMode.SAT, rounding=RoundMode.CAST_CEIL),
        lambda v: v.z(np.ceil(v.a)),
        float32,
        int32,
    ),
    "cast widens the odd elements": Case(
        cast(RegLayout.ONE), lambda v: np.where(v.k, v.a, 0)[1::2], float16, float32
    ),
    "cast narrows to the odd elements": Case(
        cast(RegLayout.ONE, SatMode.NO_SAT, RoundMode.CAST_RINT),
        lambda v: woven(0 * v.a, np.where(v.k, v.a, 0)),
        float32,
        float16,
    ),
    "compare": masking(
        lambda r, mask: reg.compare(mask, r.a, r.b, r.m, mode=CMPMODE.LT),
        lambda v: v.m & (v.a < v.b),
        float32,
    ),
    "compares": masking(
        lambda r, mask: reg.compares(mask, r.a, 2, r.m, mode=CMPMODE.GE),
        lambda v: v.m & (v.a >= 2),
        int16,
    ),
    "create_mask": Case(
        lambda r: r.show(reg.create_mask(asc.float32, MaskPattern.M3)),
        lambda v: v.shown(LANES % 3 == 0),
    ),
    "a mask of wide elements has every other narrow one": Case(
        lambda r: r.show(reg.create_mask(asc.float32, MaskPattern.VL4)),
        lambda v: v.shown(np.isin(np.arange(128), [0, 2, 4, 6])),
        float16,
    ),
    "update_mask": Case(left_over, lambda v: v.shown(LANES < 6)),
    "move_mask": Case(lambda r: r.show(reg.move_mask(asc.float32)), lambda v: v.d),
    "mask_gen_with_reg_tensor": masking(
        lambda r, mask: reg.mask_gen_with_reg_tensor(mask, r.a, offset=2),
        lambda v: np.unpackbits(v.bytes[16:24], bitorder="little"),
        float32,
    ),
    "not of a mask": masking(lambda r, mask: reg.not_(mask, r.m, r.all), lambda v: ~v.m, float32),
    "interleave masks": Case(
        two_masks(reg.interleave), lambda v: v.shown(woven(v.m, v.m & False)[:64])
    ),
    "de_interleave masks": Case(
        two_masks(reg.de_interleave), lambda v: v.shown(np.pad(v.m[::2], (0, 32)))
    ),
    "pack a mask": masking(
        lambda r, mask: reg.pack(mask, r.m), lambda v: np.pad(v.bits[::2], (0, 128)), uint8
    ),
    "duplicate": Case(lambda r: reg.duplicate(r.d, 2.5, r.m), lambda v: v.z(2.5)),
    "duplicate the first": Case(lambda r: reg.duplicate(r.d, r.a, r.m), lambda v: v.z(v.a[0])),
    "arange": Case(lambda r: reg.arange(r.d, -3), lambda v: np.arange(-3, 125), int16),
    "move": Case(lambda r: reg.move(r.d, r.a, r.m), lambda v: np.where(v.m, v.a, v.d)),
    "interleave": Case(
        lambda r: reg.interleave(r.d, r.e, r.a, r.b), lambda v: halves(woven(v.a, v.b))
    ),
    "de_interleave": Case(
        lambda r: reg.de_interleave(r.d, r.e, r.a, r.b), lambda v: (v.ub[:128:2], v.ub[1:128:2])
    ),
    "pack": Case(
        lambda r: reg.pack(r.d, r.a, part=reg.HighLowPart.HIGHEST),
        lambda v: np.pad(v.a, (64, 0)),
        uint32,
        uint16,
        **WHOLE,
    ),
    "un_pack": Case(lambda r: reg.un_pack(r.d, r.a), lambda v: v.a[:64], int16, int32),
    "squeeze": Case(lambda r: reg.squeeze(r.d, r.a, r.m), lambda v: v.front(v.a[v.m])),
    "unsqueeze": Case(lambda r: reg.unsqueeze(r.d, r.m), lambda v: v.m.cumsum() - v.m, int32),
    "reduce": Case(
        lambda r: reg.reduce(r.d, r.a, r.m),
        lambda v: v.front([v.a[v.k].sum()]),
        int16,
        int32,
        high=2**15,
    ),
    "reduce to the maximum": Case(
        lambda r: reg.reduce(r.d, r.a, r.m, reduce_type=ReduceType.MAX), extreme
    ),
    "reduce_data_block": Case(
        lambda r: reg.reduce_data_block(r.d, r.a, r.m),
        lambda v: v.front(v.z(v.a).reshape(8, 8).sum(axis=1)),
        int32,
    ),
    "pair_reduce_elem": Case(
        lambda r: reg.pair_reduce_elem(r.d, r.a, r.m),
        lambda v: v.front(v.z(v.a).reshape(32, 2).sum(axis=1)),
    ),
    "histograms": Case(
        lambda r: reg.histograms(
            r.d, r.a, r.m, reg.HistogramsBinType.BIN1, reg.HistogramsType.FREQUENCY
        ),
        lambda v: v.d + np.bincount(v.a[v.k], minlength=256)[128:],
        uint8,
        uint16,
        high=256,
    ),
    "load": Case(lambda r: reg.load(r.d, r.p + 5), lambda v: v.ub[5:69]),
    "load_align moving": Case(moving_load, lambda v: (v.a, v.ub[8:72])),
    "load_align at an offset": Case(
        lambda r: reg.load_align(r.d, r.p, reg.create_addr_reg(2, 8, 1, 16, asc.float32)),
        lambda v: v.ub[32:96],
    ),
    "load_align a pair": Case(
        lambda r: reg.load_align(r.d, r.e, r.p, dist=LoadDist.DIST_DINTLV_B32),
        lambda v: (v.ub[:128:2], v.ub[1:128:2]),
    ),
    "load_align blocks": Case(
        lambda r: reg.load_align(r.d, r.p, 2, r.all, data_mode=BLOCKS),
        lambda v: v.ub[:128].reshape(16, 8)[::2].ravel(),
    ),
    **{
        f"load_align {dist.name}": Case(
            lambda r, dist=dist: reg.load_align(r.d, r.p, dist=dist), expected, uint16, high=60000
        )
        for dist, expected in {
            LoadDist.DIST_BRC_B16: lambda v: v.a[0],
            LoadDist.DIST_US_B16: lambda v: v.a[:64].repeat(2),
            LoadDist.DIST_DS_B16: lambda v: v.ub[:256:2],
            LoadDist.DIST_UNPACK_B16: lambda v: woven(v.a[:64], 0 * v.a[:64]),
            LoadDist.DIST_UNPACK_B8: lambda v: v.bytes[:128],
            LoadDist.DIST_BLK: lambda v: np.tile(v.a[:16], 8),
            LoadDist.DIST_E2B_B16: lambda v: v.a[:8].repeat(16),
        }.items()
    },
    "load_un_align": Case(unaligned_loads, lambda v: halves(v.ub[3:131])),
    "gather": Case(
        lambda r: reg.gather(r.d, r.p, r.b, r.m),
        lambda v: v.z(v.a[v.b]),
        second=uint32,
        high=64,
    ),
    "gather from a register": Case(
        lambda r: reg.gather(r.d, r.a, r.b), lambda v: v.a[v.b % 64], second=uint32, high=200
    ),
    "gather_b": Case(gather_blocks, lambda v: v.a.reshape(8, 8)[v.b[:8]].ravel(), second=uint32),
    "store_align": storing(
        lambda r: reg.store_align(r.q, r.a, r.m), lambda v: (np.flatnonzero(v.m), v.a[v.m])
    ),
    "store_align packed": storing(
        lambda r: reg.store_align(r.q, r.a, r.all, dist=StoreDist.DIST_PACK_B32),
        lambda v: (slice(64), v.a[::2]),
        int16,
    ),
    "store_align the first": storing(
        lambda r: reg.store_align(r.q + 3, r.a, r.m, dist=StoreDist.DIST_FIRST_ELEMENT_B32),
        lambda v: (3, v.a[0]),
    ),
    "store_align a pair": storing(
        lambda r: reg.store_align(r.q, r.a, r.b, r.all, dist=StoreDist.DIST_INTLV_B32),
        lambda v: (slice(None), woven(v.a, v.b)),
    ),
    "store_align blocks": storing(
        lambda r: reg.store_align(r.q, r.a, 2, r.all, data_mode=BLOCKS),
        lambda v: (LANES // 8 * 16 + LANES % 8, v.a),
    ),
    "store_align a mask": storing(
        lambda r: reg.store_align(r.q, r.m),
        lambda v: (slice(32), v.bytes[1024:1056]),
        uint8,
    ),
    "store": storing(
        lambda r: reg.store(r.q + 5, r.a, 9),
        lambda v: (slice(5, 14), v.a[:9]),
    ),
    "store_un_align": storing(unaligned_stores, lambda v: (slice(3, 74), [*v.a[:21], *v.b[:50]])),
    "store_un_align what is squeezed": storing(
        squeezed_stores,
        lambda v: (slice(2 * v.m.sum()), [*v.a[v.m], *v.b[v.m]]),
    ),
    "scatter": storing(scatter, lambda v: ((70 - LANES)[v.m], v.a[v.m]), second=uint32),
}


@pytest.fixture(scope="module")
def comparisons():
    return run(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_call_gives_numpys_numbers(comparisons, name):
    comparisons[name]()


@asc.jit(vf="simd")
def ones_under_the_vector_mask(tile):
    reg.duplicate(ones := reg.RegTensor(asc.int32), 1, reg.move_mask(asc.int32))
    reg.store_align(tile, ones, reg.create_mask(asc.int32))


def test_move_mask_takes_the_bits_of_the_vector_mask():
    @asc.jit(soc="950", check="error", opt_level=0)
    def kernel(x):
        tile = local(asc.int32, 0, 64)
        asc.set_vector_mask(0, 1 << 40 | 0b1101, dtype=asc.int32, mode=asc.MaskMode.NORMAL)
        asc.vf_call(ones_under_the_vector_mask, tile)
        asc.reset_mask()
        drain()
        asc.data_copy(view(x), tile, 64)

    kernel[1](x := np.full(64, 7, np.int32))
    assert np.flatnonzero(x).tolist() == [0, 2, 3, 40]
