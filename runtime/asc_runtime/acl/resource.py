"""What every object of ACL shares: it is closed once, and before the one that it was made in."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Self

from asc_runtime.acl.errors import ClosedError
from asc_runtime.acl.library import Library


class Resource:
    """A context manager. Closing it first closes all that was made in it, the newest first."""

    def __init__(self, library: Library, parent: Resource | None) -> None:
        self._library = library
        self._parent = parent
        self._children: dict[Resource, None] = {}
        self.closed = False
        if parent:
            parent._children[self] = None

    def __enter__(self) -> Self:
        self._open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Every part is released, even if some of them fail."""
        if self.closed:
            return
        with ExitStack() as releases:
            releases.callback(self._forget)
            releases.callback(self._release)
            for child in list(self._children):
                releases.callback(child.close)

    def _open(self) -> Library:
        """The library, for a use of this object."""
        if self.closed:
            name = type(self).__name__
            raise ClosedError(f"this {name} is closed. Use it inside its `with`, and its parent's.")
        if self._parent:
            self._parent._open()
        return self._library

    def _release(self) -> None:
        raise NotImplementedError

    def _forget(self) -> None:
        self.closed = True
        if self._parent:
            del self._parent._children[self]
