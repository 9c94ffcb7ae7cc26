"""Finds the faults that a call's constants already show, so that every kind of build reports them."""

from asc.language.api import Api
from asc.lowering.compilation import Compilation
from asc.lowering.overloads import Match


def check_call(compilation: Compilation, api: Api, match: Match) -> None:
    for parameter in match.overload.parameters:
        value = match.values[parameter.cpp_name]
        if parameter.range and isinstance(value, int):
            least, greatest = parameter.range
            if not least <= value <= greatest:
                message = f"{parameter.name} is {value}, but must be {least} to {greatest}"
                compilation.report("parameter", f"{api.title}: {message}.")
