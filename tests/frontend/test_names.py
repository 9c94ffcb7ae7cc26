"""Any name that Python allows works, whatever it means to C++."""

import numpy as np
import pytest

import asc


def test_names_of_any_script_and_cpp_keywords(load_module, agrees):
    module = load_module("""
        @asc.jit
        def double(long):
            return long * 2

        @asc.jit
        def 求和(数量):
            new = int32_t = v1 = 0
            for 序号 in range(数量):
                register, x_1, x, EOF = 序号, 2, 序号 + 1, 序号 + 2
                __a, python = 序号 - 1, 序号 // 2
                half, block_idx, AscendC = double(x), x + EOF, -序号 // 3
                new += register * x_1 + __a + python
                int32_t += half + block_idx + AscendC
                v1, new = new, v1
            return new, int32_t, v1
    """)
    agrees(module.求和, (5,))
    assert "序号" in asc.jit(lambda n: (module.求和(n), None)[1]).emit(5)


@pytest.mark.parametrize(
    "name", ["核", "int", "main", "memcpy", "log2", "exp2", "fabs", "remainder", "erfc", "strlen"]
)
def test_a_kernel_may_have_any_name(load_module, name):
    module = load_module(f"""
        @asc.jit
        def {name}(out, value):
            tensor = asc.GlobalTensor()
            tensor.set_global_buffer(out)
            tensor.set_value(0, value)
    """)
    out = np.zeros(1, np.int32)
    getattr(module, name)[1](out, 7)
    assert out[0] == 7
