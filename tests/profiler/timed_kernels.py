"""The kernels that the profiler's tests share, and the chip's rates as Huawei publishes them."""

from kernel_parts import view

import asc

CLOCK = 1800  # Cycles in a microsecond.
HBM, L2 = 1.8e6, 5e6  # Bytes in a microsecond.
GM_LATENCY, VECTOR_LATENCY = 360, 20


def cycles_of(estimate, pipe):
    """How long a pipe is busy, on each core."""
    return estimate.busy(pipe) * estimate.run_us * CLOCK


@asc.jit
def exp_in_place(x, length: int, tile: int, buffers: int, passes: int = 1, bypass: bool = False):
    data = view(x)
    if bypass:
        data.set_l2_cache_hint(asc.CacheMode.CACHE_MODE_DISABLE)
    pipe = asc.TPipe()
    inputs, results = asc.TQue(asc.TPosition.VECIN, 1), asc.TQue(asc.TPosition.VECOUT, 1)
    pipe.init_buffer(inputs, buffers, tile * 4)
    pipe.init_buffer(results, buffers, tile * 4)
    for start in range(asc.get_block_idx() * tile, length, asc.get_block_num() * tile):
        given = inputs.alloc_tensor(asc.float32)
        asc.data_copy(given, data[start:], tile)
        inputs.enque(given)
        given, made = inputs.deque(asc.float32), results.alloc_tensor(asc.float32)
        for _ in range(passes):
            asc.exp(made, given, tile)  # </script><img src=x onerror=alert(1)> [bold]"&
        inputs.free_tensor(given)
        results.enque(made)
        made = results.deque(asc.float32)
        asc.data_copy(data[start:], made, tile)
        results.free_tensor(made)
