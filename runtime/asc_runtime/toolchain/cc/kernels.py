"""Rewrites each kernel as a function that launches its own body."""

from typing import NamedTuple

from asc_runtime.toolchain.cc import device_code
from asc_runtime.toolchain.cc.preprocessed import Preprocessed
from asc_runtime.toolchain.qualifiers import READ_QUALIFIERS, max_threads, qualifier_edits

_TYPE_MACRO = "KERNEL_TASK_TYPE_DEFAULT"
_OTHER_QUALIFIERS = ("__aicore__", "__host__", "__kfc_workspace__")
_UNEXPANDED = {"register_matmuls": "REGIST_MATMUL_OBJ"}
_TYPE_OF_QUALIFIER = {"__cube__": "KERNEL_TYPE_AIC_ONLY", "__vector__": "KERNEL_TYPE_AIV_ONLY"}


class Target(NamedTuple):
    """What the command line says of every kernel."""

    soc: str
    auto_sync: bool
    shares_device_code: bool
    """Whether other sources may call this one's device functions."""
    is_simt: bool
    """Whether each kernel is the code of one thread."""


def rewrite_kernels(source: Preprocessed, target: Target) -> set[str]:
    """Returns the kernels' names."""
    for index, text in qualifier_edits(source.tokens):
        source.replace(index, text)
    heads = [source.head_around(index) for index in source.find("__global__")]
    names = [_name_in(source, head) for head in heads]
    declared: dict[str, str] = {}
    for head, name in zip(heads, names, strict=True):
        if kernel_type := _qualified_type(source, head):
            declared[name] = kernel_type
        if source.word(head.stop) == "{":
            _wrap_body(source, head, name, declared.get(name), target)
    device_code.route_printf(source)
    device_code.ask_for_core_at_run_time(source)
    if not target.shares_device_code:
        device_code.keep_to_source(source)
    for index in source.find("__global__", *_OTHER_QUALIFIERS, *_TYPE_OF_QUALIFIER):
        source.replace(index, "")
    for index in source.find(*READ_QUALIFIERS):
        source.replace(index, "")
    for index in source.find("__mix__", "__launch_bounds__", _TYPE_MACRO):
        _cut_arguments(source, index)
    return set(names)


def _name_in(source: Preprocessed, head: range) -> str:
    qualifier = source.find("__global__", within=head)[0]
    if source.find("__aicpu__", within=head):
        raise source.error(qualifier, "the CPU model does not execute `__aicpu__` kernels.")
    index, returns_void, name = head.start, False, ""
    ends_in_void = [source.word(head.stop - back) for back in (2, 1)] == ["->", "void"]
    while index < head.stop:
        word = source.word(index)
        if word == "(" and index > qualifier and not source.word(index - 1).startswith("__"):
            break
        if word == "<" and index > qualifier and returns_void:
            break
        returns_void |= word == "void" or (word == "auto" and ends_in_void)
        name = word
        index = source.closer(index) + 1 if word == "(" else index + 1
    if not returns_void or source.word(index - 2) == "*":
        raise source.error(
            qualifier, f"the kernel `{name}` must return void. Write its result to global memory."
        )
    return name


def _cut_arguments(source: Preprocessed, index: int) -> str:
    """Removes `word(arguments)`, and gives the arguments."""
    if source.word(index + 1) != "(":
        raise source.error(index, f"`{source.word(index)}` needs its arguments, in parentheses.")
    source.replace(index, "")
    return source.cut(index + 1, source.closer(index + 1)).strip()[1:-1]


def _qualified_type(source: Preprocessed, head: range) -> str | None:
    found = source.find("__mix__", *_TYPE_OF_QUALIFIER, within=head)
    if len(found) > 1:
        both = " and ".join(f"`{source.word(index)}`" for index in found)
        raise source.error(found[1], f"this kernel is {both}. Keep one, such as `__mix__(1, 2)`.")
    if not found:
        return None
    return _TYPE_OF_QUALIFIER.get(source.word(found[0])) or (
        f"::asc_model::mixed<{_cut_arguments(source, found[0])}>()"
    )


def _inferred_type(source: Preprocessed, body: range) -> str:
    """As bisheng does, from what the kernel's own code uses."""
    # Slow to import, and most kernels name their type.
    from asc_runtime.toolchain.scan.entry_points import Program
    from asc_runtime.toolchain.scan.preprocessor import Expansion, Word

    words = [
        Word(_UNEXPANDED.get(token.text, token.text), "", 0, index)
        for index, token in enumerate(source.tokens)
    ]
    macros = frozenset(["ASCENDC_CUBE_ONLY"] if source.find("kCubeOnly") else [])
    program = Program("", Expansion(words, macros))
    for kernel in program.kernels:
        if kernel.body[0].start == body.start:
            return f"KERNEL_TYPE_{program.kernel_type(kernel)}"
    raise source.error(
        body.start, "this kernel's type is not clear. Give it `__vector__` or the like."
    )


def _wrap_body(
    source: Preprocessed, head: range, name: str, kernel_type: str | None, target: Target
) -> None:
    body = range(head.stop, source.closer(head.stop))
    entry, start = "enter", ""
    if target.is_simt:
        kernel_type, entry = "KERNEL_TYPE_AIV_ONLY", "enter_threads"
        start = f" ::asc_model::enter_simt({max_threads(source.tokens, head)});"
    if not kernel_type:
        macros = source.find(_TYPE_MACRO, within=body)
        kernel_type = _cut_arguments(source, macros[0]) if macros else _inferred_type(source, body)
    auto_sync = str(target.auto_sync).lower()
    fields = f'::asc_model::Site::here(), "{target.soc}", {auto_sync}, {kernel_type}'
    definition = f"{{{fields}, ::ASC_UB_SIZE}}"
    setup = "".join(
        f" ::AscendC::SetSysWorkspaceForce({_parameter_name(source, index)});"
        for index in source.find("__kfc_workspace__", within=head)
    )
    opening = f" ::asc_model::{entry}({definition}, [=]() mutable {{{start}{setup}"
    source.insert_after(body.start, opening)
    source.replace(body.stop, "}); }")
    for index in source.find("__func__", "__FUNCTION__", within=body):
        source.replace(index, f'"{name}"')


def _parameter_name(source: Preprocessed, qualifier: int) -> str:
    end = qualifier
    while source.word(end + 1) not in (",", ")", "=", ""):
        end += 1
    if end == qualifier or source.tokens[end].kind != "name":
        raise source.error(qualifier, "this workspace parameter has no name. Give it one.")
    return source.word(end)
