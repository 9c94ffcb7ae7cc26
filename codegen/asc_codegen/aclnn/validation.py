"""Finds what is wrong with operators' definitions, before anything is written."""

import re
import warnings
from collections.abc import Iterator, Sequence

from asc_catalog.errors import Location, suggest
from asc_catalog.types import KEYWORDS
from asc_codegen.aclnn.combinations import combinations
from asc_codegen.aclnn.model import (
    Attribute,
    Chip,
    DefinitionError,
    DefinitionWarning,
    Operator,
    Port,
    Problem,
)
from asc_codegen.aclnn.signatures import apis_of, declared_dtypes
from asc_codegen.aclnn.vocabulary import CHIPS

MAX_NAME = 128
# C++ keeps names with two underscores for itself, and so none becomes one of the generated ones.
_IDENTIFIER = re.compile(r"(?!.*__)(?!_$)[A-Za-z_][A-Za-z0-9_]*")
_TAKEN = KEYWORDS | frozenset(
    "workspaceSize executor errno linux unix stdin stdout stderr strlen ge".split()
)
_RESERVED = re.compile(r"_[A-Z]|acl(nn)?[A-Z]")
"""How C's own names begin, and ACL's."""
_INTEGERS = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}


def validate(operators: Sequence[Operator], *, allow_version_gaps: bool = False) -> None:
    """Raises one error for all the problems of all operators."""
    problems: list[Problem] = []
    owners: dict[str, Operator] = {}
    for each in operators:
        found = [*_names(each), *_versions(each, allow_version_gaps), *_members(each)]
        # These two rely on what the others have checked.
        problems += found or [*_lists(each)] or [*_parameters(each), *_clashes(each, owners)]
    if problems:
        raise DefinitionError(*dict.fromkeys(problems))


def _names(operator: Operator) -> Iterator[Problem]:
    groups: dict[str, Sequence[Operator | Port | Attribute]] = {
        "operator": [operator],
        "input": operator.inputs,
        "output": operator.outputs,
        "attribute": operator.attributes,
    }
    for kind, members in groups.items():
        seen: dict[str, Location] = {}
        for each in members:
            if not _IDENTIFIER.fullmatch(each.name) or len(each.name) > MAX_NAME:
                yield Problem(
                    each.location,
                    f"the {kind} name {each.name[:MAX_NAME]!r} is no C identifier. Write up to"
                    f" {MAX_NAME} ASCII letters, digits and single underscores, no digit first.",
                )
            if each.name in seen:
                cause = f"the {kind} '{each.name}' is defined at {seen[each.name]} too. Rename one."
                yield Problem(each.location, cause)
            seen.setdefault(each.name, each.location)
    if not operator.inputs and not operator.outputs:
        yield Problem(
            operator.location, f"{operator.name} has no input and no output. Give it one."
        )


def _versions(operator: Operator, allow_gaps: bool) -> Iterator[Problem]:
    name = operator.name
    for port in operator.inputs:
        if port.version is not None and port.presence != "optional":
            cure = f"Make '{port.name}' optional, or take its version away."
            yield Problem(
                port.location, f"{name} only optional input can configured version. {cure}"
            )
    for attribute in operator.attributes:
        if attribute.version is not None and not attribute.is_optional:
            cure = f"Make '{attribute.name}' optional, or take its version away."
            cause = f"{name} only optional attr can configured version. {cure}"
            yield Problem(attribute.location, cause)
    for port in operator.outputs:
        if port.version is not None:
            cure = f"Take the version of '{port.name}' away."
            yield Problem(
                port.location, f"The output version of op {name} does not support. {cure}"
            )
    members: list[Port | Attribute] = [*operator.inputs, *operator.attributes]
    versions = operator.versions
    for each in members:
        if each.version == 0:
            cause = f"versions start at 1. To put '{each.name}' in the base API, give it none."
            yield Problem(each.location, cause)
        elif each.version and each.version - 1 not in versions and not allow_gaps:
            yield Problem(
                each.location,
                f"'{each.name}' has the version {each.version}, and nothing has {each.version - 1}."
                f" Versions start at 1 and leave no gap: give it {versions.index(each.version)}, or"
                " pass --allow-version-gaps.",
            )


def _members(operator: Operator) -> Iterator[Problem]:
    inputs = {each.name: each for each in operator.inputs}
    for chip in operator.chips:
        for port in (*chip.inputs, *chip.outputs):
            for name in filter(None, (port.to_input, *port.follows.values())):
                if name not in inputs:
                    cause = f"there is no input '{name}'. {suggest(name, inputs)}"
                    yield Problem(port.location, cause)
    for port in operator.inputs:
        yield from (Problem(port.location, each) for each in _of_input(operator.name, port))
    for port in operator.outputs:
        causes = _of_output(operator.name, port, inputs.get(port.name))
        yield from (Problem(port.location, each) for each in causes)
    for attribute in operator.attributes:
        if attribute.type is None:
            cause = f"the attribute '{attribute.name}' has no type. Give it one, such as int."
            yield Problem(attribute.location, cause)
    strings = [each.name for each in operator.attributes if each.type == "string"]
    for name in sorted(set(operator.hccl_groups).difference(strings)):
        cause = f"the HCCL group '{name}' is no string attribute of {operator.name}. Add one."
        yield Problem(operator.location, cause)


def _of_input(operator: str, port: Port) -> Iterator[str]:
    if port.value_depend and port.form != "tensor":
        yield (
            f"Valuedepend and Scalar/ScalarList of op {operator} cannot be configured at the same"
            " time. Keep one."
        )
    if port.presence == "dynamic" and (port.value_depend or port.form != "tensor"):
        yield f"'{port.name}' is dynamic, and so a list of tensors. For numbers, use ScalarList."
    if (port.to_dtype or port.to_input) and port.form == "tensor":
        yield f"only a scalar is converted. Make '{port.name}' a Scalar, or take To away."
    if port.shape_depends_on_compute:
        yield f"Input {port.name} of {operator} does not support OutputShapeDependOnCompute."
    if port.is_zeroed:
        yield f"only an output has an InitValue. Take that of '{port.name}' away."


def _of_output(operator: str, port: Port, same_input: Port | None) -> Iterator[str]:
    if port.value_depend:
        yield f"Valuedepend does not support output {port.name} of op {operator}."
    if port.form != "tensor":
        yield f"the output '{port.name}' cannot be a scalar. Make it a tensor of one element."
    if port.shape_depends_on_compute and port.presence == "dynamic":
        yield f"the shapes of the dynamic output '{port.name}' cannot depend on the computation."
    if same_input and (
        same_input.presence != port.presence
        or same_input.form != "tensor"
        or same_input.value_depend
    ):
        yield (
            f"'{port.name}' is written in place, so its input has to be a plain {port.presence}"
            " tensor too. Make the two alike, or rename the output."
        )
    elif same_input and same_input.version:
        yield (
            f"'{port.name}' is written in place, so the versions before {same_input.version} would"
            " lack this output too. Rename the input, or take its Version away."
        )


def _lists(operator: Operator) -> Iterator[Problem]:
    for chip in operator.chips:
        if chip.name not in CHIPS:
            cause = f"no chip is called '{chip.name}'. {suggest(chip.name, CHIPS)}"
            warnings.warn(str(Problem(chip.location, cause)), DefinitionWarning, stacklevel=1)
    for chip in _distinct(operator.chips):
        try:
            combinations(chip)
        except DefinitionError as error:
            yield from error.problems
            return
    for port in filter(lambda each: each.value_depend, operator.inputs):
        dtypes = set(declared_dtypes(operator, port))
        if dtypes not in ({"float32"}, {"bool"}) and not ("int64" in dtypes <= _INTEGERS):
            yield Problem(
                port.location,
                f"the host reads the values of '{port.name}', so its dtypes have to be all float32,"
                " all bool, or integers among which is int64.",
            )


def _distinct(chips: Sequence[Chip]) -> Iterator[Chip]:
    for at, chip in enumerate(chips):
        if all((e.inputs, e.outputs) != (chip.inputs, chip.outputs) for e in chips[:at]):
            yield chip


def _parameters(operator: Operator) -> Iterator[Problem]:
    seen: dict[str, str] = {}
    for each in apis_of(operator)[-1].functions[0].parameters:
        start = f"'{each.member.name}' becomes the parameter {each.name}"
        if each.name in _TAKEN or _RESERVED.match(each.name):
            yield Problem(each.member.location, f"{start}, a name that C has a use for. Rename it.")
        elif each.name in seen:
            yield Problem(
                each.member.location, f"{start}, as '{seen[each.name]}' does. Rename one."
            )
        seen[each.name] = each.member.name


def _clashes(operator: Operator, owners: dict[str, Operator]) -> Iterator[Problem]:
    for api in apis_of(operator):
        for name in (api.name, *(each.name for each in api.functions), f"{api.stem}.h"):
            if (other := owners.setdefault(name, operator)) is not operator:
                cause = f"{name} is also that of {other.name}, at {other.location}. Rename one."
                yield Problem(operator.location, cause)
                return
