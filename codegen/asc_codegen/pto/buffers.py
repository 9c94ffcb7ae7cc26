"""PTO's tile buffers, each with its location, its layouts and the size of its fractals."""

from typing import NamedTuple

import ml_dtypes
import numpy as np

from asc_codegen.pto.writer import Value, Writer

_LAYOUTS = {
    "vec": ("row_major", "none_box", 512),
    "mat": ("col_major", "row_major", 512),
    "left": ("row_major", "row_major", 512),
    "right": ("row_major", "col_major", 512),
    "acc": ("col_major", "row_major", 1024),
}
_MOVED_AS_WORDS = {"bf16": 2, "i8": 1}
"""With the bytes of an element."""


def _word_of(number: float, dtype: str) -> int:
    element = np.array(number).astype(ml_dtypes.bfloat16 if dtype == "bf16" else np.int8)
    return int(np.full(2, element).view(np.int16)[0])


class Form(NamedTuple):
    location: str
    dtype: str
    extent: tuple[int, int]
    """The rows and the columns that it has room for."""
    shape: tuple[int, int]
    is_dynamic: bool = False
    """How much of it is valid can be changed."""
    pad: int = 0
    """Only the view that `tfillpad` writes has one: pto-isa wants operands of one type."""

    @property
    def is_column(self) -> bool:
        return self.extent[1] == 1

    def turned(self) -> "Form":
        return self._replace(extent=self.extent[::-1], shape=self.shape[::-1])

    def type_in(self, w: Writer) -> str:
        outer, inner, fractal = _LAYOUTS[self.location]
        (rows, columns), (height, width) = self.extent, "??" if self.is_dynamic else self.shape
        return w.alias(
            "{}_{}x{}_{}".format(self.location, *self.shape, self.dtype),
            f"!pto.tile_buf<loc={self.location}, dtype={self.dtype}, rows={rows}, cols={columns},"
            f" v_row={height}, v_col={width}, blayout={'col_major' if self.is_column else outer},"
            f" slayout={inner}, fractal={fractal}, pad={self.pad}>",
        )


class Buffer(NamedTuple):
    value: Value
    form: Form

    @classmethod
    def allocate(cls, w: Writer, form: Form, hint: str | None) -> "Buffer":
        valid = (
            " valid_row = {} valid_col = {}".format(*map(w.index, form.shape))
            if form.is_dynamic
            else ""
        )
        type_ = form.type_in(w)
        return cls(w.define(f"pto.alloc_tile{valid} : {type_}", type_, hint), form)

    def turned(self, w: Writer) -> "Buffer":
        """A column as a row, or a row as a column. They lie alike."""
        return self.viewed(w, self.form.turned(), "turned")

    def viewed(self, w: Writer, form: Form, suffix: str) -> "Buffer":
        type_, value = form.type_in(w), self.value
        text = f"pto.treshape {value} : {value.type} -> {type_}"
        return Buffer(w.define(text, type_, f"{value.name[1:]}_{suffix}"), form)

    def in_rows(self, w: Writer) -> "Buffer":
        """Most instructions take no column."""
        return self.turned(w) if self.form.is_column else self

    def fill(self, w: Writer, value: Value, number: float | None) -> None:
        """`number` is the value, if it is a constant. `texpands` takes no bfloat16 and no byte."""
        dtype, form = self.form.dtype, self.form
        if dtype not in _MOVED_AS_WORDS:
            w.instruction("texpands", self.value, value)
        elif number is None:  # Of bytes, only a pad is filled, and that is a constant.
            wide = Buffer.allocate(w, form._replace(dtype="f32"), "filled")
            wide.fill(w, w.define(f"arith.extf {value} : {dtype} to f32", "f32"), None)
            w.instruction(
                "tcvt", self.value, wide.value, options=" {rmode = #pto<round_mode RINT>}"
            )
        else:
            bits = w.define(f"arith.constant {_word_of(number, dtype)} : i16", "i16")
            w.instruction("texpands", self.as_words(w, is_whole=True).value, bits)

    def as_words(self, w: Writer, *, is_whole: bool = False) -> "Buffer":
        """Its bits, as int16. If it `is_whole`, all that it has room for is valid."""
        form, (rows, columns) = self.form, self.form.extent
        extent = rows, columns * _MOVED_AS_WORDS[form.dtype] // 2
        shape = extent if is_whole else form.shape
        return self.viewed(w, Form(form.location, "i16", extent, shape), "words")

    def set_valid(self, w: Writer, rows: Value, columns: Value) -> None:
        w.line(f"pto.set_validshape {self.value}, {rows}, {columns} : {self.value.type}")
