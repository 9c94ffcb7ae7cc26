"""Operators in Python, which between them take every kind of argument."""

import math

import asc
from asc import opdef
from asc.opdef import DYNAMIC, OPTIONAL

ODD = 'a "b" \\n\n??/ 昇腾'


@asc.jit
def over(address):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


@asc.jit
def axpy_kernel(x, y, alpha, length: int):
    for i in range(length):
        step = 1.0 if alpha is None else over(alpha).get_value(0)
        over(y).set_value(i, over(y).get_value(i) + step * over(x).get_value(i))


axpy = opdef.OpDef("Axpy")
axpy.input("x").data_type([asc.float32]).auto_contiguous()
axpy.input("y").follow("x")
axpy.input("alpha").param_type(OPTIONAL).scalar().to("x").version(1)
axpy.output("y").follow("x")
axpy.ai_core().set_kernel(axpy_kernel)
axpy.ai_core().set_tiling(lambda x: opdef.Tiling(1, workspace=64, length=x.size))


@asc.jit
def echo_kernel(out, a: asc.int64, b: int, c: float):
    over(out).set_value(0, a)
    over(out).set_value(1, b)
    over(out).set_value(2, int(c * 1000))


def formulas(shape, axes, n, scale, weights, mode, flag):
    """Each gives the same for real values as for traced ones."""
    if mode == ODD:
        return math.prod(shape[:-1]), sum(axes), weights[-1] if flag else scale
    if n == 13:
        raise ValueError("n is 13.")
    return n // -7 * shape[-1], max(n % -5, axes[0]), math.ceil(n / 3) * scale**2


def echo_tiling(x, axes, n, scale, weights, mode, flag, platform):
    a, b, c = formulas(x.shape, axes.values, n, scale, weights, mode, flag)
    return opdef.Tiling(1, workspace=platform.vector_cores * 100, a=a, b=b, c=c)


echo = opdef.OpDef("Echo")
echo.input("x").data_type([asc.int8])
echo.input("axes").data_type([asc.int64]).value_depend()
echo.attr("n").attr_type(OPTIONAL).int(5).version(1)
echo.attr("scale").attr_type(OPTIONAL).float(0.5).version(1)
echo.attr("weights").attr_type(OPTIONAL).list_float([0.5, 0.25]).version(1)
echo.attr("mode").attr_type(OPTIONAL).string(ODD).version(1)
echo.attr("flag").attr_type(OPTIONAL).bool(True).version(1)
echo.output("out").data_type_list([asc.int64, asc.int32])
echo.set_infer_shape(lambda: (3,)).set_infer_data_type(lambda: asc.int64)
echo.ai_core().set_kernel(echo_kernel).set_tiling(echo_tiling)


@asc.jit
def heads_kernel(parts, found, shapes, count: int, parts_dtype: asc.ConstExpr):
    """Adds the first item of each tensor, if it is not 0, to the next item of `found`."""
    listed, kept = asc.ListTensorDesc(parts), 0
    for i in range(count):
        head = over(listed.get_data_ptr(i, parts_dtype)).get_value(0)
        if head != 0:
            over(found).set_value(kept, over(found).get_value(kept) + head)
            kept += 1
    over(shapes).set_value(0, 1)
    over(shapes).set_value(1, kept)


heads = opdef.OpDef("Heads")
heads.input("parts").param_type(DYNAMIC).data_type([asc.int32])
heads.output("found").follow("parts", "dtype").output_shape_depend_on_compute().init_value(0)
heads.ai_core().set_kernel(heads_kernel)
heads.ai_core().set_tiling(lambda parts: opdef.Tiling(1, count=parts.length))
