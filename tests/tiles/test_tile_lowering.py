"""What the Ascend C of a kernel of tiles looks like, and what it costs to make."""

import cProfile
import pstats
import re

import numpy as np
import pytest
from command_line import run_asc
from manual_pages import first_example

import asc
import asc.tile as tl
from asc.runtime.jit import MockTensor
from kernels.tiled import elementwise, flash_attention, products, rows

FLOATS, HALVES = MockTensor(asc.float32), MockTensor(asc.float16)


def flags_in_the_loop(text):
    loop = text[text.index("    for (") : text.rindex("\n    }")]
    return re.findall(r"SetFlag<AscendC::HardEvent::(\w+)>", loop)


def test_an_add_has_two_slots_and_the_flags_that_an_author_would_write():
    text = elementwise.add_kernel.emit(FLOATS, FLOATS, FLOATS, 1, 1024)
    assert f"pipe.InitBuffer(arena, {3 * 2 * 4096});" in text
    whole_tiles = re.sub(r"(?m)^ {12}.*$", "", text)
    assert flags_in_the_loop(whole_tiles) == ["MTE2_V", "V_MTE2", "V_MTE3", "MTE3_V"]


def test_tiles_too_large_for_two_slots_get_one():
    x, y, z = np.arange(3 * 50_000, dtype=np.float32).reshape(3, -1)
    elementwise.add_kernel[1](x, y, z, x.size, 20_000, check="error")
    np.testing.assert_array_equal(z, x + y)
    assert "_slot" in elementwise.add_kernel.emit(FLOATS, FLOATS, FLOATS, 1, 1024)
    assert "_slot" not in elementwise.add_kernel.emit(x, y, z, x.size, 20_000)


def test_a_long_chain_works_in_place():
    @asc.jit
    def chain(x):
        tile = tl.load(tl.tensor(x, 1024), 0, 1024)
        for step in asc.static_range(30):
            tile = tl.exp(tile) * step
        tl.store(tl.tensor(x, 1024), 0, tile)

    assert "pipe.InitBuffer(arena, 8192);" in chain.emit(FLOATS)


@pytest.mark.parametrize(
    ("kernel", "arguments", "cores"),
    [
        (rows.layer_norm_kernel, (*[HALVES] * 4, 1, 1, 1.0, (8, 256)), None),
        (
            products.linear_kernel,
            (HALVES, HALVES, None, HALVES, 1, 1, 1, None, (64,) * 3),
            "AIC_ONLY",
        ),
        (
            flash_attention.attention_kernel,
            (*[HALVES] * 4, 1, 1, 1, 1, 1.0, True, (64,) * 3),
            "MIX_AIC_1_1",
        ),
    ],
)
def test_no_pipe_waits_for_all_the_others(kernel, arguments, cores):
    text = kernel.emit(*arguments)
    assert "PIPE_ALL" not in text
    assert re.findall(r"KERNEL_TYPE_(\w*AIC\w*)", text) == ([cores] if cores else [])


def test_a_mixed_kernel_that_is_built_ahead_gets_its_scratch_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arrays = ",".join(f"{name}:*float16" for name in ("x", "weight", "bias", "y"))
    emit = f"--signature {arrays} --constant activation=relu --constant tile=(16,16,16)"
    build = "--soc model --shared -o linear.so --manifest linear.json --signature @types"
    source = f"{products.__file__}:linear_kernel"
    run_asc("emit", source, *emit.split(), "-o", "linear.cpp", "--write-signature", "types")
    run_asc("compile", "linear.cpp", *build.split())
    x, y = np.eye(40, dtype=np.float16), np.zeros((40, 40), np.float16)
    asc.load("linear.json")[3](x, x, np.full(40, -0.5, np.float16), y, 40, 40, 40)
    np.testing.assert_array_equal(y, x / 2)


def _successive(count):
    return "".join(
        f"        if n > {at}:\n            t = t + tl.load(X, i, 64)\n" for at in range(count)
    )


def _nested(count):
    return "".join(
        f"        {'elif' if at else 'if'} n == {at}:\n            t = t + tl.load(X, i, 64)\n"
        for at in range(count)
    )


@pytest.mark.parametrize("conditions", [_successive, _nested])
def test_the_work_of_compiling_is_linear_in_the_conditions(load_module, conditions):
    def calls(count):
        module = load_module(
            "import asc.tile as tl\n@asc.jit(always_compile=True)\ndef kernel(x, n):\n"
            "    X, t = tl.tensor(x, n), tl.zeros(64)\n    for i in range(n):\n"
            f"{conditions(count)}        tl.store(X, i, t)\n"
        )
        with cProfile.Profile() as profile:
            module.kernel.emit(FLOATS, 1)
        stats = pstats.Stats(profile).stats
        return sum(each[1] for each in stats.values())

    calls(1)  # For the imports.
    assert calls(40) < 4.1 * calls(10)  # A square law would give 16.


def test_the_manuals_kernel_runs(load_module, strict):
    module = load_module(first_example("docs/tiles.md"), header="")
    np.testing.assert_allclose(module.y, 0.01, rtol=1e-6)


def test_a_mixed_kernel_is_tuned(untuned):
    tuned = asc.autotune({"tile": [(16, 16, 16), (64, 64, 64)]}, key=[], quiet=True)(
        products.linear_kernel
    )
    x, y = np.eye(128, dtype=np.float16), np.zeros((128, 128), np.float16)
    tuned[1](x, x, None, y, 128, 128, 128, "relu")
    assert tuned.best == {"tile": (64, 64, 64)}
    np.testing.assert_array_equal(y, x)


def test_the_copies_of_ragged_tiles_overlap_the_arithmetic():
    x, y = np.ones((2, 256, 1000), np.float32)
    (estimate,) = asc.testing.profile(rows.softmax_kernel[1], x, y, *x.shape, (8, 1024))
    assert estimate.busy("V") > 0.95
