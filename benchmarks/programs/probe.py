"""One trial of a front-end benchmark, under either SDK: `probe.py emit|emit-calls N|launch`.

It imports little, since one of the trials counts the whole life of this process.
"""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import asc

TILE = 256
LAUNCHES = 5_000


@asc.jit
def double(x: asc.GlobalAddress, y: asc.GlobalAddress, tiles: int) -> None:
    x_gm = asc.GlobalTensor()
    y_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)
    pipe = asc.TPipe()
    inputs = asc.TQue(asc.TPosition.VECIN, 2)
    outputs = asc.TQue(asc.TPosition.VECOUT, 2)
    pipe.init_buffer(inputs, 2, TILE * 4)
    pipe.init_buffer(outputs, 2, TILE * 4)
    for i in range(tiles):
        loading = inputs.alloc_tensor(asc.float32)
        asc.data_copy(loading, x_gm[i * TILE :], TILE)
        inputs.enque(loading)
        loaded = inputs.deque(asc.float32)
        result = outputs.alloc_tensor(asc.float32)
        asc.add(result, loaded, loaded, TILE)
        outputs.enque(result)
        inputs.free_tensor(loaded)
        storing = outputs.deque(asc.float32)
        asc.data_copy(y_gm[i * TILE :], storing, TILE)
        outputs.free_tensor(storing)


@asc.jit
def empty(x: asc.GlobalAddress, y: asc.GlobalAddress, tiles: int) -> None:
    pass


MANY_CALLS = """\
import asc

@asc.jit
def many_calls(x: asc.GlobalAddress, y: asc.GlobalAddress, count: int):
    a = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 0, 256)
    b = asc.LocalTensor(asc.float32, asc.TPosition.VECCALC, 1024, 256)
"""


def emitter() -> Callable[..., str]:
    """How this SDK gets from a kernel and its arguments to Ascend C."""
    if hasattr(double, "emit"):
        return lambda kernel, *arguments: kernel.emit(*arguments)

    # pyasc, with all that needs CANN taken out.
    compiler: Any = importlib.import_module("asc.runtime.compiler")
    launcher: Any = importlib.import_module("asc.runtime.launcher")
    runtime: Any = importlib.import_module("asc.lib.runtime")
    texts: list[str] = []

    def keep_text(_: object, text: str, kernel_args: object) -> object:
        texts.append(text)
        return compiler.CompiledKernel()

    def emit(kernel: Any, *arguments: object) -> str:
        kernel[1](*arguments)
        return texts.pop()

    compiler.Compiler.run_compilation = keep_text
    launcher.Launcher.run = lambda *_: None
    runtime.npu_utils = runtime.current_stream = lambda: None
    runtime.is_available = lambda: True
    importlib.import_module("asc.runtime.config").set_platform("Model")
    return emit


def check(text: str, calls: int) -> None:
    if text.count("AscendC::Add") != calls:
        sys.exit(f"expected {calls} calls of Add in:\n{text}")


def time_calls(emit: Callable[..., str], calls: int, arguments: tuple[object, ...]) -> float:
    import tempfile
    from pathlib import Path

    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "many_calls.py")
        path.write_text(MANY_CALLS + "    asc.add(a, a, b, count)\n" * calls, encoding="utf-8")
        code = compile(path.read_bytes(), path, "exec")
        names: dict[str, Any] = {"__name__": path.stem}
        start = time.perf_counter()
        exec(code, names)
        text = emit(names["many_calls"], *arguments)
        seconds = time.perf_counter() - start
    check(text, calls)
    return seconds


def time_launch(arguments: tuple[Any, ...]) -> float:
    empty[1](*arguments)
    start = time.perf_counter()
    for _ in range(LAUNCHES):
        empty[1](*arguments)
    return (time.perf_counter() - start) / LAUNCHES


def main() -> None:
    arguments = (np.zeros(TILE, np.float32), np.zeros(TILE, np.float32), 1)
    emit = emitter()
    check(emit(double, *arguments), calls=1)
    match sys.argv[1:]:
        case ["emit-calls", calls]:
            print(time_calls(emit, int(calls), arguments))
        case ["launch"]:
            print(time_launch(arguments))


if __name__ == "__main__":
    main()
