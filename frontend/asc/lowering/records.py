"""An author's `Struct` as a kernel sees it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, IntAttr, IntegerAttr, StringAttr, i32
from xdsl.ir import Attribute, SSAValue

from asc.errors import Refusal
from asc.language.core.array import Array
from asc.language.core.ir_value import Handle, PlainValue
from asc.language.core.struct import ArrayField, BaseField, Field, Struct, StructField
from asc.lowering import aliasing, conversions
from asc.lowering.builder import Builder
from asc_ir import types
from asc_ir.ops.memory import AggregateOp, GetFieldOp, SetFieldOp


def record_type(cls: type[Struct]) -> types.RecordType:
    fields = cls.struct_fields.values()
    return types.RecordType(
        StringAttr(cls.struct_cpp_name or cls.__name__),
        ArrayAttr(StringAttr(_cpp_name(each)) for each in fields),
        ArrayAttr(map(_field_type, fields)),
        IntegerAttr(cls.struct_pack, i32),
    )


def _cpp_name(field: BaseField) -> str:
    return field.name or field.attribute


def _field_type(field: BaseField) -> Attribute:
    if isinstance(field, StructField):
        return record_type(field.struct_cls)
    if isinstance(field, ArrayField):
        return types.ArrayType(IntAttr(field.length), _field_type(field.element))
    assert isinstance(field, Field)
    return types.SCALAR_TYPES[field.dtype.name]


class Record(Handle):
    """A whole struct. Its one argument is its class."""

    __slots__ = ()

    def _describe(self) -> str:
        return f"a {self._arguments[0].__name__}"


class InnerRecord:
    """A struct that is a field of another, so that assigning to its fields changes the outer."""

    def __init__(self, root: Record, path: str, cls: type[Struct]) -> None:
        self.root, self.path, self.cls = root, path, cls


AnyRecord = Record | InnerRecord


def class_of(record: AnyRecord) -> type[Struct]:
    cls: type[Struct] = record.cls if isinstance(record, InnerRecord) else record._arguments[0]
    return cls


def _locate(record: AnyRecord, field: BaseField) -> tuple[Record, str]:
    if isinstance(record, InnerRecord):
        return record.root, f"{record.path}.{_cpp_name(field)}"
    return record, _cpp_name(field)


def _new(builder: Builder, cls: type[Struct], ir: SSAValue) -> Record:
    record = Record._wrap(ir, (cls,))
    record._sharing = aliasing.Sharing(builder.loop_depth)
    return record


def get_field(builder: Builder, record: AnyRecord, name: str) -> PlainValue | Array | InnerRecord:
    field = class_of(record).get_field(name)
    root, path = _locate(record, field)
    if isinstance(field, StructField):
        aliasing.claim(builder, root, aliasing.IN_CONTAINER)
        return InnerRecord(root, path, field.struct_cls)
    value = builder.value(GetFieldOp, [root._ir], _field_type(field), path=StringAttr(path))
    if isinstance(field, ArrayField):
        aliasing.claim(builder, root, aliasing.IN_CONTAINER)
        array = Array._wrap(value, (field.element.dtype, field.length))
        array._sharing = root._sharing
        return array
    assert isinstance(field, Field)
    return PlainValue._wrap(value, (field.dtype,))


def set_field(builder: Builder, record: AnyRecord, name: str, value: object) -> None:
    field = class_of(record).get_field(name)
    root, path = _locate(record, field)
    if not isinstance(field, Field):
        parts = "fields" if isinstance(field, StructField) else "elements"
        raise Refusal(f"a kernel cannot replace the whole of '{name}'. Assign to its {parts}.")
    stored = _field_value(builder, field, value)
    aliasing.change(builder, root)
    builder.add(SetFieldOp, [root._ir, stored], attributes={"path": StringAttr(path)})


def make_record(builder: Builder, cls: type[Struct], given: Mapping[str, Any]) -> Record:
    for name in given:
        cls.get_field(name)
    fields = list(cls.struct_fields.values())
    while fields and _is_zeros(fields[-1]) and fields[-1].attribute not in given:
        fields.pop()
    parts = [_field_value(builder, f, given.get(f.attribute, f.default)) for f in fields]
    return _new(builder, cls, builder.value(AggregateOp, parts, record_type(cls)))


def _is_zeros(field: BaseField) -> bool:
    """Whether it is an array that C++ fills by itself, at the end of an initialiser."""
    return isinstance(field, ArrayField) and not any(field.default)


def copy_record(builder: Builder, record: AnyRecord) -> Record:
    cls = class_of(record)
    return make_record(builder, cls, {n: get_field(builder, record, n) for n in cls.struct_fields})


def whole(builder: Builder, value: AnyRecord | Struct) -> Record:
    """A struct as one value, for an API to take. It may be a field, or a constant of the host's."""
    if isinstance(value, Struct):
        fields = {
            n: whole(builder, v) if isinstance(v, Struct) else v for n, v in vars(value).items()
        }
        return make_record(builder, type(value), fields)
    if isinstance(value, Record):
        return value
    # In place, since an API may keep its address, or read what follows it.
    path, type_ = StringAttr(value.path), record_type(value.cls)
    return _new(builder, value.cls, builder.value(GetFieldOp, [value.root._ir], type_, path=path))


def _field_value(builder: Builder, field: BaseField, value: object) -> SSAValue:
    if isinstance(field, Field):
        return conversions.element(builder, value, field.dtype, f"the field {field.attribute}")
    if not isinstance(field, StructField):
        raise Refusal(
            f"a kernel cannot give a new struct its array '{field.attribute}'."
            " Give the struct to the kernel as an argument."
        )
    if value is field.default:
        return make_record(builder, field.struct_cls, vars(value))._ir
    if not isinstance(value, AnyRecord) or class_of(value) is not field.struct_cls:
        raise Refusal(
            f"the field {field.attribute} must be a {field.struct_cls.__name__} that the kernel"
            f" made or was given, not {conversions.describe(value)}."
        )
    return copy_record(builder, value)._ir
