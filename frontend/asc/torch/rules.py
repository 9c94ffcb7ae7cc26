"""Functions that ask for an operator's values by the names of their parameters."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch


class Rule:
    """A constant, or a function of `known` names after its first `leading` parameters."""

    def __init__(self, subject: str, value: Any, known: Sequence[str], leading: int = 0) -> None:
        self._value = value
        self._is_function = inspect.isfunction(value) or inspect.ismethod(value)
        parameters = [*inspect.signature(value).parameters.values()] if self._is_function else []
        if len(parameters) < leading:
            raise TypeError(f"{subject} must take the gradient of each of {leading} outputs first.")
        self.names = [each.name for each in parameters[leading:] if each.name in known]
        for each in parameters[leading:]:
            if each.name not in known and each.default is each.empty:
                raise TypeError(
                    f"{subject} asks for {each.name!r}, which has no value there. It may ask for"
                    f" {', '.join(known)}."
                )

    def __call__(self, values: Mapping[str, Any], *leading: Any) -> Any:
        if not self._is_function:
            return self._value
        return self._value(*leading, **{name: values[name] for name in self.names})


def map_tensors(change: Callable[[Any], Any], value: Any) -> Any:
    """The same value, lists and dicts, with each tensor changed."""
    if isinstance(value, torch.Tensor):
        return change(value)
    if isinstance(value, dict):
        return {key: map_tensors(change, each) for key, each in value.items()}
    if isinstance(value, list):
        return [map_tensors(change, each) for each in value]
    return value


def tensors_in(value: Any) -> list[Any]:
    found: list[Any] = []
    map_tensors(found.append, value)
    return found
