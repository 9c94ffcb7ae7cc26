"""Chooses C++ identifiers that keep the author's names and clash with nothing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from asc_catalog.types import KEYWORDS

# What the emitted text itself uses, and the macros and built-in variables of the compilers.
_PREDEFINED = """
    AscendC python half assert ascendc_assert errno offsetof stdin stdout stderr linux unix
    i386 block_idx block_num g_coreType python_simd python_simt asc_vf_call dim3 threadIdx blockIdx
    blockDim gridDim warpSize
"""
# A function at global scope also meets the C library and the device's intrinsics.
_GLOBAL = """
    main std asc_model abort exit free malloc memcmp memcpy memmove memset printf index abs ceil cos
    div erf exp floor gamma log max min pow round sin sqrt tan tanh trunc trap set_flag wait_flag
    pipe_barrier get_block_idx get_block_num vabs vadd vadds vdiv vexp vln vmax vmin vmul vmuls
    vrelu vsqrt vsub
"""
RESERVED = KEYWORDS | frozenset(_PREDEFINED.split())
RESERVED_GLOBALLY = frozenset(_GLOBAL.split())

# Types end in `_t`, and names in capitals are the usual macros.
_LIKELY_TAKEN = re.compile(r"\w+_t|[A-Z][A-Z0-9_]{2,}(?<!_)")


def identifier(name: str) -> str:
    """The nearest name that is safe in C++. Letters of any script are kept."""
    name = re.sub(r"_{2,}|\W", "_", name)
    if re.match(r"_[A-Z]|\d|$", name):
        name = f"v{name}"
    return f"{name}_" if name in RESERVED or _LIKELY_TAKEN.fullmatch(name) else name


def symbol(name: str) -> str:
    """The name of a kernel in its binary, which is ASCII."""
    return identifier(re.sub(r"[^\0-\x7f]", lambda match: f"u{ord(match[0]):04x}", name))


class Identifiers:
    """The names in use in the open scopes. A name is free again when its scope closes."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._scopes: list[list[str]] = [[]]
        self._suffixes: dict[str, int] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._scopes[0])

    def new(self, wanted: str | None) -> str:
        """The wanted name or a numbered one; `v1`, `v2` and so on if none is wanted."""
        name = identifier(wanted) if wanted else None
        stem = f"{name.rstrip('_')}_" if name else "v"
        while name is None or name in self._taken:
            self._suffixes[stem] = self._suffixes.get(stem, 0) + 1
            name = f"{stem}{self._suffixes[stem]}"
        self._taken.add(name)
        self._scopes[-1].append(name)
        return name

    @contextmanager
    def scope(self) -> Iterator[None]:
        self._scopes.append([])
        yield
        self._taken.difference_update(self._scopes.pop())
