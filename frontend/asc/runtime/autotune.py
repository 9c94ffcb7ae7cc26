"""`@asc.autotune`: launches a kernel in the fastest of several configurations."""

from __future__ import annotations

import functools
import itertools
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from asc.errors import CompileError
from asc.runtime.config import Backend, current_backend, current_soc
from asc.runtime.jit import JITFunction
from asc.runtime.launch_options import launch_options
from asc.runtime.options import Options
from asc.runtime.saved_arrays import SavedArrays
from asc.runtime.trials import Prepared, Trial, run_trial
from asc.source.descriptions import describe
from asc_runtime.arrays import array_dtype
from asc_runtime.cache import Cache
from asc_runtime.environment import is_dry_run
from asc_runtime.fingerprint import digest, sdk_fingerprint
from asc_runtime.profiler.wording import duration

Config = Mapping[str, Any]
Configs = Iterable[Config] | Mapping[str, Iterable[Any]]


class AutotuneError(RuntimeError):
    """No configuration can be used. `trials` has the fault of each."""

    def __init__(self, message: str, trials: Sequence[Trial] = ()) -> None:
        super().__init__(message)
        self.trials = tuple(trials)


class _Call:
    """A launch that lacks only its configuration."""

    def __init__(
        self, kernel: JITFunction[..., Any], launch: Any, args: tuple[Any, ...], kwargs: Config
    ) -> None:
        self._kernel, self._args, self._kwargs = kernel, args, kwargs
        self.blocks, *self._stream = launch if isinstance(launch, tuple) and launch else (launch,)
        parameters = kernel.signature.parameters
        self._defaults = {
            name: each.default
            for name, each in parameters.items()
            if each.default is not each.empty
        }
        self.given = dict(zip(parameters, args, strict=False), **kwargs)
        self.arguments = self._defaults | self.given

    def brackets(self, config: Config) -> Any:
        blocks = self.blocks({**self.arguments, **config}) if callable(self.blocks) else self.blocks
        return blocks, *self._stream

    def form(self, config: Config) -> Hashable:
        """All that decides how the kernel is compiled, in words that another process shares."""
        shape, values = self._kernel.shape_of(self._args, {**self._kwargs, **config})
        return *map(array_dtype, values), *shape.constants(values)

    def soc(self, config: Config) -> str | None:
        shape, values = self._kernel.shape_of(self._args, {**self._kwargs, **config})
        return shape.options(values).soc

    def prepare(self, config: Config) -> Prepared:
        shape, values = self._kernel.shape_of(self._args, {**self._kwargs, **config})
        launch = launch_options(self._kernel.name, self.brackets(config))
        return shape.specialization(values), launch, shape.passed(values)

    def run(self, config: Config) -> None:
        self._kernel[self.brackets(config)](*self._args, **self._kwargs, **config)


class Autotuner:
    """`kernel[blocks](...)` launches it, without the arguments that the configurations give."""

    def __init__(
        self,
        kernel: JITFunction[..., Any],
        configs: Sequence[Config],
        key: Sequence[str],
        *,
        check: bool,
        quiet: bool,
    ) -> None:
        if not isinstance(kernel, JITFunction):
            raise TypeError(
                f"asc.autotune takes a kernel, not {type(kernel).__name__}. Put it right above"
                " `@asc.jit`."
            )
        functools.update_wrapper(self, kernel, updated=())
        self.kernel, self.configs = kernel, tuple(configs)
        self.best: Config | None = None
        """The configuration of the last launch."""
        self.trials: tuple[Trial, ...] = ()
        """Those of the last time that this process tuned it."""
        self._key, self._check, self._quiet = tuple(key), check, quiet
        self.tuned = {name for config in configs for name in config}
        """The arguments and options that the configurations give."""
        self._choices: dict[Hashable, Config] = {}
        self._lock = threading.RLock()
        self._check_names()

    def __repr__(self) -> str:
        return f"<asc.autotune {self.kernel.name}>"

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError(f"launch {self.kernel.name} as {self.kernel.name}[blocks](...).")

    def __getitem__(self, launch: Any) -> Callable[..., None]:
        """`blocks` may be a function of one dictionary, of the arguments and the configuration."""
        return functools.partial(self._launch, launch)

    def _check_names(self) -> None:
        name, parameters = self.kernel.name, self.kernel.signature.parameters
        listed = f"Its parameters are: {', '.join(parameters)}."
        for each in sorted(self.tuned - {*parameters, *Options._fields}):
            raise TypeError(f"a configuration sets '{each}', which {name} does not take. {listed}")
        for each in self._key:
            if each not in parameters:
                raise TypeError(f"the key names '{each}', which {name} does not take. {listed}")
            if each in self.tuned:
                raise TypeError(f"'{each}' is both tuned and in the key. Take it out of one.")

    def _launch(self, launch: Any, /, *args: Any, **kwargs: Any) -> None:
        call = _Call(self.kernel, launch, args, kwargs)
        if clash := ", ".join(sorted(self.tuned.intersection(call.given))):
            raise TypeError(
                f"{self.kernel.name} is given {clash}, which autotune chooses. Leave it out, and"
                " give the arguments after it by keyword."
            )
        key = (
            call.form(self.configs[0]),
            tuple(_describe_key(call.arguments[name]) for name in self._key),
            None if callable(call.blocks) else launch_options(self.kernel.name, call.blocks)[0],
            current_backend().name,
            current_soc().name,
        )
        config = self.configs[0] if is_dry_run() else self._choices.get(key)
        if config is None:
            with self._lock:
                config = self._choices[key] = self._choices.get(key) or self._choose(call, key)
        self.best = config
        call.run(config)

    def _choose(self, call: _Call, key: Hashable) -> Config:
        """A stored choice holds while its configuration compiles to the same text."""
        cache, configs = Cache.default(), [describe(dict(each)) for each in self.configs]
        settings = repr((key, configs, self.kernel.options, self._check))
        name = digest("autotune", sdk_fingerprint(), self.kernel.digest, settings)
        if entry := cache.get(name):
            config = self.configs[int(entry["index"])]
            if _text_of(call, config) == entry["text"]:
                return config
        index = self._tune(call)
        cache.put(name, {"index": b"%d" % index, "text": _text_of(call, self.configs[index])})
        return self.configs[index]

    def _tune(self, call: _Call) -> int:
        how = "measured" if current_backend() is Backend.NPU else "estimated"
        saved, trials = SavedArrays(call.arguments.items()), []
        self._say(f"Tuning {self.kernel.name} for {call.soc(self.configs[0])}, by {how} time:")
        for number, config in enumerate(self.configs, 1):
            trial = run_trial(config, functools.partial(call.prepare, config), saved, self._check)
            trials.append(trial)
            self._say(f"  {number}/{len(self.configs)}  {_outcome(trial)}")
        self.trials = tuple(trials)
        times = {i: each.time_us for i, each in enumerate(trials) if each.time_us is not None}
        if not times:
            faults = "".join(f"\n  {_outcome(each)}" for each in trials)
            raise AutotuneError(
                f"no configuration of {self.kernel.name} can be used. Mend the kernel, or add one"
                f" that fits.{faults}",
                trials,
            ) from trials[0].fault
        index = min(times, key=times.__getitem__)
        self._say(f"  Chose {_outcome(trials[index])}")
        return index

    def _say(self, line: str) -> None:
        if not self._quiet:
            print(line, file=sys.stderr, flush=True)


def _text_of(call: _Call, config: Config) -> bytes:
    """A digest of the Ascend C. It is empty if the configuration no longer compiles."""
    try:
        return digest(call.prepare(config)[0].translation.text).encode()
    except CompileError:
        return b""


def _describe_key(value: Any) -> str:
    if isinstance(value, list | tuple):
        return repr([_describe_key(each) for each in value])
    if hasattr(value, "struct_size"):
        return bytes(value.pack()).hex()
    if array_dtype(value) is not None:
        return repr(tuple(value.shape))
    return describe(value.item() if hasattr(value, "item") else value)


def _outcome(trial: Trial) -> str:
    config = ", ".join(f"{name}={value!r}" for name, value in trial.config.items()) or "defaults"
    if trial.time_us is not None:
        return f"{config}: {duration(trial.time_us)}"
    cause = trial.fault.message if isinstance(trial.fault, CompileError) else str(trial.fault)
    return f"{config}: dropped. {cause.partition(chr(10))[0].removesuffix(':')}"


def _listed(configs: Any) -> list[Config]:
    example = "Give a list of dictionaries, or one of lists, such as {'tile': [256, 512]}."
    if isinstance(configs, Mapping):
        for name, values in configs.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise TypeError(f"the choices for '{name}' are {values!r}. {example}")
        rows = itertools.product(*configs.values())
        configs = [dict(zip(configs, row, strict=True)) for row in rows]
    listed = list(configs) if isinstance(configs, Iterable) else [configs]
    if not listed or not all(isinstance(each, Mapping) for each in listed):
        raise TypeError(f"the configurations are {listed!r}. {example}")
    return [dict(each) for each in listed]


def autotune(
    configs: Configs, key: str | Sequence[str] = (), *, check: bool = True, quiet: bool = False
) -> Callable[[JITFunction[..., Any]], Autotuner]:
    """Has a kernel try each configuration at its first launch, and keep to the fastest.

    A configuration gives some of the kernel's arguments or options. `configs` lists them, or has a
    list for each name, and then every combination is tried. It tunes again when an argument that
    `key` names has another value or, for an array, another shape. With `check`, a configuration in
    which the checker finds anything is dropped. `quiet` shows no progress.
    """
    names = [key] if isinstance(key, str) else key
    return functools.partial(
        Autotuner, configs=_listed(configs), key=names, check=check, quiet=quiet
    )
