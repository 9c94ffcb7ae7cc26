"""A wrong entry gives its file, its line and the cause."""

import re

import pytest

from asc.opdef.documents import parse_yaml
from asc_catalog.documents import read_document
from asc_catalog.errors import CatalogError
from asc_catalog.loader import load_catalog
from asc_codegen.aclnn.model import DefinitionError

ENTRY = "functions:\n  New:\n    description: Does a thing.\n"
PARAM = ENTRY + "    args: [n]\n    params:\n"
TEMPLATE = ENTRY + "    params: {n: {type: RoundMode, doc: N.}}\n    template: [n]\n    requires: "

# The entries, of which the last line is wrong, and the cause.
FAULTS = [
    (ENTRY + "    fomr: binary", "'fomr' is no key here. Did you mean 'form'"),
    (ENTRY + "    form: binray", "no form 'binray'. Did you mean 'binary'"),
    (ENTRY + "    pipe: X", "pipe: Input should be 'S'"),
    (ENTRY + "    args: [dts]", "no parameter 'dts'. Did you mean 'dst'"),
    (ENTRY + "    args: [dst]\n    template: []", "uses the type variable T"),
    (ENTRY + "    args: [count, count]", "two parameters of one name"),
    (ENTRY + "    description: Again.", "already given on line 7"),
    (ENTRY + "    form: binary\n    dtypes:\n      a2: [flaot32]", "Did you mean 'float32'"),
    (ENTRY + "    form: binary\n    dtypes:\n      a9: [float32]", "no architecture 'a9'"),
    (ENTRY + "    form: binary\n    dtypes:\n      a2: [int8 int8]", r"each column \(T\)"),
    (ENTRY + "    args: [count]\n    lanes: first(cuont)", "Did you mean 'count'"),
    (ENTRY + "    footprints:\n      dst: contiguous()", "no tensor with an `access` called"),
    (ENTRY + "    overloads:\n      a: {like: a}", "is like itself"),
    (ENTRY + "    args: [dst", "not valid YAML.*Close the bracket"),
    (ENTRY + "    args: [dst,", "not valid YAML.*node content"),
    (ENTRY + "    args: [dst\n    pipe: V", "not valid YAML.*bracket or quote of line 8"),
    (ENTRY + "\tform: binary", "not valid YAML.*has a tab"),
    (ENTRY + "    model: 'f(); system(1)'", "model"),
    (PARAM + "      n: {type: Tensr, doc: N.}", "no type 'Tensr'"),
    (PARAM + "      n: {type: int32}", "needs the key 'doc'"),
    (PARAM + "      n: {type: uint8, default: 256, doc: N.}", "256 is not a value of type uint8"),
    (PARAM + "      n: {type: uint8, range: [0, 300], doc: N.}", "not a range of uint8"),
    (PARAM + "      n: {type: RoundMode, default: RINT, doc: N.}", "member of RoundMode"),
    (PARAM + "      n: {type: int32, kind: array, doc: N.}", "of kind 'value'"),
    (PARAM + "      n: {type: 'int8[]', least_length: m, doc: N.}", "no integer 'm'"),
    (ENTRY + "    reserves: [a9]", "no architecture 'a9'"),
    (ENTRY + "    model_lacks: [itn8]", "no dtype 'itn8'"),
    (ENTRY + "    returns: {type: bool, doc: X.}\n    apart: true", "`apart` returns nothing"),
    (TEMPLATE + "{m != 0: X.}", "no template parameter 'm'"),
    (TEMPLATE + """{'n == "CAST_RIND"': X.}""", "Did you mean 'CAST_RINT'"),
    (TEMPLATE + """{'chip == "a9"': X.}""", "no architecture 'a9'"),
    (TEMPLATE + "{n.value == 0: X.}", "'n.value' is no name, integer or string"),
    (TEMPLATE + "{n > 0: X.}", "is no comparison by"),
    (TEMPLATE + "{n ==: X.}", "is no condition: invalid syntax"),
    ("functions:\n  New: {form: binary}", "needs the key 'description'"),
    ("functions:\n  Bad-Name: {description: X.}", "should match pattern"),
    ("functions: &a {}\nenums: *a", "aliases are not read"),
    ("functions: " + "[" * 100, "nested more than 32 deep"),
]


@pytest.mark.parametrize(("entries", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_wrong_entry(catalog_with, entries, cause):
    root = catalog_with(entries)
    path = root / "apis/basic/a_new.yaml"
    last = len(path.read_text().splitlines())
    with pytest.raises(CatalogError, match=rf"(?s)^{re.escape(str(path))}:{last}: .*{cause}"):
        load_catalog(root)


@pytest.mark.parametrize("opened", ["'Does", "[Does", "{Does"])
def test_both_readers_of_yaml_name_the_line_that_is_left_open(tmp_path, opened):
    (path := tmp_path / "a.yaml").write_text(f"version: 1\ntitle: {opened}\n  a thing.\n\n")
    with pytest.raises(CatalogError, match=r"a\.yaml:2: .*Close the bracket or quote"):
        read_document(path)
    with pytest.raises(DefinitionError, match=r"a\.yaml:2: .*Close the bracket or quote"):
        parse_yaml(path.read_text(), path.name)


@pytest.mark.parametrize(
    ("family", "old", "new", "cause"),
    [
        ("scratch_sizes", "[factors]", "[factor]", "no form 'factor'. Did you mean 'factors'"),
        ("convolution", "[ConvFormat]", "[ConvFormt]", "Did you mean 'ConvFormat'"),
    ],
)
def test_a_wrong_name_in_a_family_of_the_host(catalog_with, family, old, new, cause):
    root = catalog_with("")
    path = root / f"host_tiling/{family}.yaml"
    before, _, after = path.read_text().partition(old)
    path.write_text(before + new + after)
    with pytest.raises(CatalogError, match=cause) as raised:
        load_catalog(root)
    assert raised.value.location.line == before.count("\n") + 1


def test_a_name_that_is_taken(catalog_with):
    with pytest.raises(CatalogError, match=r"'Add' is also defined at .*a_new\.yaml:6"):
        load_catalog(catalog_with(ENTRY.replace("New", "Add")))


@pytest.mark.parametrize("head", ["", "version: 2\n", "- 1\n"])
def test_a_file_of_another_format(catalog_with, head):
    with pytest.raises(CatalogError, match=r"version: 1|reads 1\. Install a later"):
        load_catalog(catalog_with("", head))
