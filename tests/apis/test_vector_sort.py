"""Sorts and merges, against NumPy's stable sort."""

import numpy as np
import pytest
from vector_calls import tensors
from vector_rig import Image, Rig, assert_same, slot_of, width, word

import asc

DTYPES = ["float16", "float32"]


def scored_image(rng, dtype, *others):
    """The second slot has scores, many of them equal."""
    image = Image(rng, dtype, dtype, *others)
    image[1][:] = rng.choice(
        [*np.round(rng.normal(0, 3, 40), 1), np.inf, -np.inf, -0.0], len(image[1])
    )
    return image


def descending(scores):
    return np.argsort(-scores, axis=-1, kind="stable")


def as_records(elements):
    names, formats = ["score", "index"], [elements.dtype, np.uint32]
    return elements.view(np.dtype({"names": names, "formats": formats, "offsets": [0, 4]}))


@pytest.mark.parametrize("dtype", DTYPES)
def test_sort32_sorts_each_repeat(rng, dtype):
    operands = tensors(dtype, dtype, "uint32")

    @asc.jit
    def body(words):
        asc.sort32(*operands(), 5)

    image = scored_image(rng, dtype, "uint32")
    order = (descending(image[1][:160].reshape(5, 32)) + 32 * np.arange(5)[:, None]).ravel()
    wanted = image.copy()
    wanted.bytes[: 160 * 8] = 0
    records = as_records(wanted[0])[:160]
    records["score"], records["index"] = image[1][order], image[2][order]
    assert_same(Rig({dtype: body}).run(dtype, image, []), wanted, dtype)


@pytest.mark.parametrize(("chip", "per_repeat"), [("a2", 32), ("310p", 16)])
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("full", [False, True])
def test_concat_sort_and_extract_order_scores_and_indices(rng, chip, per_repeat, dtype, full):
    values, scores = slot_of(0, dtype), slot_of(1, dtype)
    indices, order = slot_of(2, "uint32"), slot_of(3, "uint32")
    proposals, records, space = (slot_of(slot, dtype) for slot in (4, 5, 6))
    element, count = getattr(asc, dtype), 7 * per_repeat

    @asc.jit
    def body(words):
        prepared = asc.LocalTensor(element)
        asc.concat(prepared, scores(), proposals(), 7)
        asc.sort(records(), prepared, indices(), space(), 7, full)
        asc.extract(values(), order(), records(), 7)
        order().set_value(count, asc.get_sort_len(10, element))
        order().set_value(count + 1, asc.get_sort_offset(3, element))

    image = scored_image(rng, dtype, "uint32", "uint32")
    runs = np.arange(count).reshape(1 if full else 7, -1)
    places = np.take_along_axis(runs, descending(image[1][runs]), axis=1).ravel()
    record = 8 if chip == "310p" else 8 // width(dtype)
    wanted = image.copy()
    wanted[0][:count], wanted[3][: count + 2] = (
        image[1][places],
        [*image[2][places], 10 * record, 3 * record],
    )
    assert_same(Rig({dtype: body}, chip).run(dtype, image, []), wanted, dtype)


def merges(dtype, api, record):
    """The words are the lengths of four adjoining lists, the valid bits and the repeats."""
    dst, src, taken = slot_of(0, dtype), slot_of(1, dtype), slot_of(3, "uint16")
    element = getattr(asc, dtype)

    @asc.jit
    def lists(words):
        second = src()[word(words, 0) * record :]
        third = second[word(words, 1) * record :]
        return asc.MrgSortSrcList(element, src(), second, third, third[word(words, 2) * record :])

    @asc.jit
    def lengths(words):
        return [word(words, 0), word(words, 1), word(words, 2), word(words, 3)]

    @asc.jit
    def to_the_end(words):
        api(
            dst(),
            lists(words),
            asc.MrgSort4Info(lengths(words), False, word(words, 4), word(words, 5)),
        )

    @asc.jit
    def by_lengths(words):
        asc.mrg_sort(
            dst(), lists(words), lengths(words), [0, 0, 0, 0], word(words, 4), word(words, 5)
        )

    @asc.jit
    def until_one_ends(words):
        api(dst(), lists(words), asc.MrgSort4Info(lengths(words), True, word(words, 4)))
        first, second, third, fourth = asc.get_mrg_sort_result()
        taken().set_value(0, first)
        taken().set_value(1, second)
        taken().set_value(2, third)
        taken().set_value(3, fourth)

    return {"all": to_the_end, "lengths": by_lengths, "stop": until_one_ends}


@pytest.mark.parametrize("chip", ["a2", "310p"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_merge_is_stable_and_can_stop_early(rng, chip, dtype):
    record, score = (8, 4) if chip == "310p" else (8 // width(dtype), 0)
    rig = Rig(merges(dtype, asc.mrg_sort4 if chip == "310p" else asc.mrg_sort, record), chip)
    cases = [
        (key, rng.integers(1, 40, 4), lists, 1)
        for key in ("all", "lengths", "stop")
        for lists in (2, 3, 4)
    ]
    for key, lengths, lists, repeats in [*cases, ("all", np.full(4, 16), 4, 3)]:
        image = scored_image(rng, dtype, dtype, "uint16")
        records, ends = image[1].reshape(-1, record), np.cumsum(np.tile(lengths[:lists], repeats))
        for part in np.split(records, ends)[:-1]:
            part[:] = part[descending(part[:, score])]
        runs = np.arange(ends[-1]).reshape(repeats, -1)
        order = np.take_along_axis(runs, descending(records[runs, score]), axis=1).ravel()
        wanted = image.copy()
        if key == "stop":
            order = order[: np.flatnonzero(np.isin(order, ends - 1))[0] + 1]
            wanted[3][:4] = np.bincount(np.searchsorted(ends, order, side="right"), minlength=4)
        wanted[0][: len(order) * record] = records[order].ravel()
        assert_same(rig.run(key, image, [*lengths, 2**lists - 1, repeats]), wanted, key)
    with pytest.raises(asc.KernelError, match="Pass 3, 7 or 15"):
        rig.run("all", image, [4, 4, 4, 4, 5, 1])
    with pytest.raises(asc.KernelError, match="four adjoining lists"):
        rig.run("all", image, [4, 4, 4, 8, 15, 2])


@pytest.mark.parametrize("dtype", DTYPES)
def test_the_310p_sorts_proposals(rng, dtype):
    results, scores, proposals, labels = (slot_of(slot, dtype) for slot in range(4))

    @asc.jit
    def body(words):
        asc.proposal_concat(proposals(), scores(), 3, 4)
        asc.rp_sort16(results(), proposals(), 3)
        asc.proposal_extract(labels(), results(), 3, 5)

    image = scored_image(rng, dtype, dtype, dtype)
    wanted = image.copy()
    records = wanted[2][: 48 * 8].reshape(3, 16, 8)
    records[..., 4] = image[1][:48].reshape(3, 16)
    ordered = np.take_along_axis(records, descending(records[..., 4])[..., None], axis=1)
    wanted[0][: 48 * 8], wanted[3][:48] = ordered.ravel(), ordered[..., 5].ravel()
    assert_same(Rig({dtype: body}, "310p").run(dtype, image, []), wanted, dtype)
