"""Reads from Ascend C text which cores a kernel runs on, as bisheng's host pass does."""

import re

from asc_catalog.chips import CORES_OF_KERNEL_TYPE
from asc_runtime.toolchain.process import ToolchainError

_NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
_QUALIFIER = re.compile(r"\b__(cube|vector)__\b|\b__mix__\s*\(([^)]*)\)")
_DEFAULT = re.compile(r"\bKERNEL_TASK_TYPE_DEFAULT\s*\(\s*KERNEL_TYPE_(\w+)")
_MIXED = {
    f"{cubes},{vectors}": name
    for name, (cubes, vectors) in CORES_OF_KERNEL_TYPE.items()
    if name.startswith("MIX")
}


def kernel_type(source: str, kernel: str) -> str | None:
    """Such as `MIX_AIC_1_2`: what the kernel's qualifier says, or else the macro in its body.

    With neither, a text that registers a Matmul has the cores that this needs.
    """
    if not re.search("__cube__|__vector__|__mix__|KERNEL_TASK_TYPE|REGIST_MATMUL_OBJ", source):
        return None
    code = _NOT_CODE.sub(" ", source)
    for head in re.finditer(rf"\bvoid\s+{re.escape(kernel)}\s*\([^;{{]*\{{", code):
        start = max(code.rfind(each, 0, head.start()) for each in ";{}") + 1
        if qualifier := _QUALIFIER.search(code, start, head.start()):
            return _of_qualifier(qualifier, kernel)
        end = code.find("__global__", head.end())
        named = set(_DEFAULT.findall(code, head.end(), len(code) if end < 0 else end))
        if len(named) > 1:
            raise ToolchainError(
                f"the kernel {kernel} names the types {' and '.join(sorted(named))}. Keep one "
                "KERNEL_TASK_TYPE_DEFAULT: the text is read before `#if` chooses among them."
            )
        if named:
            return str(named.pop())
    if "REGIST_MATMUL_OBJ" in code:
        return "AIC_ONLY" if re.search(r"#\s*define\s+ASCENDC_CUBE_ONLY\b", code) else "MIX_AIC_1_2"
    return None


def _of_qualifier(qualifier: re.Match[str], kernel: str) -> str:
    if qualifier[1]:
        return "AIC_ONLY" if qualifier[1] == "cube" else "AIV_ONLY"
    if name := _MIXED.get("".join(qualifier[2].split())):
        return name
    raise ToolchainError(
        f"the kernel {kernel} is {qualifier[0]}, which no chip has. Give __mix__ one of "
        f"{', '.join(f'({each})' for each in _MIXED)}, as numbers."
    )
