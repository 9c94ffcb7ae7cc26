"""A layer that only its users pay for, and the entries that stand for families of names."""

import subprocess
import sys

import pytest

from asc_catalog.errors import CatalogError
from asc_catalog.generate import write_outputs
from asc_catalog.loader import load_catalog

LAYER = """
version: 1
title: Toys
namespace: ""
module: asc.toys
prefix: toy_
on_demand: true
defaults: {chips: [a2], pipe: V}
variants:
  sync:
    "": {words: ""}
    _sync: {words: " It then waits."}
"""
FAMILY = """
version: 1
title: Toys
description: Entries for a test.
header: toys/toys.h
enums:
  Colour: {description: A colour., members: {RED: 0}}
functions:
  toy_to_$(type)$(sync):
    variants:
      type:
        half: {dtype: float16, model: toys::convert}
        int: {dtype: int32, model: null}
    without: [toy_to_int_sync]
    description: Converts to $(type.dtype).$(sync.words)
    params:
      dst: {type: UBAddress<$(type.dtype)>, access: write, doc: The result.}
      count: {type: uint32, doc: The elements.}
    args: [dst, count]
    footprints: {dst: elements(count)}
    model: $(type.model)
"""


@pytest.fixture
def with_toys(catalog_with):
    def make(family=FAMILY, other=None):
        root = catalog_with("")
        (root / "apis/toys").mkdir()
        (root / "apis/toys/layer.yaml").write_text(LAYER)
        (root / "apis/toys/convert.yaml").write_text(family)
        if other:
            (root / "apis/toys/another.yaml").write_text(other)
        return load_catalog(root)

    return make


def test_one_entry_gives_each_name_of_its_family(with_toys):
    (family,) = with_toys().layers[-1].families
    assert [(f.python_name, f.description, f.on_model) for f in family.functions] == [
        ("to_half", "Converts to float16.", True),
        ("to_half_sync", "Converts to float16. It then waits.", True),
        ("to_int", "Converts to int32.", False),
    ]
    assert {each.overloads[0].chips for each in family.functions} == {("a2",)}


def test_types_constants_and_methods_have_families_too(with_toys):
    (family,) = (
        with_toys("""
version: 1
title: Toys
description: Entries for a test.
header: toys/toys.h
variants:
  toy: {Ball: BALL, Kite: KITE}
enums:
  $(toy)Colour: {description: A colour., members: {RED: 0}}
structs:
  $(toy)Config:
    description: Options.
    compile_time: true
    fields:
      colour: {type: $(toy)Colour, default: RED, doc: The paint.}
constants:
  RED_$(toy.text): {type: $(toy)Config, value: [RED], description: A red one.}
classes:
  Box:
    description: A box.
    variants:
      side: {Width: uint8, Height: uint16}
    methods:
      Get$(side):
        description: Measures it.
        returns: {type: $(side.text)}
""")
        .layers[-1]
        .families
    )
    ball, kite, box = family.classes
    assert [each.fields[0].type.name for each in (ball, kite)] == ["BallColour", "KiteColour"]
    constants = {each.name: each.type.name for each in family.constants}
    assert constants == {"RED_BALL": "BallConfig", "RED_KITE": "KiteConfig"}
    results = {each.python_name: each.overloads[0].returns.type.name for each in box.methods}
    assert results == {"get_width": "uint8", "get_height": "uint16"}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("$(sync.words)", "$(sync.wrods)", r":15: .*'wrods'. Did you mean 'words'"),
        ("$(type)$(sync):", "$(type)$(snyc):", r":9: .*'snyc'. Did you mean 'sync'"),
        ("[toy_to_int_sync]", "[toy_to_int_snyc]", r":14: .*Did you mean 'toy_to_int_sync'"),
    ],
)
def test_a_fault_in_a_family_has_its_line(with_toys, right, wrong, message):
    with pytest.raises(CatalogError, match=message):
        with_toys(FAMILY.replace(right, wrong))


def test_a_new_layer_changes_no_file_of_the_model_that_others_use(
    catalog_with, with_toys, tmp_path
):
    def outputs(catalog, name):
        write_outputs(catalog, tmp_path / name, ["model"])
        root = tmp_path / name / "runtime/model/generated"
        return {str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*.*")}

    before, after = outputs(load_catalog(catalog_with("")), "a"), outputs(with_toys(), "b")
    assert {name for name, text in after.items() if text != before.get(name)} == {
        "include/asc_model/toys/api.h",
        "include/asc_model/toys/api_types.h",
        "include/toys/toys.h",
        "src/toys_convert.cc",
    }


def test_a_kernel_loads_no_layer_that_it_does_not_use(catalog, tmp_path, monkeypatch):
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path / "cache"))  # A hit would load no IR at all.
    (tmp_path / "kernel.py").write_text("""
import sys
import asc

@asc.jit(soc="950")
def kernel():
    x = asc.LocalTensor(asc.half, asc.TPosition.VECIN, 0, 128)
    asc.add(x, x, x, 128)

print(kernel.emit().count("#include"), *(each for each in sys.modules if ".generated." in each))
""")
    includes, *modules = subprocess.check_output(
        [sys.executable, tmp_path / "kernel.py"], text=True
    ).split()
    on_demand = tuple(each.name for each in catalog.layers if each.on_demand)
    assert includes == "1"
    assert "asc_ir.generated.basic" in modules
    assert [each for each in modules if each.rpartition(".")[2].startswith(on_demand)] == []


def test_a_sync_form_shares_its_entry_and_namesakes_are_joined(with_toys, tmp_path):
    family = FAMILY.replace("$(sync.words)", "").replace("$(sync):", ":")
    family = family.replace("without: [toy_to_int_sync]", "with_sync: true\n    twin: Cast")
    other = (
        "version: 1\ntitle: Others\ndescription: More.\nheader: toys/toys.h\nfunctions:\n"
        "  toy_to_int: {description: In registers., called_from: [simd], overloads: {reg: {}}}\n"
    )
    catalog = with_toys(family, other)
    functions = {f.name: f for each in catalog.layers[-1].joined_families for f in each.functions}
    assert [*functions] == ["toy_to_int", "toy_to_half", "toy_to_half_sync", "toy_to_int_sync"]
    assert functions["toy_to_int"].description == "Toys: Converts to int32. Others: In registers."
    write_outputs(catalog, tmp_path / "out", ["model"])
    source = (tmp_path / "out/runtime/model/generated/src/toys_convert.cc").read_text()
    assert (source.count("ASC_MODEL_API"), source.count("constexpr Api")) == (1, 2)
    with pytest.raises(CatalogError, match=r"'Cats'. Did you mean 'Cast'"):
        with_toys(family.replace("Cast", "Cats"))
