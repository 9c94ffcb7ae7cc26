"""What an error says in its own words.

Its whole text also quotes the kernel's source, where a pattern may find the test's own words.
"""

import contextlib
import re

import pytest

import asc


@contextlib.contextmanager
def refused(cause):
    """Expects a `CompileError` whose message matches `cause`."""
    with pytest.raises(asc.CompileError) as raised:
        yield raised
    assert re.search(cause, raised.value.message), raised.value


def words_of(fault):
    """The message of a finding, without the places and the lines that it quotes."""
    message = fault.message
    for line in fault.lines:
        message = message.replace(f"{line.file}:{line.line}, in {line.function}", "")
        message = message.replace(f"    {line.text.strip()}", "")
    return message
