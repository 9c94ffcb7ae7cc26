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
from asc_runtime.toolchain.tokens import Token, closer_of, tokenize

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
    before, dot, axis = (_word(tokens, name + each) for each in (-1, 1, 2))
    return before not in (".", "->", "::") and dot == "." and axis in ("x", "y", "z")


def _word(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def _arrays(tokens: Sequence[Token], qualifier: int) -> list[Edit]:
    """Nothing, unless the qualifier opens a declaration of arrays that have no initial values."""
    index = qualifier
    while _word(tokens, index) != "[":
        if _word(tokens, index) in ("", ";", "*", "&", "(", ")", "=", "{"):
            return []
        index += 1
    # The array is the core's, and not the process's.
    before = (each for each in (qualifier - 2, qualifier - 1, qualifier + 1))
    edits = [(each, "") for each in before if _word(tokens, each) in ("static", "extern")]
    memory = f"::asc_model::Space::{_MEMORIES[tokens[qualifier].text]}"
    while _word(tokens, index) == "[" and tokens[index - 1].kind == "name":
        edits.append((index - 1, f"(&{tokens[index - 1].text})"))
        is_dynamic = _word(tokens, index + 1) == "]"
        while _word(tokens, index) in ("[", "(", "__attribute__"):
            index = 1 + (
                index if _word(tokens, index) == "__attribute__" else closer_of(tokens, index)
            )
        end = _word(tokens, index)
        maker = f"dynamic_array({memory})" if is_dynamic else f"local_array({memory}, [] {{}})"
        edits.append((index, f" = ::asc_model::{maker}{end}"))
        if end != ",":
            return edits if end == ";" else []
        index += 2
    return []


def head_after(tokens: Sequence[Token], qualifier: int) -> range:
    """A function's declaration, from a qualifier up to its `{` or `;`."""
    end = qualifier
    while _word(tokens, end) not in ("", ";", "{"):
        end = closer_of(tokens, end) + 1 if _word(tokens, end) == "(" else end + 1
    return range(qualifier, min(end, len(tokens)))


def max_threads(tokens: Sequence[Token], head: range) -> str:
    """The argument of the declaration's `__launch_bounds__`, wherever that stands in it."""
    start = head.start
    while _word(tokens, start - 1) not in ("", ";", "{", "}"):
        start -= 1
    for index in range(start, head.stop):
        if _word(tokens, index) == "__launch_bounds__" and _word(tokens, index + 1) == "(":
            group = tokens[index + 1 : closer_of(tokens, index + 1) + 1]
            pairs = itertools.pairwise(group)
            return "(" + "".join(" " * (a.end < b.start) + b.text for a, b in pairs)
    return _USUAL_MAX_THREADS


def _function(tokens: Sequence[Token], qualifier: int) -> Iterator[Edit]:
    head, kind = head_after(tokens, qualifier), tokens[qualifier].text
    if _word(tokens, head.stop) != "{":
        return
    for index in range(head.stop, closer_of(tokens, head.stop)):
        if tokens[index].text == "printf" and _word(tokens, index - 1) not in ("::", ".", "->"):
            yield index, " ::AscendC::printf"
    if kind not in _ENTRIES:
        return
    entry = "const ::asc_model::SimdScope asc_model_scope;"
    if kind == "__simt_vf__":
        entry = f"::asc_model::enter_simt({max_threads(tokens, head)});"
    pointers = (_pointer_name(tokens, each) for each in head if tokens[each].text in _IN_UB)
    reached = "".join(f" ::asc_model::reach({name});" for name in pointers if name)
    yield head.stop, f"{{ {entry}{reached}"


def _pointer_name(tokens: Sequence[Token], qualifier: int) -> str | None:
    """The name of the parameter that has this qualifier, if it is a pointer and has one."""
    end = qualifier
    while _word(tokens, end + 1) not in ("", ",", ")", "(", "="):
        end += 1
    name = tokens[end].text
    is_pointer = any(each.text == "*" for each in tokens[qualifier:end])
    is_name = tokens[end].kind == "name" and name != "const" and not name.startswith("__restrict")
    return name if is_pointer and is_name else None
