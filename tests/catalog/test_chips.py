"""The names by which a chip is found."""

from asc_catalog.chips import find_soc, known_chips


def test_an_architecture_names_a_chip_as_messages_say_it_does():
    for name in known_chips().architectures:
        assert find_soc(name).architecture.name == name
    assert find_soc("A3").name.startswith("Ascend910_93")
