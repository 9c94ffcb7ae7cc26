"""The quantisations of `asc.adv`, against NumPy."""

import numpy as np
import pytest
from adv_rig import SCRATCH, padded
from kernel_parts import local
from vector_rig import NUMPY, SLOT, Image, Rig, assert_same, slot_of, word

import asc

ROWS, COLUMNS, GROUPS = 8, 64, 2
COUNT = ROWS * COLUMNS
QUANT = [
    (form, d)
    for form in ("whole", "constant", "scales", "channels")
    for d in ("float16", "float32")
]
DEQUANT = [
    (form, dst, scale)
    for form in ("columns", "count", "whole")
    for dst, scale in [("float32", "float32"), ("bfloat16", "bfloat16"), ("float16", "uint64")]
    if (form, scale) != ("whole", "uint64")
]
ANTI_QUANT = [
    (form, src, dst)
    for form in ("pair", "scale", "groups", "no offset", "transposed")
    for src, dst in [("int8", "float16"), ("int4", "bfloat16")]
]


def quant(form, dtype):
    dst, (src, scales, offsets) = slot_of(0, "int8"), (slot_of(i, dtype) for i in (1, 2, 3))

    @asc.jit
    def call(words):
        if form == "whole":
            asc.adv.quant(dst(), src(), 2.0, 0.9, COUNT, SCRATCH())
        elif form == "constant":
            config = asc.adv.QuantConfig(COUNT, 0, 0, 512)
            asc.adv.quant(dst(), src(), 2.0, 0.9, 32, SCRATCH(), config=config)
        elif form == "scales":
            asc.adv.quant(dst(), src(), scales(), 0.9, COLUMNS, COUNT, SCRATCH())
        else:
            asc.adv.quant(dst(), src(), scales(), offsets(), COLUMNS, COLUMNS, COUNT, SCRATCH())

    return call


def dequant(form, dtype, scale_dtype):
    dst, src, element = slot_of(0, dtype), slot_of(1, "int32"), getattr(asc, scale_dtype)

    @asc.jit
    def call(words):
        scales = local(element, 2 * SLOT, COLUMNS)
        shape = asc.adv.DequantParams(word(words, 0), word(words, 1), word(words, 2))
        if form == "count":
            asc.adv.dequant(dst(), src(), scales, COUNT, SCRATCH())
        else:
            scale = scales if form == "columns" else asc.number(0.375, element)
            asc.adv.dequant(dst(), src(), scale, shape, SCRATCH())

    return call


def anti_quant(form, src_dtype, dtype):
    dst, scales, offsets = (slot_of(slot, dtype) for slot in (0, 2, 3))
    element = getattr(asc, src_dtype)

    @asc.jit
    def call(words):
        src = local(element, SLOT, COUNT)
        if form == "pair":
            asc.adv.anti_quant(dst(), src, 3.0, 0.375, ROWS, SCRATCH())
        elif form == "scale":
            asc.adv.anti_quant(dst(), src, 0.375, ROWS, SCRATCH())
        elif form == "transposed":
            shape = asc.adv.AntiQuantShapeInfo(ROWS, GROUPS, ROWS, GROUPS)
            asc.adv.anti_quant(dst(), src, offsets(), scales(), COLUMNS, SCRATCH(), shape, True)
        else:
            shape = asc.adv.AntiQuantShapeInfo(GROUPS, COLUMNS, GROUPS, COLUMNS)
            if form == "groups":
                asc.adv.anti_quant(dst(), src, offsets(), scales(), ROWS, SCRATCH(), shape)
            else:
                asc.adv.anti_quant(dst(), src, scales(), ROWS, SCRATCH(), shape)

    return call


@pytest.fixture(scope="module")
def rig():
    makers = [(quant, QUANT), (dequant, DEQUANT), (anti_quant, ANTI_QUANT)]
    return Rig({key: make(*key) for make, keys in makers for key in keys})


@pytest.mark.parametrize("key", QUANT, ids="-".join)
def test_quantisation_rounds_each_step_to_float16_and_saturates(rig, rng, key):
    form, dtype = key
    image = Image(rng, "int8", dtype, dtype, dtype)
    for slot, spread in [(1, 40), (2, 2), (3, 9)]:
        image[slot][:COUNT] = rng.normal(0, spread, COUNT)
    x, scales, offsets = (image[i][:COUNT].reshape(ROWS, -1).astype(np.float16) for i in (1, 2, 3))
    scale = scales[0] if form in ("scales", "channels") else np.float16(2)
    offset = offsets[0] if form == "channels" else np.float16(0.9)
    wanted = image.copy()
    wanted[0][:COUNT] = np.clip(np.rint(x * scale + offset), -128, 127).ravel()
    assert_same(rig.run(key, image, []), wanted, key)


@pytest.mark.parametrize("key", DEQUANT, ids="-".join)
def test_dequantisation_scales_the_columns_that_count(rig, rng, key):
    form, dtype, scale_dtype = key
    # What the call is given, and the rows, pitch and columns that it stands for.
    shapes = {(1, COUNT, COLUMNS): (ROWS, COLUMNS, COLUMNS), (5, 24, 19): (5, 24, 19)}
    for given, (rows, pitch, columns) in list(shapes.items())[: 1 if form == "count" else 2]:
        image = Image(rng, dtype, "int32", scale_dtype)
        image[1][:COUNT] = rng.integers(-5000, 5000, COUNT)
        scales = np.float32(
            rng.integers(1, 99, COLUMNS) / 64 if form != "whole" else [0.375] * COLUMNS
        )
        if scale_dtype == "uint64":
            image[2].view(np.float32)[: 2 * COLUMNS : 2] = scales
        else:
            image[2][:COLUMNS] = scales
        wanted, dst_pitch = image.copy(), padded(pitch, dtype)
        values = image[1][: rows * pitch].reshape(rows, -1)[:, :columns] * scales[:columns]
        wanted[0][: rows * dst_pitch].reshape(rows, -1)[:, :columns] = values.astype(NUMPY[dtype])
        assert_same(rig.run(key, image, given), wanted, given)


@pytest.mark.parametrize("key", ANTI_QUANT, ids="-".join)
def test_weights_are_restored_by_groups(rig, rng, key):
    form, src_dtype, dtype = key
    image = Image(rng, dtype, "int8", dtype, dtype)
    image[2][:COUNT], image[3][:COUNT] = rng.integers(1, 99, COUNT) / 64, rng.integers(-9, 9, COUNT)
    weights = image[1][:COUNT]
    if src_dtype == "int4":
        weights = np.stack([weights << 4 >> 4, weights >> 4], axis=1).ravel()[:COUNT]

    def spread(factors):
        if form == "transposed":
            return np.repeat(factors[: ROWS * GROUPS].astype(float), COLUMNS // GROUPS)
        rows = factors[: GROUPS * COLUMNS].astype(float).reshape(GROUPS, -1)
        return np.repeat(rows, ROWS // GROUPS, axis=0).ravel()

    scale = 0.375 if form in ("pair", "scale") else spread(image[2])
    offset = {"pair": 3.0, "scale": 0.0, "no offset": 0.0}.get(form, spread(image[3]))
    wanted = image.copy()
    wanted[0][:COUNT] = ((weights + offset) * scale).astype(NUMPY[dtype])
    assert_same(rig.run(key, image, []), wanted, key)
