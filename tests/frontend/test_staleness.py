"""A kernel always runs with the current value of whatever it reads, in memory and from disk."""

import enum
import os
import subprocess
import sys
import textwrap
import types

import numpy as np
import pytest

import asc
from asc.runtime import compiler

PROGRAM = """
import enum, math, os
import numpy as np
import asc

{setup}

@asc.jit
def kernel(out: asc.GlobalAddress):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(out)
    tensor.set_value(0, {expression})

def run():
    out = np.zeros(1, np.float32)
    kernel[1](out)
    return out[0]
"""

_ADDS = "class C:\n    def __add__(self, x): return x + N\n    __radd__ = __add__"

# The setup, an expression that is 1, and a change after which it is 2.
CHANGES = [
    ("N = 1", "N", "N = 2"),
    ("N = True", "1 if N is True else 2", "N = 1"),
    ("N = 0.0", "1.5 - math.copysign(0.5, N)", "N = -0.0"),
    ("N = [[1]]", "N[0][0]", "N[0][0] = 2"),
    ("N = {'k': 1}", "N.get('k')", "N['k'] = 2"),
    ("N = np.ones(3)", "N[1]", "N[1] = 2"),
    ("N = np.int64(1)", "N", "N = np.int64(2)"),
    ("N = asc.ConstExpr(1)", "N", "N = asc.ConstExpr(2)"),
    ("N = asc.int8", "N.sizeof()", "N = asc.int16"),
    ("class C: n = 1", "C.n", "C.n = 2"),
    ("class C: n = 1\nc = C()", "c.n", "c.n = 2"),
    ("class C: n = 1\ncs = [C()]", "cs[0].n", "cs[0].n = 2"),
    ("class C: n = 1\na = b = C()", "a.n * b.n", "b = C(); b.n = 2"),
    ("class C: pass\nc = C()", "getattr(c, 'n', 1)", "c.n = 2"),
    ("class C:\n    def __len__(self): return N\nc, N = C(), 1", "len(c)", "N = 2"),
    ("class C:\n    @property\n    def n(self): return N\nc, N = C(), 1", "c.n", "N = 2"),
    ("class C:\n    def __init__(self): self.n = N\nN = 1", "C().n", "N = 2"),
    ("class E(enum.Enum): A = 1", "E.A.value", "class E(enum.Enum): A = 2"),
    ("N = 1\ndef plain(): return N", "plain()", "N = 2"),
    ("class I(int): pass\nN = I(1)", "asc.get_block_idx() + N", "N = I(2)"),
    ("class D(dict): pass\nd = D(); d.n = 1", "d.n", "d.n = 2"),
    ("class T(tuple): n = 1\nt = T()", "t.n", "T.n = 2"),
    ("import array\nN = array.array('i', [1])", "N.__copy__()[0]", "N[0] = 2"),
    (f"{_ADDS}\nc, N = C(), 1", "c + asc.get_block_idx()", "N = 2"),
    (f"{_ADDS}\nc, N = C(), 1", "asc.get_block_idx() + c", "N = 2"),
    (f"{_ADDS}\nc, N = C(), 1", "sum([asc.get_block_idx(), c])", "N = 2"),
    ("N = 1\ndef make(): return lambda x, n=N: x + n", "make()(asc.get_block_idx())", "N = 2"),
    ("N = 1\ndef make(): return type('C', (), {'n': N})", "make().n", "N = 2"),
    (
        "def f(x): return x + 1\ndef g(x): return x + 2",
        "f(asc.get_block_idx())",
        "f.__code__ = g.__code__",
    ),
    ("N = 1\ndef plain(x): return x + N", "plain(asc.get_block_idx())", "N = 2"),
    ("N = 1\n@asc.jit\ndef helper(): return N", "helper()", "N = 2"),
    ("N = 1\n@asc.jit\ndef helper(x): return N", "max(map(helper, [0]))", "N = 2"),
    ("@asc.jit\ndef f(): return 1\n@asc.jit\ndef g(): return 2", "f()", "f = g"),
    ("N = [1]\n@asc.jit\ndef helper(n=N): return n[0]", "helper()", "N[0] = 2"),
    (
        "os.environ['ASC_TEST_N'] = '1'",
        "int(os.getenv('ASC_TEST_N'))",
        "os.environ['ASC_TEST_N'] = '2'",
    ),
    ("", "abs(-1)", "abs = lambda x: 2"),
]


@pytest.mark.parametrize(("setup", "expression", "change"), CHANGES, ids=[c[1] for c in CHANGES])
def test_a_change_between_two_launches(load_module, monkeypatch, setup, expression, change):
    monkeypatch.setenv("ASC_TEST_N", "0")
    module = load_module(PROGRAM.format(setup=setup, expression=expression), header="")
    assert module.run() == 1
    exec(change, vars(module))
    assert module.run() == 2


@pytest.fixture
def translations(monkeypatch, tmp_path):
    """The names of the kernels that went through the compiler, with an empty cache."""
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path))
    names, translate = [], compiler.translate
    monkeypatch.setattr(
        compiler, "translate", lambda k, *rest: names.append(k.name) or translate(k, *rest)
    )
    return names


def test_a_closure_that_changes_and_changes_back(translations):
    @asc.jit
    def kernel():
        print(size)

    texts = []
    for size in (1, 2, 1, 2):  # noqa: B007
        texts.append(kernel.emit())
    assert texts[0] == texts[2] != texts[1] == texts[3]
    assert len(translations) == 2


def test_what_is_not_read_does_not_recompile(translations):
    config = types.SimpleNamespace(read=1, unread=1)
    kernel = asc.jit(lambda n: print(config.read, n))
    kernel.emit(1)
    config.unread = 2
    kernel.emit(2)
    assert len(translations) == 1


class Mode(enum.IntEnum):
    ONE = 1


def test_types_constants_options_and_chips_are_told_apart(translations):
    @asc.jit
    def kernel(x, k: asc.ConstExpr):
        print(repr(k))

    floats = np.zeros(1, np.float32)
    calls = [(floats, k) for k in (1, True, 1.0, "1", (1,), [1], Mode.ONE)]
    calls += [(floats.astype(np.int32), 1), (1, 1), (1.0, 1), (None, 1)]
    assert len({kernel.emit(*each) for each in calls * 2}) == len(translations) == len(calls)
    kernel.emit(floats, 1, soc="310P3")
    kernel.emit(floats, 1, always_compile=True)
    assert len(translations) == len(calls) + 2


def test_an_edit_of_the_file_does_not_change_a_loaded_kernel(load_module):
    module = load_module(PROGRAM.format(setup="", expression="41"), header="")
    with open(module.__file__, "w") as file:  # noqa: PTH123
        file.write(PROGRAM.format(setup="", expression="42 + 1"))
    assert module.run() == 41


def start(script, cache):
    environment = {**os.environ, "ASC_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.Popen(
        [sys.executable, script], env=environment, stdout=subprocess.PIPE, text=True
    )


def output_of(process):
    output = process.communicate()[0].strip()
    assert process.returncode == 0
    return output


def script_for(folder, setup, expression="helper()"):
    folder.mkdir(exist_ok=True)
    ending = "import sys\nprint(run(), 'xdsl' in sys.modules)"
    (folder / "script.py").write_text(PROGRAM.format(setup=setup, expression=expression) + ending)
    return folder / "script.py"


def test_edits_between_two_processes_and_a_hit_that_needs_no_xdsl(tmp_path):
    helper = "N = {}\n@asc.jit\ndef helper(): return N * {}"
    steps = [("a", 1, 1), ("b", 1, 1), ("a", 2, 1), ("a", 2, 3), ("b", 1, 1)]
    outputs = [
        output_of(start(script_for(tmp_path / folder, helper.format(*numbers)), tmp_path / "cache"))
        for folder, *numbers in steps
    ]
    assert outputs == ["1.0 True", "1.0 False", "2.0 True", "6.0 True", "1.0 False"]


def test_several_processes_at_once_and_then_truncated_entries(tmp_path):
    script, cache = script_for(tmp_path / "a", "", "7"), tmp_path / "cache"
    processes = [start(script, cache) for _ in range(4)]
    assert {output_of(each).split()[0] for each in processes} == {"7.0"}
    for path in filter(os.path.isfile, cache.rglob("*")):
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert output_of(start(script, cache)) == "7.0 True"


def test_a_cache_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert (
        output_of(start(script_for(tmp_path / "a", "", "7"), tmp_path / "file" / "cache"))
        == "7.0 True"
    )


def test_a_cached_kernel_that_has_moved_reports_its_new_place(load_module, translations):
    text = textwrap.dedent("""
        @asc.jit
        def helper(n):
            return 1 // n
        {gap}
        @asc.jit
        def kernel(n: int):
            print(helper(n))
    """)
    for blank_lines in (0, 5):
        module = load_module("\n" * blank_lines + text.format(gap="\n" * blank_lines))
        with pytest.raises(asc.KernelError) as raised:
            module.kernel[1](0)
        assert raised.value.lines[0] == (
            module.__file__,
            5 + blank_lines,
            "helper",
            "return 1 // n",
        )
    assert translations == ["kernel"]


def test_a_kernel_in_a_notebook_cell_that_is_run_again(tmp_path):
    pytest.importorskip("IPython")
    cell = "@asc.jit\ndef kernel(n: int):\n    print(n * {})\nkernel[1](2)"
    script = tmp_path / "notebook.py"
    script.write_text(
        "from IPython.core.interactiveshell import InteractiveShell\n"
        f"shell = InteractiveShell.instance(ipython_dir={str(tmp_path)!r})\n"
        f"for cell in ['import asc', {cell.format(3)!r}, {cell.format(4)!r}]:\n"
        "    shell.run_cell(cell).raise_error()\n"
    )
    assert output_of(start(script, tmp_path / "cache")).split() == ["6", "8"]


def test_what_is_computed_from_a_torch_tensor_follows_it():
    torch = pytest.importorskip("torch")
    weights = torch.ones(3)

    @asc.jit
    def kernel():
        print(weights.sum().item())

    assert "3.0" in kernel.emit()
    weights.add_(1)
    assert "6.0" in kernel.emit()
