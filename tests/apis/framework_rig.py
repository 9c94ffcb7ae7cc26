"""What the tests of tensors, pools, workspaces and lists share."""

import contextlib

import pytest

import asc
from asc_runtime.abi import Address, Scalar
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel


@contextlib.contextmanager
def fault(kind, text):
    with pytest.raises(asc.KernelError, match=text) as error:
        yield
    assert error.value.kind == kind


def handwritten(body, before="", soc="Ascend910B1", check="error"):
    """Builds the C++ body of `kernel(GM_ADDR data, int32_t which)`, and gives its launcher."""
    source = (
        f'#include "kernel_operator.h"\nusing namespace AscendC;\n{before}\n'
        f'extern "C" __global__ __aicore__ void kernel(GM_ADDR data, int32_t which) {{\n'
        f"{body}\n}}\n"
    )
    binary = build_kernel(source, ["kernel"], BuildOptions(soc=soc))
    parameters = [Address("data", "uint8"), Scalar("which", "int32")]
    loaded = LoadedKernel(binary, "kernel", parameters, soc=soc, source=source, language="c++")
    return lambda data, which=0: loaded.launch(1, None, (data, which), CheckLevel(check))
