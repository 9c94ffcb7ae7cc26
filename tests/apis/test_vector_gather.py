"""The instructions that move elements by offsets or by patterns of bits."""

import functools

import numpy as np
import pytest
from findings import fault
from vector_calls import CONTINUOUS, COUNT, WITH_MASKS, bit_mask, tensors
from vector_rig import (
    EXTRA,
    FORM,
    MASK,
    REPEATS,
    SLOT,
    STRIDES,
    Form,
    Image,
    Rig,
    assert_same,
    shapes,
    slot_of,
    width,
    word,
)

import asc


def by_offsets(api, dtype):
    operands = tensors(dtype, dtype, "uint32")

    @asc.jit
    def body(words):
        base, repeats, stride = word(words, EXTRA), word(words, REPEATS), word(words, STRIDES + 1)
        if word(words, FORM) == COUNT:
            api(*operands(), base, word(words, MASK))
        elif word(words, FORM) == CONTINUOUS:
            api(*operands(), base, word(words, MASK), repeats, stride)
        else:
            api(*operands(), base, bit_mask(words), repeats, stride)

    return body


def offset_cases(rng, dtype):
    """An image with distinct offsets in slot 2, a shape, a base, and the elements they name."""
    for shape in shapes(rng, dtype, WITH_MASKS):
        shape.active, shape.strides[0] = shape.active[:15], (1, rng.integers(8, 12))
        image, base = Image(rng, dtype, dtype, "uint32"), rng.integers(20)
        elements = rng.permutation(SLOT // width(dtype) - base)[: shape.active.size]
        image[2][: len(elements)] = elements * width(dtype)
        yield image, shape, base * width(dtype), base + elements[shape.active.ravel()]


@functools.cache
def gather_rig():
    return Rig({each: by_offsets(asc.gather, each) for each in ("int16", "bfloat16", "float32")})


@pytest.mark.parametrize("dtype", ["int16", "bfloat16", "float32"])
def test_gather_reads_from_each_offset(rng, dtype):
    for image, shape, base, elements in offset_cases(rng, dtype):
        wanted = image.copy()
        wanted[0][shape.elements(0, dtype)] = image[1][elements]
        assert_same(gather_rig().run(dtype, image, [*shape.words(), base]), wanted, shape)


@pytest.mark.parametrize(
    ("offset", "kind"), [(2, "misaligned"), (SLOT, "out-of-bounds"), (2**32 - 4, "out-of-bounds")]
)
def test_a_bad_offset_is_reported(rng, offset, kind):
    image = Image(rng, "float32", "float32", "uint32")
    image[2][:3] = [0, offset, 4]
    with fault(kind):
        gather_rig().run("float32", image, [Form.COUNT, 3, *[0] * 10])


@pytest.mark.parametrize(("chip", "dtype"), [("310p", "float16"), ("950", "int64")])
def test_scatter_writes_to_each_offset(rng, chip, dtype):
    rig = Rig({dtype: by_offsets(asc.scatter, dtype)}, chip)
    for image, shape, base, elements in offset_cases(rng, dtype):
        wanted = image.copy()
        wanted[0][elements] = image[1][shape.elements(0, dtype)]
        assert_same(rig.run(dtype, image, [*shape.words(), base]), wanted, shape)


@pytest.mark.parametrize("dtype", ["uint16", "uint32"])
def test_gatherb_reads_whole_blocks(rng, dtype):
    operands = tensors(dtype, dtype, "uint32")

    @asc.jit
    def body(words):
        params = asc.GatherRepeatParams(word(words, STRIDES), word(words, STRIDES + 1))
        asc.gatherb(*operands(), word(words, REPEATS), params)

    rig = Rig({dtype: body})
    for shape in shapes(rng, dtype, [Form.MASK]):
        image, blocks = (
            Image(rng, dtype, dtype, "uint32"),
            rng.integers(256, size=8 * len(shape.active)),
        )
        image[2][: len(blocks)] = 32 * blocks
        wanted = image.copy()
        wanted[0][shape.grid(0, dtype).ravel()] = image[1].reshape(256, -1)[blocks].ravel()
        assert_same(rig.run(dtype, image, shape.words()), wanted, shape)


BUILT_IN = {1: "10", 2: "01", 3: "1000", 4: "0100", 5: "0010", 6: "0001", 7: "1"}


@pytest.mark.parametrize(("dtype", "bits"), [("float16", "uint16"), ("int32", "uint32")])
def test_gather_mask_packs_what_the_pattern_keeps(rng, dtype, bits):
    operands, pattern, result = tensors(dtype, dtype), slot_of(2, bits), slot_of(3, "uint64")

    @asc.jit
    def body(words):
        which, count = word(words, 0), word(words, 1)
        params = asc.GatherMaskParams(
            word(words, 2), word(words, 3), word(words, 4), word(words, 5)
        )
        if which == 0:
            result().set_value(0, asc.gather_mask(*operands(), pattern(), count > 0, count, params))
        else:
            result().set_value(0, asc.gather_mask(*operands(), which, count > 0, count, params))
        result().set_value(1, asc.get_gather_mask_remain_count())

    rig, per_block = Rig({dtype: body}), 32 // width(dtype)
    for which in [0] * 8 + [*BUILT_IN] * 2:
        count = rng.choice([0, rng.integers(1, 200)])
        block_stride, repeats, repeat_stride, pattern_stride = rng.integers(
            [0, 1, 0, 0], [3, 6, 20, 3]
        )
        image = Image(rng, dtype, dtype, bits, "uint64")
        repeat, lane = np.indices((repeats, count or 8 * per_block))
        if which:
            keeps = np.array([each == "1" for each in BUILT_IN[which]])[lane % len(BUILT_IN[which])]
        else:
            all_bits = np.unpackbits(image[2].view(np.uint8), bitorder="little")
            keeps = all_bits[repeat * pattern_stride * 256 + lane] == 1
        block = repeat * repeat_stride + lane // per_block * block_stride
        kept = image[1][(block * per_block + lane % per_block)[keeps]]
        wanted = image.copy()
        wanted[0][: len(kept)], wanted[3][:2] = kept, len(kept)
        words = [which, count, block_stride, repeats, repeat_stride, pattern_stride]
        assert_same(rig.run(dtype, image, words), wanted, words)


@pytest.mark.parametrize("weight_per_block", [False, True])
def test_bilinear_interpolation_sums_weighted_blocks(rng, weight_per_block):
    operands, space = tensors("float16", "float16", "uint32", "float16"), slot_of(4, "uint8")
    terms = 2

    @asc.jit
    def body(words):
        layout = word(words, STRIDES), 16 * word(words, STRIDES + 1), word(words, REPEATS)
        asc.bilinear_interpolation(
            *operands(), bit_mask(words), terms, weight_per_block, *layout, space()
        )

    rig = Rig({"sum": body})
    for shape in shapes(rng, "float16", [Form.BITS]):
        shape.strides[0] = (2, 17)
        image = Image(rng, "float16", "float16", "uint32", "float16")
        blocks = rng.integers(256, size=(len(shape.active), terms, 8))
        image[2][: blocks.size] = 32 * blocks.ravel()
        weights = image[3][: blocks.size // (1 if weight_per_block else 8)].reshape(
            *blocks.shape[:2], -1, 1
        )
        products = image[1].reshape(256, 16)[blocks] * weights
        sums = (products[:, 0] + products[:, 1]).reshape(shape.active.shape)
        wanted = image.copy()
        wanted[0][shape.elements(0, "float16")] = sums[shape.active]
        assert_same(rig.run("sum", image, shape.words()), wanted, shape)
