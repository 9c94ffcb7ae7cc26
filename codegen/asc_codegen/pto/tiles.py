"""PTO's instructions for each op on tiles."""

from functools import singledispatchmethod

from xdsl.ir import Operation, SSAValue

from asc_codegen.pto import movement
from asc_codegen.pto.buffers import Buffer, Form
from asc_codegen.pto.scalars import constant
from asc_codegen.pto.writer import Value, Writer, refuse, type_name
from asc_ir.editing import number_of
from asc_ir.ops import memory, tile
from asc_ir.tiles import layout
from asc_ir.tiles.storage import Storage, is_flat_transposition, plan_storage
from asc_ir.traversal import walk
from asc_ir.types import TileType

_LOCATIONS = {"UB": "vec", "L1": "mat", "L1Z": "mat", "L0C": "acc"}
_UNARY = {"exp": "texp", "ln": "tlog", "sqrt": "tsqrt", "abs": "tabs"}
_WITH_A_COLUMN = ("add", "sub", "mul", "div")


def _form(type_: TileType, op: Operation, unit: int) -> Form:
    """A tile of one column, even of one element, is column-major."""
    if type_.memory == "UB":
        rows, width, _ = layout.rows_of(type_)
        pitch = layout.align(width, unit)
        extent = (pitch, 1) if type_.shape[1] == 1 else (rows, pitch)
    else:
        extent = layout.padded(type_)
    return Form(_LOCATIONS[type_.memory], type_name(type_.element, op), extent, type_.shape)


class Tiles:
    """Each tile has a buffer of its own. It is `ptoas` that places them, and adds the flags."""

    def __init__(self, w: Writer, kernel: Operation) -> None:
        self._w, self._plan = w, plan_storage(kernel, reuses=False)
        self._buffers: dict[Storage, Buffer] = {}
        # `tcvt` takes two tiles of one extent, so all are padded as the narrowest dtype needs.
        units = (layout.unit_of(tile.tile_type(each)) for each in self._plan.of_value)
        self._unit = max(units, default=layout.SIDE)
        self._ragged_sums = {
            self._plan.of_value[op.tile]
            for op in walk(kernel)
            if isinstance(op, tile.StoreOp) and not movement.is_inside(op)
            if tile.tile_type(op.tile).memory == "L0C"
        }

    def _buffer(self, value: SSAValue) -> Buffer:
        storage = self._plan.of_value[value]
        if storage not in self._buffers:
            first = storage.first
            form = _form(tile.tile_type(value), first, self._unit)
            is_ragged = isinstance(first, tile.LoadOp) and not movement.is_inside(first)
            if (is_ragged and form.location == "mat") or storage in self._ragged_sums:
                form = form._replace(is_dynamic=True)
            self._buffers[storage] = Buffer.allocate(self._w, form, storage.name)
        return self._buffers[storage]

    def _operand(self, value: SSAValue) -> Value:
        is_tile = tile.is_tile(value)
        return self._buffer(value).in_rows(self._w).value if is_tile else self._w.values[value]

    def _scratch(self, like: SSAValue) -> Value:
        form = self._buffer(like).in_rows(self._w).form
        return Buffer.allocate(self._w, form, "scratch").value

    def _map(self, name: str, target: SSAValue, *sources: Value, options: str = "") -> None:
        self._w.instruction(name, self._operand(target), *sources, options=options)

    def _expand(self, target: Buffer, source: Buffer) -> None:
        w, (rows, columns) = self._w, target.form.shape
        if source.form.shape == (1, 1) and rows > 1:
            form = target.form._replace(extent=(1, target.form.extent[1]), shape=(1, columns))
            row = Buffer.allocate(w, form, "row")
            self._expand(row, source)
            source = row
        w.instruction(
            "trowexpand" if source.form.is_column else "tcolexpand", target.value, source.value
        )

    def _stretched(self, value: SSAValue, result: SSAValue) -> Value:
        if not tile.is_tile(value) or tile.tile_type(value).shape == tile.tile_type(result).shape:
            return self._operand(value)
        form = self._buffer(result).form
        wide = Buffer.allocate(self._w, form.turned() if form.is_column else form, "stretched")
        self._expand(wide, self._buffer(value))
        return wide.value

    @singledispatchmethod
    def write(self, op: Operation) -> None:
        """Of a variable: its first value, a new one, or the one that it has."""
        values = tile.tiles_of(op)
        target, source = values if isinstance(op, memory.StoreOp) else (values[-1], values[0])
        if self._buffer(target) is not self._buffer(source):
            self._map("tmov", target, self._operand(source))

    @write.register
    def _load(self, op: tile.LoadOp) -> None:
        movement.load(self._w, op, self._buffer(op.result))

    @write.register
    def _store(self, op: tile.StoreOp) -> None:
        movement.store(self._w, op, self._buffer(op.tile))

    @write.register
    def _full(self, op: tile.FullOp) -> None:
        if op.result.type.memory != "L0C":
            target = self._buffer(op.result).in_rows(self._w)
            target.fill(self._w, self._w.values[op.value], number_of(op.value))
            return
        # Only a product writes an accumulator, so this is one of zeros.
        total = self._buffer(op.result)
        dtype, k = (
            ("i8", layout.BLOCK) if op.result.type.scalar.is_integer else ("f16", layout.SIDE)
        )
        (m, n), zero = total.form.extent, constant(self._w, 0, dtype)
        factors = [
            Buffer.allocate(self._w, Form("mat", dtype, s, s), "zeros") for s in ((m, k), (k, n))
        ]
        for each in factors:
            each.fill(self._w, zero, 0)
        self._w.instruction("tmatmul", total.value, *self._near(*factors))

    @write.register
    def _arange(self, op: tile.ArangeOp) -> None:
        self._map("tci", op.result, constant(self._w, 0, "i32"))

    @write.register
    def _unary(self, op: tile.UnaryOp) -> None:
        if op.function.data not in _UNARY:
            refuse(op, f"tl.{op.function.data}")
        self._map(_UNARY[op.function.data], op.result, self._operand(op.operand))

    @write.register
    def _cast(self, op: tile.CastOp) -> None:
        mode = f" {{rmode = #pto<round_mode {op.mode.data.removeprefix('CAST_')}>}}"
        self._map("tcvt", op.result, self._operand(op.operand), options=mode)

    @write.register
    def _binary(self, op: tile.BinaryOp) -> None:
        name, (rows, columns), left, right = op.function.data, op.result.type.shape, op.lhs, op.rhs
        shapes = [tile.is_tile(each) and tile.tile_type(each).shape for each in (left, right)]
        is_integer = op.result.type.scalar.is_integer
        if name in _WITH_A_COLUMN and columns > 1 and shapes == [(rows, columns), (rows, 1)]:
            self._map(
                f"trowexpand{name}", op.result, self._operand(left), self._buffer(right).value
            )
        elif all(shapes):
            self._map(
                f"t{name}", op.result, *(self._stretched(e, op.result) for e in (left, right))
            )
        elif (name == "sub" and shapes[1]) or (name in ("max", "min") and is_integer):
            # No instruction has the scalar first, and ptoas's `tmaxs` and `tmins` take only floats.
            filled = self._scratch(op.result)
            self._w.instruction("texpands", filled, self._operand(right if shapes[0] else left))
            sides = zip(shapes, (left, right), strict=True)
            self._map(f"t{name}", op.result, *(self._operand(e) if s else filled for s, e in sides))
        else:
            ordered = (left, right) if shapes[0] or name == "div" else (right, left)
            self._map(f"t{name}s", op.result, *map(self._operand, ordered))

    @write.register
    def _broadcast(self, op: tile.BroadcastOp) -> None:
        self._expand(self._buffer(op.result).in_rows(self._w), self._buffer(op.operand))

    @write.register
    def _select(self, op: tile.SelectOp) -> None:
        left, right, then, otherwise = map(self._operand, op.operands)
        rows, width, _ = layout.rows_of(op.result.type)
        packed = -(-width // 8)
        form = Form("vec", "ui8", (rows, layout.align(packed, layout.BLOCK)), (rows, packed))
        mask = Buffer.allocate(self._w, form, "mask").value
        mode = f" {{cmpMode = #pto<cmp {op.relation.data.lower()}>}}"
        self._w.instruction(
            "tcmp" if tile.is_tile(op.rhs) else "tcmps", mask, left, right, options=mode
        )
        if op.result.type.scalar.name == "bfloat16":  # `tsel` takes their bits.
            chosen = map(self._buffer, (op.result, op.then, op.otherwise))
            target, *sides = (each.in_rows(self._w).as_words(self._w) for each in chosen)
            room = Buffer.allocate(self._w, target.form, "scratch").value
            self._w.instruction("tsel", target.value, mask, *(each.value for each in sides), room)
        elif tile.is_tile(op.otherwise):
            self._map("tsel", op.result, mask, then, otherwise, self._scratch(op.result))
        else:
            self._map("tsels", op.result, mask, then, self._scratch(op.result), otherwise)

    @write.register
    def _reduce(self, op: tile.ReduceOp) -> None:
        name = "sum" if op.function.data == "add" else op.function.data
        source = self._operand(op.operand)
        if op.axis.value.data:
            scratch = self._scratch(op.operand)
            self._w.instruction(f"trow{name}", self._buffer(op.result).value, source, scratch)
        else:
            self._map(f"tcol{name}", op.result, source)

    @write.register
    def _transpose(self, op: tile.TransposeOp) -> None:
        if is_flat_transposition(op):
            self._map("tmov", op.result, self._operand(op.operand))
        else:
            self._map("ttrans", op.result, self._operand(op.operand), self._scratch(op.operand))

    @write.register
    def _matmul(self, op: tile.MatmulOp) -> None:
        if op.transposed:
            refuse(op, "a product with a transposed tile")
        near = self._near(self._buffer(op.lhs), self._buffer(op.rhs))
        total = self._buffer(op.result)
        if op.addend:
            self._w.instruction("tmatmul.acc", total.value, self._buffer(op.addend).value, *near)
        else:
            self._w.instruction("tmatmul", total.value, *near)

    def _near(self, left: Buffer, right: Buffer) -> list[Value]:
        moved = []
        for location, each in (("left", left), ("right", right)):
            form = each.form._replace(location=location, is_dynamic=False)
            moved.append(Buffer.allocate(self._w, form, location).value)
            self._w.instruction("tmov", moved[-1], each.value)
        return moved
