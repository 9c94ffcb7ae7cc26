"""`print`, `asc.printf` and `assert`."""

import pytest
from fault_messages import words_of

import asc


def test_print_takes_f_strings_and_any_mix_of_values(capsys):
    @asc.jit
    def kernel(a: int, x: float, big: asc.int64):
        print(f"a={a} x={x} {a > 0} {big:d} {3:>3}|{a + 1=}", (a, "s"), asc.half, sep="; ")
        print(a, end="")
        print()

    kernel[1](-3, 0.5, 2**40)
    expected = f"a=-3 x=0.500000 False {2**40}   3|a + 1=-2; (-3, 's'); float16\n-3\n"
    assert capsys.readouterr().out == expected


def test_text_stays_text(capsys):
    text = '100% %d %s "); abort(); /* \\n ??/ 你好 \x01 \\'

    @asc.jit
    def kernel():
        print(text)
        asc.printf("%s|%d\n", text, 4)

    kernel[1]()
    assert capsys.readouterr().out == f"{text}\n{text}|4\n"


def test_blocks_print_in_order(capsys):
    asc.jit(lambda: print(asc.get_block_idx(), end=" "))[50]()
    assert capsys.readouterr().out.split() == [str(block) for block in range(50)]


def test_a_failed_assert_gives_its_message_and_line():
    @asc.jit(check="off")
    def kernel(a: int, b: int):
        assert a != 1
        assert b == 0 or a % b == 0, f"{a} leaves {a % b}, 100%"

    kernel[1](4, 0)
    with pytest.raises(asc.KernelError, match="7 leaves 1, 100%") as raised:
        kernel[1](7, 2)
    assert raised.value.kind == "assert"
    assert raised.value.lines[0].line == kernel.first_line + 3
    with pytest.raises(asc.KernelError) as raised:
        kernel[1](1, 0)
    assert "a != 1" in words_of(raised.value)


def test_a_constant_assert_fails_at_compile_time_only_if_it_is_sure_to_run():
    @asc.jit
    def sure(tile: asc.ConstExpr[int]):
        assert tile % 8 == 0, "a tile is whole blocks"

    @asc.jit
    def unsure(a: int):
        if a:
            assert False  # noqa: B011, PT015

    with pytest.raises(asc.CompileError, match="always fails: a tile is whole blocks"):
        sure.emit(3)
    unsure[1](0)
    with pytest.raises(asc.KernelError):
        unsure[1](1)


def test_a_plain_function_prints_and_asserts_only_where_it_is_reached(capsys):
    def show(value):
        print("value", value)

    def require(holds):
        assert holds, "it was reached"

    @asc.jit
    def kernel(a: int):
        for _ in range(a):
            show(1)
        if a > 2:
            require(False)

    kernel[1](0)
    kernel[1](2)
    assert capsys.readouterr().out == "value 1\n" * 2
    with pytest.raises(asc.KernelError) as raised:
        kernel[1](3)
    assert "it was reached" in words_of(raised.value)
