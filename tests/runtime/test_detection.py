"""`get_npu_arch` reads each layout of `npu-smi info`, and refuses what it cannot build for."""

import sys

import pytest

from asc import toolchain

RULE = "+=========+==========+\n"
ROW = "{rule}| 2     {name}  | OK |\n"
OF_310P = f"| NPU  Name | Health |\n| Chip  Device | Bus-Id |\n{ROW}| 0  0 | 0000:01:00.0 |\n"
OF_A2 = f"| NPU  Name | Health |\n| Chip | Bus-Id |\n{ROW}| 0 | 0000:C1:00.0 |\n"
OF_A3 = f"| NPU  Name | Health |\n| Chip  Phy-ID | Bus-Id |\n{ROW}| 0  0 | 0000:9D:00.0 |\n"
OF_950 = "| NPU ID | Name | Health |\n{rule}| 0      | {name}   | OK |\n|   |   | 0000:E1:00.0 |\n"
PROCESSES = "| NPU     Chip | Process id | Process name |\n| 0       0    | 910 | python |\n"


@pytest.fixture
def npu_smi(no_cann, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(table, status=0):
        tool = tmp_path / "npu-smi"
        tool.write_text(f"#!{sys.executable} -S\nprint({table!r})\nraise SystemExit({status})")
        tool.chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("layout", "name", "expected"),
    [
        (OF_310P, "310P3", "dav-2002"),
        (OF_A2, "910B3", "dav-2201"),
        (OF_A2, "910B2C", "dav-2201"),
        (OF_A2, "910B4-1", "dav-2201"),
        (OF_A3, "Ascend910", "dav-2201"),
        (OF_A3, "910_9391", "dav-2201"),
        (OF_950, "Ascend950PR", "dav-3510"),
        (OF_950, "Ascend950DT", "dav-3510"),
    ],
)
def test_each_layout(npu_smi, layout, name, expected):
    npu_smi(layout.format(rule=RULE, name=name) + PROCESSES)
    assert toolchain.get_npu_arch() == expected


@pytest.mark.parametrize("name", ["910B", "910A", "910ProB", "910PremiumA", "Ascend910", "310B4"])
def test_a_chip_that_is_not_supported(npu_smi, name):
    npu_smi(OF_A2.format(rule=RULE, name=name))
    with pytest.raises(toolchain.DetectionError, match=f"is a {name}, .*--npu-arch.*dav-2201"):
        toolchain.get_npu_arch()


def test_no_chip(npu_smi):
    with pytest.raises(toolchain.DetectionError, match=r"npu-smi is not on PATH.*by hand"):
        toolchain.get_npu_arch()
    npu_smi(RULE + PROCESSES)
    with pytest.raises(toolchain.DetectionError, match="lists none"):
        toolchain.get_npu_arch()
    npu_smi("dcmi module initialize failed", status=1)
    with pytest.raises(toolchain.DetectionError, match=r"(?s)dcmi module.*by hand"):
        toolchain.get_npu_arch()


def test_acl_is_asked_first(npu_smi, cann):
    npu_smi(OF_310P.format(rule=RULE, name="310P3"))
    assert toolchain.detect_soc().name == "Ascend910B1"
