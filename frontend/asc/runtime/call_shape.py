"""What all calls of a kernel share that have the same keywords and the same types of argument."""

import inspect
from collections.abc import Hashable, Sequence
from typing import Any

from asc.language.core.constexpr import Constant
from asc.runtime.config import current_soc
from asc.runtime.options import Options, default_codegen
from asc.runtime.specialization import Specialization
from asc.runtime.translation import MAX_VARIANTS
from asc.source.arguments import Argument, MockTensor, MockValue, Role, classify
from asc.source.descriptions import describe
from asc.source.function import SourceFunction

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class CallShape:
    """It is worked out once, so that a warm launch only picks values by their positions.

    A call's `values` are its positional arguments, its keyword arguments, and then `defaults`.
    """

    def __init__(
        self,
        kernel: SourceFunction,
        options: Options,
        given: Sequence[Any],
        keywords: Sequence[str],
    ) -> None:
        self._kernel, self._options = kernel, options
        parameters = kernel.signature.parameters
        if any(each.kind in _VARIADIC for each in parameters.values()):
            raise TypeError("a kernel cannot take *args or **kwargs. Name each parameter.")
        count = len(given) - len(keywords)
        named = {name: count + index for index, name in enumerate(keywords)}
        self._option_positions = {
            name: named.pop(name)
            for name in keywords
            if name in Options._fields and name not in parameters
        }
        bound = kernel.signature.bind(*range(count), **named).arguments
        absent = [name for name in parameters if name not in bound]
        self.defaults = tuple(parameters[name].default for name in absent)
        bound |= {name: len(given) + index for index, name in enumerate(absent)}
        self._positions: dict[str, int] = {name: bound[name] for name in parameters}

        values = (*given, *self.defaults)
        roles = [(bound[each.name], each.role) for each in self.arguments(values)]
        self._passed = [(i, role is Role.STRUCT) for i, role in roles if role is not Role.CONSTANT]
        self._is_passed_whole = self._passed == [(i, False) for i in range(len(values))]
        self._roots = [
            (i, role is Role.STRUCT) for i, role in roles if role in (Role.CONSTANT, Role.STRUCT)
        ]
        self._keyed = [i for i, role in roles if role is Role.CONSTANT]
        self._keyed += self._option_positions.values()
        self._mocks = [
            i for i, each in enumerate(values) if isinstance(each, MockTensor | MockValue)
        ]
        self._specializations: dict[Hashable, list[Specialization]] = {}

    def arguments(self, values: Sequence[Any]) -> list[Argument]:
        annotations = self._kernel.annotations
        return [classify(n, annotations.get(n), values[i]) for n, i in self._positions.items()]

    def options(self, values: Sequence[Any]) -> Options:
        """The options of a call, which name a chip."""
        options = self._options.updated({n: values[i] for n, i in self._option_positions.items()})
        return options._replace(
            soc=options.soc or current_soc().name, codegen=options.codegen or default_codegen()
        )

    def passed(self, values: tuple[Any, ...]) -> tuple[Any, ...]:
        """What the kernel gets at run time."""
        if self._is_passed_whole:
            return values
        return tuple(
            [values[i].pack() if is_struct else values[i] for i, is_struct in self._passed]
        )

    def constants(self, values: Sequence[Any]) -> list[str]:
        """A description of each compile-time argument, and of each option that the call gives."""
        return [describe(values[i]) for i in self._keyed]

    def specialization(self, values: Sequence[Any]) -> Specialization:
        """The compiled form that is right for these values, and for all that the kernel reads."""
        key: Hashable = current_soc().name
        roots: list[Any] = [self._kernel]
        if self._keyed or self._mocks:
            key = key, *self.constants(values), *[values[i].dtype for i in self._mocks]
        for i, is_struct in self._roots:
            roots.append(type(values[i]) if is_struct else Constant.unwrap(values[i]))
        variants = self._specializations.get(key, ())
        for variant in variants:
            if variant.translation.captures.still_hold(roots):
                return variant
        options = self.options(values)
        made = Specialization(self._kernel, self.arguments(values), options)
        if not options.always_compile:
            self._specializations[key] = [made, *variants][:MAX_VARIANTS]
        return made
