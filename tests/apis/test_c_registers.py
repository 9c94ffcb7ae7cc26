"""The C layer's conversions, rearrangements, loads and stores of registers give NumPy's numbers."""

import numpy as np
import pytest
from numpy import float16, float32, int8, int16, int32, uint8, uint16, uint32
from register_cases import SIGNED, WHOLE, carrying, halves, masking, storing, woven
from register_rig import Case, run

import asc
from asc import c, reg
from asc_runtime.toolchain import ToolchainError


def of_one(call, expected, *types, **options):
    return Case(lambda r: call(r.d, r.a, r.m), expected, *types, **options)


def of_two(call, expected, *types, **options):
    return Case(lambda r: call(r.d, r.a, r.b, r.m), expected, *types, **options)


def with_three(call, expected, *types):
    return Case(lambda r: call(r.d, r.a, 3, r.m), expected, *types)


def in_slot(values, slot, slots):
    return woven(*(values * (each == slot) for each in range(slots)))


def taken(v):
    return np.where(v.k, v.a, 0)


def words(r):
    return r.p.reinterpret_cast(asc.uint32)


def bits(v):
    return np.unpackbits(v.bytes, bitorder="little")


def scatter(r):
    c.arange_descend(r.b.reinterpret_cast(asc.int32), 7)
    c.scatter(r.q, r.a, r.b, r.m)


CASES = {
    "add with a carry": carrying(c.add, lambda a, v: a + v.b),
    "subc": carrying(c.subc, lambda a, v: a + ~v.b + v.m, 1),
    "mull": Case(
        lambda r: c.mull(r.d, r.e, r.a, r.b, r.all),
        lambda v: divmod(v.a.astype(np.uint64) * v.b, 2**32)[::-1],
        uint32,
        **WHOLE,
    ),
    "leakyrelu": with_three(c.leakyrelu, lambda v: v.z(np.where(v.a > 0, v.a, 3 * v.a))),
    "prelu": of_two(c.prelu, lambda v: v.z(np.where(v.a > 0, v.a, v.a * v.b))),
    "axpy": with_three(c.axpy, lambda v: v.z(v.d + 3 * v.a)),
    "madd": of_two(c.madd, lambda v: v.z(v.d.astype(float) * v.a + v.b)),
    "exp_sub_v2": Case(
        lambda r: c.exp_sub_v2(r.d, r.a, r.b, r.all),
        lambda v: np.exp(v.a.astype(float) - v.b)[1::2],
        float16,
        float32,
        tolerance=1e-6,
    ),
    "muls_v2": Case(
        lambda r: c.muls_v2(r.d, r.a, 2.0, r.all),
        lambda v: in_slot(2 * v.a, 1, 2),
        float32,
        float16,
    ),
    "shiftright": of_two(
        c.shiftright, lambda v: v.z(v.a >> v.b), int32, second_range=(0, 32), **SIGNED
    ),
    "shiftleft_scalar": with_three(c.shiftleft_scalar, lambda v: v.z(v.a << 3), uint16),
    "shiftright_scalar": with_three(c.shiftright_scalar, lambda v: v.z(v.a >> 3), int8),
    **{
        name: of_one(getattr(c, name), lambda v, name=name: v.z(getattr(np, name)(v.a)))
        for name in ("rint", "floor", "ceil", "trunc")
    },
    "half2float_v2": of_one(c.half2float_v2, lambda v: taken(v)[1::2], float16, float32),
    "int82int32_v3": of_one(c.int82int32_v3, lambda v: taken(v)[2::4], int8, int32),
    "float2int32_ru": of_one(c.float2int32_ru, lambda v: v.z(np.ceil(v.a)), float32, int32),
    "half2int32_rd": of_one(c.half2int32_rd, lambda v: np.floor(taken(v)[::2]), float16, int32),
    "float2int16_rz_sat_v2": of_one(
        c.float2int16_rz_sat_v2,
        lambda v: in_slot(np.trunc(taken(v)).clip(-32768, 32767), 1, 2),
        float32,
        int16,
        low=-5e4,
        high=5e4,
    ),
    "int322int16 saturates, as the control register starts out": of_one(
        c.int322int16, lambda v: in_slot(taken(v).clip(max=32767), 0, 2), int32, int16, high=1e5
    ),
    "uint322uint8_sat_v4": of_one(
        c.uint322uint8_sat_v4,
        lambda v: in_slot(taken(v).clip(0, 255), 3, 4),
        uint32,
        uint8,
        high=400,
    ),
    "reduce_sum": of_one(
        c.reduce_sum, lambda v: v.front([taken(v).sum()]), int16, int32, high=2**15
    ),
    "reduce_min_datablock": of_one(
        c.reduce_min_datablock,
        lambda v: v.front(np.where(v.k, v.a, 99).reshape(8, 8).min(1)),
        int32,
    ),
    "reduce_max": Case(
        lambda r: c.reduce_max(r.d, r.a, r.all), lambda v: v.front([v.a.max(), v.a.argmax()]), int32
    ),
    "pair_reduce_sum": of_one(c.pair_reduce_sum, lambda v: v.front(taken(v).reshape(32, 2).sum(1))),
    "cumulative_histogram_bin1": of_one(
        c.cumulative_histogram_bin1,
        lambda v: v.d + np.bincount(v.a[v.k], minlength=256).cumsum()[128:],
        uint8,
        uint16,
        high=256,
    ),
    "duplicate": of_one(c.duplicate, lambda v: v.z(v.a[0])),
    "arange": Case(lambda r: c.arange(r.d, -3), lambda v: np.arange(-3, 125), int16),
    "copy": of_one(c.copy, lambda v: np.where(v.m, v.a, v.d)),
    "intlv": Case(lambda r: c.intlv(r.d, r.e, r.a, r.b), lambda v: halves(woven(v.a, v.b))),
    "pack_to_high": Case(
        lambda r: c.pack_to_high(r.d, r.a), lambda v: np.pad(v.a, (64, 0)), uint32, uint16, **WHOLE
    ),
    "unpack_upper": Case(lambda r: c.unpack_upper(r.d, r.a), lambda v: v.a[64:], int16, int32),
    "squeeze": of_one(c.squeeze, lambda v: v.front(v.a[v.m])),
    "unsqueeze": Case(lambda r: c.unsqueeze(r.d, r.m), lambda v: v.m.cumsum() - v.m, int32),
    "copy bits": masking(lambda r, m: c.copy(m, r.a, 2), lambda v: bits(v)[128:192], uint32),
    "pack a mask": masking(
        lambda r, m: c.pack_to_low(m, r.m), lambda v: np.pad(v.bits[::2], (0, 128))
    ),
    "deintlv_b32": masking(
        lambda r, m: c.deintlv_b32(reg.MaskReg(), m, r.m, r.all),
        lambda v: np.pad(v.m[1::2], (0, 32), constant_values=True),
        float32,
    ),
    "loadalign with an offset": Case(lambda r: c.loadalign(r.d, r.p, 8), lambda v: v.ub[8:72]),
    "loadalign of blocks": Case(
        lambda r: c.loadalign(r.d, r.p, 2, 1, r.all), lambda v: v.ub.reshape(-1, 8)[1:16:2].ravel()
    ),
    **{
        f"loadalign_brc_elem {dtype.__name__}": Case(
            lambda r: c.loadalign_brc_elem(r.d, r.p, 3), lambda v: v.a[3], dtype
        )
        for dtype in (int8, float16, float32)
    },
    "loadalign_brc_elem2datablock": Case(
        lambda r: c.loadalign_brc_elem2datablock(r.d, r.p), lambda v: v.a[:8].repeat(8)
    ),
    "loadalign_unpack": Case(
        lambda r: c.loadalign_unpack(r.d, r.p), lambda v: in_slot(v.a[:64], 0, 2), int16
    ),
    "loadalign_upsample_postupdate": Case(
        lambda r: c.loadalign(r.e, c.loadalign_upsample_postupdate(r.d, r.p, 16)),
        lambda v: (v.a[:64].repeat(2), v.ub[16:144]),
        int16,
    ),
    "loadalign_deintlv": Case(
        lambda r: c.loadalign_deintlv(r.d, r.e, r.p), lambda v: (v.ub[:128:2], v.ub[1:128:2])
    ),
    "load a mask": masking(
        lambda r, m: c.loadalign_downsample(m, words(r)), lambda v: bits(v)[:512:2]
    ),
    "gather": Case(
        lambda r: c.gather(r.d, r.p, r.b, r.m), lambda v: v.z(v.a[v.b]), second=uint32, high=64
    ),
    "gather halves": Case(
        lambda r: c.gather(r.d, r.p, r.b, r.m),
        lambda v: v.z(v.a[v.b]),
        float16,
        second=uint16,
        second_range=(0, 128),
    ),
    "gather widens bytes with zeros": Case(
        lambda r: c.gather(r.d, r.p, r.b, r.m),
        lambda v: v.z(v.a.view(uint8)[v.b]),
        int8,
        int16,
        uint16,
    ),
    "gather from a register": Case(
        lambda r: c.gather(r.d, r.a, r.b), lambda v: v.a[v.b % 64], int32, second=uint32, high=200
    ),
    "loadalign_unpack4": Case(
        lambda r: c.loadalign_unpack4(r.d, r.p), lambda v: in_slot(v.a[:64], 0, 4), int8
    ),
    "loadalign_brc_datablock": Case(
        lambda r: c.loadalign_brc_datablock(r.d, r.p, 8), lambda v: np.tile(v.a[8:16], 8)
    ),
    "storealign_pack_quarter": storing(
        lambda r: c.storealign_pack_quarter(r.q, r.a, r.all),
        lambda v: (slice(16), v.a.astype(uint8).view(uint32)),
        uint32,
        **WHOLE,
    ),
    "storealign with an offset": storing(
        lambda r: c.storealign(r.q, r.a, 8, r.m), lambda v: (8 + np.flatnonzero(v.m), v.a[v.m])
    ),
    "storealign_pack": storing(
        lambda r: c.storealign_pack(r.q, r.a, r.all),
        lambda v: (slice(32), v.a.astype(uint16).view(uint32)),
        uint32,
        **WHOLE,
    ),
    "storealign_1st_postupdate": storing(
        lambda r: c.storealign_1st(c.storealign_1st_postupdate(r.q, r.a, 5), r.b),
        lambda v: ([0, 5], [v.a[0], v.b[0]]),
        int16,
    ),
    "storealign_intlv": storing(
        lambda r: c.storealign_intlv(r.q, r.a, r.b), lambda v: (slice(None), woven(v.a, v.b)), int16
    ),
    "store a mask": storing(
        lambda r: c.storealign(r.q, r.m), lambda v: (slice(32), v.bytes[1024:1056]), uint8
    ),
    "scatter": storing(scatter, lambda v: ((70 - np.arange(64))[v.m], v.a[v.m]), second=uint32),
}


@pytest.fixture(scope="module")
def comparisons():
    return run(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_call_gives_numpys_numbers(comparisons, name):
    comparisons[name]()


@asc.jit(vf="simd")
def narrow_both_ways(tile):
    wide, narrow, every = (
        reg.RegTensor(asc.int32),
        reg.RegTensor(asc.int16),
        reg.create_mask(asc.uint8),
    )
    c.duplicate_scalar(wide, 2**16 + 5)
    for at, convert in ((0, c.int322int16), (128, c.int322int16_sat)):
        convert(narrow, wide, every)
        c.storealign(tile + at, narrow, every)
    c.clear_ar_spr()
    c.squeeze_with_status(wide, wide, every)


@asc.jit(soc="950", check="error", opt_level=0)
def under_control(x, cleared: asc.int64, raised: asc.int64):
    tile = asc.local_array(asc.int16, 256, "UB")
    before = c.get_ctrl()
    c.set_ctrl(before & ~cleared | raised)
    asc.vf_call(narrow_both_ways, tile)
    print(c.get_ctrl() ^ before, c.get_squeeze_status())
    c.set_ctrl(before)
    c.sync()
    c.copy_ub2gm_sync(x, tile, 512)


@pytest.mark.parametrize(
    ("cleared", "raised", "results"),
    [(0, 0, [32767, 32767]), (0, 1 << 59, [5, 5]), (1 << 60, 1 << 56, [5, 32767])],
)
def test_the_control_register_says_what_saturates(capsys, cleared, raised, results):
    x = np.zeros(256, int16)
    under_control[1](x, cleared, raised)
    assert x[::128].tolist() == results
    assert capsys.readouterr().out == f"{cleared | raised} 256\n"


def test_a_gather_with_wider_indices_is_refused_by_name():
    case = Case(lambda r: c.gather(r.d, r.p, r.b, r.m), None, int16, second=uint32)
    with pytest.raises(ToolchainError, match="does not execute this form of asc_gather"):
        run({"": case})
