"""Local arrays, addresses, and the calls of vector functions."""

import re

import numpy as np
import pytest
from fault_messages import refused
from kernel_parts import order
from manual_pages import first_example

import asc
from asc import HardEvent
from asc_ir.text import parse_module, print_module


@asc.jit
def halved(value):
    return value // 2


@asc.jit(vf="simd")
def halve(data, count):
    for i in range(count):
        data[i] = halved(data[i])


@asc.jit(vf="simt", max_threads=64)
def threads(data):
    data[0] = 1


@asc.jit(soc="950", check="error")
def halve_all(x, count, waits: asc.ConstExpr[bool] = True):
    x_gm, pipe, buffer = asc.GlobalTensor(), asc.TPipe(), asc.TBuf(asc.TPosition.VECCALC)
    x_gm.set_global_buffer(x)
    pipe.init_buffer(buffer, 32)
    tile = buffer.get(asc.int32)
    asc.data_copy(tile, x_gm, 8)
    if waits:
        order(HardEvent.MTE2_V)
    asc.vf_call(halve, tile, halved(count * 2))
    order(HardEvent.V_MTE3)
    asc.data_copy(x_gm, tile, 8)


def test_a_vector_function_works_on_a_tensor_through_its_address():
    x = np.arange(-4, 4, dtype=np.int32)
    halve_all[1](x, 6)
    assert x.tolist() == [-2, -2, -1, -1, 0, 0, 2, 3]


def test_each_kind_of_function_has_its_own_helpers():
    text = halve_all.emit(np.zeros(8, np.int32), 8)
    assert "__simd_vf__ inline void halve(__ubuf__ int32_t* data, int32_t count) {" in text
    assert "asc_vf_call<halve>((__ubuf__ int32_t*)tile.GetPhyAddr(), " in text
    assert text.count("__simd_callee__ inline int32_t halved") == 1
    assert text.count("__aicore__ inline int32_t halved") == 1
    assert "__simd_callee__ inline T floor_div" in text
    ir = halve_all.ir(np.zeros(8, np.int32), 8)
    module = parse_module(ir)
    module.verify()
    assert print_module(module) == ir


@pytest.mark.parametrize(
    ("count", "waits", "kind"), [(9, True, "out-of-bounds"), (8, False, "race")]
)
def test_the_checker_follows_an_address(count, waits, kind):
    with pytest.raises(asc.KernelError, match=r"data\[i\] = halved") as fault:
        halve_all[1](np.zeros(8, np.int32), count, waits)
    assert fault.value.kind == kind


@asc.jit(check="error")
def two_arrays(x, written, read):
    x_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    first, second = asc.local_array(asc.int32, 8), asc.local_array(asc.int32, 8)
    for i in range(8):
        first[i] = 0x10001 * i
    second[written] = 7
    x_gm.set_value(0, (first + 3).reinterpret_cast(asc.int16)[1] + second[read])


def test_local_arrays_are_apart_bounded_and_undefined_at_first():
    x = np.zeros(1, np.int32)
    two_arrays[1](x, 2, 2)
    assert x[0] == 10
    assert "__ubuf__ int32_t second[8];" in two_arrays.emit(x, 2, 2)
    for written, read, kind in (8, 8, "out-of-bounds"), (2, 3, "uninitialized"):
        with pytest.raises(asc.KernelError) as fault:
            two_arrays[1](x, written, read)
        assert fault.value.kind == kind


def test_arrays_that_do_not_fit_together_stop_the_kernel():
    @asc.jit
    def kernel():
        asc.local_array(asc.float32, 30_000)
        asc.local_array(asc.float32, 30_000)

    with pytest.raises(asc.KernelError, match="needs 120000 bytes of UB, which has 76608"):
        kernel[1]()


def test_automatic_flags_go_round_a_vector_function():
    @asc.jit(soc="950", check="error")
    def kernel(x):
        x_gm, tile = asc.GlobalTensor(), asc.LocalTensorAuto(asc.int32, 8)
        x_gm.set_global_buffer(x)
        asc.data_copy(tile, x_gm, 8)
        asc.vf_call(halve, asc.address_of(tile) + 4, 4)
        asc.data_copy(x_gm, tile, 8)

    x = np.full(8, 6, np.int32)
    kernel[1](x)
    assert x.tolist() == [6] * 4 + [3] * 4


@asc.jit(vf="simt")
def greet():
    print("thread", asc.simt.thread_idx().x)


def test_a_vector_function_has_its_own_printf(capfd):
    @asc.jit(soc="950", opt_level=0)
    def kernel():
        asc.vf_call(greet, 2)
        print("done")

    kernel[1]()
    assert capfd.readouterr().out == "thread 0\nthread 1\ndone\n"
    assert re.findall(r"\S*printf\S", kernel.emit())[-2:] == ["printf(", "AscendC::printf("]


def test_the_manuals_example_runs(load_module, strict):
    out = load_module(first_example("docs/vector-functions.md"), header="").out
    assert out.tolist() == [i * i for i in range(0, 80, 10)]


@asc.jit(vf="simd")
def calls_a_basic_api():
    asc.get_block_idx()


@asc.jit(vf="simd")
def nests(data):
    asc.vf_call(halve, data, 1)


@asc.jit(vf="simd")
def returns():
    return 1


@asc.jit(vf="simd")
def spins(n):
    while n > 0:
        n -= 1


def ub():
    return asc.local_array(asc.int32, 8)


REFUSED = {
    "get_block_idx can be called only from a kernel or its helpers, and not from a SIMD": (
        lambda x: asc.vf_call(calls_a_basic_api)
    ),
    "vf_call can be called only from a kernel": lambda x: asc.vf_call(nests, ub()),
    r"halve is a vector function. Start it .* asc.vf_call\(halve": lambda x: halve(ub(), 1),
    "is no vector function. Mark it": lambda x: asc.vf_call(halved, 1),
    "'data' is a GlobalAddress of int32, but a SIMD": lambda x: asc.vf_call(halve, x, 1),
    "'count' is a TPipe": lambda x: asc.vf_call(halve, ub(), asc.TPipe()),
    "returns returns a value": lambda x: asc.vf_call(returns),
    "has no `while` loops": lambda x: asc.vf_call(spins, 3),
    "threads come first": lambda x: asc.vf_call(threads, x),
    "starts 16 x 8 threads. Give 1 to 64": lambda x: asc.vf_call(threads, (16, 8), x),
    "cannot be indexed outside a SIMT": lambda x: x[0],
    "no single element of L1": lambda x: asc.local_array(asc.int32, 8, "L1")[0],
    "memory is 'GM'. Give one of: UB, L1": lambda x: asc.local_array(asc.int32, 8, "GM"),
    "takes 400,000 bytes, but UB has 253,952": lambda x: asc.local_array(asc.int32, 100_000),
    "only a tensor has an address": lambda x: asc.address_of(3),
    "must be a GlobalAddress, not an address of int32 in UB": (
        lambda x: asc.GlobalTensor().set_global_buffer(ub())
    ),
}


@asc.jit(soc="950")
def run(x, body: asc.ConstExpr[object]):
    body(x)


@pytest.mark.parametrize("message", REFUSED)
def test_a_wrong_use_is_refused(message):
    with refused(message):
        run.emit(np.zeros(8, np.int32), REFUSED[message])


def test_only_the_950_has_vector_functions():
    with pytest.raises(asc.CompileError, match="the A2/A3 has no vector functions"):
        halve_all.emit(np.zeros(8, np.int32), 8, soc="910B")


def test_a_vector_function_is_no_kernel():
    with pytest.raises(asc.CompileError, match="is no kernel"):
        halve[1](np.zeros(8, np.int32), 8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vf": "mimd"}, 'Give "simd" or "simt"'),
        ({"max_threads": 8}, 'Add vf="simt"'),
        ({"vf": "simt", "max_threads": 4096}, "Give 1 to 2048"),
    ],
)
def test_a_wrong_mark_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        asc.jit(**options)(ub)


@asc.jit(vf="simt")
def divide(out, number):
    out[0], out[1] = divmod(number, 2)


def test_a_vector_function_divides_a_negative_argument_as_python_does():
    @asc.jit(soc="950")
    def kernel(out, number):
        asc.vf_call(divide, 1, out, number)

    kernel[1](out := np.zeros(2, np.int32), -7)
    assert out.tolist() == [-4, 1]


def test_a_pointer_that_python_takes_as_a_number_is_cast():
    @asc.jit(soc="Ascend950PR_9599")
    def kernel():
        print(asc.get_ssbuf_base_addr())

    assert "(uint64_t)AscendC::GetSsbufBaseAddr()" in kernel.emit()
