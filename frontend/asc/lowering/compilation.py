"""The state that all the functions of one kernel share while they are lowered."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from xdsl.dialects.builtin import StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from asc.errors import Refusal
from asc.lowering.builder import Builder, Origin, Unwind
from asc.lowering.constant_checks import ConstantChecks
from asc.lowering.known_matches import KnownMatches
from asc.lowering.limits import MAX_ARRAY_BYTES, MAX_UNROLLED
from asc.source.captures import Captures
from asc.source.function import SourceFunction
from asc_catalog.chips import Soc
from asc_catalog.kinds import FUNCTION_KINDS

if TYPE_CHECKING:
    from asc.lowering.callees import Callee
    from asc.lowering.frame import Frame

_T = TypeVar("_T")
Rule = Callable[["Frame", Any], Any]


class NeedsState(Unwind):
    """The kernel changes an object that it had Python make. `owner` is its class's name."""


class NeedsFlat(Unwind):
    """An automatic buffer, or a macro that may leave the kernel, needs all helpers inlined."""


@dataclass(eq=False)
class Compilation:
    soc: Soc
    captures: Captures
    rules: Mapping[type[ast.AST], Rule]
    """How each kind of node is lowered."""
    call: Callable[[Frame, Any, list[Any], dict[str, Any]], Any]
    """Calls anything that a kernel can call."""
    stateful: frozenset[object] = frozenset()
    """The names of the classes whose instances the kernel changes, and so must make itself."""
    is_flat: bool = False
    """Whether every helper is inlined."""
    function_kind: str = "aicore"
    """That of the function which is being lowered: `aicore`, `simd` or `simt`."""
    builder: Builder = field(init=False)
    """The builder of the function that is being lowered."""
    functions: list[FuncOp] = field(default_factory=list)
    symbols: dict[str, int] = field(default_factory=dict)
    callees: dict[int, Callee] = field(default_factory=dict)
    """By the identity of each function."""
    specializations: dict[Hashable, Any] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    """For each Python function in the ops' locations, the guard that gives it."""
    checks: ConstantChecks = field(init=False)
    matches: KnownMatches = field(init=False)
    is_conditional: bool = False
    """Whether a run-time branch or loop has been met, so that what follows might not run."""
    call_stack: list[Hashable] = field(default_factory=list)
    unroll_factor: int = 1
    has_buffers: bool = False
    has_tiles: bool = False
    _unrolled: int = 0
    _array_sizes: list[int] = field(default_factory=list)
    _origins: dict[int, Origin] = field(default_factory=dict)
    _births: dict[int, tuple[object, Block | Builder]] = field(default_factory=dict)
    _made_on_host: dict[int, tuple[object, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.checks = ConstantChecks(self.soc)
        self.matches = KnownMatches(self.soc)

    def origin_of(self, source: SourceFunction, function: object) -> Origin:
        """`function` is the object that the kernel reached the source through."""
        guard = self.captures.index_of(function)
        if guard not in self._origins:
            label = source.name if source.name not in self.labels else f"{source.name}#{guard}"
            self.labels[label] = guard
            self._origins[guard] = Origin(StringAttr(label), source.first_line)
        return self._origins[guard]

    def require_kind(self, kinds: Sequence[str], title: str) -> None:
        """Refuses what only these kinds of function may call, if this is of another."""
        if self.function_kind in kinds:
            return
        cure = "Do it in the kernel, and pass numbers and addresses to asc.vf_call."
        if "aicore" not in kinds:
            cure = f'Move it to an @asc.jit(vf="{kinds[0]}") function, for asc.vf_call to start.'
        allowed = " or ".join(FUNCTION_KINDS[each] for each in kinds)
        raise Refusal(
            f"{title} can be called only from {allowed}, and not from"
            f" {FUNCTION_KINDS[self.function_kind]}. {cure}"
        )

    def note_buffer(self) -> None:
        if not self.is_flat:
            raise NeedsFlat(self)
        self.has_buffers = True

    def note_macro(self) -> None:
        if len(self.call_stack) > 1 and not self.is_flat:
            raise NeedsFlat(self)

    def new_symbol(self, name: str) -> str:
        """A name for a function of the module."""
        while name in self.symbols:
            self.symbols[name] += 1
            if (numbered := f"{name}_{self.symbols[name]}") not in self.symbols:
                name = numbered
        self.symbols[name] = 0
        return name

    def count_unrolled(self, turns: int = 1, *, ahead: int = 0) -> None:
        """Counts copies of code. `ahead` is how many turns a loop is about to unroll."""
        self._unrolled += turns
        if max(self._unrolled, self.unroll_factor * ahead) > MAX_UNROLLED:
            raise Refusal(
                f"this would unroll more than {MAX_UNROLLED:,} copies of code. Loop over range(),"
                " which is not unrolled."
            )

    def count_array(self, size: int) -> None:
        """Counts the bytes of an array."""
        self._array_sizes.append(size)
        self.builder.on_rollback(self._array_sizes.pop)
        if sum(self._array_sizes) > MAX_ARRAY_BYTES:
            raise Refusal(
                f"the kernel's arrays take more than the {MAX_ARRAY_BYTES:,} bytes of a core's"
                " stack. Use one array again, or a LocalTensor."
            )

    def born(self, value: _T, *, as_parameter: bool = False) -> _T:
        """Records that the kernel made a Python object here, and so may change it here."""
        self._births[id(value)] = value, self.builder if as_parameter else self.builder.block
        return value

    def made_on_host(self, instance: object) -> None:
        """Records that Python made an object for the kernel, from constants alone."""
        containers = (v for v in vars(instance).values() if isinstance(v, list | dict | set))
        for each in (instance, *containers):
            self._made_on_host[id(each)] = each, type(instance).__qualname__

    def is_made_on_host(self, value: object) -> bool:
        return id(value) in self._made_on_host

    def is_born(self, value: object) -> bool:
        return id(value) in self._births

    def freeze(self, value: object) -> None:
        """Forbids changes to the containers in a value, since a copy has been taken."""
        if isinstance(value, tuple | list | dict):
            self._births.pop(id(value), None)
            for part in value.values() if isinstance(value, dict) else value:
                self.freeze(part)

    def check_can_change(self, value: object) -> None:
        """A Python object changes at compile time, so it must change exactly once for each run."""
        _, home = self._births.get(id(value), (None, None))
        name = type(value).__name__
        if home is self.builder:  # A helper changes its caller's list, so it must be inlined.
            raise Unwind(self.builder)
        if home is None and self.is_made_on_host(value):
            raise NeedsState(self._made_on_host[id(value)][1])
        if home is None:
            raise Refusal(
                f"a kernel cannot change a {name} that was made outside it, or that was chosen at"
                " run time. Change a copy, or write the result to a tensor."
            )
        if home is not self.builder.block:
            raise Refusal(
                f"a {name} exists only at compile time, so it cannot change under a run-time"
                " condition or in a run-time loop. Use asc.array or a plain variable, or unroll"
                " the loop with asc.static_range."
            )
