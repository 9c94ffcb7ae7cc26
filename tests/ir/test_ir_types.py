"""Types are compared by value."""

from asc_ir import types


def test_types_differ_by_their_template_arguments():
    made = [types.object_type("TQue", position, 1, 0) for position in ("VECIN", "VECOUT")]
    assert len({*made, types.object_type.__wrapped__("TQue", "VECIN", 1, 0)}) == 2
