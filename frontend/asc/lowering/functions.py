"""Lowers an `@asc.jit` helper to a C++ function, once for each set of argument types.

A helper that no C++ function could stand for (one that returns a queue, say, or that changes its
caller's list) is inlined.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr, UnitAttr
from xdsl.ir import Attribute, Region

from asc.errors import Refusal
from asc.language.bases import Instance, Tensor
from asc.language.core.constexpr import Constant
from asc.language.core.ir_value import GlobalAddress, Handle, IRValue
from asc.lowering import aliasing, choices, layouts
from asc.lowering.builder import Builder, Unwind
from asc.lowering.callees import Callee
from asc.lowering.constructs import is_constant
from asc.lowering.inlining import inline, returned, run_body
from asc.lowering.jumps import Target
from asc.lowering.layouts import Fixed, Group, Layout, Leaf
from asc_ir.names import set_name
from asc_ir.ops import control
from asc_ir.ops.vector_functions import FUNCTION_KIND


class Specialization(NamedTuple):
    symbol: str
    result: Layout
    """A handle that is fixed in it is one of `parameters`."""
    parameters: Sequence[IRValue]


def call_helper(callee: Callee, arguments: Mapping[str, Any]) -> Any:
    compilation = callee.compilation
    if mark := callee.source.vector:
        threads = "threads, " * (mark.kind == "simt")
        raise Refusal(
            f"{callee.title} is a vector function. Start it from a kernel, with"
            f" asc.vf_call({callee.title}, {threads}...). A helper of one needs only @asc.jit."
        )
    layout = parameters_layout(callee, arguments)
    values = tuple(Constant.unwrap(each) for each in arguments.values())
    given = list(layouts.leaf_values(values, layout))
    handles = [each for each in given if isinstance(each, Handle)]
    key = callee, layout, compilation.function_kind
    # Two parameters that are one object, or a tensor with no dtype yet, must stay what they are.
    if (
        compilation.is_flat
        or len({id(each._sharing) for each in handles}) < len(handles)
        or any(None in each._arguments for each in handles)
        or any(isinstance(each, Instance) and each._is_unnamed for each in handles)
        or not all(is_constant(compilation, each.value) for each in _fixed_parts(layout))
    ):
        return inline(callee, arguments)
    if key not in compilation.specializations:
        compilation.count_unrolled()
        with callee.on_stack(key):
            compilation.specializations[key] = specialize(callee, list(arguments), layout)
    specialization: Specialization | None = compilation.specializations[key]
    if specialization is None:
        return inline(callee, arguments)
    return _call(compilation.builder, specialization, layouts.leaves(layout), given)


def _fixed_parts(layout: Layout) -> list[Fixed]:
    return [each for each in layouts.flatten(layout) if isinstance(each, Fixed)]


def parameters_layout(callee: Callee, arguments: Mapping[str, Any]) -> Group:
    return Group(tuple, tuple(_parameter_layout(callee, *item) for item in arguments.items()))


def _parameter_layout(callee: Callee, name: str, value: object) -> Layout:
    """A number is passed at run time, unless it is a ConstExpr, a bool or in a container."""
    layout = layouts.layout_of(Constant.unwrap(value))
    if type(value) in (int, float) and name not in callee.constants:
        return layouts.loosen(layout, layouts.can_vary)
    return layouts.loosen(layout, lambda each: isinstance(each, Handle))


def _call(builder: Builder, callee: Specialization, leaves: list[Leaf], given: list[Any]) -> Any:
    own = {}
    for parameter, value in zip(callee.parameters, given, strict=True):
        if isinstance(parameter, Handle):
            own[id(parameter)] = value
            if parameter._sharing.is_changed:
                aliasing.change(builder, value)
    results = layouts.leaves(callee.result)
    operands = [layouts.to_ir(builder, *pair) for pair in zip(given, leaves, strict=True)]
    op = builder.add(func.CallOp, operands, [leaf.ir_type for leaf in results])
    op.properties["callee"] = SymbolRefAttr(callee.symbol)
    values = (
        layouts.wrap(leaf, result, aliasing.Sharing(builder.loop_depth))
        for leaf, result in zip(results, op.results, strict=True)
    )
    return layouts.rebuild(_with_arguments(callee.result, own), values)


def _with_arguments(layout: Layout, own: Mapping[int, Handle]) -> Layout:
    """A helper that returns one of its parameters gives the caller its own object back."""
    if isinstance(layout, Group):
        return Group(layout.cls, tuple(_with_arguments(each, own) for each in layout.parts))
    if isinstance(layout, Fixed) and id(layout.value) in own:
        return layouts.fixed(own[id(layout.value)])
    return layout


def specialize(callee: Callee, names: Sequence[str], layout: Group) -> Specialization | None:
    """None if no C++ function could stand for it."""
    compilation, caller = callee.compilation, callee.compilation.builder
    try:
        return build_function(callee, names, layout)
    except Unwind as unwind:
        if unwind.owner is not compilation.builder:
            raise
        return None
    finally:
        compilation.builder = caller


def build_function(
    callee: Callee, names: Sequence[str], layout: Group, *, is_kernel: bool = False
) -> Specialization:
    """Adds a function to the module. `layout` has one part for each of the parameters' names."""
    compilation, leaves = callee.compilation, layouts.leaves(layout)
    origin = compilation.origin_of(callee.source, callee.function)
    builder = compilation.builder = Builder([leaf.ir_type for leaf in leaves], origin)
    location = builder.location
    parameters = [
        layouts.wrap(leaf, arg, aliasing.Sharing(0))
        for leaf, arg in zip(leaves, builder.entry.args, strict=True)
    ]
    arguments = dict(zip(names, layouts.rebuild(layout, iter(parameters)), strict=True))
    for (name, value), part in zip(arguments.items(), layout.parts, strict=True):
        for parameter in layouts.leaf_values(value, part):
            set_name(parameter._ir, name)
        if not is_kernel:
            _mark_containers(callee, value)
        elif isinstance(value, GlobalAddress):
            arguments[name] = _as_annotated(callee, name, value)
    returns = Target()
    run_body(callee, arguments, returns)
    result = _result_layout(callee, returns, parameters, is_kernel)
    _close_returns(builder, returns, result)
    function = func.FuncOp(
        compilation.new_symbol(callee.title.strip("<>")),
        (builder.entry.arg_types, [leaf.ir_type for leaf in layouts.leaves(result)]),
        Region(builder.finish()),
        None if is_kernel else "private",
        arg_attrs=None if is_kernel else _mutable_marks(parameters),
    )
    function.location = location
    if is_kernel:
        function.attributes[control.KERNEL] = UnitAttr()
    if compilation.function_kind != "aicore":
        function.attributes[FUNCTION_KIND] = StringAttr(f"{compilation.function_kind}_callee")
    compilation.functions.append(function)
    return Specialization(function.sym_name.data, result, parameters)


def _as_annotated(callee: Callee, name: str, address: GlobalAddress) -> object:
    """A kernel's array is a tensor if its parameter is annotated as one."""
    annotation = callee.source.annotations.get(name)
    if not (isinstance(annotation, type) and issubclass(annotation, Tensor)):
        return address
    tensor = cast(Any, annotation)()
    tensor.set_global_buffer(address)
    set_name(tensor._ir, f"{name}_gm")
    return tensor


def _mark_containers(callee: Callee, value: object) -> None:
    if isinstance(value, list | dict):
        callee.compilation.born(value, as_parameter=True)
    if isinstance(value, tuple | list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            _mark_containers(callee, part)


def _mutable_marks(parameters: Sequence[IRValue]) -> ArrayAttr[DictionaryAttr] | None:
    changed = [isinstance(each, Handle) and each._sharing.is_changed for each in parameters]
    mark: dict[str, Attribute] = {control.MUTABLE: UnitAttr()}
    return (
        ArrayAttr(DictionaryAttr(mark if each else {}) for each in changed)
        if any(changed)
        else None
    )


def _result_layout(
    callee: Callee, returns: Target, parameters: Sequence[IRValue], is_kernel: bool
) -> Layout:
    compilation, values = callee.compilation, returned(returns) or [None]
    if is_kernel:
        for arrival, value in zip(returns.arrivals, values, strict=False):
            if value is not None:
                raise callee.error(arrival.line, "a kernel returns nothing. Write to a tensor.")
        return layouts.fixed(None)
    own = {id(each) for each in parameters}

    def is_local(value: object) -> bool:
        return not is_constant(compilation, value) and id(value) not in own

    if len(values) == 1:
        layout = layouts.layout_of(values[0])
    else:
        try:
            layout = choices.merge(compilation, values, "")
        except Refusal:  # Inlining may find more constants, and otherwise it reports the same.
            raise Unwind(compilation.builder) from None
    layout = layouts.loosen(layout, lambda each: layouts.can_vary(each) and is_local(each))
    copied = [
        [each._sharing for each in layouts.leaf_values(value, layout) if isinstance(each, Handle)]
        for value in values
    ]
    theirs = {id(each._sharing) for each in parameters if isinstance(each, Handle)}
    if (
        _has_container(layout)
        or any(is_local(each.value) for each in _fixed_parts(layout))
        or any(len(set(each)) < len(each) for each in copied)
        or any(s.is_copied or id(s) in theirs for each in copied for s in each)
    ):
        raise Unwind(compilation.builder)
    return layout


def _has_container(layout: Layout) -> bool:
    """A list or a dict that is returned must be the same object to the caller."""
    return isinstance(layout, Group) and (
        not issubclass(layout.cls, tuple) or any(map(_has_container, layout.parts))
    )


def _close_returns(builder: Builder, returns: Target, layout: Layout) -> None:
    leaves = layouts.leaves(layout)
    for arrival, value in zip(returns.arrivals, returned(returns), strict=True):
        is_last = arrival.block is builder.entry
        if is_last and not leaves:
            continue
        builder.line = arrival.line
        with builder.at_end_of(arrival.block):
            pairs = zip(layouts.leaf_values(value, layout), leaves, strict=True)
            operands = [layouts.to_ir(builder, *pair) for pair in pairs]
            builder.add(func.ReturnOp if is_last else control.ReturnOp, operands)
    if not isinstance(builder.entry.last_op, func.ReturnOp):
        builder.add(control.EndOp)
