"""The softmax family, against its formulas in float64, in the least scratch that the host gives."""

import numpy as np
import pytest
from findings import fault
from kernel_parts import drain, local, view
from row_rig import Rig, normal, strips, tensors_of
from vector_rig import NUMPY, width, word

import asc
from asc import adv
from asc.lib import host

H, F = "float16", "float32"
PAIRS = [(H, H), (F, F), (H, F)]
SHAPES = [(1, 16, 1), (5, 48, 37), (16, 128, 128), (2, 1040, 1033)]
PACKED = adv.SoftmaxConfig(False, 0, 0, adv.SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC)


@asc.jit
def shape_of(words):
    return adv.SoftMaxShapeInfo(word(words, 0), word(words, 1), word(words, 0), word(words, 2))


def with_statistics(function, t, u, **options):
    operands, is_log = tensors_of(t, u, u, t), function is adv.log_softmax

    @asc.jit
    def body(scratch, tilings, words):
        tiling = tilings.log if is_log else tilings.plain
        function(
            *operands(), tiling=tiling, temp_buffer=scratch, shape_info=shape_of(words), **options
        )

    return body


def flash(function, t, u, **options):
    operands = tensors_of(t, u, u, t, t, u, u, u)
    has_own_max = options.pop("own_max", False)

    @asc.jit
    def body(scratch, tilings, words):
        dst, *rest, own_max = operands()
        first = (dst, own_max) if has_own_max else (dst,)
        function(*first, *rest, tilings.plain, scratch, shape_info=shape_of(words), **options)

    return body


def flash_v3(update):
    operands = tensors_of(H, F, F, F, H, H, F, F, F)

    @asc.jit
    def body(scratch, tilings, words):
        rows, columns = word(words, 0), word(words, 1)
        params = adv.SoftMaxParams(rows, columns, rows, columns, 3)
        adv.softmax_flash_v3(*operands(), tilings.plain, params, scratch, update=update)

    return body


def gradient(function, t, **options):
    operands = tensors_of(t, t, t)

    @asc.jit
    def body(scratch, tilings, words):
        function(*operands(), tilings.plain, scratch, shape_info=shape_of(words), **options)

    return body


def in_place(t):
    operands = tensors_of(t)

    @asc.jit
    def body(scratch, tilings, words):
        (x,) = operands()
        if word(words, 0) > 0:
            x.set_shape_info(asc.ShapeInfo(asc.array(asc.int32, (2, 3, word(words, 0)))))
        adv.softmax(x, x, adv.SoftmaxTiling(), scratch)

    return body


def adjust(t, u, **options):
    operands = tensors_of(t, u, "int32")

    @asc.jit
    def body(scratch, tilings, words):
        result, maxima, found = operands()
        bits, shape = word(words, 3), shape_of(words)
        found.set_value(
            0, int(adv.adjust_softmax_res(result, maxima, bits, 0.25, shape, **options))
        )

    return body


@pytest.fixture(scope="module")
def rig():
    bodies = {("v3", update): flash_v3(update) for update in (False, True)}
    for t, u in PAIRS:
        for on in (False, True):
            bodies["softmax", t, u, on] = with_statistics(adv.softmax, t, u, data_format_nz=on)
            bodies["v1", t, u, on] = flash(adv.softmax_flash, t, u, update=on)
            bodies["v2", t, u, on] = flash(adv.softmax_flash_v2, t, u, update=on)
        bodies["simple", t, u] = with_statistics(adv.simple_softmax, t, u)
        bodies["adjust", t, u, False] = adjust(t, u)
        bodies["adjust", t, u, True] = adjust(t, u, data_format_nz=True)
    for t in (H, F):
        bodies["log", t] = with_statistics(adv.log_softmax, t, t)
        bodies["own", t] = flash(adv.softmax_flash_v2, t, t, update=True, config=PACKED, own_max=1)
        bodies["grad", t] = gradient(adv.softmax_grad, t)
        bodies["grad front", t] = gradient(adv.softmax_grad, t, front=True)
        bodies["front", t] = gradient(adv.softmax_grad_front, t)
        bodies["in place", t] = in_place(t)
    return Rig(bodies, plain=adv.SoftMaxTiling, log=adv.LogSoftMaxTiling)


def blocks(column, dtype):
    return np.repeat(column, 32 // width(dtype), axis=1)


def stored(column, dtype):
    """The blocks of a statistic, and its values once they are rounded."""
    column = column.astype(NUMPY[dtype])
    return blocks(column, dtype), column.astype(float)


def exponentials(x, columns, floor=-np.inf):
    x = x.astype(float)
    top = np.maximum(x[:, :columns].max(1, keepdims=True), floor)
    e = np.exp(x - top)
    return e, e[:, :columns].sum(1, keepdims=True), top


@pytest.mark.parametrize("nz", [False, True])
@pytest.mark.parametrize(("t", "u"), PAIRS)
def test_softmax_sums_only_the_original_columns(rig, rng, t, u, nz):
    arranged = strips if nz else np.asarray
    for rows, pitch, columns in SHAPES:
        x = normal(rng, t, rows, pitch, mean=100, spread=1)
        space = host.get_soft_max_min_tmp_size([rows, pitch], width(t), False)
        got = rig.run(
            ("softmax", t, u, nz), space, [None] * 3 + [arranged(x)], [rows, pitch, columns]
        )
        e, total, top = exponentials(x, columns)
        got.assert_close(0, t, arranged(e / total))
        got.assert_close(1, u, blocks(total, u))
        got.assert_close(2, u, blocks(top, u))


@pytest.mark.parametrize("t", [H, F])
def test_softmax_takes_the_shape_from_its_source_and_works_in_place(rig, rng, t):
    x = normal(rng, t, 6, 32)
    x[1, 3:], x[2, 5] = -np.inf, np.nan
    e, total, _ = exponentials(x, 32)
    rig.run(("in place", t), 4096, [x], [32]).assert_close(0, t, e / total)


@pytest.mark.parametrize(("t", "u"), PAIRS)
def test_simple_softmax_uses_the_given_statistics(rig, rng, t, u):
    x = normal(rng, t, 5, 48)
    (sums, total), (maxima, top) = (stored(rng.uniform(1, 9, (5, 1)), u) for _ in "ab")
    got = rig.run(("simple", t, u), 4096, [None, sums, maxima, x], [5, 48, 48])
    got.assert_close(0, t, np.exp(x - top) / total)


@pytest.mark.parametrize("t", [H, F])
def test_log_softmax_is_to_the_base_ten(rig, rng, t):
    x = normal(rng, t, 5, 48)
    space = host.get_log_soft_max_min_tmp_size([5, 48], width(t), False)
    got = rig.run(("log", t), space, [None] * 3 + [x], [5, 48, 37])
    e, total, top = exponentials(x, 37)
    got.assert_close(0, t, np.log10(e / total), scale=1)
    got.assert_close(1, t, blocks(total, t))
    got.assert_close(2, t, blocks(top, t))


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize(("t", "u"), PAIRS)
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_flash_step_carries_earlier_columns(rig, rng, version, t, u, update):
    for rows, pitch, columns in SHAPES:
        x, shape = normal(rng, t, rows, pitch), [rows, pitch]
        (sums, old_sum), (maxima, old_max) = (stored(rng.uniform(1, 8, (rows, 1)), u) for _ in "ab")
        if version == "v1":
            space = host.get_soft_max_flash_min_tmp_size(shape, width(t), update, False)
        else:
            space = host.get_soft_max_flash_v2_min_tmp_size(shape, width(t), width(u), update)
        operands = [None, None, None, x, None, sums, maxima]
        got = rig.run((version, t, u, update), space, operands, [*shape, columns])
        e, total, top = exponentials(x, columns, old_max if update else -np.inf)
        factor = np.exp(old_max - top)
        total += update * factor * old_sum
        if version == "v1":
            e, factor = e / total, factor * old_sum / total
        got.assert_close(0, t, e)
        got.assert_close(1, u, blocks(total, u))
        got.assert_close(2, u, blocks(top, u))
        got.assert_close(4, t, blocks(factor, t) if update else [])


@pytest.mark.parametrize("t", [H, F])
def test_flash_v2_packs_its_statistics(rig, rng, t):
    x = normal(rng, t, 19, 32)
    old_sum, old_max = rng.uniform(1, 8, (2, 19, 1)).astype(NUMPY[t])
    space = host.get_soft_max_flash_v2_min_tmp_size([19, 32], width(t), width(t), True, False, True)
    got = rig.run(("own", t), space, [None, None, None, x, None, old_sum, old_max], [19, 32, 32])
    e, total, top = exponentials(x, 32, old_max)
    got.assert_close(0, t, e)
    got.assert_close(1, t, total + np.exp(old_max - top) * old_sum)
    got.assert_close(2, t, top)
    got.assert_close(7, t, x.max(1))


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize("columns", [512, 704])
def test_flash_v3_makes_up_for_shifted_means(rig, rng, columns, update):
    x, gain = normal(rng, H, 8, columns, spread=0.5), 0.9375 / (1 - 0.9375)
    given = [stored(rng.uniform(*span, (8, 1)), F) for span in [(-0.1, 0.1), (1, 9), (1, 5)]]
    (_, old_mean), (_, old_sum), (_, old_max) = given
    _, space = host.get_soft_max_flash_v3_max_min_tmp_size([8, columns], 2, 4, update)
    operands = [None] * 4 + [x, None] + [each for each, _ in given]
    got = rig.run(("v3", update), space, operands, [8, columns])

    x = x.astype(float)
    lanes = x[:, :512].reshape(8, 64, 8).sum(2) + x[:, 512:].reshape(8, -1, 64).sum(1)
    own = x.mean(1, keepdims=True)
    x -= np.repeat(own - lanes.reshape(8, 8, 8).sum(2) / (columns / 8), columns // 8, 1) * gain
    mean = (own + 2 * old_mean) / 3 if update else own
    old_max = old_max + (old_mean - mean) * gain if update else -np.inf
    e, total, top = exponentials(x + (own - mean) * gain, columns, old_max)
    got.assert_close(0, H, e)
    got.assert_close(1, F, blocks(mean, F), scale=1)
    got.assert_close(2, F, blocks(total + np.exp(old_max - top) * old_sum, F))
    got.assert_close(3, F, blocks(top, F))
    got.assert_close(5, H, blocks(np.exp(old_max - top), H) if update else [])


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("kind", ["grad", "grad front", "front"])
def test_the_gradient_sums_only_the_original_columns(rig, rng, kind, t):
    for rows, pitch, columns in SHAPES:
        dy, y = normal(rng, t, 2, rows, pitch, spread=1)
        space = host.get_soft_max_grad_min_tmp_size([rows, pitch], width(t), kind != "grad", False)
        got = rig.run((kind, t), space, [None, dy, y], [rows, pitch, columns])
        total = (dy.astype(float) * y)[:, :columns].sum(1, keepdims=True)
        got.assert_close(0, t, (dy - total) * y if kind == "grad" else blocks(total, t), scale=10)


@pytest.mark.parametrize("nz", [False, True])
@pytest.mark.parametrize(("t", "u"), PAIRS)
def test_adjusting_fills_the_rows_of_one_maximum(rig, rng, t, u, nz):
    arranged = strips if nz else np.asarray
    x, tops = normal(rng, t, 4, 32), np.array([[1], [-7], [3], [-7]], NUMPY[u])
    for sought in (-7, 5):
        bits = int(np.array(sought, NUMPY[u]).view(f"u{width(u)}"))
        got = rig.run(("adjust", t, u, nz), 32, [arranged(x), blocks(tops, u)], [4, 32, 32, bits])
        got.assert_close(0, t, arranged(np.where(tops == sought, 0.25, x)))
        assert got.values(2, "int32", 1) == (sought == -7)


@pytest.mark.parametrize(
    ("key", "space", "words", "message"),
    [
        (("softmax", F, F, False), 4 * (8 + 64 + 64) - 32, [2, 64, 64], "needs 544 bytes"),
        (("softmax", F, F, False), 4096, [2, 60, 60], "Pad each row to 64"),
        (("softmax", F, F, True), 4096, [2, 24, 24], "Pad each row to 32"),
        (("softmax", F, F, False), 4096, [2, 64, 65], "65 columns in rows of 64"),
        (("softmax", F, F, False), 4096, [2**31 - 1, 2**31 - 8, 8], "but UB has 196608 bytes"),
        (("in place", F), 4096, [0], "does not know the shape"),
        (("v3", False), 8192, [8, 256], "512 or more"),
    ],
)
def test_an_impossible_call_stops_the_kernel(rig, key, space, words, message):
    with pytest.raises(asc.KernelError, match=message):
        rig.run(key, space, [], words)


@pytest.mark.parametrize(("columns", "is_spoiled"), [(8, False), (9, True)])
def test_undefined_padding_spoils_no_row(columns, is_spoiled):
    @asc.jit(check="error")
    def kernel(y: asc.GlobalAddress, columns: int):
        y_gm = view(y)
        x = local(asc.float32, 0, 32)
        scratch = local(asc.uint8, 1024, 1024)
        asc.duplicate(x, 1.0, 8)
        asc.duplicate(x[16:], 1.0, 8)
        asc.pipe_barrier(asc.PipeID.PIPE_V)
        shape = adv.SoftMaxShapeInfo(2, 16, 2, columns)
        adv.softmax(x, x, adv.SoftMaxTiling(), scratch, shape_info=shape)
        drain()
        asc.data_copy(y_gm, x[16:], 8)

    y = np.zeros(8, np.float32)
    if is_spoiled:
        with fault("uninitialized"):
            kernel[1](y, columns)
    else:
        kernel[1](y, columns)
        np.testing.assert_array_equal(y, 0.125)


def test_a_tiling_covers_the_rows_within_its_space(rng):
    for _ in range(300):
        rows, columns = int(rng.integers(1, 200)), int(rng.choice([16, 48, 64, 1024, 20480]))
        size, tiling = int(rng.choice([2, 4])), adv.SoftMaxTiling()
        least = host.get_soft_max_min_tmp_size([rows, columns], size, False)
        most = host.get_soft_max_max_tmp_size([rows, columns], size, False)
        space = int(rng.integers(least, most + 1))
        host.soft_max_tiling_func([rows, columns], size, space, tiling)
        assert tiling.range_m * tiling.split_m + tiling.tail_m == rows
        assert 0 < tiling.split_m * least <= space


def test_the_host_says_why_it_cannot_tile(capfd):
    tiling = adv.SoftMaxTiling(src_m=3)
    host.soft_max_tiling_func([8, 64], 4, 100, tiling)
    assert tiling.src_m == 0
    assert "needs 544 bytes" in capfd.readouterr().err
    assert host.get_soft_max_min_tmp_size([8, 0], 4, False) == 0
    assert "has 0 elements" in capfd.readouterr().err
