"""One activation of a Python function: its names, and the walk over its syntax tree."""

from __future__ import annotations

import ast
import traceback
from collections.abc import Hashable, Sequence, Set
from typing import TYPE_CHECKING, Any, NoReturn

from asc.errors import CompileError, Refusal, UnsupportedSyntaxError
from asc.language.core.constexpr import Constant
from asc.language.core.ir_value import Handle, IRValue, PlainValue
from asc.lowering import aliasing, layouts
from asc.lowering.builder import Unwind
from asc.lowering.constructs import Pin
from asc.lowering.liveness import Liveness
from asc.lowering.unsupported import why_unsupported
from asc.lowering.variables import UNKNOWN, Storage, Stored, Unusable
from asc.source.descriptions import is_numpy
from asc.source.function import SourceFunction
from asc_catalog.errors import suggest
from asc_ir.names import set_name
from asc_ir.ops.scalar import ConstantOp

if TYPE_CHECKING:
    from asc.lowering.compilation import Compilation
    from asc.lowering.jumps import Target

Environment = dict[str, Any]
"""Each name's value, or a `Stored` or an `Unusable`."""


def plain(value: Any) -> Any:
    """A value from outside as a kernel sees it: a NumPy scalar or a `ConstExpr` is its value."""
    if isinstance(value, Constant):
        return plain(value.value)
    is_scalar = is_numpy(value) and hasattr(value, "item") and value.ndim == 0
    return value.item() if is_scalar else value


class Frame:
    """`function` is the object whose globals it reads. An inner scope has a `parent`."""

    def __init__(
        self,
        compilation: Compilation,
        source: SourceFunction,
        function: object,
        title: str,
        local_names: Set[str],
        liveness: Liveness,
        parent: Frame | None = None,
    ) -> None:
        self.compilation = compilation
        self.builder = compilation.builder
        self.source = source
        self.function = function
        self.title = title
        self.liveness = liveness
        self.parent = parent
        self.environment: Environment = {}
        self.is_reachable = True
        self.pins: dict[str, Pin] = {}
        self.loops: list[tuple[Target, Target]] = []
        """Where `break` and `continue` go, in each open loop."""
        self.returns: Target | None = None
        self.turns: list[int] = []
        """The current turn of each loop that is being unrolled."""
        self.widened: dict[Hashable, layouts.Layout] = {}
        self.flagged: set[Hashable] = set()
        self.scoped: set[Hashable] = set()
        """These three are what failed attempts have taught."""
        self._local_names = local_names
        self._rules = compilation.rules

    def inner_scope(self, local_names: Set[str]) -> Frame:
        """The scope of a comprehension."""
        arguments = self.compilation, self.source, self.function, self.title
        return Frame(*arguments, local_names, self.liveness, self)

    def stop(self) -> Environment:
        """Ends the current path, and gives its names."""
        self.is_reachable = False
        return self.environment

    def resume(self, environment: Environment) -> None:
        self.environment, self.is_reachable = environment, True

    def evaluate(self, node: Any) -> Any:
        """Lowers an expression or a statement."""
        builder = self.builder
        outer_line, builder.line = builder.line, node.lineno
        try:
            rule = self._rules.get(type(node))
            if rule is None:
                place = self.source.place(node, self.title)
                raise UnsupportedSyntaxError(why_unsupported(node), [place])
            value = rule(self, node)
        except (CompileError, Unwind, MemoryError):
            raise
        except Exception as error:
            self.refuse(node, error)
        builder.line = outer_line
        return value

    def refuse(self, node: ast.AST, error: Exception) -> NoReturn:
        """Raises what went wrong at a node, as a `CompileError`."""
        place = self.source.place(node, self.title)
        if isinstance(error, Refusal):
            raise CompileError(str(error), [place]) from None
        if isinstance(error, RecursionError):
            raise CompileError("this is nested too deep. Split it into steps.", [place]) from None
        message = f"{type(error).__name__}: {error}".replace(PlainValue.__name__, "run-time number")
        if isinstance(error, AttributeError) and error.name and error.obj is not None:
            public = [each for each in dir(error.obj) if not each.startswith("_")]
            message = f"{message.removesuffix('.')}. {suggest(error.name, public)}"
        # The traceback matters only if it leads into the author's own Python.
        frames = traceback.walk_tb(error.__traceback__)
        is_authors = any(not f.f_globals.get("__name__", "").startswith("asc.") for f, _ in frames)
        raise CompileError(message, [place]) from error if is_authors else None

    def run(self, body: Sequence[ast.stmt]) -> Environment | None:
        """Lowers statements. Gives the names at their end, unless no path gets there."""
        for statement in body:
            if not self.is_reachable:
                break
            self.evaluate(statement)
        return self.environment if self.is_reachable else None

    def read(self, name: str) -> Any:
        if name not in self._local_names:
            return self.parent.read(name) if self.parent else self._read_outside(name)
        binding = self.environment.get(name, UNKNOWN)
        if binding is UNKNOWN:
            raise Refusal(f"'{name}' is read before it is assigned.")
        if type(binding) is Stored:
            if binding.may_be_unset:
                binding.storage.require_set(self.builder)
            return binding.storage.load(self.builder) if binding.known is UNKNOWN else binding.known
        if type(binding) is Unusable:
            raise Refusal(f"'{name}' {binding.reason}.")
        return binding

    def _read_outside(self, name: str) -> Any:
        step = "cell" if name in self.source.fn.__code__.co_freevars else "global"
        try:
            return plain(self.compilation.captures.read(step, self.function, name))
        except (KeyError, ValueError):
            raise Refusal(f"the name '{name}' is not defined.") from None

    def bind(self, name: str, value: Any) -> None:
        if isinstance(value, Constant):
            value = value.value
        storage = self._storage_for(name, value)
        if storage is None:
            aliasing.claim(self.builder, value, (self, name))
            self.name_value(value, name)
            self.environment[name] = value
            return
        storage.store(self.builder, value)
        # Reading the variable back would lose a constant, or a type narrower than the variable's.
        layout = layouts.layout_of(value)
        if layout == storage.layout or next(aliasing.handles_in(value), None) is not None:
            self.environment[name] = Stored(storage)
        else:
            self.name_value(value, name)
            self.environment[name] = Stored(storage, value)

    def _storage_for(self, name: str, value: object) -> Storage | None:
        if pin := self.pins.get(name):
            return pin.accept(value)
        # A name that has a variable already keeps it, so that the C++ has one name too.
        current = self.environment.get(name)
        is_scalar = isinstance(value, IRValue) and not isinstance(value, Handle)
        if is_scalar and type(current) is Stored:
            return current.storage if current.storage.layout == layouts.layout_of(value) else None
        return None

    def unbind(self, name: str) -> None:
        self.read(name)
        self.environment[name] = Unusable("was deleted", is_unset=True)

    @staticmethod
    def name_value(value: object, name: str) -> None:
        """Gives the author's name to a run-time value that has none, for the C++ to use."""
        ir = value._ir if isinstance(value, IRValue) and name != "_" else None
        if ir and not ir.name_hint and not isinstance(ir.owner, ConstantOp):
            set_name(ir, name)
