"""`@asc.autotune` on the model: what it picks, what it drops, and what it remembers."""

import numpy as np
import pytest
from command_line import run_asc
from kernel_parts import local, order, view
from timed_kernels import exp_in_place

import asc
from asc.testing import do_bench, profile

LENGTH = 1 << 17
GRID = {"tile": [256, 8192, 16384], "buffers": [1, 2]}
STEP = 1.0

pytestmark = pytest.mark.usefixtures("untuned")


def zeros(length=LENGTH):
    return np.zeros(length, np.float32)


def test_it_takes_the_fastest_that_fits_and_the_array_is_changed_once(capsys):
    tuned, x = asc.autotune(GRID, key="length")(exp_in_place), zeros()
    found = profile(tuned[1], x, LENGTH, passes=4)
    assert (x == 1).all()
    assert tuned.best == {"tile": 8192, "buffers": 2}
    *fitting, large = tuned.trials
    assert (large.time_us, large.fault.kind) == (None, "capacity")
    assert found.time_us == min(each.time_us for each in fitting)
    for config, time_us, _ in fitting:
        by_hand = do_bench(lambda c=config: exp_in_place[1](zeros(), LENGTH, passes=4, **c))
        assert time_us == pytest.approx(1000 * by_hand)
    said = capsys.readouterr().err
    assert "by estimated time" in said
    assert "6/6  tile=16384, buffers=2: dropped. capacity" in said


def test_it_tunes_once_for_each_key_and_a_new_process_finds_the_choice(capsys):
    def tunings(tuned, *lengths):
        for length in lengths:
            tuned[1](zeros(length), length)
        return capsys.readouterr().err.count("Tuning")

    tune = asc.autotune(GRID, key=["x"])
    assert tunings(tune(exp_in_place), LENGTH, LENGTH, 256, LENGTH) == 2
    again = tune(exp_in_place)
    assert tunings(again, LENGTH, 256) == 0
    assert again.best["tile"] == 256  # The others read beyond the array.
    assert tunings(asc.autotune({**GRID, "buffers": [1]}, key=["x"])(exp_in_place), 256) == 1


@asc.jit
def step():
    return STEP


@asc.jit
def count_up(x, waits: asc.ConstExpr[bool], count: asc.ConstExpr[int] = 64):
    asc.static_assert(count % 8 == 0)
    asc.printf("once")
    tile = local(asc.float32, 0, count)
    asc.data_copy(tile, view(x), count)
    if waits:
        order(asc.HardEvent.MTE2_V)
    asc.adds(tile, tile, step(), count)
    order(asc.HardEvent.V_MTE3)
    asc.data_copy(view(x), tile, count)


def test_a_faster_one_that_races_or_is_refused_is_dropped(capsys):
    configs = [{"waits": False}, {"waits": True, "count": 7}, {"waits": True}]
    tuned, x = asc.autotune(configs, quiet=True)(count_up), zeros(64)
    tuned[1](x)
    racing, refused, _ = tuned.trials
    assert (racing.fault.kind, type(refused.fault)) == ("race", asc.CompileError)
    assert (tuned.best, x[0], capsys.readouterr()) == ({"waits": True}, 1, ("once", ""))

    trusting = asc.autotune(configs, check=False)(count_up)
    trusting[1](x, check="off")
    assert trusting.best == {"waits": False}


def test_a_stored_choice_lapses_when_a_helper_changes(monkeypatch):
    tune = asc.autotune([{"waits": True}])
    tune(count_up)[1](zeros(64))
    monkeypatch.setitem(globals(), "STEP", 2.0)
    again = tune(count_up)
    again[1](zeros(64))
    assert len(again.trials) == 1


def test_if_none_can_be_used_each_cause_is_given_and_the_array_is_as_it_was():
    x = zeros(64)
    with pytest.raises(asc.AutotuneError, match=r"waits=False: dropped\. race") as raised:
        asc.autotune([{"waits": False}])(count_up)[1](x)
    assert isinstance(raised.value.__cause__, asc.KernelError)
    assert not x.any()


def test_the_blocks_may_follow_from_the_configuration():
    tuned = asc.autotune({"tile": [1, 256, 8192], "buffers": [1]})(exp_in_place)
    (found,) = profile(tuned[lambda given: given["length"] // given["tile"]], zeros(), LENGTH)
    assert found.blocks == LENGTH // tuned.best["tile"] == 16
    assert "131072 blocks" in str(tuned.trials[0].fault)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: asc.autotune([]), "list of dictionaries"),
        (lambda: asc.autotune({"tile": 256}), "choices for 'tile'"),
        (lambda: asc.autotune(GRID)(zeros), "right above `@asc.jit`"),
        (lambda: asc.autotune({"tiles": [1]})(exp_in_place), "sets 'tiles'"),
        (lambda: asc.autotune(GRID, key="n")(exp_in_place), "key names 'n'"),
        (lambda: asc.autotune(GRID, key="tile")(exp_in_place), "both tuned and in the key"),
        (lambda: asc.autotune(GRID)(exp_in_place)[1](zeros(), 8, 8), "given tile, which"),
        (lambda: asc.autotune(GRID, "length")(exp_in_place)[1](zeros()), "missing .* 'length'"),
        (lambda: asc.autotune(GRID)(exp_in_place)["8"](zeros(), 8), "blocks is an integer"),
    ],
)
def test_a_mistake_is_named(use, message):
    with pytest.raises(TypeError, match=message):
        use()


def test_it_names_the_chip_that_the_launch_is_for(capsys):
    asc.autotune({"tile": [8]})(exp_in_place)[1](zeros(8), 8, buffers=1, soc="950")
    assert "for Ascend950PR_9599" in capsys.readouterr().err


def test_asc_emit_finds_a_tuned_kernel(tmp_path):
    (tmp_path / "k.py").write_text(
        "import asc\n@asc.autotune({'n': [1]})\n@asc.jit\ndef k(n: asc.ConstExpr[int]): print(n)"
    )
    assert '"417' in run_asc("emit", tmp_path / "k.py", "--constant", "n=417")
