"""The macros that only hand-written Ascend C has: those of tilings, and assertions."""

import numpy as np
import pytest
from cpp_rig import handwritten
from fault_messages import words_of
from findings import fault

TILING = """
struct Inner { int32_t rows, columns; };
struct Tiling { int32_t result; Inner inner; int32_t table[2]; };
"""


def test_each_tiling_macro_reads_its_part_of_the_data():
    launch = handwritten(
        """
        REGISTER_TILING_DEFAULT(Tiling);
        REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 1", Inner);
        GET_TILING_DATA(whole, data);
        GET_TILING_DATA_WITH_STRUCT(Inner, start, data);
        GET_TILING_DATA_MEMBER(Tiling, inner, member, data);
        GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, pointer, data);
        COPY_TILING_WITH_STRUCT(Inner, pointer->inner, copy);
        COPY_TILING_WITH_STRUCT(Inner, &pointer->inner, other);
        COPY_TILING_WITH_ARRAY(int32_t, 2, pointer->table, table);
        *pointer = {};
        for (int32_t digit : (int32_t[]){whole.table[0], start.rows, member.columns, copy->rows,
                                         other->columns, (*table)[1]})
            pointer->result = pointer->result * 10 + digit;
        """,
        before=TILING,
    )
    data = np.array([1, 2, 3, 4, 5], np.int32)
    launch(data)
    assert data.tolist() == [413235, 0, 0, 0, 0]
    with fault("out-of-bounds", "bytes 0 to 19 of the argument `data`"):
        launch(np.zeros(6, np.int32)[:4])


@pytest.fixture(scope="module")
def asserts():
    return handwritten("""
        assert(which != 1, "which is %d", which);
        ASSERT(which != 2 && "two");
        ASCENDC_ASSERT((which != 3), { KERNEL_LOG(KERNEL_ERROR, "%d of %d", which, 4); });
        data[0] = 1;
    """)


@pytest.mark.parametrize(
    ("which", "text", "printed"),
    [(1, "which is 1", ""), (2, 'which != 2 && "two"', ""), (3, "which != 3", "3 of 4\n")],
)
def test_each_assertion_stops_the_kernel(asserts, capsys, which, text, printed):
    data = np.zeros(1, np.uint8)
    with fault("assert") as raised:
        asserts(data, which)
    assert text in words_of(raised.value)
    assert (data[0], capsys.readouterr().out) == (0, printed)
    asserts(data, 0)
    assert data[0] == 1
