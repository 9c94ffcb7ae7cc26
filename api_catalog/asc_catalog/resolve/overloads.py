"""Resolves one overload from the mappings that speak of it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from asc_catalog.errors import CatalogError, unknown
from asc_catalog.kinds import Kind
from asc_catalog.model import Overload, Param, Phrase, Result
from asc_catalog.resolve.dtypes import (
    resolve_chips,
    resolve_columns,
    resolve_dtypes,
    resolve_model_lacks,
    resolve_reserves,
)
from asc_catalog.resolve.params import resolve_param
from asc_catalog.resolve.phrases import resolve_phrase
from asc_catalog.resolve.requirements import resolve_requirements
from asc_catalog.resolve.scope import Merged, Scope
from asc_catalog.schema import CallSpec, OverloadSpec, ResultSpec
from asc_catalog.types import Shape


def resolve_overload(
    key: str,
    op: str,
    levels: Sequence[CallSpec],
    scope: Scope,
    *,
    class_template: Sequence[Param] = (),
    constructs: bool = False,
) -> Overload:
    """`levels` go from the outermost form to the overload itself.

    A method may use its class's type variables. A constructor takes the class's whole template.
    """
    spec = Merged(levels)
    scope = scope.within(*(level.params for level in levels))
    template = {param.name: param for param in class_template} if constructs else {}
    template |= _params(spec, "template", scope)
    args = _params(spec, "args", scope)
    if not constructs:
        args = _mark_deducing(args, template)
    params = [*(() if constructs else class_template), *template.values(), *args.values()]
    returns = _result(spec.get("returns"), scope)
    _check_variables(params, returns, spec)
    _check_lengths(list(args.values()), params)
    columns = resolve_columns(spec, params)
    dtypes = resolve_dtypes(spec, columns, scope)
    chips = resolve_chips(spec, dtypes, scope)
    lanes = spec.get("lanes")
    scratch = spec.get("scratch")
    for later in ("scratch", "apart", "reserves"):  # The model sees to these after the behaviour.
        if spec.get(later) and returns:
            raise CatalogError(spec.at(later), f"a call that has `{later}` returns nothing.")
    own = Merged([level for level in levels if isinstance(level, OverloadSpec)])
    groups = [each.split() for each in spec.get("optional") or ()]
    optional = {
        each: args.get(each) or resolve_param(each, scope, spec.at("optional"), template=False)
        for group in groups
        for each in group
    }
    supplied = _supplied(spec, args)
    omissible = supplied | optional
    return Overload(
        key=key,
        op=op,
        template=tuple(template.values()),
        args=tuple(args.values()),
        python=_python_signature(own, template, args, omissible, scope, constructs=constructs),
        returns=returns,
        chips=chips,
        dtype_columns=tuple(column.name for column in columns) if dtypes else (),
        dtypes={name: dtypes[name] for name in chips if name in dtypes},
        pipe=spec.get("pipe"),
        lanes=resolve_phrase(lanes, params, scope, spec.at("lanes")) if lanes else None,
        footprints=_footprints(levels, params, scope),
        model=spec.get("model"),
        mutates=_mutates(spec, args),
        effect=spec.get("effect") or "writes",
        needs=tuple(spec.get("needs") or ()),
        doc=own.get("doc") or "",
        location=levels[-1].location,
        declared=spec.get("declared"),
        cpp_only=bool(spec.get("cpp_only")),
        scratch=resolve_phrase(scratch, params, scope, spec.at("scratch")) if scratch else None,
        requirements=tuple(resolve_requirements(spec, params, scope)),
        apart=bool(spec.get("apart")),
        reserves=tuple(each for each in resolve_reserves(spec, scope) if each in chips),
        model_lacks=resolve_model_lacks(spec, scope),
        optional=tuple(tuple(optional[each].name for each in group) for group in groups),
        supplied=tuple(each.name for each in supplied.values()),
        called_from=tuple(spec.get("called_from") or ("aicore",)),
        computes=spec.get("computes"),
        overloaded=bool(spec.get("overloaded")),
        with_sync=bool(spec.get("with_sync")),
        twin=spec.get("twin"),
        declared_in=spec.get("declared_in"),
        as_void=tuple(spec.get("as_void") or ()),
    )


def with_shorter(full: Overload) -> Iterator[Overload]:
    """An overload, then one for each choice of its optional arguments to leave out."""
    yield full
    words = {param.name: param.python_name for param in full.python}
    for count in range(1, len(full.optional) + 1):
        for groups in itertools.combinations(full.optional, count):
            gone = {name for group in groups for name in group}
            suffix = "".join(f"_no_{words[group[-1]]}" for group in groups)
            yield replace(
                full,
                key=(full.key + suffix).lstrip("_"),
                op=full.op + suffix,
                args=tuple(each for each in full.args if each.name not in gone),
                python=tuple(each for each in full.python if each.name not in gone),
                footprints={
                    name: each for name, each in full.footprints.items() if name not in gone
                },
                declared=full.declared
                and re.sub(rf", [^,()]*\b({'|'.join(gone)})\b", "", full.declared),
                shortens=full,
            )


def _params(spec: Merged, key: str, scope: Scope) -> dict[str, Param]:
    ids = spec.get(key) or ()
    params = {
        each: resolve_param(each, scope, spec.at(key), template=key == "template") for each in ids
    }
    if len({param.name for param in params.values()}) != len(ids):
        raise CatalogError(spec.at(key), f"`{key}` has two parameters of one name.")
    return params


def _supplied(spec: Merged, args: dict[str, Param]) -> dict[str, Param]:
    able = [each for each, param in args.items() if param.size_of or each == "sharedTmpBuffer"]
    for each in spec.get("supplied") or ():
        if each not in able:
            raise unknown(spec.at("supplied"), "count or scratch space called", each, able)
    return {each: args[each] for each in spec.get("supplied") or ()}


def _mark_deducing(args: dict[str, Param], template: dict[str, Param]) -> dict[str, Param]:
    """Gives the first argument that shows each type variable the kind that says so."""
    open_variables = {name for name, param in template.items() if param.kind is Kind.TEMPLATE_TYPE}
    marked = dict(args)
    for param_id, param in args.items():
        if param.type.variable in open_variables and param.kind is Kind.VALUE:
            open_variables.remove(param.type.variable)
            kind = Kind.ELEMENT_TYPE_OF if param.type.element else Kind.TYPE_OF
            marked[param_id] = replace(param, kind=kind)
    return marked


def _check_variables(params: Sequence[Param], returns: Result | None, spec: Merged) -> None:
    declared = {param.name for param in params if param.type.shape is Shape.DTYPE}
    for param in params:
        if param.twin_of and param.twin_of not in declared:
            raise unknown(spec.at("template"), "type variable", param.twin_of, declared)
    for type_ in [param.type for param in params] + ([returns.type] if returns else []):
        if type_.variable and type_.variable not in declared:
            cause = f"{type_} uses the type variable {type_.variable}. Add it to `template`."
            raise CatalogError(spec.at("template"), cause)


def _check_lengths(args: Sequence[Param], params: Sequence[Param]) -> None:
    integers = [param.name for param in params if param.range]
    arrays = [param.name for param in args if param.kind is Kind.ARRAY]
    for param in args:
        if param.length_of and param.length_of not in arrays:
            raise unknown(param.location, "array", param.length_of, arrays)
        if isinstance(param.least_length, str) and param.least_length not in integers:
            raise unknown(param.location, "integer", param.least_length, integers)


def _python_signature(
    spec: Merged,
    template: dict[str, Param],
    args: dict[str, Param],
    optional: dict[str, Param],
    scope: Scope,
    *,
    constructs: bool,
) -> tuple[Param, ...]:
    """Required arguments, required template parameters, then the optional ones of each."""
    args = {each: param for each, param in args.items() if not (param.is_output or param.length_of)}
    deduced = set() if constructs else {param.type.variable for param in args.values()}
    deduced |= {each for each, param in template.items() if param.twin_of}
    needed = args | {each: param for each, param in template.items() if each not in deduced}
    ids = spec.get("python")
    if ids is None:
        rest = [param for each, param in needed.items() if each not in optional]
        signature = [param for param in rest if param.python_default is None]
        signature += [*optional.values(), *(p for p in rest if p.python_default is not None)]
    else:
        known = template | args
        signature = [
            known.get(each) or resolve_param(each, scope, spec.at("python"), template=False)
            for each in ids
        ]
        for each, param in needed.items():
            if each not in ids and param.python_default is None and param.type.name != "dtype":
                cause = f"`python` leaves out '{each}', which has no default."
                raise CatalogError(spec.at("python"), cause)
    required = [p for p in signature if p.python_default is None and p not in optional.values()]
    for first, second in itertools.pairwise(signature):
        if first not in required and second in required and not second.keyword:
            cause = f"'{second.name}' has no default, so Python cannot take it after '{first.name}'"
            raise CatalogError(spec.at("python"), f"{cause}.")
    names = [param.python_name for param in signature]
    for param in signature:
        if names.count(param.python_name) > 1:
            cause = f"two parameters are '{param.python_name}' in Python. Give one a `python` name."
            raise CatalogError(param.location, cause)
    return tuple(signature)


def _result(spec: ResultSpec | None, scope: Scope) -> Result | None:
    if spec is None:
        return None
    type_ = scope.type(spec.type, spec.at("type"))
    python_type = scope.type(spec.python, spec.at("python")) if spec.python else type_
    limits = (spec.range[0], spec.range[1]) if spec.range else None
    return Result(type_, python_type, limits, spec.doc or "", spec.pointer, spec.cast, spec.loops)


def _footprints(
    levels: Sequence[CallSpec], params: Sequence[Param], scope: Scope
) -> dict[str, Phrase]:
    """An inner `footprints` replaces only the tensors that it names."""
    written = {
        name: (text, level.source["footprints"].locations[name])
        for level in levels
        for name, text in (level.footprints or {}).items()
    }
    tensors = ["self", *(param.name for param in params if param.access)]
    for name, (_, location) in written.items():
        if name not in tensors:
            raise unknown(location, "tensor with an `access` called", name, tensors)
    spec = Merged(levels)
    if spec.get("claims"):
        operands = (name for name in tensors if name not in ("self", "sharedTmpBuffer"))
        written = dict.fromkeys(operands, ("claimed()", spec.at("claims"))) | written
    return {name: resolve_phrase(text, params, scope, at) for name, (text, at) in written.items()}


def _mutates(spec: Merged, args: dict[str, Param]) -> tuple[str, ...]:
    names = ["self", *(param.name for param in args.values())]
    for name in spec.get("mutates") or ():
        if name not in names:
            raise unknown(spec.at("mutates"), "parameter", name, names)
    return (*(spec.get("mutates") or ()), *(p.name for p in args.values() if p.is_mutated))
