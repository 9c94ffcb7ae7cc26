"""The facts about an API that its docstring, its page and `asc catalog show` all give."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from asc_catalog.kinds import FUNCTION_KINDS
from asc_catalog.model import Catalog, Class, Function, Handwritten, Overload, Param
from asc_catalog.signatures import Call, cpp_prototype, python_signature


class Spelling(NamedTuple):
    """One overload in both languages."""

    python: str
    cpp: str
    doc: str


class Description(NamedTuple):
    name: str
    cpp_name: str
    header: str
    summary: str
    formula: str | None
    spellings: list[Spelling]
    params: list[tuple[str, str]]
    returns: str | None
    pipes: list[str]
    chips: list[tuple[str, str]]
    """Each chip that has the API, with its dtypes."""
    constraints: Sequence[str]
    alias_of: str | None
    on_model: bool


def describe_function(function: Function, catalog: Catalog) -> Description:
    owner = catalog.classes[function.owner] if function.owner else None
    calls = [Call(overload, function, owner) for overload in function.overloads]
    name = {"_advance": "__getitem__"}.get(function.python_name, function.python_name.lstrip("_"))
    results = [each.returns.doc for each in function.overloads if each.returns and each.returns.doc]
    results += (arg.doc for each in function.overloads for arg in each.args if arg.is_output)
    updated = (arg for each in function.overloads for arg in each.args if arg.is_updated)
    results += (f"The new value of `{arg.python_name}`, where that is updated." for arg in updated)
    twins = dict.fromkeys(f"`{each.twin}`" for each in function.overloads if each.twin)
    return Description(
        name=f"{function.owner}.{name}" if owner else name,
        cpp_name=function.full_name,
        header=function.header,
        summary=function.description
        + f" The nearest basic API is {' or '.join(twins)}." * bool(twins),
        formula=function.formula,
        spellings=_spellings(name, calls, catalog),
        params=_params(param for each in function.overloads for param in each.python),
        returns=" ".join(dict.fromkeys(results)) or None,
        pipes=list(dict.fromkeys(each.pipe for each in function.overloads if each.pipe)),
        chips=_chips(function.overloads, catalog),
        constraints=(*function.constraints, *_rules(function.overloads, catalog)),
        alias_of=function.alias_of,
        on_model=function.on_model,
    )


def describe_class(owner: Class, catalog: Catalog) -> Description:
    calls = [Call(overload, None, owner) for overload in owner.constructors if not owner.made_by]
    return Description(
        name=owner.name,
        cpp_name=owner.name,
        header=owner.header,
        summary=owner.description,
        formula=None,
        spellings=_spellings(owner.name, calls, catalog),
        params=_params(param for each in owner.constructors for param in each.python),
        returns=None,
        pipes=[],
        chips=_chips(owner.constructors, catalog),
        constraints=_rules(owner.constructors, catalog),
        alias_of=None,
        on_model=owner.is_struct or any(each.model or not each.args for each in owner.constructors),
    )


def describe_handwritten(entry: Handwritten, catalog: Catalog) -> Description:
    return Description(
        name=entry.python or "",
        cpp_name=entry.name,
        header="kernel_operator.h",
        summary=entry.description,
        formula=None,
        spellings=[Spelling(entry.python or "", each, "") for each in entry.declared],
        params=[],
        returns=None,
        pipes=[],
        chips=[(catalog.chips.architectures[name].title, "any") for name in entry.chips],
        constraints=(),
        alias_of=None,
        on_model=entry.model is not None,
    )


def _rules(overloads: Sequence[Overload], catalog: Catalog) -> list[str]:
    """The constraints that the catalog's keys state, and the model checks."""
    holders: dict[str, int] = {}
    for overload in overloads:
        taken = {cell for rows in overload.dtypes.values() for row in rows for cell in row}
        lacking = ", ".join(sorted(taken & overload.model_lacks)) if overload.on_model else ""
        chips = " and the ".join(catalog.chips.architectures[e].title for e in overload.reserves)
        callers = " or ".join(FUNCTION_KINDS[each] for each in overload.called_from)
        for rule in (
            overload.called_from != ("aicore",) and f"it can be called from {callers}.",
            overload.apart and "no result may share a byte with a source.",
            chips and f"the last 8 KiB of UB must be free on the {chips}.",
            lacking and f"the model does not execute it for {lacking}.",
        ):
            if rule:
                holders[rule] = holders.get(rule, 0) + 1
    cures = dict.fromkeys(r.cure for each in overloads for r in each.requirements)
    return list(cures) + [
        rule[0].upper() + rule[1:] if count == len(overloads) else f"In some forms, {rule}"
        for rule, count in holders.items()
    ]


def _spellings(name: str, calls: Sequence[Call], catalog: Catalog) -> list[Spelling]:
    return [
        Spelling(
            "" if call.overload.cpp_only else name + python_signature(call, catalog),
            cpp_prototype(call, catalog),
            call.overload.doc,
        )
        for call in calls
    ]


def _params(params: Iterable[Param]) -> list[tuple[str, str]]:
    """Each name once, with all that its overloads say of it."""
    docs: dict[str, dict[str, None]] = {}
    for param in params:
        docs.setdefault(param.python_name, {})[param.doc] = None
    return [(name, " Or: ".join(texts)) for name, texts in docs.items()]


def _chips(overloads: Sequence[Overload], catalog: Catalog) -> list[tuple[str, str]]:
    return [
        (architecture.title, _dtypes(having, name))
        for name, architecture in catalog.chips.architectures.items()
        if (having := [each for each in overloads if name in each.chips])
    ]


def _dtypes(overloads: Sequence[Overload], architecture: str) -> str:
    """The rows of all the overloads. Rows that differ only in their last column are joined."""
    groups: dict[tuple[str, ...], dict[str, None]] = {}
    for overload in overloads:
        for *head, last in overload.dtypes.get(architecture, ()):
            groups.setdefault(tuple(head), {})[last] = None
    if () in groups:
        return ", ".join(groups[()])
    columns = next((each.dtype_columns for each in overloads if each.dtypes), ())
    rows = (f"({', '.join((*head, ' | '.join(lasts)))})" for head, lasts in groups.items())
    return f"({', '.join(columns)}) = {'; '.join(rows)}" if groups else "any"
