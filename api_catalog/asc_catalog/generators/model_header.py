"""Derives the declarations of the model's `kernel_operator.h`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from asc_catalog.generators.model_entries import Entry, entry_for
from asc_catalog.generators.model_types import (
    dtype_constant,
    exact_type,
    fields_struct,
    handle_of,
    library_parameter,
    library_value,
    literal,
    split_call,
    wide_type,
)
from asc_catalog.model import Catalog, Class, Constant, Function, Layer, Overload, Param
from asc_catalog.scalars import SCALARS
from asc_catalog.types import Shape, Type

_SITE = "asc_model::Site site = asc_model::Site::here()"
_REFUSAL = "bool Executed = false"


@dataclass(frozen=True)
class Wrapper:
    """One overload, as an inline function that calls its entry or refuses to compile."""

    template: tuple[str, ...]
    signature: str
    body: tuple[str, ...]


@dataclass(frozen=True)
class Header:
    """Answers the templates' questions about the catalog."""

    catalog: Catalog
    chip: str | None = None
    """The architecture whose overloads it has, if not those of all."""

    fields_struct = staticmethod(fields_struct)

    @property
    def structs(self) -> list[Class]:
        return self._in_order([each for each in self.catalog.classes.values() if each.is_struct])

    @property
    def classes(self) -> list[Class]:
        return self._in_order([c for c in self.catalog.classes.values() if not c.is_struct])

    @property
    def absent(self) -> list[str]:
        """The names that would be hand-written, and that the model lacks."""
        generated = {each.name for family in self.catalog.families for each in family.functions}
        names = (
            each.name.partition("::")[0] for each in self.catalog.handwritten if not each.model
        )
        return sorted(set(names) - self.catalog.classes.keys() - generated)

    @property
    def written_by_hand(self) -> list[str]:
        """The headers that define the `handwritten` entries, and may use all the others."""
        named = {each.model for each in self.catalog.handwritten if each.model}
        return sorted(each for each in named if not each.startswith("members/"))

    def template(self, params: Sequence[Param], *, defaults: bool = True) -> list[str]:
        return [
            f"{'typename' if p.type.shape is Shape.DTYPE else self._template_type(p)} {p.name}"
            + (self._default(p) if defaults else "")
            for p in params
        ]

    def class_template(self, owner: Class) -> list[str]:
        """A class takes any constant for a struct, and leaves it to its handle to read it."""
        own = (re.sub(r"^const [\w:]+&", "const auto&", e) for e in self.template(owner.template))
        return [*own, *owner.cpp_template]

    def type_template(self, struct: Class) -> list[str]:
        """The parameters of an `as_type` struct. Its members have their names."""
        return self.template([replace(each, name=f"{each.name}_") for each in struct.fields])

    def namespace_of(self, constant: Constant, layer: Layer) -> str:
        owner = self.catalog.class_of(constant.type)
        return owner.namespace if owner else layer.namespace

    def constant(self, constant: Constant) -> str:
        type_ = constant.type
        if (owner := self.catalog.class_of(type_)) and isinstance(constant.value, tuple):
            return self._struct_variable(owner, constant.name, constant.value)
        extent = f"[{type_.length or ''}]" if type_.shape is Shape.ARRAY else ""
        value = literal(self.catalog, type_, constant.value)
        return f"{exact_type(self.catalog, type_.innermost)} {constant.name}{extent} = {value}"

    def _struct_variable(self, struct: Class, name: str, values: Sequence[object]) -> str:
        fields = zip(struct.fields, values, strict=True)
        spelled = ", ".join(literal(self.catalog, each.type, value) for each, value in fields)
        return f"{struct.name} {name}{{{spelled}}}"

    def field(self, param: Param) -> str:
        value = "{}" if param.default is None else literal(self.catalog, param.type, param.default)
        if param.type.shape is Shape.ARRAY and param.type.element:
            element = exact_type(self.catalog, param.type.element)
            return f"{element} {param.name}[{param.type.length or ''}] = {value}"
        type_ = self._field_type(param)
        own = f"{type_} {param.name} = {value}"
        others = "".join(f" {type_} {alias};" for alias in param.aliases)
        return f"union {{ {own};{others} }}" if others else own

    def field_parameters(self, struct: Class, fields: Sequence[Param]) -> list[str]:
        """The parameters of a constructor. If it is alone, those after the second are optional."""
        optional = len(fields)
        is_alone = len(struct.constructors) == 1 and struct.name not in self._rivals
        while is_alone and optional > 2 and self._default(fields[optional - 1]):
            optional -= 1
        return [
            f"{self._field_type(p)} {p.name}{self._default(p) if i >= optional else ''}"
            for i, p in enumerate(fields)
        ]

    @cached_property
    def _rivals(self) -> set[str]:
        """The structs that overloads tell apart, given braces, only by the number of values."""
        places: dict[object, set[str]] = {}
        for function in (each for family in self.catalog.families for each in family.callables):
            for overload in function.overloads:
                for position, param in enumerate(overload.args):
                    if (named := self.catalog.class_of(param.type)) and named.is_struct:
                        place = function.full_name, len(overload.args), position
                        places.setdefault(place, set()).add(named.name)
        return {name for names in places.values() if len(names) > 1 for name in names}

    def base(self, owner: Class) -> str | None:
        """The class or the handle that a class derives from."""
        if owner.model and owner.base:
            return owner.model.replace("(", "<", 1).removesuffix(")") + ">"
        if owner.base:
            return owner.base
        return f"asc_model::{split_call(owner.model)[0]}" if owner.model else None

    def initializer(self, owner: Class) -> str | None:
        """The initializer of a handle that is made from the class's template parameters."""
        given = owner.model and not owner.base and split_call(owner.model)[1]
        return f"asc_model::{owner.model}" if given else None

    def members(self, owner: Class) -> list[str]:
        """The files of a class's hand-written members."""
        own = (e.model for e in self.catalog.handwritten if e.name.startswith(f"{owner.name}::"))
        return sorted({each for each in own if each and each.startswith("members/")})

    def constructors(self, owner: Class) -> Iterator[Wrapper]:
        for overload in owner.constructors:
            if overload.args:
                yield self._wrapper(owner, (owner.name, owner.name), overload)

    def wrappers(self, function: Function) -> Iterator[Wrapper]:
        """One for each overload. Of those that widening makes alike, the first stands for all.

        A chip may add template parameters with defaults to a form that others have. One header
        serves all chips, so the longer form has to be told the first of them.
        """
        owner = self.catalog.classes.get(function.owner or "")
        seen: set[tuple[tuple[str, ...], str]] = set()
        if function.builds:
            yield self._builder(function, function.builds)
            return
        overloads = [each for each in function.overloads if self.chip in (None, *each.chips)]
        for overload in () if function.is_written_out else overloads:
            wrapper = self._wrapper(owner, (function.name, function.python_name), overload)
            if self.chip and _is_told_by_dtype(overload, overloads):
                taken = _dtype_condition(overload, self.chip)
                wrapper = replace(wrapper, template=(*wrapper.template, taken))
            if param := _integer_beside_an_address(overload, overloads):
                wrapper = _with_deduced(wrapper, wide_type(self.catalog, param.type), param.name)
            own = tuple(each for each in wrapper.template if each != _REFUSAL)
            if (wrapper.template, wrapper.signature) in seen:
                continue
            for length in range(1, len(own)):
                if (own[:length], wrapper.signature) in seen:
                    told = [each.partition(" = ")[0] for each in own[: length + 1]]
                    wrapper = replace(wrapper, template=(*told, *wrapper.template[length + 1 :]))
            seen |= {(own, wrapper.signature), (wrapper.template, wrapper.signature)}
            yield wrapper

    def _builder(self, function: Function, fields: Sequence[object]) -> Wrapper:
        (overload,) = function.overloads
        assert overload.returns is not None
        struct = self.catalog.classes[overload.returns.type.name]
        parameters = ", ".join(self._parameter(None, overload, each) for each in overload.args)
        body = (
            f"{self._struct_variable(struct, 'built', fields)};",
            *(f"built.{each.field or each.name} = {each.name};" for each in overload.args),
            "return built;",
        )
        return Wrapper((), f"constexpr {struct.name} {function.name}({parameters})", body)

    def _wrapper(self, owner: Class | None, names: tuple[str, str], overload: Overload) -> Wrapper:
        name = names[0]
        if overload.computes:
            return self._computed(owner, name, overload, overload.computes)
        entry = entry_for(self.catalog, owner, names, overload)
        of_class = {param.name for param in owner.template} if owner else set()
        template = self.template([p for p in overload.template if p.name not in of_class])
        parameters = [self._parameter(owner, overload, param) for param in overload.args]
        variadic = any(param.type.shape is Shape.VARIADIC for param in overload.args)
        # Neither a subscript nor a pack can be followed by a default argument.
        site = "{}"
        if variadic:
            template.append("typename... Values")
            if overload.args[0].type.shape is Shape.STRING:
                parameters[0] = f"asc_model::Format {overload.args[0].name}"
                site = f"{overload.args[0].name}.site"
        elif name != "operator[]":
            parameters.append(_SITE)
            site = "site"
        if entry:
            body = tuple(self._call(entry, site))
        else:
            template.append(_REFUSAL)
            full_name = f"{owner.name}::{name}" if owner else name
            refusal = f"the CPU model does not execute this form of {full_name}"
            body = (f'static_assert(Executed, "{refusal}");', "__builtin_unreachable();")
        signature = f"{name}({', '.join(parameters)})"
        if not owner or name != owner.name:
            signature = f"{self._result(overload)} {signature}"
            if owner and owner.static:
                signature = f"static {signature}"
            elif owner and owner.copyable and "self" not in overload.mutates:
                signature += " const"
        limits = overload.returns.range if overload.returns and entry else None
        if limits and limits[0] == limits[1]:
            signature = f"constexpr {signature}"
            body = (f"if (__builtin_is_constant_evaluated()) return {limits[0]};", *body)
        return Wrapper(tuple(template), signature, body)

    def _computed(self, owner: Class | None, name: str, overload: Overload, text: str) -> Wrapper:
        """A call that is an expression of its arguments, and makes no instruction record."""
        parameters, deduced = [], set()
        for param in overload.args:
            spelled = exact_type(self.catalog, param.type)
            if param.type.shape is Shape.VARIABLE and param.type.name in deduced:
                spelled = f"asc_model::Same<{spelled}>"
            elif param.type.is_bytes:
                spelled = "const void*"
            deduced.add(param.type.variable)
            is_reference = param.is_output or param.is_updated or param.reference
            parameters.append(f"{spelled}{'&' * is_reference} {param.name}{self._default(param)}")
        parameters += [_SITE] * bool(re.search(r"\bsite\b", text))
        # As a template, it gives way to a function of the C library that has its name.
        template = self.template(overload.template) or ["int = 0"]
        returns = exact_type(self.catalog, overload.returns.type) if overload.returns else "void"
        signature = f"{returns} {name}({', '.join(parameters)})"
        if owner:
            signature = f"static {signature}" if owner.static else f"{signature} const"
        return Wrapper(
            tuple(template), signature, (*_dtype_checks(name, overload), f"return {text};")
        )

    def _result(self, overload: Overload) -> str:
        if overload.returns is None:
            return "void"
        return self._plain_type(overload.returns.type) + "*" * overload.returns.pointer

    def _plain_type(self, type_: Type) -> str:
        """A type variable may be a TensorTrait, of which numbers and pointers have the element."""
        if type_.variable and type_.shape in (Shape.VARIABLE, Shape.ADDRESS):
            return f"AscendC::PrimT<{type_.variable}>" + "*" * (type_.shape is Shape.ADDRESS)
        return exact_type(self.catalog, type_)

    def _parameter(self, owner: Class | None, overload: Overload, param: Param) -> str:
        type_ = param.type
        named = self.catalog.class_of(type_)
        if type_.shape is Shape.VARIADIC:
            return f"const Values&... {param.name}"
        if param.is_output or param.is_updated:
            return f"{exact_type(self.catalog, type_)}& {param.name}"
        if type_.shape is Shape.ARRAY and type_.element:
            element = exact_type(self.catalog, type_.element)
            if type_.element.memories:
                return f"{element} const {param.name}[]"
            if type_.element.shape is Shape.SCALAR and not param.reference:
                return f"asc_model::Numbers<{element}> {param.name}"
            return f"{'' if param.reference else 'const '}{element} {param.name}[]"
        if named:
            has_base = named.is_struct or handle_of(self.catalog, named)
            if named.template and not type_.element and has_base:  # Any instance will do.
                spelled = library_value(self.catalog, type_, param.location)
            else:
                spelled = exact_type(self.catalog, type_)
            spelled = f"{'' if param.reference else 'const '}{spelled}{'&*'[param.pointer]}"
        elif param.cast and self.catalog.enum_of(type_):
            spelled = library_parameter(self.catalog, param)
        elif type_.shape is Shape.VARIABLE and not self._fixed_elsewhere(owner, overload, param):
            spelled = type_.name
        elif type_.variable and type_.shape is Shape.ADDRESS and owner and not overload.template:
            spelled = self._plain_type(type_)
        else:
            spelled = wide_type(self.catalog, type_)
        return f"{spelled} {param.name}{self._default(param)}"

    @staticmethod
    def _fixed_elsewhere(owner: Class | None, overload: Overload, scalar: Param) -> bool:
        """Whether a scalar's type variable needs no deducing from it."""
        fixed = {p.type.variable for p in overload.args if p.type.shape is not Shape.VARIABLE}
        of_class = {p.element or p.name for p in (owner.template if owner else ())}
        return scalar.type.name in fixed | of_class

    def _call(self, entry: Entry, site: str) -> Iterator[str]:
        for each in entry.overload.requirements:
            if each.cpp:
                yield f"static_assert({each.cpp}, {json.dumps(each.cure)});"
        for variable, names in entry.refusals:
            differs = (
                f"asc_model::dtype_of<{variable}> != asc_model::{dtype_constant(e)}" for e in names
            )
            refusal = f"the CPU model does not execute {entry.name} for {' or '.join(names)}"
            yield f'static_assert({" && ".join(differs)}, "{refusal}");'
        arguments = [site, *(["*this"] if entry.owner and not entry.owner.static else [])]
        for param in entry.values:
            if param.type.shape is Shape.VARIADIC:
                yield f"const asc_model::Printed list[] = {{{param.name}..., {{}}}};"
                arguments.append("{list, sizeof...(Values)}")
            elif param.is_updated and param.type.memories:
                arguments.append(f"(const void*&){param.name}")
            elif param.is_copied or (param.type.element and param.type.element.memories):
                arguments.append(f"({library_parameter(self.catalog, param)}){param.name}")
            else:
                arguments.append(param.name)
        arguments += [f"asc_model::dtype_of<{variable}>" for variable in entry.type_variables]
        if entry.overload.with_sync or entry.overload.syncs:
            arguments.append("true" if entry.overload.syncs else "false")
        call = f"asc_model::{entry.symbol}({', '.join(arguments)})"
        returns = entry.overload.returns
        if returns is None:
            yield f"{call};"
        elif returns.type.shape is Shape.VARIABLE:
            yield f"return {call}.template as<{self._plain_type(returns.type)}>();"
        elif returns.type.shape is Shape.ADDRESS:
            yield f"return ({self._plain_type(returns.type)}){call};"
        else:
            yield f"return static_cast<{self._result(entry.overload)}>({call});"

    def _field_type(self, param: Param) -> str:
        return library_value(self.catalog, param.type, param.location)

    def _template_type(self, param: Param) -> str:
        spelled = exact_type(self.catalog, param.type)
        if owner := self.catalog.class_of(param.type):
            return "class" if owner.as_type else f"const {spelled}{'&*'[param.pointer]}"
        enum = self.catalog.enum_of(param.type)
        return "class" if enum and enum.tags else spelled

    def _default(self, param: Param) -> str:
        if param.default is None or param.type.shape is Shape.ARRAY:
            return ""
        return f" = {literal(self.catalog, param.type, param.default)}"

    def _in_order(self, classes: Sequence[Class]) -> list[Class]:
        """The classes, each after those of them that it holds, takes or returns."""
        pending = {each.name: each for each in classes if not each.by_hand}
        ordered: list[Class] = []

        def visit(name: str | None) -> None:
            if owner := pending.pop(name or "", None):
                visit(owner.base)
                overloads = [overload for method in owner.methods for overload in method.overloads]
                for param in (*owner.fields, *(arg for each in overloads for arg in each.args)):
                    visit(param.type.name or param.type.innermost.name)
                for overload in overloads:
                    visit(overload.returns.type.name if overload.returns else None)
                ordered.append(owner)

        for each in classes:
            visit(each.name)
        return ordered


def _is_told_by_dtype(overload: Overload, siblings: Sequence[Overload]) -> bool:
    """Whether, with all integers alike, only its dtypes tell it from another overload."""

    def shapes(each: Overload) -> list[object]:
        return [p.type.name if p.type.shape is Shape.NAMED else p.type.memories for p in each.args]

    is_typed = overload.overloaded and bool(overload.dtypes)
    return is_typed and any(e is not overload and shapes(e) == shapes(overload) for e in siblings)


def _integer_beside_an_address(overload: Overload, siblings: Sequence[Overload]) -> Param | None:
    """The integer for which another overload, alike in all else, takes an address."""
    for other in (each for each in siblings if len(each.args) == len(overload.args)):
        match [(a, b) for a, b in zip(overload.args, other.args, strict=True) if a.type != b.type]:
            case [(own, rival)] if own.type.shape is Shape.SCALAR and rival.type.memories:
                return own
    return None


def _with_deduced(wrapper: Wrapper, spelled: str, name: str) -> Wrapper:
    """Takes the argument in its own type, since a literal 0 converts to a pointer as readily."""
    # The default is for an argument in braces, from which nothing is deduced.
    number = f"typename Number = {spelled}", f"asc_model::IfConverts<Number, {spelled}> = 0"
    signature = wrapper.signature.replace(f"{spelled} {name}", f"Number {name}")
    return Wrapper((*wrapper.template, *number), signature, wrapper.body)


def _dtype_condition(overload: Overload, chip: str) -> str:
    columns = zip(overload.dtype_columns, zip(*overload.dtypes[chip], strict=True), strict=True)
    tests = (_is_one_of(variable, dict.fromkeys(cells)) for variable, cells in columns)
    return f"asc_model::OnlyIf<{' && '.join(tests)}> = 0"


def _dtype_checks(name: str, overload: Overload) -> Iterator[str]:
    rows = [row for each in overload.dtypes.values() for row in each]
    for column, variable in enumerate(overload.dtype_columns):
        taken = dict.fromkeys(row[column] for row in rows)
        if lacking := [each for each in taken if each in overload.model_lacks]:
            refusal = f"the CPU model does not execute {name} for {' or '.join(lacking)}"
            yield f'static_assert(!{_is_one_of(variable, lacking)}, "{refusal}");'
        yield f'static_assert({_is_one_of(variable, taken)}, "{name} takes {", ".join(taken)}");'


def _is_one_of(variable: str, dtypes: Iterable[str]) -> str:
    return f"asc_model::is_one_of<{variable}, {', '.join(SCALARS[each].cpp for each in dtypes)}>"
