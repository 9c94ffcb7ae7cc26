"""C++ text is split into tokens, in any of the encodings that editors save it in."""

import pytest

from asc_runtime.toolchain.tokens import closer_of, decode_source, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a /* b */ c // d\ne", ["a", "c", "e"]),
        ("a // b \\\n c\nd", ["a", "d"]),
        ('f("/* \\" ", \'"\') g', ["f", "(", '"/* \\" "', ",", "'\"'", ")", "g"]),
        ('R"x(a)" // b)x" c', ['R"x(a)" // b)x"', "c"]),
        ("1'000u 1e-3f 0x1p+2 a'b'", ["1'000u", "1e-3f", "0x1p+2", "a", "'b'"]),
        ("k<A<B>><<<1>>>", [*"k<A<B>><<<1>>>"]),
        ('#define A "//" \\\n 1 /* x\n y */ 2\nb', ['#define A "//" \\\n 1 /* x\n y */ 2', "b"]),
        ("A::b->c /* never closed", ["A", "::", "b", "->", "c"]),
    ],
)
def test_tokens(text, expected):
    assert [each.text for each in tokenize(text)] == expected


def test_a_bracket_is_matched_past_nested_ones():
    text = "f(a, (b),\n')')\n;("
    tokens = list(tokenize(text))
    assert tokens[closer_of(tokens, 1)].start == text.rindex(")")
    assert closer_of(tokens, len(tokens) - 1) == len(tokens)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_encodings(encoding):
    # In GBK the last character ends with a backslash, which would splice the next line.
    assert decode_source("// 搬运乗\r\nint a;\r\n".encode(encoding)) == "// 搬运乗\nint a;\n"


def test_other_bytes_are_kept():
    assert decode_source(b"// \xff\xff").encode(errors="surrogateescape") == b"// \xff\xff"
