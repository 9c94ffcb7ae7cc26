"""Spells out, for the host's compiler, what the device compiler makes of its qualifiers.

    __ubuf__ float x[64];          float (&x)[64] = asc_model::local_array(UB, [] {});
    __simd_vf__ void f(...) {      void f(...) { const asc_model::SimdScope scope;
    threadIdx.x                    asc_model::simt::value_of(threadIdx).x

Each edit replaces one token and adds no line. The qualifiers themselves stay.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from asc_catalog.types import QUALIFIERS
from asc_runtime.toolchain.tokens import Token, closer_of, head_around, tokenize, word_at

_MEMORIES = {qualifier: memory for memory, qualifier in QUALIFIERS.items() if memory != "GM"}
_IN_UB = ("__ubuf__", "__local_mem__")
_ENTRIES = ("__simd_vf__", "__simt_vf__")
FUNCTION_QUALIFIERS = (*_ENTRIES, "__simd_callee__", "__simt_callee__")
READ_QUALIFIERS = (*_MEMORIES, "__local_mem__", *FUNCTION_QUALIFIERS)
"""Those that the edits depend on, beside `__launch_bounds__`."""
_MAY_NEED_EDITS = re.compile(rf"_vf__|_callee__|(?:{'|'.join(_MEMORIES)})[^;*()]*\[")
_BUILT_INS = ("threadIdx", "blockIdx", "blockDim", "gridDim")
_USUAL_MAX_THREADS = "1024"

Edit = tuple[int, str]
"""The index of a token, and what takes its place."""


def with_qualifiers_spelled_out(text: str) -> str:
    """A text that has not been preprocessed. What its macros and headers hold is not seen."""
    if not _MAY_NEED_EDITS.search(text):
        return text
    tokens, done = list(tokenize(text)), 0
    parts: list[str] = []
    for index, new in sorted(qualifier_edits(tokens)):
        parts += text[done : tokens[index].start], new
        done = tokens[index].end
    return "".join((*parts, text[done:]))


def qualifier_edits(tokens: Sequence[Token]) -> Iterator[Edit]:
    for index, token in enumerate(tokens):
        if token.text in _MEMORIES:
            yield from _arrays(tokens, index)
        elif token.text in FUNCTION_QUALIFIERS:
            yield from _function(tokens, index)
        elif token.text in _BUILT_INS and _is_axis_of_variable(tokens, index):
            yield index, f" ::asc_model::simt::value_of({token.text})"


def _is_axis_of_variable(tokens: Sequence[Token], name: int) -> bool:
    before, dot, axis = (word_at(tokens, name + each) for each in (-1, 1, 2))
    return before not in (".", "->", "::") and dot == "." and axis in ("x", "y", "z")


def _arrays(tokens: Sequence[Token], qualifier: int) -> list[Edit]:
    """Nothing, unless the qualifier opens a declaration of arrays that have no initial values."""
    index = qualifier
    while word_at(tokens, index) != "[":
        if word_at(tokens, index) in ("", ";", "*", "&", "(", ")", "=", "{"):
            return []
        index += 1
    # The array is the core's, and not the process's.
    before = (each for each in (qualifier - 2, qualifier - 1, qualifier + 1))
    edits = [(each, "") for each in before if word_at(tokens, each) in ("static", "extern")]
    memory = f"::asc_model::Space::{_MEMORIES[tokens[qualifier].text]}"
    while word_at(tokens, index) == "[" and tokens[index - 1].kind == "name":
        edits.append((index - 1, f"(&{tokens[index - 1].text})"))
        is_dynamic = word_at(tokens, index + 1) == "]"
        while word_at(tokens, index) in ("[", "(", "__attribute__"):
            index = 1 + (
                index if word_at(tokens, index) == "__attribute__" else closer_of(tokens, index)
            )
        end = word_at(tokens, index)
        maker = f"dynamic_array({memory})" if is_dynamic else f"local_array({memory}, [] {{}})"
        edits.append((index, f" = ::asc_model::{maker}{end}"))
        if end != ",":
            return edits if end == ";" else []
        index += 2
    return []


def max_threads(tokens: Sequence[Token], head: range) -> str:
    """The argument of the declaration's `__launch_bounds__`, wherever that stands in it."""
    for index in head:
        if word_at(tokens, index) == "__launch_bounds__" and word_at(tokens, index + 1) == "(":
            group = tokens[index + 1 : closer_of(tokens, index + 1) + 1]
            pairs = itertools.pairwise(group)
            return "(" + "".join(" " * (a.end < b.start) + b.text for a, b in pairs)
    return _USUAL_MAX_THREADS


def _function(tokens: Sequence[Token], qualifier: int) -> Iterator[Edit]:
    head, kind = head_around(tokens, qualifier), tokens[qualifier].text
    if word_at(tokens, head.stop) != "{":
        return
    for index in range(head.stop, closer_of(tokens, head.stop)):
        if tokens[index].text == "printf" and word_at(tokens, index - 1) not in ("::", ".", "->"):
            yield index, " ::AscendC::printf"
    if kind not in _ENTRIES:
        return
    entry = "const ::asc_model::SimdScope asc_model_scope;"
    if kind == "__simt_vf__":
        entry = f"::asc_model::enter_simt({max_threads(tokens, head)});"
    in_ub = (each for each in range(qualifier, head.stop) if tokens[each].text in _IN_UB)
    pointers = (_pointer_name(tokens, each) for each in in_ub)
    reached = "".join(f" ::asc_model::reach({name});" for name in pointers if name)
    yield head.stop, f"{{ {entry}{reached}"


def _pointer_name(tokens: Sequence[Token], qualifier: int) -> str | None:
    """The name of the parameter that has this qualifier, if it is a pointer and has one."""
    end = qualifier
    while word_at(tokens, end + 1) not in ("", ",", ")", "(", "="):
        end += 1
    name = tokens[end].text
    is_pointer = any(each.text == "*" for each in tokens[qualifier:end])
    is_name = tokens[end].kind == "name" and name != "const" and not name.startswith("__restrict")
    return name if is_pointer and is_name else None
