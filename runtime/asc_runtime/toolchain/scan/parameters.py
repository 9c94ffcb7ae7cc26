"""Reads what a kernel takes from its C++ parameters."""

from collections.abc import Mapping, Sequence

from asc_catalog.scalars import SCALARS
from asc_runtime import abi
from asc_runtime.toolchain.process import ToolchainError
from asc_runtime.toolchain.scan.entry_points import Function
from asc_runtime.toolchain.scan.preprocessor import Word

_DTYPES = {each.cpp: name for name, each in SCALARS.items()} | {
    "int": "int32",
    "unsigned": "uint32",
    "unsigned int": "uint32",
    "short": "int16",
    "unsigned short": "uint16",
    "long": "int64",
    "long long": "int64",
    "unsigned long": "uint64",
    "unsigned long long": "uint64",
    "size_t": "uint64",
}
_BYTES = "uint8"


def parameters_of(kernel: Function, given: Mapping[str, str]) -> list[abi.Parameter]:
    """`given` has types by name. If it has one for each parameter, its order may do instead."""
    declared = [_declaration(each, index) for index, each in enumerate(kernel.parameters)]
    names = [name for name, _ in declared]
    if unknown := [each for each in given if each not in names]:
        if len(given) != len(names):
            raise ToolchainError(
                f"{kernel.name.place}: {kernel.name.text} has no parameter '{unknown[0]}'. It has:"
                f" {', '.join(names) or 'none'}."
            )
        declared = [(name, type_) for name, (_, type_) in zip(given, declared, strict=True)]
    parameters = []
    for name, type_ in declared:
        if name not in given and type_ is None:
            raise ToolchainError(
                f"{kernel.name.place}: the size of '{name}', a parameter of {kernel.name.text}, is"
                f" not known. Give its type in the signature, as in {name}:struct[SIZE/ALIGNMENT]"
                f" or {name}:int32."
            )
        try:
            parameters.append(abi.parameter_of(name, given.get(name) or str(type_)))
        except ValueError as error:
            raise ToolchainError(f"{kernel.name.place}: {error}") from None
    return parameters


def _declaration(words: Sequence[Word], index: int) -> tuple[str, str | None]:
    """A parameter's name, and its type if that can be told."""
    texts = [w.text for w in words if w.text not in ("const", "std", "::") and w.text[:2] != "__"]
    texts = texts[: texts.index("=")] if "=" in texts else texts
    is_named = len(texts) > 1 and texts[-1].isidentifier() and texts[-1] not in _DTYPES
    name = texts.pop() if is_named else f"argument{index}"
    dtype = _DTYPES.get(" ".join(each for each in texts if each != "*"))
    if "*" in texts or "GM_ADDR" in texts:
        return name, f"*{abi.ANY_DTYPE if dtype in (None, _BYTES) else dtype}"
    return name, dtype
