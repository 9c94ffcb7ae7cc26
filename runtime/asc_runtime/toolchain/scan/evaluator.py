"""Follows a kernel's statements with what is known of it before it runs.

It enters the functions and methods that the text defines. What it is not sure of becomes unknown.
"""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from tree_sitter import Node

from asc_runtime.toolchain.scan.symbols import (
    Definition,
    Instance,
    Named,
    Scope,
    declarations,
    descendants,
    function_declarator,
    last_part,
    name_of,
)
from asc_runtime.toolchain.scan.syntax import text_of, value_of

_MOST_CALLS = 5_000
_MOST_DEPTH = 12
_CLASSES = ("class_specifier", "struct_specifier")
_LOOPS = ("for_statement", "for_range_loop", "while_statement", "do_statement")
_CHANGES = ("assignment_expression", "update_expression")
_THIS = "this"


class Observer(Protocol):
    """Hears of each function that is entered, and of the objects and methods not in the text."""

    def entered(self, function: str) -> None: ...

    def made(self, instance: Instance, arguments: Sequence[Any], node: Node) -> None: ...

    def called(self, on: Instance, method: Named, arguments: Sequence[Any], node: Node) -> None: ...

    def save(self) -> Any:
        """Its state, before paths part."""

    def restore(self, *states: Any) -> None:
        """Takes a state that is true whichever of these came about."""


class Evaluator:
    def __init__(self, root: Node, observer: Observer) -> None:
        self._observer = observer
        self._globals: Scope = ChainMap()
        self._classes: dict[str, list[Definition]] = {}
        self._functions: dict[tuple[str, str], list[Definition]] = {}
        self._calls = self._depth = self._doubt = 0
        self._results: list[Any] = []
        self._learn(root, "")

    def run(self, function: str) -> None:
        """Follows a function, with arguments that are not known."""
        self._calls = self._depth = self._doubt = 0
        for each in self._functions.get(("", function), ()):
            self._enter(each, (), (), self._globals)

    def _learn(self, parent: Node, owner: str) -> None:
        for each in declarations(parent):
            node = each.node
            if node.type == "function_definition" and (found := function_declarator(node)):
                inner = found.child_by_field_name("declarator")
                scope = inner and inner.child_by_field_name("scope")
                key = owner or text_of(scope).partition("<")[0].strip(), name_of(found)
                self._functions.setdefault(key, []).append(each)
            elif node.type in _CLASSES and (body := node.child_by_field_name("body")):
                name = name_of(node.child_by_field_name("name"))
                self._classes.setdefault(name, []).append(each)
                self._learn(body, name)
            elif not each.template_parameters:
                self._learn_constants(node, is_member=bool(owner))

    def _learn_constants(self, node: Node, *, is_member: bool) -> None:
        declared: Scope = self._globals.new_child()
        for enum in descendants(node, "enumerator_list"):
            for each in enum.named_children:
                declared[name_of(each)] = self._value(each.child_by_field_name("value"), declared)
        if not is_member or any(text_of(each) == "static" for each in node.children):
            self._execute(node, declared)
        for name, value in declared.maps[0].items():
            # Namespaces and classes are not told apart, so a name with two values has none.
            self._globals[name] = value if self._globals.get(name, value) == value else None

    def _execute(self, node: Node, scope: Scope) -> bool:
        """Returns whether the function has surely returned."""
        match node.type:
            case "compound_statement" | "else_clause" | "case_statement":
                inner = scope.new_child()
                return any(self._execute(each, inner) for each in node.named_children)
            case "declaration" | "field_declaration":
                self._declare(node, scope)
            case "alias_declaration" | "type_definition":
                name = node.child_by_field_name("name") or node.child_by_field_name("declarator")
                scope[name_of(name)] = self._value(node.child_by_field_name("type"), scope)
            case "expression_statement" | "return_statement":
                value = self._value(next(iter(node.named_children), None), scope)
                if node.type == "return_statement":
                    self._results.append(value)
                    return True
            case "if_statement":
                return self._choose(node, scope)
            case "switch_statement":
                self._either([*node.named_children[-1].named_children, None], node, scope)
            case kind if kind in _LOOPS:
                self._either([node.child_by_field_name("body"), None], node, scope.new_child())
        return False

    def _choose(self, node: Node, scope: Scope) -> bool:
        clause = node.child_by_field_name("condition")
        condition = self._value(clause and clause.child_by_field_name("value"), scope)
        arms = [node.child_by_field_name(each) for each in ("consequence", "alternative")]
        if not isinstance(condition, int):
            self._either(arms, node, scope)
            return False
        taken = arms[not condition]
        return taken is not None and self._execute(taken, scope)

    def _either(self, arms: Iterable[Node | None], whole: Node, scope: Scope) -> None:
        for change in descendants(whole, *_CHANGES):
            self._assign(change.named_children[0], None, scope)
        before, after = self._observer.save(), []
        self._doubt += 1
        for arm in arms:
            self._observer.restore(before)
            if arm is None or not self._execute(arm, scope):
                after.append(self._observer.save())
        self._doubt -= 1
        self._observer.restore(*after or [before])

    def _declare(self, node: Node, scope: Scope) -> None:
        type_ = self._value(node.child_by_field_name("type"), scope)
        for declarator in node.children_by_field_name("declarator"):
            given = declarator.child_by_field_name("value")
            given = given or declarator.child_by_field_name("parameters")  # As `T x(a, b)` parses.
            if (following := declarator.next_named_sibling) and node.type == "field_declaration":
                is_value = following in node.children_by_field_name("default_value")
                given = following if is_value else None
            is_list = given is not None and given.type.endswith("_list")
            parts = given.named_children if given and is_list else filter(None, [given])
            values = [self._value(each, scope) for each in parts]
            is_class = isinstance(type_, Named) and type_.size is None
            if is_class and (is_list or not given) and declarator.type != "pointer_declarator":
                scope[name_of(declarator)] = self._make(type_, values, node)
            else:
                scope[name_of(declarator)] = _as(type_, values[0]) if len(values) == 1 else None

    def _make(self, type_: Named, arguments: Sequence[Any], node: Node) -> Instance:
        instance = Instance(type_, self._globals.new_child())
        instance.members[_THIS] = instance
        found = self._classes.get(type_.name, ())
        if len(found) != 1 or self._depth > _MOST_DEPTH:
            self._observer.made(instance, arguments, node)
            return instance
        self._bind(found[0].template_parameters, type_.arguments, instance.members)
        self._depth += 1
        for each in declarations(found[0].node.named_children[-1]):
            declarator = each.node.child_by_field_name("declarator")
            if not (declarator and declarator.type == "function_declarator"):
                self._execute(each.node, instance.members)
        self._depth -= 1
        self._invoke((type_.name, type_.name), (), arguments, instance.members)
        return instance

    def _bind(self, parameters: Sequence[Node], values: Sequence[Any], scope: Scope) -> None:
        for index, each in enumerate(parameters):
            default = each.child_by_field_name("default_value")
            default = default or each.child_by_field_name("default_type")
            is_given = index < len(values)
            scope[name_of(each)] = values[index] if is_given else self._value(default, scope)

    def _invoke(
        self, key: tuple[str, str], types: Sequence[Any], arguments: Sequence[Any], outer: Scope
    ) -> Any:
        found = self._functions.get(key, [])
        if len(found) > 1:
            found = [each for each in found if len(_parameters(each)) == len(arguments)]
        return self._enter(found[0], types, arguments, outer) if len(found) == 1 else None

    def _enter(
        self, function: Definition, types: Sequence[Any], arguments: Sequence[Any], outer: Scope
    ) -> Any:
        body = function.node.child_by_field_name("body")
        if body is None or self._depth > _MOST_DEPTH or self._calls > _MOST_CALLS:
            return None
        self._observer.entered(name_of(function_declarator(function.node)))
        scope = outer.new_child()
        # A method that is defined outside its class repeats the class's template parameters.
        own = [each for each in function.template_parameters if name_of(each) not in outer.maps[0]]
        self._bind(own, types, scope)
        self._bind(_parameters(function), arguments, scope)
        callers, self._results = self._results, []
        self._calls, self._depth = self._calls + 1, self._depth + 1
        for each in descendants(function.node, "field_initializer"):
            values = [self._value(v, scope) for v in each.named_children[-1].named_children]
            if len(values) == 1 and not isinstance(outer.get(name_of(each.children[0])), Instance):
                outer[name_of(each.children[0])] = values[0]
        self._execute(body, scope)
        self._depth -= 1
        results, self._results = self._results, callers
        return results[0] if len(results) == 1 else None

    def _value(self, node: Node | None, scope: Scope) -> Any:
        return value_of(node, lambda each: self._other_value(last_part(each), scope))

    def _other_value(self, node: Node, scope: Scope) -> Any:
        def part(field: str) -> Any:
            return self._value(node.child_by_field_name(field), scope)

        match node.type:
            case "identifier" | "type_identifier" | "field_identifier" | "primitive_type" | "this":
                return scope.get(text_of(node), Named(text_of(node)))
            case "template_type" | "template_function" | "template_method":
                given = node.named_children[-1].named_children
                return Named(name_of(node), [self._value(each, scope) for each in given])
            case "sizeof_expression":
                measured = part("type") or part("value")
                return measured.size if isinstance(measured, Named) else None
            case "cast_expression":
                return _as(part("type"), part("value"))
            case "parameter_declaration":
                return part("type")
            case "pointer_expression" | "subscript_expression":
                if isinstance(pointed := part("argument"), Instance):
                    return pointed
                if text_of(node).startswith("&"):
                    self._assign(node.named_children[0], None, scope)
            case "field_expression":
                owner = part("argument")
                name = name_of(node.child_by_field_name("field"))
                return owner.members.maps[0].get(name) if isinstance(owner, Instance) else None
            case "assignment_expression" | "update_expression":
                is_plain = text_of(node.child_by_field_name("operator")) == "="
                value = part("right")
                self._assign(node.named_children[0], value if is_plain else None, scope)
            case "call_expression" | "compound_literal_expression":
                return self._call(node, scope)
        return None

    def _assign(self, target: Node, value: Any, scope: Scope) -> None:
        name = name_of(target)
        if target.type == "field_expression":
            owner = self._value(target.child_by_field_name("argument"), scope)
            name = name_of(target.child_by_field_name("field"))
            scope = owner.members if isinstance(owner, Instance) else ChainMap()
        elif target.type != "identifier":
            return
        names = next((each for each in scope.maps if name in each), None)
        if names is not None and not isinstance(names[name], Instance):
            names[name] = None if self._doubt and isinstance(value, int) else value

    def _call(self, node: Node, scope: Scope) -> Any:
        callee, given = node.named_children[0], node.named_children[-1].named_children
        arguments = [self._value(each, scope) for each in given]
        owner = None
        if callee.type == "field_expression":
            owner = self._value(callee.child_by_field_name("argument"), scope)
            if not isinstance(owner, Instance):
                return None
            callee = callee.named_children[-1]
        named = self._value(callee, scope) if owner is None else self._method(callee, scope)
        if named == Named("GetTPipePtr"):
            return Instance(Named("TPipe"))
        if not isinstance(named, Named):
            return None
        if owner is None and (named.size or named.name == "static_cast"):
            type_ = named.arguments[0] if named.arguments else named
            return _as(type_, arguments[0]) if len(arguments) == 1 else None
        this = owner or scope.get(_THIS)
        if this and (this.type.name, named.name) in self._functions:
            key, outer = (this.type.name, named.name), this.members
        elif owner:
            return self._observer.called(owner, named, arguments, node)
        elif ("", named.name) in self._functions:
            key, outer = ("", named.name), self._globals
        else:
            return self._make(named, arguments, node) if named.name == "LocalTensor" else None
        for function in self._functions[key]:
            for parameter, argument in zip(_parameters(function), given, strict=False):
                if "&" in (written := text_of(parameter)) and "const" not in written:
                    self._assign(argument, None, scope)
        return self._invoke(key, named.arguments, arguments, outer)

    def _method(self, node: Node, scope: Scope) -> Any:
        node = last_part(node)
        return self._value(node, scope) if node.named_children else Named(text_of(node))


def _as(type_: Any, value: Any) -> Any:
    """An integer that its type cuts short is not known."""
    size = type_.size if isinstance(type_, Named) else None
    return None if size and isinstance(value, int) and value >= 1 << 8 * size else value


def _parameters(function: Definition) -> list[Node]:
    declarator = function_declarator(function.node)
    listed = declarator and declarator.child_by_field_name("parameters")
    return listed.named_children if listed else []
