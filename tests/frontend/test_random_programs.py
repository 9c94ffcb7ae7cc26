"""Random scalar programs give on the model what they give in CPython.

ASC_RANDOM_PROGRAMS sets how many are compared, and ASC_RANDOM_SEED which.
"""

import ast
import os
import textwrap

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, event, given, seed, settings
from hypothesis import strategies as st

import asc

INTS = ("a", "b", "p", "q")
"""These only ever hold integers."""
MIXED = ("x", "y")
"""These may take floats."""


class Writer:
    """Draws one function. Each loop is bounded, and each name is set before it is read."""

    def __init__(self, draw, helpers):
        self.draw, self.helpers, self.loops = draw, helpers, 0

    def pick(self, *choices):
        return self.draw(st.sampled_from(choices))

    def integer(self, names, depth):
        def sub():
            return self.integer(names, depth - 1)

        forms = [lambda: self.pick(*names), lambda: f"({self.draw(st.integers(-9, 9))})"]
        if depth:
            forms += [
                lambda: f"({sub()} {self.pick('+', '-', '*', '&', '|', '^')} {sub()})",
                lambda: f"({sub()} {self.pick('//', '%')} {self.pick('3', '-4', 'b', '(p | 1)')})",
                lambda: f"({sub()} {self.pick('<<', '>>', '**')} ({sub()} & 3))",
                lambda: f"({self.pick('-', '~+', 'not ')}{sub()})",
                lambda: f"({sub()} {self.pick('and', 'or')} {sub()})",
                lambda: f"({sub()} if {self.test(names, depth - 1)} else {sub()})",
                lambda: f"{self.pick('min', 'max')}({sub()}, {sub()})",
                lambda: f"{self.pick('int', 'bool')}({self.number(names, depth - 1)})",
                lambda: f"({sub()}, {sub()}, 5)[{sub()} % 3]",
                lambda: f"({self.test(names, depth - 1)})",
            ]
            if self.helpers:
                forms.append(lambda: f"{self.call(names, depth - 1)}[0]")
        return self.pick(*forms)()

    def number(self, names, depth):
        def sub():
            return self.number(names, depth - 1)

        forms = [lambda: self.pick(*MIXED, "0.5", "(-1.25)"), lambda: self.integer(names, depth)]
        if depth:
            forms += [
                lambda: f"({sub()} {self.pick('+', '-', '*')} {sub()})",
                lambda: f"({sub()} {self.pick('/', '//', '%')} {self.pick('2', '-4', '0.5', 'y')})",
                lambda: f"({sub()} if {self.test(names, depth - 1)} else {sub()})",
                lambda: f"({sub()} {self.pick('and', 'or')} {sub()})",
                lambda: f"{self.pick('abs', 'float', '-')}({sub()})",
                lambda: f"{self.pick('min', 'max')}({sub()}, {sub()})",
            ]
        return self.pick(*forms)()

    def test(self, names, depth):
        text = self.number(names, depth)
        for _ in range(self.pick(1, 1, 2)):
            text += f" {self.pick('<', '<=', '==', '!=', '>', '>=')} {self.number(names, depth)}"
        return text

    def call(self, names, depth):
        arguments = (
            self.integer(names, depth),
            self.integer(names, depth),
            self.number(names, depth),
        )
        return f"{self.pick(*self.helpers)}({', '.join(arguments)})"

    def result(self, names):
        return f"return {self.integer(names, 1)} + p - q, {self.number(names, 1)} + x - y"

    def block(self, names, depth, in_loop):
        count = self.draw(st.integers(1, 3))
        statements = (self.statement(names, depth, in_loop) for _ in range(count))
        return textwrap.indent("\n".join(statements), "    ")

    def statement(self, names, depth, in_loop):
        one, other = self.pick(*INTS), self.pick(*INTS)
        mixed, update = self.pick(*MIXED), self.pick("=", "+=", "-=")
        forms = [
            lambda: f"{one} {update} {self.integer(names, 2)}",
            lambda: f"{mixed} {update} {self.number(names, 2)}",
            lambda: f"{one}, {other}, {mixed} = {other}, {self.integer(names, 1)}, {one}",
            lambda: f"{one} = {mixed} = {self.integer(names, 1)}",
        ]
        if self.helpers:
            forms.append(lambda: f"{one}, {mixed} = {self.call(names, 1)}")
        exits = ["break", "continue"] * 2 * in_loop + [None]
        forms.append(
            lambda: f"if {self.test(names, 1)}:\n    {self.pick(*exits) or self.result(names)}"
        )
        if depth:
            forms = [
                lambda: self.loop(names, depth, in_loop),
                lambda: self.branch(names, depth, in_loop),
            ] * 2 + forms
        return self.pick(*forms)()

    def branch(self, names, depth, in_loop):
        heads = ["if", *["elif"] * self.pick(0, 0, 1)]
        arms = [f"{head} {self.test(names, 1)}:" for head in heads] + ["else:"] * self.pick(0, 1)
        return "\n".join(f"{arm}\n{self.block(names, depth - 1, in_loop)}" for arm in arms)

    def loop(self, names, depth, in_loop):
        self.loops += 1
        index = self.pick(f"i{self.loops}", f"i{self.loops}", "q")
        turns = f"turns{self.loops}"

        def bound():
            return f"{self.integer(names, 1)} % 7 - 2"

        head = self.pick(
            lambda: f"for {index} in range({bound()}):",
            lambda: f"for {index} in range({bound()}, {bound()}, {self.pick('-1', '2', 'a | 1')}):",
            lambda: f"for {index} in range(3):",
            lambda: f"for {index} in (1, {self.integer(names, 1)}):",
            lambda: (
                f"{turns} = 0\nwhile {turns} < 4 and {self.test(names, 1)}:\n"
                f"    {turns} += 1\n    {index} = {turns}"
            ),
        )()
        text = f"{head}\n{self.block((*names, index), depth - 1, in_loop=True)}"
        if self.pick(False, False, True):
            text += f"\nelse:\n{self.block(names, depth - 1, in_loop)}"
        return text

    def function(self, name, depth):
        start = (
            f"    p, q, y = {self.pick('a', '1')}, {self.pick('b', '-2')}, {self.pick('x', '3')}"
        )
        body = self.block(INTS, depth, in_loop=False)
        return f"def {name}(a, b, x):\n{start}\n{body}\n    {self.result(INTS)}\n"


@st.composite
def programs(draw):
    """Some helpers, of which each is a C++ function or is inlined, and then `main`."""
    names, texts = [], []
    for number in range(draw(st.integers(0, 2))):
        decorator = draw(st.sampled_from(["@asc.jit\n", ""]))
        texts.append(decorator + Writer(draw, [*names]).function(f"helper{number}", 1))
        names.append(f"helper{number}")
    return "\n\n".join([*texts, Writer(draw, names).function("main", 3)])


class OutOfRange(Exception):
    """A value that int32 or float32 would not hold exactly."""


def _watch(value):
    # An int may be held by a variable that has widened to float32.
    if isinstance(value, int | float) and not (
        abs(value) < 2**24 and float(np.float32(value)) == value
    ):
        raise OutOfRange
    return value


class _Watched(ast.NodeTransformer):
    """Passes the result of each operation through `_watch`."""

    def visit_BinOp(self, node):
        return ast.Call(ast.Name("_watch", ast.Load()), [self.generic_visit(node)], [])

    def visit_AugAssign(self, node):
        value = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        return ast.Assign([node.target], self.visit(value))

    def visit_FunctionDef(self, node):
        node.decorator_list = []
        return self.generic_visit(node)


def _in_cpython(text, cases):
    """The result for each case that stays in range. None stands for a division by zero."""
    names, results = {"_watch": _watch}, {}
    tree = ast.fix_missing_locations(_Watched().visit(ast.parse(text)))
    exec(compile(tree, "<program>", "exec"), names)
    for case in cases:
        try:
            results[case] = names["main"](*case)
        except ZeroDivisionError:
            results[case] = None
        except OutOfRange:
            pass
    return results


CASES = [(0, 1, 0.5), (3, -2, 2.0), (-7, 4, -1.5), (5, 0, 0.0), (2, 9, 4.25), (-1, -1, 1.0)]


@seed(int(os.environ.get("ASC_RANDOM_SEED", "0")))
@settings(
    max_examples=int(os.environ.get("ASC_RANDOM_PROGRAMS", "40")),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(programs())
def test_a_random_program_agrees_with_cpython(load_module, on_model, text):
    expected = _in_cpython(text, CASES)
    finished = {case: result for case, result in expected.items() if result is not None}
    assume(finished)
    main = asc.jit(load_module(text).main)
    try:
        actual = on_model(main, *finished)
    except asc.CompileError as error:  # A constant division by zero is refused, run or not.
        assume("ZeroDivisionError" not in str(error))
        raise
    assert actual == list(finished.values())
    for case in expected.keys() - finished.keys():
        event("a division by zero")
        with pytest.raises(asc.KernelError, match="by zero"):
            on_model(main, case)
