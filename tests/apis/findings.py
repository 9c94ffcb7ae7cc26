"""Expects a finding of the model, or a refusal to build a kernel."""

import contextlib
import re

import pytest

import asc


@contextlib.contextmanager
def fault(kind, text=None):
    with pytest.raises(asc.KernelError, match=text) as error:
        yield
    assert error.value.kind == kind


@contextlib.contextmanager
def refusal(text, error=asc.CompileError):
    """Looks for `text` outside the indented lines, which may quote the test's own table."""
    with pytest.raises(error) as raised:
        yield
    assert re.search(text, re.sub(r"(?m)^ .*", "", str(raised.value)))
