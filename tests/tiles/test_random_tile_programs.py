"""Random kernels of tiles, with loops and branches, give NumPy's numbers and no finding.

All values are small whole numbers, so that the order of a sum does not matter.
ASC_RANDOM_SEED and ASC_RANDOM_PROGRAMS widen the search.
"""

import os
from random import Random

import numpy as np
import pytest
from tiles_in_numpy import assert_agrees

FIRST_SEED = int(os.environ.get("ASC_RANDOM_SEED", "0"))
PROGRAMS = int(os.environ.get("ASC_RANDOM_PROGRAMS", "12"))
BLOCKS = 2
HEADER = """
import asc.tile as tl

def kernel(x, h, y, z, rows, columns, n):
    b = asc.get_block_idx()
    X, H = tl.tensor(x, (2, rows, columns)), tl.tensor(h, (2, rows, columns))
    Y, Z = tl.tensor(y, (2, rows, columns)), tl.tensor(z, (2, rows, columns))
    T = tl.tensor(x, (2, columns, rows), (rows * columns, 1, columns))
"""


class Writer:
    def __init__(self, random):
        self.random, self.pick = random, random.choice
        self.lengths = [self.pick([1, 16, 32, 64, *random.sample(range(2, 72), 6)]) for _ in "ab"]
        self.has_products = random.random() < 0.5
        self.tiles, self.indices, self.count = {}, ["b"], 0

    def shape(self):
        return self.pick(self.lengths), self.pick(self.lengths)

    def offsets(self):
        parts = (f"{self.pick(self.indices)} * {self.pick([0, 1, 7, 16, 33])}" for _ in "ab")
        return f"(b, {', '.join(parts)})"

    def condition(self):
        return f"({self.pick(self.indices)} + n) % {self.pick([2, 3])} == {self.pick([0, 1])}"

    def small(self, shape, depth):
        return f"tl.minimum(tl.maximum({self.tile(shape, depth)}, -4), 4)"

    def leaf(self, shape):
        known = [name for name, own in self.tiles.items() if own == shape]
        load = f"tl.load({self.pick('XXYT')}, {self.offsets()}, {shape}, {self.pick([0, 0, -3])})"
        return self.pick([load, load, f"tl.full({shape}, n, asc.float32)", *known * 5])

    def factors(self, shape, depth):
        k, is_half = self.pick(self.lengths), self.random.random() < 0.6

        def factor(own):
            if self.random.random() < 0.6:
                return f"tl.load({'H' if is_half else 'X'}, {self.offsets()}, {own})"
            return self.small(own, depth) + ".to(asc.float16)" * is_half

        right = self.pick([factor((k, shape[1])), f"{factor((shape[1], k))}.T"])
        return f"{factor((shape[0], k))}, {right}"

    def tile(self, shape, depth=2):
        if not depth:
            return self.leaf(shape)
        (rows, columns), depth, pick = shape, depth - 1, self.pick

        def any_(own=shape):
            return self.tile(own, depth)

        def other():
            return pick([any_, any_, lambda: any_((rows, 1)), lambda: any_((1, columns))])()

        def reduced():
            axis, length = pick([0, 1]), pick(self.lengths)
            inner = self.small((rows, length) if axis else (length, columns), depth)
            inner += pick(["", ".to(asc.int32)", ".to(asc.float16)"])
            call = f"tl.{pick(['sum', 'max', 'min'])}({inner}, axis={axis}, keepdims=True)"
            return f"({any_()} {pick('+-')} {call}.to(asc.float32))"

        kinds = [
            lambda: self.leaf(shape),
            lambda: f"({any_()} {pick('+-')} {pick([other, lambda: 'n'])()})",
            lambda: f"({pick([other, lambda: '2'])()} - {any_()})",
            lambda: f"({self.small(shape, depth)} * {self.small(shape, depth)})",
            lambda: f"tl.{pick(['maximum', 'minimum'])}({other()}, {any_()})",
            lambda: f"tl.{pick(['abs', 'relu'])}({any_()})",
            lambda: f"tl.where({any_()} {pick(['<', '>=', '=='])} {other()}, {other()}, {any_()})",
            lambda: f"({any_()} if {self.condition()} else {any_()})",
            lambda: f"tl.transpose({any_((columns, rows))})",
            lambda: f"{self.small(shape, depth)}.to(asc.{pick(['int8', 'int16'])}).to(asc.float32)",
            reduced,
            *[lambda: f"tl.matmul({self.factors(shape, depth)})"] * 2 * self.has_products,
        ]
        return pick(kinds)()

    def define(self, value=None):
        shape, self.count = self.shape(), self.count + 1
        line = f"t{self.count} = {value(shape) if value else self.tile(shape)}"
        self.tiles[f"t{self.count}"] = shape
        return [line]

    def assign(self):
        name, shape = self.pick([*self.tiles.items()])
        twin = self.pick([each for each, own in self.tiles.items() if own == shape])
        return [
            self.pick(
                [
                    f"{name} = {self.tile(shape)}",
                    f"{name} = {name} + {self.small(shape, 1)}",
                    f"{name}, {twin} = {twin}, {name} + 1",
                    *[f"{name} = tl.matmul({self.factors(shape, 0)}, {name})"] * self.has_products,
                ]
            )
        ]

    def store(self):
        function, target = self.pick(["store", "store", "atomic_add"]), self.pick("YZ")
        return [f"tl.{function}({target}, {self.offsets()}, {self.tile(self.shape(), 1)})"]

    def nested(self, head, depth, index=None):
        outer = self.tiles.copy(), self.indices.copy()
        self.indices += [index] * 2 * bool(index)
        lines = self.block(depth - 1)
        if index and self.random.random() < 0.15:
            lines.insert(0, f"if {self.condition()}: {self.pick(['break', 'continue'])}")
        self.tiles, self.indices = outer
        return [head, *(f"    {each}" for each in lines)]

    def loop(self, depth):
        index = f"i{depth}"
        return self.nested(f"for {index} in range({self.pick(['n', '3', 'b'])}):", depth, index)

    def branch(self, depth):
        lines = self.nested(f"if {self.condition()}:", depth)
        return lines + (self.nested("else:", depth) if self.random.random() < 0.5 else [])

    def accumulate(self):
        lines = self.define(lambda shape: f"tl.zeros({shape})")
        name = f"t{self.count}"
        shape = self.tiles.pop(name)
        self.indices.append("k")
        step = f"    {name} = tl.matmul({self.factors(shape, 0)}, {name})"
        self.indices.pop()
        self.tiles[name] = shape
        return [*lines, f"for k in range({self.pick(['n', 'b'])}):", step]

    def block(self, depth):
        kinds = [self.define, self.assign, self.assign, self.store, self.store]
        kinds += [lambda: self.loop(depth)] * 3 * bool(depth)
        kinds += [self.accumulate] * self.has_products
        kinds += [lambda: self.branch(depth)] * 2 * bool(depth)
        return [line for _ in range(self.random.randint(1, 3)) for line in self.pick(kinds)()]

    def program(self):
        lines = [*self.define(), *self.define(), *self.loop(2), *self.block(2)]
        lines += (f"tl.atomic_add(Z, (b, 0, 0), {name})" for name in [*self.tiles][-3:])
        return HEADER + "".join(f"    {each}\n" for each in lines)


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + PROGRAMS))
def test_a_random_program_matches_numpy(load_module, seed):
    random = Random(seed)
    source = Writer(random).program()
    rows, columns, n = random.randint(1, 90), random.randint(1, 90), random.randint(0, 4)
    print(f"{source}\n{rows=} {columns=} {n=}")
    numbers = np.random.default_rng(0).integers(-4, 5, (4, BLOCKS, rows, columns))
    x, h, y, z = numbers.astype(np.float32)
    arrays = x, h.astype(np.float16), y, z
    assert_agrees(load_module(source).kernel, BLOCKS, *arrays, rows, columns, n)
