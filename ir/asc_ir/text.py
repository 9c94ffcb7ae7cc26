"""Reads and writes ASC-IR as MLIR text."""

import io

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import DiagnosticException, ParseError

from asc_ir.dialect import AscContext
from asc_ir.traversal import walk


class IRError(Exception):
    """Text that is not valid ASC-IR. The message shows the place."""


def parse_module(text: str, file: str = "<input>") -> ModuleOp:
    """Parses and verifies a module."""
    try:
        module = Parser(AscContext(), text.removeprefix("\ufeff"), file).parse_module()
        module.verify()
        _check_dominance(module)
    except ParseError as error:
        raise IRError(str(error).rstrip()) from None
    except DiagnosticException as error:
        notes = getattr(error, "__notes__", ())
        raise IRError("\n".join((f"{file}: {error}", *notes)).rstrip()) from None
    except RecursionError:
        raise IRError(f"{file}: regions or types are nested too deep. Flatten them.") from None
    return module


def _check_dominance(module: Operation) -> None:
    """xDSL lets a value be used before its definition, which no C++ could express."""
    defined: set[SSAValue] = set()
    for op in walk(module):
        for operand in op.operands:
            if operand not in defined:
                op.emit_error("an operand is used before it is defined", DiagnosticException())
        defined.update(op.results)
        defined.update(arg for each in op.regions for block in each.blocks for arg in block.args)


def print_module(module: ModuleOp, *, locations: bool = False) -> str:
    stream = io.StringIO()
    Printer(stream, print_debuginfo=locations).print_op(module)
    return stream.getvalue() + "\n"
