"""Computes a damped wave."""

import numpy as np

import asc
from asc import simt


@asc.jit(vf="simt")
def wave(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    own = simt.thread_idx().x
    y[own] = simt.expf(-x[own]) * simt.sinf(x[own])


@asc.jit(soc="950")
def kernel(y: asc.GlobalAddress, x: asc.GlobalAddress) -> None:
    asc.vf_call(wave, 64, y, x)  # The threads come first.


x, y = np.linspace(0, 6, 64, dtype=np.float32), np.zeros(64, np.float32)
kernel[1](y, x)
np.testing.assert_allclose(y, np.exp(-x) * np.sin(x), atol=1e-6)
