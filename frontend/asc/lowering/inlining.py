"""Lowers a call by lowering the callee's body in its place."""

from collections.abc import Mapping
from typing import Any

from asc.lowering import choices, layouts
from asc.lowering.callees import Callee
from asc.lowering.jumps import StaticTarget, Target, close_scope
from asc.lowering.variables import Storage


def run_body(callee: Callee, arguments: Mapping[str, Any], returns: Target) -> None:
    """Lowers a function's statements. Falling off their end returns None."""
    frame = callee.new_frame()
    frame.returns = returns
    for name, value in arguments.items():
        frame.bind(name, value)
    if frame.run(callee.body) is not None:
        frame.builder.line = callee.node.end_lineno or frame.builder.line
        returns.jump(frame)


def returned(target: Target) -> list[Any]:
    return [each.value for each in target.arrivals]


def inline(callee: Callee, arguments: Mapping[str, Any]) -> Any:
    compilation, builder = callee.compilation, callee.compilation.builder
    compilation.count_unrolled()
    caller = builder.origin, builder.line
    builder.origin = compilation.origin_of(callee.source, callee.function)
    with callee.on_stack((callee, layouts.layout_of(tuple(arguments.values())))):
        certain = StaticTarget(builder.block)
        if builder.attempt(certain, lambda: run_body(callee, arguments, certain)):
            builder.origin, builder.line = caller
            return next(iter(returned(certain)), None)
        target = Target()
        with builder.new_block() as body:
            run_body(callee, arguments, target)
    builder.origin, builder.line = caller
    values = returned(target)
    layout = choices.merge(compilation, values or [None], f"what {callee.title} returns")
    result = Storage(builder, layout, None, None, builder.loop_depth)
    for arrival, value in zip(target.arrivals, values, strict=True):
        with builder.at_end_of(arrival.block):
            result.store(builder, value)
    close_scope(builder, target, body, f"{callee.title.strip('<>')}_end")
    return result.release(builder)
