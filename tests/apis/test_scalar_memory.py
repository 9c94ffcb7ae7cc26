"""Scalar accesses that go past the cache, from many cores at once."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import drain, local, view
from vector_rig import SOCS

import asc


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int64"])
def test_cores_share_a_cache_line(dtype):
    @asc.jit(check="error")
    def kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, step: int):
        i = asc.get_block_idx()
        asc.write_gm_by_pass_d_cache(y + i * step, asc.read_gm_by_pass_d_cache(x + (7 - i)))

    x, y = np.arange(1, 9, dtype=dtype), np.zeros(8, dtype)
    kernel[8](x, y, 1)
    np.testing.assert_array_equal(y, x[::-1])
    with fault("cross-core-race"):
        kernel[8](x, y, 0)
    with fault("out-of-bounds"):
        kernel[8](x, y, 2)


def test_nothing_orders_an_uncached_read_after_a_copy():
    @asc.jit(check="error")
    def kernel(x: asc.GlobalAddress, waits: bool):
        data = view(x)
        tile = local(asc.int32, 0, 8)
        asc.duplicate(tile, 5, 8)
        drain()
        asc.data_copy(data, tile, 8)
        if waits:
            drain()
        asc.write_gm_by_pass_d_cache(x + 8, asc.read_gm_by_pass_d_cache(x))

    x = np.zeros(9, np.int32)
    kernel[1](x, True)
    assert x[8] == 5
    with fault("race"):
        kernel[1](x, False)


@pytest.mark.parametrize("dtype", ["int32", "uint64", "float32"])
def test_atomics_lose_no_update(rng, dtype):
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x: asc.GlobalAddress, cells: asc.GlobalAddress, tickets: asc.GlobalAddress):
        data = view(x)
        value = data.get_value(asc.get_block_idx())
        asc.atomic_add(cells, value)
        asc.atomic_max(cells + 1, value)
        asc.atomic_min(cells + 2, value)
        asc.atomic_add(tickets + int(asc.atomic_add(cells + 3, 1)), 1)

    x = rng.integers(1, 1000, 64).astype(dtype)
    cells, tickets = np.array([0, 0, 2000, 0], dtype), np.zeros(64, np.int32)
    kernel[64](x, cells, tickets)
    assert cells.tolist() == [x.sum(), x.max(), x.min(), 64]
    assert (tickets == 1).all()


def test_an_element_is_swapped_only_if_it_matches(capsys):
    @asc.jit(check="error", soc=SOCS["950"])
    def kernel(x: asc.GlobalAddress):
        print(asc.atomic_cas(x, 1, 7), asc.atomic_cas(x, 3, 8), asc.atomic_exch(x, 9))

    x = np.array([3], np.uint32)
    kernel[1](x)
    assert (capsys.readouterr().out, x[0]) == ("3 3 8\n", 9)


def test_cpp_has_templates_constants_and_second_names_of_its_own():
    launch = handwritten(
        """
        auto* const cells = (__gm__ int32_t*)data;
        static_assert(GetDataBlockSizeInBytes() == 32);
        Async<EngineType::AIC, count>(cells, 1);
        Async<EngineType::AIV, count>(cells + 1, 1);
        DataCopyParams bursts;
        bursts.srcGap = 5;
        AtomicMax(cells + 2, bursts.srcStride);
        AtomicMax(cells + 3, NumericLimits<int16_t>::Max());
        AtomicMax(cells + 4, Cast(Cast(257.0f)));
        """,
        "__aicore__ inline void count(__gm__ int32_t* cell, int step) { AtomicAdd(cell, step); }",
        soc=SOCS["950"],
        cores="__mix__(1, 2)",
    )
    launch(cells := np.zeros(5, np.int32), blocks=3)
    assert cells.tolist() == [3, 6, 5, 32767, 256]
