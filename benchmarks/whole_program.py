"""`asc-cc` on a small whole program, beside the host's compiler on the same without its kernel."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from asc_runtime.toolchain import ModelBackend
from benchmarks.comparison import Comparison, Trial, medians, timed

_SOURCE = Path(__file__).with_name("programs") / "scale.asc"


def compare() -> Iterator[Comparison]:
    model = ModelBackend.find()
    environment = {key: value for key, value in os.environ.items() if "BYTECODE" not in key}

    def build(*command: str | Path) -> Trial:
        return timed(lambda: subprocess.run(command, env=environment, check=True))

    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "scale")
        ours = build(sys.executable, "-m", "asc_runtime.toolchain.cc", _SOURCE, "-o", program)
        flags = ["-std=c++17", "-DHOST_ONLY", f"-I{model.root}/include", "-o", f"{folder}/host"]
        inputs = ["-xc++", str(_SOURCE), "-xnone", f"{model.root}/libasc_model.so"]
        theirs = build(*model.compiler.command, *flags, *inputs)
        times = medians(ours, theirs, rounds=9)
        subprocess.run([program], stdout=subprocess.DEVNULL, check=True)
    peer = f"{Path(model.compiler.command[0]).name}, no kernel"
    yield Comparison("asc-cc on a whole program", peer, *times, target=1.5)
