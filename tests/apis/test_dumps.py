"""What `dump_tensor` and its relatives print."""

import ml_dtypes
import numpy as np
import pytest
from findings import fault
from kernel_parts import drain, local, view

import asc


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float16", "bfloat16", "float32"])
def test_a_dump_prints_each_element(capsys, rng, dtype):
    @asc.jit(check="error")
    def kernel(x):
        asc.dump_tensor(view(x), 5, 3)
        asc.dump_acc_chk_point(view(x), 6, 32, 2)

    x = (rng.integers(-400, 400, 40) / 4).astype(np.int64 if "int" in dtype else float)
    x = x.astype(getattr(ml_dtypes, dtype, dtype))
    kernel[1](x)
    shown = [f"{float(each):f}" if "float" in dtype else str(int(each)) for each in x]
    place = f"data_type={dtype}, position=GM"
    assert capsys.readouterr().out.splitlines() == [
        f"DumpTensor: desc=5, addr=0x0, {place}, dump_size=3",
        f"[{', '.join(shown[:3])}]",
        f"DumpTensor: desc=6, addr={32 * x.itemsize:#x}, {place}, dump_size=2",
        f"[{', '.join(shown[32:34])}]",
    ]


@pytest.mark.parametrize(
    ("count", "wanted"),
    [
        (6, "[[0,1,2],\n[3,4,5]]\n"),
        (7, "dumpSize is greater than shapeSize.\n[[0,1,2],\n[3,4,5]]\n"),
        (4, "dumpSize is less than shapeSize.\n[[0,1,2],\n[3,-,-]]\n"),
    ],
)
def test_a_dump_waits_for_the_pipes_and_follows_a_shape(capsys, count, wanted):
    @asc.jit(check="error")
    def kernel(x, count):
        tile = local(asc.int32, 64, 16)  # Half of it is never written.
        asc.data_copy(tile, view(x), 8)
        asc.dump_tensor(tile, 1, 16)
        asc.dump_tensor(tile, 2, count, asc.ShapeInfo([2, 3]))
        asc.adds(tile, tile, 1, 8)

    kernel[1](np.arange(8, dtype=np.int32), count)
    out = capsys.readouterr().out
    assert f"desc=2, addr=0x40, data_type=int32, position=UB, dump_size={count}\n" in out
    assert out.endswith(wanted)


def test_a_dump_stays_within_its_tensor():
    @asc.jit(check="error")
    def kernel(x):
        asc.dump_tensor(view(x), 0, 9)

    with fault("out-of-bounds", "which has 32 bytes"):
        kernel[1](np.zeros(8, np.float32))


def test_a_local_tensor_prints_by_blocks_and_goes_to_a_file(capsys, tmp_path):
    @asc.jit(check="error")
    def kernel(x, path: asc.ConstExpr[str]):
        tile = local(asc.int64, 32, 8)
        asc.data_copy(tile, view(x), 8)
        drain()
        tile.print(6)
        print(tile.to_file(path))

    x, path = np.arange(-1, 7), tmp_path / 'a "tile"\\n.bin'
    kernel[1](x, str(path))
    assert capsys.readouterr().out == "0000: -1 0 1 2\n0004: 3 4\n0\n"
    assert path.read_bytes() == x.tobytes()
    kernel[1](x, str(tmp_path / "absent" / "tile.bin"))
    assert capsys.readouterr().out.endswith("\n-1\n")
