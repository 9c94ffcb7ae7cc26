"""The conversions that use the factors of `set_deq_scale`."""

import numpy as np
import pytest
from findings import fault
from vector_calls import COUNT, binary_strides, by_count, in_every_form, tensors, unary_strides
from vector_reference import relu
from vector_rig import FORM, MASK, REPEATS, Form, Image, Rig, assert_same, shapes, slot_of, word

import asc

SCALES = [0.013 * (place - 5) for place in range(16)]
OFFSETS = [31 * place - 250 for place in range(16)]


def test_int32_is_scaled_to_float16(rng):
    def scaled(body):
        @asc.jit
        def with_scale(words):
            asc.set_deq_scale(0.3)
            body(words)

        return with_scale

    one, two = tensors("float16", "int32"), tensors("float16", "int32", "int32")
    bodies = {
        "cast": in_every_form(asc.cast, one, unary_strides, asc.RoundMode.CAST_FLOOR),
        "cast_deq": in_every_form(asc.cast_deq, one, unary_strides),
        "add_deq_relu": in_every_form(asc.add_deq_relu, two, binary_strides),
    }
    rig = Rig({key: scaled(body) for key, body in bodies.items()})
    for key in bodies:
        for shape in shapes(rng, "int32"):
            image = Image(rng, "float16", "int32", "int32")
            values = image[1][shape.elements(1, "int32")]
            if key == "add_deq_relu":
                values = values + image[2][shape.elements(2, "int32")]
            results = (values.astype(np.float32) * np.float16(0.3)).astype(np.float16)
            wanted = image.copy()
            wanted[0][shape.elements(0, "float16")] = (
                relu(results) if key == "add_deq_relu" else results
            )
            assert_same(rig.run(key, image, shape.words()), wanted, (key, shape))


def test_a_missing_scale_is_reported(rng):
    rig = Rig({"cast": by_count(asc.cast, tensors("float16", "int32"), asc.RoundMode.CAST_NONE)})
    with fault("state", "set_deq_scale"):
        rig.run("cast", Image(rng), [Form.COUNT, 64])


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_int16_is_scaled_into_half_of_each_block(rng, dtype):
    operands, table, signed = tensors(dtype, "int16"), slot_of(4, "uint64"), dtype == "int8"
    signs, scale, offset = [signed] * 16, SCALES[9], OFFSETS[7]

    def body_for(per_place, upper):
        @asc.jit
        def body(words):
            if per_place:
                asc.set_deq_scale(table(), asc.VdeqInfo(SCALES, OFFSETS, signs))
            else:
                asc.set_deq_scale(scale, offset, signed)
            length, repeats = word(words, MASK), word(words, REPEATS)
            if word(words, FORM) == COUNT:
                asc.cast_dequant(*operands(), length, is_vec_deq=per_place, half_block=upper)
            else:
                asc.cast_dequant(
                    *operands(), length, repeats, *unary_strides(words), True, per_place, upper
                )

        return body

    keys = [(per_place, upper) for per_place in (False, True) for upper in (False, True)]
    rig = Rig({key: body_for(*key) for key in keys})
    for per_place, upper in keys:
        for shape in shapes(rng, "int16", [Form.COUNT, Form.MASK]):
            image, places = Image(rng, dtype, "int16"), shape.elements(0, "int16")
            scales = np.array(SCALES if per_place else [scale] * 16, np.float32)
            scales = (scales.view(np.uint32) >> 13 << 13).view(np.float32)[places % 16]
            offsets = np.array(OFFSETS if per_place else [offset] * 16, np.float32)[places % 16]
            results = np.rint(image[1][shape.elements(1, "int16")] * scales + offsets)
            wanted, info = image.copy(), np.iinfo(dtype)
            wanted[0][places // 16 * 32 + 16 * upper + places % 16] = results.clip(
                info.min, info.max
            )
            assert_same(rig.run((per_place, upper), image, shape.words()), wanted, shape)
