"""Keeps the sums of products in L0C, where that needs no copy: L0C has none to itself."""

from xdsl.dialects.builtin import StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import Rewriter

from asc_ir import types
from asc_ir.editing import number_of
from asc_ir.emitter import Emitter
from asc_ir.ops import memory, tile
from asc_ir.tiles.order import Order
from asc_ir.traversal import walk


def is_zero(value: SSAValue) -> bool:
    return str(number_of(value)) == "0.0"  # And not -0.0.


def move_sums_to_cube(kernel: FuncOp) -> None:
    """Afterwards each product is in L0C, and takes the place of its addend if it has one."""
    order = Order(kernel)
    variables: set[SSAValue] = {
        op.variable
        for op in walk(kernel)
        if isinstance(op, memory.VariableOp) and _is_accumulator(op, order)
    }
    for op in walk(kernel):
        if isinstance(op, tile.MatmulOp):
            if op.addend and not _can_add_in_place(op, op.addend, variables):
                _add_apart(op, op.addend)
            _move(op.result)
    for variable in variables:
        declaration = variable.owner
        assert isinstance(declaration, memory.VariableOp)
        for op in [declaration, *(use.operation for use in variable.uses)]:
            for each in tile.tiles_of(op):
                if not isinstance(each.type, types.VariableType):
                    _move(each)
        _move(declaration.variable)


def _move(value: SSAValue) -> None:
    moved = tile.tile_type(value).moved_to("L0C")
    is_variable = isinstance(value.type, types.VariableType)
    Rewriter.replace_value_with_new_type(value, types.VariableType(moved) if is_variable else moved)


def _only_feeds(value: SSAValue, user: Operation) -> bool:
    return value.has_one_use() and getattr(value.owner, "parent", None) is user.parent


def _is_zeros(op: object) -> bool:
    return isinstance(op, tile.FullOp) and is_zero(op.value)


def _is_accumulator(declaration: memory.VariableOp, order: Order) -> bool:
    """Whether all that a variable is given is zeros, a product, or a product added to itself."""
    variable, has_product = declaration.variable, False
    for op in (declaration, *(use.operation for use in variable.uses)):
        if isinstance(op, memory.LoadOp):
            if not tile.is_tile(op.result) or not order.stays_current(op):
                return False
        elif op.operands:
            value = op.operands[-1]
            source = value.owner
            is_adjacent = op is declaration or op.prev_op is source
            if not (is_adjacent and _only_feeds(value, op)):
                return False
            if isinstance(source, tile.MatmulOp):
                has_product = True
                if source.addend and _variable_of(source.addend) is not variable:
                    return False
            elif not _is_zeros(source):
                return False
    return has_product


def _variable_of(value: SSAValue) -> SSAValue | None:
    return value.owner.variable if isinstance(value.owner, memory.LoadOp) else None


def _can_add_in_place(product: tile.MatmulOp, addend: SSAValue, variables: set[SSAValue]) -> bool:
    if (variable := _variable_of(addend)) is None:
        return isinstance(addend.owner, tile.MatmulOp) and _only_feeds(addend, product)
    store = product.next_op
    is_stored_back = isinstance(store, memory.StoreOp) and store.value is product.result
    return variable in variables and is_stored_back and store.operands[0] is variable  # type: ignore[union-attr]


def _add_apart(product: tile.MatmulOp, addend: SSAValue) -> None:
    product.operands = [product.lhs, product.rhs]
    total = tile.BinaryOp.create(
        operands=[addend, addend],
        result_types=[tile.tile_type(product.result)],
        attributes={"function": StringAttr("add")},
    )
    Emitter.after(product).add(total)
    total.result.name_hint = product.result.name_hint
    product.result.replace_all_uses_with(total.result)
    total.operands[1] = product.result
