"""A wrong definition is refused with its place and its cure, and nothing is written."""

import json
import sys

import pytest
from click.testing import CliRunner
from python_operators import axpy_kernel

import asc
from asc import opdef
from asc.cli import main

BASE = """\
op: Op
input_desc:
- {name: x, type: [float16, float32]}
- {name: b, param_type: optional, follow: x, version: 1}
output_desc:
- {name: y, follow: x}
attr:
- {name: axis, type: int, param_type: optional, default_value: -1}
"""


@pytest.fixture
def opgen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.yaml").write_text(BASE)

    def run(text, *arguments, name="op.yaml"):
        (tmp_path / name).write_text(text)
        given = arguments or ("-o", "out")
        result = CliRunner().invoke(main, ["opgen", *given, name], catch_exceptions=False)
        assert (tmp_path / "out").exists() == (result.exit_code == 0 and "out" in given)
        return result.stderr.removeprefix("Error: ") if result.exit_code else None

    return run


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("name: x,", "name: x, version: 1,", 3, "Op only optional input can configured version."),
        ("optional, default_value: -1", "required, version: 1", 8, "Op only optional attr can con"),
        ("name: y,", "name: y, version: 1,", 6, "The output version of op Op does not support."),
        ("name: y,", "name: b, param_type: optional,", 6, "versions before 1 would lack this"),
        ("version: 1", "version: 0", 4, "versions start at 1"),
        ("version: 1", "version: -1", 4, "Versions start at 1"),
        ("version: 1", "version: 2", 4, "give it 1, or pass --allow-version-gaps"),
        ("version: 1", "verison: 1", 4, "Did you mean 'version'?"),
        ("name: b", "name: x", 4, "the input 'x' is defined at op.yaml:3 too"),
        ("name: axis", "name: X", 8, "becomes the parameter x, as 'x' does"),
        ("name: axis", "name: a-b", 8, "'a-b' is no C identifier"),
        ("name: axis", "name: class", 8, "a name that C has a use for"),
        ("name: axis", "name: aclnnStatus", 8, "a name that C has a use for"),
        ("name: axis", "name: _Bool", 8, "a name that C has a use for"),
        ("name: axis", "name: workspace_size", 8, "a name that C has a use for"),
        ("op: Op", "op: ../Op", 1, "no C identifier"),
        ("y, follow: x", "y, type: [int8]", 6, "'y' has the length 1, and the dtype list of 'x'"),
        ("float32]", "float32], format: [ND]", 3, "the format list of 'x' has the length 1"),
        ("float32]", "flaot32]", 3, "Did you mean 'float32'?"),
        ("y, follow: x", "y", 6, "'y' has no dtype"),
        ("y, follow: x", "y, follow: z", 6, "there is no input 'z'"),
        ("name: x,", "name: x, follow: b,", 3, "takes its dtype from itself"),
        ("name: x,", "name: x, value_depend: required,", 3, "all float32"),
        ("-1", "one", 8, "'one' is no integer"),
        (
            "int, param_type: optional, default_value: -1",
            "float, default_value: 1e99",
            8,
            "float32",
        ),
        ("type: int", "type: list_list_int", 8, "takes no attribute of"),
        ("name: y,", "name: y, name: z,", 6, "`name` is given twice"),
        ("\nattr:", "\n\tattr:", 7, "not valid YAML"),
    ],
)
def test_a_wrong_definition(opgen, old, new, line, message):
    error = opgen(BASE.replace(old, new))
    assert f"op.yaml:{line}: " in error
    assert message in error


def test_a_gap_may_be_allowed(opgen, tmp_path):
    assert (
        opgen(BASE.replace("version: 1", "version: 3"), "-o", "out", "--allow-version-gaps") is None
    )
    assert sorted(e.name for e in tmp_path.glob("out/aclnn*.h")) == ["aclnn_op.h", "aclnn_op_v3.h"]


def test_two_operators_cannot_share_a_function(opgen):
    error = opgen(f"{BASE}---\n{BASE.replace('op: Op', 'op: OpV1')}")
    assert error.startswith("op.yaml:10: aclnnOpV1 is also that of Op, at op.yaml:1")


def test_json_and_python_name_their_lines(opgen):
    entry = {"op": "A", "input_desc": [{"name": "x", "type": "int8", "version": 1}]}
    assert opgen(json.dumps([entry], indent=1), name="op.json").startswith("op.json:6: A only")
    assert opgen('[\n{"op": "A",}]', name="op.json").startswith("op.json:2: not valid JSON")
    text = "from asc import opdef\nop = opdef.OpDef('A')\nop.input('x').version(1)"
    assert opgen(text, name="op.py").startswith("op.py:3: A only")
    assert "line 2" in opgen("import asc\n1 / 0", name="op.py")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("op.yaml", "", "defines no operator"),
        ("op.json", "\n", "the file is empty"),
        ("op.json", "[1]", "write a list of operators"),
        ("op.txt", BASE, "Rename this one"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_definition(opgen, name, text, message):
    assert message in opgen(text, name=name)


NEW_ATTRIBUTE = "- {name: eps, type: float, param_type: optional"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-1}\n", f"-1}}\n{NEW_ATTRIBUTE}}}", "which is released. Give it Version(2)."),
        ("-1}\n", f"-1}}\n{NEW_ATTRIBUTE}, version: 1}}", "aclnnOpV1GetWorkspaceSize"),
        ("-1}\n", "-1}\n- {name: n, type: int}", "Make it optional, and give it Version(2)."),
        ("-1}", "0}", "as -1, and is 0. Keep it, and add an attribute with Version(2)"),
        ("type: int", "type: float", "would take `double axis` where it takes `int64_t axis`"),
        (", version: 1", "", "was released in version 1. Give it Version(1) again."),
        ("optional, default", "required, default", "was released as optional"),
        ("name: b", "name: c", "the input 'b' is gone, and aclnnOpV1 takes it"),
        ("y, follow: x}", "y, follow: x}\n- {name: z, follow: x}", "no Version can mend that"),
        ("float16, ", "", "was released for x: float16 ND"),
        ("op: Op", "op: Op\nchips: [ascend910b]", "was released for ascend310p"),
        ("op: Op", "op: Other", "Op is gone"),
    ],
)
def test_a_break_comes_with_the_version_that_mends_it(opgen, old, new, message):
    assert message in opgen(BASE.replace(old, new), "--check-compatible", "old.yaml")
    assert message in opgen(BASE.replace(old, new), "--released", "old.yaml", "-o", "out")


def test_two_inputs_of_one_type_may_not_change_places(opgen, tmp_path):
    first, second = "- {name: p, type: int8}\n", "- {name: q, type: int8}\n"
    (tmp_path / "old.yaml").write_text(f"op: A\ninput_desc:\n{first}{second}")
    error = opgen(f"op: A\ninput_desc:\n{second}{first}", "--check-compatible", "old.yaml")
    assert "Declare them in the released order" in error


def test_a_new_version_and_a_new_dtype_are_compatible(opgen):
    text = BASE.replace("attr:\n", f"attr:\n{NEW_ATTRIBUTE}, version: 2}}\n")
    assert (
        opgen(text.replace("float16,", "bf16, float16,"), "--check-compatible", "old.yaml") is None
    )


@pytest.mark.parametrize("module", ["defaults", "settings/defaults"])
def test_each_release_imports_the_modules_beside_itself(opgen, tmp_path, monkeypatch, module):
    monkeypatch.setattr(sys, "path", [*sys.path])
    text = f"""from asc import opdef
from {module.replace("/", ".")} import FACTOR
op = opdef.OpDef("Scale")
op.input("x").data_type(["float32"])
op.attr("factor").attr_type(opdef.OPTIONAL).float(FACTOR)
"""
    for folder, factor in ((tmp_path / "released", 2.0), (tmp_path, 3.0)):
        (path := folder / f"{module}.py").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"FACTOR = {factor}\n")
    (tmp_path / "released/scale.py").write_text(text)
    error = opgen(text, "--check-compatible", "released/scale.py", name="scale.py")
    assert "was released as 2.0, and is 3.0" in error


def endless(x):
    count = x.size
    while count > 1:
        count //= 2


@pytest.mark.parametrize(
    ("tiling", "message"),
    [
        (lambda z: None, "it cannot be given 'z'"),
        (lambda x: 8, "Return opdef.Tiling"),
        (lambda x: opdef.Tiling(x.size / 2), "`blocks` is a float"),
        (lambda x: opdef.Tiling(len(range(x.size))), "known only when the operator is called"),
        (lambda x: opdef.Tiling(x.value), "Give it value_depend"),
        (endless, "as a loop on them does"),
        (
            lambda x: opdef.Tiling(1, length=0.5),
            "'length' is a float32, and the kernel takes int32",
        ),
        (lambda x: opdef.Tiling(1, lenght=1), "Did you mean 'length'"),
        (lambda x: opdef.Tiling(1), "nothing gives axpy_kernel its 'length'"),
        (None, "has no tiling function"),
    ],
)
def test_a_tiling_that_cannot_be_built_is_named(tmp_path, tiling, message):
    op = opdef.OpDef("Wrong")
    op.input("x").data_type([asc.float32])
    op.output("y").follow("x")
    op.ai_core().set_kernel(axpy_kernel, alpha=None)
    if tiling:
        op.ai_core().set_tiling(tiling)
    with pytest.raises(opdef.DefinitionError, match=rf"test_opgen_refusals.py:\d+: .*{message}"):
        opdef.generate(op, tmp_path, library=tmp_path / "lib.so")
    assert not any(tmp_path.iterdir())


def test_a_shape_with_a_float_in_it_is_refused(tmp_path):
    op = opdef.OpDef("Halve")
    op.input("x").data_type([asc.float32])
    op.output("y").follow("x", "dtype")
    op.set_infer_shape(lambda x: (x.size / 2,))
    with pytest.raises(opdef.DefinitionError, match="the shape of 'y' has a float"):
        opdef.generate(op, tmp_path)
