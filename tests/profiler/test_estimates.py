"""The estimate of kernels whose time can be worked out by hand from the published rates."""

import json

import numpy as np
import pytest
from command_line import run_asc
from kernel_parts import drain, local, order, view
from timed_kernels import CLOCK, GM_LATENCY, HBM, L2, VECTOR_LATENCY, cycles_of, exp_in_place

import asc
from asc import HardEvent, TPosition
from asc.testing import ProfileError, profile
from asc_catalog.chips import find_soc

TILE = 8192


def estimate(launch, *args, **kwargs):
    (found,) = profile(launch, *args, **kwargs)
    return found


def floats(tiles):
    return np.zeros(tiles * TILE, np.float32)


def test_one_tile_takes_its_load_its_arithmetic_and_its_store_in_turn():
    x = floats(1)
    found = estimate(exp_in_place[1], x, TILE, TILE, 1)
    assert (x == 1).all()
    copy, exp = 4 * TILE / (L2 / 48) * CLOCK, TILE / 32 + VECTOR_LATENCY
    assert [cycles_of(found, pipe) for pipe in ("MTE2", "V", "MTE3")] == pytest.approx(
        [copy, exp, copy], rel=1e-3
    )
    scalar = found.run_us * CLOCK - (2 * (copy + GM_LATENCY) + exp)
    assert 0 < scalar <= cycles_of(found, "S") < 40
    assert found.time_us == pytest.approx(found.run_us + 20 / 48)
    assert found.traffic[:4] == (4 * TILE, 4 * TILE, 8 * TILE, 4 * TILE)


def test_a_second_buffer_hides_the_copies_behind_the_arithmetic():
    one, two = (estimate(exp_in_place[1], floats(64), 64 * TILE, TILE, n, 4) for n in (1, 2))
    assert (one.bound, two.bound) == ("waiting", "V")
    assert two.run_us * CLOCK == pytest.approx(64 * 4 * (TILE / 32 + VECTOR_LATENCY), rel=0.04)
    assert one.run_us > 1.7 * two.run_us


def test_cores_share_hbm_and_a_few_cannot_fill_it():
    x = floats(48 * 40)
    many, few = (estimate(exp_in_place[n], x, x.size, TILE, 2, 1, True) for n in (48, 4))
    assert (many.bound, many.traffic.hbm, many.traffic.l2) == ("HBM", 2 * x.nbytes, 0)
    assert many.run_us == pytest.approx(2 * x.nbytes / HBM, rel=0.03)
    assert few.traffic.hbm_busy < 0.5


@asc.jit
def read(x, length: int, turns: int):
    for _ in range(turns):
        for start in range(0, length, TILE):
            asc.data_copy(local(asc.float32, 0, TILE), view(x)[start:], TILE)
            drain()


@pytest.mark.parametrize(("tiles", "missed_turns"), [(8, 1), (9, 3)])
def test_l2_serves_what_is_read_again_only_if_all_of_it_fits(monkeypatch, tiles, missed_turns):
    monkeypatch.setitem(find_soc().architecture.rates, "l2_capacity", 8 * 4 * TILE)
    x = floats(tiles)
    assert estimate(read[1], x, x.size, 3).traffic.hbm == missed_turns * x.nbytes


def test_what_was_written_goes_to_hbm_when_l2_drops_it(monkeypatch):
    monkeypatch.setitem(find_soc().architecture.rates, "l2_capacity", 4 * 4 * TILE)
    x = floats(10)
    assert estimate(exp_in_place[1], x, x.size, TILE, 1).traffic.hbm == (10 + 6) * 4 * TILE


@asc.jit
def read_rows(x, start: int, blocks: int, gap: int):
    rows = asc.DataCopyParams(64, blocks, gap, 0)
    asc.data_copy(local(asc.float32, 0, TILE), view(x)[start:], rows)


@pytest.mark.parametrize(
    ("start", "blocks", "gap", "lines"),
    [(0, 16, 16, 64), (0, 1, 31, 64), (8, 16, 16, 128), (0, 1, 1, 8), (8, 16, 0, 65)],
)
def test_a_copy_takes_as_long_for_a_part_of_a_line_as_for_all(start, blocks, gap, lines):
    found = estimate(read_rows[1], floats(4), start, blocks, gap)
    assert cycles_of(found, "MTE2") == pytest.approx(lines * 512 / (L2 / 48) * CLOCK, rel=1e-3)
    assert (found.traffic.read, found.traffic.hbm) == (64 * 32 * blocks, 512 * lines)


@asc.jit
def compute(api: asc.ConstExpr[str], dtype: asc.ConstExpr[asc.DataType], count: int):
    x, y = local(dtype, 0, 4096), local(dtype, 32768, 4096)
    if api == "add":
        asc.add(y, x, x, count)
    elif api == "div":
        asc.div(y, x, x, count)
    else:
        asc.adv.tanh(y, x, count, local(asc.uint8, 65536, 32768))


@pytest.mark.parametrize(
    ("api", "dtype", "in_a_cycle"),
    [("add", asc.float16, 128), ("add", asc.float32, 64), ("div", asc.float16, 32)],
)
def test_a_vector_instruction_goes_at_its_published_rate(api, dtype, in_a_cycle):
    found = estimate(compute[1], api, dtype, 4096)
    assert cycles_of(found, "V") == pytest.approx(4096 / in_a_cycle + VECTOR_LATENCY)
    assert found.unrated == ()
    assert found.units[0].peak_per_second == pytest.approx(in_a_cycle * 48 * CLOCK * 1e6)
    whole_repeat = 256 // dtype.sizeof() / in_a_cycle
    assert cycles_of(estimate(compute[1], api, dtype, 1), "V") == pytest.approx(
        whole_repeat + VECTOR_LATENCY
    )


def test_an_api_with_no_published_rate_is_named():
    found = profile(compute[1], "tanh", asc.float32, 4096)
    assert found[0].unrated == ("tanh",)
    assert "No rate is published for tanh" in found.table()


def test_blocks_beyond_the_cores_wait_for_a_free_one():
    times = [estimate(compute[n], "div", asc.float16, 4096).run_us for n in (1, 48, 49, 144)]
    assert np.divide(times, times[0]) == pytest.approx([1, 1, 2, 3])


@asc.jit
def take_turns(x, meets: bool):
    tile = local(asc.float32, 0, TILE)
    for turn in range(2):
        if asc.get_block_idx() == turn:
            for _ in range(50):
                asc.duplicate(tile, 0.0, TILE)
        if meets:
            asc.sync_all()


def test_a_barrier_holds_each_core_for_the_slowest():
    work = 50 * (TILE / 64 + VECTOR_LATENCY) / CLOCK
    times = [estimate(take_turns[2], floats(1), meets).run_us for meets in (False, True)]
    assert times == pytest.approx([work, 2 * work], rel=0.01)


@asc.jit
def peek(address: int, turns: int):
    asc.duplicate(local(asc.float32, 0, 8), 0.0, 8)
    order(HardEvent.V_S)
    for _ in range(turns):
        asc.duplicate(local(asc.float32, 32, TILE), 0.0, TILE)
        for _ in range(14):
            local(asc.float32, address, 8).get_value(0)


def test_the_scalar_unit_waits_only_for_bytes_that_another_pipe_has_in_hand():
    apart, shared = (estimate(peek[1], address, 50) for address in (0, 32))
    scalar, vector = cycles_of(shared, "S"), cycles_of(shared, "V")
    assert scalar == pytest.approx(50 * 14 * 10, rel=0.25)
    assert shared.run_us * CLOCK == pytest.approx(scalar + vector, rel=0.02)
    assert apart.run_us * CLOCK == pytest.approx(max(scalar, vector), rel=0.02)


@asc.jit
def cube_steps(x, c, sums: asc.ConstExpr[asc.DataType]):
    count = 4096 // x.dtype.sizeof()
    staged = asc.LocalTensor(x.dtype, TPosition.A1, 0, count)
    left = asc.LocalTensor(x.dtype, TPosition.A2, 0, count)
    right = asc.LocalTensor(x.dtype, TPosition.B2, 0, count)
    result = asc.LocalTensor(sums, TPosition.CO1, 0, 32 * 32)
    asc.data_copy(staged, view(x), count)
    order(HardEvent.MTE2_MTE1)
    asc.load_data(left, staged, asc.LoadData2DParams(repeat_times=8, src_stride=1))
    asc.load_data(right, staged, asc.LoadData2DParams(repeat_times=8, src_stride=1))
    order(HardEvent.MTE1_M)
    asc.mmad(result, left, right, asc.MmadParams(32, 32, 32))
    order(HardEvent.M_FIX)
    asc.fixpipe(view(c), result, asc.FixpipeParamsV220(32, 32, 32, 64))


@pytest.mark.parametrize(
    ("dtype", "sums", "depth"),
    [("float16", "float32", 16), ("int8", "int32", 32), ("float32", "float32", 4)],
)
def test_the_cube_and_its_loads_go_at_their_published_rates(dtype, sums, depth):
    x, c = np.zeros(4096, dtype), np.zeros((32, 64), sums)
    found = estimate(cube_steps[1], x, c, getattr(asc, sums), check="off")
    assert cycles_of(found, "M") == pytest.approx(2 * 2 * 32 / depth)
    assert cycles_of(found, "MTE1") == pytest.approx(4096 / 256 + 4096 / 128)
    assert (found.traffic.read, found.traffic.written) == (4096, 32 * 32 * 4)
    assert {each.name: each.peak for each in found.memories} == dict.fromkeys(
        ("L1", "L0A", "L0B", "L0C"), 4096
    )


def test_memory_and_lines_have_the_names_of_the_source():
    found = estimate(exp_in_place[2], floats(8), 8 * TILE, TILE, 2, 3)
    (ub,) = found.memories
    assert (ub.name, ub.peak, ub.capacity) == ("UB", 4 * 4 * TILE, 192 << 10)
    names = ["inputs", "inputs", "results", "results"]
    assert [each[:2] for each in ub.areas] == [(n, i * 4 * TILE) for i, n in enumerate(names)]
    first = found.lines[0]
    assert (first.pipe, first.apis, first.calls) == ("V", ("exp",), 24)
    assert first.source.text.startswith("asc.exp(made, given, tile)")
    assert first.source.file.endswith("timed_kernels.py")
    assert first.time_us * CLOCK == pytest.approx(12 * (TILE / 32 + VECTOR_LATENCY))


def test_no_figure_depends_on_threads_on_checks_or_on_where_the_array_lies(monkeypatch):
    room, seen = floats(101), set()
    for threads, check, shift in (("1", "warn", 0), ("2", "off", 8), ("2", "error", 40)):
        monkeypatch.setenv("ASC_NUM_THREADS", threads)
        monkeypatch.setenv("ASC_CHECK", check)
        seen.add(profile(exp_in_place[60], room[shift:], 100 * TILE, 1000, 2).json())
    assert len(seen) == 1


def test_findings_are_reported_as_usual_and_a_fault_ends_the_profiling():
    x = floats(1)
    with pytest.warns(asc.KernelWarning, match="out-of-bounds"):
        profile(read[1], x, 2 * TILE, 1)
    assert estimate(read[1], x, 2 * TILE, 1, check="off").traffic.hbm == x.nbytes
    with pytest.raises(asc.KernelError, match="capacity"):
        profile(exp_in_place[1], x, TILE, TILE, 4)
    with pytest.raises(ProfileError, match="launched no kernel"):
        profile(lambda: None)


def test_each_chip_has_its_own_rates_or_is_refused():
    found = estimate(compute[1], "add", asc.float16, 4096, soc="950")
    assert found.lines[0].time_us == pytest.approx((32 + VECTOR_LATENCY) / 1650)
    with pytest.raises(ProfileError, match="no rates are published for the Ascend310P"):
        profile(compute[1], "add", asc.float16, 4096, soc="310p")


def test_launches_that_are_alike_are_counted():
    def script():
        for count in (64, 4096, 64):
            compute[1]("add", asc.float16, count)

    found = profile(script)
    assert [each.launches for each in found] == [2, 1]
    assert found.time_us == 2 * found[0].time_us + found[1].time_us


def test_each_rate_is_that_of_an_api():
    names = {name.split(".")[1] for name in find_soc().architecture.rates if "vector." in name}
    listed = json.loads(run_asc("catalog", "list", "--json"))
    assert len(names) > 50
    assert names - {each["cpp_name"] for each in listed} == set()


def test_threads_take_a_cycle_for_each_warp_and_their_bytes_are_counted():
    @asc.jit(vf="simt")
    def look_up(x, table):
        for i in range(asc.simt.thread_idx().x, TILE, 64):
            x[i] = table[i % 3]

    @asc.jit(soc="950")
    def kernel(x, table):
        asc.vf_call(look_up, 64, x, table)

    found = estimate(kernel[1], floats(1), floats(1))
    assert (found.traffic.read, found.traffic.written) == (4 * TILE, 4 * TILE)
    assert 2 * TILE / 32 < found.run_us * 1650 < TILE
    assert found.unrated == ("address[index]", "address[index] = value")
