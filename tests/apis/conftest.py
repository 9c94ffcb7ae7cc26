"""Seeds each test by its name, and lets the references overflow in silence."""

import zlib

import numpy as np
import pytest


@pytest.fixture
def rng(request):
    with np.errstate(all="ignore"):
        yield np.random.default_rng(zlib.crc32(request.node.name.encode()))
