"""Reads the values of a definition, which a file may give as text. Each raises ValueError."""

import contextlib
import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from asc_catalog.errors import suggest
from asc_codegen.aclnn.model import AttributeType, Value
from asc_codegen.ascendc.literals import shortest_float32

_T = TypeVar("_T")
_S = TypeVar("_S", bound=str)
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_ATTRIBUTE_TYPES: dict[str, AttributeType] = {
    "bool": "bool",
    "float": "float",
    "int": "int",
    "string": "string",
    "str": "string",
    "listbool": "list_bool",
    "listfloat": "list_float",
    "listint": "list_int",
}


def text(value: Any) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, list | dict):
        raise ValueError("write one value, and not several.")
    if "\0" in (result := str(value)) or re.search("[\ud800-\udfff]", result):
        raise ValueError("it has a character that no C string can hold. Remove that.")
    return result


def name(value: Any) -> str:
    return text(value).strip()


def truth(value: Any) -> bool:
    if (key := name(value).lower()) not in _TRUTHS:
        raise ValueError(f"{value!r} is no bool. Write true or false.")
    return _TRUTHS[key]


def integer(value: Any) -> int:
    found = re.fullmatch(r"([-+]?[0-9]{1,19})(\.0*)?|([-+]?0[xX][0-9a-fA-F]{1,16})", name(value))
    number = found and (int(found[1]) if found[1] else int(found[3], 16))
    if number is None or not -(2**63) <= number < 2**63:
        raise ValueError(f"{value!r} is no integer of 64 bits. Write one, such as 8.")
    return number


def real(value: Any) -> float:
    written = re.sub(r"(?<=[\d.])f$|\.(?=inf$|nan$)", "", name(value).lower())
    with contextlib.suppress(ValueError):
        number = float(written)
        if math.isinf(rounded := shortest_float32(number)) == math.isinf(number):
            return rounded
    raise ValueError(f"{value!r} is no float32. Write one, such as 1e-5.")


def version(value: Any) -> int:
    if not 0 <= (number := integer(value)) < 2**32:
        raise ValueError(f"it is {number}. Versions start at 1.")
    return number


def one_of(*choices: _S) -> Callable[[Any], _S]:
    def convert(value: Any) -> _S:
        key = name(value).lower()
        if found := next((each for each in choices if each == key), None):
            return found
        raise ValueError(f"it is {value!r}. {suggest(key, choices)}")

    return convert


def list_of(item: Callable[[str], _T]) -> Callable[[Any], tuple[_T, ...]]:
    """Takes a list, one item, or text such as `[1, 2]`, `{1, 2}` or `1,2`."""

    def convert(value: Any) -> tuple[_T, ...]:
        if isinstance(value, str):
            inner = re.sub(r"^[\[{(]|[\]})]$", "", value.strip()).strip()
            value = [each.strip(" '\"") for each in inner.split(",")] if inner else []
        items = value if isinstance(value, Sequence) else [value]
        return tuple(item(text(each)) for each in items)

    return convert


def attribute_type(value: Any) -> AttributeType:
    if found := _ATTRIBUTE_TYPES.get(re.sub(r"[\W_]", "", name(value).lower())):
        return found
    listed = ", ".join(dict.fromkeys(_ATTRIBUTE_TYPES.values()))
    raise ValueError(f"an aclnn function takes no attribute of {value!r}. Write one of: {listed}.")


def default_of(type_: AttributeType) -> tuple[Callable[[Any], Value], Value]:
    """How an attribute's default is read, and what it is if none is given."""
    kinds: dict[str, Callable[[Any], Any]] = {"bool": truth, "float": real, "int": integer}
    if type_ == "string":
        return text, ""
    if type_ in kinds:
        zero = kinds[type_]("0")
        return (lambda value: zero if value == "" else kinds[type_](value)), zero
    return list_of(kinds[type_.removeprefix("list_")]), ()
