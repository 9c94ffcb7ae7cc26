"""Bodies that call an element-wise API in whichever form their words ask for.

The destination is slot 0, the sources follow it, and a scalar is the first element of slot 3.
"""

from vector_rig import FORM, HIGH, LOW, MASK, REPEATS, STRIDES, Form, slot_of, word

import asc

COUNT, CONTINUOUS, BITS, REGISTER, COUNTER = map(int, Form)
WITH_MASKS = [Form.COUNT, Form.MASK, Form.BITS]


@asc.jit
def bit_mask(words):
    return [words.get_value(LOW), words.get_value(HIGH)]


@asc.jit
def unary_strides(words):
    params = asc.UnaryRepeatParams(
        word(words, STRIDES),
        word(words, STRIDES + 2),
        word(words, STRIDES + 1),
        word(words, STRIDES + 3),
    )
    return (params,)


@asc.jit
def binary_strides(words):
    params = asc.BinaryRepeatParams(
        word(words, STRIDES),
        word(words, STRIDES + 2),
        word(words, STRIDES + 4),
        word(words, STRIDES + 1),
        word(words, STRIDES + 3),
        word(words, STRIDES + 5),
    )
    return (params,)


@asc.jit
def load_mask_register(words):
    if word(words, FORM) == COUNTER:
        asc.set_mask_count()
        asc.set_vector_mask(word(words, MASK), dtype=asc.float16, mode=asc.MaskMode.COUNTER)
    else:
        high, low = words.get_value(HIGH), words.get_value(LOW)
        asc.set_vector_mask(high, low, dtype=asc.float16, mode=asc.MaskMode.NORMAL)


@asc.jit
def restore_mask_register():
    asc.set_mask_norm()
    asc.reset_mask()


def tensors(*dtypes):
    """A helper that gives the tensors of the first slots."""
    slots = tuple(slot_of(slot, dtype) for slot, dtype in enumerate(dtypes))

    @asc.jit
    def together():
        return [slot() for slot in slots]

    return together


def with_scalar(operands, dtype):
    source = slot_of(3, dtype)

    @asc.jit
    def extended():
        return (*operands(), source().get_value(0))

    return extended


def in_every_form(api, operands, strides, *modes):
    """`operands()`, then `modes`, are the arguments before the count or the mask."""

    @asc.jit
    def body(words):
        form, length, repeats = word(words, FORM), word(words, MASK), word(words, REPEATS)
        if form == COUNT:
            api(*operands(), *modes, length)
        elif form == CONTINUOUS:
            api(*operands(), *modes, length, repeats, *strides(words))
        elif form == BITS:
            api(*operands(), *modes, bit_mask(words), repeats, *strides(words))
        else:
            load_mask_register(words)
            api(
                *operands(),
                *modes,
                asc.MASK_PLACEHOLDER,
                repeats,
                *strides(words),
                is_set_mask=False,
            )
            restore_mask_register()

    return body


def by_count(api, operands, *modes):
    @asc.jit
    def body(words):
        api(*operands(), *modes, word(words, MASK))

    return body
