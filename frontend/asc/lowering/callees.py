"""The Python functions that a kernel can call, and how their parameters are bound."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

from asc.errors import CompileError, Refusal
from asc.language.core.constexpr import Constant
from asc.lowering import python_calls
from asc.lowering.compilation import Compilation, Rule
from asc.lowering.conversions import describe
from asc.lowering.frame import Frame, plain
from asc.lowering.limits import MAX_CALL_DEPTH
from asc.lowering.liveness import Liveness, assigned_in, own_nodes
from asc.source.function import FunctionNode, SourceFunction

_Kind = inspect.Parameter


@dataclass(eq=False)
class Callee:
    """A function with its syntax tree. One that is defined inside a kernel has a `parent`."""

    compilation: Compilation
    source: SourceFunction
    function: object
    """The outermost function, as the object that the kernel reached it through."""
    node: FunctionNode
    signature: inspect.Signature
    parent: Frame | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Lets a builtin such as `map` call an inner function."""
        assert self.parent is not None
        return self.compilation.call(self.parent, self, [*args], kwargs)

    @property
    def title(self) -> str:
        return getattr(self.node, "name", "<lambda>")

    @cached_property
    def body(self) -> Sequence[ast.stmt]:
        if isinstance(self.node, ast.FunctionDef):
            return self.node.body
        return [ast.copy_location(ast.Return(self.node.body), self.node.body)]

    @cached_property
    def constants(self) -> frozenset[str]:
        """The parameters that are annotated with ConstExpr."""
        annotations = {} if self.parent else self.source.annotations
        return frozenset(name for name, each in annotations.items() if each is Constant)

    @cached_property
    def _scope(self) -> tuple[frozenset[str], Liveness]:
        if self.parent:
            return assigned_in(self.body).union(self.signature.parameters), Liveness(self.body)
        code = self.source.fn.__code__
        # From Python 3.12 the code also lists the targets of comprehensions, which are their own.
        listed = frozenset((*code.co_varnames, *code.co_cellvars))
        if not listed.isdisjoint((*code.co_names, *code.co_freevars)):
            listed &= assigned_in(self.body).union(self.signature.parameters)
        return listed | self.source.added_names, Liveness(self.body)

    def error(self, line: int, message: str) -> CompileError:
        """An error at the `return` that stands on a line."""
        returns = (each for each in own_nodes(self.body) if isinstance(each, ast.Return))
        node = next(each for each in returns if each.lineno == line)
        return CompileError(message, [self.source.place(node, self.title)])

    def new_frame(self) -> Frame:
        return Frame(
            self.compilation, self.source, self.function, self.title, *self._scope, self.parent
        )

    def bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """Each parameter's value, in order."""
        try:
            bound = self.signature.bind(*args, **kwargs)
        except TypeError as error:
            names = ", ".join(self.signature.parameters)
            raise Refusal(f"{self.title}({names}) cannot be called like this: {error}.") from None
        values = {}
        for position, (name, parameter) in enumerate(self.signature.parameters.items()):
            value = values[name] = (
                bound.arguments[name] if name in bound.arguments else self._default(parameter)
            )
            wants_constant = name in self.constants and not isinstance(value, Callee)
            if wants_constant and python_calls.has_run_time(self.compilation, value):
                raise Refusal(
                    f"'{name}' of {self.title} is a ConstExpr, but gets {describe(value)}."
                    " Pass a constant, or take the annotation away.",
                    name if name in kwargs else position,
                )
        return values

    def _default(self, parameter: inspect.Parameter) -> Any:
        if parameter.kind in (_Kind.VAR_POSITIONAL, _Kind.VAR_KEYWORD):
            return () if parameter.kind is _Kind.VAR_POSITIONAL else {}
        if self.parent is None:
            for attribute in ("__defaults__", "__kwdefaults__"):
                self.compilation.captures.read("defaults", self.function, attribute)
        return plain(parameter.default)

    @contextmanager
    def on_stack(self, key: Hashable) -> Iterator[None]:
        """`key` tells one specialisation from another, so recursion on constants is allowed."""
        stack = self.compilation.call_stack
        if key in stack:
            raise Refusal(
                f"{self.title} calls itself, and a core has no stack for recursion. Write a loop,"
                " or recurse on a ConstExpr parameter."
            )
        if len(stack) >= MAX_CALL_DEPTH:
            raise Refusal(
                f"calls are nested more than {MAX_CALL_DEPTH} deep. If this is recursion, write a"
                " loop."
            )
        stack.append(key)
        try:
            yield
        finally:
            stack.pop()


def callee_of(compilation: Compilation, function: SourceFunction | FunctionType) -> Callee:
    """A function that was defined outside the kernel."""
    key = id(function)
    if key not in compilation.callees:
        if isinstance(function, SourceFunction):
            source = function
        else:
            source = compilation.captures.read("source", function, "__code__")
        callee = Callee(compilation, source, function, source.node, source.signature)
        compilation.callees[key] = callee
    return compilation.callees[key]


def _inner_function(frame: Frame, node: FunctionNode) -> Callee:
    written = node.args
    positional = [(each, _Kind.POSITIONAL_ONLY) for each in written.posonlyargs]
    positional += [(each, _Kind.POSITIONAL_OR_KEYWORD) for each in written.args]  # type: ignore[misc]
    defaults = [None] * (len(positional) - len(written.defaults)) + written.defaults
    declared: list[tuple[ast.arg | None, Any, ast.expr | None]] = [
        *((*each, default) for each, default in zip(positional, defaults, strict=True)),
        (written.vararg, _Kind.VAR_POSITIONAL, None),
        *(
            (a, _Kind.KEYWORD_ONLY, d)
            for a, d in zip(written.kwonlyargs, written.kw_defaults, strict=True)
        ),
        (written.kwarg, _Kind.VAR_KEYWORD, None),
    ]
    parameters = [
        inspect.Parameter(
            arg.arg, kind, default=frame.evaluate(default) if default else _Kind.empty
        )
        for arg, kind, default in declared
        if arg
    ]
    signature = inspect.Signature(parameters)
    callee = Callee(frame.compilation, frame.source, frame.function, node, signature, frame)
    return frame.compilation.born(callee)


def _define(frame: Frame, node: ast.FunctionDef) -> None:
    decorators = [frame.evaluate(each) for each in node.decorator_list]
    function: Any = _inner_function(frame, node)
    for decorator in reversed(decorators):
        if getattr(decorator, "__module__", None) != "asc.runtime.jit":  # It is compiled anyway.
            function = frame.compilation.call(frame, decorator, [function], {})
    frame.bind(node.name, function)


RULES: dict[type[ast.AST], Rule] = {ast.FunctionDef: _define, ast.Lambda: _inner_function}
