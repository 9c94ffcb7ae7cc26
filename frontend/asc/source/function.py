"""A Python function together with its source text."""

from __future__ import annotations

import ast
import functools
import hashlib
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple, get_origin

from asc.errors import CompileError, Place
from asc.language.bases import Tensor
from asc.language.core.constexpr import Constant
from asc.language.core.dtype import DataType
from asc.language.core.ir_value import GlobalAddress
from asc.source.with_loops import added_names, rewrite_with_loops
from asc_catalog.scalars import SCALARS

FunctionNode = ast.FunctionDef | ast.Lambda
Annotation = DataType | type[Constant[Any]] | type[GlobalAddress] | type[Tensor] | None
"""What an annotation asks for: a scalar's dtype, a constant, an address, a tensor, or nothing."""

MOST_THREADS = 2048

_BUILTIN_DTYPES: Mapping[object, str] = {int: "int32", float: "float32", bool: "bool"}


class VectorMark(NamedTuple):
    """What `@asc.jit(vf=...)` says of a function."""

    kind: str
    max_threads: int | None

    @classmethod
    def of(cls, kind: object, max_threads: object) -> VectorMark | None:
        if kind not in (None, "simd", "simt"):
            raise ValueError(f'vf={kind!r} is not valid. Give "simd" or "simt".')
        if max_threads is not None and kind != "simt":
            raise ValueError('only a SIMT function has max_threads. Add vf="simt".')
        if max_threads is None:
            return cls(str(kind), None) if kind else None
        if type(max_threads) is not int or not 1 <= max_threads <= MOST_THREADS:
            raise ValueError(f"max_threads={max_threads!r} is not valid. Give 1 to {MOST_THREADS}.")
        return cls("simt", max_threads)


class SourceFunction:
    """The file is read at once, so that a later edit of it cannot change the function."""

    vector: VectorMark | None = None

    def __init__(self, fn: FunctionType, scope: Mapping[str, Any] | None = None) -> None:
        """`scope` has the local names that postponed annotations may use."""
        self.fn = fn
        self.file = fn.__code__.co_filename
        self.first_line = fn.__code__.co_firstlineno
        linecache.checkcache(self.file)
        self._lines = linecache.getlines(self.file, fn.__globals__)
        written = inspect.get_annotations(fn).items()
        self.annotations = {
            name: _interpret(each, fn, scope or {}) for name, each in written if name != "return"
        }

    @property
    def name(self) -> str:
        return self.fn.__name__

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.fn, follow_wrapped=False)

    @functools.cached_property
    def node(self) -> FunctionNode:
        """The function's syntax tree, with the line numbers of its file."""
        found = [*_definitions(_parse("".join(self._lines)), self.fn.__code__)]
        if len(found) != 1:
            raise CompileError(
                f"{self.file}:{self.first_line}: the source of '{self.name}' cannot be read."
                " Define it with `def`, in a file or a notebook cell, and not through exec or at"
                " the plain Python prompt."
            )
        return rewrite_with_loops(found[0]) if self._may_have_with(found[0]) else found[0]

    @property
    def added_names(self) -> frozenset[str]:
        """The local names that `node` has, and the function's code does not."""
        return added_names(self.node) if self._may_have_with(self.node) else frozenset()

    def _may_have_with(self, node: FunctionNode) -> bool:
        return any("with" in line for line in self._lines[self.first_line : node.end_lineno])

    @functools.cached_property
    def digest(self) -> str:
        """Changes with the text and the annotations, but not with the file's name or place."""
        text = "".join(self._lines[self.first_line - 1 : self.node.end_lineno])
        parts = (self.fn.__qualname__, text, repr(self.annotations), self.vector)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def line(self, number: int) -> str:
        return self._lines[number - 1].rstrip("\r\n") if 0 < number <= len(self._lines) else ""

    def place(self, node: ast.AST, function: str) -> Place:
        """The first line of a node. Its offsets count bytes, and a place's count characters."""
        span: Any = node
        text = self.line(span.lineno)
        encoded = text.encode()
        end = span.end_col_offset if span.end_lineno == span.lineno else len(encoded)
        start, end = (len(encoded[:each].decode()) for each in (span.col_offset, end))
        return Place(self.file, span.lineno, function, text, start, end)


class BoundFunction:
    """A `SourceFunction` with its `self`, as `types.MethodType` is for a plain function."""

    def __init__(self, function: SourceFunction, instance: object) -> None:
        self.__func__ = function
        self.__self__ = instance


METHODS = (BoundFunction, MethodType)


@functools.lru_cache(maxsize=16)
def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran the file.
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _definitions(parent: ast.AST, code: CodeType) -> Iterator[FunctionNode]:
    """The nodes that a code object may have come from."""
    line = code.co_firstlineno
    for node in ast.iter_child_nodes(parent):
        decorators = getattr(node, "decorator_list", ())
        first = getattr(decorators[0] if decorators else node, "lineno", line)
        if not first <= line <= getattr(node, "end_lineno", line):
            continue
        is_def = isinstance(node, ast.FunctionDef) and node.name == code.co_name
        is_lambda = isinstance(node, ast.Lambda) and _is_body_of(node, code)
        if isinstance(node, FunctionNode) and first == line and (is_def or is_lambda):
            yield node
        else:
            yield from _definitions(node, code)


def _is_body_of(node: ast.Lambda, code: CodeType) -> bool:
    body = node.body
    span = body.lineno, body.end_lineno, body.col_offset, body.end_col_offset
    return code.co_name == "<lambda>" and span in code.co_positions()


def _interpret(annotation: object, fn: FunctionType, scope: Mapping[str, Any]) -> Annotation:
    while isinstance(annotation, str):
        text = annotation
        try:
            annotation = eval(text, fn.__globals__, scope)
        except Exception:  # It names something that is defined later, or only for type checkers.
            return _interpret_text(text)
        if annotation == text:
            return None
    if annotation is Constant or get_origin(annotation) is Constant:
        return Constant
    if annotation is GlobalAddress:
        return GlobalAddress
    if isinstance(annotation, type) and issubclass(annotation, Tensor):
        return annotation if getattr(annotation, "_class_name", "") == "GlobalTensor" else None
    if isinstance(annotation, type) and annotation in _BUILTIN_DTYPES:
        return DataType(_BUILTIN_DTYPES[annotation])
    return annotation if isinstance(annotation, DataType) else None


def _interpret_text(text: str) -> Annotation:
    word = re.split(r"[\[\s]", text, maxsplit=1)[0].rpartition(".")[2]
    if word == "ConstExpr":
        return Constant
    return DataType(word) if word in SCALARS else None
