"""Makes the bodies of a `vector_rig.Rig` from calls of `asc.adv`."""

from vector_rig import slot_of, word

import asc

SCRATCH = slot_of(4, "uint8")


def elementwise(name, dtypes, *scalars, scratch=True):
    """A call on the first slots, which have these dtypes. Its count is the first word."""
    function = getattr(asc.adv, name)
    slots = tuple(slot_of(slot, dtype) for slot, dtype in enumerate(dtypes))

    @asc.jit
    def call(words):
        tensors = [slot() for slot in slots]
        count = word(words, 0)
        function(*tensors, *scalars, count=count, temp_buffer=SCRATCH() if scratch else None)

    return call
