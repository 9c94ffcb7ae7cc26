"""Top-k and sorting, against NumPy's stable sorts."""

import numpy as np
import pytest
from row_rig import Rig, normal, tensors_of
from vector_rig import SOCS, random_values, width, word

import asc
from asc import adv
from asc.lib import host

H, F = "float16", "float32"
A2 = host.PlatformAscendCManager.get_instance(SOCS["a2"])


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
    bodies = {}
    for t in (H, F):
        bodies[t, "plain"] = top_k(t)
        bodies[t, "finish"] = top_k(t, init_index=True, has_finish=True)
        bodies[t, "small"] = top_k(t, init_index=True, mode=adv.TopKMode.TOPK_NSMALL)
    return Rig(bodies)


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
    got = rig.run((t, form), space, operands, [k, 3, inner, n, largest])
    places = np.lexsort((-x[:, :n] if largest else x[:, :n], ~np.isnan(x[:, :n])))[:, :k]
    indices = places if form == "plain" else np.take_along_axis(given, places, 1)
    if form == "finish":
        indices[1] = n
    pitch = k if small else 16
    np.testing.assert_array_equal(
        got.values(0, t, 3, pitch)[:, :k], np.take_along_axis(x, places, 1)
    )
    np.testing.assert_array_equal(got.values(1, "int32", 3, pitch)[:, :k], indices)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([40, 1, 64, 39, 1], "40 for `k`, which takes 1 to 39"),
        ([4, 1, 64, 64, 1], "needs 1280 bytes"),
    ],
)
def test_an_impossible_top_k_stops_the_kernel(rig, words, message):
    with pytest.raises(asc.KernelError, match=message):
        rig.run((F, "plain"), 1024, [], words)


def test_the_tiling_of_top_k_fits_its_scratch_space():
    mode, tiling = host.TopKMode.TOPK_NSMALL, adv.TopkTiling()
    assert host.top_k_tiling_func(A2, 32, 5, 18, 4, False, mode, False, tiling)
    _, space = host.get_top_k_max_min_tmp_size(A2, 32, 5, False, False, mode, False, 4)
    assert tiling.tmp_local_size * 4 == space
    assert (tiling.vreduce_val_mask0, tiling.vreduce_idx_mask1) == (0x55555555, 0b1010)
    assert not host.top_k_tiling_func(A2, 32, 5, 33, 4, False, mode, False, tiling)


def test_the_950_sorts_values_alone_or_stably_with_indices(rng):
    bodies = {
        "values": sort("int64", False),
        "places": sort("int8", True, "uint32"),
        "indices": sort("uint16", False, "int64", "int64"),
    }
    rig, x = Rig(bodies, "950"), random_values(rng, "int64", 100)
    got = rig.run("values", 4096, [None, x], [100])
    np.testing.assert_array_equal(got.values(0, "int64", 100), np.sort(x))
    x = random_values(rng, "int8", 100)
    got = rig.run("places", 4096, [None, None, x], [100])
    np.testing.assert_array_equal(got.values(0, "int8", 100), np.sort(x)[::-1])
    np.testing.assert_array_equal(got.values(1, "uint32", 100), np.argsort(~x, kind="stable"))
    x, names = random_values(rng, "uint16", 100), random_values(rng, "int64", 100)
    got = rig.run("indices", 4096, [None, None, x, names], [100])
    np.testing.assert_array_equal(got.values(0, "uint16", 100), np.sort(x))
    np.testing.assert_array_equal(got.values(1, "int64", 100), names[np.argsort(x, kind="stable")])
