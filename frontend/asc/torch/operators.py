"""`custom_op`: makes a Python kernel an operator of PyTorch's."""

import inspect
import itertools
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from asc.runtime.autotune import Autotuner
from asc.runtime.jit import JITFunction
from asc.torch.gradients import Gradient
from asc.torch.rules import Rule, map_tensors, tensors_in


def custom_op(
    name: str,
    kernel: JITFunction[..., Any] | Autotuner,
    *,
    blocks: int | Callable[..., int],
    arguments: Mapping[str, Any] | None = None,
    outputs: Sequence[str] | None = None,
    mutates_args: Sequence[str] = (),
    backward: Callable[..., Any] | None = None,
) -> Callable[[Callable[..., Any]], Any]:
    """Decorates a shape function, and gives the operator `name`, which is `namespace::name`.

    The shape function's annotated signature is the operator's, and it returns the outputs, empty.
    Each parameter of the kernel takes its entry in `arguments`, or the input of its name, or else
    the next output. `blocks` and each entry of `arguments` is a value, or a function whose
    parameters name inputs, outputs and earlier entries. `blocks` may also name what
    `asc.autotune` chooses.

    `backward` takes the gradient of each output, and then whichever inputs and outputs it names.
    It returns the gradient of each input that is a tensor, or a dict with some of them.
    """
    if not isinstance(kernel, JITFunction | Autotuner):
        raise TypeError(f"{name}: the kernel is {kernel!r}. Give a function with `@asc.jit`.")
    for option, names in (("outputs", outputs), ("mutates_args", mutates_args)):
        if isinstance(names, str):
            raise TypeError(f"{name}: {option} is one value: give a list, such as [{names!r}]")

    def register(shape: Callable[..., Any]) -> Any:
        schema = torch.library.infer_schema(shape, mutates_args=mutates_args)
        call = _Call(name, kernel, shape, blocks, arguments or {}, outputs, mutates_args)
        gradient = backward and Gradient(name, backward, shape, call.outputs)
        if gradient and mutates_args:
            raise TypeError(
                f"{name}: PyTorch takes no backward for an operator that changes its inputs. Return"
                " new tensors, and leave mutates_args out."
            )
        operator = torch.library.custom_op(name, call.run, mutates_args=mutates_args, schema=schema)
        operator.register_fake(call.trace)
        if gradient:
            operator.register_autograd(gradient.compute, setup_context=gradient.save)
        operator.__doc__ = shape.__doc__
        return operator

    return register


class _Call:
    """Leads from the operator's inputs to a launch."""

    def __init__(
        self,
        name: str,
        kernel: JITFunction[..., Any] | Autotuner,
        shape: Callable[..., Any],
        blocks: int | Callable[..., int],
        arguments: Mapping[str, Any],
        outputs: Sequence[str] | None,
        mutated: Sequence[str],
    ) -> None:
        self._name, self._kernel, self._shape, self._mutated = name, kernel, shape, mutated
        self._signature = inspect.signature(shape)
        inputs, tuned = [*self._signature.parameters], set[str]()
        if isinstance(kernel, Autotuner):
            tuned, kernel = kernel.tuned, kernel.kernel
        if clash := ", ".join(sorted(tuned.intersection([*inputs, *arguments]))):
            raise TypeError(f"{name}: autotune chooses {clash}. Give it no other value.")
        declared = kernel.signature.parameters
        self._parameters = parameters = {k: v for k, v in declared.items() if k not in tuned}
        in_order = itertools.takewhile(
            lambda each: each.name not in tuned and each.kind is not each.KEYWORD_ONLY,
            declared.values(),
        )
        self._positional = [each.name for each in in_order]
        unbound = [
            key
            for key, each in parameters.items()
            if key not in (*inputs, *arguments) and each.default is each.empty
        ]
        self.outputs = [*(unbound if outputs is None else outputs)]
        count = _count_of_outputs(name, shape)
        if len(self.outputs) != count or not {*unbound} <= {*self.outputs}:
            raise TypeError(
                f"{name}: the operator returns {count} tensors, and the parameters of"
                f" {kernel.name} that are neither inputs nor in `arguments` are {unbound}. Give"
                " `arguments` an entry for each that is no output"
                + ("." if outputs is None else f", and correct outputs={outputs!r}.")
            )
        for key in self.outputs:
            if key not in parameters or key in (*inputs, *arguments):
                raise TypeError(
                    f"{name}: the output {key!r} must be a parameter of {kernel.name} that has no"
                    " other value. To write an input, name it in mutates_args."
                )
        known, self._rules = [*inputs, *self.outputs], {}
        for key, value in arguments.items():
            if key not in parameters:
                raise TypeError(
                    f"{name}: `arguments` has {key!r}, but {kernel.name} takes"
                    f" {', '.join(parameters)}."
                )
            self._rules[key] = Rule(f"{name}: arguments[{key!r}]", value, known)
            known.append(key)
        self._blocks = Rule(f"{name}: blocks", blocks, [*known, *sorted(tuned)])

    def trace(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._shape(**map_tensors(torch.Tensor.contiguous, self._inputs(args, kwargs)))

    def run(self, /, *args: Any, **kwargs: Any) -> Any:
        given = self._inputs(args, kwargs)
        # So `empty_like` gives a contiguous output too, here as in a trace.
        dense = map_tensors(torch.Tensor.contiguous, given)
        result = self._shape(**dense)
        results = [] if result is None else [*result] if isinstance(result, tuple) else [result]
        self._check(results, dense)
        written = tensors_in([results, [dense[key] for key in self._mutated]])
        if written and not any(each.numel() for each in written):
            return result

        values = dense | dict(zip(self.outputs, results, strict=True))
        for key, rule in self._rules.items():
            values[key] = rule(values)
        passed = {key: values.get(key, each.default) for key, each in self._parameters.items()}
        in_order = [passed.pop(key) for key in self._positional]
        if isinstance(self._kernel, Autotuner):
            launch = self._kernel[lambda chosen: self._blocks(chosen | values)]
        else:
            launch = self._kernel[self._blocks(values)]
        launch(*in_order, **passed)
        for key in self._mutated:
            for original, copy in zip(tensors_in(given[key]), tensors_in(dense[key]), strict=True):
                if original is not copy:
                    original.copy_(copy)
        return result

    def _inputs(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return dict(bound.arguments)

    def _check(self, results: Sequence[Any], inputs: Mapping[str, Any]) -> None:
        """Before the launch, which would otherwise write over an input."""
        if len(results) != len(self.outputs) or len(tensors_in(results)) < len(results):
            raise TypeError(
                f"{self._name}: the shape function must return a tensor for each of"
                f" {self.outputs}, as its annotation says."
            )
        taken = {each.untyped_storage().data_ptr() for each in tensors_in(inputs)} - {0}
        if any(each.untyped_storage().data_ptr() in taken for each in tensors_in(results)):
            raise ValueError(
                f"{self._name}: the shape function returns an input, or a view of one. Return a new"
                " tensor, such as `torch.empty_like(x)`."
            )


def _count_of_outputs(name: str, shape: Callable[..., Any]) -> int:
    returned = typing.get_type_hints(shape).get("return")
    if returned is type(None):
        return 0
    kinds = typing.get_args(returned) if typing.get_origin(returned) is tuple else [returned]
    if any(each is not torch.Tensor for each in kinds):
        raise TypeError(
            f"{name}: the shape function returns {returned}. A kernel's outputs are a Tensor, a"
            " tuple of them, or None."
        )
    return len(kinds)
