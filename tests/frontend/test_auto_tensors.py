"""`LocalTensorAuto` and `insert_sync`: the compiler places the buffers and writes the flags."""

import random
import re
import textwrap

import numpy as np
import pytest
from kernel_parts import view

import asc
from asc_runtime.abi import Address, Scalar
from asc_runtime.launch import LoadedKernel
from asc_runtime.toolchain import BuildOptions, build_kernel

TILE = 64
STRICT = {"check": "error", "auto_sync": False}


@asc.jit
def load(x, tile):
    local = asc.LocalTensorAuto(x.dtype, TILE)
    asc.data_copy(local, view(x)[tile * TILE :], TILE)
    return local


def flags_of(text):
    return re.findall(r"(?:SetFlag<AscendC::HardEvent::|PipeBarrier<PIPE_)(\w+)", text)


@asc.jit(**STRICT)
def add(x, y, z, tiles):
    for i in range(tiles):
        a, b = load(x, i), load(y, i)
        total = asc.LocalTensorAuto(z.dtype, (2, TILE // 2))
        asc.add(total, a, b, TILE)
        asc.data_copy(view(z)[i * TILE :], total, TILE)


def test_a_loop_gets_the_four_flags_that_it_needs():
    x, y = np.arange(4 * TILE, dtype=np.float32), np.ones(4 * TILE, np.float32)
    z = np.zeros_like(x)
    add[1](x, y, z, 4)
    np.testing.assert_array_equal(z, x + y)
    assert flags_of(add.emit(x, y, z, 4)) == ["V_MTE2", "MTE2_V", "MTE3_V", "V_MTE3"]


def test_without_the_pass_the_same_kernel_races():
    x = np.zeros(4 * TILE, np.float32)
    with pytest.raises(asc.KernelError, match=r"^race"):
        add[1](x, x, x.copy(), 4, insert_sync=False)


def test_buffers_that_never_live_at_once_share_memory():
    @asc.jit(**STRICT)
    def chain(x, size: asc.ConstExpr[int]):
        value = asc.LocalTensorAuto(asc.int32, size)
        asc.data_copy(value, view(x), size)
        for _ in asc.static_range(20):
            following = asc.LocalTensorAuto(asc.int32, size)
            asc.adds(following, value, 1, size)
            value = following
        asc.data_copy(view(x), value, size)

    x = np.arange(16000, dtype=np.int32)
    chain[1](x, 16000)
    np.testing.assert_array_equal(x, np.arange(16000) + 20)
    assert "InitBuffer(arena, 128000)" in chain.emit(x, 16000)
    with pytest.raises(
        asc.CompileError, match=r"(?s)following = .*ends 3,392 bytes past.*value \(100,000\)"
    ):
        chain.emit(x, 25000)


def test_two_buffers_are_swapped_in_a_loop_beside_a_queue():
    @asc.jit(**STRICT)
    def kernel(x, turns):
        old, new = load(x, 0), asc.LocalTensorAuto(x.dtype, TILE)
        pipe, outputs = asc.TPipe(), asc.TQue(asc.TPosition.VECOUT, 1)
        pipe.init_buffer(outputs, 1, TILE * 4)
        for _ in range(turns):
            asc.muls(new, old, 2, TILE)
            old, new = new, old
        result = outputs.alloc_tensor(x.dtype)
        asc.adds(result, old, old.get_value(1), TILE)
        outputs.enque(result)
        result = outputs.deque(x.dtype)
        asc.data_copy(view(x), result, TILE)
        outputs.free_tensor(result)

    x = np.arange(TILE, dtype=np.int32)
    kernel[1](x, 3)
    np.testing.assert_array_equal(x, 8 * np.arange(TILE) + 8)


def test_a_size_may_be_known_only_at_run_time():
    @asc.jit(**STRICT)
    def kernel(x, rows):
        for i in range(3):
            local = asc.LocalTensorAuto(x.dtype, (rows, 8))
            asc.duplicate(local, i, rows * 8)
            asc.data_copy(view(x)[i * rows * 8 :], local, rows * 8)

    x = np.zeros(3 * 40, np.int32)
    kernel[1](x, 5)
    np.testing.assert_array_equal(x, np.arange(3).repeat(40))


def test_flags_are_written_for_tensors_that_the_author_places():
    @asc.jit(insert_sync=True, **STRICT)
    def kernel(x):
        first = asc.LocalTensor(asc.int32, asc.TPosition.VECIN, 0, TILE)
        apart = asc.LocalTensor(asc.int32, asc.TPosition.VECIN, 4 * TILE, TILE)
        across = asc.LocalTensor(asc.int32, asc.TPosition.VECIN, 2 * TILE, TILE)
        asc.data_copy(first, view(x), TILE)
        asc.duplicate(apart, 7, TILE)
        asc.wait_flag(asc.HardEvent.V_S, 0)
        asc.data_copy(view(x)[TILE:], across, TILE)

    x = np.arange(2 * TILE, dtype=np.int32)
    kernel[1](x)
    assert x[TILE:].tolist() == [*range(TILE // 2, TILE), *[7] * (TILE // 2)]
    assert flags_of(kernel.emit(x)) == ["V_MTE3", "MTE2_MTE3"]


@asc.jit
def carried(x, n):
    previous = load(x, 0)
    for i in range(n):
        current = load(x, i)
        asc.add(current, current, previous, TILE)
        previous = current


@asc.jit
def growing(x, n):
    for i in range(n):
        asc.duplicate(asc.LocalTensorAuto(x.dtype, i * 8 + 8), 0, 8)


@asc.jit
def emptied(x, n):
    load(x, 0)
    asc.TPipe().reset()


@pytest.mark.parametrize(
    ("kernel", "line", "says"),
    [
        (carried, "local = asc.LocalTensorAuto", "Make two before the loop"),
        (growing, "asc.duplicate", "Give it the largest size"),
        (emptied, "reset()", "take back the memory"),
    ],
)
def test_what_cannot_be_placed_is_refused_at_its_line(kernel, line, says):
    with pytest.raises(asc.CompileError, match=says) as caught:
        kernel.emit(np.zeros(TILE, np.int32), 2)
    assert line in caught.value.places[-1].text


HEAD = f"""
@asc.jit(**{STRICT})
def kernel(x, y, n):
    xs, ys = asc.GlobalTensor(), asc.GlobalTensor()
    xs.set_global_buffer(x)
    ys.set_global_buffer(y)
    a, b, c = (asc.LocalTensorAuto(asc.int32, 8) for _ in "abc")
    for each in (a, b, c):
        asc.duplicate(each, 1, 8)
"""


def random_block(rng, depth, in_loop):
    lines = []
    for _ in range(rng.randint(2, 4)):
        first, second = rng.sample("abc", 2)
        simple = [
            f"asc.data_copy({first}, xs, 8)",
            f"asc.data_copy(ys, {first}, 8)",
            f"asc.data_copy({first}, ys, 8)",
            f"asc.max({first}, {first}, {second}, 8)",
            f"{first}.set_value(0, {second}.get_value(1))",
        ]
        kind = rng.choice(["simple"] * 3 + ["if", "else", "for", "jump"] * (depth > 0))
        test = f"if n >> {rng.randrange(3)} & 1:"
        if kind == "for":
            body = random_block(rng, depth - 1, True)
            lines += [
                f"for _ in range(n >> {rng.randrange(2)} & 3):",
                textwrap.indent(body, "    "),
            ]
        elif kind == "jump" and in_loop:
            lines += [test, f"    {rng.choice(['break', 'continue'])}"]
        elif kind in ("if", "else"):
            for head in (test, "else:")[: 1 + (kind == "else")]:
                lines += [head, textwrap.indent(random_block(rng, depth - 1, in_loop), "    ")]
        else:
            lines.append(rng.choice(simple))
    return "\n".join(lines)


def arrays():
    return np.arange(8, dtype=np.int32), np.zeros(8, np.int32)


@pytest.mark.parametrize("seed", range(12))
def test_no_path_of_a_random_kernel_races(seed, load_module):
    body = "\n".join(random_block(random.Random(seed + part), 2, False) for part in (0, 100))
    kernel = load_module(HEAD + textwrap.indent(body, "    ")).kernel
    assert flags_of(kernel.emit(*arrays(), 0))
    for n in range(8):
        kernel[1](*arrays(), n)


@pytest.mark.parametrize("seed", range(4))
def test_each_flag_of_a_random_loop_is_needed(seed, load_module):
    rng = random.Random(seed)
    body = "\n".join(random_block(rng, 0, True) for _ in range(3))
    source = f"{HEAD}    for _ in range(3):\n{textwrap.indent(body, ' ' * 8)}\n"
    text = load_module(source).kernel.emit(*arrays(), 0)
    # `n` names the one flag that is left out.
    pattern = r"AscendC::SetFlag.*\n.*WaitFlag.*|AscendC::PipeBarrier.*"
    numbers = iter(range(1, 100))
    guarded, count = re.subn(
        pattern, lambda flag: f"if (n != {next(numbers)}) {{ {flag[0]} }}", text
    )
    binary = build_kernel(guarded, ["kernel"], BuildOptions("Ascend910B1"))
    parameters = [Address("x", "int32"), Address("y", "int32"), Scalar("n", "int32")]
    loaded = LoadedKernel(binary, "kernel", parameters, auto_sync=False)
    loaded.launch(1, None, (*arrays(), 0), "error")
    assert count > 3
    for left_out in range(1, count + 1):
        with pytest.raises(asc.KernelError, match="race"):
            loaded.launch(1, None, (*arrays(), left_out), "error")
