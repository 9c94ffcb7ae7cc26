"""When each op of a kernel runs, relative to the others."""

import bisect
from collections import defaultdict

from xdsl.ir import Block, Operation, SSAValue

from asc_ir.ops import memory


def ancestor_in(block: Block | None, op: Operation) -> Operation:
    """The op itself, or the one around it that stands in `block`."""
    while op.parent is not block:
        parent = op.parent_op()
        assert parent is not None
        op = parent
    return op


class Order:
    """An op with regions has two times, between which lie those of all that is in it."""

    def __init__(self, root: Operation) -> None:
        self.start: dict[Operation, int] = {}
        self.end: dict[Operation, int] = {}
        self._stores: dict[SSAValue, list[int]] = defaultdict(list)
        self._time = 0
        self._number(root)

    def _number(self, op: Operation) -> None:
        self.start[op] = self._time
        if isinstance(op, memory.StoreOp):
            self._stores[op.variable].append(self._time)
        for region in op.regions:
            for each in region.block.ops:
                self._time += 1
                self._number(each)
            self._time += 1
        self.end[op] = self._time

    def last_use(self, value: SSAValue) -> Operation:
        """The last op of the value's own block that uses it, or has a use in it."""
        owner = value.owner
        assert isinstance(owner, Operation)
        users = (ancestor_in(owner.parent, use.operation) for use in value.uses)
        return max(users, key=self.start.__getitem__, default=owner)

    def stays_current(self, load: memory.LoadOp) -> bool:
        """Whether a variable still holds what was loaded from it, wherever that is used."""
        stores = self._stores[load.variable]
        following = bisect.bisect(stores, self.start[load])
        return following == len(stores) or stores[following] >= self.end[self.last_use(load.result)]
