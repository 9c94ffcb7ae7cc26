"""Lists the combinations of dtypes and formats that an operator takes on one chip."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from asc_codegen.aclnn.model import Chip, Choices, DefinitionError, Port, Problem

MAX_COMBINATIONS = 4096
_ASPECTS = ("dtype", "format")
_Key = tuple[int, str]
"""A port's position among the inputs and then the outputs, and one of its aspects."""


class Description(NamedTuple):
    dtype: str
    format: str


def combinations(chip: Chip) -> list[tuple[Description, ...]]:
    """Each has a description of every input, and then of every output."""
    ports = [*chip.inputs, *chip.outputs]
    sources = {
        (at, aspect): _source(ports, len(chip.inputs), at, aspect)
        for at in range(len(ports))
        for aspect in _ASPECTS
    }
    lists = {key: _choices(ports[key[0]], key[1]) for key in dict.fromkeys(sources.values())}
    free = {key: each.names for key, each in lists.items() if each.is_free}
    paired = {key: each.names for key, each in lists.items() if not each.is_free}
    length = _common_length(ports, paired)
    if (count := length * math.prod(map(len, free.values()))) > MAX_COMBINATIONS:
        cause = (
            f"the lists give {count} combinations, and the limit is {MAX_COMBINATIONS}. Pair them"
            " with DataType, or let some Follow another."
        )
        raise DefinitionError(Problem(ports[next(iter(free or paired))[0]].location, cause))
    found = []
    for row, picks in itertools.product(range(length), itertools.product(*free.values())):
        chosen = {key: names[row] for key, names in paired.items()} | dict(
            zip(free, picks, strict=True)
        )
        found.append(
            tuple(
                Description(*(chosen[sources[at, aspect]] for aspect in _ASPECTS))
                for at in range(len(ports))
            )
        )
    return list(dict.fromkeys(found))


def _source(ports: Sequence[Port], inputs: int, at: int, aspect: str) -> _Key:
    """Whose list decides this aspect of a port."""
    for _ in ports:
        port = ports[at]
        name = (aspect == "dtype" and port.to_input) or port.follows.get(aspect)
        if not name:
            return at, aspect
        at = [each.name for each in ports[:inputs]].index(name)
    cause = f"'{port.name}' takes its {aspect} from itself, in the end. Give one of them a list."
    raise DefinitionError(Problem(port.location, cause))


def _choices(port: Port, aspect: str) -> Choices:
    if aspect == "format":
        return port.formats if port.formats.names else Choices(("ND",), is_free=True)
    if port.to_dtype:
        return Choices((port.to_dtype,), is_free=True)
    if not port.dtypes.names:
        cause = f"'{port.name}' has no dtype. Give it a list of them, or let it Follow an input."
        raise DefinitionError(Problem(port.location, cause))
    return port.dtypes


def _common_length(ports: Sequence[Port], paired: dict[_Key, tuple[str, ...]]) -> int:
    for (before, first), (after, second) in itertools.pairwise(paired.items()):
        if len(first) != len(second):
            cause = (
                f"the {after[1]} list of '{ports[after[0]].name}' has the length {len(second)}, and"
                f" the {before[1]} list of '{ports[before[0]].name}' has {len(first)}. The n-th"
                " items of all lists go together, so make them equally long."
            )
            raise DefinitionError(Problem(ports[after[0]].location, cause))
    return len(next(iter(paired.values()), [None]))
