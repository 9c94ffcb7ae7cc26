"""The binaries that `asc_kernel` builds run on the model, and give NumPy's results."""

from pathlib import Path

import numpy as np

from asc_runtime.abi import Address, Scalar
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel

random = np.random.default_rng(0)


def launch(target, **arguments):
    parameters = [
        Scalar(name, "int32") if isinstance(value, int) else Address(name, "float32")
        for name, value in arguments.items()
    ]
    kernel = LoadedKernel(
        Path(f"kernels/{target}.so").read_bytes(),
        f"{target}_kernel",
        parameters,
        soc="Ascend910B1",
        source=Path(f"kernels/{target}.asc").read_text(encoding="utf-8"),
        auto_sync=True,
        locate=lambda line: None,
    )
    kernel.launch(8, None, tuple(arguments.values()), CheckLevel.ERROR)


def test_add():
    x, y, z = random.random((3, 1 << 16), dtype=np.float32)
    launch("add", x=x, y=y, z=z, length=x.size)
    np.testing.assert_array_equal(z, x + y)


def test_softmax():
    x, y = random.standard_normal((2, 64, 512), dtype=np.float32)
    launch("softmax", x=x, y=y, rows=64)
    np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum(axis=1, keepdims=True), rtol=1e-5)
