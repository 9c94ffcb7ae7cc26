"""Fits a backward function, which names what it needs, to PyTorch's autograd."""

import inspect
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from asc.torch.rules import Rule, map_tensors, tensors_in

_SAVED = object()


class Gradient:
    """Only the inputs and outputs that `backward` names are kept for it."""

    def __init__(
        self,
        name: str,
        backward: Callable[..., Any],
        shape: Callable[..., Any],
        outputs: Sequence[str],
    ) -> None:
        if not (inspect.isfunction(backward) or inspect.ismethod(backward)):
            raise TypeError(f"{name}: backward is {backward!r}. Give a Python function.")
        parameters, hints = inspect.signature(shape).parameters, typing.get_type_hints(shape)
        self._name, self._outputs = name, outputs
        self._inputs = [key for key, each in parameters.items() if each.kind != each.KEYWORD_ONLY]
        self._tensors = [key for key in self._inputs if _holds_tensors(hints[key])]
        self._rule = Rule(f"{name}: backward", backward, [*parameters, *outputs], len(outputs))

    def save(
        self,
        ctx: Any,
        inputs: Sequence[Any],
        output: Any,
        keyword_only_inputs: Mapping[str, Any] | None = None,
    ) -> None:
        results = output if isinstance(output, tuple) else (output,)
        values = dict(zip([*self._inputs, *self._outputs], [*inputs, *results], strict=True))
        values |= keyword_only_inputs or {}
        kept = {key: values[key] for key in self._rule.names}
        ctx.save_for_backward(*tensors_in(kept))
        ctx.kept = map_tensors(lambda _: _SAVED, kept)
        # A list of tensors takes a list of gradients, even if there are none.
        ctx.no_gradients = {
            key: [None] * len(values[key]) for key in self._tensors if type(values[key]) is list
        }

    def compute(self, ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        saved = iter(ctx.saved_tensors)

        def restored(value: Any) -> Any:
            if isinstance(value, list):
                return [*map(restored, value)]
            return next(saved) if value is _SAVED else value

        found = self._rule({key: restored(each) for key, each in ctx.kept.items()}, *gradients)
        if not isinstance(found, dict):
            given = found if isinstance(found, tuple) else (found,)
            is_whole = len(given) == len(self._tensors)
            found = dict(zip(self._tensors, given, strict=True)) if is_whole else None
        if found is None or not found.keys() <= {*self._tensors}:
            raise TypeError(
                f"{self._name}: backward must return a gradient or None for each of"
                f" {self._tensors}, or a dict with those keys."
            )
        found = ctx.no_gradients | {key: each for key, each in found.items() if each is not None}
        # PyTorch leaves out the last inputs where they have their defaults.
        return tuple(found.get(key) for key in self._inputs[: len(ctx.needs_input_grad)])


def _holds_tensors(annotation: Any) -> bool:
    return annotation is torch.Tensor or any(map(_holds_tensors, typing.get_args(annotation)))
