"""Spells a header's types and defaults as the catalog does."""

import re
from collections.abc import Mapping

from asc_catalog.headers.declarations import Parameter, integer
from asc_catalog.scalars import SCALARS

_SCALARS = {each.cpp.removeprefix("AscendC::"): name for name, each in SCALARS.items()}
_SCALARS |= {"int": "int32", "typename": "dtype", "PrimType": "T", "size_t": "uint64"}
_SCALARS |= {"__asc_fp8x2_storage_t": "uint16"}
# The C layer has the compiler's own names for the registers.
_SCALARS |= {f"vector_{cpp}": f"RegTensor<{name}>" for cpp, name in _SCALARS.items()}
_SCALARS |= {
    "vector_int4x2_t": "RegTensor<int4>",
    "vector_bool": "MaskReg",
    "addr_reg": "AddrReg",
    "iter_reg": "AddrReg",
    "vector_load_unalign": "UnalignRegForLoad",
    "vector_store_unalign": "UnalignRegForStore",
}
_CONSTANTS = {"warpSize": 32}
_INTEGER = re.compile(r"\b(?:(?:unsigned|signed|short|long|char|int)\b ?)+(?<! )")


def _sized(words: re.Match[str]) -> str:
    """A C integer type, by its width. A plain `char` is a string's."""
    widths = {"char": 8, "short": 16, "long": 64}
    bits = next((bits for word, bits in widths.items() if word in words[0]), 32)
    return "char" if words[0] == "char" else f"{'u' * ('unsigned' in words[0])}int{bits}"


def catalog_type(cpp: str, aliases: Mapping[str, str]) -> str:
    """Whether it is passed by reference is not a part of a type."""
    text = re.sub(r"\b(const|enum(?= )|AscendC ?::) ?|[& ]", "", _INTEGER.sub(_sized, cpp))
    text = text.replace("void*", "uint8_t*")
    text = {"GM_ADDR": "uint8_t*", "char": "int8_t"}.get(text, text)
    text = re.sub(r"\bPrimT<(\w+)>", r"\1", text)
    text = re.sub(r"<\w+\.\w+>", "", text)  # A type names no template argument that is a value.

    def respell(word: re.Match[str]) -> str:
        meant = aliases.get(word[0], "")
        if meant.startswith("struct "):
            return meant.removeprefix("struct ")
        return _SCALARS.get(word[0]) or _SCALARS.get(meant, word[0])

    text = re.sub(r"\w+", respell, text)
    if text.endswith("..."):
        return "any..."
    if text == "char*":
        return "string"
    if text.endswith(("*[]", "**")):
        return f"GlobalAddress<{text.rstrip('*[]')}>[]"
    return f"GlobalAddress<{text[:-1]}>" if text.endswith("*") else text


def catalog_default(parameter: Parameter, aliases: Mapping[str, str]) -> object:
    """A number, a bool, a dtype or a member's name. Any other expression is left as it is."""
    text = parameter.default
    if text is None:
        return None
    if (number := _CONSTANTS.get(text, integer(text))) is not None:
        return bool(number) if parameter.type == "bool" else number
    if parameter.type == "typename":
        return catalog_type(text, aliases)
    return () if text == "{}" else text.rpartition("::")[2]
