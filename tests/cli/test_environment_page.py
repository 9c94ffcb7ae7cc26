"""`docs/environment.md` names each variable that the product reads, and no other."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("api_catalog", "bazel/private", "codegen", "frontend", "ir", "runtime")
NAME = r"[A-Z][A-Z0-9_]+"
_READERS = ("os.environ.get", "os.getenv", "environ.get", "getenv", "_getenv")
_IN_TEXT = re.compile(rf'(?:getenv\("|(setting)\("PY|\$ENV\{{)({NAME})')


def _strings(*nodes):
    found = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Constant))
    texts = (each.value.decode() if type(each.value) is bytes else each.value for each in found)
    return {each for each in texts if re.fullmatch(NAME, str(each))}


def _key(node):
    """What names the variable, if the node reads one."""
    match node:
        case ast.Call(func=func, args=[key, *_]) if ast.unparse(func) in _READERS:
            return key
        case ast.Subscript(value=value, slice=key) | ast.Compare(left=key, comparators=[value]):
            return key if ast.unparse(value).endswith("environ") else None
    return None


def _values_of(name, tree):
    """What a loop gives to a name, or callers to a parameter."""
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.comprehension) and ast.unparse(node.target) == name:
            yield node.iter
            yield from _values_of(ast.unparse(node.iter), tree)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            yield node.value
        elif isinstance(node, ast.FunctionDef) and name in (each.arg for each in node.args.args):
            calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call))
            yield from (each for each in calls if ast.unparse(each.func) == node.name)


def read_by_python(text):
    tree, names = ast.parse(text), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "setting":
            names |= {f"{each}_{node.args[0].value}" for each in ("ASC", "PYASC")}
        elif (key := _key(node)) and "ASC_' + stem" not in ast.unparse(key):  # That is `setting`.
            found = _strings(key, *_values_of(ast.unparse(key), tree))
            assert found, f"which variable is {ast.unparse(node)}? Write its name out."
            names |= found
    return names


def read_by_other(text):
    found = _IN_TEXT.findall(text)
    return {name for _, name in found} | {f"PY{name}" for has_two, name in found if has_two}


@pytest.fixture(scope="module")
def read():
    names = set()
    for path in (path for each in FOLDERS for path in (ROOT / each).rglob("*")):
        is_source = path.suffix in (".py", ".cc", ".h", ".inc", ".j2", ".cmake", ".bzl")
        if is_source and not {"generated", "native", "tests"} & {*path.relative_to(ROOT).parts}:
            text = path.read_text(encoding="utf-8")
            if re.search(r"\benviron\b|getenv|setting\(|\$ENV", text):
                names |= (read_by_python if path.suffix == ".py" else read_by_other)(text)
    return names


@pytest.fixture(scope="module")
def documented():
    page = (ROOT / "docs" / "environment.md").read_text(encoding="utf-8")
    return {*re.findall(NAME, " ".join(re.findall(r"(?m)^\| (`.*?) \|", page)))}


def test_each_way_of_reading_is_seen():
    python = """
NAMES = ("A1", "A2")
def words(name): return os.environ[name]
[os.getenv(each) for each in NAMES], words("B1"), "C1" in os.environ, setting("D1"), "NOT"
"""
    assert read_by_python(python) == {"A1", "A2", "B1", "C1", "ASC_D1", "PYASC_D1"}
    other = 'std::getenv("A1"); setting("PYASC_B"); $ENV{C1}'
    assert read_by_other(other) == {"A1", "ASC_B", "PYASC_B", "C1"}


def test_each_variable_is_on_the_page(read, documented):
    assert read - documented == set()


def test_the_page_has_no_other(read, documented):
    if not (ROOT / "runtime/model/src").is_dir():
        pytest.skip("the model's sources are not here")
    assert documented - read == set()
