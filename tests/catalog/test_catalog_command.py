"""`asc catalog list` and `asc catalog show`."""

import json

import pytest
from command_line import run_asc


def test_the_list_has_a_row_for_each_name_and_alias():
    listed = json.loads(run_asc("catalog", "list", "--json"))
    assert [row["layer"] for row in listed if row["cpp_name"] == "Exp"] == ["basic", "adv"]
    rows = {row["cpp_name"]: row for row in listed if row["layer"] == "basic"}
    wanted = {"layer": "basic", "python_name": "exp", "overloads": 6, "model": True}
    assert rows["Exp"].items() >= wanted.items()
    assert {"SetAtomicNone", "DisableDmaAtomic", "TQueBind::EnQue", "TPipe::TPipe"} <= rows.keys()
    table = run_asc("catalog", "list", "--family", "atomic")
    assert "set_atomic_add" in table
    assert "data_copy" not in table


def test_show_takes_either_name():
    text = run_asc("catalog", "show", "DataCopyPad")
    (found,) = json.loads(run_asc("catalog", "show", "asc.data_copy_pad", "--json"))
    assert (found["cpp_name"], found["text"] + "\n") == ("DataCopyPad", text)
    assert "void AscendC::DataCopyPad(const LocalTensor<T>& dst" in text
    assert "TQueBind::EnQue" in run_asc("catalog", "show", "enque")
    assert "PIPE_MTE2 = 4" in run_asc("catalog", "show", "PipeID")
    assert "Did you mean 'DataCopy'" in run_asc("catalog", "show", "DataCpy", status=1)


def test_show_knows_the_classes_structs_and_enums_of_the_host():
    assert "GetCoreNumAiv()" in run_asc("catalog", "show", "PlatformAscendC")
    assert "uint64_t l0CSize" in run_asc("catalog", "show", "PlatformInfo")
    assert "UB = 5" in run_asc("catalog", "show", "CoreMemType")
    assert len(json.loads(run_asc("catalog", "show", "HcclReduceOp", "--json"))) == 1


@pytest.mark.parametrize(
    ("asked", "python"),
    [
        ("asc.adv.exp", "adv.exp"),
        ("RegTensor", "reg.RegTensor"),
        ("TopKMode", "adv.TopKMode"),
    ],
)
def test_show_names_the_module_that_has_it(asked, python):
    (found,) = json.loads(run_asc("catalog", "show", asked, "--json"))
    assert found["python_name"] == python
    assert f"(asc.{python})" in found["text"]
