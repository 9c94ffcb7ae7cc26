"""Padding, broadcasting, transposes and changes of format, against NumPy's own."""

import numpy as np
import pytest
from cpp_rig import handwritten
from fault_messages import refused
from kernel_parts import local
from row_rig import Rig, strips, tensors_of
from vector_rig import NUMPY, SOCS, width, word

import asc
from asc import adv
from asc.lib import host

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


@pytest.fixture(scope="module")
def rig():
    bodies = {(make, t): make(t) for make in (pad, unpad) for t in DTYPES}
    bodies.update({(broadcast, t, a): broadcast(t, a) for t in (H, F, "int8") for a in (0, 1)})
    for t in (H, F):
        bodies.update({(transpose, t, kind): transpose(t, kind) for kind in range(1, 8)})
    return Rig(bodies, **TILINGS)


@pytest.fixture(scope="module")
def rig_950():
    return Rig({kind: transpose("uint8", kind) for kind in (13, 14, 15)}, "950", **TILINGS)


def numbers(rng, t, *shape):
    return rng.integers(10, 120, shape).astype(NUMPY[t])


@pytest.mark.parametrize("t", DTYPES)
@pytest.mark.parametrize(("stored", "left", "right"), [(27, 2, 3), (32, 0, 5), (32, 0, 2)])
def test_pad_fills_both_ends_of_each_row(rig, rng, t, stored, left, right):
    x, tiling = numbers(rng, t, 8, stored), adv.PadTiling()
    _, space = host.get_pad_max_min_tmp_size(x.shape, width(t))
    host.pad_tiling_func(x.shape, [8, 27], space, width(t), tiling)
    got = rig.run((pad, t), space, [None, x], [left, right], pad=tiling)
    padded = np.pad(x[:, :27], [(0, 0), (left, right)], constant_values=7)
    np.testing.assert_array_equal(got.values(0, t, 8, 32), np.hstack([padded, x[:, 27 + right :]]))


@pytest.mark.parametrize("t", DTYPES)
def test_unpad_drops_the_end_of_each_row(rig, rng, t):
    x, tiling = numbers(rng, t, 5, 32), adv.UnPadTiling()
    assert host.get_un_pad_max_min_tmp_size(A2, x.shape, width(t)) == (0, 0)
    host.un_pad_tiling_func(x.shape, 0, width(t), tiling)
    got = rig.run((unpad, t), 32, [None, x], [3], unpad=tiling)
    np.testing.assert_array_equal(got.values(0, t, 5, 29), x[:, :29])


@pytest.mark.parametrize("t", [H, F, "int8"])
@pytest.mark.parametrize(
    ("small", "big", "axis"), [((1, 32), (5, 32), 0), ((5, 1), (5, 19), 1), ((1, 1), (1, 7), 1)]
)
def test_broadcast_repeats_a_row_or_a_column(rig, rng, t, small, big, axis):
    x = numbers(rng, t, *small)
    _, space = host.get_broad_cast_max_min_tmp_size(A2, small, big, width(t), False)
    got = rig.run((broadcast, t, axis), max(space, 32), [None, x], [*big, *small])
    np.testing.assert_array_equal(got.values(0, t, *big), np.broadcast_to(x, big))


def filled(array):
    return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % 16)])


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("kind", range(1, 8))
def test_each_kind_of_transpose_gives_its_layout(rig, rng, t, kind):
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
    got = rig_950.run(kind, 32, [None, x], turn=tiling)
    np.testing.assert_array_equal(got.values(0, "uint8", x.size), x.transpose(axes).ravel())


@pytest.mark.parametrize(
    ("key", "space", "words", "message"),
    [
        ((pad, F), 1024, [0, 1], "0 rows of 0 elements"),
        ((transpose, F, 3), 2048, [], "no elements"),
        ((broadcast, F, 0), 1024, [4, 12, 1, 12], "Pad it to 16"),
        ((broadcast, F, 1), 1024, [4, 16, 1, 16], "cannot make 4 x 16 from 1 x 16"),
    ],
)
def test_an_impossible_call_stops_the_kernel(rig, key, space, words, message):
    with pytest.raises(asc.KernelError, match=message):
        rig.run(key, space, [], words)


CONVERT = """
constexpr auto kPlain = DataFormat::NCDHW, kZ = DataFormat::FRACTAL_Z_3D, k6 = DataFormat::NDC1HWC0;
constexpr TransDataConfig kTo6{kPlain, k6}, kFrom6{k6, kPlain};
constexpr TransDataConfig kToZ{kPlain, kZ}, kFromZ{kZ, kPlain};
static_assert(SoftMaxFlashV2TilingFunc({20, 64, 20, 64}, 4, 4, 9 * 288).tailM == 4);

template <const TransDataConfig& config, typename From, typename To>
void convert(LocalTensor<int16_t> dst, LocalTensor<int16_t> src, From from, To to) {
    LocalTensor<uint8_t> scratch(TPosition::VECCALC, 65536, 65536);
    TransData<config>(dst, src, scratch, TransDataParams<From, To>{from, to});
}
"""
FORMATS = """
    GlobalTensor<int16_t> global;
    global.SetGlobalBuffer((__gm__ int16_t*)data);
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
"""


def test_trans_data_converts_both_ways(rng):
    launch = handwritten(FORMATS, CONVERT)
    x = numbers(rng, "int16", 3, 18, 2, 6)
    whole = np.pad(x, [(0, 13), (0, 14), (0, 0), (0, 0)]).reshape(16, 2, 16, 2, 6)
    plain, six, z = filled(x), whole[:3].transpose(0, 3, 1, 4, 2), whole.transpose(3, 1, 4, 0, 2)
    for which, (src, wanted) in enumerate([(plain, six), (six, plain), (plain, z), (z, plain)]):
        data = np.full(16384, -1, np.int16)
        data[: src.size] = src.ravel()
        launch(data, which)
        np.testing.assert_array_equal(data[8192:][: wanted.size + 1], [*wanted.ravel(), -1])


ANY_RANK = """
    const auto* shapes = (__gm__ int16_t*)data + 4096;
    const int32_t rank = shapes[18];
    uint32_t to[9], from[9];
    for (int i = 0; i < 9; ++i) to[i] = shapes[i], from[i] = shapes[9 + i];
    GlobalTensor<int16_t> global;
    global.SetGlobalBuffer((__gm__ int16_t*)data);
    LocalTensor<int16_t> all(TPosition::VECCALC, 0, 4096);
    DataCopy(all, global, 4096);
    PipeBarrier<PIPE_ALL>();
    BroadcastTiling tiling;
    if (which == 2) tiling = {2, {from[0], from[1]}, {to[0], to[1]}};
    if (which == 1) GetBroadcastTilingInfo<int16_t>(rank, to, from, false, tiling);
    Broadcast(all[2048], all, to, from, &tiling);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global, all, 4096);
"""
UNTILED, TILED, TILED_BY_HAND = range(3)


def spread(to, given, chip="950", tiling=TILED):
    shapes = np.ones((2, 9))
    shapes[:, : len(to)] = to, given
    data = np.array([*range(4096), *shapes.flat, len(to)], np.int16)
    handwritten(ANY_RANK, soc=SOCS[chip])(data, tiling)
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
        ([2, 2], {"tiling": TILED_BY_HAND}, "Broadcast.*a length of 4 from 2 on axis 1"),
        ([2, 1], {"tiling": UNTILED}, "not made for its shapes"),
        ([2, 1], {"chip": "a2"}, "GetBroadcastTilingInfo.*Ascend910B"),
    ],
)
def test_a_broadcast_of_any_rank_is_refused(given, options, message):
    with pytest.raises(asc.KernelError, match=message):
        spread([2, 4], given, **options)


def test_broadcast_refuses_a_shape_that_is_shorter_than_its_rank():
    @asc.jit
    def short():
        x = local(asc.float32, 0, 64)
        adv.broadcast(x, x[32:], [32], [1, 8], 2, 0)

    with refused("dst_shape"):
        short.emit()
