"""Treats device code as bisheng does, which compiles it apart for each source and kind of core."""

import zlib
from collections.abc import Iterator

from asc_runtime.toolchain.cc.preprocessed import Preprocessed
from asc_runtime.toolchain.qualifiers import FUNCTION_QUALIFIERS

# A class with one of these in it is of no use to the host.
_DEVICE_TYPES = "TPipe TQue TQueBind TBuf GlobalTensor LocalTensor Matmul".split()


def route_printf(source: Preprocessed) -> None:
    """A plain `printf` is the kernel's in device code, and the C library's elsewhere."""
    on_device: set[int] = set()
    for qualifier in source.find("__global__", "__aicore__"):
        end = start = source.head_around(qualifier).stop
        while source.word(end) == "{":  # A constructor's initializers may have braces too.
            end = source.closer(end) + 1
            if source.word(end) == ",":
                end = source.head_around(end).stop
        on_device.update(range(start, end))

    for index in source.find("printf"):
        before = source.word(index - 1)
        is_declared = before.isidentifier() and before not in ("else", "do", "return")
        if before not in ("::", ".", "->") and not is_declared:
            if index in on_device:
                source.replace(index, " ::AscendC::printf")
            elif source.opens_namespace:
                source.replace(index, " ::printf")


def ask_for_core_at_run_time(source: Preprocessed) -> None:
    """The kind of core is a constant to bisheng, so `if constexpr` may test it."""
    for index in source.find("constexpr"):
        if (source.word(index - 1), source.word(index + 1)) == ("if", "("):
            condition = range(index + 1, source.closer(index + 1))
            asks = source.find("core_type", within=condition)
            if any(source.word(each - 2) == "asc_model" for each in asks):
                source.replace(index, "")


def keep_to_source(source: Preprocessed) -> None:
    """Gives device functions and classes symbols that no other source has.

    Two sources may each have a `class Kernel`. The host's linker would keep one, in silence.
    """
    checksum = zlib.crc32(" ".join(each.text for each in source.tokens).encode(errors="replace"))
    tag = f' __attribute__((abi_tag("device_{checksum:08x}")))'
    for keyword in _device_classes(source):
        source.insert_after(keyword, tag)
    enclosed = _in_classes_and_functions(source)
    for qualifier in _device_functions(source):
        head = source.head_around(qualifier)
        if qualifier in enclosed or source.word(head.start) != "template":
            source.insert_after(qualifier, tag)
        elif not source.find("static", "extern", within=head):  # GCC drops such a template's tag.
            source.insert_after(qualifier, " static")


def _in_classes_and_functions(source: Preprocessed) -> set[int]:
    found: set[int] = set()
    for brace in source.find("{"):
        if brace not in found and not source.find("namespace", within=source.head_around(brace)):
            found.update(range(brace, source.closer(brace)))
    return found


def _device_functions(source: Preprocessed) -> Iterator[int]:
    """The qualifier of each declaration that can be a function's first."""
    in_c = [
        range(index, source.closer(index + 1))
        for index in source.find('"C"')
        if source.word(index + 1) == "{"
    ]
    for qualifier in source.find("__aicore__", *FUNCTION_QUALIFIERS):
        head = source.head_around(qualifier)
        words = [source.word(index) for index in head]
        is_lambda = source.word(qualifier - 1) == "]" or source.word(qualifier + 1) in ("{", "->")
        is_shared = {"__global__", "__host__", '"C"'} & {*words}
        is_specialized = words[:3] == ["template", "<", ">"] or "friend" in words
        if is_lambda or is_shared or is_specialized or any(qualifier in each for each in in_c):
            continue
        openers = source.find("(", within=range(qualifier, head.stop))
        name = next((i - 1 for i in openers if not source.word(i - 1).startswith("__")), None)
        if name is None:
            continue
        name = min([name, *source.find("operator", "~", within=range(qualifier, name))])
        if source.word(name - 1) != "::":
            yield qualifier


def _device_classes(source: Preprocessed) -> Iterator[int]:
    """The keyword of each class that only device code can use, where it is declared just once."""
    keywords: dict[str, list[int]] = {}
    for index in source.find("class", "struct"):
        if source.word(index + 2) in ("{", ":", ";", "final") and source.word(index - 1) != "enum":
            keywords.setdefault(source.word(index + 1), []).append(index)
    for first, *others in keywords.values():
        brace = source.head_around(first).stop
        if not others and source.word(brace) == "{":
            body = range(brace, source.closer(brace))
            if source.find("__aicore__", within=body) and source.find(*_DEVICE_TYPES, within=body):
                yield first
