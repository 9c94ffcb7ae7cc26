"""The one textual form that every op of the dialect has."""

from abc import ABCMeta
from typing import ClassVar, Self, TypeVar

from xdsl.ir import Attribute, Block, IRNode, Region
from xdsl.irdl import IRDLOperation, irdl_op_definition
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from asc_ir.tables import Effect


class _PlainClass(ABCMeta):
    """No class is registered as an op, so `isinstance`, which passes live on, can skip `abc`."""

    __instancecheck__ = type.__instancecheck__


class AscOp(IRDLOperation, metaclass=_PlainClass):
    """`ascendc.name %operands {attributes} : operand types -> result types { regions }`."""

    EFFECT: ClassVar[Effect] = "writes"
    """Whether the op reads or writes anything but its operands, its results and variables."""

    def is_ancestor(self, op: IRNode) -> bool:
        """xDSL asks whenever an op is added, and would climb from its block to the module."""
        return super().is_ancestor(op) if self.regions else op is self

    def print(self, printer: Printer) -> None:
        if self.operands:
            printer.print_string(" ")
            printer.print_list(self.operands, printer.print_ssa_value)
        printer.print_op_attributes(self.attributes, print_keyword=bool(self.regions))
        if self.operands:
            printer.print_string(" : ")
            printer.print_list(self.operand_types, printer.print_attribute)
        if self.results:
            printer.print_string(" -> ")
            printer.print_list(self.result_types, printer.print_attribute)
        for region in self.regions:
            printer.print_string(" ")
            printer.print_region(region, print_empty_block=False)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        definition = cls.get_irdl_definition()
        operands = []
        if cls.takes_operands():
            operands = (
                parser.parse_optional_undelimited_comma_separated_list(
                    parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
                )
                or []
            )
        if definition.regions:
            written = parser.parse_optional_attr_dict_with_keyword()
            attributes = dict(written.data) if written else {}
        else:
            attributes = parser.parse_optional_attr_dict()
        position = parser.pos
        operand_types: list[Attribute] = []
        if operands:
            parser.parse_punctuation(":")
            operand_types = _parse_types(parser)
        result_types = _parse_types(parser) if parser.parse_optional_punctuation("->") else []
        regions = [parser.parse_region() for _ in definition.regions]
        return cls.create(
            operands=parser.resolve_operands(operands, operand_types, position),
            result_types=result_types,
            attributes=attributes,
            regions=[region if region.blocks else Region(Block()) for region in regions],
        )

    @classmethod
    def takes_operands(cls) -> bool:
        """If not, a `%name` after the op starts the next one."""
        return bool(cls.get_irdl_definition().operands)


_Op = TypeVar("_Op", bound=AscOp)


def define_op(base: type[_Op], name: str, **constants: object) -> type[_Op]:
    """Defines `ascendc.<name>`, which differs from its base only in class constants."""
    annotations = dict.fromkeys(constants, ClassVar[object])
    members = {"name": f"ascendc.{name}", "__annotations__": annotations, **constants}
    op_class: type[_Op] = type(name, (base,), members)
    return irdl_op_definition(op_class)


def _parse_types(parser: Parser) -> list[Attribute]:
    return parser.parse_comma_separated_list(parser.Delimiter.NONE, parser.parse_type)


def require(condition: object, message: str) -> None:
    """Fails an op's verification unless the condition holds."""
    if not condition:
        raise VerifyException(message)
