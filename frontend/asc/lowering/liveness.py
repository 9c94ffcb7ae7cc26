"""Finds which names a statement assigns, and which may still be read after it."""

import ast
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

Names = frozenset[str]
Loop = ast.For | ast.While
_NONE: Names = frozenset()
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def own_nodes(roots: Iterable[ast.AST]) -> Iterable[ast.AST]:
    """The nodes that belong to the roots' own scope."""
    pending = list(roots)
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)):
            pending += ast.iter_child_nodes(node)


def assigned_in(roots: Iterable[ast.AST]) -> Names:
    return _NONE.union(*map(_assigned, roots))


@cache
def _assigned(root: ast.AST) -> Names:
    """Each of many nested statements asks this of those within it."""
    if isinstance(root, ast.If | ast.For | ast.While | ast.With):
        return assigned_in(ast.iter_child_nodes(root))
    return frozenset(
        node.id if isinstance(node, ast.Name) else node.name
        for node in own_nodes([root])
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load))
    )


def _read_in(root: ast.AST) -> Names:
    return frozenset(
        node.id
        for node in ast.walk(root)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)
    )


class Liveness:
    """The analysis of one function's body. It runs when it is first asked something.

    It errs toward "live". A name that it calls dead is made unusable, and so cannot be stale.
    """

    def __init__(self, body: Sequence[ast.stmt]) -> None:
        self._body = body
        self._after: dict[ast.stmt, Names] = {}
        self._at_turn: dict[ast.stmt, Names] = {}
        self._read = cache(_read_in)
        self.assigned = cache(lambda node: assigned_in([node]))
        """The names that a statement assigns."""
        self.read_first = cache(self._read_first)

    @cached_property
    def _captured(self) -> Names:
        """The names that inner functions read, at a time that is not known. Runs the analysis."""
        self._block(self._body, _NONE, _NONE, _NONE, record=True)
        inner = (n for n in own_nodes(self._body) if isinstance(n, ast.FunctionDef | ast.Lambda))
        return _NONE.union(*map(_read_in, inner))

    def after(self, statement: ast.stmt) -> Names:
        return self._captured | self._after[statement]

    def around(self, loop: Loop) -> Names:
        """What is live between two turns of a loop, or after it."""
        return self.after(loop) | self._at_turn[loop]

    def _read_first(self, loop: Loop) -> Names:
        """What a turn of a loop may read before it assigns it."""
        exposed = self._block(loop.body, _NONE, _NONE, _NONE, record=False)
        if isinstance(loop, ast.For):
            return (exposed - self.assigned(loop.target)) | self._read(loop.target)
        return exposed | self._read(loop.test)

    def carried(self, loop: Loop) -> Names:
        return self.read_first(loop) | self._captured

    def _block(
        self, body: Sequence[ast.stmt], live: Names, broken: Names, continued: Names, record: bool
    ) -> Names:
        """What is live before a block, given what is live after it and at its loop's two ends."""
        for node in reversed(body):
            if record and isinstance(node, ast.If | Loop):
                self._after[node] = live
            match node:
                case ast.If():
                    live = self._read(node.test).union(
                        self._block(node.body, live, broken, continued, record),
                        self._block(node.orelse, live, broken, continued, record),
                    )
                case ast.For() | ast.While():
                    ended = self._block(node.orelse, live, broken, continued, record)
                    turn = ended | self.read_first(node) | live
                    if record:
                        self._at_turn[node] = turn
                        self._block(node.body, turn, live, turn, record)
                    live = turn | self._read(node.iter) if isinstance(node, ast.For) else turn
                case ast.Break():
                    live = broken
                case ast.Continue():
                    live = continued
                case ast.Return():
                    live = self._read(node)
                case ast.Assign():
                    live = (live - assigned_in(node.targets)) | self._read(node)
                case ast.AnnAssign(value=ast.expr()):
                    live = (live - self.assigned(node.target)) | self._read(node)
                case ast.AugAssign():
                    live = live | self._read(node) | self.assigned(node.target)
                case _:
                    live = live | self._read(node)
        return live
