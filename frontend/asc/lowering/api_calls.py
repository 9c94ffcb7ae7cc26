"""Turns a call of an API into its op."""

import enum
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import IntAttr, IntegerAttr, StringAttr, i64
from xdsl.ir import Attribute, SSAValue
from xdsl.rewriter import Rewriter

from asc.errors import Refusal
from asc.language.api import Api
from asc.language.bases import Instance, Tensor
from asc.language.core.array import Array
from asc.language.core.dtype import DataType, uint8
from asc.language.core.ir_value import (
    Address,
    GlobalAddress,
    Handle,
    IRValue,
    LocalAddress,
    PlainValue,
)
from asc.language.core.struct import Struct
from asc.lowering import aliasing, configs, conversions, layouts, records
from asc.lowering.builder import Builder
from asc.lowering.compilation import Compilation
from asc.lowering.layouts import Leaf
from asc.lowering.overloads import Match, Variables, find_class, is_open, resolve
from asc_catalog.types import Shape, Type, parse_type
from asc_ir import types
from asc_ir.ops.api import ApiOp, api_op
from asc_ir.ops.memory import AggregateOp, LoadOp, ReinterpretOp, VariableOp
from asc_ir.tables import find_needs

_FLAGS = {each: IntegerAttr.from_bool(each) for each in (False, True)}


def call_api(
    compilation: Compilation,
    api: Api,
    owner: Instance | None,
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
) -> Any:
    builder = compilation.builder
    if owner is None:
        match = compilation.matches.resolve(api, args, kwargs)
    else:
        match = resolve(api, owner._variables(), args, kwargs, compilation.soc)
    compilation.require_kind(match.overload.called_from, api.title)
    if owner is not None:
        _settle_dtype(owner, match.variables)
        match.values["self"] = owner
    for name, tensor in match.overload.supplied.items():
        if name not in match.values:
            match.values[name] = match.values[tensor].get_size() if tensor else _spare_ub()
    for parameter in match.overload.parameters:
        settle_struct(match.values[parameter.cpp_name], parameter.type, match.variables)
    for name in match.overload.mutates:
        if isinstance(changed := match.values[name], Handle):
            aliasing.change(builder, changed)
    compilation.checks.check(builder, api, match, is_certain=not compilation.is_conditional)
    op_class = api_op(match.overload.op)
    if "kernel" in find_needs(match.overload.op):
        compilation.note_macro()
    if match.overload.updated:
        return _call_with_updates(compilation, op_class, match)
    return _call(compilation, op_class, match)


def _call(compilation: Compilation, op_class: type[ApiOp], match: Match) -> Any:
    builder = compilation.builder
    if match.overload.outputs:
        return _call_with_outputs(builder, op_class, match)
    if op_class.SPEC.result is None:
        _add(builder, op_class, match, ())
        return None
    leaf = leaf_of(parse_type(op_class.SPEC.result), match.variables)
    op = _add(builder, op_class, match, [leaf.ir_type])
    result = layouts.wrap(leaf, op.results[0], aliasing.Sharing(builder.loop_depth))
    if isinstance(result, Tensor):
        compilation.checks.note_tensor(match, result)
    if isinstance(result, PlainValue) and match.overload.result != op_class.SPEC.result:
        return conversions.operate(
            builder, "cast", DataType(str(match.overload.result)), result._ir
        )
    return result


def construct(
    compilation: Compilation,
    api: Api,
    instance: Instance,
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
) -> None:
    builder = compilation.builder
    match = resolve(api, {}, args, kwargs, compilation.soc)
    compilation.require_kind(match.overload.called_from, api.title)
    compilation.checks.check(builder, api, match, is_certain=not compilation.is_conditional)
    given = (match.variables.get(name, match.values.get(name)) for name in instance._template)
    arguments = tuple(each.name if isinstance(each, enum.Enum) else each for each in given)
    op = _add(builder, api_op(match.overload.op), match, [Leaf(type(instance), arguments).ir_type])
    instance._adopt(op.results[0], arguments)
    instance._sharing = aliasing.Sharing(builder.loop_depth)
    if isinstance(instance, Tensor):
        compilation.checks.note_tensor(match, instance)
    for each in match.overload.parameters:
        if each.cpp_name in match.overload.assigned and each.cpp_name in match.values:
            setattr(instance, each.name, match.values[each.cpp_name])


def _spare_ub() -> Tensor:
    """What CANN's own forms with no scratch tensor work in."""
    from asc.language.generated.basic_pool import pop_stack_buffer  # Few kernels need the module.

    return pop_stack_buffer(uint8)


def _call_with_outputs(builder: Builder, op_class: type[ApiOp], match: Match) -> Any:
    """Passes a new variable for each output, and gives its value, or a tuple of several."""
    leaves = {
        name: leaf_of(parse_type(type_), match.variables) for name, type_ in match.overload.outputs
    }
    for name, leaf in leaves.items():
        match.values[name] = builder.value(VariableOp, (), types.VariableType(leaf.ir_type))
    status = [op_class.SPEC.result] if op_class.SPEC.result else []  # Python drops it.
    _add(builder, op_class, match, [leaf_of(parse_type(each), {}).ir_type for each in status])
    results = tuple(
        layouts.wrap(
            leaf,
            builder.value(LoadOp, [match.values[name]], leaf.ir_type),
            aliasing.Sharing(builder.loop_depth),
        )
        for name, leaf in leaves.items()
    )
    return results if len(results) > 1 else results[0]


def _call_with_updates(compilation: Compilation, op_class: type[ApiOp], match: Match) -> Any:
    """Passes a copy of what C++ changes, and gives its new value after the call's own result."""
    builder, declared = compilation.builder, dict(op_class.SPEC.operands)
    given = {name: match.values[name] for name in match.overload.updated}
    leaves = {name: leaf_of(parse_type(declared[name]), match.variables) for name in given}
    for name, leaf in leaves.items():
        initial = layouts.to_ir(builder, given[name], leaf)
        match.values[name] = builder.value(VariableOp, [initial], types.VariableType(leaf.ir_type))
    own = _call(compilation, op_class, match)
    results = [] if own is None else [own]
    for name, leaf in leaves.items():
        new = layouts.wrap(leaf, builder.value(LoadOp, [match.values[name]], leaf.ir_type), None)
        # A count keeps its dtype, so that the variable of a loop need not widen.
        results.append(
            new.cast(conversions.dtype_of(given[name])) if isinstance(new, PlainValue) else new
        )
    return tuple(results) if len(results) > 1 else results[0]


def settle_struct(value: Any, type_: str, variables: Variables) -> None:
    """A struct that was made with no dtype gets that of the parameter which it is given for."""
    if is_open(value) and (variable := parse_type(type_).variable):
        _settle_dtype(value, {value._template[0]: variables[variable]})


def _settle_dtype(owner: Instance, variables: Variables) -> None:
    """A `GlobalTensor()` gets its dtype from the first call that shows it."""
    if None not in owner._arguments:
        return
    arguments = tuple(variables[name] for name in owner._template)
    if None in arguments:
        raise Refusal(f"this {owner._class_name} has no address. Call set_global_buffer first.")
    type_ = Leaf(type(owner), arguments).ir_type
    owner._adopt(Rewriter.replace_value_with_new_type(owner._ir, type_), arguments)


def _dtype(type_: Type, variables: Variables) -> DataType:
    return DataType(str(variables[type_.name]) if type_.shape is Shape.VARIABLE else type_.name)


def leaf_of(type_: Type, variables: Variables) -> Leaf:
    """The run-time value that a type of the catalog stands for."""
    if type_.shape is Shape.NAMED:
        element = () if type_.element is None else (_dtype(type_.element, variables).name,)
        named = find_class(type_.name)
        return Leaf(records.Record, (named,)) if issubclass(named, Struct) else Leaf(named, element)
    if type_.memories and "GM" not in type_.memories:
        return Leaf(LocalAddress, (_dtype(type_.innermost, variables), *type_.memories))
    cls = GlobalAddress if type_.shape is Shape.ADDRESS else PlainValue
    return Leaf(cls, (_dtype(type_.innermost, variables),))


def _add(
    builder: Builder, op_class: type[ApiOp], match: Match, results: Sequence[Attribute]
) -> ApiOp:
    operands: list[SSAValue] = []
    for name, type_ in op_class.SPEC.operands:
        value = match.values[name]
        if isinstance(value, SSAValue):
            operands.append(value)
        elif isinstance(value, records.InnerRecord | Struct):
            operands.append(records.whole(builder, value)._ir)
        elif isinstance(value, Address) and parse_type(type_).is_bytes:
            operands.append(reinterpreted(builder, value, uint8))
        elif (isinstance(value, Array) and name in match.overload.mutates) or (
            isinstance(value, Handle | Address) and not type_.endswith("]")
        ):
            operands.append(value._ir)
        else:
            operands += operands_for(builder, value, parse_type(type_), match.variables)
    attributes = {
        name: _attribute(match.values[name], type_) for name, type_ in op_class.SPEC.attributes
    }
    return builder.add(op_class, operands, results, attributes)


def reinterpreted(builder: Builder, address: Address, dtype: DataType) -> SSAValue:
    """An address, as one of elements of this dtype."""
    if address.dtype == dtype:
        return address._ir
    leaf = Leaf(type(address), (dtype, *address._arguments[1:]))
    return builder.value(ReinterpretOp, [address._ir], leaf.ir_type)


def operands_for(
    builder: Builder, value: Any, type_: Type, variables: Variables
) -> Iterator[SSAValue]:
    """An argument that is known to fit its parameter. An integer is never narrowed."""
    if type_.shape is Shape.VARIADIC:
        for each in value:
            is_text = isinstance(each, str)
            yield builder.string(each) if is_text else _own(builder, each)
    elif type_.shape is Shape.STRING:
        yield builder.string(value)
    elif type_.shape is Shape.ARRAY:
        assert type_.element is not None
        leaf = leaf_of(type_.element, variables)
        # A bit mask is a pattern, in which -1 is every bit.
        is_mask = leaf.cls is PlainValue and leaf.arguments[0].name == "uint64"
        items = [
            conversions.convert(builder, each, leaf.arguments[0], wrap=True)
            if is_mask
            else layouts.to_ir(builder, each, leaf)
            for each in value
        ]
        length = IntAttr(type_.length or len(items))
        yield builder.value(AggregateOp, items, types.ArrayType(length, leaf.ir_type))
    elif type_.shape is Shape.SCALAR and DataType(type_.name).is_int():
        yield conversions.integer(builder, value, "")
    else:
        yield conversions.convert(builder, value, _dtype(type_, variables))


def _own(builder: Builder, value: Any) -> SSAValue:
    if isinstance(value, PlainValue):
        conversions.refuse_opaque(value.dtype)
    return value._ir if isinstance(value, IRValue) else conversions.materialize(builder, value)


def _attribute(value: Any, type_: str) -> Attribute:
    if isinstance(value, DataType):
        return types.SCALAR_TYPES[value.name]
    if isinstance(value, tuple):
        return configs.attribute_of(value)
    if type_ == "bool":
        return _FLAGS[bool(value)]
    return IntegerAttr(int(value), i64) if type_ in types.SCALAR_TYPES else StringAttr(value.name)
