"""Spells a call of any API from its row. No API has an emitter of its own."""

from collections.abc import Sequence
from functools import cache

from asc_catalog.kinds import Kind
from asc_codegen.ascendc.expression import TOUCHES, Expression, Precedence, compose
from asc_codegen.ascendc.rows import Row, find_row
from asc_codegen.ascendc.type_names import TypeNames, value_of
from asc_ir import types
from asc_ir.ops.api import ApiOp

_HOLDERS = types.ObjectType | types.AnyAddressType | types.ArrayType | types.VariableType


@cache
def _operand_numbers(op_name: str) -> dict[int, int]:
    """Which operand stands at each index of the row that is not an attribute."""
    kinds = map(Kind, find_row(op_name).param_type_lists)
    indices = (index for index, kind in enumerate(kinds) if not kind.is_constant)
    return {index: number for number, index in enumerate(indices)}


@cache
def lvalue_operands(op_name: str) -> tuple[int, ...]:
    """The operands that must be C++ variables."""
    row = find_row(op_name)
    return tuple(n for i, n in _operand_numbers(op_name).items() if row.names[i] in row.lvalues)


def spell_call(op: ApiOp, operands: Sequence[Expression], names: TypeNames) -> Expression:
    row, numbers = find_row(op.name), _operand_numbers(op.name)
    if names.in_vector_function and row.callee == "AscendC::printf":
        row = row._replace(callee="printf", include="utils/debug/asc_printf.h")  # It has its own.
    if row.include:
        names.includes.setdefault(row.include)
    texts = [
        row.wrapped(
            index,
            _argument(op, row, index, operands[numbers[index]])
            if index in numbers
            else _constant(op, row, row.names[index]),
        )
        for index in row.arguments
        if numbers.get(index, -1) < len(operands)
    ]
    texts += (each.text for each in operands[len(numbers) :])
    arguments, touch = ", ".join(texts), TOUCHES[op.EFFECT]
    if row.style == "constructor":
        built = compose(f"{names.of(op.results[0].type)}({arguments})", operands, touch=touch)
        return built._replace(arguments=f"({arguments})" if arguments else "")
    if row.style == "expression":
        is_variable = row.callee.isidentifier() and not row.callee.isupper()
        text = row.callee if is_variable else f"({row.callee})"
    elif row.style == "subscript":
        text = f"{operands[0].at(Precedence.POSTFIX)}[{arguments}]"
    else:
        owner = f"{operands[0].at(Precedence.POSTFIX)}." if row.style == "method" else ""
        text = f"{owner}{row.callee}{_template(op, row, names)}({arguments})"
    if row.style == "pointee":
        return Expression(f"*{text}", Precedence.UNARY, is_variable=True)
    if row.casts:  # No named cast takes both a pointer and another integer.
        return compose(f"({names.of(op.results[0].type)}){text}", operands, Precedence.UNARY, touch)
    return compose(text, operands, touch=touch)


def _argument(op: ApiOp, row: Row, index: int, operand: Expression) -> str:
    if row.param_type_lists[index] == Kind.ADDRESS:
        return f"reinterpret_cast<uint64_t>({operand.text})"
    if row.names[index] in row.pointers:
        return f"&{operand.at(Precedence.UNARY)}"
    if operand.text == "0" and (type_name := row.typed_zeros.get(row.names[index])):
        return f"{type_name}{{0}}"
    # C++ must see the true type of what it deduces a template argument from.
    declared = op.SPEC.operands[_operand_numbers(op.name)[index]][1]
    return operand.loose.text if declared in types.SCALAR_TYPES else operand.text


def _constant(op: ApiOp, row: Row, name: str) -> str:
    value = value_of(op.attributes[name])
    return f"{row.enums[name]}{value}" if name in row.enums else str(value).lower()


def _template(op: ApiOp, row: Row, names: TypeNames) -> str:
    """The template arguments, up to the last that C++ would not deduce or assume."""
    count = len(row.template)
    while count:
        name = row.names[row.template[count - 1]]
        if name in op.attributes and value_of(op.attributes[name]) != row.defaults.get(name):
            break
        count -= 1
    spelled = [row.wrapped(i, _template_argument(op, row, i, names)) for i in row.template[:count]]
    return f"<{', '.join(spelled)}>" if spelled else ""


def _template_argument(op: ApiOp, row: Row, index: int, names: TypeNames) -> str:
    kind = Kind(row.param_type_lists[index])
    if kind is Kind.TEMPLATE_TYPE:
        return names.of(op.attributes[row.names[index]])
    if kind.is_template:
        if isinstance(fields := value_of(op.attributes[row.names[index]]), tuple):
            named = names.of_constant(dict(op.SPEC.attributes)[row.names[index]], fields)
            return "&" * (row.names[index] in row.pointers) + named
        spelled = _constant(op, row, row.names[index])
        return names.of_choice(spelled) if row.names[index] in row.lvalues else spelled
    type_ = op.operands[_operand_numbers(op.name)[index]].type
    while isinstance(type_, _HOLDERS):
        assert type_.element is not None
        type_ = type_.element
    return names.of(type_)
