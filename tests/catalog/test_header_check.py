"""`asc catalog check` finds where the catalog and a set of headers disagree."""

import json

import pytest
from click.testing import CliRunner

from asc.cli import main
from asc_catalog.headers.preprocessing import preprocess
from asc_catalog.loader import INSTALLED_CATALOG, load_catalog

FAMILY = """
version: 1
title: Toys
description: Toys.
header: basic_api/toys.h
enums:
  Speed:
    description: A speed.
    members: {SLOW: 0, FAST: 4, FASTER: 5}
structs:
  SpinParams:
    description: A spin.
    fields:
      turns: {type: uint8, default: 1, doc: Turns.}
classes:
  LocalTensor:
    description: A tensor.
    template: [T]
functions:
  Spin:
    description: Spins.
    aliases: [OldSpin]
    template: [T, isSetMask]
    params:
      speed: {type: Speed, default: FAST, doc: The speed.}
    overloads:
      plain: {args: [dst, count, speed]}
      bits: {args: [dst, maskBits]}
"""
HEADER = """\ufeff// Spin(int commented_out);
#ifndef TOYS_H
#define TOYS_H \\
    1
namespace AscendC {
using Count = int32_t;
enum class Speed : uint8_t { SLOW, FAST = 0x4, FASTER };
struct SpinParams {
    __aicore__ SpinParams(uint8_t turnsIn = 1) {}
    uint8_t turns = 1;
    static constexpr int kLimit = 3;
};
template <typename T> class LocalTensor {
    void Hidden();
};
template <typename U, bool isSetMask = true>
__aicore__ inline __inout_pipe__(V) void Spin(const LocalTensor<U>& dst, const Count& count,
                                              enum Speed speed = Speed::FAST);
#if defined(__NPU_ARCH__) && (__NPU_ARCH__ == 9999)
void ForAnotherChip();
#elif __NPU_ARCH__ == 3510
template <class U, bool isSetMask = true> void Spin(const LocalTensor<U>&, uint64_t mask[]) {}
#endif
namespace Impl { void Detail(); }
}
#endif
"""


@pytest.fixture
def check(tmp_path):
    basic = tmp_path / "catalog/apis/basic"
    basic.mkdir(parents=True)
    for name in ("socs.yaml", "apis/basic/layer.yaml"):
        (tmp_path / "catalog" / name).write_bytes((INSTALLED_CATALOG / name).read_bytes())
    (basic / "toys.yaml").write_text(FAMILY)
    (tmp_path / "cann/basic_api").mkdir(parents=True)

    def run(header, *options):
        (tmp_path / "cann/basic_api/toys.h").write_text(header, encoding="utf-8", newline="\r\n")
        command = [
            "catalog",
            "--catalog",
            tmp_path / "catalog",
            "check",
            "--headers",
            tmp_path / "cann",
        ]
        return CliRunner().invoke(main, [*map(str, command), *options], catch_exceptions=False)

    return run


def test_headers_that_agree(check):
    result = check(HEADER)
    assert (result.exit_code, result.output) == (0, "0 missing, 0 extra, 0 different\n")


@pytest.mark.parametrize(
    ("old", "new", "kind", "name", "place"),
    [
        ("9999", "2002", "missing", "ForAnotherChip", "toys.h:20"),
        ("== 3510", "== 1", "extra", "Spin", "toys.yaml:28"),
        ("int32_t", "uint32_t", "different", "Spin", "toys.yaml:27"),
        ("= Speed::FAST", "", "different", "Spin", "toys.yaml:27"),
        ("> void Spin", "> bool Spin", "different", "Spin", "toys.yaml:28"),
        ("    void Hidden", "public: void Hidden", "missing", "LocalTensor::Hidden", "toys.h:14"),
        ("uint8_t turns", "uint16_t turns", "different", "SpinParams::turns", "toys.yaml:11"),
        ("turns = 1", "turns = 2", "different", "SpinParams::turns", "toys.yaml:14"),
        ("static constexpr int", "int", "missing", "SpinParams::kLimit", "toys.h:8"),
        ("(uint8_t turnsIn = 1)", "()", "extra", "SpinParams", "toys.yaml:11"),
        ("FASTER }", "FASTER = 9 }", "different", "Speed::FASTER", "toys.yaml:7"),
        (", FASTER }", "}", "extra", "Speed::FASTER", "toys.yaml:7"),
    ],
)
def test_one_difference(check, old, new, kind, name, place):
    result = check(HEADER.replace(old, new), "--json")
    [difference] = json.loads(result.output)
    assert (result.exit_code, difference["kind"], difference["name"]) == (1, kind, name)
    assert difference["location"].endswith(place)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "    uint8_t turns = 1;",
            "#if __NPU_ARCH__ == 2002\nuint16_t turns = 1;\n#else\nuint8_t turns = 1;\n#endif",
        ),
        (
            "namespace Impl",
            (
                "template <class T, class U, bool isSetMask = true,"
                " typename Std::enable_if<Std::is_same<PrimT<T>, U>::value, bool>::type = true>"
                " void Spin(const LocalTensor<U>&, uint64_t mask[]);\nnamespace Impl"
            ),
        ),
    ],
)
def test_another_way_to_say_the_same(check, old, new):
    assert old in HEADER
    assert check(HEADER.replace(old, new)).output == "0 missing, 0 extra, 0 different\n"


def test_a_draft_agrees_with_its_header_once_it_is_described(check, tmp_path):
    header = HEADER.replace(
        "namespace Impl",
        """template <typename T, Speed speed = Speed::SLOW>
        __aicore__ inline int64_t Roll(const LocalTensor<T>& dst, __gm__ T* src, uint16_t n = 2);
        void Roll(const SpinParams& params, uint64_t n[], uint32_t& count);
        namespace Impl""",
    )
    draft = (
        "version: 1\ntitle: T\ndescription: D\nheader: toys.h\n" + check(header, "--draft").output
    )
    path = tmp_path / "catalog/apis/basic/drafted.yaml"
    path.write_text(draft)
    assert "at least 1 character" in check(header).stderr
    path.write_text(draft.replace("''", "Words."))
    assert check(header).exit_code == 0
    assert len(load_catalog(tmp_path / "catalog").families[0].functions[0].overloads) == 2


GADGETS = """
version: 1
title: Gadgets
description: Gadgets.
header: basic_api/toys.h
functions:
  Wind:
    description: Winds.
    scope: Spring
    args: [count]
    declared: template <class Turns> void Wind(Turns turns)
  Peek:
    description: Peeks.
    cpu_debug: true
handwritten:
  Spring::Wind:
    description: Winds several.
    declared: ["template <class... Springs> bool Wind(int first, Springs... rest)"]
"""
GADGET_DECLARATIONS = """
struct Spring {
    template <typename N> static void Wind(N n);
    template <typename... S> static bool Wind(int32_t, S... others);
};
#if ASCENDC_CPU_DEBUG
void Peek();
void OnlyForDebugging();
#endif
"""


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),
        ("(N n)", "(N* n)", [("different", "Spring::Wind")]),
        ("bool Wind", "int Wind", [("different", "Spring::Wind")]),
        ("void Peek();", "", [("extra", "Peek")]),
    ],
)
def test_prototypes_that_the_catalog_spells_out_are_compared(check, tmp_path, old, new, wanted):
    (tmp_path / "catalog/apis/basic/gadgets.yaml").write_text(GADGETS)
    result = check(HEADER + GADGET_DECLARATIONS.replace(old, new), "--json")
    assert [(each["kind"], each["name"]) for each in json.loads(result.output)] == wanted


def test_a_folder_with_no_known_header(check):
    assert "no header that the catalog names" in check("").stderr


def test_preprocessing_keeps_lines_and_takes_one_branch():
    text = "#if A > 1\na\n#elif !defined B\nb /* \n */\n#if 0\nc\n#endif\n#else\nd\n#endif\ne"
    lines = preprocess(text, {"A": 1}).split("\n")
    assert {at: line.strip() for at, line in enumerate(lines, 1) if line.strip()} == {
        4: "b",
        12: "e",
    }


@pytest.mark.parametrize(
    ("omitted", "left"),
    [
        ("ForAnotherChip", ["LocalTensor::Hidden"]),
        ("LocalTensor::*", ["ForAnotherChip"]),
        ("ForAnotherChip: ()", ["LocalTensor::Hidden"]),
        ("ForAnotherChip: (int32)", ["ForAnotherChip", "LocalTensor::Hidden"]),
    ],
)
def test_what_is_omitted_is_not_missing(check, tmp_path, omitted, left):
    text = f"version: 1\nomissions:\n  - {{reason: Internal., names: ['{omitted}']}}\n"
    (tmp_path / "catalog/omissions.yaml").write_text(text)
    header = HEADER.replace("9999", "2002").replace("    void Hidden", "public: void Hidden")
    assert [each["name"] for each in json.loads(check(header, "--json").output)] == left


def test_a_name_cannot_be_both_defined_and_omitted(check, tmp_path):
    text = "version: 1\nomissions:\n  - reason: Internal.\n    names: [Spin]\n"
    (tmp_path / "catalog/omissions.yaml").write_text(text)
    assert "omissions.yaml:3" in check(HEADER).stderr


HOST_FAMILY = """
version: 1
title: Toys
description: Toys.
namespace: toys
headers: [adv_api/toy_tiling.h]
enums:
  Cut: {description: A cut., members: [ROWS, COLUMNS = 4, BOTH]}
classes:
  Room: {description: Some room., fields: [int32_t bytes = 0]}
  Base:
    description: A base.
    methods:
      Get: {description: Tiles., declared: "int64_t Get(AscendC::tiling::Toy& tiling)"}
  Tiler:
    description: A tiler.
    base: Base
    methods:
      Tiler: {description: Starts., declared: Tiler()}
functions:
  Size:
    description: Sizes.
    declared: "void Size(const ge::Shape& shape, uint32_t& most, Cut cut = Cut::ROWS)"
"""
HOST_HEADER = """
namespace toys {
enum class Cut { ROWS, COLUMNS = 4, BOTH };
struct Room { int32_t bytes = 0; };
class Base { public:
    virtual int64_t Get(optiling::Toy& tiling) = 0;
    virtual int64_t Get(AscendC::tiling::Toy& tiling) = 0;
};
class Tiler : public Base { public:
    Tiler();
    int64_t Get(AscendC::tiling::Toy& tiling) override;
};
extern "C" {
void Size(const AscendC::TensorShape& shape, uint32_t& most, const Cut cut = Cut::ROWS);
}
}
"""


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),
        ("uint32_t& most", "uint32_t most", [("different", "Size")]),
        ("Cut::ROWS", "Cut::BOTH", [("different", "Size")]),
        ("void Size", "bool Size", [("different", "Size")]),
        ("void Size", "void Sizes", [("extra", "Size"), ("missing", "Sizes")]),
        ("virtual int64_t Get(AscendC::tiling::Toy& tiling) = 0;", "", [("extra", "Base::Get")]),
        ("Tiler();", "Tiler(); Tiler(int cores);", [("missing", "Tiler::Tiler")]),
        ("BOTH }", "BOTH = 6 }", [("different", "Cut::BOTH")]),
        ("int32_t bytes", "int64_t bytes", [("different", "Room::bytes")]),
    ],
)
def test_the_hosts_tiling_api_is_compared(check, tmp_path, old, new, wanted):
    (tmp_path / "catalog/host_tiling").mkdir()
    (tmp_path / "catalog/host_tiling/toys.yaml").write_text(HOST_FAMILY)
    (tmp_path / "cann/toy_tiling.h").write_text(HOST_HEADER.replace(old, new))
    result = check(HEADER, "--json")
    assert [(each["kind"], each["name"]) for each in json.loads(result.output)] == wanted


def test_a_header_that_the_host_shares_with_kernels_is_read_for_both(check, tmp_path):
    speed = "enum class Speed : uint8_t { SLOW, FAST = 0x4, FASTER };"
    (tmp_path / "catalog/host_tiling").mkdir()
    family = HOST_FAMILY.replace("toy_tiling.h]", "toy_tiling.h, basic_api/speeds.h]")
    (tmp_path / "catalog/host_tiling/toys.yaml").write_text(family)
    family = FAMILY.replace("A speed.\n", "A speed.\n    header: basic_api/speeds.h\n")
    (tmp_path / "catalog/apis/basic/toys.yaml").write_text(family)
    (tmp_path / "cann/toy_tiling.h").write_text(HOST_HEADER)
    (tmp_path / "cann/basic_api/speeds.h").write_text(f"namespace AscendC {{ {speed} }}")
    assert check(HEADER.replace(speed, "")).output == "0 missing, 0 extra, 0 different\n"


def test_the_c_layers_way_to_declare(check, tmp_path):
    (tmp_path / "catalog/apis/basic/toys.yaml").write_text("""
version: 1
title: Toys
description: Toys.
header: basic_api/toys.h
structs:
  spin_t: {description: A spin., plain: true, fields: {turns: {type: uint8, doc: Turns.}}}
functions:
  halt: {description: A macro.}
  spin:
    description: Spins.
    overloaded: true
    with_sync: true
    template: [T]
    args: [rows]
    params: {rows: {type: "UBAddress<T>[2]", doc: Rows.}}
    as_void: [int4]
    dtypes: {a2: [int4, float32]}
""")
    header = """#define halt stop
        union spin_t { struct { uint8_t turns : 3; }; };
        inline void spin(__ubuf__ void* rows[2]) { if ASC_IS_AIV { go(); } }
        void spin(__ubuf__ float** rows);
        void spin_sync(__ubuf__ void** rows);
    """
    [difference] = json.loads(check(header, "--json").output)
    assert (difference["kind"], difference["name"]) == ("extra", "spin_sync")
    assert "float32" in difference["detail"]
