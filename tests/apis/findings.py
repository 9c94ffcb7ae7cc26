"""Expects a finding of the model."""

import contextlib

import pytest

import asc


@contextlib.contextmanager
def fault(kind, text=None):
    with pytest.raises(asc.KernelError, match=text) as error:
        yield error
    assert error.value.kind == kind
