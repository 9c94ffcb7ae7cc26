"""Each parser of ours takes a damaged text, or refuses it with its own error.

ASC_RANDOM_SEED and ASC_RANDOM_PROGRAMS widen the search.
"""

import contextlib
import json
import os
import re
import warnings
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import HealthCheck, given, note, seed, settings
from hypothesis import strategies as st

import asc
import asc.tile as tl
from asc import opdef, toolchain
from asc.cli import main
from asc.opdef.documents import parse_json
from asc.runtime.jit import MockTensor
from asc_catalog.documents import read_document
from asc_catalog.errors import CatalogError
from asc_catalog.types import parse_type
from asc_runtime import abi
from asc_runtime.manifest import Manifest, ManifestError, ModelBuild
from asc_runtime.toolchain.cc import command_line
from asc_runtime.toolchain.cc.kernels import Target, rewrite_kernels
from asc_runtime.toolchain.cc.launches import rewrite_launches
from asc_runtime.toolchain.cc.preprocessed import Preprocessed
from asc_runtime.toolchain.device_text import device_text
from asc_runtime.toolchain.interface import interfaces_of
from asc_runtime.toolchain.tokens import decode_source, tokenize
from asc_runtime.toolchain.unit import Unit

_ODD = [*"()[]{}<>,:;\"'\\#*&-\n\t\0é搬", "", "0", "-1", "9" * 30, "1e999", "null", "[]", "{}"]


def fuzzed(*strategies):
    count = int(os.environ.get("ASC_RANDOM_PROGRAMS", "60"))
    chosen = settings(
        max_examples=count, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    first = seed(int(os.environ.get("ASC_RANDOM_SEED", "0")))
    return lambda test: first(chosen(given(*strategies)(test)))


RANDOM = st.randoms(use_true_random=True)


def damaged(text, random):
    """With a few words or lines lost, repeated or replaced, mostly by others that look alike."""
    for _ in range(random.randint(1, 3)):
        parts = re.findall(random.choice([r"\w+|\s+|.", r"\w+|\s+|.", r".*\n?"]), text) or [""]
        at = random.choice([i for i, each in enumerate(parts) if each.strip()] or [0])
        alike = [e for e in parts if e[:1].isalpha() == parts[at][:1].isalpha() and e.strip()]
        new = random.choice(random.choice([_ODD, alike or _ODD, alike or _ODD]))
        parts[at : at + random.choice([0, 1, 1, 1, 4])] = [new]
        text = "".join(parts)
    note(text)
    return text


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzed")


_CPP_PIECES = st.sampled_from([*"\"'\\\n /*#R()a1.e+<>:搬", "//", "/*", "*/", 'R"x(', ')x"', "u8"])


@fuzzed(st.lists(_CPP_PIECES | st.text(max_size=2), max_size=40).map("".join))
def test_tokens_are_the_text_but_for_spaces_and_comments(text):
    end = 0
    for token in tokenize(text):
        assert token.text
        assert token.start >= end
        assert text[token.start : token.end] == token.text
        assert text[end : token.start].lstrip()[:2] in ("", "//", "/*", "\\\n", "\\\r")
        end = token.end
    assert text[end:].lstrip()[:2] in ("", "//", "/*", "\\\n", "\\\r")


@fuzzed(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_can_be_decoded_and_written_again(mark, data):
    assert b"\r" not in decode_source(mark + data).encode(errors="surrogateescape")


CPP = """
namespace ns { using Half = half; constexpr int TILE = (1 << 10) * sizeof(Half); }
template <class T, int N = 2> class Op : public Base<T> {
public:
    __aicore__ Op(int n) : count{n}, other(3) {}
    __aicore__ void Init(TPipe* pipe, int& size) { pipe->InitBuffer(this->in, N, count * size); }
    TQue<TPosition::VECIN, N> in; int count = 4, other;
};
extern "C" __global__ __mix__(1, 2) void k(GM_ADDR x, __kfc_workspace__ GM_ADDR w, int n) {
    TPipe pipe; Op<float> op(8); int size = n > 1 ? 2 : static_cast<int>(ns::TILE);
    for (int i = 0; i < n; ++i) { op.Init(&pipe, size); printf("%d", i); }
    switch (n) { case 1: size++; break; default: DataCopy(a, b, 'c'); }
    if constexpr (SIZE(2) > 3) { LocalTensor<half> t(TPosition::A1, 0, 99); } else return;
    REGIST_MATMUL_OBJ(&pipe, w, mm);
}
__global__ __aicore__ void other(void) { KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY); }
"""
DIRECTIVES = """
#include "absent.h"
#define SIZE(n, ...) (n##0 * 2 + __VA_ARGS__ 1)
#if defined(A) || SIZE(1) > 2 && !__NPU_ARCH__
#undef SIZE
#elif 1 / 0
#else
#endif
"""
HOST = "int main() { ns::k<T<1>, (2 > 1)><<<8, nullptr, s[0]>>>(x, y); (*p)<<<1>>>(); }\n"


@fuzzed(RANDOM)
def test_the_drivers_reading_of_cpp(random):
    has_host = random.random() < 0.3
    text = damaged(DIRECTIVES + CPP + HOST * has_host, random)
    unit, options = Unit(text, ["k"]), toolchain.BuildOptions("Ascend910B1")
    with contextlib.suppress(toolchain.ToolchainError):
        for problem in toolchain.validate(text):
            assert problem.place.startswith("kernel.cpp")
        interfaces_of(unit, options, "npu", {})
        program = unit.program(options)
        parts = program, [program.kernel("k")], options.architecture, "cube"
        made = device_text(text, *parts, is_found_by_name=True)
        assert made.partition("\nstatic const unsigned short")[0].count("\n") == text.count("\n")


@fuzzed(RANDOM)
def test_asc_ccs_rewriting_moves_no_line(random):
    head = '\n# 1 "k.asc"\n# 1 "dialect.h" 1\n# 1 "<command line>" 2\n# 1 "k.asc"\n'
    body = damaged(CPP + HOST, random)
    source = Preprocessed(head + body, "dialect.h")
    lines = source.edited("").count("\n")
    with contextlib.suppress(toolchain.ToolchainError):
        is_simt = random.random() < 0.3
        kernels = rewrite_kernels(source, Target("Ascend910B1", True, False, is_simt))
        rewrite_launches(source, kernels, is_simt=is_simt)
        assert source.edited("").count("\n") == lines


@fuzzed(RANDOM)
def test_asc_ccs_command_line(folder, random):
    line = "-x asc -c -o k.o --npu-arch=dav-2201 --npu-soc Ascend910B3 -DA=1 -std=c++17 -lm"
    (folder / "arguments").write_text(text := damaged(line, random), encoding="utf-8")
    words = random.choice([text.replace("\0", "").split(), [f"@{folder}/arguments"]])
    with contextlib.suppress(toolchain.ToolchainError):
        assert [each.path for each in command_line.parse([*words, __file__]).sources] == [__file__]


@asc.jit
def tiles(x, n: int):
    xs, total = tl.tensor(x, (n, 16)), tl.zeros((16, 16))
    for at in range(n):
        tile = tl.load(xs, (at, 0), (16, 16))
        total = tl.where(tile < 0, tl.exp(tile @ tile.T), total - tl.max(tile, 0))
    tl.store(xs, (0, 0), tl.floor(total))


@asc.jit
def basic(x, n: int):
    data, local = asc.GlobalTensor(), asc.LocalTensorAuto(asc.float32, 64)
    data.set_global_buffer(x + n // 2)
    while n > 0:
        asc.data_copy(local, data, 64)
        if n % 3 == 1:
            break
        n -= 1
    print(n, -1.5 if n else 2.0)


PASSES = "simplify-tiles,assign-cores,split-cores,lower-tiles,place-buffers,insert-sync"


@pytest.fixture(scope="module")
def printed_ir():
    from asc.lowering.kernel import lower_kernel
    from asc_ir.text import print_module

    texts = []

    def lower(*args, **kwargs):
        lowered = lower_kernel(*args, **kwargs)
        texts.append(print_module(lowered.module))
        return lowered

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("asc.runtime.compiler.lower_kernel", lower)
        for each in (tiles, basic):
            each.emit(MockTensor(asc.float32), 1, always_compile=True)
    for text in texts:
        assert _opt(text).exit_code == 0
    return texts


def _opt(text):
    return CliRunner().invoke(main, ["opt", "--emit", "-p", PASSES], text, catch_exceptions=False)


@fuzzed(RANDOM)
def test_ir_and_the_passes_on_it(printed_ir, random):
    result = _opt(damaged(random.choice(printed_ir), random))
    assert "#include" in result.stdout if result.exit_code == 0 else "Error: " in result.stderr


DEFINITION = """
version: 1
operators:
- op: Scale
  chips: [ascend910b, {name: ascend310p, input_desc: [{name: x, type: [half, half]}]}]
  hccl_server_type: {ascend910b: aicpu}
  input_desc:
  - {name: x, type: &types [float, half], format: [ND, NCHW], auto_contiguous: true}
  - {name: bias, param_type: optional, version: 1, follow: x}
  - {name: sizes, type_list: [int64], value_depend: required}
  - {name: alpha, scalar: true, to_input: x}
  attr:
  - {name: factor, type: float, param_type: optional, default_value: 2, version: 2}
  - {name: axes, type: list_int, default_value: "[1, 2]"}
  - {name: mode, type: string, param_type: optional, default_value: "a b"}
  output_desc:
  - {name: out, type: *types, init_value: 0, param_type: dynamic}
"""
DEFINITIONS = {"a.yaml": DEFINITION, "a.json": json.dumps(yaml.safe_load(DEFINITION), indent=1)}


@fuzzed(RANDOM)
def test_operator_definitions(folder, random):
    path = folder / random.choice([*DEFINITIONS])
    path.write_text(DEFINITIONS[path.name])
    released = opdef.load(path)
    path.write_text(damaged(DEFINITIONS[path.name], random))
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(opdef.DefinitionError):
        found = opdef.load(path)
        assert all(map(Path.exists, opdef.generate(found, folder / "out")))
        opdef.check_compatible(released, found)


_JSON = st.recursive(
    st.text() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@fuzzed(_JSON)
def test_json_with_lines_is_json(value):
    assert parse_json(json.dumps(value, indent=1), "a.json") == value


@fuzzed(RANDOM)
def test_catalog_files_and_types(folder, random):
    text = damaged(DEFINITION.replace("&types", "").replace("*types", "0x10"), random)
    (folder / "family.yaml").write_text(text)
    with contextlib.suppress(CatalogError):
        assert read_document(folder / "family.yaml").location.line == 1
    spelling = damaged("LocalTensor<T>[2]", random)
    with contextlib.suppress(ValueError):
        assert str(parse_type(spelling)).startswith(spelling.partition("[")[0])


@fuzzed(RANDOM)
def test_manifests(folder, random):
    parameters = [
        abi.parameter_of(*e) for e in (("x", "*int8"), ("t", "struct[8/4]"), ("n", "bool"))
    ]
    model = ModelBuild("0", "k.asc", "text", ["A=1"], True, False)
    text = Manifest("Ascend910B1", "k.so", "0", [abi.Interface("k", parameters)], model).to_json()
    (folder / "k.json").write_text(damaged(text, random))
    with pytest.raises(ManifestError, match=r"k\.json"):  # At the last, for want of its binary.
        asc.load(folder / "k.json")
