"""The structs that the host fills in and Ascend C's headers declare."""

import numpy as np
from kernel_parts import view

import asc


class Plan(asc.Struct):
    scale = asc.Field(asc.int8)
    cube = asc.StructField(asc.adv.TCubeTiling)


@asc.jit(check="error")
def read_back(out, tiling, plan):
    result = view(out)
    tiling.base_m += asc.adv.TCubeTiling(k_b=100).k_b
    for i, value in enumerate((tiling.m, tiling.base_m, tiling.mx_type_para, plan.cube.db_l0c)):
        result.set_value(i, value)


def test_a_tiling_reaches_the_kernel_with_the_headers_layout():
    out, tiling = np.zeros(4, np.int32), asc.adv.TCubeTiling(m=3, base_m=16, mx_type_para=7)
    plan = Plan(cube=asc.adv.TCubeTiling(db_l0c=2))
    read_back[1](out, tiling, plan)
    assert out.tolist() == [3, 116, 7, 2]
    assert (tiling.base_m, len(tiling.pack())) == (16, 200)
    assert "struct TCubeTiling" not in read_back.emit(out, tiling, plan)


def test_a_struct_that_has_no_constructor_gets_every_field_by_assignment():
    @asc.jit
    def kernel(rows):
        shape = asc.adv.SumParams(rows, 8)
        print(shape.n)

    lines = [each.strip() for each in kernel.emit(3).splitlines() if "shape" in each]
    assigned = ["shape.outter = rows;", "shape.inner = 8;", "shape.n = 0;"]
    assert lines[:4] == ["AscendC::SumParams shape;", *assigned]
