"""Builds hand-written C++ against the model: kernels, and programs of the host."""

import subprocess

from asc_runtime.abi import Address, Scalar
from asc_runtime.diagnostics import CheckLevel
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, ModelBackend, build_kernel


def handwritten(body, before="", soc="Ascend910B1", check="error", cores="__aicore__"):
    """Builds the C++ body of `kernel(GM_ADDR data, int32_t which)`, and gives its launcher."""
    source = (
        f'#include "kernel_operator.h"\nusing namespace AscendC;\n{before}\n'
        f'extern "C" __global__ {cores} void kernel(GM_ADDR data, int32_t which) {{\n'
        f"{body}\n}}\n"
    )
    binary = build_kernel(source, ["kernel"], BuildOptions(soc=soc))
    parameters = [Address("data", "uint8"), Scalar("which", "int32")]
    loaded = LoadedKernel(binary, "kernel", parameters, soc=soc, source=source, language="c++")

    def launch(data, which=0, *, blocks=1):
        loaded.launch(blocks, None, (data, which), CheckLevel(check))

    return launch


def host_program(folder, source, *flags):
    """Builds `main.cpp` with the host's compiler alone, and gives the program's path."""
    model = ModelBackend.find()
    (folder / "main.cpp").write_text(source)
    command = [*model.compiler.command, "-std=c++17", *flags, f"-I{model.root}/include", "main.cpp"]
    command += [f"-L{model.root}", "-lasc_model", f"-Wl,-rpath,{model.root}", "-o", "main"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "main"
