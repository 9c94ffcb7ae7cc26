"""Rewrites `with matmul.iterate() as count:` as the `while` loop that it stands for."""

import ast
from collections.abc import Iterable
from typing import TypeVar

_Node = TypeVar("_Node", bound=ast.AST)
_OWN = "_turn_at_"


def _has_jump(body: Iterable[ast.AST]) -> bool:
    """Whether it has a `break` or a `continue`, which Python would give to a loop further out."""
    return any(
        isinstance(node, ast.Break | ast.Continue)
        or _has_jump(
            node.orelse if isinstance(node, ast.For | ast.While) else ast.iter_child_nodes(node)
        )
        for node in body
    )


def _counted(loop: ast.While, count: str) -> list[ast.stmt]:
    """What the body assigns to the count does not reach the next turn."""
    names = (each for each in ast.walk(loop) if isinstance(each, ast.Name))
    is_assigned = any(each.id == count and isinstance(each.ctx, ast.Store) for each in names)
    turn = f"{count}{_OWN}{loop.lineno}" if is_assigned else count

    def statement(text: str) -> ast.stmt:
        (made,) = ast.parse(text).body
        for each in ast.walk(made):
            ast.copy_location(each, loop.test)
        return made

    if is_assigned:
        loop.body.insert(0, statement(f"{count} = {turn}"))
    loop.body.append(statement(f"{turn} += 1"))
    return [statement(f"{turn} = 0"), loop]


class _Rewriter(ast.NodeTransformer):
    def visit_With(self, node: ast.With) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        match node.items:
            case [
                ast.withitem(
                    ast.Call(ast.Attribute(attr="iterate")) as test, ast.Name() | None as count
                )
            ] if not _has_jump(node.body):
                loop = ast.copy_location(ast.While(test, node.body, []), node)
                return _counted(loop, count.id) if count else loop
        return node


def added_names(function: ast.AST) -> frozenset[str]:
    """The local names that the rewriting has brought."""
    stored = (
        n for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    return frozenset(each.id for each in stored if _OWN in each.id)


def rewrite_with_loops(function: _Node) -> _Node:
    """Changes the tree in place. Any other `with` is left, to be refused."""
    _Rewriter().visit(function)
    return function
