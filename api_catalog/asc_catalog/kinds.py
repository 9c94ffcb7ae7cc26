"""How a parameter reaches a C++ call: the words for the codes of `paramTypeLists`."""

from enum import IntEnum

LANE_WORDS = ("contiguous", "strided")
"""The footprints that have an element for each lane, and so set the lanes of a repeat."""

FUNCTION_KINDS = {
    "aicore": "a kernel or its helpers",
    "simd": "a SIMD vector function",
    "simt": "a SIMT vector function",
}
"""The kinds of device function, as messages call them. A helper is of its caller's kind."""


class Kind(IntEnum):
    """A parameter's code in `paramTypeLists`. A positive code gives a template argument."""

    ARRAY = -4
    """A C array, which must be declared before the call."""
    POINTER = -3
    ADDRESS = -2
    """A pointer that is passed as an integer."""
    ENUM = -1
    VALUE = 0
    TYPE_OF = 1
    """A value whose type is also a template argument."""
    ELEMENT_TYPE_OF = 2
    """A value whose element type is also a template argument."""
    TEMPLATE_ENUM = 3
    TEMPLATE_VALUE = 4
    TEMPLATE_TYPE = 5

    @property
    def is_template(self) -> bool:
        """Whether the parameter stands only between the angle brackets."""
        return self >= Kind.TEMPLATE_ENUM

    @property
    def is_constant(self) -> bool:
        """Whether the argument is known at compile time, and so is an attribute in the IR."""
        return self.is_template or self is Kind.ENUM
