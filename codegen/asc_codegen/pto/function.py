"""A kernel as one PTO function, with its loops and conditions in MLIR's `scf` dialect."""

import re
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation

from asc_codegen.pto.scalars import scalar_of
from asc_codegen.pto.tiles import Tiles
from asc_codegen.pto.writer import Writer, refuse, type_name
from asc_ir.editing import constant_of, flat_kernels
from asc_ir.ops import control, memory, scalar, tile
from asc_ir.traversal import walk


class PtoSource(NamedTuple):
    text: str
    symbol: str


def emit_pto(module: ModuleOp) -> PtoSource:
    """`assign-cores` has to have run. Raises `PassError` at the first op that PTO cannot say."""
    (kernel,) = flat_kernels(module)
    for op in walk(kernel):
        if isinstance(op, tile.SendOp):
            refuse(op, "a tile that passes between the cube core and the vector core")
    places = {tile.tile_type(each).memory for op in walk(kernel) for each in tile.tiles_of(op)}
    if "UB" in places and len(places) > 1:
        refuse(kernel, "a kernel with tiles on both the cube core and the vector core")
    w, symbol = Writer(), re.sub(r"[^A-Za-z0-9_]", "_", kernel.sym_name.data)
    for each in kernel.args:
        w.values[each] = w.fresh(each.name_hint, type_name(each.type, kernel))
    parameters = ", ".join(f"{each}: {each.type}" for each in w.values.values())
    _Body(w, Tiles(w, kernel)).block(kernel.body.block)
    aliases = (f"{alias} = {type_}" for type_, alias in w.aliases.items())
    head = "module {", f"  func.func @{symbol}({parameters}) {{"
    return PtoSource("\n".join([*aliases, *head, *w.lines, "    return", "  }", "}", ""]), symbol)


class _Body:
    def __init__(self, w: Writer, tiles: Tiles) -> None:
        self._w, self._tiles = w, tiles

    def block(self, block: Block) -> None:
        for op in block.ops:
            if not isinstance(op, control.EndOp | scalar.RequireOp):
                self._op(op)

    def _op(self, op: Operation) -> None:
        w = self._w
        if tile.tiles_of(op):
            self._tiles.write(op)
        elif isinstance(op, control.ForOp):
            self._loop(op)
        elif isinstance(op, control.IfOp):
            self._choice(op)
        elif isinstance(op, control.YieldOp):
            names, kinds = (
                ", ".join(e) for e in zip(*map(w.values.__getitem__, op.values), strict=True)
            )
            w.line(f"scf.yield {names} : {kinds}")
        elif isinstance(op, memory.VariableOp):
            refuse(op, "a scalar that changes in a loop or a branch")
        elif isinstance(op, control.ScopeOp):
            refuse(op, "an early `return`")
        else:
            value = scalar_of(w, op)
            w.values[op.results[0]] = value

    def _loop(self, op: control.ForOp) -> None:
        """`scf.for` only counts upward, so with any other step it counts the turns."""
        w, (index,) = self._w, op.body.block.args
        start, stop, step = bounds = [*map(w.index, op.operands)]
        counts_turns = (constant_of(op.step) or 0) <= 0
        if counts_turns:
            turns = w.arith("ceildivsi", w.arith("subi", stop, start), step, hint="turns")
            bounds = [w.index(0), turns, w.index(1)]
        at, type_ = w.fresh("at", "index"), type_name(index.type, op)
        w.line("scf.for {} = {} to {} step {} {{".format(at, *bounds))
        with w.indented():
            at = w.arith("addi", start, w.arith("muli", at, step)) if counts_turns else at
            text = f"arith.index_cast {at} : index to {type_}"
            w.values[index] = w.define(text, type_, index.name_hint)
            self.block(op.body.block)
        w.line("}")

    def _choice(self, op: control.IfOp) -> None:
        w, head = self._w, f"scf.if {self._w.values[op.condition]}"
        results = [w.fresh(each.name_hint, type_name(each.type, op)) for each in op.results]
        w.values.update(zip(op.results, results, strict=True))
        if results:
            names, kinds = (", ".join(each) for each in zip(*results, strict=True))
            head = f"{names} = {head} -> ({kinds})"
        for line, region in ((f"{head} {{", op.then), ("} else {", op.otherwise)):
            if region is op.then or region.block.first_op:
                w.line(line)
                with w.indented():
                    self.block(region.block)
        w.line("}")
