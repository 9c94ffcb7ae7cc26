"""Visits ops in constant time each. xDSL's own `walk` takes as long as an op lies deep."""

from xdsl.ir import Block, Operation, Region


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
