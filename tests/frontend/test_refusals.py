"""What cannot be compiled is refused, with the place, the cause and the cure."""

import pickle
import textwrap

import numpy as np
import pytest
from fault_messages import refused
from kernel_parts import local

import asc

PREAMBLE = """
ITEMS = [1]

@asc.jit
def forever(n):
    return forever(n - 1) if n else 0

@asc.jit
def needs_constant(n: asc.ConstExpr[int]):
    pass

@asc.jit
def kernel(x: asc.GlobalAddress, n: int):
    gm = asc.GlobalTensor()
    gm.set_global_buffer(x)
    ub = asc.LocalTensor(asc.float32, asc.TPosition.VECIN, 0, 64)
    half = asc.LocalTensor(asc.half, asc.TPosition.VECIN, 256, 64)
"""

# The body, what the caret is under, and what the message says.
REFUSALS = [
    ("asc.add(ub, gm, ub, n)", "gm", "src0 must be a LocalTensor, not a GlobalTensor<float32>"),
    ("asc.add(ub, ub, half, n)", "half", "src1 must hold float32 .* not float16.*asc.cast"),
    ("asc.add(ub, ub, ub)", "asc.add(ub, ub, ub)", "lacks count"),
    ("asc.exp(*[ub] * 9)", "asc.exp(*[ub] * 9)", "no overload takes these 9 arguments"),
    ("asc.add(ub, ub, ub, cuont=n)", "cuont=n", "no parameter 'cuont'. Did you mean 'count'"),
    ("asc.add(ub, ub, ub, n / 2)", "n / 2", "count must be an integer.*//"),
    ("asc.add(ub, ub, ub, 64 / 2)", "64 / 2", "count must be an integer, not 32.0.*//"),
    ("ub[n / 2 :]", "ub[n / 2 :]", "must be an integer.*//"),
    ("x + n * 0.5", "x + n * 0.5", "must be an integer.*//"),
    ("for i in range(n / 2): pass", "n / 2", "must be an integer.*//"),
    ("for i in range(8 / 2): pass", "8 / 2", "must be an integer.*//"),
    (
        "i = ub.reinterpret_cast(asc.int32)\nasc.exp(i, i, 8)",
        "asc.exp(i, i, 8)",
        "int32. It takes: float16",
    ),
    (
        "b = ub.reinterpret_cast(asc.bfloat16)\nasc.add(b, b, b, 8)",
        "asc.add(b, b, b, 8)",
        "The 950 can",
    ),
    ("asc.TQue(asc.TPosition.VECIN, n)", "n", "depth must be known at compile time.*ConstExpr"),
    ("asc.data_copy(ub, asc.GlobalTensor(), 8)", "asc.GlobalTensor()", "set_global_buffer"),
    ("ub.reinterpret_cast(asc.int8).set_value(0, 300)", None, "300 does not fit in int8"),
    ("asc.duplcate(ub)", "asc.duplcate", "no attribute 'duplcate'. Did you mean 'duplicate'"),
    ("ub.get_valeu(0)", "ub.get_valeu", "no attribute 'get_valeu'. Did you mean 'get_value'"),
    ("ub[0] = 1", "ub[0] = 1", "set_value"),
    ("ub[0:8]", "ub[0:8]", "only a start"),
    ("ub + ub", "ub + ub", "asc.add"),
    ("if ub[0] > 1: pass", "ub[0] > 1", "get_value"),
    ("if ub[0] == 1: pass", "ub[0] == 1", "get_value"),
    ("if ub[0]: pass", "if ub[0]: pass", "get_value"),
    ("x[0]", "x[0]", "set_global_buffer"),
    ("undefined", "undefined", "'undefined' is not defined"),
    ("print(later)\nlater = 1", "later", "read before it is assigned"),
    ("if n: y = 1\nprint(y)", "y", "not set on every path"),
    ("for i in range(n):\n    if i: print(last)\n    last = i", "last", "before the loop"),
    ("y = ub if n else 1", "ub if n else 1", "LocalTensor<float32> on one run-time path and 1"),
    (
        "y = ub\nif n: y = half\ny.get_size()",
        "y",
        "LocalTensor<float16> on one .* LocalTensor<float32>",
    ),
    ("y = None\nfor i in range(n):\n    print(y is None)\n    y = ub", None, "'y' is None on one"),
    ("y = asc.TPipe() if n else asc.TPipe()", None, "Use it inside each branch"),
    (
        "y = asc.half\nif n: y = asc.int8\nub.reinterpret_cast(y)",
        "y",
        "make the condition a constant",
    ),
    (
        "y = []\nif n: y.append(1)",
        "y.append(1)",
        "cannot change under a run-time condition.*asc.array",
    ),
    ("y = [0]\nfor i in range(4): y[0] += 1", "y[0] += 1", "static_range"),
    ("y = [0]\ny[n] = 1", "y[n] = 1", "run-time index. Use asc.array"),
    ("y = iter((1, 2))\nwhile n: print(next(y))", "next(y)", "cannot change under a run-time"),
    ("ITEMS.append(2)", "ITEMS.append(2)", "made outside it"),
    ("[i for i in (1, 2) if i > n]", None, "cannot filter on a run-time condition"),
    ("[i for i in range(n)]", None, "only be looped over by a `for` statement"),
    ("[0] * n", "[0] * n", "known at compile time"),
    ("{1: 2}[n]", "{1: 2}[n]", "known at compile time"),
    ("'%d' % n", "'%d' % n", "known at compile time|a real number is required"),
    ("needs_constant(n)", "n", "'n' of needs_constant is a ConstExpr"),
    ("needs_constant()", "needs_constant()", "missing a required argument: 'n'"),
    ("forever(n)", "forever(n - 1)", "calls itself.*Write a loop"),
    ("n ** 0.3", "n ** 0.3", "only integer powers"),
    ("print(f'{n:5d}')", None, "no widths or precisions"),
    ("print(ub)", "print(ub)", "get_value"),
    ("n is 1", "n is 1", "Use =="),
    ("n and (y := 1)", None, "might be skipped"),
    ("return n", "return n", "a kernel returns nothing"),
    ("try: pass\nfinally: pass", "try: pass", "no exceptions"),
    ("raise ValueError", "raise ValueError", "assert"),
    ("import math", "import math", "top of the file"),
    ("global ITEMS", "global ITEMS", "Write the result to a tensor"),
    ("with ub: pass", "with ub: pass", "no context managers"),
    ("open('file')", "open('file')", "no meaning on a core"),
    ("[asc.array(asc.int64, 1024) for i in range(200)]", "asc.array(asc.int64, 1024)", "stack"),
    ("1 // 0", "1 // 0", "ZeroDivisionError"),
    ("asc.static_assert(1 > 2, 'no')", None, "static assertion failed: no"),
    ("for i in asc.static_range(10**9): pass", None, "unroll more than 100,000"),
    ("[0 for i in range(10**9)]", None, "unroll more than 100,000"),
    (
        "for i in asc.static_range(999):\n    for j in asc.static_range(999): asc.exp(ub, ub, 8)",
        None,
        "unroll more than 100,000",
    ),
    ("if n == 0: pass\n" + "elif n == 1: pass\n" * 210, None, "nested more than 200 deep"),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("body", "marked", "message"), REFUSALS, ids=[r[0][:40] for r in REFUSALS])
def test_a_refusal(load_module, body, marked, message):
    module = load_module(PREAMBLE + textwrap.indent(body, "    "))
    with refused(message) as raised:
        module.kernel.emit(np.zeros(8, np.float32), 1)
    place = raised.value.places[-1]
    assert place.file == module.__file__
    assert marked in (None, place.text[place.start : place.end])
    assert module.ITEMS == [1]


def test_the_whole_message(load_module):
    module = load_module("""
@asc.jit
def inner(张量):
    asc.duplicate(张量, "one", 8)

@asc.jit
def outer(tensor):
    inner(tensor)

@asc.jit
def kernel():
    outer(asc.LocalTensor(asc.half))
""")
    with pytest.raises(asc.codegen.errors.CodegenError) as raised:
        module.kernel[1]()
    lines = str(raised.value).replace(module.__file__, "k.py").splitlines()
    assert lines[:6] == [
        "k.py:5:23: in inner",
        '    asc.duplicate(张量, "one", 8)',
        "                        ^^^^^",
        "asc.duplicate: scalar must be a number, not a str.",
        "Its overloads are:",
        "    asc.duplicate(dst: LocalTensor, scalar: float, count: int, is_set_mask: bool = True)",
    ]
    assert lines[-6:] == [
        "called from k.py:9:5: in outer",
        "    inner(tensor)",
        "    ^^^^^^^^^^^^^",
        "called from k.py:13:5: in kernel",
        "    outer(asc.LocalTensor(asc.half))",
        "    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    ]
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert not any(entry.name == "evaluate" for entry in raised.traceback)


def test_a_function_with_no_source():
    names = {"asc": asc}
    exec("@asc.jit\ndef kernel(): pass", names)
    with pytest.raises(asc.CompileError, match="source of 'kernel' cannot be read"):
        names["kernel"][1]()


def test_an_api_outside_a_kernel():
    with pytest.raises(RuntimeError, match=r"only inside a kernel.*kernel\[blocks\]"):
        asc.jit(lambda: asc.get_block_idx())()


def test_a_long_table_of_dtypes_is_cut_to_its_closest_rows():
    @asc.jit
    def narrow():
        asc.cast(
            local(asc.uint8, 0, 256), local(asc.float32, 1024, 256), asc.RoundMode.CAST_RINT, 8
        )

    with pytest.raises(asc.CompileError, match=r"uint8, float16, CAST_RINT.*and more") as caught:
        narrow.emit()
    assert max(map(len, str(caught.value).splitlines())) < 600
