"""Visits ops in constant time each. xDSL's own `walk` takes as long as an op lies deep."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.ir import Block, Operation, Region

_RECURSION_LIMIT = 12_000


@contextmanager
def deep_stack() -> Iterator[None]:
    """Gives enough Python frames for the deepest kernel that the language's own limits allow."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def walk(
    root: Operation | Region | Block, *, reverse: bool = False, inner_first: bool = False
) -> list[Operation]:
    """The ops in `root`, and that one if it is an op, as they are now."""
    found: list[Operation] = []

    def visit(op: Operation) -> None:
        if inner_first == reverse:
            found.append(op)
        for region in op.regions:
            for each in region.block.ops if region.first_block else ():
                visit(each)
        if inner_first != reverse:
            found.append(op)

    for op in [root] if isinstance(root, Operation) else root.ops:
        visit(op)
    return found[::-1] if reverse else found
