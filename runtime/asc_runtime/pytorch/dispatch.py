"""Sends CPU tensors to the kernels that an extension has registered for an NPU."""

import functools
from collections.abc import Sequence
from typing import Any

import torch

# A registration lasts as long as its library does.
_libraries: list[Any] = []


def give_npu_kernels_to_cpu(earlier: Sequence[str], earlier_autograd: Sequence[str]) -> None:
    """The arguments name the operators whose kernels for an NPU are not this extension's."""
    for npu, cpu, others in (
        ("PrivateUse1", "CPU", earlier),
        ("AutogradPrivateUse1", "AutogradCPU", earlier_autograd),
    ):
        keys = torch.DispatchKeySet(getattr(torch.DispatchKey, npu))
        for name in {*torch._C._dispatch_get_registrations_for_dispatch_key(npu)} - {*others}:
            namespace, _, rest = name.partition("::")
            base, _, overload = rest.partition(".")
            operator = getattr(getattr(getattr(torch.ops, namespace), base), overload or "default")
            _libraries.append(torch.library.Library(namespace, "IMPL"))
            _libraries[-1].impl(operator, functools.partial(operator.redispatch, keys), cpu)
