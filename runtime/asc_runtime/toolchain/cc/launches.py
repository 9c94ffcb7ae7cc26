"""Rewrites `kernel<<<blocks, 0, stream>>>(...)` as the call that `asc_model/chevrons.h` shows."""

from collections.abc import Collection

from asc_runtime.toolchain.cc.preprocessed import Preprocessed

_FORM = "Write `kernel<<<blocks, 0, stream>>>(arguments)`."
_SIMT_FORM = "Write `kernel<<<blocks, threads, 0, stream>>>(arguments)`."
_OPENERS = {")": "(", "]": "[", "}": "{"}
# A launch has no value, so little else can stand before one.
_BEFORE_LAUNCH = frozenset("; { } ( ) ] : ? , else do return".split())


def rewrite_launches(source: Preprocessed, kernels: Collection[str], *, is_simt: bool) -> None:
    for start in source.find("<"):
        if source.spells(start, "<<<") and source.word(start - 1) != "operator":
            _rewrite(source, start, kernels, is_simt=is_simt)


def _rewrite(source: Preprocessed, start: int, kernels: Collection[str], *, is_simt: bool) -> None:
    first = _start_of_callee(source, start)
    end = _end_of_configuration(source, start, is_simt=is_simt)
    name = source.word(first)
    if first == start - 1 and name not in kernels and _is_plain_function(source, name):
        raise source.error(
            first, f"`{name}` is launched, but it is no kernel. Declare it `__global__`."
        )
    source.replace(first, "(")
    callee = source.cut(first, start - 1)
    source.replace(start, f"::asc_model::{'Simt' * is_simt}Chevrons(::asc_model::Site::here(),")
    source.cut(start + 1, start + 2)
    source.cut(end, end + 1)
    source.replace(end + 2, f"), {callee}")
    source.insert_after(source.closer(end + 3), ")")


def _is_plain_function(source: Preprocessed, name: str) -> bool:
    return any(
        (source.word(index - 1), source.word(index + 1)) == ("void", "(")
        for index in source.find(name)
    )


def _start_of_callee(source: Preprocessed, start: int) -> int:
    """Walks back over such as `ns::kernel<T>`, `table[i]` or `(*pointer)`."""
    index = start - 1
    while index >= 0:
        if source.word(index) == ">":
            index = _opening_angle(source, index) - 1
        if source.word(index) in (")", "]"):
            index = _opener(source, index)
            before = source.word(index - 1)
            if source.word(index) == "(" and not _is_callable(source, index - 1):
                return index
            if before not in _BEFORE_LAUNCH or before in (")", "]"):
                index -= 1
                continue
        if not _is_name(source, index):
            break
        index -= source.word(index - 1) == "template"
        if source.word(index - 1) not in ("::", ".", "->"):
            return index
        index -= 2
        if source.word(index + 1) == "::" and not _is_callable(source, index):
            return index + 1
    raise source.error(start, f"`<<<` follows no kernel's name. {_FORM}")


def _is_name(source: Preprocessed, index: int) -> bool:
    return (
        index >= 0
        and source.tokens[index].kind == "name"
        and source.word(index) not in _BEFORE_LAUNCH
    )


def _is_callable(source: Preprocessed, index: int) -> bool:
    return _is_name(source, index) or source.word(index) == ">"


def _opener(source: Preprocessed, closer: int) -> int:
    closing, depth = source.word(closer), 0
    for index in range(closer, -1, -1):
        depth += (source.word(index) == closing) - (source.word(index) == _OPENERS[closing])
        if depth == 0:
            return index
    raise source.error(closer, f"this `{closing}` closes nothing.")


def _opening_angle(source: Preprocessed, closer: int) -> int:
    """The `<` of the template arguments that end at `closer`."""
    index, depth = closer, 0
    while index > 0 and source.word(index) not in (";", "(", "[", "{"):
        word = source.word(index)
        if word in _OPENERS:
            index = _opener(source, index)
        elif word == ">" and not source.spells(index, ">="):
            depth += 1
        elif word == "<" and _is_name(source, index - 1):
            is_operator = source.spells(index, "<<") or source.spells(index, "<=")
            depth -= not is_operator
            # In `kernel<N < 4>`, a name that stands after an operator is no kernel's.
            before = source.word(index - 2)
            if depth <= 0 and (before in _BEFORE_LAUNCH or before in ("::", ".", "->", "template")):
                return index
        index -= 1
    raise source.error(closer, f"this `>` closes no template arguments. {_FORM}")


def _end_of_configuration(source: Preprocessed, start: int, *, is_simt: bool) -> int:
    """The first token of `>>>`."""
    index, commas, angles = start + 3, 0, False
    while not (source.spells(index, ">>>") and source.word(index + 3) != ">"):
        word = source.word(index)
        if word in ("", ";", *_OPENERS) or source.spells(index, "<<<"):
            raise source.error(start, f"this launch has no `>>>`. {_FORM}")
        if word in _OPENERS.values():
            index = source.closer(index)
        commas += word == ","
        angles |= word == "<"
        index += 1
    if source.word(index + 3) != "(":
        raise source.error(index, f"no arguments follow this launch's `>>>`. {_FORM}")
    if index == start + 3:
        raise source.error(start, f"this launch gives no number of blocks. {_FORM}")
    if not (is_simt <= commas <= 2 + is_simt or angles):
        form = _SIMT_FORM if is_simt else f"{_FORM} A SIMT kernel needs `--enable-simt`."
        items = f"{commas + 1} item{'s' * bool(commas)}"
        raise source.error(start, f"this launch has {items} in `<<<>>>`. {form}")
    return index
