"""Python, JSON, YAML and C++ give one operator, and its functions follow CANN's rules."""

import json
import re
import subprocess

import pytest
import yaml

import asc
from asc import opdef, toolchain
from asc.opdef import DYNAMIC, OPTIONAL

ODD = 'a "b" \\n\n??/ */ 昇腾\\'
IN_JSON = {
    "op": "VersionTest",
    "input_desc": [
        {"name": "x1", "type": ["float"]},
        {"name": "x2", "type": ["int64"]},
        {"name": "x3", "type": ["int64"], "param_type": "optional", "version": 1},
        {"name": "x4", "type": ["int64"], "param_type": "optional", "version": 2},
    ],
    "output_desc": [{"name": "y", "type": ["float"]}, {"name": "x1", "type": ["float"]}],
    "attr": [
        {"name": f"bias{at}", "param_type": "optional", "type": t, "default_value": d, "version": v}
        for at, (t, d, v) in enumerate(
            [
                ("int", 1, 1),
                ("float", 1e-5, 2),
                ("bool", True, 2),
                ("list_bool", [True, False], 1),
                ("list_float", [0.1, 0.2], 1),
                ("list_int", [], 2),
                ("string", ODD, 2),
            ],
            1,
        )
    ],
    "chips": ["ascend910b"],
}
IN_CPP = r"""
#include "register/op_def_registry.h"
ge::graphStatus DefinedElsewhere(gert::TilingContext*);
namespace ops {
struct VersionTest : OpDef {
    explicit VersionTest(const char* name) : OpDef(name) {
        Input("x1").DataType({ge::DT_FLOAT});
        Input("x2").DataType({ge::DT_INT64});
        Input("x3").ParamType(OPTIONAL).DataType({ge::DT_INT64});
        Input("x4").ParamType(OPTIONAL).DataType({ge::DT_INT64}).Version(LAST);
        Input("x3").Version(1);  // As in CANN, a name that is known gives its input again.
        Output("y").DataType({ge::DT_FLOAT});
        Output("x1").DataType({ge::DT_FLOAT});
        const auto optional = [&](const char* name, int version) -> OpAttrDef& {
            return Attr(name).AttrType(OPTIONAL).Version(version);
        };
        optional("bias1", 1).Int(1);
        optional("bias2", 2).Float(1e-5);
        optional("bias3", 2).Bool(true);
        optional("bias4", 1).ListBool({true, false});
        optional("bias5", 1).ListFloat({0.1, 0.2});
        optional("bias6", 2).ListInt();
        optional("bias7", 2).String("a \"b\" \\n\n?\?/ */ 昇腾\\");
        AICore().SetTiling(DefinedElsewhere).AddConfig("ascend910b");
    }
};
OP_ADD(VersionTest);
}
"""


def in_python():
    op = opdef.OpDef("VersionTest")
    op.input("x1").data_type([asc.float32])
    op.input("x2").data_type([asc.int64])
    op.input("x3").param_type(OPTIONAL).version(1).data_type([asc.int64])
    op.input("x4").param_type(OPTIONAL).version(2).data_type([asc.int64])
    op.output("y").data_type([asc.float32])
    op.output("x1").data_type([asc.float32])
    op.attr("bias1").attr_type(OPTIONAL).int(1).version(1)
    op.attr("bias2").attr_type(OPTIONAL).float(1e-5).version(2)
    op.attr("bias3").attr_type(OPTIONAL).bool(True).version(2)
    op.attr("bias4").attr_type(OPTIONAL).list_bool([True, False]).version(1)
    op.attr("bias5").attr_type(OPTIONAL).list_float([0.1, 0.2]).version(1)
    op.attr("bias6").attr_type(OPTIONAL).list_int().version(2)
    op.attr("bias7").attr_type(OPTIONAL).string(ODD).version(2)
    op.ai_core().add_config("ascend910b")
    return op


def signatures(op, folder):
    """The parameters of each first phase, without the last two."""
    text = "".join(
        each.read_text() for each in opdef.generate(op, folder) if each.match("aclnn*.h")
    )
    found = re.findall(r"(\w+)GetWorkspaceSize\(\s+([^)]*),\s+uint64_t \*workspaceSize", text)
    return {name: re.sub(r"\s+", " ", parameters) for name, parameters in found}


def test_each_version_takes_its_own_parameters_and_all_earlier_ones(tmp_path):
    inputs = "aclTensor *x1Ref, const aclTensor *x2"
    lists = "const aclBoolArray *bias4Optional, const aclFloatArray *bias5Optional"
    assert signatures(in_python(), tmp_path) == {
        "aclnnVersionTest": f"{inputs}, const aclTensor *yOut",
        "aclnnVersionTestV1": f"{inputs}, const aclTensor *x3Optional, int64_t bias1, {lists},"
        " const aclTensor *yOut",
        "aclnnVersionTestV2": f"{inputs}, const aclTensor *x3Optional, const aclTensor *x4Optional,"
        f" int64_t bias1, double bias2, bool bias3, {lists}, const aclIntArray *bias6Optional,"
        " char *bias7Optional, const aclTensor *yOut",
    }
    lower = (tmp_path / "aclnn_version_test_v1.cpp").read_text()
    assert "aclnnVersionTestV2GetWorkspaceSize(" in lower
    assert re.findall(r"NnopbaseDisableOptionalInput\(\*executor, (\d)", lower) == ["3"]


def test_lists_of_tensors_and_a_sole_output(tmp_path):
    op = opdef.OpDef("AddCustom")
    op.input("x").param_type(DYNAMIC).data_type([asc.float16, asc.float32])
    op.input("x1").param_type(OPTIONAL).version(1).follow("x")
    op.output("y").param_type(DYNAMIC).follow("x")
    assert signatures(op, tmp_path) == {
        "aclnnAddCustom": "const aclTensorList *x, const aclTensorList *out",
        "aclnnAddCustomV1": "const aclTensorList *x, const aclTensor *x1Optional,"
        " const aclTensorList *out",
    }


def test_scalars_arrays_and_shapes_that_the_kernel_decides(tmp_path):
    op = opdef.OpDef("MC2Test")
    op.input("Top_k").data_type_list([asc.int32, asc.int64]).value_depend()
    op.input("alpha").scalar().to(asc.float32)
    op.input("betas").scalar_list().to("alpha")
    op.output("sorted_y").data_type([asc.int8]).output_shape_depend_on_compute()
    op.output("z").param_type(OPTIONAL).data_type([asc.int8])
    rest = "const aclScalar *alpha, const aclScalarList *betas, aclTensor *sortedYOut"
    assert signatures(op, tmp_path) == {
        "aclnnMC2Test": f"const aclIntArray *topK, {rest}, aclTensor *zOutOptional",
        "aclnnMC2TestTensor": f"aclTensor *topK, {rest}, aclTensor *zOutOptional",
    }
    assert (tmp_path / "aclnn_mc2_test.cpp").exists()


def test_headers_are_c_and_sources_compile_with_no_warning(tmp_path):
    files = opdef.generate(in_python(), tmp_path)
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror"]
    flags += ["-isystem", toolchain.ModelBackend.find().root / "include"]
    for language, pattern in ((["-xc", "-std=c99", "-pedantic"], "aclnn*.h"), (["-xc++"], "*.cpp")):
        command = ["gcc", *flags, *language, *(each for each in files if each.match(pattern))]
        assert subprocess.run(command, capture_output=True, text=True, check=False).stderr == ""


def test_cpp_gives_the_same_operator_and_knows_its_lines(tmp_path):
    (path := tmp_path / "我的 op.cpp").write_text(IN_CPP)
    [loaded] = opdef.load(path, defines=["LAST=2"])
    assert loaded.operator == in_python().operator
    assert str(loaded.operator.inputs[1].location) == f"{path}:8"


def as_typed(operator):
    """With every default as text, and each word in another case."""
    text = json.dumps(operator).replace('["float"]', '"FP32"').replace('"optional"', '"Optional"')
    changed = json.loads(text.replace('"list_', '"List'))
    for each in changed["attr"][:-1]:
        each["default_value"] = str(each["default_value"])
    return changed


@pytest.mark.parametrize("change", [dict, as_typed])
@pytest.mark.parametrize(
    ("name", "dump", "encoding", "newline"),
    [
        ("op.json", lambda op: json.dumps([op]), "utf-8", "\n"),
        (
            "op.JSON",
            lambda op: json.dumps(op, indent="\t", ensure_ascii=False),
            "utf-8-sig",
            "\r\n",
        ),
        ("op.yaml", lambda op: yaml.safe_dump([op]), "utf-16", "\r\n"),
        ("op.yml", lambda op: yaml.safe_dump({"version": 1, "operators": [op]}), "utf-8", "\n"),
    ],
)
def test_files_as_people_save_them(tmp_path, change, name, dump, encoding, newline):
    (tmp_path / name).write_text(dump(change(IN_JSON)), encoding, newline=newline)
    assert [each.operator for each in opdef.load(tmp_path / name)] == [in_python().operator]


def test_yaml_keeps_what_was_written(tmp_path):
    (tmp_path / "op.yaml").write_text(
        "op: A\n"
        "input_desc:\n- &x {name: no, type: [fp16, Float]}\n- {<<: *x, name: on}\n"
        "attr: [{name: s, type: str, param_type: optional, default_value: 010}]\n"
    )
    operator = opdef.load(tmp_path / "op.yaml")[0].operator
    assert [(e.name, *e.dtypes.names) for e in operator.inputs] == [
        ("no", "float16", "float32"),
        ("on", "float16", "float32"),
    ]
    assert operator.attributes[0].default == "010"
