"""The few lines that the kernels of many tests need."""

import asc


@asc.jit
def view(address):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


@asc.jit
def local(dtype, address, count):
    return asc.LocalTensor(dtype, asc.TPosition.VECCALC, address, count)


@asc.jit
def ub_floats(address, count):
    return local(asc.float32, address, count)


@asc.jit
def ub_ints(address, count):
    return local(asc.int32, address, count)


@asc.jit
def order(event: asc.ConstExpr[asc.HardEvent]):
    asc.set_flag(event, 0)
    asc.wait_flag(event, 0)


@asc.jit
def drain():
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
