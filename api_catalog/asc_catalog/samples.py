"""Writes a small kernel that calls one overload, and the C++ call that it must become.

The C++ is spelled here from the catalog, and not by the emitter, so that each checks the other.
"""

import itertools
import re
from dataclasses import dataclass, field

from asc_catalog.conditions import CHIP, holds, names_in
from asc_catalog.errors import CatalogError
from asc_catalog.model import Catalog, Class, Overload, Param, qualified
from asc_catalog.scalars import SCALARS
from asc_catalog.signatures import Call, wrapping
from asc_catalog.types import Shape, Type

_USUAL_DTYPE = "float32"
_MOST_TRIED = 64


@dataclass(frozen=True)
class Sample:
    name: str
    op: str
    soc: str
    addresses: tuple[str, ...]
    """The kernel's parameters, each of which is called `<address>_address`. An address is a dtype,
    or for a local one a memory and a dtype, as in `UB_of_float32`."""
    statements: tuple[str, ...]
    cpp_pattern: str
    """A regular expression."""
    refused_as: str | None
    """The name by which the model refuses it, if it does."""
    called_from: str


@dataclass
class _Writer:
    catalog: Catalog
    chip: str
    called_from: str
    statements: list[str] = field(default_factory=list)
    addresses: dict[str, None] = field(default_factory=dict)
    count: int = 0

    def arguments(self, overload: Overload, chosen: dict[str, str]) -> dict[str, tuple[str, str]]:
        """Each Python parameter's argument, and the pattern of its C++, by its C++ name."""
        return {each.name: self._argument(each, chosen) for each in overload.python}

    def _argument(self, param: Param, chosen: dict[str, str]) -> tuple[str, str]:
        text, pattern = self._value(param, param.type, chosen)
        return text, pattern.join(map(re.escape, wrapping(param, self.catalog)))

    def _value(self, param: Param, type_: Type, chosen: dict[str, str]) -> tuple[str, str]:
        dtype = chosen.get(param.name if type_.shape is Shape.DTYPE else type_.variable or "")
        dtype = dtype or (type_.innermost.name if type_.innermost.name in SCALARS else _USUAL_DTYPE)
        if enum := self.catalog.enum_of(type_):
            members = sorted(enum.members, key=lambda each: each.name == param.python_default)
            member = chosen.get(param.name, members[0].name)
            pattern = r"choice\w*" if param.reference else re.escape(enum.cpp_prefix + member)
            return f"{self.catalog.module_of(enum)}.{enum.python_name}.{member}", pattern
        if (owner := self.catalog.class_of(type_)) and owner.compile_time:
            texts = [self._value(each, each.type, chosen)[0] for each in owner.fields]
            made = f"{self.catalog.module_of(owner)}.{owner.name}({', '.join(texts)})"
            return made, r"&?[\w:]+"
        if owner:
            name = self.instance(owner, param.python_name, dtype)
            return name, f"{'&' * param.pointer}{name}_?"
        match type_.shape:
            case Shape.DTYPE:
                return _python_dtype(dtype), re.escape(SCALARS[dtype].cpp)
            case Shape.ADDRESS:
                name = self._address(type_.memories[-1], dtype)
                return name, rf"(reinterpret_cast<uint64_t>\()?{name}\)?"
            case Shape.ARRAY:
                item = self._value(param, type_.element or type_, chosen)[0]
                return f"[{', '.join([item] * (type_.length or 2))}]", r"v\d+"
            case Shape.STRING:
                return '"%d"', '"%d"'
        if param.range and param.name in chosen:
            return chosen[param.name], chosen[param.name]
        return self._number(param, type_, dtype)

    def _address(self, memory: str, dtype: str) -> str:
        key = dtype if memory == "GM" else f"{memory}_of_{dtype}"
        self.addresses[key] = None
        return f"{key}_address"

    def _number(self, param: Param, type_: Type, dtype: str) -> tuple[str, str]:
        """Integers differ from each other, so that a wrong order shows."""
        if type_.name == "bool":
            return str(not param.default), str(not param.default).lower()
        if _is_unusual(dtype) and self.called_from != "aicore":
            return f"{self._address('UB', dtype)}[0]", ".+"
        if _is_unusual(dtype):
            return f"asc.LocalTensor({_python_dtype(dtype)}).get_value(0)", ".+"
        self.count += 1
        if type_.shape is Shape.VARIADIC or (
            type_.shape is Shape.SCALAR and SCALARS[dtype].is_integer
        ):
            least, greatest = param.range or (0, self.count)
            number = min(max(self.count, least), greatest)
            if number == param.default:  # The emitter would leave it out of a template.
                number = number + 1 if number < greatest else max(number - 1, least)
            return str(number), str(number)
        return f"asc.number(1, {_python_dtype(dtype)})", r"[\w:<>({]*(1|true)[.0f)}]*"

    def legal_constants(self, *overloads: Overload) -> dict[str, str]:
        """The first arguments of their templates that meet all that the overloads require."""
        conditions = [each.condition for overload in overloads for each in overload.requirements]
        named = {name for each in conditions for name in names_in(each)}
        params = {p.name: p for each in overloads for p in each.template if p.name in named}
        for values in itertools.product(*map(self._candidates, params.values())):
            given = dict(zip(params, values, strict=True))
            if all(holds(each, {CHIP: self.chip, **given}) for each in conditions):
                return {name: str(value) for name, value in given.items()}
        raise CatalogError(overloads[-1].location, f"nothing meets `requires` on the {self.chip}.")

    def _candidates(self, param: Param) -> list[int | str]:
        """The default comes last, since the emitter would leave it out."""
        enum, (least, greatest) = self.catalog.enum_of(param.type), param.range or (0, 1)
        values: list[int | str] = [*range(max(least, 0), min(greatest, _MOST_TRIED) + 1)]
        values = [each.name for each in enum.members] if enum else values
        return sorted(values, key=lambda each: each == param.python_default)

    def instance(self, owner: Class, name: str, dtype: str, /, **given: str) -> str:
        """Adds a statement that makes an object, from only what its fullest constructor needs."""
        made = f"{self.catalog.module_of(owner)}.{owner.name}"
        if owner.is_tiling:
            self._add(f"{name} = {made}()")
            return name
        if owner.made_by:
            if not any(each.startswith(f"{name} = ") for each in self.statements):
                self._add(f"{name} = {self._made(owner, owner.made_by)}")
            return name
        constructor = _fullest_constructor(owner)
        chosen = {each.name: dtype for each in owner.template if each.type.shape is Shape.DTYPE}
        constants = self.legal_constants(constructor)
        constants |= {
            p.name: given[p.name] for p in owner.template if p.name in given.keys() - chosen
        }
        chosen |= constants
        needed = [each for each in constructor.python if each.python_default is None]
        texts = []
        for each in needed:
            struct, element = self.catalog.class_of(each.type), given.get(each.element or "")
            own = (
                {f.name: element for f in struct.fields if f.type.shape is Shape.DTYPE}
                if struct and element
                else {}
            )
            texts.append(self._value(each, each.type, chosen | own)[0])
        named = [p for p in constructor.python if p.name in constants and p not in needed]
        texts += (f"{p.python_name}={self._value(p, p.type, chosen)[0]}" for p in named)
        self._add(f"{name} = {made}({', '.join(texts)})")
        shows_dtype = any(each.type.shape is Shape.DTYPE or each.type.variable for each in needed)
        if chosen and not shows_dtype and owner.python_base == "Tensor":
            self.addresses[dtype] = None
            self._add(f"{name}.set_global_buffer({dtype}_address)")
        return name

    def _made(self, owner: Class, maker: str) -> str:
        """A call of the function that gives an object of a class, with only what it needs."""
        module = self.catalog.module_of(owner)
        layers = (each for each in self.catalog.layers if each.module == module)
        functions = (each for layer in layers for f in layer.families for each in f.functions)
        overload = next(each for each in functions if each.python_name == maker).overloads[0]
        needed = (each for each in overload.python if each.python_default is None)
        return f"{module}.{maker}({', '.join(self._value(p, p.type, {})[0] for p in needed)})"

    def _add(self, statement: str) -> None:
        if statement not in self.statements:
            self.statements.append(statement)


def _fullest_constructor(owner: Class) -> Overload:
    return max(owner.constructors, key=lambda each: len(each.python))


def _is_unusual(cell: str) -> bool:
    """Whether it is a dtype that has no literals."""
    return cell == "int4" or (cell in SCALARS and SCALARS[cell].kind == "opaque")


def _python_dtype(name: str) -> str:
    return f"asc.DataType({name!r})"


def sample_of(call: Call, catalog: Catalog, module: str) -> Sample:
    """`module` is the Python module of the call's layer."""
    overload = call.overload
    default = catalog.chips.socs[catalog.chips.default]
    socs = [default, *catalog.chips.socs.values()]
    soc = next(each for each in socs if each.architecture.name in overload.chips)
    writer = _Writer(catalog, soc.architecture.name, overload.called_from[0])
    rows = overload.dtypes.get(soc.architecture.name) or [()]
    taken = _taken_earlier(call, soc.architecture.name)
    row = max(rows, key=lambda each: (frozenset(each) not in taken, _preference(each, overload)))
    chosen = dict(zip(overload.dtype_columns, row, strict=True))
    is_made = call.owner and call.function and call.owner.constructors
    made_by = [_fullest_constructor(call.owner)] if call.owner and is_made else []
    chosen |= writer.legal_constants(*made_by, overload)
    if call.owner and call.function:
        variable = call.instance_type.variable or ""
        writer.instance(call.owner, "owner", chosen.get(variable, _USUAL_DTYPE), **chosen)
    arguments = writer.arguments(overload, chosen)
    if call.owner and call.owner.python_base == "Register":
        arguments.pop("regTrait", None)  # The model refuses any but the default.
    by_name = itertools.dropwhile(lambda p: not (overload.shortens or p.keyword), overload.python)
    keywords = {p.name: f"{p.python_name}=" for p in by_name}
    python = ", ".join(keywords.get(name, "") + text for name, (text, _) in arguments.items())
    cpp = ", ".join(
        arguments[each.name][1] if each.name in arguments and not each.is_updated else "[^,]+"
        for each in overload.args
    )
    if call.function is None:
        assert call.owner is not None
        statement = f"result = {module}.{call.owner.name}({python})"
        name = qualified(call.owner.namespace, call.owner.spelled or call.owner.name)
        pattern = rf"{name}(<.*>)? result" + (rf"\({cpp}\);" if cpp else ";")
    elif call.function.expression:
        statement = f"result = {module}.{call.function.python_name}()"
        pattern = re.escape(call.function.expression)
    elif call.function.name == "operator[]":
        statement, pattern = f"result = owner[{python}:]", rf"owner\[{cpp}\]"
    else:
        function = call.function
        callee = f"{'owner' if call.owner else module}.{function.python_name}({python})"
        statement = f"result = {callee}" if overload.returns else callee
        name = (
            rf"owner\.{function.name}"
            if call.owner
            else qualified(function.namespace, function.name)
        )
        if overload.returns and overload.returns.pointer:  # It is spelled only where it is used.
            statement += f"; result.{_plain_method(catalog, overload.returns.type)}()"
        pattern = rf"{name}{_template_pattern(overload, arguments, chosen)}\({cpp}\)"
    return Sample(
        name=overload.op.replace(".", "_"),
        op=overload.op,
        soc=soc.name,
        addresses=tuple(writer.addresses),
        statements=(*writer.statements, statement),
        cpp_pattern=pattern,
        refused_as=_refused_as(call),
        called_from=writer.called_from,
    )


def _taken_earlier(call: Call, chip: str) -> set[frozenset[str]]:
    """The types for which Python chooses an earlier overload, which has the same parameters."""
    siblings = call.function.overloads if call.function else ()
    names = [each.python_name for each in call.overload.python]
    return {
        frozenset(row)
        for other in itertools.takewhile(lambda each: each is not call.overload, siblings)
        if [each.python_name for each in other.python] == names
        for row in other.dtypes.get(chip, ())
    }


def _preference(row: tuple[str, ...], overload: Overload) -> int:
    lacking = sum(each in overload.model_lacks for each in row)
    return row.count(_USUAL_DTYPE) - 2 * sum(map(_is_unusual, row)) - 2 * lacking


def _refused_as(call: Call) -> str | None:
    if call.overload.on_model:
        return None
    if call.function:
        return None if call.function.is_written_out else call.function.name
    assert call.owner is not None
    return call.owner.name if call.overload.args and not call.owner.is_struct else None


def _plain_method(catalog: Catalog, type_: Type) -> str:
    """A method that needs no argument."""
    methods = catalog.classes[type_.name].methods
    return next(each.python_name for each in methods if not each.overloads[0].python)


def _template_pattern(
    overload: Overload, arguments: dict[str, tuple[str, str]], chosen: dict[str, str]
) -> str:
    """C++ is told every template argument up to the last that it would get wrong by itself."""
    texts, needed = [], 0
    for param in overload.template:
        if param.type.shape is Shape.DTYPE:
            own = None if param.twin_of else param.default
            dtype = chosen.get(param.twin_of or param.name) or own or _USUAL_DTYPE
            texts.append(arguments.get(param.name, ("", re.escape(SCALARS[dtype].cpp)))[1])
            is_needed = (
                param.name in arguments.keys() - overload.deduced
                and texts[-1] != SCALARS.get(param.default, ("", ""))[1]
            )
        else:
            texts.append(arguments[param.name][1] if param.name in arguments else "[^,]+")
            member = arguments.get(param.name, ("",))[0].rpartition(".")[2]
            is_default = param.default in (chosen.get(param.name, ""), member)
            is_needed = param.name in arguments and not is_default
        needed = len(texts) if is_needed else needed
    return f"<{', '.join(texts[:needed])}>" if needed else ""
