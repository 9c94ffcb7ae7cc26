"""Lowers `asc.vf_call`, and the SIMD or SIMT vector function that it starts."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import IntegerAttr, StringAttr, SymbolRefAttr, i64
from xdsl.ir import SSAValue

from asc.errors import Refusal
from asc.language.bases import Tensor
from asc.language.core.constexpr import Constant
from asc.language.core.ir_value import Address, PlainValue
from asc.lowering import conversions, layouts, pointers
from asc.lowering.callees import Callee, callee_of
from asc.lowering.compilation import Compilation
from asc.lowering.constructs import is_constant
from asc.lowering.conversions import describe
from asc.lowering.functions import parameters_layout, specialize
from asc.lowering.layouts import Fixed, Group, Layout
from asc.lowering.records import Record
from asc.source.function import METHODS, MOST_THREADS, SourceFunction, VectorMark
from asc_catalog.kinds import FUNCTION_KINDS
from asc_ir.ops.vector_functions import FUNCTION_KIND, MAX_THREADS, THREAD_AXES, VfCallOp

_USUAL_MAX_THREADS = 1024
_MEMORIES = {"simd": ("UB",), "simt": ("GM", "UB")}


def start(
    compilation: Compilation, function: object, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> None:
    bound = [function.__self__] if isinstance(function, METHODS) else []
    function = function.__func__ if isinstance(function, METHODS) else function
    if not (isinstance(function, SourceFunction) and function.vector):
        raise Refusal(
            f'{describe(function)} is no vector function. Mark it with @asc.jit(vf="simd") or'
            ' @asc.jit(vf="simt"), outside the kernel.',
            0,
        )
    compilation.require_kind(("aicore",), "asc.vf_call")
    if (architecture := compilation.soc.architecture).name != "950":
        raise Refusal(
            f"the {architecture.title} has no vector functions. Build the kernel for the 950, as"
            ' with @asc.jit(soc="950").'
        )
    mark, callee, builder = function.vector, callee_of(compilation, function), compilation.builder
    threads = []
    if mark.kind == "simt":
        threads, args = _threads(compilation, mark, args[0] if args else None), args[1:]
    arguments = callee.bind(
        [*bound, *(_passed(compilation, each) for each in args)],
        {name: _passed(compilation, each) for name, each in kwargs.items()},
    )
    layout = parameters_layout(callee, arguments)
    for (name, value), part in zip(arguments.items(), layout.parts, strict=True):
        _check_argument(compilation, mark.kind, name, value, part)
    symbol = _symbol(callee, mark, list(arguments), layout)
    given = layouts.leaf_values(tuple(map(Constant.unwrap, arguments.values())), layout)
    pairs = zip(given, layouts.leaves(layout), strict=True)
    operands = [*threads, *(layouts.to_ir(builder, *pair) for pair in pairs)]
    builder.add(VfCallOp, operands, attributes={"callee": SymbolRefAttr(symbol)})


def _passed(compilation: Compilation, value: object) -> object:
    return pointers.address_of(compilation, value, "UB") if isinstance(value, Tensor) else value


def _threads(compilation: Compilation, mark: VectorMark, given: object) -> list[SSAValue]:
    axes = list(given) if isinstance(given, tuple | list) else [given]
    if not 1 <= len(axes) <= THREAD_AXES or any(map(conversions.why_not_integer, axes)):
        raise Refusal(
            "a SIMT function's threads come first, as an integer or a tuple of up to three, not"
            f" {describe(given)}. Write asc.vf_call(function, 256, ...).",
            1,
        )
    known = [each for each in axes if isinstance(each, int)]
    most = mark.max_threads or _USUAL_MAX_THREADS
    if min(known, default=1) < 1 or math.prod(known) > most:
        raise Refusal(
            f"this starts {' x '.join(map(str, known))} threads. Give 1 to {most} in all, or raise"
            f" the function's max_threads, up to {MOST_THREADS}.",
            1,
        )
    axes += [1] * (THREAD_AXES - len(axes))
    return [conversions.integer(compilation.builder, each, "") for each in axes]


def _check_argument(
    compilation: Compilation, kind: str, name: str, value: object, layout: Layout
) -> None:
    takes = f"{FUNCTION_KINDS[kind]} takes only numbers{', structs' * (kind == 'simt')}"
    takes += f" and addresses in {' or '.join(_MEMORIES[kind])}"
    for each in layouts.leaf_values(Constant.unwrap(value), layout):
        fits = isinstance(each, PlainValue | int | float)
        fits |= isinstance(each, Address) and each.memory in _MEMORIES[kind]
        if not (fits or (kind == "simt" and isinstance(each, Record))):
            cure = "Copy the data to UB first" if isinstance(each, Address) else "Pass its parts"
            raise Refusal(f"'{name}' is {describe(each)}, but {takes}. {cure}.")
    for each in layouts.flatten(layout):
        if isinstance(each, Fixed) and not is_constant(compilation, each.value):
            raise Refusal(f"'{name}' holds run-time values, but {takes}. Pass each by itself.")


def _symbol(callee: Callee, mark: VectorMark, names: Sequence[str], layout: Group) -> str:
    compilation, key = callee.compilation, (callee, layout, "vf")
    if key in compilation.specializations:
        return str(compilation.specializations[key])
    compilation.count_unrolled()
    compilation.function_kind = mark.kind
    try:
        with callee.on_stack(key):
            made = specialize(callee, names, layout)
    finally:
        compilation.function_kind = "aicore"
    if made is None or made.result != layouts.fixed(None):
        raise Refusal(
            f"{callee.title} returns a value or changes its caller's list, which a vector function"
            " cannot. Write its results through an address."
        )
    attributes = compilation.functions[-1].attributes
    attributes[FUNCTION_KIND] = StringAttr(f"{mark.kind}_vf")
    if mark.max_threads:
        attributes[MAX_THREADS] = IntegerAttr(mark.max_threads, i64)
    compilation.specializations[key] = made.symbol
    return made.symbol
