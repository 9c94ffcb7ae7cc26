"""Each description stands by itself, as a docstring must, and says more than its name."""

import re

import pytest

FILLERS = set("a an for in is it its of the to".split())
LEANING = re.compile(r"(The same(?! as `)|Its|That|Those|Likewise|TODO|For `\w+`\.)(\W|$)")
# A `doc` stands under its entry's description, so it may begin with "Its".
LEANING_DOC = re.compile(r"(The same(?! as `)|That|Those|Likewise|TODO)(\W|$)")


def says_little(name, description):
    own = {each.lower() for each in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+", name)}
    words = re.findall(r"[a-z0-9]+", description.lower())
    return bool(LEANING.match(description)) or set(words) <= own | FILLERS


@pytest.mark.parametrize(
    "description", ["Sets the pad value.", "The same for a store.", "Its value.", "For `pad`.", ""]
)
def test_a_placeholder_is_told(description):
    assert says_little("SetsPadValue", description)
    assert not says_little("SetsPadValue", "Sets the value that `data_copy_pad` pads with.")


def test_the_catalog_has_none(catalog):
    entries = [
        entry
        for family in (*catalog.families, *catalog.host)
        for entry in (*family.callables, *family.classes, *family.enums)
    ]
    entries += (*catalog.constants.values(), *catalog.handwritten)
    weak = {
        each.name: each.description for each in entries if says_little(each.name, each.description)
    }
    assert weak == {}


def test_no_parameter_or_result_leans_on_its_neighbour(catalog):
    overloads = [each for owner in catalog.classes.values() for each in owner.constructors]
    overloads += (o for family in catalog.families for f in family.callables for o in f.overloads)
    described = [each for owner in catalog.classes.values() for each in owner.fields]
    described += (each for o in overloads for each in (*o.python, o.returns) if each)
    assert {each.doc for each in described if LEANING_DOC.match(each.doc)} == set()
