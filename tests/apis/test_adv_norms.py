"""The normalisations, against their formulas in float64, with the host's tilings."""

import numpy as np
import pytest
from findings import fault
from row_rig import Rig, normal, tensors_of
from vector_rig import width, word

import asc
from asc import adv
from asc.lib import host

H, F = "float16", "float32"
PAIRS = [(H, H), (F, F), (H, F)]
EPSILON, ALPHA = 2.0**-7, 1.5
SHAPES = [(1, 1, 16, 3), (2, 5, 48, 37), (1, 3, 1008, 1001)]
TILINGS = {
    "layer": adv.LayerNormTiling, "rms": adv.RmsNormTiling, "deep": adv.DeepNormTiling,
    "batch": adv.BatchNormTiling, "group": adv.GroupNormTiling, "grad": adv.LayerNormGradTiling,
    "weights": adv.LayerNormGradBetaTiling, "separate": adv.LayerNormSeparateTiling,
}  # fmt: skip


def tiled(function, name, t, count, *scalars, **options):
    operands = tensors_of(*[t] * count)

    @asc.jit
    def body(scratch, tilings, words):
        function(*operands(), *scalars, getattr(tilings, name), scratch, **options)

    return body


def separate(t, u, **options):
    operands = tensors_of(t, F, F, t, u, u)

    @asc.jit
    def body(scratch, tilings, words):
        para = adv.LayerNormPara(word(words, 0), word(words, 1), word(words, 2))
        adv.layer_norm(*operands(), EPSILON, para, tilings.separate, scratch, **options)

    return body


def normalize(t, u, config):
    operands = tensors_of(t, F, F, F, t, u, u)

    @asc.jit
    def body(scratch, tilings, words):
        para = adv.NormalizePara(word(words, 0), word(words, 1), word(words, 2))
        adv.normalize(*operands(), EPSILON, para, scratch, config=config)

    return body


def update(t, keeps):
    operands, config = tensors_of(F, F, F, F, t), adv.WelfordUpdateConfig(keeps)

    @asc.jit
    def body(scratch, tilings, words):
        para = adv.WelfordUpdateParam(1, 32, word(words, 0), 1 / word(words, 1))
        adv.welford_update(*operands(), para, scratch, config=config)

    return body


def finalize(counted):
    operands = tensors_of(F, F, F, F, *["int32"] * counted)

    @asc.jit
    def body(scratch, tilings, words):
        pieces, head = word(words, 0), word(words, 1)
        share = 1 / (32 * (pieces - 1) + head)
        para = adv.WelfordFinalizePara(
            pieces, 32, pieces, head, pieces - 1, 32 - head, 1 / 32, share
        )
        adv.welford_finalize(*operands(), para, scratch)

    return body


@pytest.fixture(scope="module")
def rig():
    bodies = {("finalize", counted): finalize(counted) for counted in (False, True)}
    bodies["reuse"] = tiled(adv.layer_norm, "layer", F, 6, EPSILON, reuse_source=True)
    for t in (H, F):
        bodies["layer", t] = tiled(adv.layer_norm, "layer", t, 6, EPSILON)
        bodies["rms", t] = tiled(adv.rmsnorm, "rms", t, 3, EPSILON)
        bodies["deep", t] = tiled(adv.deep_norm, "deep", t, 7, ALPHA, EPSILON)
        bodies["batch", t] = tiled(adv.batch_norm, "batch", t, 6, EPSILON)
        bodies["group", t] = tiled(adv.group_norm, "group", t, 6, EPSILON)
        bodies["grad", t] = tiled(adv.layer_norm_grad, "grad", t, 7, EPSILON)
        bodies["weights", t] = tiled(adv.layer_norm_grad_beta, "weights", t, 4)
        bodies.update({("update", t, keeps): update(t, keeps) for keeps in (False, True)})
    bodies["separate", "only"] = separate(F, F, config=adv.LNCFG_NORM._replace(is_only_output=True))
    bodies["normalize", "only"] = normalize(F, F, adv.NLCFG_NORM._replace(is_only_output=True))
    for t, u in PAIRS:
        bodies["separate", t, u] = separate(t, u)
        bodies["normalize", t, u, True] = normalize(t, u, adv.NLCFG_NORM)
        bodies["normalize", t, u, False] = normalize(t, u, adv.NLCFG_NOOPT)
    return Rig(bodies, **TILINGS)


def standardized(x, columns=None, axis=-1):
    x = x.astype(float)
    mean, variance = (f(x[..., :columns], axis, keepdims=True) for f in (np.mean, np.var))
    return (x - mean) / np.sqrt(variance + EPSILON), mean, variance


def assert_normalized(got, t, y, mean, spread, statistics=None):
    got.assert_close(0, t, y, scale=10)
    got.assert_close(1, statistics or t, mean, scale=1)
    got.assert_close(2, statistics or t, spread)


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("shape", SHAPES)
def test_layer_norm_has_its_formula(rig, rng, shape, t):
    x, (gamma, beta) = normal(rng, t, *shape[:3], mean=30), normal(rng, t, 2, shape[2])
    _, space = host.get_layer_norm_max_min_tmp_size(shape, width(t), False)
    host.get_layer_norm_nd_tiling_info(shape, space, width(t), False, tiling := TILINGS["layer"]())
    got = rig.run(("layer", t), space, [None] * 3 + [x, gamma, beta], layer=tiling)
    unit, mean, variance = standardized(x, shape[3])
    assert_normalized(got, t, unit * gamma + beta, mean, variance)


@pytest.mark.parametrize(("t", "u"), PAIRS)
def test_layer_norm_with_the_reciprocal_deviation(rig, rng, t, u):
    x, (gamma, beta) = normal(rng, t, 5, 48), normal(rng, u, 2, 48)
    _, space = host.get_layer_norm_max_min_tmp_size([5, 43], width(t), False, True, False)
    tiling = TILINGS["separate"]()
    host.get_layer_norm_nd_tiling_info([5, 43], space, width(t), False, True, tiling)
    assert tiling.loop_round * tiling.a_cur_length + tiling.mean_var_tail_size == 5
    got = rig.run(("separate", t, u), space, [None] * 3 + [x, gamma, beta], [5, 43, 48])
    unit, mean, variance = standardized(x, 43)
    assert_normalized(got, t, unit * gamma + beta, mean, (variance + EPSILON) ** -0.5, F)


def test_the_950_takes_bfloat16_and_may_give_variances(rng):
    config = adv.LayerNormConfig(is_no_beta=True, is_output_rstd=False)
    rig = Rig({0: separate("bfloat16", F, config=config)}, "950", separate=TILINGS["separate"])
    x, gamma = normal(rng, "bfloat16", 5, 48), normal(rng, F, 48)
    unit, mean, variance = standardized(x, 43)
    got = rig.run(0, 1024, [None] * 3 + [x, gamma], [5, 43, 48])
    assert_normalized(got, "bfloat16", unit * gamma, mean, variance, F)


@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize(("t", "u"), PAIRS)
def test_normalize_uses_the_given_statistics(rig, rng, t, u, weighted):
    x, (gamma, beta) = normal(rng, t, 5, 48), normal(rng, u, 2, 48)
    mean, variance = rng.uniform(1, 4, (2, 5, 1)).astype(F)
    _, space = host.get_normalize_max_min_tmp_size([5, 43], width(u), width(t), False, True, False)
    operands = [None, None, mean, variance, x, gamma, beta]
    got = rig.run(("normalize", t, u, weighted), space, operands, [5, 43, 48])
    rstd = (variance.astype(float) + EPSILON) ** -0.5
    unit = (x.astype(float) - mean) * rstd
    got.assert_close(0, t, unit * gamma + beta if weighted else unit, scale=10)
    got.assert_close(1, F, rstd)


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("shape", SHAPES)
def test_rms_norm_has_its_formula(rig, rng, shape, t):
    *padded, columns = shape
    x, gamma, tiling = normal(rng, t, *padded), normal(rng, t, shape[2]), TILINGS["rms"]()
    _, space = host.get_rms_norm_max_min_tmp_size(padded, width(t))
    assert host.get_rms_norm_tiling_info(padded, [*shape[:2], columns], space, width(t), tiling)
    got = rig.run(("rms", t), space, [None, x, gamma], rms=tiling)
    squares = np.mean(x[..., :columns].astype(float) ** 2, -1, keepdims=True)
    got.assert_close(0, t, x / np.sqrt(squares + EPSILON) * gamma)


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("shape", SHAPES)
def test_deep_norm_has_its_formula(rig, rng, shape, t):
    *padded, columns = shape
    (x, gx), (gamma, beta) = normal(rng, t, 2, *padded), normal(rng, t, 2, shape[2])
    _, space = host.get_deep_norm_max_min_tmp_size(padded, width(t), False, False)
    tiling, origin = TILINGS["deep"](), [*shape[:2], columns]
    assert host.get_deep_norm_tiling_info(padded, origin, space, width(t), False, False, tiling)
    got = rig.run(("deep", t), space, [None] * 3 + [x, gx, beta, gamma], deep=tiling)
    unit, mean, variance = standardized(ALPHA * x.astype(float) + gx, columns)
    assert_normalized(got, t, unit * gamma + beta, mean, variance)


@pytest.mark.parametrize("t", [H, F])
def test_batch_norm_has_its_formula(rig, rng, t):
    x, (gamma, beta) = normal(rng, t, 7, 3, 16), normal(rng, t, 2, 7, 1, 1)
    shapes, tiling = ([16, 3, 16], [7, 3, 16]), TILINGS["batch"]()
    _, space = host.get_batch_norm_max_min_tmp_size(*shapes, width(t), False)
    assert host.get_batch_norm_nd_tiling_info(*shapes, space, width(t), False, tiling)
    got = rig.run(("batch", t), space, [None] * 3 + [x, gamma, beta], batch=tiling)
    unit, mean, variance = standardized(x, axis=0)
    assert_normalized(got, t, unit * gamma + beta, mean, variance)


@pytest.mark.parametrize("t", [H, F])
def test_group_norm_has_its_formula(rig, rng, t):
    x, (gamma, beta) = normal(rng, t, 2, 3, 4, 16), normal(rng, t, 2, 3, 4, 1)
    shape, tiling = [2, 12, 3, 5], TILINGS["group"]()
    _, space = host.get_group_norm_max_min_tmp_size(shape, width(t), False, 3)
    host.get_group_norm_nd_tiling_info(shape, space, width(t), False, 3, tiling)
    got = rig.run(("group", t), space, [None] * 3 + [x, gamma, beta], group=tiling)
    unit, mean, variance = standardized(x, 15, axis=(2, 3))
    assert_normalized(got, t, unit * gamma + beta, mean, variance)


@pytest.mark.parametrize("t", [H, F])
def test_the_gradient_is_the_slope_of_layer_norm(rig, rng, t):
    shape, tiling = (1, 3, 32, 29), TILINGS["grad"]()
    (dy, x), gamma = normal(rng, t, 2, 3, 32), normal(rng, t, 32)
    dy[:, 29:] = 0
    unit, mean, variance = standardized(x, 29)
    _, space = host.get_layer_norm_grad_max_min_tmp_size(shape, width(t), False)
    host.get_layer_norm_grad_nd_tiling_info(shape, space, width(t), False, tiling)
    operands = [None, None, dy, x, variance.astype(t), mean.astype(t), gamma]
    got = rig.run(("grad", t), space, operands, grad=tiling)

    def loss(step):
        return (standardized(x + step, 29)[0] * gamma * dy).sum(1)

    slopes = np.transpose([(loss(step) - loss(-step)) / 2e-5 for step in 1e-5 * np.eye(32)[:29]])
    tolerance = {H: 1e-2, F: 1e-5}[t]
    np.testing.assert_allclose(got.values(0, t, 3, 32)[:, :29], slopes, atol=tolerance)
    np.testing.assert_allclose(got.values(1, t, 3, 32), unit, atol=tolerance)


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_gradients_of_the_weights(rig, rng, shape, t):
    (unit, dy), tiling = normal(rng, t, 2, *shape[:3]), TILINGS["weights"]()
    _, space = host.get_layer_norm_grad_beta_max_min_tmp_size(shape, width(t), False)
    host.get_layer_norm_grad_beta_nd_tiling_info(shape, space, width(t), False, tiling)
    got = rig.run(("weights", t), space, [None, None, unit, dy], weights=tiling)
    got.assert_close(0, t, (dy.astype(float) * unit).sum((0, 1)), scale=10)
    got.assert_close(1, t, dy.astype(float).sum((0, 1)), scale=10)


@pytest.mark.parametrize("t", [H, F])
@pytest.mark.parametrize(("head", "counted"), [(32, False), (11, False), (11, True)])
def test_welford_gives_the_moments_of_a_row_in_pieces(rig, rng, t, head, counted):
    row, state = normal(rng, t, 96 + head, mean=5), np.zeros((2, 32), F)
    _, space = host.get_welford_update_max_min_tmp_size([1, 32], width(t), 4, False, False)
    for number, piece in enumerate(np.split(row, [32, 64, 96]), 1):
        key = ("update", t, piece.size < 32)
        got = rig.run(key, space, [None, None, *state, piece], [piece.size, number])
        state = got.values(0, F, 32), got.values(1, F, 32)
    counts = np.where(np.arange(32) < head, 4, 3).astype(np.int32)
    _, space = host.get_welford_finalize_max_min_tmp_size([32], 4, False)
    got = rig.run(("finalize", counted), space, [None, None, *state, counts], [4, head])
    got.assert_close(0, F, [row.astype(float).mean(), *[0] * 7])
    got.assert_close(1, F, [row.astype(float).var(), *[0] * 7])


def test_a_call_needs_the_space_that_it_was_tiled_for(rig):
    host.get_layer_norm_nd_tiling_info([1, 8, 64, 64], 8192, 4, False, tiling := TILINGS["layer"]())
    with pytest.raises(asc.KernelError, match="needs 6144 bytes"):
        rig.run(("layer", F), 4096, [], layer=tiling)


def test_an_empty_tiling_stops_the_kernel(rig):
    with pytest.raises(asc.KernelError, match="0 rows of 0 elements"):
        rig.run(("rms", F), 4096, [])


def test_a_reused_source_is_undefined_afterwards(rig):
    host.get_layer_norm_nd_tiling_info([1, 2, 8, 8], 4096, 4, True, tiling := TILINGS["layer"]())
    with fault("uninitialized"):
        rig.run("reuse", 4096, [], layer=tiling)


@pytest.mark.parametrize("name", ["separate", "normalize"])
def test_the_statistics_cannot_be_left_out(rig, name):
    with pytest.raises(asc.KernelError, match="Leave `is_only_output` of `config` false"):
        rig.run((name, "only"), 8192, [], [5, 43, 48])


def test_a_tiling_covers_the_rows_within_its_space(rng):
    for _ in range(300):
        shape = [*map(int, rng.integers(1, 30, 2)), 16 * int(rng.integers(1, 100))]
        rows, size, reuse = shape[0] * shape[1], int(rng.choice([2, 4])), bool(rng.integers(2))
        most, least = host.get_deep_norm_max_min_tmp_size(shape, size, reuse, False)
        space, t = int(rng.integers(least, most + 1)), TILINGS["deep"]()
        assert host.get_deep_norm_tiling_info(shape, shape, space, size, reuse, False, t)
        assert t.loop_round * t.bs_cur_length + t.mean_var_tail_size == rows
        assert 4 * (t.first_tmp_start_pos + t.number_of_tmp_buf * t.one_tmp_size) <= space

        most, least = host.get_rms_norm_max_min_tmp_size(shape, size)
        space, t = int(rng.integers(least, most + 1)), TILINGS["rms"]()
        assert host.get_rms_norm_tiling_info(shape, shape, space, size, t)
        assert t.loop_round * t.main_bs_length + t.tail_bs_length == rows
        assert 4 * (t.main_bsh_length * 4 // size + t.main_bs_length_align) <= space


@pytest.mark.parametrize(
    ("shape", "origin", "space", "reason"),
    [
        ([1, 2, 60], [1, 2, 60], 4096, "Pad it to 64"),
        ([1, 2, 64], [1, 3, 64], 4096, "differ in their rows"),
        ([1, 2, 64], [1, 2, 64], 256, "needs 288 bytes"),
        ([2, 64], [2, 64], 4096, "has 2 dimensions"),
    ],
)
def test_the_host_says_why_it_cannot_tile(capfd, shape, origin, space, reason):
    assert not host.get_rms_norm_tiling_info(shape, origin, space, 4, TILINGS["rms"]())
    assert reason in capfd.readouterr().err
