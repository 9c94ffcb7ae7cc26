"""Tells a terminal what a command is doing, once that has taken long.

It writes whole lines, so it gets along with whatever a compiler or a user's script prints.
"""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

FIRST_SECONDS = 4.0
LATER_SECONDS = 10.0

_doing: str | Callable[[], str] = "working"


def say(doing: str | Callable[[], str]) -> None:
    """Such as "building add.asc". A function is asked anew for each line."""
    global _doing  # noqa: PLW0603 - a process runs one command
    _doing = doing


@contextlib.contextmanager
def shown(command: str) -> Iterator[None]:
    """A file or a pipe gets nothing."""
    screen, start, done = sys.stderr, time.monotonic(), threading.Event()
    say("working")
    if not screen.isatty():
        yield
        return

    def report() -> None:
        pause = FIRST_SECONDS
        while not done.wait(pause):
            doing, pause = _doing() if callable(_doing) else _doing, LATER_SECONDS
            print(f"{command}: {doing} ({time.monotonic() - start:.0f} s)", file=screen, flush=True)

    thread = threading.Thread(target=report, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
