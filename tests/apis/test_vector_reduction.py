"""The reductions against NumPy. Sums are compared bit for bit, so their order is tested too."""

import functools

import numpy as np
import pytest
from kernel_parts import local
from vector_calls import (
    BITS,
    CONTINUOUS,
    COUNT,
    bit_mask,
    load_mask_register,
    restore_mask_register,
    tensors,
)
from vector_reference import maximum, minimum, tree
from vector_rig import (
    EXTRA,
    FORM,
    MASK,
    NUMPY,
    REPEATS,
    STRIDES,
    Form,
    Image,
    Rig,
    assert_same,
    is_float,
    shapes,
    slot_of,
    width,
    word,
)

import asc

STRIDED = [Form.MASK, Form.BITS, Form.REGISTER, Form.COUNTER]
COMBINE = {"SUM": np.add, "MAX": maximum, "MIN": minimum}
ORDERS = ["ORDER_VALUE_INDEX", "ORDER_INDEX_VALUE", "ORDER_ONLY_VALUE", "ORDER_ONLY_INDEX"]


def tame_image(rng, *dtypes):
    """With few NaNs and infinities, which would hide all else, and with equal elements."""
    image = Image(rng, *dtypes)
    if is_float(dtypes[1]):
        tame = np.round(rng.normal(0, 2, len(image[1])), rng.choice([0, 5])) + 0.0
        wild = rng.random(len(tame)) < rng.choice([0, 0, 0.01])
        image[1][:] = np.where(wild, image[1], tame.astype(image[1].dtype))
    return image


def identity(kind, dtype):
    if kind == "SUM":
        return 0
    if is_float(dtype):
        return -np.inf if kind == "MAX" else np.inf
    return np.iinfo(dtype).min if kind == "MAX" else np.iinfo(dtype).max


def lanes_of(image, shape, kind):
    """By repeat and lane, with the identity where the mask is clear."""
    dtype = image.dtypes[1]
    values = image[1][shape.grid(1, dtype)]
    return np.where(shape.active, values, NUMPY[dtype](identity(kind, dtype)))


def first_index(values, active, extreme):
    return int(
        np.flatnonzero(active & (np.isnan(values) if np.isnan(extreme) else values == extreme))[0]
    )


def grouped(api, operands, *, repeats_first=False, tail=()):
    """Calls an API that has a stride for its results, and two for its source."""

    @asc.jit
    def call(words, mask, set_mask: asc.ConstExpr[bool]):
        repeats = word(words, REPEATS)
        strides = word(words, EXTRA), word(words, STRIDES + 2), word(words, STRIDES + 3)
        if repeats_first:
            api(*operands(), repeats, mask, *strides, *tail, is_set_mask=set_mask)
        else:
            api(*operands(), mask, repeats, *strides, *tail, is_set_mask=set_mask)

    @asc.jit
    def body(words):
        if word(words, FORM) == CONTINUOUS:
            call(words, word(words, MASK), True)
        elif word(words, FORM) == BITS:
            call(words, bit_mask(words), True)
        else:
            load_mask_register(words)
            call(words, 0, False)
            restore_mask_register()

    return body


def repeat_reduce_sum(operands):
    @asc.jit
    def body(words):
        block_stride, repeat_stride = word(words, STRIDES + 2), word(words, STRIDES + 3)
        counts = word(words, REPEATS), word(words, MASK)
        asc.repeat_reduce_sum(
            *operands(), *counts, 7, block_stride, word(words, EXTRA), repeat_stride
        )

    return body


@functools.cache
def group_rig(chip, dtype):
    operands = tensors(dtype, dtype)
    bodies = {
        ("pair", "SUM", "old"): grouped(asc.pair_reduce_sum, operands, repeats_first=True),
        ("pair", "SUM", "new"): grouped(asc.reduce_pair_elem, operands, tail=(asc.ReduceType.SUM,)),
        ("repeat", "SUM", "old"): grouped(asc.whole_reduce_sum, operands),
        ("repeat", "SUM", "new"): grouped(asc.reduce_repeat, operands, tail=(asc.ReduceType.SUM,)),
        ("repeat", "SUM", "oldest"): repeat_reduce_sum(operands),
    }
    for kind in asc.ReduceType:
        block_reduce = getattr(asc, f"block_reduce_{kind.name.lower()}")
        bodies["block", kind.name, "old"] = grouped(block_reduce, operands, repeats_first=True)
        bodies["block", kind.name, "new"] = grouped(asc.reduce_data_block, operands, tail=(kind,))
        for order in asc.ReduceOrder if kind.name != "SUM" else ():
            whole_reduce = getattr(asc, f"whole_reduce_{kind.name.lower()}")
            bodies[order.name, kind.name, "old"] = grouped(whole_reduce, operands, tail=(order,))
            bodies[order.name, kind.name, "new"] = grouped(
                asc.reduce_repeat, operands, tail=(kind, order)
            )
    return Rig(bodies, chip)


@pytest.mark.parametrize(
    ("chip", "dtype"), [("a2", "float16"), ("a2", "float32"), ("950", "float32")]
)
@pytest.mark.parametrize(
    ("group", "kind", "spelling"),
    [
        ("repeat", "SUM", "oldest"),
        *[(group, "SUM", each) for group in ("pair", "repeat") for each in ("old", "new")],
        *[("block", kind, each) for kind in COMBINE for each in ("old", "new")],
    ],
)
def test_each_group_gives_one_result(rng, chip, dtype, group, kind, spelling):
    size = {"pair": 2, "block": 32 // width(dtype), "repeat": 256 // width(dtype)}[group]
    for shape in shapes(rng, dtype, [Form.MASK] if spelling == "oldest" else STRIDED):
        image, stride = tame_image(rng, dtype, dtype), rng.integers(1, 4)
        groups = (len(shape.active), -1, size)
        results = tree(COMBINE[kind], lanes_of(image, shape, kind).reshape(groups))
        stored = shape.active.reshape(groups).any(axis=-1) | (chip == "950")
        repeat, place = np.indices(results.shape)
        wanted = image.copy()
        wanted[0][(repeat * stride * results.shape[1] + place)[stored]] = results[stored]
        actual = group_rig(chip, dtype).run(
            (group, kind, spelling), image, [*shape.words(), stride]
        )
        assert_same(actual, wanted, shape)


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("kind", ["MAX", "MIN"])
@pytest.mark.parametrize("spelling", ["old", "new"])
@pytest.mark.parametrize("order", ORDERS)
def test_a_repeat_gives_its_extreme_and_the_first_index(rng, dtype, kind, spelling, order):
    for shape in shapes(rng, dtype, STRIDED, each=2):
        image, stride = tame_image(rng, dtype, dtype), rng.integers(1, 4)
        wanted = image.copy()
        values, indices = wanted[0], wanted[0].view(f"u{width(dtype)}")
        for repeat, lanes in enumerate(lanes_of(image, shape, kind)):
            extreme = tree(COMBINE[kind], lanes)
            index, at = first_index(lanes, shape.active[repeat], extreme), repeat * stride
            if order == "ORDER_VALUE_INDEX":
                values[2 * at], indices[2 * at + 1] = extreme, index
            elif order == "ORDER_INDEX_VALUE":
                indices[2 * at], values[2 * at + 1] = index, extreme
            elif order == "ORDER_ONLY_VALUE":
                values[at] = extreme
            else:
                values.view(np.uint32)[at] = index
        actual = group_rig("a2", dtype).run(
            (order, kind, spelling), image, [*shape.words(), stride]
        )
        assert_same(actual, wanted, shape)


def whole(api, dtype, *tail):
    operands, space = tensors(dtype, dtype), slot_of(4, dtype)
    has_masks = width(dtype) < 8

    @asc.jit
    def body(words):
        repeats, stride = word(words, REPEATS), word(words, STRIDES + 3)
        if word(words, FORM) == COUNT:
            api(*operands(), space(), word(words, MASK), *tail)
        elif has_masks:
            if word(words, FORM) == CONTINUOUS:
                api(*operands(), space(), word(words, MASK), repeats, stride, *tail)
            else:
                api(*operands(), space(), bit_mask(words), repeats, stride, *tail)

    return body


WHOLE = {
    "a2": ["float16", "float32"],
    "310p": ["float32"],
    "950": ["float32", "int32", "uint32", "int64"],
}


@functools.cache
def whole_rig(chip):
    bodies = {}
    for dtype in WHOLE[chip]:
        bodies[dtype, "SUM"] = whole(asc.reduce_sum, dtype)
        for with_index in (False, True):
            bodies[dtype, "MAX", with_index] = whole(asc.reduce_max, dtype, with_index)
            bodies[dtype, "MIN", with_index] = whole(asc.reduce_min, dtype, with_index)
    return Rig(bodies, chip)


def whole_shapes(rng, dtype):
    forms = [Form.COUNT] * 3 + [Form.MASK, Form.BITS] * (width(dtype) < 8)
    for shape in shapes(rng, dtype, forms):
        shape.strides[1] = (1, shape.strides[1][1])
        yield shape


@pytest.mark.parametrize(
    ("chip", "dtype"), [(chip, each) for chip in WHOLE for each in WHOLE[chip]]
)
def test_reduce_sum_adds_in_the_order_of_the_chip(rng, chip, dtype):
    for shape in whole_shapes(rng, dtype):
        image = tame_image(rng, dtype, dtype)
        lanes = lanes_of(image, shape, "SUM")
        sums = tree(np.add, lanes)
        wanted = image.copy()
        if shape.form == Form.COUNT and chip == "a2":
            wanted[0][0] = functools.reduce(np.add, sums)
        elif shape.form == Form.COUNT and chip == "950" and len(lanes) <= 4:
            wanted[0][0] = tree(np.add, functools.reduce(np.add, lanes))
        else:
            wanted[0][0] = tree(np.add, np.pad(sums, (0, 64 - len(sums))))
        assert_same(whole_rig(chip).run((dtype, "SUM"), image, shape.words()), wanted, shape)


@pytest.mark.parametrize(
    ("chip", "dtype"), [(chip, each) for chip in WHOLE for each in WHOLE[chip]]
)
@pytest.mark.parametrize("kind", ["MAX", "MIN"])
@pytest.mark.parametrize("with_index", [False, True])
def test_an_extreme_has_its_index_in_the_source(rng, chip, dtype, kind, with_index):
    for shape in whole_shapes(rng, dtype):
        image = tame_image(rng, dtype, dtype)
        places = shape.elements(1, dtype)
        extreme = functools.reduce(COMBINE[kind], tree(COMBINE[kind], lanes_of(image, shape, kind)))
        wanted = image.copy()
        wanted[0][0] = extreme
        if with_index:
            wanted[0].view(f"u{width(dtype)}")[1] = places[
                first_index(image[1][places], True, extreme)
            ]
        actual = whole_rig(chip).run((dtype, kind, with_index), image, shape.words())
        assert_same(actual, wanted, shape)


def test_the_950_sums_int16_in_int32(rng):
    body = grouped(asc.reduce_repeat, tensors("int32", "int16"), tail=(asc.ReduceType.SUM,))
    rig = Rig({"sum": body}, "950")
    for shape in shapes(rng, "int16", STRIDED):
        image = Image(rng, "int32", "int16")
        wanted = image.copy()
        wanted[0][: len(shape.active)] = lanes_of(image, shape, "SUM").sum(axis=1)
        assert_same(rig.run("sum", image, [*shape.words(), 1]), wanted, shape)


def test_a_saturating_sum_clamps_each_step(rng):
    operands = tensors("float16", "float16")

    @asc.jit
    def body(words):
        asc.set_saturation_flag(True, asc.SaturationMode.FLOAT)
        asc.block_reduce_sum(*operands(), 1, 4, 1, 1, 8)

    image = Image(rng, "float16", "float16")
    image[1][:4] = [60000, 60000, -30000, 100]
    assert Rig({"sum": body}).run("sum", image, [])[0][0] == np.float16(65504 - 29904)


def test_a_sum_may_work_in_place_over_many_repeats_and_stays_in_a_register(rng):
    ones = slot_of(1, "float32")
    result = slot_of(0, "float32")

    @asc.jit
    def body(words):
        asc.duplicate(ones(), 1.0, 64)
        space = local(asc.float32, 65536, 8192)
        asc.reduce_sum(result(), ones(), space, 64, 5000, 0)
        asc.reduce_sum(ones(), ones(), ones(), 50)
        result().set_value(1, asc.get_acc_val(asc.float32))
        result().set_value(2, asc.get_reduce_repeat_sum_spr(asc.float32) + ones().get_value(0))

    actual = Rig({"sum": body}).run("sum", Image(rng, "float32", "float32"), [])
    assert actual[0][:3].tolist() == [64 * 5000, 50, 100]


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_the_extreme_of_all_repeats_stays_in_a_register(rng, dtype):
    operands, result, element = tensors(dtype, dtype), slot_of(2, dtype), getattr(asc, dtype)
    lanes = 256 // width(dtype)

    @asc.jit
    def body(words):
        asc.whole_reduce_min(*operands(), lanes, 9, 1, 1, 8)
        value, index = asc.get_reduce_repeat_max_min_spr(element)
        result().set_value(0, value)
        result().set_value(1, index)

    image = Image(rng, dtype, dtype, dtype)
    image[1][:] = rng.normal(0, 1, len(image[1]))
    found = Rig({"min": body}).run("min", image, [])[2]
    values = image[1][: 9 * lanes]
    assert (found[0], found.view(f"u{width(dtype)}")[1]) == (values.min(), values.argmin())


def test_a_wild_number_of_repeats_does_not_exhaust_the_host(rng):
    words = [Form.MASK, 64, 0, 0, 2**31 - 1, 0, 0, 0, 0]
    with pytest.raises(asc.KernelError, match="the model reduces at most"):
        whole_rig("950").run(("float32", "SUM"), Image(rng), words)
