"""Files are read as people save them, and refused past a stated limit or of a later version."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import asc
from asc import toolchain
from asc.cli import main
from asc.opdef import documents as definitions
from asc_catalog import documents as catalog
from asc_codegen.aclnn import combinations, validation
from asc_ir import text as ir
from asc_runtime import files
from asc_runtime.manifest import ManifestError
from asc_runtime.toolchain.cc import command_line
from asc_runtime.toolchain.scan import preprocessor
from asc_runtime.toolchain.tokens import tokenize

KERNEL = 'extern "C" __global__ __aicore__ void k(GM_ADDR x) {{ TPipe p; TBuf<> b; {} }}\n'
TOO_LARGE = "p.InitBuffer(b, 1 << 20);"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def run(name, content, *, status=1):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    by_suffix = {
        ".asc": ["compile", "--validate-only", name],
        ".mlir": ["emit", name],
        ".py": ["emit", name],
    }
    arguments = by_suffix.get(Path(name).suffix.lower(), ["opgen", "-o", "out", name])
    if name == "socs.yaml":
        arguments = ["catalog", "--catalog", ".", "list"]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def doubling(first, other, count=60):
    return first + "".join(other.format(at, at - 1) for at in range(1, count))


YAML_BOMB = doubling("a0: &a0 [x]\n", "a{0}: &a{0} [*a{1}, *a{1}]\n")
REFUSED = {
    "uses.asc": (
        doubling("#define A0 x\n", "#define A{0} A{1} A{1}\n") + "A59",
        ":61: a macro expands",
    ),
    "arguments.asc": ("#define D(x) x x\n" + "D(" * 60 + "1" + ")" * 60, ":2: a macro expands"),
    "chain.asc": (doubling("", "#define A{0} A{1}\n", 200) + "#if A199", ":200: macros are nested"),
    "conditions.asc": ("#if 1\n" * 20_000, ":101: conditions are nested"),
    "regions.mlir": ("module {\n" * 5000, ":257: nested more than 256"),
    "aliases.mlir": (doubling("#a0 = 1\n", "#a{0} = [#a{1}, #a{1}]\n"), "over 256 others"),
    "open.mlir": ('\n#a = "' + "x" * 100, ":2: this string does not end"),
    "escape.mlir": ('#a = "' + "x" * 100 + '\\q"', ":1: this string does not end"),
    "dense.mlir": ("#a = dense<1> : tensor<100000000000xi32>", "dense attribute"),
    "aliases.yaml": (YAML_BOMB, "over 4000000 values"),
    "deep.yaml": ("[\n" * 17 + "]" * 17, ":17: nested more than 16"),
    "deep.json": ("[\n" * 200_000, ":17: nested more than 16"),
    "later.json": ('{"version": 2, "new": 1}', "version 2, and this SDK reads 1. Install a later"),
    "none.json": ('{"version": 0}', "no SDK writes. Give it 'version: 1'"),
    "exits.py": ("import sys\nsys.exit()", '__name__ == "__main__"'),
    "gbk.py": ("\n\nx = '搬运'".encode("gbk"), "Save it as UTF-8"),
    "wide.py": ("x = 1".encode("utf-16"), "Save it as UTF-8"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_has_its_place_and_cause(name):
    content, cause = REFUSED[name]
    message = run(name, content)
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("version: 2\nnew: 1", "version 2, and this SDK reads 1. Install a later"),
        (YAML_BOMB, "aliases are not read"),
        ("version: 0x_", "is no number"),
    ],
)
def test_a_catalog_file_is_refused(content, cause):
    assert cause in run("socs.yaml", content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps({"format": "asc-kernel-manifest", "version": 2}), "Install a later"),
        ("[" * 100_000, "no kernel manifest"),
    ],
    ids=["later", "deep"],
)
def test_a_manifest_is_refused(content, cause):
    Path("k.json").write_text(content)
    with pytest.raises(ManifestError, match=cause):
        asc.load("k.json")


@pytest.mark.parametrize("suffix", [".asc", ".mlir", ".py", ".json", ".yaml"])
def test_a_file_has_a_largest_size(monkeypatch, suffix):
    monkeypatch.setattr(files, "MAX_INPUT_BYTES", 1 << 20)
    assert "over 1 MiB" in run(f"large{suffix}", b" " * ((1 << 20) + 1))


def test_headers_and_files_of_arguments_nest_only_so_deep():
    for at in range(120):
        Path(f"{at}.h").write_text(f'#include "{at + 1}.h"')
        Path(f"{at}.txt").write_text(f"@{at + 1}.txt")
    assert "99.h:1: headers are nested" in run("k.asc", '#include "0.h"')
    with pytest.raises(toolchain.ToolchainError, match=r"@32\.txt is nested over 32"):
        command_line.parse(["@0.txt"])


@pytest.mark.parametrize(
    "code",
    [
        "int n = " + "1 + " * 1000 + "1;",
        "int n = " + "(" * 3000 + "1" + ")" * 3000 + ";",
        "\n#if " + "(" * 3000 + "1" + ")" * 3000 + "\n#endif\n",
    ],
    ids=["sum", "brackets", "condition"],
)
def test_the_checks_go_on_past_what_is_too_deep_to_follow(code):
    (problem,) = toolchain.validate(KERNEL.format(code + TOO_LARGE))
    assert problem.check == "capacity"


def test_a_long_chain_of_branches_hides_no_other_kernel():
    deep = KERNEL.format("if (x[0]) {} else " * 400 + ";").replace(" k(", " first(")
    (problem,) = toolchain.validate(deep + KERNEL.format(TOO_LARGE))
    assert "buffers of k" in problem.message


@pytest.mark.parametrize("text", ['R"(\n' * 9, '"' + r"\"" * 9, "'" + r"\'" * 9])
def test_an_open_quote_is_one_token_and_so_is_read_once(text):
    assert [each.text for each in tokenize(text)] == [text]


def test_the_ir_of_the_deepest_kernel_is_read_back():
    branches = "".join(f"    {'el' * bool(n)}if n == {n}:\n        print(n)\n" for n in range(200))
    Path("deep.py").write_text(f"import asc\n@asc.jit\ndef k(n: int):\n{branches}")
    printed = CliRunner().invoke(main, ["emit", "deep.py", "--format=mlir"]).stdout
    assert run("deep.mlir", printed, status=0).count("printf") == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_windows_saves(encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    assert "void f()" in run("K.MLIR", saved("// 搬运\nfunc.func @f() {\nreturn\n}"), status=0)
    assert "K.ASC:2: error: the buffers" in run("K.ASC", saved("\n" + KERNEL.format(TOO_LARGE)))
    Path("arguments").write_bytes(saved("-c\nK.ASC\n"))
    assert command_line.parse(["@arguments"]).sources == [("K.ASC", "asc")]
    if encoding != "utf-16":
        Path("K.PY").write_bytes(saved("import asc\n@asc.jit\ndef k():\n    pass  # 搬运\n"))
        assert "void k()" in CliRunner().invoke(main, ["emit", "K.PY:k"]).stdout


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text(encoding="utf-8")
    assert [int(each.replace(",", "")) for each in re.findall(r"\| ([\d,]+) \|", page)] == [
        files.MAX_INPUT_BYTES >> 20,
        catalog.MAX_BYTES >> 20,
        catalog.MAX_DEPTH,
        definitions.MAX_DEPTH,
        definitions.MAX_VALUES,
        combinations.MAX_COMBINATIONS,
        validation.MAX_NAME,
        ir.MAX_NESTING,
        ir.MAX_ALIASES,
        preprocessor.MAX_NESTING,
        preprocessor.MAX_WORDS_OF_A_MACRO,
        command_line.MAX_ARGUMENT_FILES,
    ]


def test_ir_with_chinese_in_it_is_read_back():
    source = 'import asc\n@asc.jit\ndef 加(n: int):\n    print("中文 é", n)\n'
    expected = run("chinese.py", source, status=0)
    printed = CliRunner().invoke(main, ["emit", "chinese.py", "--format=mlir"]).stdout
    assert run("chinese.mlir", printed, status=0).replace("v1", "n") == expected
