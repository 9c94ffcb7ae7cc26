"""Arrays in a core's memories are spelled out for the host's compiler, and nothing else is."""

import pytest

from asc_runtime.toolchain.qualifiers import with_qualifiers_spelled_out


@pytest.mark.parametrize(
    "text",
    [
        "void f(__ubuf__ float a[], __ubuf__ float b[4]);",
        "__ubuf__ float* table[4]; auto p = (__ubuf__ float*)q[1];",
        'const char* s = "__ubuf__ float x[4];"; // __simd_vf__ void f() {}',
        "__simd_vf__ void declared(__ubuf__ float* x);",
    ],
)
def test_what_declares_no_array_and_no_body_is_left_alone(text):
    assert with_qualifiers_spelled_out(text) == text


def test_each_array_of_a_declaration_is_placed():
    text = with_qualifiers_spelled_out("static __cbuf__ T a[N][2], b[4] __attribute__((x));")
    made = "= ::asc_model::local_array(::asc_model::Space::L1, [] {})"
    assert text == f" __cbuf__ T (&a)[N][2] {made}, (&b)[4] __attribute__((x)) {made};"
