"""Masked copies, transposes and interleavings."""

import numpy as np
import pytest
from findings import fault
from vector_calls import BITS, COUNTER, bit_mask, by_count, tensors
from vector_rig import (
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


@pytest.mark.parametrize("dtype", ["bfloat16", "int32"])
def test_copy_follows_its_mask_and_counts_each_repeat_in_count_mode(rng, dtype):
    operands = tensors(dtype, dtype)

    @asc.jit
    def body(words):
        block_strides = word(words, STRIDES), word(words, STRIDES + 2)
        params = asc.CopyRepeatParams(
            *block_strides, word(words, STRIDES + 1), word(words, STRIDES + 3)
        )
        if word(words, FORM) == COUNTER:
            asc.set_mask_count()
        if word(words, FORM) == BITS:
            asc.copy(*operands(), bit_mask(words), word(words, REPEATS), params)
        else:
            asc.copy(*operands(), word(words, MASK), word(words, REPEATS), params)
        asc.set_mask_norm()
        asc.reset_mask()

    rig = Rig({dtype: body})
    for shape in shapes(rng, dtype, [Form.MASK, Form.BITS, Form.COUNTER]):
        words = shape.words()
        if shape.form == Form.COUNTER:
            shape.active, shape.strides[0] = np.ones((3, rng.integers(1, 180)), bool), (2, 50)
            words = [Form.COUNTER, shape.active.shape[1], 0, 0, 3, *np.ravel(shape.strides)]
        image = Image(rng, dtype, dtype)
        wanted = image.copy()
        wanted[0][shape.elements(0, dtype)] = image[1][shape.elements(1, dtype)]
        assert_same(rig.run(dtype, image, words), wanted, shape)


def test_a_matrix_transposes_in_place_or_not(rng):
    first, second = slot_of(0, "float16"), slot_of(1, "float16")

    @asc.jit
    def body(words):
        asc.transpose(first(), second())
        asc.transpose(second(), second())

    image = Image(rng, "float16", "float16")
    wanted = image.copy()
    wanted[0][:256] = wanted[1][:256] = image[1][:256].reshape(16, 16).T.ravel()
    assert_same(Rig({"both": body}).run("both", image, []), wanted, "both")


@pytest.mark.parametrize("dtype", ["int8", "float16", "float32"])
def test_channels_move_between_second_and_last(rng, dtype):
    operands, space = tensors(dtype, dtype), slot_of(4, "uint8")

    def moving(layout):
        @asc.jit
        def body(words):
            asc.transpose(
                *operands(), space(), asc.TransposeParamsExt(2, 3, 4, word(words, 0), layout)
            )

        return body

    layouts = {
        asc.TransposeType.TRANSPOSE_NCHW2NHWC: ((2, 3, 4, 16), (0, 2, 3, 1)),
        asc.TransposeType.TRANSPOSE_NHWC2NCHW: ((2, 4, 16, 3), (0, 3, 1, 2)),
    }
    rig = Rig({layout: moving(layout) for layout in layouts})
    for layout, (sizes, axes) in layouts.items():
        image = Image(rng, dtype, dtype)
        wanted = image.copy()
        wanted[0][:384] = image[1][:384].reshape(sizes).transpose(axes).ravel()
        assert_same(rig.run(layout, image, [16]), wanted, layout)
        with pytest.raises(asc.KernelError, match="planes of 12 elements"):
            rig.run(layout, image, [3])


def block_transposes(dtype):
    """Result block i is block 3 * i of slot 0, and source block i is block 5 * i of slot 1."""
    dst, src, table = slot_of(0, dtype), slot_of(1, dtype), slot_of(4, "uint64")
    element, step = getattr(asc, dtype), 32 // width(dtype)
    dst_addresses, src_addresses = [96 * i for i in range(16)], [SLOT + 160 * i for i in range(16)]

    @asc.jit
    def params(words):
        return asc.TransDataTo5HDParams(
            word(words, 0) > 0, word(words, 1) > 0, word(words, 2), 50, 1
        )

    @asc.jit
    def sixteen(tensor, gap):
        return [tensor[i * gap :] for i in asc.static_range(16)]

    @asc.jit
    def by_tensors(words):
        asc.trans_data_to_5hd(sixteen(dst(), 3 * step), sixteen(src(), 5 * step), params(words))

    @asc.jit
    def by_addresses(words):
        asc.trans_data_to_5hd(dst_addresses, src_addresses, params(words), element)

    @asc.jit
    def by_tables(words):
        for i in range(16):
            table().set_value(i, 96 * i)
            table().set_value(16 + i, SLOT + 160 * i)
        asc.trans_data_to_5hd(table(), table()[16:], params(words), element)

    return {"tensors": by_tensors, "addresses": by_addresses, "tables": by_tables}


@pytest.mark.parametrize("dtype", ["uint8", "float16", "float32"])
def test_sixteen_blocks_transpose_wherever_they_lie(rng, dtype):
    bodies = block_transposes(dtype)
    rig = Rig(bodies)
    for key in bodies:
        for dst_half, src_half, repeats in [(0, 1, 1), (1, 0, 3), (0, 0, 0)]:
            image = Image(rng, dtype, dtype)
            wanted = image.copy()
            results, sources = wanted[0].reshape(256, -1), image[1].reshape(256, -1)
            if dtype == "uint8":
                results, sources = (
                    results[:, 16 * dst_half :][:, :16],
                    sources[:, 16 * src_half :][:, :16],
                )
            for repeat in [1] if repeats == 1 else range(repeats):
                blocks = sources[5 * np.arange(16) + repeat]
                results[3 * np.arange(16) + 50 * repeat] = blocks.T.reshape(16, -1)
            assert_same(rig.run(key, image, [dst_half, src_half, repeats]), wanted, key)


@pytest.mark.parametrize("dtype", ["int8", "float16", "uint64"])
def test_the_950_interleaves_and_deals_out(rng, dtype):
    two, three, four = (tensors(*[dtype] * count) for count in (2, 3, 4))
    bodies = {
        "copy": by_count(asc.copy, two),
        "interleave": by_count(asc.interleave, four),
        "deal two": by_count(asc.de_interleave, four),
        "deal one": by_count(asc.de_interleave, three),
    }
    rig, image, count = Rig(bodies, "950"), Image(rng, *[dtype] * 4), 310
    a, b = image[2][:count], image[3][:count]
    joined = np.concatenate([a, b])
    for key, results in {
        "copy": [image[1][:count]],
        "interleave": np.stack([a, b], axis=1).reshape(2, -1),
        "deal two": [joined[0::2], joined[1::2]],
        "deal one": [a[0::2], a[1::2]],
    }.items():
        wanted = image.copy()
        for slot, result in enumerate(results):
            wanted[slot][: len(result)] = result
        assert_same(rig.run(key, image, [Form.COUNT, count]), wanted, key)
    with pytest.raises(asc.KernelError, match="even count"):
        rig.run("interleave", image, [Form.COUNT, 7])


def test_undefined_padding_is_followed_through_a_rearrangement(rng):
    """Four rows of a matrix are defined, so its transpose has four defined columns."""
    dst, src, offsets = slot_of(0, "float16"), slot_of(1, "float16"), slot_of(2, "uint32")
    padded, moved = slot_of(4, "float16"), slot_of(5, "float16")

    def body_for(rearrange):
        @asc.jit
        def body(words):
            asc.adds(padded(), src(), 0, 64)
            rearrange()
            columns = word(words, 0)
            asc.copy(dst(), moved(), columns, 16, asc.CopyRepeatParams(1, 1, 1, 1))

        return body

    @asc.jit
    def by_transpose():
        asc.transpose(moved(), padded())

    @asc.jit
    def by_gather():
        asc.gather(moved(), padded(), offsets(), 0, 256)

    rig = Rig({"transpose": body_for(by_transpose), "gather": body_for(by_gather)})
    image = Image(rng, "float16", "float16", "uint32")
    image[1][:64] = np.arange(64)
    image[2][:256] = 2 * np.arange(256).reshape(16, 16).T.ravel()
    wanted = image.copy()
    wanted[0][:256].reshape(16, 16)[:, :4] = image[1][:64].reshape(4, 16).T
    for key in ("transpose", "gather"):
        assert_same(rig.run(key, image, [4]), wanted, key)
        with fault("uninitialized"):
            rig.run(key, image, [5])
