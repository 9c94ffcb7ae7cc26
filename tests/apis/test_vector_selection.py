"""Comparisons into bit masks, and selections by them."""

import functools
import operator

import numpy as np
import pytest
from kernel_parts import drain, local, view
from vector_calls import (
    WITH_MASKS,
    binary_strides,
    bit_mask,
    by_count,
    in_every_form,
    load_mask_register,
    restore_mask_register,
    tensors,
    unary_strides,
    with_scalar,
)
from vector_rig import REPEATS, SLOT, Form, Image, Rig, assert_same, shapes, slot_of, word

import asc

RELATIONS = {
    "LT": operator.lt,
    "GT": operator.gt,
    "EQ": operator.eq,
    "LE": operator.le,
    "GE": operator.ge,
    "NE": lambda a, b: (a < b) | (a > b),
}
COMPARED = [
    *[("a2", dtype, mode) for dtype in ("float16", "float32") for mode in RELATIONS],
    ("a2", "int32", "EQ"),
    ("950", "uint32", "LT"),
    ("950", "bfloat16", "GE"),
    ("950", "int16", "GT"),
]


def packed(bits):
    return np.packbits(bits, bitorder="little")


def unpacked(bytes_):
    return np.unpackbits(bytes_.view(np.uint8), bitorder="little").astype(bool)


@functools.cache
def compare_rig(wanted_chip):
    bodies = {}
    for chip, dtype, mode in COMPARED:
        if chip == wanted_chip:
            both, one = tensors("uint8", dtype, dtype), with_scalar(tensors("uint8", dtype), dtype)
            relation = asc.CMPMODE[mode]
            scalar_api = asc.compares if dtype == "float16" else asc.compare_scalar
            bodies[dtype, mode, False] = in_every_form(asc.compare, both, binary_strides, relation)
            bodies[dtype, mode, True] = in_every_form(scalar_api, one, unary_strides, relation)
    return Rig(bodies, wanted_chip)


@pytest.mark.parametrize(("chip", "dtype", "mode"), COMPARED)
@pytest.mark.parametrize("with_value", [False, True])
def test_a_comparison_gives_a_bit_for_each_element(rng, chip, dtype, mode, with_value):
    for shape in shapes(rng, dtype, WITH_MASKS):
        image = Image(rng, "uint8", dtype, dtype, dtype)
        for slot in (1, 2):
            image[slot][rng.random(len(image[slot])) < 0.3] = image[3][0]
        if chip == "a2" and shape.form == Form.COUNT:
            shape.active[:] = True
        heeded = shape.active if chip == "950" else np.ones_like(shape.active)
        right = image[3][0] if with_value else image[2][shape.grid(2, dtype)]
        holds = RELATIONS[mode](image[1][shape.grid(1, dtype)], right) & heeded
        wanted = image.copy()
        touched = np.flatnonzero(packed(heeded))
        wanted[0][touched] = packed(holds)[touched]
        actual = compare_rig(chip).run((dtype, mode, with_value), image, shape.words())
        assert_same(actual, wanted, shape)


def test_a_comparison_reports_the_tail_that_it_leaves_out(rng):
    image = Image(rng, "uint8", "float32", "float32")
    with pytest.raises(asc.KernelError, match="the last 36 are left out"):
        compare_rig("a2").run(("float32", "LT", False), image, [Form.COUNT, 100, *[0] * 9])


def selection_operands(dtype, with_value):
    dst, first, second = (slot_of(slot, dtype) for slot in range(3))
    bits = slot_of(3, "uint8")

    @asc.jit
    def operands():
        if with_value:
            return dst(), bits(), first(), second().get_value(0)
        return dst(), bits(), first(), second()

    return operands


def by_register(dtype, mode):
    """The forms with no mask take what they lack from the compare register."""
    dst, first, second = (slot_of(slot, dtype) for slot in range(3))
    bits, addresses = slot_of(3, "uint8"), slot_of(4, "uint64")

    @asc.jit
    def body(words):
        repeats = word(words, REPEATS)
        load_mask_register(words)
        if mode == asc.SelMode.VSEL_TENSOR_SCALAR_MODE:
            asc.set_cmp_mask(second())
            asc.select(dst(), bits(), first(), repeats, *binary_strides(words))
        else:
            addresses().set_value(0, 3 * SLOT)
            addresses().set_value(1, 0)
            if mode == asc.SelMode.VSEL_CMPMASK_SPR:
                asc.set_cmp_mask(bits())
            else:
                asc.set_cmp_mask(addresses())
            asc.select(dst(), first(), second(), repeats, *binary_strides(words), mode)
        restore_mask_register()

    return body


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_a_selection_follows_its_bits(rng, dtype):
    bodies = {}
    for mode in asc.SelMode:
        operands = selection_operands(dtype, mode == asc.SelMode.VSEL_TENSOR_SCALAR_MODE)
        bodies[mode, False] = in_every_form(asc.select, operands, binary_strides, mode)
        bodies[mode, True] = by_register(dtype, mode)
    rig = Rig(bodies)
    for mode, from_register in bodies:
        for shape in shapes(
            rng, dtype, [Form.REGISTER, Form.COUNTER] if from_register else WITH_MASKS
        ):
            image = Image(rng, dtype, dtype, dtype)
            repeat, lane = np.indices(shape.active.shape)
            advances = mode != asc.SelMode.VSEL_CMPMASK_SPR
            chosen = unpacked(image[3])[(advances * repeat * lane.shape[1] + lane)[shape.active]]
            is_value = mode == asc.SelMode.VSEL_TENSOR_SCALAR_MODE
            second = image[2][0] if is_value else image[2][shape.elements(2, dtype)]
            wanted = image.copy()
            wanted[0][shape.elements(0, dtype)] = np.where(
                chosen, image[1][shape.elements(1, dtype)], second
            )
            assert_same(rig.run((mode, from_register), image, shape.words()), wanted, (mode, shape))


def test_a_comparison_can_go_through_the_register(rng):
    dst, first, second = slot_of(0, "uint8"), slot_of(1, "float16"), slot_of(2, "float16")

    @asc.jit
    def body(words):
        asc.compare(first(), second(), asc.CMPMODE.LT, bit_mask(words), *binary_strides(words))
        asc.get_cmp_mask(dst()[16:])

    rig = Rig({"compare": body})
    for shape in shapes(rng, "float16", [Form.BITS]):
        image = Image(rng, "uint8", "float16", "float16")
        less = image[1][shape.grid(1, "float16")] < image[2][shape.grid(2, "float16")]
        wanted = image.copy()
        wanted[0][16:32] = packed(less[0] & shape.active[0])
        assert_same(rig.run("compare", image, shape.words()), wanted, shape)


def test_misuse_of_a_selection_is_reported(rng):
    operands, dst = selection_operands("float32", False), slot_of(0, "uint8")

    @asc.jit
    def read_unset_register(words):
        asc.get_cmp_mask(dst())

    wrong_mode = by_count(asc.select, operands, asc.SelMode.VSEL_TENSOR_SCALAR_MODE)
    rig, image = Rig({"mode": wrong_mode, "register": read_unset_register}), Image(rng)
    with pytest.raises(asc.KernelError, match="Pass VSEL_TENSOR_TENSOR_MODE"):
        rig.run("mode", image, [Form.COUNT, 64])
    with pytest.raises(asc.KernelError, match="set_cmp_mask"):
        rig.run("register", image, [])


@asc.jit(soc="Ascend950PR_9599", check="error")
def on_bytes(data):
    gm = view(data)
    ub = local(asc.uint8, 0, 2048)
    asc.data_copy(ub, gm, 2048)
    drain()
    asc.select(ub, ub[512:], ub[1024:], ub[1536:], asc.SelMode.VSEL_TENSOR_TENSOR_MODE, 421)
    drain()
    asc.data_copy(gm, ub, 512)


def test_the_950_selects_bytes(rng):
    data = rng.integers(0, 256, (4, 512), dtype=np.uint8)
    wanted = data.copy()
    wanted[0, :421] = np.where(unpacked(data[1])[:421], data[2, :421], data[3, :421])
    on_bytes[1](data)
    np.testing.assert_array_equal(data, wanted)
