"""Each page of the reference has an example, which runs, uses its family and checks its result."""

import functools
import io
import os
import re
import runpy
import subprocess
import tempfile
import tokenize
from dataclasses import replace
from pathlib import Path

import pytest

from asc_catalog.errors import CatalogError, Location
from asc_catalog.examples import Use, example_of, example_path, families_by_slug
from asc_catalog.host.families import HostFamily
from asc_catalog.loader import load_catalog
from asc_runtime.toolchain.cc.__main__ import main as asc_cc

SOURCE = Path(__file__).absolute().parents[2] / "api_catalog"
SLUGS = sorted(
    f"{path.parent.name.removesuffix('_tiling')}_{path.stem}"
    for path in (*SOURCE.glob("apis/*/*.yaml"), *SOURCE.glob("host_tiling/*.yaml"))
    if path.stem != "layer"
)


@pytest.fixture(scope="module")
def catalog():
    return load_catalog(SOURCE)


@functools.cache
def run(example):
    """Gives the IR ops of its kernels, or the calls that were refused. Families may share a run."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASC_CHECK", "error")
        if example.path.suffix == ".asc":
            assert asc_cc([os.fspath(example.path), "-o", f"{folder}/example"]) == 0
            done = subprocess.run(
                [f"{folder}/example"], check=False, capture_output=True, text=True
            )
            assert done.returncode == (example.use is Use.NEEDS_CANN), done.stderr
            return set(re.findall(r"error: ([\w:]+): the CPU model does not", done.stderr))
        patch.setenv("ASC_DUMP_PATH", folder)
        runpy.run_path(os.fspath(example.path), run_name="__main__")
        if example.use is Use.LAUNCHES:
            patch.delenv("ASC_DUMP_PATH")
            patch.setenv("DRY_RUN", "1")
            assert fails(example), f"{example.path} passes even if its kernel does not run."
        ir = "".join(path.read_text() for path in Path(folder).glob("*.mlir"))
    return set(re.findall(r"ascendc\.([\w.]+)", ir))


def fails(example):
    try:
        runpy.run_path(os.fspath(example.path), run_name="__main__")
    except AssertionError:
        return True
    return False


def code_of(text):
    """Python's tokens with a space round each, but for comments and strings."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    kept = (tokenize.NAME, tokenize.OP, tokenize.NUMBER)
    return f" {' '.join(each.string for each in tokens if each.type in kept)} "


def uses(example, family, ops):
    """A call counts if it reached the IR. A family with no calls has only its names to look for."""
    if example.use is Use.NEEDS_CANN:
        called = set(re.findall(r"\.(\w+)\(", example.text))
        refused = {each.name for each in family.callables if each.full_name in ops}
        return called and called == refused
    if example.use is Use.PROGRAM:
        words = re.findall(r"\w+", re.sub("//.*", "", example.text))
        return any(each.name.rpartition("::")[2] in words for each in family.handwritten)
    code = code_of(example.text)
    if isinstance(family, HostFamily):
        return any(f" {each.python_name} (" in code for each in family.callables)
    if calls := [each for each in family.callables if not each.builds]:
        return any(overload.op in ops for each in calls for overload in each.overloads)
    names = [each.python_name for each in (*family.functions, *family.enums)]
    if names := names + [each.name for each in (*family.classes, *family.constants)]:
        return any(f" {name} " in code for name in names)
    return any(re.search(shape_of(each.python), code) for each in family.handwritten if each.python)


def shape_of(spelling):
    """What Python writes for a name of C++: a call by its name, or operators on any operands."""
    if called := re.match(r"[\w.]+(?=\()", spelling):
        return re.escape(code_of(called[0]))
    return re.sub(r"\w+", r"\\w+", re.escape(code_of(spelling)))


def check(catalog, slug):
    family = families_by_slug(catalog)[slug]
    example = example_of(catalog, family)
    assert example, f"Write {example_path(catalog, family)}, or name another's in `example`."
    assert uses(example, family, run(example)), f"{example.path} uses nothing of {slug}."


@pytest.mark.parametrize("slug", SLUGS)
def test_the_example_of(catalog, slug):
    check(catalog, slug)


def test_no_family_and_no_file_is_passed_over(catalog):
    families = families_by_slug(catalog)
    assert sorted(families) == SLUGS
    shown = {example.path for each in families.values() if (example := example_of(catalog, each))}
    assert shown == {*SOURCE.glob("*/**/*_example.py"), *SOURCE.glob("*/**/*_example.asc")}


STORES_ONE = """
import numpy as np
import asc

@asc.jit
def kernel(x: asc.GlobalTensor):
    x.set_value(0, 1)  # No asc.exp(x).

kernel[1](x := np.zeros(1, np.int32))
"""


@pytest.fixture
def with_files(catalog, tmp_path):
    """The catalog, with no example but these, which are `basic_vec_unary`'s by their suffixes."""

    def make(**contents):
        (tmp_path / "apis/basic").mkdir(parents=True)
        for suffix, content in contents.items():
            (tmp_path / f"apis/basic/vec_unary_example.{suffix}").write_bytes(content)
        return replace(catalog, root=tmp_path)

    return make


@pytest.mark.parametrize(
    ("last_line", "complaint"),
    [
        (None, r"Write .*apis/basic/vec_unary_example\.py"),
        ("assert x[0] == 1", "uses nothing of basic_vec_unary"),
        ("assert x[0] < 2", "even if its kernel does not run"),
    ],
)
def test_an_example_that_shows_nothing_is_found(with_files, last_line, complaint):
    files = {"py": (STORES_ONE + last_line).encode()} if last_line else {}
    with pytest.raises(AssertionError, match=complaint):
        check(with_files(**files), "basic_vec_unary")


@pytest.mark.parametrize(
    ("named", "files", "message"),
    [
        ("basic_mmd", {}, r"its\.yaml:5: .* Did you mean 'basic_mmad'"),
        ("basic_fixpipe", {}, "no example of its own. Write 'basic_mmad'"),
        ("basic_mmad", {"py": b""}, r"also has vec_unary_example\.py"),
        (None, {"py": b"", "asc": b""}, r"Remove this or vec_unary_example\.asc"),
        (None, {"py": "# 例".encode("gbk")}, r"vec_unary_example\.py:1: it is not UTF-8"),
    ],
)
def test_a_mistake_is_reported_with_its_place(with_files, named, files, message):
    catalog = with_files(**files)
    family = families_by_slug(catalog)["basic_vec_unary"]
    with pytest.raises(CatalogError, match=message):
        example_of(catalog, replace(family, example=named and (named, Location("its.yaml", 5))))
