"""Writes the ops of a function that have regions."""

from xdsl.ir import Block, Operation, SSAValue

from asc_codegen.ascendc.arithmetic import constant_of
from asc_codegen.ascendc.body import Line
from asc_codegen.ascendc.expression import Expression, Precedence, Touch, compose, infix, prefix
from asc_codegen.ascendc.identifiers import Identifiers
from asc_codegen.ascendc.statements import StatementWriter
from asc_ir import types
from asc_ir.ops import control, memory
from asc_ir.ops.api import ApiOp

Branch = tuple[list[Line], list[Expression]]
"""The lines of a region, and what it yields."""


class FunctionWriter:
    """Writes blocks: the control flow itself, and the rest through a `StatementWriter`."""

    def __init__(self, statements: StatementWriter) -> None:
        self._statements = statements
        self.body = statements.body
        self._stored: dict[Operation, frozenset[SSAValue]] = {}
        self._labels: dict[control.ScopeOp | None, str] = {}
        self._label_names = Identifiers()

    def write_block(self, block: Block) -> None:
        for op in block.ops:
            match op:
                case ApiOp():
                    self._statements.write_api(op)
                case control.IfOp():
                    self._if(op)
                case control.ForOp():
                    self._for(op)
                case control.WhileOp():
                    self._while(op)
                case control.ScopeOp():
                    self._scope(op)
                case control.ExitOp():
                    self._exit(op)
                case control.YieldOp() | control.EndOp():
                    pass
                case _:
                    self._statements.write(op)

    def _stored_in(self, op: Operation) -> frozenset[SSAValue]:
        """The variables that an op's regions store to."""
        if op not in self._stored:
            inner = [each for region in op.regions for each in region.block.ops]
            stores = (each.variable for each in inner if isinstance(each, memory.StoreOp))
            deeper = (self._stored_in(each) for each in inner if each.regions)
            self._stored[op] = frozenset(stores).union(*deeper)
        return self._stored[op]

    def _enter(self, op: Operation) -> None:
        """Settles whatever the op's regions could disturb."""
        self.body.order_before(Touch.WRITES)
        self.body.order_before_stores(self._stored_in(op))

    def _branch(self, block: Block) -> Branch:
        with self.body.nested() as lines:
            self.write_block(block)
            last = block.last_op
            yielded = self._statements.take_all(last) if isinstance(last, control.YieldOp) else []
            return lines, yielded

    def _if(self, op: control.IfOp) -> None:
        body = self.body
        condition = body.take(op.condition)
        self._enter(op)
        with body.identifiers.scope():
            for wanted in filter(None, map(body.name_of, op.results)):
                body.identifiers.new(wanted)  # No variable of a branch may hide a result.
            then, otherwise = self._branch(op.then.block), self._branch(op.otherwise.block)
        if len(op.results) == 1 and not then[0] and not otherwise[0]:
            body.define(op.results[0], _conditional(op, condition, then[1][0], otherwise[1][0]))
            return
        for index, result in enumerate(op.results):
            name = body.new_variable(result)
            body.write(f"{body.type_names.declare(result.type, name)};", op)
            for lines, values in (then, otherwise):
                lines.append(Line(0, f"{name} = {values[index].loose.text};", op.location))
        self._if_statement(op, condition, then[0], otherwise[0])

    def _if_statement(
        self, op: Operation, condition: Expression, then: list[Line], otherwise: list[Line]
    ) -> None:
        body = self.body
        if otherwise and not then:
            condition, then, otherwise = prefix("!", condition), otherwise, []
        body.write(f"if ({condition.text}) {{", op)
        body.write_indented(then)
        outermost = [line.text for line in otherwise if line.depth == 0]
        if (
            outermost
            and outermost[0].startswith("if (")
            and all(t[0] == "}" for t in outermost[1:])
        ):
            first, *rest = otherwise
            body.lines += (first._replace(text=f"}} else {first.text}"), *rest)
            return
        if otherwise:
            body.write("} else {", op)
            body.write_indented(otherwise)
        body.write("}", op)

    def _for(self, op: control.ForOp) -> None:
        body, step = self.body, constant_of(op.step)
        counts_plainly = isinstance(step, int) and _cannot_overflow(op, step)
        if counts_plainly:  # The stop is read at each turn.
            body.make_variable(op.stop)
            body.order_before_stores(self._stored_in(op))
        start, stop, stride = (each.loose for each in self._statements.take_all(op))
        self._enter(op)
        with body.nested() as lines:
            index = op.body.block.args[0]
            name = body.new_variable(index)
            self.write_block(op.body.block)
        declarator = body.type_names.declare(index.type, name)
        if counts_plainly and isinstance(step, int):
            test = f"{name} {'<' if step > 0 else '>'} {stop.at(Precedence.ADDITIVE)}"
            sign = "+" if step > 0 else "-"
            advance = f"{sign * 2}{name}" if abs(step) == 1 else f"{name} {sign}= {abs(step)}"
            body.write(f"for ({declarator} = {start.text}; {test}; {advance}) {{", op)
        else:
            range_ = f"{self._statements.prelude.use('range')}<{body.type_names.of(index.type)}>"
            body.write(
                f"for ({declarator} : {range_}({start.text}, {stop.text}, {stride.text})) {{", op
            )
        body.write_indented(lines)
        body.write("}", op)

    def _while(self, op: control.WhileOp) -> None:
        body = self.body
        self._enter(op)
        with body.nested() as lines:
            self.write_block(op.test.block)
            assert op.test.block.last_op is not None
            (condition,) = self._statements.take_all(op.test.block.last_op)
            if lines:
                self._if_statement(op, prefix("!", condition), [Line(0, "break;", op.location)], [])
                condition = Expression("true")
            self.write_block(op.body.block)
        body.write(f"while ({condition.text}) {{", op)
        body.write_indented(lines)
        body.write("}", op)

    def _scope(self, op: control.ScopeOp) -> None:
        self._enter(op)
        lines, _ = self._branch(op.body.block)
        self.body.write("{", op)
        self.body.write_indented(lines)
        self.body.write("}", op)
        if op in self._labels:
            self.body.write(f"{self._labels[op]}:;", op)

    def _exit(self, op: control.ExitOp) -> None:
        if op.scope not in self._labels:
            self._labels[op.scope] = self._label_names.new(op.label.data)
        self._statements.statement(f"goto {self._labels[op.scope]}", op)


def _cannot_overflow(op: control.ForOp, step: int) -> bool:
    """Whether the index still fits its type after the last step."""
    stop, index = constant_of(op.stop), types.scalar_of(op.stop.type)
    assert index is not None
    least, greatest = index.limits
    return abs(step) == 1 or (
        step != 0 and isinstance(stop, int) and least <= stop + step <= greatest
    )


def _conditional(
    op: control.IfOp, condition: Expression, then: Expression, otherwise: Expression
) -> Expression:
    if op.results[0].type == types.BOOL:
        if otherwise.text == "false":
            return infix(condition, "&&", then, Precedence.LOGICAL_AND)
        if then.text == "true":
            return infix(condition, "||", otherwise, Precedence.LOGICAL_OR)
    operand = Precedence.LOGICAL_OR
    text = f"{condition.at(operand)} ? {then.at(operand)} : {otherwise.text}"
    return compose(text, (condition, then, otherwise), Precedence.CONDITIONAL)
