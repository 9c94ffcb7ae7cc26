"""Gives entries their meaning, as operators."""

from dataclasses import replace
from typing import Any, Literal

from asc.opdef import values
from asc.opdef.entries import Entry
from asc_catalog.errors import suggest
from asc_codegen.aclnn.model import Attribute, Chip, Choices, Operator, Port, Presence
from asc_codegen.aclnn.vocabulary import MODELLED_CHIPS, dtype_named, format_named

_ASPECTS = ("dtype", "format", "shape")
_HCCL_SERVERS = ("aicpu", "aicore", "ccu")
_OPERATOR_KEYS = (
    "op input_desc output_desc attr chips format_match_mode launch_with_zero_ele_output_tensors"
    " hccl_group hccl_server_type language comment".split()
)
_PORT_KEYS = (
    "name param_type type type_list format format_list version value_depend scalar scalar_list"
    " to_type to_input follow follow_dtype follow_format follow_shape auto_contiguous"
    " ignore_contiguous output_shape_depend_on_compute init_value comment".split()
)
_ATTRIBUTE_KEYS = ("name", "type", "param_type", "default_value", "version", "comment")


def operator_of(entry: Entry) -> Operator:
    entry.check_keys(_OPERATOR_KEYS)
    inputs, outputs = ([*map(_port, entry.children(key))] for key in ("input_desc", "output_desc"))
    chips = {each.name: each for each in (_chip(entry, chip) for chip in _chip_entries(entry))}
    servers: dict[str, int] = entry.read("hccl_server_type", _servers, {})
    formats = entry.read("format_match_mode", values.one_of("default", "strict"), "default")
    return Operator(
        entry.require("op", values.name),
        entry.location,
        inputs,
        outputs,
        [*map(_attribute, entry.children("attr"))],
        [replace(e, hccl_server=servers.get(e.name, servers.get("*"))) for e in chips.values()],
        has_strict_formats=formats == "strict",
        launches_when_empty=entry.read("launch_with_zero_ele_output_tensors", values.truth, False),
        hccl_groups=entry.read("hccl_group", values.list_of(str), ()),
    )


def _chip_entries(operator: Entry) -> list[Entry]:
    """A chip is its name, or an entry with the inputs and outputs that differ there."""
    listed = operator.get("chips") or list(MODELLED_CHIPS)
    if not isinstance(listed, list):
        listed = operator.require("chips", values.list_of(str))
    return [e if isinstance(e, Entry) else Entry(operator.location, [("name", e)]) for e in listed]


def _chip(operator: Entry, entry: Entry) -> Chip:
    entry.check_keys(("name", "input_desc", "output_desc"))
    sides = []
    for key in ("input_desc", "output_desc"):
        common = operator.children(key)
        names = [each.require("name", values.name) for each in common]
        own = {each.require("name", values.name): each for each in entry.children(key)}
        for name in own.keys() - names:
            raise own[name].error(f"the operator has no '{name}'. {suggest(name, names)}")
        sides.append(
            [_port(_merged(e, own.get(name))) for name, e in zip(names, common, strict=True)]
        )
    return Chip(entry.require("name", values.name).lower(), entry.location, sides[0], sides[1])


def _merged(common: Entry, own: Entry | None) -> Entry:
    if own is None:
        return common
    replaced = {key.removesuffix("_list") for key in own if key.startswith(("type", "format"))}
    if own.keys() & {"auto_contiguous", "ignore_contiguous"}:
        replaced |= {"auto_contiguous", "ignore_contiguous"}
    kept = [each for each in common.items() if each[0].removesuffix("_list") not in replaced]
    return Entry(own.location, [*kept, *own.items()])


def _port(entry: Entry) -> Port:
    entry.check_keys(_PORT_KEYS)
    follow = entry.read("follow", values.name, "")
    follows = {each: entry.read(f"follow_{each}", values.name, follow) for each in _ASPECTS}
    form: Literal["tensor", "scalar", "scalar_list"] = "tensor"
    if chosen := _either(entry, "scalar", "scalar_list"):
        form = "scalar" if chosen == "scalar" else "scalar_list"
    contiguity: Literal["auto", "ignore"] | None = None
    if chosen := _either(entry, "auto_contiguous", "ignore_contiguous"):
        contiguity = "auto" if chosen == "auto_contiguous" else "ignore"
    if entry.read("init_value", values.integer, 0):
        raise entry.error("an InitValue other than 0 is not supported. Fill it in the kernel.")
    presences: tuple[Presence, ...] = ("required", "optional", "dynamic")
    return Port(
        entry.require("name", values.name),
        entry.location,
        entry.read("param_type", values.one_of(*presences), presences[0]),
        _choices(entry, "type"),
        _choices(entry, "format"),
        entry.read("version", values.version, None),
        form,
        value_depend=entry.read("value_depend", _depends, False),
        to_dtype=entry.read("to_type", lambda value: dtype_named(values.text(value)), None),
        to_input=entry.read("to_input", values.name, None),
        follows={aspect: name for aspect, name in follows.items() if name},
        contiguity=contiguity,
        shape_depends_on_compute=entry.read("output_shape_depend_on_compute", values.truth, False),
        is_zeroed=entry.get("init_value") is not None,
    )


def _either(entry: Entry, *keys: str) -> str | None:
    given = [each for each in keys if entry.read(each, values.truth, False)]
    if len(given) > 1:
        raise entry.error(f"`{given[0]}` and `{given[1]}` exclude each other. Keep one.")
    return given[0] if given else None


def _choices(entry: Entry, key: str) -> Choices:
    convert = values.list_of(dtype_named if key == "type" else format_named)
    none: tuple[str, ...] = ()
    paired, free = (entry.read(each, convert, none) for each in (key, f"{key}_list"))
    if paired and free:
        raise entry.error(f"`{key}` and `{key}_list` exclude each other. Keep one.")
    return Choices(paired or free, is_free=bool(free))


def _depends(value: Any) -> bool:
    return values.one_of("required", "optional", "true", "false")(value) != "false"


def _attribute(entry: Entry) -> Attribute:
    entry.check_keys(_ATTRIBUTE_KEYS)
    type_ = entry.read("type", values.attribute_type, None)
    return Attribute(
        entry.require("name", values.name),
        entry.location,
        type_,
        entry.read("param_type", values.one_of("required", "optional"), "") == "optional",
        entry.read("default_value", *values.default_of(type_)) if type_ else 0,
        entry.read("version", values.version, None),
    )


def _servers(value: Any) -> dict[str, int]:
    by_chip = value if isinstance(value, dict) else {"*": value}
    convert = values.one_of(*_HCCL_SERVERS)
    return {chip.lower(): _HCCL_SERVERS.index(convert(each)) for chip, each in by_chip.items()}
