"""Fixtures of the APIs' tests."""

import zlib

import numpy as np
import pytest


@pytest.fixture
def rng(request):
    """Seeded by the test's name. Meanwhile the references overflow in silence."""
    with np.errstate(all="ignore"):
        yield np.random.default_rng(zlib.crc32(request.node.name.encode()))


@pytest.fixture(params=[1, 2])
def threads(request, monkeypatch):
    """Runs a test with the model's cores on one host thread, and on two."""
    monkeypatch.setenv("ASC_NUM_THREADS", str(request.param))
