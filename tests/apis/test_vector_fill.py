"""`duplicate`, `create_vec_index` and `brcb`."""

import numpy as np
import pytest
from vector_calls import (
    CONTINUOUS,
    COUNT,
    WITH_MASKS,
    bit_mask,
    by_count,
    in_every_form,
    tensors,
    with_scalar,
)
from vector_rig import (
    FORM,
    MASK,
    REPEATS,
    STRIDES,
    Form,
    Image,
    Rig,
    assert_same,
    shapes,
    width,
    word,
)

import asc

A2_TYPES = ["int16", "uint16", "int32", "uint32", "float16", "bfloat16", "float32"]


@asc.jit
def strides(words):
    return word(words, STRIDES), word(words, STRIDES + 1)


def test_duplicate_writes_the_active_lanes(rng):
    rig = Rig(
        {
            each: in_every_form(asc.duplicate, with_scalar(tensors(each), each), strides)
            for each in A2_TYPES
        }
    )
    for dtype in A2_TYPES:
        for shape in shapes(rng, dtype):
            image = Image(rng, dtype, dtype, dtype, dtype)
            wanted = image.copy()
            wanted[0][shape.elements(0, dtype)] = image[3][0]
            assert_same(rig.run(dtype, image, shape.words()), wanted, shape)


def test_duplicate_takes_its_value_from_a_tensor_on_the_950(rng):
    dtypes = ["uint8", "bfloat16", "int64"]
    rig = Rig({each: by_count(asc.duplicate, tensors(each, each)) for each in dtypes}, "950")
    for dtype in dtypes:
        image = Image(rng, dtype, dtype)
        wanted = image.copy()
        wanted[0][:777] = image[1][0]
        assert_same(rig.run(dtype, image, [Form.COUNT, 777]), wanted, dtype)


def counting(dtype):
    operands = with_scalar(tensors(dtype), dtype)

    @asc.jit
    def body(words):
        if word(words, FORM) == COUNT:
            asc.create_vec_index(*operands(), word(words, MASK))
        elif word(words, FORM) == CONTINUOUS:
            asc.create_vec_index(
                *operands(), word(words, MASK), word(words, REPEATS), *strides(words)
            )
        else:
            asc.create_vec_index(
                *operands(), bit_mask(words), word(words, REPEATS), *strides(words)
            )

    return body


def test_create_vec_index_counts_every_lane(rng):
    dtypes = ["int16", "int32", "float16", "float32"]
    rig = Rig({each: counting(each) for each in dtypes})
    for dtype in dtypes:
        for shape in shapes(rng, dtype, WITH_MASKS):
            image = Image(rng, dtype, dtype, dtype, dtype)
            image[3][0] = -2048 if len(shape.active) > 6 else rng.integers(-100, 100)
            wanted = image.copy()
            wanted[0][shape.elements(0, dtype)] = int(image[3][0]) + np.flatnonzero(shape.active)
            assert_same(rig.run(dtype, image, shape.words()), wanted, shape)


@pytest.mark.parametrize(("chip", "dtypes"), [("a2", A2_TYPES), ("950", ["int64"])])
def test_brcb_fills_a_block_with_each_element(rng, chip, dtypes):
    def broadcasting(dtype):
        operands = tensors(dtype, dtype)

        @asc.jit
        def body(words):
            asc.brcb(*operands(), word(words, REPEATS), asc.BrcbRepeatParams(*strides(words)))

        return body

    rig = Rig({each: broadcasting(each) for each in dtypes}, chip)
    for dtype in dtypes:
        for shape in shapes(rng, dtype, [Form.MASK]):
            image = Image(rng, dtype, dtype)
            wanted = image.copy()
            values = image[1][: 8 * len(shape.active)]
            wanted[0][shape.grid(0, dtype).ravel()] = np.repeat(values, 32 // width(dtype))
            assert_same(rig.run(dtype, image, shape.words()), wanted, shape)
