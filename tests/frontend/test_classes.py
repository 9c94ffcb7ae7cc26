"""The author's own classes mean in a kernel what they mean in Python, or are refused."""

import collections
import dataclasses
import logging
import operator
from typing import NamedTuple

import numpy as np
import pytest
from kernel_parts import view

import asc
from asc.runtime import compiler

CASES = (3, 5), (-7, 2), (0, 0)


class Counter:
    def __init__(self):
        self.count = 0
        self.seen = []

    def add(self, amount):
        self.count += amount

    def bump(self):
        self.count += 1


class Doubler(Counter):
    def __init__(self, start):
        super().__init__()
        self.count = start

    def add(self, amount):
        super().add(2 * amount)


class Bare:
    pass


@dataclasses.dataclass
class Span:
    start: int
    stop: int

    @property
    def size(self):
        return self.stop - self.start

    @size.setter
    def size(self, value):
        self.stop = self.start + (value if value > 0 else 1)

    def __contains__(self, point):
        return self.start <= point < self.stop

    def __getitem__(self, index):
        return self.start + index if index >= 0 else self.stop + index

    def __bool__(self):
        return self.size > 0

    def __iadd__(self, shift):
        self.start, self.stop = self.start + shift, self.stop + shift
        return self


SHARED = Counter()


def test_an_object_made_from_constants_takes_run_time_values_later(agrees):
    def program(a, b):
        counter, bare, span = Counter(), Bare(), Span(1, 2)
        counter.bump()
        counter.add(a)
        counter.seen.append(b)
        bare.value = span.stop = b
        return counter.count, counter.seen[0], bare.value, span.size

    agrees(program, *CASES)


def test_super_reaches_the_base_class(agrees):
    def program(a, b):
        doubler = Doubler(a)
        doubler.add(b)
        return doubler.count

    agrees(program, *CASES)


def test_operators_and_setters_may_branch_at_run_time(agrees):
    def program(a, b):
        span = alias = Span(0, b)
        before = a in span, span[a], 1 if span else 2
        span.size = a
        span += 10
        return *before, alias.start, alias.stop

    agrees(program, *CASES)


class Point(NamedTuple):
    x: int
    y: int = 1

    def norm(self):
        return abs(self.x) + abs(self.y)


class Ticker:
    START = 100

    def __init__(self, step):
        self.__step = step
        self.value = self.START

    @asc.jit
    def tick(self):
        self.value += self.__step
        return self.value


def test_the_authors_classes_hold_run_time_values(agrees):
    def objects(a):
        point = Point(a)
        for _ in range(a):
            point = Point(point.y, point.x - 5)
        ticker = Ticker(a)
        ticker.tick()
        return point.norm(), Span(1, a).size, ticker.tick()

    agrees(objects, (3,))


class Scaler:
    def __init__(self, factor):
        self.factor = factor
        self.unread = np.zeros(4)

    @asc.jit
    def apply(self, x):
        return x * self.factor

    @asc.jit
    def kernel(self, out: asc.GlobalAddress, a: int):
        view(out).set_value(0, self.apply(a))


def test_a_kernel_may_be_a_method():
    out, scaler = np.zeros(1, np.int32), Scaler(3)
    results = []
    for each in (scaler, Scaler(4), scaler):
        each.kernel[1](out, 5)
        results.append(out[0])
        scaler.factor = 6
    assert results == [15, 20, 30]


def _method_in_a_branch(a, b):
    counter = Counter()
    if a > 0:
        counter.bump()


def _method_in_a_loop(a, b):
    counter = Counter()
    for _ in range(b):
        counter.bump()


def _method_of_a_global(a, b):
    SHARED.bump()


def _deque_in_a_branch(a, b):
    items = collections.deque()
    if a > 0:
        items.append(1)


def _unbound_method_in_a_branch(a, b):
    items = [1]
    if a > 0:
        list.append(items, 2)


def _operator_in_a_branch(a, b):
    items = [1]
    if a > 0:
        operator.setitem(items, 0, 2)


def _array_in_place(a, b):
    items = np.zeros(2)
    items += 1


@pytest.mark.parametrize(
    "program",
    [
        _method_in_a_branch,
        _method_in_a_loop,
        _method_of_a_global,
        _deque_in_a_branch,
        _unbound_method_in_a_branch,
        _operator_in_a_branch,
        _array_in_place,
    ],
)
def test_a_change_that_would_happen_once_at_compile_time_is_refused(program):
    with pytest.raises(asc.CompileError, match="cannot change"):
        asc.jit(program).emit(1, 2)


def test_an_object_from_outside_may_fill_its_cache():
    log = logging.getLogger("a kernel's own")

    @asc.jit
    def kernel():
        print(log.isEnabledFor(logging.CRITICAL))

    assert "True" in kernel.emit()


def test_a_kernel_that_changes_its_object_is_translated_once(monkeypatch):
    @asc.jit
    def kernel(a):
        counter = Doubler(1)
        counter.add(a)
        print(Span(0, counter.count)[1])

    text = kernel.emit(1)
    monkeypatch.setattr(compiler, "translate", None)
    assert kernel.emit(1) == text
