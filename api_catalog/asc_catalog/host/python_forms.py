"""How Python calls a function of the host: what it passes, and what it gets back.

A parameter that C++ writes through is a result in Python, but for a tiling struct, which is filled
in where it lies. A function that has such results, and a status too, gives None when it fails.
"""

import re
from dataclasses import dataclass

from asc_catalog.host.families import HostFunction
from asc_catalog.host.prototypes import Declaration, Prototype

_TILING = "AscendC::tiling::"
_SHAPES = ("ge::Shape", "AscendC::TensorShape")
_PYTHON_TYPES = {
    "void": "None",
    "bool": "bool",
    "float": "float",
    "char*": "str",
    "std::string": "str",
}


@dataclass(frozen=True)
class PythonForm:
    function: HostFunction
    prototype: Prototype

    @property
    def outputs(self) -> list[Declaration]:
        return [each for each in self.prototype.params if each.is_written and not is_tiling(each)]

    @property
    def inputs(self) -> list[Declaration]:
        return [each for each in self.prototype.params if each not in self.outputs]

    @property
    def has_self(self) -> bool:
        return bool(self.function.owner and not self.prototype.is_static)

    @property
    def failure(self) -> str | None:
        """The C++ test of `status` under which there are no results."""
        if not self.outputs or self.prototype.result == "void":
            return None
        return "!status" if self.prototype.result == "bool" else "status != 0"

    @property
    def signature(self) -> str:
        """In Python."""
        parameters = ["self"] * self.has_self + [
            f"{self.function.python_name_of(each)}: {python_type(each.type)}"
            + (" = ..." if each.default else "")
            for each in self.inputs
        ]
        results = [python_type(each.type) for each in self.outputs]
        result = f"tuple[{', '.join(results)}]" if len(results) > 1 else "".join(results)
        result = result or python_type(self.prototype.result or "void")
        return f"({', '.join(parameters)}) -> {result}{' | None' if self.failure else ''}"


def forms_of(function: HostFunction) -> list[PythonForm]:
    """Those that Python has. It has no pointer of the graph engine's, and no struct's accessors."""
    prototypes = function.prototypes if function.provided else ()
    in_python = (each for each in prototypes if not re.search(r"\b(fe|optiling)::", each.text))
    return [PythonForm(function, each) for each in in_python]


def is_tiling(param: Declaration) -> bool:
    return param.bare_type.startswith(_TILING)


def bound_type(param: Declaration) -> str:
    """The C++ type that pybind11 converts the argument to."""
    if is_tiling(param):
        return "pybind11::object"
    return "std::vector<int64_t>" if param.bare_type in _SHAPES else param.type


def python_type(cpp: str) -> str:
    cpp = cpp.removeprefix("const ").rstrip("&")
    if cpp in _SHAPES or cpp.startswith("std::vector"):
        return "Sequence[int]"
    if cpp.startswith(_TILING):
        return "Struct"
    if re.fullmatch(r"u?int\d*(_t)?|size_t", cpp):
        return "int"
    return _PYTHON_TYPES.get(cpp) or cpp.rstrip("*").rpartition("::")[2]
