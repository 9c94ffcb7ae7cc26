"""Writes the C header with which a host program packs a kernel's arguments for ACL."""

import re
from collections.abc import Iterator

from asc_catalog.scalars import SCALARS
from asc_catalog.types import KEYWORDS
from asc_runtime import abi
from asc_runtime.acl.kernels import MAGIC, cores_of
from asc_runtime.manifest import Manifest


def c_header(manifest: Manifest) -> str:
    lines = [
        "/* The arguments of kernels, as aclrtLaunchKernelWithHostArgs takes them. Generated. */",
        "#pragma once",
        "",
        *(f"#include <{each}.h>" for each in ("assert", "stdalign", "stdbool", "stddef", "stdint")),
    ]
    for kernel in manifest.kernels:
        lines += ["", *_kernel(kernel, manifest.soc)]
    return "\n".join([*lines, ""])


def _kernel(kernel: abi.Interface, soc: str) -> Iterator[str]:
    macro, struct, layout = kernel.name.upper(), f"{kernel.name}_args", kernel.layout
    yield f'#define {macro}_NAME "{kernel.name}"'
    yield f'#define {macro}_SOC "{soc}"'
    yield f"#define {macro}_MAGIC {MAGIC[cores_of(kernel.kernel_type)]:#x}u"
    yield f"#define {macro}_ARGS_SIZE {layout.size}u"
    if not layout.parameters:
        return
    names = [_member_name(each.name) for each in layout.parameters]
    yield from ("", f"typedef struct {struct} {{")
    yield from (f"    {_member(*each)}" for each in zip(layout.parameters, names, strict=True))
    yield f"}} {struct};"
    for name, offset in zip(names, layout.offsets, strict=True):
        yield f'static_assert(offsetof({struct}, {name}) == {offset}, "{name} is misplaced");'


def _member_name(name: str) -> str:
    """A signature from Python may have names that C or C++ cannot."""
    name = re.sub(r"\W|^\d", "_", name)
    return f"{name}_" if name in KEYWORDS else name


def _member(parameter: abi.Parameter, name: str) -> str:
    if isinstance(parameter, abi.Address):
        is_hidden = name == abi.SYNC_ADDRESS
        remark = (
            "From aclrtGetHardwareSyncAddr." if is_hidden else f"{parameter.dtype}, on the device."
        )
        remark = f"{parameter.scratch} bytes for each block." if parameter.scratch else remark
        return f"void* {name}; /* {remark} */"
    alignment = abi.alignment_of(parameter)
    if isinstance(parameter, abi.Record):
        return f"alignas({alignment}) unsigned char {name}[{parameter.size}]; /* A struct. */"
    scalar = SCALARS[parameter.dtype]
    aligned = f"alignas({alignment}) " if scalar.bits < 8 * alignment else ""
    if scalar.kind == "float" and scalar.bits == 16:
        return f"{aligned}uint16_t {name}; /* The bits of a {scalar.name}. */"
    return f"{aligned}{scalar.cpp} {name};"
