"""`cast` for every pair of types and every rounding mode, and the saturation flags."""

import functools

import numpy as np
import pytest
from cpp_rig import handwritten
from vector_calls import by_count, in_every_form, tensors, unary_strides
from vector_reference import convert, saturated
from vector_rig import NUMPY, Form, Image, Rig, assert_same, shapes, slot_of, width, word

import asc

ROUNDINGS = "RINT FLOOR CEIL ROUND TRUNC"
# Source, result and modes, as the official tables list them.
PAIRS = {
    "a2": [
        ("int8", "float16", "NONE"),
        ("uint8", "float16", "NONE"),
        ("int16", "float16", f"NONE {ROUNDINGS}"),
        ("int16", "float32", "NONE"),
        ("float16", "int8", f"NONE {ROUNDINGS}"),
        ("float16", "uint8", f"NONE {ROUNDINGS}"),
        ("float16", "int16", ROUNDINGS),
        ("float16", "int32", ROUNDINGS),
        ("float16", "float32", "NONE"),
        ("bfloat16", "int32", ROUNDINGS),
        ("bfloat16", "float32", "NONE"),
        ("int32", "int16", "NONE"),
        ("int32", "float32", f"NONE {ROUNDINGS}"),
        ("int32", "int64", "NONE"),
        ("float32", "int16", ROUNDINGS),
        ("float32", "float16", f"NONE ODD {ROUNDINGS}"),
        ("float32", "bfloat16", ROUNDINGS),
        ("float32", "int32", ROUNDINGS),
        ("float32", "float32", ROUNDINGS),
        ("float32", "int64", ROUNDINGS),
        ("int64", "int32", "NONE"),
        ("int64", "float32", ROUNDINGS),
    ],
    "950": [
        *[("int8", result, "NONE") for result in ("int16", "int32")],
        *[("uint8", result, "NONE") for result in ("uint16", "uint32")],
        *[("int16", result, "NONE") for result in ("uint8", "int32", "uint32")],
        *[("uint16", result, "NONE") for result in ("uint8", "uint32")],
        *[("int32", result, "NONE") for result in ("uint8", "uint16")],
        *[("uint32", result, "NONE") for result in ("uint8", "int16", "uint16")],
        ("float16", "bfloat16", ROUNDINGS),
        ("bfloat16", "float16", ROUNDINGS),
    ],
}


def conversions(chip):
    for source, result, modes in PAIRS[chip]:
        yield from ((source, result, f"CAST_{mode}") for mode in modes.split())


@functools.cache
def cast_rig(chip):
    bodies = {
        (source, result, mode): in_every_form(
            asc.cast, tensors(result, source), unary_strides, asc.RoundMode[mode]
        )
        for source, result, mode in conversions(chip)
    }
    return Rig(bodies, chip)


@pytest.mark.parametrize(
    ("chip", "source", "result", "mode"),
    [(chip, *each) for chip in PAIRS for each in conversions(chip)],
)
def test_cast_rounds_as_its_mode_says(rng, chip, source, result, mode):
    for shape in shapes(rng, max(source, result, key=width), each=2):
        image = Image(rng, result, source)
        wanted = image.copy()
        values = image[1][shape.elements(1, source)]
        wanted[0][shape.elements(0, result)] = convert(values, result, mode)
        actual = cast_rig(chip).run((source, result, mode), image, shape.words())
        assert_same(actual, wanted, shape)


@pytest.mark.parametrize(
    ("source", "result", "value", "wanted"),
    [
        ("int16", "float16", 4098, [4096, 4096, 4100, 4100, 4096]),
        ("float16", "int8", 127.5, [127, 127, 127, 127, 127]),
        ("float16", "int32", -1.5, [-2, -2, -1, -2, -1]),
        ("int32", "float32", 2**25 + 3, [2**25 + 4, 2**25, 2**25 + 4, 2**25 + 4, 2**25]),
        ("float32", "float32", 0.5, [0, 0, 1, 1, 0]),
        ("float32", "float16", 0.5 + 2**-12, [0.5, 0.5, 0.5 + 2**-11, 0.5 + 2**-11, 0.5]),
    ],
)
def test_cast_gives_the_documented_values(rng, source, result, value, wanted):
    image = Image(rng, result, source)
    image[1][0] = value
    results = [
        cast_rig("a2").run((source, result, f"CAST_{mode}"), image, [Form.COUNT, 1, *[0] * 9])[0][0]
        for mode in ROUNDINGS.split()
    ]
    assert results == wanted


def test_truncate_keeps_the_type(rng):
    def body(dtype, mode):
        dst, src, round_mode = slot_of(0, dtype), slot_of(1, dtype), asc.RoundMode[mode]

        @asc.jit
        def truncate(words):
            asc.truncate(dst(), src(), 1000, round_mode)

        return truncate

    keys = [
        (dtype, f"CAST_{mode}") for dtype in ("float16", "bfloat16") for mode in ROUNDINGS.split()
    ]
    rig = Rig({key: body(*key) for key in keys}, "950")
    for dtype, mode in keys:
        image = Image(rng, dtype, dtype)
        wanted = image.copy()
        wanted[0][:1000] = convert(image[1][:1000], dtype, mode)
        assert_same(rig.run((dtype, mode), image, []), wanted, mode)


def with_flag(mode, value, body):
    @asc.jit
    def flagged(words):
        before = asc.get_saturation_flag(mode)
        asc.set_saturation_flag(value, mode)
        if before != value and asc.get_saturation_flag(mode) == value:
            body(words)
        asc.set_saturation_flag(before, mode)

    return flagged


def clamped(combine):
    def reference(a, b):
        info = np.iinfo(a.dtype)
        return np.clip(combine(a.astype(np.int64), b), info.min, info.max)

    return reference


def wrapped(a, _):
    return np.array([round(each) % 256 for each in a.tolist()], np.uint8)


FLAGGED = {
    "half sum": ("FLOAT", "add", "float16", "float16", lambda a, b: saturated(a + b)),
    "half quotient": ("FLOAT", "div", "float16", "float16", lambda a, b: saturated(a / b)),
    "float sum": ("FLOAT", "add", "float32", "float32", np.add),
    "to half": ("FLOAT", "cast", "float16", "float32", lambda a, _: saturated(a.astype("f2"))),
    "int16 sum": ("INT", "add", "int16", "int16", clamped(np.add)),
    "int32 product": ("INT", "mul", "int32", "int32", clamped(np.multiply)),
    "to int16": ("CAST", "cast", "int16", "int32", lambda a, _: a),
    "to uint8": ("CAST", "cast", "uint8", "float16", wrapped),
}


def test_the_saturation_flags_change_what_overflows_to(rng):
    bodies = {}
    for key, (flag, name, result, source, _) in FLAGGED.items():
        if name == "cast":
            body = by_count(asc.cast, tensors(result, source), asc.RoundMode.CAST_NONE)
        else:
            body = by_count(getattr(asc, name), tensors(result, source, source))
        bodies[key] = with_flag(asc.SaturationMode[flag], flag != "CAST", body)
    rig = Rig(bodies)
    for key, (flag, _, result, source, reference) in FLAGGED.items():
        image = Image(rng, result, source, source)
        if flag == "CAST":
            image[1][:] = np.nan_to_num(image[1])
        wanted = image.copy()
        wanted[0][:2000] = reference(image[1][:2000], image[2][:2000]).astype(NUMPY[result])
        assert_same(rig.run(key, image, [Form.COUNT, 2000]), wanted, key)


def test_int4_packs_two_elements_to_a_byte(rng):
    dst, src, back = slot_of(0, "uint8"), slot_of(1, "float16"), slot_of(2, "float16")

    @asc.jit
    def body(words):
        nibbles = dst().reinterpret_cast(asc.int4)
        asc.cast(nibbles, src(), asc.RoundMode.CAST_FLOOR, word(words, 0))
        asc.cast(back(), nibbles, asc.RoundMode.CAST_NONE, word(words, 0))

    rig, image = Rig({"int4": body}), Image(rng, "uint8", "float16", "float16")
    values = convert(image[1][:1030], "int8", "CAST_FLOOR").clip(-8, 7)
    wanted = image.copy()
    wanted[0][:515] = values[0::2].view(np.uint8) & 15 | values[1::2].view(np.uint8) << 4
    wanted[2][:1030] = values
    assert_same(rig.run("int4", image, [1030]), wanted, "int4")
    with pytest.raises(asc.KernelError, match="half a byte"):
        rig.run("int4", image, [7])


def test_cpp_is_refused_types_that_a_call_takes_only_apart():
    body = """
        LocalTensor<int16_t> whole(TPosition::VECCALC, 0, 128);
        LocalTensor<half> halves(TPosition::VECCALC, 256, 128);
        if (which == 0) CastDequant(halves, whole, 128);
        if (which == 1) Cast(whole, halves, RoundMode::CAST_ODD, 128);
    """
    launch = handwritten(body, check="off")
    for which, row in enumerate(["float16, int16", "int16, float16, CAST_ODD"]):
        with pytest.raises(asc.KernelError, match=rf"does not take the combination \({row}\)"):
            launch(np.zeros(1, np.uint8), which)
