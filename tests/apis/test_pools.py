"""TBufPool, LocalMemAllocator, the stack buffer and the SPM buffer: who gets which bytes."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import drain, view

import asc
from asc import TPosition


def numbers(capsys):
    return [int(each) for each in capsys.readouterr().out.split()]


@asc.jit
def stage(pool, dst, src, factor):
    inputs, outputs = asc.TQue(TPosition.VECIN, 1), asc.TQue(TPosition.VECOUT, 1)
    pool.init_buffer(inputs, 1, 65536)
    pool.init_buffer(outputs, 1, 65536)
    tile = inputs.alloc_tensor(asc.float32)
    asc.data_copy(tile, src, 64)
    inputs.enque(tile)
    tile, result = inputs.deque(asc.float32), outputs.alloc_tensor(asc.float32)
    asc.muls(result, tile, factor, 64)
    outputs.enque(result)
    inputs.free_tensor(tile)
    result = outputs.deque(asc.float32)
    asc.data_copy(dst, result, 64)
    outputs.free_tensor(result)


@asc.jit(check="error")
def two_stages(x, y, resets):
    pipe = asc.TPipe()
    first, second = asc.TBufPool(TPosition.VECCALC), asc.TBufPool(TPosition.VECCALC)
    pipe.init_buf_pool(first, 131072)
    pipe.init_buf_pool(second, 131072, first)
    stage(first, view(y), view(x), 2.0)
    if resets:
        first.reset()
    stage(second, view(y + 64), view(x + 64), 3.0)


def test_pools_that_share_memory_take_turns_by_a_reset(rng):
    x, y = rng.random((2, 64), np.float32), np.zeros((2, 64), np.float32)
    two_stages[1](x, y, True)
    assert (y == x * np.float32([[2], [3]])).all()
    with fault("race", "pipe MTE2 writes `tile`"):
        two_stages[1](x, y, False)


def test_pools_made_in_a_loop_do_not_run_out():
    @asc.jit(check="error")
    def kernel(x, y):
        pipe, whole = asc.TPipe(), asc.TBufPool(TPosition.VECCALC)
        pipe.init_buf_pool(whole, 131072)
        for turn in range(3000):
            part = asc.TBufPool(TPosition.VECCALC, 16)
            pipe.init_buf_pool(part, 131072, whole)
            stage(part, view(y), view(x), float(turn))

    y = np.zeros(64, np.float32)
    kernel[1](np.ones(64, np.float32), y)
    assert (y == 2999).all()


@asc.jit(check="error", kernel_type=asc.KernelType.AIV_ONLY)
def divided(which):
    pipe = asc.TPipe()
    outer, inner, twin = (asc.TBufPool(TPosition.VECIN, 2) for _ in (0, 1, 2))
    a, b, c, d, e = (asc.TBuf(TPosition.VECCALC) for _ in "abcde")
    pipe.init_buffer(a, 33)
    pipe.init_buf_pool(outer, 1000)
    pipe.init_buffer(b, 32)
    outer.init_buffer(c, 100)
    outer.init_buf_pool(inner, 256)
    outer.init_buf_pool(twin, 257 if which == 1 else 64, inner)
    inner.init_buffer(d, 32)
    twin.init_buffer(e, 256)
    for each in (a, b, c, d, e):
        print(each.get(asc.uint8).get_phy_addr())
    print(asc.pop_stack_buffer(asc.uint8).get_phy_addr())
    if which == 2:
        outer.init_buffer(a, 641)
    elif which == 3:
        inner.init_buffer(asc.TQue(TPosition.VECIN, 1), 2, 32)
    elif which == 4:
        inner.init_buffer(asc.TBuf(TPosition.A1), 32)
    elif which == 5:
        inner.reset()
        inner.init_buffer(a, 32)
    elif which == 6:
        pipe.init_buf_pool(asc.TBufPool(TPosition.VECIN), 196608)


def test_a_pool_hands_out_its_own_bytes_in_order(capsys):
    divided[1](0)
    assert numbers(capsys) == [0, 1088, 64, 192, 192, 1120]


@pytest.mark.parametrize(
    ("which", "kind", "text"),
    [
        (1, "capacity", "asks for 257 bytes of `inner`, which has 256"),
        (2, "capacity", r"(?s)`outer` to 1056 bytes, but it has 1024.*`c`.*`inner` +VECIN +a pool"),
        (3, "capacity", "needs 3 buffers of a pool that may have 2"),
        (4, "parameter", "A1 in L1, but the pool is in UB"),
        (5, "queue", "`inner`, which has been reset"),
        (6, "capacity", r"(?s)but it has 196608.*`outer` +VECIN +a pool +1024"),
    ],
)
def test_a_pool_refuses_what_it_cannot_give(which, kind, text):
    with fault(kind, text):
        divided[1](which)


def test_a_custom_pool_places_its_own_buffers():
    launch = handwritten(
        """
        TPipe pipe;
        Backwards pool;
        TQue<QuePosition::VECIN, 2> queue;
        TBuf<> buffer;
        GetTPipePtr()->InitBufPool(pool, 512);
        pool.SetCurAddr(pool.GetCurAddr() + 512);
        pool.InitBuffer(queue, 2, 128);
        pool.InitBuffer(buffer, 1, which);
        auto first = queue.AllocTensor<float>(), second = queue.AllocTensor<float>();
        ascendc_assert(first.GetPhyAddr() == 384 && second.GetPhyAddr() == 256);
        ascendc_assert(buffer.Get<float>().GetPhyAddr() == 256 - which);
        queue.FreeTensor(first);
        queue.FreeTensor(second);
        data[0] = pool.GetCurBufSize();
        """,
        before="""
        class Backwards {
        public:
            Backwards() { Init(); }
            template <class T>
            void InitBuffer(T& holder, uint8_t num, uint32_t len) {
                const TBufHandle start = GetBufHandle(GetCurBufSize());
                holder.InitStartBufHandle(start, num, len);
                for (int i = 0; i < num; ++i)
                    holder.InitBufHandle(this, i, start, GetCurAddr() - (i + 1) * len, len);
                SetCurAddr(GetCurAddr() - num * len);
                SetCurBufSize(GetCurBufSize() + num);
            }
            EXTERN_IMPL_BUFPOOL(Backwards, TPosition::VECCALC, 3);
        };
        """,
    )
    data = np.zeros(1, np.uint8)
    launch(data, 64)
    assert data[0] == 3
    (ub,) = asc.testing.profile(launch, data, 64)[0].memories
    assert [each[1:3] for each in ub.areas] == [(192, 256), (256, 384), (384, 512)]
    with fault("capacity", "places a buffer at bytes"):
        launch(data, 288)


def test_an_allocator_places_tensors_one_after_another(capsys):
    @asc.jit(check="error", soc="Ascend310P3")  # Its one core has every memory.
    def kernel(n):
        ub, l0a = asc.LocalMemAllocator(), asc.LocalMemAllocator(asc.Hardware.L0A)
        first = ub.alloc(TPosition.VECIN, asc.float32, 32)
        second = ub.alloc(asc.float16, n)
        matrix = l0a.alloc(data_type=asc.float16, tile_size=256)
        for each in (first, second, matrix):
            print(each.get_phy_addr(), each.get_size(), each.get_position())
        print(ub.get_cur_addr(), l0a.get_cur_addr())
        if n == 0:
            l0a.alloc(TPosition.VECIN, asc.float32, 32)

    kernel[1](48)
    vecin, veccalc, a2 = TPosition.VECIN, TPosition.VECCALC, TPosition.A2
    assert numbers(capsys) == [0, 32, vecin, 128, 48, veccalc, 0, 256, a2, 224, 512]
    with fault("capacity", "of UB, which has 262144"):
        kernel[1](131072)
    with fault("parameter", "VECIN, which is not in L0A"):
        kernel[1](0)


@pytest.mark.parametrize(
    ("soc", "end"),
    [
        ("Ascend310P3", 256 << 10),
        ("Ascend910B1", (192 << 10) - 128),
        ("Ascend950PR_9599", 248 << 10),
    ],
)
def test_the_stack_buffer_is_the_rest_of_ub(capsys, soc, end):
    @asc.jit
    def take(size):
        asc.get_tpipe_ptr().init_buffer(asc.TBuf(TPosition.VECCALC), size)

    @asc.jit(check="error", soc=soc)
    def kernel(size):
        asc.TPipe()
        take(size)
        rest = asc.pop_stack_buffer(asc.float32)
        asc.duplicate(rest, 7.0, rest.get_size())
        print(rest.get_phy_addr(), rest.get_size(), int(rest.get_value(rest.get_size() - 1)))

    kernel[1](1000)
    assert numbers(capsys) == [1024, (end - 1024) // 4, 7]
    with fault("capacity", "finds no UB left"):
        kernel[1](end)


@pytest.mark.parametrize(("soc", "in_l1"), [("Ascend910B1", False), ("Ascend310P3", True)])
@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_a_tensor_spills_and_comes_back_with_no_flags(rng, soc, in_l1, dtype):
    @asc.jit(check="error", soc=soc, auto_sync=False)
    def kernel(x, y, space, offset):
        pipe, buffer, block = asc.TPipe(), asc.TBuf(TPosition.VECCALC), 32 // x.dtype.sizeof()
        pipe.init_buffer(buffer, 128)
        if in_l1:
            pipe.init_spm_buffer(256)
        else:
            pipe.init_spm_buffer(view(space), 256)
        tile = buffer.get(x.dtype)
        asc.data_copy(tile, view(x), 4 * block)
        pipe.write_spm_buffer(tile, 4 * block, offset * block)
        asc.duplicate(tile, 0, 4 * block)
        pipe.read_spm_buffer(tile, asc.DataCopyParams(2, 1, 1, 0), (offset + 1) * block)
        asc.data_copy(view(y), tile, 4 * block)
        drain()

    x = rng.random((4, 32 // dtype().itemsize)).astype(dtype)
    y, space = np.ones_like(x), np.zeros((16, x.shape[1]), dtype)
    kernel[1](x, y, space, 2)
    assert (y == [x[1], x[3], 0 * x[0], 0 * x[0]]).all()
    assert (space[2:6] == (0 if in_l1 else x)).all()
    with fault("out-of-bounds", "needs 288 bytes of the SPM buffer, which has 256"):
        kernel[1](x, y, space, 5)


def test_a_pool_is_empty_by_default_as_in_pyasc():
    @asc.jit
    def kernel():
        asc.TPipe().init_buf_pool(pool := asc.TBufPool(TPosition.VECCALC))
        pool.init_buffer(asc.TBuf(TPosition.VECCALC), 32)

    assert "InitBufPool(pool, 0)" in kernel.emit()
