"""Wrong IR is refused with its place."""

import pytest

from asc_ir.text import IRError, parse_module

TENSOR = "!ascendc.local_tensor<f32>"
HALVES = "!ascendc.local_tensor<f16>"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"ascendc.exp_l2 %t, %h, %n : {TENSOR}, {HALVES}, i32", "src must be a LocalTensor<T>"),
        (f"ascendc.exp_l2 %t, %t : {TENSOR}, {TENSOR}", "expected the operands"),
        (f"ascendc.exp_l2 %t, %t, %x : {TENSOR}, {TENSOR}, f32", "count must be a int32"),
        ('ascendc.set_flag %n {event = "V_X"} : i32', "event must be a HardEvent"),
        ("ascendc.set_flag %n : i32", "expected the attributes"),
        ("%r = ascendc.get_block_idx -> f32", "the result must be int64"),
        ("%r = ascendc.scalar.add %n, %x : i32, f32 -> i32", "must have the result's type"),
        ("ascendc.no_such_op", "there is no op 'ascendc.no_such_op'"),
        ("%q = ascendc.tque -> !ascendc.tque<NOWHERE, 1, 0>", "not a member of TPosition"),
        ("ascendc.if %c : i1 { ascendc.break } {}", "not in a loop"),
        ('ascendc.if %c : i1 { ascendc.exit {label = "x"} } {}', "not in a scope"),
        ("ascendc.if %c : i1 { ascendc.return %n : i32 } {}", "types that the function returns"),
        ("%r = ascendc.if %c : i1 -> i32 {} {}", "must yield"),
        ("%a = ascendc.scalar.neg %a : i32 -> i32", "before it is defined"),
    ],
)
def test_a_wrong_op(body, message):
    header = f"func.func @f(%t: {TENSOR}, %h: {HALVES}, %n: i32, %x: f32, %c: i1)"
    with pytest.raises(IRError, match=message) as raised:
        parse_module(f"{header} {{\n{body}\nreturn\n}}", "wrong.mlir")
    assert str(raised.value).startswith("wrong.mlir:2:")


def test_a_function_with_an_empty_body_is_refused():
    with pytest.raises(IRError, match="expects at least a terminator") as raised:
        parse_module("\nfunc.func @f(%n: i32) {}", "wrong.mlir")
    assert str(raised.value).startswith("wrong.mlir:2:")


@pytest.mark.parametrize("text", ["", "// Nothing yet.\n", "func.func @f() { return } }"])
def test_text_that_is_no_op_is_refused(text):
    with pytest.raises(IRError, match="an op is expected here"):
        parse_module(text)
