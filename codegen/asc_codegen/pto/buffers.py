"""PTO's tile buffers, each with its location, its layouts and the size of its fractals."""

from typing import NamedTuple

from asc_codegen.pto.writer import Value, Writer

_LAYOUTS = {
    "vec": ("row_major", "none_box", 512),
    "mat": ("col_major", "row_major", 512),
    "left": ("row_major", "row_major", 512),
    "right": ("row_major", "col_major", 512),
    "acc": ("col_major", "row_major", 1024),
}


class Form(NamedTuple):
    location: str
    dtype: str
    extent: tuple[int, int]
    """The rows and the columns that it has room for."""
    shape: tuple[int, int]
    is_dynamic: bool = False
    """How much of it is valid can be changed."""
    pad: int = 0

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
        form = self.form.turned()
        type_, value = form.type_in(w), self.value
        text = f"pto.treshape {value} : {value.type} -> {type_}"
        return Buffer(w.define(text, type_, f"{value.name[1:]}_turned"), form)

    def in_rows(self, w: Writer) -> "Buffer":
        """Most instructions take no column."""
        return self.turned(w) if self.form.is_column else self

    def set_valid(self, w: Writer, rows: Value, columns: Value) -> None:
        w.line(f"pto.set_validshape {self.value}, {rows}, {columns} : {self.value.type}")
