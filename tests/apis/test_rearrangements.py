"""Padding, broadcasting, top-k, sorting and transposes, against NumPy's own."""

import numpy as np
import pytest
from row_rig import Rig, normal, strips, tensors_of
from vector_rig import NUMPY, SOCS, random_values, width, word

import asc
from asc import adv
from asc.lib import host
from asc_runtime.abi import Address, Scalar
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel

H, F = "float16", "float32"
DTYPES = [H, F, "int16", "uint32"]
A2 = host.PlatformAscendCManager.get_instance(SOCS["a2"])
KINDS = {each.value: each for each in asc.TransposeType}
TILINGS = {"pad": adv.PadTiling, "unpad": adv.UnPadTiling, "turn": adv.ConfusionTransposeTiling}


def pad(t):
    operands = tensors_of(t, t)

    @asc.jit
    def body(scratch, tilings, words):
        adv.pad(*operands(), adv.PadParams(word(words, 0), word(words, 1), 7), tilings.pad, scratch)

    return body


def unpad(t):
    operands = tensors_of(t, t)

    @asc.jit
    def body(scratch, tilings, words):
        adv.unpad(*operands(), adv.UnPadParams(0, word(words, 0)), tilings.unpad, scratch)

    return body


def broadcast(t, axis):
    operands = tensors_of(t, t)

    @asc.jit
    def body(scratch, tilings, words):
        big, small = [word(words, 0), word(words, 1)], [word(words, 2), word(words, 3)]
        adv.broadcast(*operands(), big, small, 2, axis, scratch)

    return body


def transpose(t, number):
    operands, kind = tensors_of(t, t), KINDS[number]

    @asc.jit
    def body(scratch, tilings, words):
        adv.transpose(*operands(), kind, tilings.turn, scratch)

    return body


def top_k(t, **options):
    operands = tensors_of(t, "int32", t, "int32", "bool_")

    @asc.jit
    def body(scratch, tilings, words):
        k, info = word(words, 0), adv.TopKInfo(word(words, 1), word(words, 2), word(words, 3))
        adv.top_k(*operands(), k, adv.TopkTiling(), info, scratch, word(words, 4) != 0, **options)

    return body


def sort(t, descending, *index_types):
    operands = tensors_of(t, *index_types[:1], t, *index_types[1:])
    config = adv.SortConfig(adv.SortType.RADIX_SORT, descending)

    @asc.jit
    def body(scratch, tilings, words):
        adv.sort(*operands(), word(words, 0), scratch, config=config)

    return body


@pytest.fixture(scope="module")
def rig():
    bodies = {(make, t): make(t) for make in (pad, unpad) for t in DTYPES}
    bodies.update({(broadcast, t, a): broadcast(t, a) for t in (H, F, "int8") for a in (0, 1)})
    for t in (H, F):
        bodies.update({(transpose, t, kind): transpose(t, kind) for kind in range(1, 8)})
        bodies[top_k, t, "plain"] = top_k(t)
        bodies[top_k, t, "finish"] = top_k(t, init_index=True, has_finish=True)
        bodies[top_k, t, "small"] = top_k(t, init_index=True, mode=adv.TopKMode.TOPK_NSMALL)
    return Rig(bodies, **TILINGS)


@pytest.fixture(scope="module")
def rig_950():
    bodies = {(transpose, kind): transpose("uint8", kind) for kind in (13, 14, 15)}
    bodies["values"] = sort("int64", False)
    bodies["places"] = sort("int8", True, "uint32")
    bodies["indices"] = sort("uint16", False, "int64", "int64")
    return Rig(bodies, "950", **TILINGS)


def numbers(rng, t, *shape):
    return rng.integers(10, 120, shape).astype(NUMPY[t])


@pytest.mark.parametrize("t", DTYPES)
@pytest.mark.parametrize(("stored", "left", "right"), [(27, 2, 3), (32, 0, 5), (32, 0, 2)])
def test_pad(rig, rng, t, stored, left, right):
    x, tiling = numbers(rng, t, 8, stored), adv.PadTiling()
    _, space = host.get_pad_max_min_tmp_size(x.shape, width(t))
    host.pad_tiling_func(x.shape, [8, 27], space, width(t), tiling)
    got = rig.run((pad, t), space, [None, x], [left, right], pad=tiling)
    padded = np.pad(x[:, :27], [(0, 0), (left, right)], constant_values=7)
    np.testing.assert_array_equal(got.values(0, t, 8, 32), np.hstack([padded, x[:, 27 + right :]]))


@pytest.mark.parametrize("t", DTYPES)
def test_unpad(rig, rng, t):
    x, tiling = numbers(rng, t, 5, 32), adv.UnPadTiling()
    assert host.get_un_pad_max_min_tmp_size(A2, x.shape, width(t)) == (0, 0)
    host.un_pad_tiling_func(x.shape, 0, width(t), tiling)
    got = rig.run((unpad, t), 32, [None, x], [3], unpad=tiling)
    np.testing.assert_array_equal(got.values(0, t, 5, 29), x[:, :29])


@pytest.mark.parametrize("t", [H, F, "int8"])
@pytest.mark.parametrize(
    ("small", "big", "axis"), [((1, 32), (5, 32), 0), ((5, 1), (5, 19), 1), ((1, 1), (1, 7), 1)]
)
def test_broadcast(rig, rng, t, small, big, axis):
    x = numbers(rng, t, *small)
    _, space = host.get_broad_cast_max_min_tmp_size(A2, small, big, width(t), False)
    got = rig.run((broadcast, t, axis), max(space, 32), [None, x], [*big, *small])
    np.testing.assert_array_equal(got.values(0, t, *big), np.broadcast_to(x, big))


def filled(array):
    return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % 16)])


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("kind", range(1, 8))
def test_transpose(rig, rng, t, kind):
    x = numbers(rng, t, 32, 48) if kind == 7 else numbers(rng, t, 2, 3, 16, 20)
    if kind == 7:
        src, wanted = x, x.T
    else:
        apart, swapped = filled(x), filled(x).swapaxes(1, 2)
        joined = filled(x.swapaxes(1, 2).reshape(2, 16, -1))
        src = strips(joined if kind in (3, 4) else apart)
        wanted = [swapped, strips(swapped), strips(apart), apart, joined, strips(joined)][kind - 1]
    _, space = host.get_transpose_max_min_tmp_size(x.shape, width(t), kind)
    host.get_transpose_tiling_info(x.shape, space, width(t), kind, tiling := TILINGS["turn"]())
    got = rig.run((transpose, t, kind), max(space, 32), [None, src], turn=tiling)
    np.testing.assert_array_equal(got.values(0, t, *wanted.shape), wanted)


@pytest.mark.parametrize(("kind", "axes"), [(13, (0, 2, 1)), (14, (1, 0, 2)), (15, (2, 1, 0))])
def test_the_950_reorders_three_axes(rig_950, rng, kind, axes):
    x = numbers(rng, "uint8", 3, 5, 7)
    host.get_transpose_tiling_info(x.shape, 0, 1, kind, tiling := TILINGS["turn"]())
    got = rig_950.run((transpose, kind), 32, [None, x], turn=tiling)
    np.testing.assert_array_equal(got.values(0, "uint8", x.size), x.transpose(axes).ravel())


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("form", ["plain", "finish", "small"])
def test_top_k_is_stable_and_puts_nans_first(rig, rng, form, t, largest):
    small, k = form == "small", 11
    inner, mode = (32, host.TopKMode.TOPK_NSMALL) if small else (96, host.TopKMode.TOPK_NORMAL)
    x, n = normal(rng, t, 3, inner).round(), inner - 3
    x[0, 4], x[1, 2], x[2, 9], x[:, n:] = np.nan, np.inf, -np.inf, np.nan
    given = rng.integers(0, 1000, (3 if small else 1, inner), np.int32)
    _, space = host.get_top_k_max_min_tmp_size(
        A2, inner, 3, False, form != "plain", mode, largest, width(t)
    )
    operands = [None, None, x, given, np.array([False, True, False])]
    got = rig.run((top_k, t, form), space, operands, [k, 3, inner, n, largest])
    places = np.lexsort((-x[:, :n] if largest else x[:, :n], ~np.isnan(x[:, :n])))[:, :k]
    indices = places if form == "plain" else np.take_along_axis(given, places, 1)
    if form == "finish":
        indices[1] = n
    pitch = k if small else 16
    np.testing.assert_array_equal(
        got.values(0, t, 3, pitch)[:, :k], np.take_along_axis(x, places, 1)
    )
    np.testing.assert_array_equal(got.values(1, "int32", 3, pitch)[:, :k], indices)


def test_the_tiling_of_top_k_fits_its_scratch_space():
    mode, tiling = host.TopKMode.TOPK_NSMALL, adv.TopkTiling()
    assert host.top_k_tiling_func(A2, 32, 5, 18, 4, False, mode, False, tiling)
    _, space = host.get_top_k_max_min_tmp_size(A2, 32, 5, False, False, mode, False, 4)
    assert tiling.tmp_local_size * 4 == space
    assert (tiling.vreduce_val_mask0, tiling.vreduce_idx_mask1) == (0x55555555, 0b1010)
    assert not host.top_k_tiling_func(A2, 32, 5, 33, 4, False, mode, False, tiling)


def test_the_950_sorts_values(rig_950, rng):
    x = random_values(rng, "int64", 100)
    got = rig_950.run("values", 4096, [None, x], [100])
    np.testing.assert_array_equal(got.values(0, "int64", 100), np.sort(x))
    x = random_values(rng, "int8", 100)
    got = rig_950.run("places", 4096, [None, None, x], [100])
    np.testing.assert_array_equal(got.values(1, "uint32", 100), np.argsort(~x, kind="stable"))
    x, names = random_values(rng, "uint16", 100), random_values(rng, "int64", 100)
    got = rig_950.run("indices", 4096, [None, None, x, names], [100])
    np.testing.assert_array_equal(got.values(1, "int64", 100), names[np.argsort(x, kind="stable")])


@pytest.mark.parametrize(
    ("key", "space", "words", "message"),
    [
        ((pad, F), 1024, [0, 1], "0 rows of 0 elements"),
        ((transpose, F, 3), 2048, [], "no elements"),
        ((broadcast, F, 0), 1024, [4, 12, 1, 12], "Pad it to 16"),
        ((broadcast, F, 1), 1024, [4, 16, 1, 16], "cannot make 4 x 16 from 1 x 16"),
        ((top_k, F, "plain"), 1024, [40, 1, 64, 39, 1], "`k`"),
        ((top_k, F, "plain"), 1024, [4, 1, 64, 64, 1], "needs 1280 bytes"),
    ],
)
def test_an_impossible_call_stops_the_kernel(rig, key, space, words, message):
    with pytest.raises(asc.KernelError, match=message):
        rig.run(key, space, [], words)


SOURCE = """\
#include "kernel_operator.h"
using namespace AscendC;
constexpr auto kPlain = DataFormat::NCDHW, kZ = DataFormat::FRACTAL_Z_3D, k6 = DataFormat::NDC1HWC0;
constexpr TransDataConfig kTo6{kPlain, k6}, kFrom6{k6, kPlain};
constexpr TransDataConfig kToZ{kPlain, kZ}, kFromZ{kZ, kPlain};
static_assert(SoftMaxFlashV2TilingFunc({20, 64, 20, 64}, 4, 4, 9 * 288).tailM == 4);

template <const TransDataConfig& config, typename From, typename To>
void convert(LocalTensor<int16_t> dst, LocalTensor<int16_t> src, From from, To to) {
    LocalTensor<uint8_t> scratch(TPosition::VECCALC, 65536, 65536);
    TransData<config>(dst, src, scratch, TransDataParams<From, To>{from, to});
}

extern "C" __global__ __aicore__ void formats(__gm__ int16_t* data, int32_t which) {
    GlobalTensor<int16_t> global;
    global.SetGlobalBuffer(data);
    LocalTensor<int16_t> all(TPosition::VECCALC, 0, 16384);
    auto plain = MakeLayout(MakeShape(3, 18, 2, 2, 3), MakeStride());
    auto six = MakeLayout(MakeShape(3, 2, 2, 2, 3, 16), MakeStride());
    auto z = MakeLayout(MakeShape(2, 2, 2, 3, 1, 16, 16), MakeStride());
    DataCopy(all, global, 16384);
    PipeBarrier<PIPE_ALL>();
    if (which == 0) convert<kTo6>(all[8192], all, plain, six);
    if (which == 1) convert<kFrom6>(all[8192], all, six, plain);
    if (which == 2) convert<kToZ>(all[8192], all, plain, z);
    if (which == 3) convert<kFromZ>(all[8192], all, z, plain);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global, all, 16384);
}
"""


def test_trans_data_converts_both_ways(rng):
    binary = build_kernel(SOURCE, ["formats"], BuildOptions(soc=SOCS["a2"]))
    parameters = [Address("data", "int16"), Scalar("which", "int32")]
    kernel = LoadedKernel(binary, "formats", parameters, source=SOURCE, language="c++")
    x = numbers(rng, "int16", 3, 18, 2, 6)
    whole = np.pad(x, [(0, 13), (0, 14), (0, 0), (0, 0)]).reshape(16, 2, 16, 2, 6)
    plain, six, z = filled(x), whole[:3].transpose(0, 3, 1, 4, 2), whole.transpose(3, 1, 4, 0, 2)
    for which, (src, wanted) in enumerate([(plain, six), (six, plain), (plain, z), (z, plain)]):
        data = np.full(16384, -1, np.int16)
        data[: src.size] = src.ravel()
        kernel.launch(1, None, (data, which), CheckLevel("error"))
        np.testing.assert_array_equal(data[8192:][: wanted.size + 1], [*wanted.ravel(), -1])


ANY_RANK = """
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void spread(__gm__ int16_t* data, __gm__ uint32_t* shapes,
                                             int32_t rank, int32_t is_prepared) {
    uint32_t to[9], from[9];
    for (int i = 0; i < 9; ++i) to[i] = shapes[i], from[i] = shapes[9 + i];
    GlobalTensor<int16_t> global;
    global.SetGlobalBuffer(data);
    LocalTensor<int16_t> all(TPosition::VECCALC, 0, 4096);
    DataCopy(all, global, 4096);
    PipeBarrier<PIPE_ALL>();
    BroadcastTiling tiling;
    if (is_prepared == 2) tiling = {2, {from[0], from[1]}, {to[0], to[1]}};
    if (is_prepared == 1) GetBroadcastTilingInfo<int16_t>(rank, to, from, false, tiling);
    Broadcast(all[2048], all, to, from, &tiling);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global, all, 4096);
}
"""


def spread(to, given, chip="950", is_prepared=True):
    binary = build_kernel(ANY_RANK, ["spread"], BuildOptions(soc=SOCS[chip]))
    parameters = [Address("data", "int16"), Address("shapes", "uint32")]
    parameters += Scalar("rank", "int32"), Scalar("is_prepared", "int32")
    kernel = LoadedKernel(
        binary, "spread", parameters, soc=SOCS[chip], source=ANY_RANK, language="c++"
    )
    data, shapes = np.arange(4096, dtype=np.int16), np.ones((2, 9), np.uint32)
    shapes[:, : len(to)] = to, given
    kernel.launch(1, None, (data, shapes, len(to), int(is_prepared)), CheckLevel("error"))
    return data[2048:]


@pytest.mark.parametrize(
    ("to", "given"),
    [
        ([5], [1]),
        ([3, 5], [3, 5]),
        ([3, 4, 5, 7], [3, 1, 5, 1]),
        ([2, 3, 2, 2, 1, 2, 3, 2, 3], [1, 3, 1, 1, 1, 2, 3, 1, 3]),
    ],
)
def test_the_950_broadcasts_up_to_nine_dimensions(to, given):
    wanted = np.broadcast_to(np.arange(np.prod(given)).reshape(given), to).ravel()
    found = spread(to, given)[: wanted.size + 1]
    np.testing.assert_array_equal(found, [*wanted, 2048 + wanted.size])


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([2, 2], {}, "a length of 4 from 2 on axis 1"),
        ([2, 2], {"is_prepared": 2}, "Broadcast.*a length of 4 from 2 on axis 1"),
        ([2, 1], {"is_prepared": False}, "not made for its shapes"),
        ([2, 1], {"chip": "a2"}, "GetBroadcastTilingInfo.*Ascend910B"),
    ],
)
def test_a_broadcast_of_any_rank_is_refused(given, options, message):
    with pytest.raises(asc.KernelError, match=message):
        spread([2, 4], given, **options)


def test_broadcast_refuses_a_shape_that_is_shorter_than_its_rank():
    @asc.jit
    def short():
        x = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 0, 64)
        adv.broadcast(x, x[32:], [32], [1, 8], 2, 0)

    with pytest.raises(asc.CompileError, match="dst_shape"):
        short.emit()
