"""The names of a C++ text, and what each stands for where that is known before it runs."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from tree_sitter import Node

from asc_catalog.scalars import SCALARS
from asc_runtime.toolchain.scan.syntax import text_of

Scope: TypeAlias = ChainMap[str, Any]
"""A value is an int, a `Named`, an `Instance`, or None where it is not known."""

_NAMES = ("identifier", "field_identifier", "type_identifier", "primitive_type")
_BYTES = {each.cpp: each.bits // 8 for each in SCALARS.values() if each.bits >= 8}
_BYTES |= {"char": 1, "short": 2, "int": 4, "unsigned": 4, "long": 8, "size_t": 8}


class Named(NamedTuple):
    """A type or an enumerator, with no namespace: `TQue` with its arguments, or `VECIN`."""

    name: str
    arguments: Sequence[Any] = ()

    @property
    def size(self) -> int | None:
        return _BYTES.get(self.name)


@dataclass(eq=False)
class Instance:
    """An object of a class. A pointer to it, or an array of such, stands for it too."""

    type: Named
    members: Scope = field(default_factory=ChainMap)


class Definition(NamedTuple):
    """A function or a class."""

    node: Node
    template_parameters: Sequence[Node]


def last_part(node: Node) -> Node:
    """`c<T>` of `a::b::c<T>`."""
    while node.type in ("qualified_identifier", "dependent_name", "type_descriptor"):
        inner = node.child_by_field_name("name") or node.child_by_field_name("type")
        node = inner or node.named_children[-1]
    return node


def name_of(node: Node | None) -> str:
    """The name that a declarator declares, or that a type or a callee has."""
    while node is not None and node.type not in _NAMES:
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        node = inner or next(reversed(node.named_children), None)
    return text_of(node)


def function_declarator(node: Node | None) -> Node | None:
    """That of a definition, past the `*` or `&` of its result."""
    while node is not None and node.type != "function_declarator":
        node = node.child_by_field_name("declarator") or next(reversed(node.named_children), None)
    return node


def declarations(parent: Node) -> Iterator[Definition]:
    """What a file or a class declares, through its namespaces and templates."""
    for node in parent.named_children:
        if node.type == "template_declaration":
            parameters = node.named_children[0].named_children
            yield Definition(node.named_children[-1], parameters)
        elif node.type in ("namespace_definition", "linkage_specification", "declaration_list"):
            yield from declarations(node)
        else:
            yield Definition(node, ())


def descendants(node: Node, *types: str) -> Iterator[Node]:
    pending = [node]
    while pending:
        if (each := pending.pop()).type in types:
            yield each
        pending += each.named_children
