"""Reads and writes ASC-IR as MLIR text."""

import io
import re
from typing import Any, NoReturn

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser, ParserState
from xdsl.printer import Printer
from xdsl.utils.exceptions import DiagnosticException, ParseError
from xdsl.utils.lexer import Input, Token
from xdsl.utils.mlir_lexer import MLIRLexer, MLIRToken, MLIRTokenKind, StringLiteral

from asc_ir.dialect import AscContext
from asc_ir.traversal import deep_stack, walk

MAX_NESTING = 256
"""Of brackets of any kind. A kernel's own limit leaves room for what the passes add."""
MAX_ALIASES = 256
"""That one alias stands for, with each counted as often as it is used."""
_BAD_STRING = (
    r"this string does not end. Close it, and escape only \", \\, \n, \t or two hex digits."
)
_NO_OP_IN_XDSL = "Could not parse entire input!"
_NO_OP = "an op is expected here. ASC-IR holds functions, each a `func.func`."
_BRACKET = re.compile(
    r'"(?:\\["nt\\]|\\[0-9A-Fa-f]{2}|[^"\\\n\v\f])*+"|(?P<quote>")|//.*|->'
    r"|(?P<opens>[({\[<])|(?P<closes>[)}\]>])"
)


class IRError(Exception):
    """Text that is not valid ASC-IR. The message shows the place."""


class _Aliases(dict[str, Attribute]):
    """A few lines of aliases, each twice the one before, could stand for terabytes."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}
        self.used = 0

    def __getitem__(self, name: str) -> Attribute:
        self.used += self._counts[name]
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Attribute) -> None:
        self._counts[name] = self.used + 1
        super().__setitem__(name, value)


class _Lexer(MLIRLexer):
    def _lex_string_literal(self, start_pos: int) -> MLIRToken:
        """xDSL prints text that is not ASCII with escapes, and would read those as bytes."""
        token = super()._lex_string_literal(start_pos)
        try:
            StringLiteral.from_span(token.span).bytes_contents.decode()
        except UnicodeDecodeError:
            raise ParseError(token.span, "this string is not UTF-8. Correct its escapes.") from None
        return Token(MLIRTokenKind.STRING_LIT, token.span)


class _Parser(Parser):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(AscContext(), "", file)
        self._parser_state = ParserState(_Lexer(Input(text, file)))
        self.attribute_aliases = self._aliases = _Aliases()
        self._start_of_op = 0
        self._starts: dict[Operation, int] = {}

    def _parse_alias_def(self) -> None:
        self._aliases.used, start = 0, self.pos
        super()._parse_alias_def()  # type: ignore[no-untyped-call]
        if self._aliases.used > MAX_ALIASES:
            self.raise_error(f"this alias stands for over {MAX_ALIASES} others. Use fewer.", start)

    def parse_operation(self) -> Operation:
        start = self._start_of_op = self.pos
        try:
            op = super().parse_operation()
        except (ValueError, OverflowError) as error:  # As from a type with a parameter too few.
            self.raise_error(f"a type or a number of this op is malformed: {error}", start)
        except DiagnosticException as error:
            self.raise_error(str(error), start)
        self._starts[op] = start
        return op

    def refuse(self, op: Operation, cause: str) -> NoReturn:
        """An op that the text only implies, as it may a terminator, is shown by its parent."""
        while op not in self._starts and (parent := op.parent_op()):
            op = parent
        self.raise_error(cause, self._starts.get(op, 0))

    def _get_op_by_name(self, name: str) -> type[Operation]:
        """xDSL would point at what follows the name, which may be on the next line."""
        try:
            return super()._get_op_by_name(name)
        except ParseError:
            self.raise_error(f"there is no op '{name}'. Check its spelling.", self._start_of_op)

    def parse_dense_int_or_fp_elements_attr(self, *_: Any, **__: Any) -> NoReturn:
        """xDSL would allocate all its elements."""
        self.raise_error("no op of ASC-IR takes a dense attribute. Remove it.")


def _check_brackets_and_quotes(text: str, file: str) -> None:
    """On a string that it cannot read, xDSL's lexer takes exponential time."""
    depth = 0
    for found in _BRACKET.finditer(text):
        depth = max(depth + bool(found["opens"]) - bool(found["closes"]), 0)
        if found["quote"] or depth > MAX_NESTING:
            line = text.count("\n", 0, found.start()) + 1
            cause = (
                _BAD_STRING
                if found["quote"]
                else f"nested more than {MAX_NESTING} deep. Flatten it."
            )
            raise IRError(f"{file}:{line}: {cause}")


def parse_module(text: str, file: str = "<input>") -> ModuleOp:
    """Parses and verifies a module."""
    _check_brackets_and_quotes(text, file)
    try:
        with deep_stack():
            parser = _Parser(text.removeprefix("\ufeff"), file)
            module = parser.parse_module()
            _verify(module, parser)
            _check_dominance(module, parser)
    except ParseError as error:
        raise IRError(str(error).rstrip().replace(_NO_OP_IN_XDSL, _NO_OP)) from None
    except DiagnosticException as error:  # From an alias of a type or an attribute.
        raise IRError(f"{file}: {error}") from None
    return module


def _verify(module: Operation, parser: _Parser) -> None:
    """Op by op, since xDSL's error does not tell which has failed."""
    for op in module.walk(region_first=True):
        try:
            for block in (block for each in op.regions for block in each.blocks):
                if block.is_empty:  # No op of its own could say that it lacks a terminator.
                    block.verify()
            op.verify(verify_nested_ops=False)
        except DiagnosticException as error:
            parser.refuse(op, str(error))


def _check_dominance(module: Operation, parser: _Parser) -> None:
    """xDSL lets a value be used before its definition, which no C++ could express."""
    defined: set[SSAValue] = set()
    for op in walk(module):
        for operand in op.operands:
            if operand not in defined:
                parser.refuse(op, "an operand is used before it is defined")
        defined.update(op.results)
        defined.update(arg for each in op.regions for block in each.blocks for arg in block.args)


def print_module(module: ModuleOp) -> str:
    stream = io.StringIO()
    with deep_stack():
        Printer(stream).print_op(module)
    return stream.getvalue() + "\n"
