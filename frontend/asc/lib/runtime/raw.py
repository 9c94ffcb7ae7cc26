"""Device memory and kernels by bare handles, which the caller frees."""

import struct
from collections.abc import Iterable
from typing import Any

from asc.lib.runtime.session import address_of, current_stream, library
from asc.lib.runtime.support import (
    CoreType,
    Function,
    Kernel,
    MallocPolicy,
    MemcpyKind,
    Memory,
    MemoryType,
    Stream,
)
from asc_runtime.acl.kernels import MAGIC, find_function, launch_function, load_binary

__all__ = [
    "copy_data_from_device",
    "copy_data_to_device",
    "free",
    "free_mem",
    "launch_kernel",
    "magic_elf_value",
    "malloc",
    "memcpy",
    "register_device_binary_kernel",
    "register_function",
    "unregister_device_binary_kernel",
]

_AI_CPU_MAGIC = 0x41415243

_allocations: set[int] = set()
_binaries: dict[int, bytes] = {}


def malloc(
    size: int,
    memory_type: MemoryType = MemoryType.RT_MEMORY_DEFAULT,
    policy: MallocPolicy = MallocPolicy.RT_MEMORY_POLICY_NONE,
) -> Memory:
    """ACL chooses the kind of memory and of page."""
    if size <= 0:
        raise RuntimeError(f"the size is {size}. Give 1 or more bytes.")
    _allocations.add(address := library().call("aclrtMalloc", size, 0))
    return Memory(address)


def free(mem_handle: Memory) -> None:
    library().call("aclrtFree", address_of(mem_handle))
    _allocations.discard(address_of(mem_handle))


def free_mem() -> None:
    """Frees all that `malloc` and `register_device_binary_kernel` have given."""
    for handle in list(_binaries):
        unregister_device_binary_kernel(Kernel(handle))
    for address in list(_allocations):
        free(Memory(address))


def memcpy(
    mem_dst_handle: Memory,
    dst_nbytes: int,
    mem_src_handle: Memory,
    src_nbytes: int,
    kind: MemcpyKind,
) -> None:
    target, source = address_of(mem_dst_handle), address_of(mem_src_handle)
    library().call("aclrtMemcpy", target, dst_nbytes, source, src_nbytes, kind.value)


def copy_data_to_device(src_mem_handle: Memory, nbytes: int) -> Memory:
    target = malloc(nbytes)
    memcpy(target, nbytes, src_mem_handle, nbytes, MemcpyKind.RT_MEMCPY_HOST_TO_DEVICE)
    return target


def copy_data_from_device(mem_dst_handle: Memory, mem_src_handle: Memory, nbytes: int) -> None:
    memcpy(mem_dst_handle, nbytes, mem_src_handle, nbytes, MemcpyKind.RT_MEMCPY_DEVICE_TO_HOST)


def magic_elf_value(core_type: CoreType) -> int:
    cores = {CoreType.AiCore: "mixed", CoreType.VectorCore: "vector", CoreType.CubeCore: "cube"}
    return MAGIC[cores[core_type]] if CoreType(core_type) in cores else _AI_CPU_MAGIC


def register_device_binary_kernel(kernel_binary: bytes, core_type_id: int) -> Kernel:
    handle = load_binary(library(), kernel_binary, core_type_id)
    _binaries[handle] = kernel_binary
    return Kernel(handle)


def unregister_device_binary_kernel(kernel_handle: Kernel) -> None:
    library().call("aclrtBinaryUnLoad", _loaded(kernel_handle))
    del _binaries[address_of(kernel_handle)]


def register_function(kernel_handle: Kernel, fn_name: str, mode: int) -> Function:
    return Function(find_function(library(), _loaded(kernel_handle), fn_name))


def launch_kernel(
    fn_handle: Function,
    block_num: int,
    args: Iterable[Any],
    num_args: int | None = None,
    sm_desc: object = None,
    stream_handle: Stream | None = None,
) -> None:
    """Each argument is one word of 64 bits."""
    words = [getattr(each, "value", each) or 0 for each in args][:num_args]
    packed = struct.pack(f"={len(words)}Q", *words)
    stream = address_of(stream_handle or current_stream())
    launch_function(library(), address_of(fn_handle), block_num, stream, packed)


def _loaded(kernel_handle: Kernel) -> int:
    if (handle := address_of(kernel_handle)) not in _binaries:
        raise RuntimeError("this binary is not loaded. Call register_device_binary_kernel.")
    return handle
