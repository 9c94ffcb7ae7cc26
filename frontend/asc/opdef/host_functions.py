"""Writes an operator's Python functions, for tiling and inference, as C++ for the host."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from asc.language.core.dtype import DataType
from asc.opdef.arguments import Arguments
from asc.opdef.builder import OpDef
from asc.opdef.symbols import Items, Number, code_of, kind_of
from asc.opdef.tracing import Line, Trace, TraceError, explore, refusal
from asc_catalog.errors import Location, suggest
from asc_catalog.scalars import SCALARS
from asc_catalog.types import KEYWORDS
from asc_codegen.aclnn.model import DefinitionError, Operator, Problem
from asc_codegen.aclnn.signatures import snake_case
from asc_codegen.aclnn.sources import render
from asc_codegen.aclnn.vocabulary import DTYPES, dtype_named

_FIELD_DTYPES = {"bool": "bool", "int": "int64", "float": "float32"}
_SUCCESS = "return ge::GRAPH_SUCCESS;"


class Tiling:
    """What a tiling function returns: the launch, and by name each number that the kernel takes.

    `workspace` is in bytes. `key` is what `TILING_KEY_IS` tests.
    """

    def __init__(self, blocks: Any, workspace: Any = 0, key: Any = 0, **fields: Any) -> None:
        self.launch = {"blocks": blocks, "workspace": workspace, "key": key}
        self.fields = fields


class HostCode(NamedTuple):
    files: dict[str, str]
    fields: dict[str, str] | None
    """The dtype of each field of the tiling data, if Python tiles."""


def host_code(definition: OpDef, operator: Operator) -> HostCode:
    if not definition.functions:
        return HostCode({}, None)
    traced = {
        role: _trace(operator, role, function) for role, function in definition.functions.items()
    }
    stem, files = snake_case(operator.name), {}
    fields = _fields(definition, traced["tiling"]) if "tiling" in traced else None
    if fields is not None:
        members = {name: SCALARS[dtype].cpp for name, dtype in fields.items()}
        files[f"{stem}_tiling.h"] = render("tiling.h.j2", operator=operator, members=members)
    bodies = {role: [*_statements(lines, operator, fields or {})] for role, lines in traced.items()}
    files[f"{stem}_host.cpp"] = render("host.cpp.j2", operator=operator, stem=stem, bodies=bodies)
    return HostCode(files, fields)


def _location(function: Callable[..., Any], error: Exception | None = None) -> Location:
    """The deepest line of the function's own file on the way to the error, or else its first."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    file, first = (code.co_filename, code.co_firstlineno) if code else (repr(function), 1)
    frames = traceback.extract_tb(error.__traceback__) if error else []
    return Location(file, next((f.lineno or 1 for f in frames[::-1] if f.filename == file), first))


def _trace(operator: Operator, role: str, function: Callable[..., Any]) -> list[Line[Tiling]]:
    arguments = Arguments(operator, role)

    def run(trace: Trace) -> Tiling | str:
        parameters = inspect.signature(function).parameters
        try:
            result = function(**{name: arguments.get(trace, name) for name in parameters})
        except (ValueError, AssertionError) as error:
            return refusal(str(error) or f"its {role} function has refused the arguments.")
        if role != "tiling":
            trace.steps += _inferred(operator, role, result, trace)
            return _SUCCESS
        if not isinstance(result, Tiling):
            raise TraceError(f"it returns a {type(result).__name__}. Return opdef.Tiling(blocks).")
        for name, value in (result.launch | result.fields).items():
            if not name.isascii() or not name.isidentifier() or name in KEYWORDS:
                raise TraceError(f"C++ cannot call a field {name!r}. Rename it.")
            if code_of(value) and name in result.launch and kind_of(value) == "float":
                raise TraceError(f"`{name}` is a float. Give an integer, as // does.")
        return result

    try:
        return explore(run)
    except Exception as error:
        cause = error if isinstance(error, TraceError) else f"{type(error).__name__}: {error}"
        problem = Problem(_location(function, error), f"the {role} of {operator.name}: {cause}")
        raise DefinitionError(problem) from None


def _inferred(operator: Operator, role: str, result: Any, trace: Trace) -> list[str]:
    names = [each.name for each in operator.outputs]
    if not isinstance(result, Mapping):
        if len(names) != 1:
            raise TraceError(f"return a dict, by the names of the outputs: {', '.join(names)}.")
        result = {names[0]: result}
    statements = []
    for name, value in result.items():
        if name not in names:
            raise TraceError(f"there is no output '{name}'. {suggest(str(name), names)}")
        if role == "infer_data_type":
            try:
                action = f"context->SetOutputDataType(i, ge::{DTYPES[dtype_named(str(value))]});"
            except ValueError as error:
                raise TraceError(str(error)) from None
        elif isinstance(value, Items) and value.whole:
            action = f"*context->GetOutputShape(i) = {value.whole};"
        elif isinstance(value, Items | tuple | list):
            lengths = [*value]
            if any(kind_of(each) == "float" for each in lengths):
                raise TraceError(f"the shape of '{name}' has a float. Give integers, as // does.")
            dims = [Number(trace, "int", code_of(each)).code for each in lengths]
            action = f"*context->GetOutputShape(i) = gert::Shape{{{', '.join(dims)}}};"
        else:
            raise TraceError(f"the shape of '{name}' is a {type(value).__name__}. Give a tuple.")
        statements.append(
            f"ForEachTensor(context, {names.index(name)}, [&](size_t i) {{ {action} }});"
        )
    return statements


def _fields(definition: OpDef, lines: list[Line[Tiling]]) -> dict[str, str]:
    """A field has the dtype with which a Python kernel annotates it, or else a wide one."""
    results = [each.content for each in lines if isinstance(each.content, Tiling)]
    annotations = getattr(definition.kernel and definition.kernel.kernel, "annotations", {})

    def error(cause: str) -> DefinitionError:
        return DefinitionError(Problem(_location(definition.functions["tiling"]), cause))

    if not results:
        raise error("the tiling function refuses every call. Let it return a Tiling.")
    fields = {}
    for name in dict.fromkeys(name for each in results for name in each.fields):
        if any(name not in each.fields for each in results):
            raise error(f"only some of the Tilings here have '{name}'. Give it to all.")
        kinds = {kind_of(each.fields[name]) for each in results}
        needed = _FIELD_DTYPES[next(each for each in ("float", "int", "bool") if each in kinds)]
        annotation = annotations.get(name)
        fields[name] = annotation.name if isinstance(annotation, DataType) else needed
        if fields[name] != "float32" and "float" in (SCALARS[fields[name]].kind, *kinds):
            raise error(
                f"'{name}' is a {needed}, and the kernel takes {fields[name]}. Use float32."
            )
    return fields


def _statements(
    lines: list[Line[Tiling]], operator: Operator, fields: dict[str, str]
) -> Iterator[str]:
    for depth, content in lines:
        texts = [content] if isinstance(content, str) else _tiled(content, operator, fields)
        yield from ("    " * (depth + 1) + each for each in texts)


def _tiled(tiling: Tiling, operator: Operator, fields: Mapping[str, str]) -> Iterator[str]:
    yield f"auto& data = *context->GetTilingData<{operator.name}TilingData>();"
    for name, value in tiling.fields.items():
        if SCALARS[fields[name]].is_integer:
            cause = refusal(
                f"{name} does not fit the kernel's {fields[name]}. Pass less at a time."
            )
            yield f"if (__builtin_add_overflow(+{code_of(value)}, 0, &data.{name})) {cause}"
        else:
            yield f"data.{name} = {code_of(value)};"
    yield f"return Launch(context, {', '.join(map(code_of, tiling.launch.values()))});"
