"""What only hand-written Ascend C has: tiling macros, assertions, traits, and CPU debugging."""

import subprocess

import numpy as np
import pytest
from framework_rig import fault, handwritten

from asc_runtime.toolchain import ToolchainError
from asc_runtime.toolchain.model import ModelBackend

TILING = """
struct Inner { int32_t rows, columns; };
struct Tiling { int32_t result; Inner inner; int32_t table[2]; };
"""


def test_each_tiling_macro_reads_its_part_of_the_data():
    launch = handwritten(
        """
        REGISTER_TILING_DEFAULT(Tiling);
        REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 1", Inner);
        GET_TILING_DATA(whole, data);
        GET_TILING_DATA_WITH_STRUCT(Inner, start, data);
        GET_TILING_DATA_MEMBER(Tiling, inner, member, data);
        GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, pointer, data);
        COPY_TILING_WITH_STRUCT(Inner, pointer->inner, copy);
        COPY_TILING_WITH_STRUCT(Inner, &pointer->inner, other);
        COPY_TILING_WITH_ARRAY(int32_t, 2, pointer->table, table);
        *pointer = {};
        for (int32_t digit : (int32_t[]){whole.table[0], start.rows, member.columns, copy->rows,
                                         other->columns, (*table)[1]})
            pointer->result = pointer->result * 10 + digit;
        """,
        before=TILING,
    )
    data = np.array([1, 2, 3, 4, 5], np.int32)
    launch(data)
    assert data.tolist() == [413235, 0, 0, 0, 0]
    with fault("out-of-bounds", "bytes 0 to 19 of the argument `data`"):
        launch(np.zeros(6, np.int32)[:4])


@pytest.fixture(scope="module")
def asserts():
    return handwritten("""
        assert(which != 1, "which is %d", which);
        ASSERT(which != 2 && "two");
        ASCENDC_ASSERT((which != 3), { KERNEL_LOG(KERNEL_ERROR, "%d of %d", which, 4); });
        data[0] = 1;
    """)


@pytest.mark.parametrize(
    ("which", "text", "printed"),
    [(1, "which is 1", ""), (2, 'which != 2 && "two"', ""), (3, "which != 3", "3 of 4\n")],
)
def test_each_assertion_stops_the_kernel(asserts, capsys, which, text, printed):
    data = np.zeros(1, np.uint8)
    with fault("assert", text):
        asserts(data, which)
    assert (data[0], capsys.readouterr().out) == (0, printed)
    asserts(data, 0)
    assert data[0] == 1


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


def test_a_queue_may_have_its_buffers_at_given_addresses(capsys):
    launch = handwritten("""
        TPipe pipe;
        TQue<TPosition::VECIN, 2> queue;
        pipe.InitBuffer(queue, Std::make_tuple(4096, 64), Std::make_tuple(256u, which));
        auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>();
        const auto id = static_cast<event_t>(GetTPipePtr()->FetchEventID(HardEvent::V_S));
        printf("%d %d %d %d %d", a.GetPhyAddr(), a.GetSize(), b.GetPhyAddr(), b.GetSize(), id);
        queue.FreeTensor(a);
        queue.FreeTensor(b);
    """)
    launch(np.zeros(1, np.uint8), 100)
    assert capsys.readouterr().out == "4096 16 256 32 0"
    with fault("parameter", "196608 for `len`"):
        launch(np.zeros(1, np.uint8), 196608)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("CubeResGroupHandle", "CubeResGroupHandle<int> group;"),
        ("CreateCubeResGroup", "AscendC::CreateCubeResGroup<0>(data);"),
    ],
)
def test_groups_of_cube_cores_are_refused_by_name(name, body):
    with pytest.raises(ToolchainError, match=f"the CPU model does not execute {name}"):
        handwritten(body)


HOST_PROGRAM = """
#include <stdio.h>
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void fill(GM_ADDR out, int32_t index) {
    AscendC::GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer((__gm__ int32_t*)out);
    if ASCEND_IS_AIC return;
    const int32_t value = TILING_KEY_IS(7) ? 70 : TILING_KEY_LIST(1, 2) ? 10 : 0;
    tensor.SetValue(index + 16 * AscendC::GetBlockIdx(), value + AscendC::GetTaskRatio());
}

int main() {
    auto* const out = (int32_t*)AscendC::GmAlloc(256);
    ICPU_SET_TILING_KEY(2);
    ICPU_RUN_KF(fill, 2, (uint8_t*)out, 0);
    AscendC::SetKernelMode(KernelMode::AIV_MODE);
    ICPU_SET_TILING_KEY(7);
    ICPU_RUN_KF(fill, 2, (uint8_t*)out, 0);
    printf("%d %d %d %d", out[0], out[16], out[32], out[48]);
    ICPU_RUN_KF(fill, 1, (uint8_t*)out, 64);
    AscendC::GmFree(out);
}
"""


def test_a_cpu_debugging_program_runs_under_the_checker(tmp_path):
    backend = ModelBackend.find()
    (tmp_path / "main.cpp").write_text(HOST_PROGRAM)
    root = backend.root
    flags = [f"-I{root}/include", f"-L{root}", "-lasc_model", f"-Wl,-rpath,{root}"]
    build = [*backend.compiler.command, "-std=c++17", "main.cpp", *flags, "-o", "main"]
    subprocess.run(build, cwd=tmp_path, check=True)

    def run(level):
        command, settings = tmp_path / "main", {"ASC_CHECK": level}
        return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)

    warned, stopped = run("warn"), run("error")
    assert (warned.returncode, warned.stdout, stopped.returncode) == (0, "71 71 12 12", 1)
    assert "main.cpp:10: error: out-of-bounds" in stopped.stderr
