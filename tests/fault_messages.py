"""What an error says in its own words.

Its whole text also quotes the kernel's source, where a pattern may find the test's own words.
"""

import contextlib
import re

import pytest

import asc


@contextlib.contextmanager
def refused(cause, error=asc.CompileError):
    """Expects an error whose message matches `cause`. Any other kind indents what it quotes."""
    with pytest.raises(error) as raised:
        yield raised
    words = getattr(raised.value, "message", None) or re.sub(r"(?m)^ .*", "", str(raised.value))
    assert re.search(cause, words), raised.value


def words_of(fault):
    """The message of a finding, without the places and the lines that it quotes."""
    message = fault.message
    for line in fault.lines:
        message = message.replace(f"{line.file}:{line.line}, in {line.function}", "")
        message = message.replace(f"    {line.text.strip()}", "")
    return message
