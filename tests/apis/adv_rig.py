"""What the tests of `asc.adv` on a `vector_rig.Rig` need: scratch space, bodies and matrices."""

from vector_rig import slot_of, width, word

import asc

FLOATS = ("float16", "float32")
SCRATCH = slot_of(4, "uint8")


def elementwise(name, dtypes, *scalars, scratch=True, **options):
    """A call on the first slots, which have these dtypes. Its count is the first word."""
    function = getattr(asc.adv, name)
    slots = tuple(slot_of(slot, dtype) for slot, dtype in enumerate(dtypes))

    @asc.jit
    def call(words):
        tensors = [slot() for slot in slots]
        count = word(words, 0)
        function(
            *tensors, *scalars, count=count, temp_buffer=SCRATCH() if scratch else None, **options
        )

    return call


def padded(columns, dtype):
    return -(-columns * width(dtype) // 32) * 32 // width(dtype)


def matrix(image, slot, rows, columns, pitch=None):
    pitch = pitch or padded(columns, image.dtypes[slot])
    return image[slot][: rows * pitch].reshape(rows, pitch)[:, :columns]
