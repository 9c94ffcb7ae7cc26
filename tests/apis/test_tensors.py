"""What a tensor tells of itself: its address, length, shape, tag and elements."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import local, view

import asc
from asc import TPosition


@pytest.mark.parametrize("dtype", [asc.int8, asc.float16, asc.float32, asc.int64])
def test_addresses_and_lengths_count_bytes(capsys, dtype):
    @asc.jit(check="error")
    def kernel():
        tile = local(dtype, 256, 64)
        print(tile.get_phy_addr(), tile.get_phy_addr(3), tile[32:].get_phy_addr())
        print(tile.get_length(), tile[32:].get_length())
        tile.set_buffer_len(32)
        other = asc.LocalTensor(asc.uint8)
        other.set_addr_with_offset(tile, 32)
        base = asc.TPipe().get_base_addr(logic_pos=TPosition.VECCALC)
        print(tile.get_size(), other.get_phy_addr() - base)

    kernel[1]()
    n = dtype.sizeof()
    wanted = [256, 256 + 3 * n, 256 + 32 * n, 64 * n, 32 * n, 32 // n, 256 + 32 * n]
    assert [int(each) for each in capsys.readouterr().out.split()] == wanted


def test_a_global_address_leads_back_into_its_own_array():
    @asc.jit(check="error", soc="Ascend950PR_9599")
    def kernel(x, at):
        whole = view(x)
        whole.set_l2_cache_hint(asc.CacheMode.CACHE_MODE_DISABLE)
        view(whole[2:].get_phy_addr(at)).set_value(0, whole(1))
        view(whole.get_phy_addr().reinterpret_cast(asc.int32) + 7).set_value(0, 0x40000000)
        whole.reinterpret_cast(asc.uint16).set_value(13, 0x4040)

    x = np.array([0, 5, 0, 0, 0, 0, 0, 0], np.float32)
    kernel[1](x, 1)
    assert x.tolist() == [0, 5, 0, 5, 0, 0, 3, 2]
    with fault("out-of-bounds", "the argument `x`"):
        kernel[1](x, 6)


def test_a_shape_goes_with_a_view_and_its_slices(capsys):
    @asc.jit(check="error")
    def kernel(x, rows, dim):
        tile, data = local(asc.float32, 0, 64), view(x)
        before = tile[8:]
        tile.set_shape_info(asc.ShapeInfo(asc.array(asc.int32, (rows, 8)), [rows, 5, 1]))
        data.set_shape_info(asc.ShapeInfo([2, 3, 4], data_format=asc.DataFormat.NZ))
        info = tile[8:].get_shape_info()
        print(info.shape_dim, info.shape(0), info.original_shape_dim, info.original_shape(dim))
        print(asc.get_shape_size(info), asc.get_shape_size(data[1:].get_shape_info()))
        print(before.get_shape_info().shape_dim)

    kernel[1](np.zeros(24, np.float32), 7, 1)
    assert capsys.readouterr().out == "2 7 3 5\n56 24\n0\n"
    with pytest.raises(asc.KernelError, match="index out of range"):
        kernel[1](np.zeros(24, np.float32), 7, 8)


def test_a_shape_has_at_most_eight_dimensions():
    @asc.jit(check="error")
    def kernel():
        asc.ShapeInfo([1] * 9)

    with fault("parameter", "given 9 .* 0 to 8"):
        kernel[1]()


def test_a_tag_goes_through_a_queue_with_its_buffer(capsys):
    @asc.jit(check="error")
    def kernel(stray):
        pipe, queue = asc.TPipe(), asc.TQue(TPosition.VECIN, 2)
        pipe.init_buffer(queue, 2, 32)
        for tag in range(10, 12):
            tile = queue.alloc_tensor(asc.float32)
            print(tile.get_user_tag())
            tile.set_user_tag(tag)
            queue.enque(tile)
        for _ in range(2):
            tile = queue.deque(asc.float32)
            print(tile.get_user_tag())
            queue.free_tensor(tile)
        if stray:
            local(asc.float32, 64, 8).set_user_tag(1)

    kernel[1](False)
    assert capsys.readouterr().out.split() == ["-1", "-1", "10", "11"]
    with fault("parameter", "no buffer to keep a tag in"):
        kernel[1](True)


def test_an_element_in_cpp_is_a_checked_place():
    launch = handwritten("""
        GlobalTensor<int32_t> global;
        global.SetGlobalBuffer((__gm__ int32_t*)data);
        LocalTensor<int32_t> tile(TPosition::VECCALC, 0, 8);
        tile(0) = global(0) * 2;
        tile(1) = tile(0);
        tile(1) += global(1);
        const uint32_t lengths[] = {3, 5};
        tile.SetShapeInfo(ShapeInfo(2, lengths, DataFormat::ND));
        global(2) = tile(which) + tile.GetShapeInfo().originalShape[1];
        global(3) = global[1].GetPhyAddr() - global.GetPhyAddr(0);
    """)
    data = np.array([10, 300, 0, 0], np.int32)
    launch(data, 1)
    assert data.tolist() == [10, 300, 325, 1]
    with fault("uninitialized", r"tile\(which\)"):
        launch(data, 2)


def test_an_element_in_cpp_serves_where_a_reference_would(capsys):
    launch = handwritten("""
        GlobalTensor<int32_t> whole;
        whole.SetGlobalBuffer((__gm__ int32_t*)data);
        whole(0) *= 1.5;
        whole(1) |= 6, whole(1) &= ~1, whole(1) ^= 8, whole(1) <<= 2, whole(1) >>= 1;
        whole(2) %= whole(0);
        const int32_t before = whole(3)++, after = --whole(3);
        LocalTensor<half> tile(TPosition::VECCALC, 0, 16);
        for (int i = 0; i < 16; ++i) tile(i) = static_cast<half>(whole(0));
        tile(1) += tile(0);
        const float sum = tile(0) + tile(1);
        PipeBarrier<PIPE_ALL>();
        Muls(tile, tile, tile(1), 16);
        PipeBarrier<PIPE_ALL>();
        const half last = tile(15);
        printf("%d %d %f %f %d", before, after, sum, last, whole(2));
    """)
    data = np.array([10, 1, 40, 7], np.int32)
    launch(data)
    assert data.tolist() == [15, 28, 10, 7]
    assert capsys.readouterr().out == "7 7 45.000000 450.000000 10"


def test_a_trait_gives_a_tensor_its_position_and_size(capsys):
    launch = handwritten("""
        using Std::Int;
        using Fixed = Layout<Shape<Int<2>, Int<8>>, Stride<Int<8>, Int<1>>>;
        using Tile = TensorTrait<float, TPosition::VECIN, Fixed>;
        const auto fractals = MakeLayout(MakeShape(MakeShape(4, which), MakeShape(2, 3)),
                                         MakeStride(MakeStride(2, 8), MakeStride(1, 8 * which)));
        auto trait = MakeTensorTrait<half, TPosition::A1>(fractals);
        static_assert(is_tensorTrait<decltype(trait)>::value && !is_layout<Tile>::value);
        LocalMemAllocator ub;
        LocalMemAllocator<Hardware::L1> l1;
        ub.Alloc<TPosition::VECIN, float, 8>();
        const LocalTensor<Tile> tile = ub.Alloc<Tile>(), same(32);
        const auto matrix = l1.Alloc<decltype(trait)>(trait.GetLayout());
        const LocalTensor<decltype(trait)> placed(64, fractals);
        printf("%d %d %d ", tile.GetPhyAddr(), same.GetSize(), same.GetPosition());
        printf("%d %d %d ", matrix.GetSize(), placed.GetSize(), placed.GetPosition());
        printf("%d %d", fractals(MakeCoord(MakeCoord(3, 1), 5)), Crd2Idx(13, Fixed()));

        GlobalTensor<Tile> global;
        global.SetGlobalBuffer((__gm__ float*)data);
        DataCopy(tile, global, 16);
        PipeBarrier<PIPE_ALL>();
        Muls(tile, same, 2.0f, 16);
        global.SetValue(0, tile.GetValue(15) + same(1));
    """)
    data = np.arange(16, dtype=np.float32)
    launch(data, 2)
    # Column 5 is (1, 2) of its mode, and 13 is row 1 and column 6.
    offsets = f"{3 * 2 + 1 * 8 + 1 * 1 + 2 * 16} {1 * 8 + 6}"
    assert (capsys.readouterr().out, data[0]) == (f"32 16 9 48 48 1 {offsets}", 32)
