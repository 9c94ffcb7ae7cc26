"""A folder of the model is compiled as one source, so private names reach other files."""

from pathlib import Path

import pytest
import tree_sitter
import tree_sitter_cpp

SOURCES = Path(__file__).parents[2] / "runtime/model/src"
CPP = tree_sitter.Language(tree_sitter_cpp.language())
PRIVATE_FUNCTIONS = tree_sitter.Query(
    CPP,
    """
(namespace_definition !name body: (declaration_list [
    (function_definition declarator: (_) @declarator)
    (template_declaration (function_definition declarator: (_) @declarator))]))
""",
)
UNQUALIFIED_CALLS = tree_sitter.Query(
    CPP,
    """
(call_expression function: [(identifier) @name (template_function name: (identifier) @name)])
""",
)


def captured(query, source):
    tree = tree_sitter.Parser(CPP).parse(source.read_bytes())
    found = tree_sitter.QueryCursor(query).captures(tree.root_node)
    return [node for nodes in found.values() for node in nodes]


def name_in(declarator):
    return declarator.text.partition(b"(")[0].strip(b"&* ")


def leaks(folder):
    """A private overload that fits better than the intended one would be called with no error."""
    owners = {}
    for source in sorted(folder.glob("*.cc")):
        for name in {node.text for node in captured(UNQUALIFIED_CALLS, source)} & owners.keys():
            yield f"{source.name} calls {name.decode()}, which {owners[name]} has for itself"
        owners |= {name_in(node): source.name for node in captured(PRIVATE_FUNCTIONS, source)}


@pytest.mark.parametrize("folder", sorted({each.name for each in SOURCES.iterdir()} - {"simd"}))
def test_no_call_can_reach_a_neighbours_private_function(folder):
    assert [*leaks(SOURCES / folder)] == []


def test_a_leak_is_found(tmp_path):
    (tmp_path / "a.cc").write_text("namespace { int& require(int); int& check(int) {} }")
    (tmp_path / "b.cc").write_text("void run() { check(true); other.check(1); }")
    assert [*leaks(tmp_path)] == ["b.cc calls check, which a.cc has for itself"]
