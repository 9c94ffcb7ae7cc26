"""Breaks each synchronising call that our kernels write by hand in turn, and expects a report.

Every such file is run as a script, and its launches are recorded. A kernel is mutated
in its Ascend C, where each call has a line of its own, and launched again with the same arguments.
"""

import copy
import itertools
import re
import runpy
import sys
from pathlib import Path
from typing import NamedTuple

from manual_pages import ROOT

from asc_runtime.diagnostics import CheckLevel, KernelError
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel

# The later tutorials have the compiler write their flags, or leave one out on purpose.
_PATTERNS = ("tutorials/quickstart.py", "tutorials/0[12]_*.py", "kernels/*.py")
SCRIPTS = sorted(each for pattern in _PATTERNS for each in ROOT.glob(pattern))

FLAG = re.compile(r"AscendC::(Set|Wait)Flag<AscendC::HardEvent::([A-Z\d]+)_([A-Z\d]+)>")
C_FLAG = re.compile(r"asc_sync_notify\(\w+::\w+, \w+::\w+")
BARRIER = re.compile(r"AscendC::PipeBarrier<(\w+)>")
STATEMENT = re.compile(r"^\s*[^=]*(?:Flag<|asc_sync_|PipeBarrier<|\.EnQue[<(]|\.FreeTensor[<(])")
# A call with the wrong one of these routes still passes its tensor on, and orders the wrong pipe.
INWARD = "AscendC::TPosition::GM, AscendC::TPosition::VECIN"
OUTWARD = "AscendC::TPosition::VECOUT, AscendC::TPosition::GM"
# For each call: the queues for which the outward route is the right one, and its mutant.
REROUTED = {
    ".EnQue(": ("TQue<AscendC::TPosition::VECOUT", ".EnQue<{}>("),
    ".DeQue<": ("TPosition::VECOUT", ".DeQue<{}, "),
}


class Kernel(NamedTuple):
    name: str
    parameters: list
    options: dict
    launches: list

    @property
    def lines(self):
        return self.options["source"].split("\n")

    def is_reported(self, lines):
        source = "\n".join(lines)
        options = BuildOptions(soc=self.options["soc"], opt_level=0)
        binary = build_kernel(source, [self.name], options)
        loaded = LoadedKernel(
            binary, self.name, self.parameters, **{**self.options, "source": source}
        )
        try:
            for blocks, args in self.launches:
                loaded.launch(blocks, None, copy.deepcopy(args), CheckLevel.ERROR)
        except KernelError:
            return True
        return False


def record_launches(scripts, monkeypatch):
    kernels = {}
    load, launch = LoadedKernel.__init__, LoadedKernel.launch

    def recording_load(self, binary, name, parameters, **options):
        load(self, binary, name, parameters, **options)
        kernels[self] = Kernel(name, parameters, options, [])

    def recording_launch(self, blocks, stream, args, _):
        kernels[self].launches.append((blocks, copy.deepcopy(args)))
        launch(self, blocks, stream, args, CheckLevel.ERROR)

    with monkeypatch.context() as patch:
        patch.setattr(LoadedKernel, "__init__", recording_load)
        patch.setattr(LoadedKernel, "launch", recording_launch)
        patch.syspath_prepend(ROOT)
        for module in [name for name in sys.modules if name.partition(".")[0] == "kernels"]:
            patch.delitem(sys.modules, module)
        for script in scripts:
            patch.setattr(sys, "argv", [str(script)])
            runpy.run_path(str(script), run_name="__main__")
    return list(kernels.values())


def rerouted(lines, at, call):
    outward, mutant = REROUTED[call]
    queue = re.search(rf"(\w+){re.escape(call)}", lines[at])[1]
    declared = re.findall(rf"(TQue\w*<[^>]*>)&? {queue}\b", "\n".join(lines[:at]))[-1]
    return lines[at].replace(call, mutant.format(INWARD if outward in declared else OUTWARD))


def mutations(lines, *, auto_sync):
    """Each way to break one ordering, as new texts for some line numbers."""
    # Of neighbouring calls, one's ordering may imply another's, so they lose theirs together.
    for call in REROUTED:
        for found, run in itertools.groupby(enumerate(lines), lambda each, c=call: c in each[1]):
            if found:
                yield {at: rerouted(lines, at, call) for at, _ in run}
    for at, line in enumerate(lines):
        if (barrier := BARRIER.search(line)) and barrier[1] == "PIPE_V" and auto_sync:
            continue  # bisheng puts it back.
        if STATEMENT.match(line):
            yield {at: ";"}
        if barrier:
            yield {at: line.replace(barrier[1], "PIPE_FIX" if barrier[1] == "PIPE_M" else "PIPE_M")}
        if (flag := FLAG.search(line)) and flag[1] == "Set":
            # Both halves at once, so that the flags still pair off and only the order is lost.
            event = f"{flag[2]}_{flag[3]}"
            wait = flag[0].replace("Set", "Wait")
            for other in [i for i in range(at, len(lines)) if wait in lines[i]][:1]:
                yield {at: ";", other: ";"}
                yield {i: lines[i].replace(event, "FIX_FIX") for i in (at, other)}
        if flag := C_FLAG.search(line):
            wait = flag[0].replace("notify", "wait")
            yield {at: ";", next(i for i in range(at, len(lines)) if wait in lines[i]): ";"}


def survivors(kernel):
    """The mutants that go unreported, and the number that were tried."""
    lines = kernel.lines
    assert not kernel.is_reported(lines)
    # A helper is emitted once for each set of constants. Its line changes in every copy.
    origins = [(str(kernel.options["locate"](at + 1)), line) for at, line in enumerate(lines)]
    changes = []
    for change in mutations(lines, auto_sync=kernel.options["auto_sync"]):
        texts = {origins[at]: text for at, text in change.items()}
        everywhere = {at: texts[origin] for at, origin in enumerate(origins) if origin in texts}
        changes += [everywhere] * (everywhere not in changes)
    unreported = [
        f"{kernel.options['locate'](min(change) + 1)}\n  became {[*change.values()]}"
        for change in changes
        if not kernel.is_reported([change.get(at, line) for at, line in enumerate(lines)])
    ]
    return unreported, len(changes)


def test_every_mutant_of_our_kernels_is_reported(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    kernels = record_launches(SCRIPTS, monkeypatch)

    located = (k.options["locate"](at + 1) for k in kernels for at in range(len(k.lines)))
    launched = {Path(line.file).resolve() for line in located if line}
    idle = [s for s in SCRIPTS if "@asc.jit" in s.read_text() and s.resolve() not in launched]
    assert not idle, "launch these from a tutorial, or under `if __name__ == '__main__'`"

    results = [survivors(kernel) for kernel in kernels]
    unreported = [each for found, _ in results for each in found]
    assert not unreported, "the checker missed these, or the kernel does not need the call"
    assert sum(tried for _, tried in results) >= 10


FLAGGED = """
import numpy as np
import asc
from asc import HardEvent

@asc.jit
def double(x: asc.GlobalAddress):
    x_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    tile = asc.LocalTensor(asc.float32, asc.TPosition.VECIN, 0, 8)
    for i in range(2):
        asc.data_copy(tile, x_gm[i * 8 :], 8)
        asc.set_flag(HardEvent.MTE2_V, 0)
        asc.wait_flag(HardEvent.MTE2_V, 0)
        asc.add(tile, tile, tile, 8)
        asc.set_flag(HardEvent.V_MTE3, 0)
        asc.wait_flag(HardEvent.V_MTE3, 0)
        asc.data_copy(x_gm[i * 8 :], tile, 8)
        asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.pipe_barrier(asc.PipeID.PIPE_MTE2)

double[1](np.ones(16, np.float32))
"""


def test_only_the_mutants_of_a_needless_call_survive(monkeypatch, tmp_path):
    (tmp_path / "flagged.py").write_text(FLAGGED)
    [kernel] = record_launches([tmp_path / "flagged.py"], monkeypatch)
    unreported, tried = survivors(kernel)
    assert tried == 12
    assert ["PIPE_MTE2" in each for each in unreported] == [True, True]
