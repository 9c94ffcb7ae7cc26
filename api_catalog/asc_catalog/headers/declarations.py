"""Reads the public declarations of a header, with tree-sitter."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import tree_sitter
import tree_sitter_cpp

from asc_catalog.errors import Location
from asc_catalog.headers.preprocessing import preprocess

_LANGUAGE = tree_sitter.Language(tree_sitter_cpp.language())
_PRIVATE_NAMESPACES = re.compile(
    r"Impl|Detail|Internal|Std|std|__(?!asc_(aicore|simt_vf|simd_vf)$).*"
)
Node = tree_sitter.Node
_IMPLIED = {3510: {"USE_SSBUF": 1}}
"""The macros that CANN's own headers define for an architecture."""


class Parameter(NamedTuple):
    """A parameter or a field, as C++ spells it. A type parameter's type is `typename`."""

    name: str
    type: str
    default: str | None


class Prototype(NamedTuple):
    name: str
    """With its class, but without its namespace."""
    template: tuple[Parameter, ...]
    args: tuple[Parameter, ...]
    result: str
    location: Location


@dataclass
class Declarations:
    """What some headers declare, for any of the chips."""

    functions: dict[str, dict[object, Prototype]] = field(default_factory=dict)
    fields: dict[str, dict[str, Parameter]] = field(default_factory=dict)
    field_types: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    """By the class and the field. A field may be wider on one chip than on another."""
    enums: dict[str, dict[str, int | None]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    places: dict[str, Location] = field(default_factory=dict)
    """Where each struct, class and enum is."""
    macros: dict[str, Location] = field(default_factory=dict)
    """Those that may stand for functions. Their parameters have no types to compare."""

    def read(
        self,
        path: Path,
        architectures: list[int],
        only: Container[str] | None = None,
        **macros: int,
    ) -> None:
        """If `only` is given, it has the namespaces to look in, by their innermost names."""
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        for each in re.finditer(r"(?m)^#define (\w+)(?:\(| \w)", text):
            self.macros.setdefault(
                each[1], Location(str(path), text.count("\n", 0, each.end()) + 1)
            )
        variants = (
            preprocess(text, {"__NPU_ARCH__": each, **_IMPLIED.get(each, {}), **macros})
            for each in architectures
        )
        for variant in dict.fromkeys(variants):
            tree = tree_sitter.Parser(_LANGUAGE).parse(variant.encode())
            _Reader(self, str(path), only).scope(tree.root_node, owner=None, is_public=True)


def parse_prototype(text: str) -> Prototype | None:
    """The function that one declaration declares, if it is one."""
    found = Declarations()
    source = f"struct Owner {{ {preprocess(text, {})}; }};"
    tree = tree_sitter.Parser(_LANGUAGE).parse(source.encode())
    _Reader(found, "").scope(tree.root_node, owner=None, is_public=True)
    return next((each for group in found.functions.values() for each in group.values()), None)


def _text(node: Node | None) -> str:
    return " ".join((node.text or b"").decode().split()) if node else ""


def _declarators(node: Node) -> Iterator[Node]:
    """The chain from a declaration down to its name."""
    child = node.child_by_field_name("declarator")
    while child:
        yield child
        is_reference = child.type.endswith("reference_declarator") and child.named_children
        child = (
            child.named_children[-1] if is_reference else child.child_by_field_name("declarator")
        )


def _typed_name(node: Node, declarators: list[Node]) -> tuple[str, str]:
    """A name, and its type with `*`, `[]` and, unless it is const, `&`."""
    is_const = any(_text(each) == "const" for each in node.children)
    marks = {"pointer": "*", "array": "[]", "reference": "" if is_const else "&", "variadic": "..."}
    kinds = (
        each.type.removeprefix("abstract_").removesuffix("_declarator") for each in declarators
    )
    type_ = _text(node.child_by_field_name("type")) + "".join(marks.get(kind, "") for kind in kinds)
    last = declarators[-1] if declarators else None
    return _text(last) if last and last.type.endswith("identifier") else "", type_


def _parameter(node: Node) -> Parameter:
    default = node.child_by_field_name("default_value") or node.child_by_field_name("default_type")
    if "type_parameter" in node.type:
        name = next((each for each in node.named_children if each.type == "type_identifier"), None)
        return Parameter(_text(name), "typename", _text(default) or None)
    return Parameter(*_typed_name(node, list(_declarators(node))), _text(default) or None)


def _parameters(node: Node | None) -> tuple[Parameter, ...]:
    """Leaves out `(void)`, and the parameters that only switch an overload on."""
    every = list(map(_parameter, node.named_children if node else ()))
    # `enable_if<is_same<PrimT<T>, U>>` makes U the element of T, as `U = PrimT<T>` does.
    conditions = " ".join(f"{p.type}{p.default}" for p in every)
    elements = {u: t for t, u in re.findall(r"is_same<(PrimT<\w+>), (\w+)>", conditions)}
    return tuple(
        p._replace(default=elements.get(p.name, p.default))
        for p in every
        if p.type != "void" and "enable_if" not in f"{p.type}{p.default}"
    )


@dataclass
class _Reader:
    found: Declarations
    file: str
    only: Container[str] | None = None

    def scope(self, body: Node, owner: str | None, is_public: bool) -> None:
        for node in body.named_children:
            if node.type == "access_specifier":
                is_public = _text(node) == "public"
            elif is_public:
                self._declaration(node, owner, ())

    def _declaration(self, node: Node, owner: str | None, template: tuple[Parameter, ...]) -> None:
        name, body = _text(node.child_by_field_name("name")), node.child_by_field_name("body")
        match node.type:
            case "template_declaration":
                parameters = _parameters(node.child_by_field_name("parameters"))
                self._declaration(node.named_children[-1], owner, parameters)
            case "namespace_definition" if body and not _PRIVATE_NAMESPACES.fullmatch(name):
                if self.only is None or name.rpartition("::")[2] in self.only:
                    self.scope(body, None, is_public=True)
                else:
                    for inner in (e for e in body.named_children if e.type == node.type):
                        self._declaration(inner, None, ())
            case "linkage_specification" if body and body.type == "declaration_list":
                self.scope(body, None, is_public=True)
            case "class_specifier" | "struct_specifier" | "union_specifier" if (
                body and name.isidentifier()
            ):
                self.found.places.setdefault(name, self._location(node))
                self.found.fields.setdefault(name, {})
                self.scope(body, name, is_public=node.type != "class_specifier")
            case "enum_specifier" if body:
                self.found.places.setdefault(name, self._location(node))
                self.found.enums.setdefault(name, {}).update(_members(body))
            case "alias_declaration" if not template:
                self.found.aliases.setdefault(name, _text(node.child_by_field_name("type")))
            case "declaration" | "field_declaration" | "function_definition":
                self._function_or_field(node, owner, template)

    def _function_or_field(
        self, node: Node, owner: str | None, template: tuple[Parameter, ...]
    ) -> None:
        chain = list(_declarators(node))
        call = next((each for each in chain if each.type == "function_declarator"), None)
        type_ = node.child_by_field_name("type")
        if call:
            name = re.sub(r"(?<=\w)<.*>$| ", "", _text(call.child_by_field_name("declarator")))
            if "::" not in name and not name.startswith("~"):
                prototype = Prototype(
                    f"{owner}::{name}" if owner else name,
                    template,
                    _parameters(call.child_by_field_name("parameters")),
                    _typed_name(node, chain[: chain.index(call)])[1],
                    self._location(call),
                )
                overloads = self.found.functions.setdefault(prototype.name, {})
                overloads.setdefault(prototype[1:4], prototype)
        elif owner and chain and "static" not in map(_text, node.children):
            self.found.fields[owner].setdefault((member := _parameter(node)).name, member)
            self.found.field_types.setdefault((owner, member.name), set()).add(member.type)
        elif (
            type_
            and type_.type in ("union_specifier", "struct_specifier")
            and not type_.child_by_field_name("name")
            and (body := type_.child_by_field_name("body"))
        ):
            self.scope(body, owner, is_public=True)

    def _location(self, node: Node) -> Location:
        return Location(self.file, node.start_point[0] + 1)


def _members(body: Node) -> Mapping[str, int | None]:
    """A value is None where it is an expression that only a compiler could work out."""
    members: dict[str, int | None] = {}
    value: int | None = -1
    for node in (each for each in body.named_children if each.type == "enumerator"):
        if written := _text(node.child_by_field_name("value")):
            value = members[written] if written in members else integer(written)
        elif value is not None:
            value += 1
        members[_text(node.child_by_field_name("name"))] = value
    return members


def integer(text: str) -> int | None:
    """The value of an integer or bool literal."""
    try:
        return int({"true": "1", "false": "0"}.get(text, text).rstrip("uUlL"), 0)
    except ValueError:
        return None
