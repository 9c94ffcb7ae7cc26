"""Writes the ops of a function that have no regions."""

import re
from collections.abc import Mapping, Sequence
from functools import singledispatchmethod

from xdsl.dialects import func
from xdsl.ir import Block, Operation, SSAValue

from asc_catalog.types import QUALIFIERS
from asc_codegen.ascendc.arithmetic import spell_scalar
from asc_codegen.ascendc.body import Body, Line
from asc_codegen.ascendc.calls import lvalue_operands, spell_call
from asc_codegen.ascendc.expression import Expression, Precedence, Touch, compose, infix
from asc_codegen.ascendc.identifiers import identifier
from asc_codegen.ascendc.literals import number_literal, string_literal
from asc_codegen.ascendc.prelude import Prelude
from asc_codegen.ascendc.rows import find_class_row
from asc_codegen.ascendc.signature import Signature
from asc_codegen.errors import EmitError
from asc_ir import types
from asc_ir.ops import control, memory, pointers, scalar
from asc_ir.ops.api import ApiOp
from asc_ir.ops.vector_functions import THREAD_AXES, VfCallOp
from asc_ir.ops.verbatim import VerbatimOp

_COMPOUND = {"add": "+=", "sub": "-=", "mul": "*="}
_FieldOp = memory.GetFieldOp | memory.SetFieldOp | memory.SetEnumFieldOp


class StatementWriter:
    """One method for each op. `result_names` are the references that several results go out by."""

    def __init__(
        self,
        body: Body,
        prelude: Prelude,
        signatures: Mapping[str, Signature],
        result_names: Sequence[str],
    ) -> None:
        self.body = body
        self.prelude = prelude
        self._signatures = signatures
        self._result_names = result_names

    def take_all(self, op: Operation, lvalues: Sequence[int] = ()) -> list[Expression]:
        for number in lvalues:
            self.body.make_variable(op.operands[number])
        return [self.body.take(operand) for operand in op.operands]

    def statement(self, text: str, op: Operation) -> None:
        self.body.order_before(Touch.WRITES)
        self.body.write(f"{text};", op)

    def _result(self, op: Operation, expression: Expression) -> None:
        if op.results:
            self.body.define(op.results[0], expression)
        else:
            self.statement(expression.text, op)

    def write_api(self, op: ApiOp) -> None:
        operands = self.take_all(op, lvalue_operands(op.name))
        call = spell_call(op, operands, self.body.type_names)
        if call.is_variable:  # It names an object, of which a declaration would make a copy.
            self.body.bind(op.results[0], call)
        else:
            self._result(op, call)

    @singledispatchmethod
    def write(self, op: Operation) -> None:
        raise EmitError(f"Ascend C has no statement for '{op.name}'")

    @write.register
    def _constant(self, op: scalar.ConstantOp) -> None:
        value, type_ = op.constant, types.scalar_of(op.result.type)
        if isinstance(value, str) or type_ is None:
            self.body.bind(op.result, Expression(string_literal(str(value))))
        else:
            self.body.bind(op.result, number_literal(value, type_))

    @write.register
    def _scalar(self, op: scalar.ScalarOp) -> None:
        self._result(op, spell_scalar(op, self.take_all(op), self.prelude))

    @write.register
    def _require(self, op: scalar.RequireOp) -> None:
        self.prelude.use("hooks")
        condition = self._checked(op.condition)
        self.statement(f"ASC_REQUIRE({condition}, {string_literal(op.message.data)})", op)

    @write.register
    def _assert(self, op: scalar.AssertOp) -> None:
        texts = [self._checked(operand) for operand in op.operands]
        self.statement(f"ascendc_assert({', '.join(texts)})", op)

    def _checked(self, value: SSAValue) -> str:
        """An argument of a macro, which a release build does not evaluate."""
        self.body.order_before(Touch.READS)
        expression = self.body.take(value)
        # The preprocessor does not know that `<A, B>` is one argument.
        hides_comma = "<" in expression.text and "," in expression.text and value.type == types.BOOL
        return f"({expression.text})" if hides_comma else expression.text

    @write.register
    def _variable(self, op: memory.VariableOp) -> None:
        body, element = self.body, op.variable.type.element
        initial = body.take(op.initial) if op.initial else None
        if op.initial and initial and self._can_take_over(op, op.initial, initial):
            body.bind(op.variable, initial)
            body.note_reads(op.variable)
            return
        body.order_before(initial.touch if initial else Touch.NOTHING)
        declarator = body.type_names.declare(element, body.new_variable(op.variable))
        body.write(f"{declarator} = {initial.loose.text};" if initial else f"{declarator}{{}};", op)

    def _can_take_over(self, op: memory.VariableOp, value: SSAValue, spelled: Expression) -> bool:
        """Whether the C++ variable of the initial value is not needed again, and can serve."""
        name = self.body.name_of(value)
        if isinstance(value.owner, Block):
            own = value.owner is op.parent and isinstance(value.owner.parent_op(), func.FuncOp)
            own = own and types.scalar_of(value.type) is not None
        else:
            own = value.owner.parent is op.parent
        same_name = name is not None and name == self.body.name_of(op.variable)
        return own and same_name and spelled.is_variable and self.body.is_used_up(value)

    @write.register
    def _load(self, op: memory.LoadOp) -> None:
        place = self.body.take(op.variable)
        self.body.define(op.result, place._replace(variables=frozenset((op.variable,))))

    @write.register
    def _store(self, op: memory.StoreOp) -> None:
        place, value = self.take_all(op)
        self.body.order_before_stores({op.variable})
        self.body.order_before(value.touch)
        self.body.write(f"{self._assignment(place.text, value.loose, op.value)};", op)

    @staticmethod
    def _assignment(place: str, spelled: Expression, value: SSAValue) -> str:
        """`x += y` for `x = x + y`."""
        source = value.owner
        if isinstance(source, scalar.BinaryOp) and (symbol := _COMPOUND.get(source.OPERATOR)):
            start = f"{place} {symbol[0]} "
            if isinstance(source.lhs.owner, memory.LoadOp) and spelled.text.startswith(start):
                return f"{place} {symbol} {spelled.text.removeprefix(start)}"
        return f"{place} = {spelled.text}"

    @write.register
    def _aggregate(self, op: memory.AggregateOp) -> None:
        parts = self.take_all(op)
        # Braces refuse a narrowing conversion, so only a literal may go without its cast.
        texts = (
            (part.loose if isinstance(operand.owner, scalar.ConstantOp) else part).text
            for part, operand in zip(parts, op.operands, strict=True)
        )
        braces = f"{{{', '.join(texts)}}}"
        is_array = isinstance(op.result.type, types.ArrayType)
        name = "" if is_array else self.body.type_names.of(op.result.type)
        self._result(op, compose(name + braces, parts)._replace(arguments=f" = {braces}"))

    @write.register
    def _get_element(self, op: memory.GetElementOp) -> None:
        array, index = parts = self.take_all(op)
        self._result(op, compose(f"{array.text}[{index.loose.text}]", parts, touch=Touch.READS))

    @write.register
    def _set_element(self, op: memory.SetElementOp) -> None:
        array, index, value = self.take_all(op)
        self.statement(f"{array.text}[{index.loose.text}] = {value.loose.text}", op)

    @staticmethod
    def _field(op: _FieldOp, owner: Expression) -> str:
        steps = op.path.data.split(".")
        return ".".join((owner.at(Precedence.POSTFIX), *map(identifier, steps)))

    @write.register
    def _get_field(self, op: memory.GetFieldOp) -> None:
        in_place = isinstance(op.result.type, types.ArrayType | types.RecordType)
        if in_place and isinstance(op.owner.type, types.RecordType):
            self.body.settle(op.owner)
        parts = self.take_all(op, (0,) if in_place else ())
        field = compose(self._field(op, parts[0]), parts, touch=Touch.READS)
        if in_place:
            self.body.bind(op.result, field)
            return
        if isinstance(op.owner.type, types.ObjectType) and types.is_integer(op.result.type):
            # The model's header has wider fields than CANN's.
            type_name = self.body.type_names.of(op.result.type)
            field = field._replace(text=f"static_cast<{type_name}>({field.text})")
        self._result(op, field)

    @write.register
    def _set_field(self, op: memory.SetFieldOp) -> None:
        owner, value = self.take_all(op, (0,))
        self.statement(f"{self._field(op, owner)} = {value.loose.text}", op)

    @write.register
    def _set_enum_field(self, op: memory.SetEnumFieldOp) -> None:
        (owner,) = self.take_all(op, (0,))
        assert isinstance(op.owner.type, types.ObjectType)
        enum = find_class_row(op.owner.type.SPEC.name).fields[op.path.data]
        self.statement(f"{self._field(op, owner)} = {enum}{op.member.data}", op)

    @write.register
    def _offset(self, op: memory.OffsetOp) -> None:
        address, elements = self.take_all(op)
        self._result(op, infix(address, "+", elements.loose, Precedence.ADDITIVE))

    @write.register
    def _reinterpret(self, op: memory.ReinterpretOp) -> None:
        (address,) = parts = self.take_all(op)
        type_name = self.body.type_names.of(op.result.type)
        self._result(op, compose(f"reinterpret_cast<{type_name}>({address.text})", parts))

    @write.register
    def _local_array(self, op: pointers.LocalArrayOp) -> None:
        type_, body = op.result.type, self.body
        element = f"{QUALIFIERS[type_.memory.data]} {body.type_names.of(type_.element)}"
        body.write(f"{element} {body.new_variable(op.result)}[{op.length.value.data}];", op)

    @write.register
    def _address_of(self, op: pointers.AddressOfOp) -> None:
        (tensor,) = parts = self.take_all(op)
        # No named cast takes both the integer that the chip gives and a debug build's pointer.
        text = f"({self.body.type_names.of(op.result.type)}){tensor.at(Precedence.POSTFIX)}"
        self._result(op, compose(f"{text}.GetPhyAddr()", parts, Precedence.UNARY, Touch.READS))

    @write.register
    def _read(self, op: pointers.ReadOp) -> None:
        self.prelude.use("elements")
        address, index = parts = self.take_all(op)
        text = f"ASC_READ({address.text}, {index.loose.text})"
        self._result(op, compose(text, parts, touch=Touch.READS))

    @write.register
    def _write(self, op: pointers.WriteOp) -> None:
        self.prelude.use("elements")
        address, index, value = self.take_all(op)
        self.statement(f"ASC_WRITE({address.text}, {index.loose.text}) = {value.loose.text}", op)

    @write.register
    def _view(self, op: pointers.ViewOp) -> None:
        (source,) = self.take_all(op, (0,))
        text = f"reinterpret_cast<{self.body.type_names.of(op.result.type)}&>({source.text})"
        self.body.bind(op.result, Expression(text, is_variable=True))

    @write.register
    def _vf_call(self, op: VfCallOp) -> None:
        callee = self._signatures[op.callee.root_reference.data]
        texts = [each.loose.text for each in self.take_all(op)]
        if callee.kind == "simt_vf":
            axes = ", ".join(texts[:THREAD_AXES]).removesuffix(", 1").removesuffix(", 1")
            texts[:THREAD_AXES] = [f"dim3({axes})"]
        self.statement(f"asc_vf_call<{callee.name}>({', '.join(texts)})", op)

    @write.register
    def _verbatim(self, op: VerbatimOp) -> None:
        names = [each.text for each in self.take_all(op, range(len(op.operands)))]

        def fill(match: re.Match[str]) -> str:
            return names[int(match[1])] if int(match[1]) < len(names) else match[0]

        lines = re.sub(r"\$([0-9]{1,9})", fill, op.text.data).splitlines()
        self.body.order_before(Touch.WRITES)
        for line in lines:
            if op.outside:
                self.body.lines_before.append(Line(0, line, op.location))
            else:
                self.body.write(line, op)

    @write.register
    def _call(self, op: func.CallOp) -> None:
        body, callee = self.body, self._signatures[op.callee.root_reference.data]
        operands = self.take_all(op, callee.references)
        texts = [each.loose.text for each in operands]
        if len(op.results) > 1:
            for result in op.results:
                texts.append(body.new_variable(result))
                body.write(f"{body.type_names.declare(result.type, texts[-1])};", op)
            self.statement(f"{callee.name}({', '.join(texts)})", op)
        else:
            text = f"{callee.name}({', '.join(texts)})"
            self._result(op, compose(text, operands, touch=Touch.WRITES))

    @write.register
    def _return(self, op: func.ReturnOp | control.ReturnOp) -> None:
        values = [each.loose.text for each in self.take_all(op)]
        if len(values) == 1:
            self.statement(f"return {values[0]}", op)
            return
        for name, value in zip(self._result_names, values, strict=True):
            self.statement(f"{name} = {value}", op)
        if not (values and isinstance(op.parent_op(), func.FuncOp)):
            self.statement("return", op)

    @write.register
    def _jump(self, op: control.BreakOp | control.ContinueOp) -> None:
        self.statement(op.name.removeprefix("ascendc."), op)
