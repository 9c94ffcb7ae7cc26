"""The time of the kernels that a function launches."""

import time
from collections.abc import Callable, Sequence
from typing import Any, Literal, overload

import numpy as np

from asc.runtime.config import Backend, current_backend
from asc_runtime.acl.session import session
from asc_runtime.profiler.profile import Profile
from asc_runtime.profiler.recording import ProfileError, Recording

Clock = Literal["device", "host"]
Statistic = Literal["median", "mean", "min", "max"]

_STATISTICS: dict[str, Callable[[Sequence[float]], Any]] = {
    "median": np.median,
    "mean": np.mean,
    "min": min,
    "max": max,
}
_MOST_CALLS = 1000


def profile(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Profile:
    """Calls `function` once, and estimates each launch that it makes on the model.

    It may be a launch itself: `profile(kernel[8], x, y)`. The kernels run as usual.
    """
    _require_callable(function, "profile(kernel[blocks], ...)")
    if current_backend() is Backend.NPU:
        raise ProfileError(
            "a profile is an estimate from the CPU model, and kernels are set to run on an NPU."
            " Call `set_platform(Backend.Model)`, or measure the time there with `do_bench`."
        )
    with Recording(timeline=True).of_this_thread() as recording:
        function(*args, **kwargs)
    if not recording.estimates:
        raise ProfileError(
            "the function launched no kernel on the model in this thread. Give one that does,"
            " or a launch and its arguments: `profile(kernel[blocks], x, y)`."
        )
    return Profile(recording.estimates)


@overload
def do_bench(
    function: Callable[[], Any],
    warmup: float = ...,
    rep: float = ...,
    *,
    return_mode: Statistic = ...,
    clock: Clock = ...,
) -> float: ...
@overload
def do_bench(
    function: Callable[[], Any],
    warmup: float = ...,
    rep: float = ...,
    *,
    quantiles: Sequence[float],
    clock: Clock = ...,
) -> list[float]: ...
def do_bench(
    function: Callable[[], Any],
    warmup: float = 25,
    rep: float = 100,
    *,
    quantiles: Sequence[float] | None = None,
    return_mode: Statistic = "median",
    clock: Clock = "device",
) -> float | list[float]:
    """The milliseconds that a call of `function` takes, or those `quantiles` of them.

    The `device` clock adds up the kernels that it launches: between events on an NPU, and as an
    estimate, from one call, on the model. The `host` clock times all of the call. Whatever is
    measured is first called for `warmup` milliseconds, and then for `rep`.
    """
    _require_callable(function, "do_bench(lambda: kernel[blocks](...))")
    if return_mode not in _STATISTICS:
        raise ValueError(f"return_mode is {return_mode!r}. Give one of: {', '.join(_STATISTICS)}.")
    if clock not in ("device", "host"):
        raise ValueError(f"clock is {clock!r}. Give 'device' or 'host'.")
    if not all(0 <= each <= 1 for each in quantiles or ()):
        raise ValueError(f"quantiles is {quantiles}. Give numbers from 0 to 1.")
    measure = _device_ms if clock == "device" else _host_ms
    times = [measure(function)]  # It also compiles, so as a measurement it is of no use.
    if clock == "host" or current_backend() is Backend.NPU:
        _repeat(measure, function, warmup)
        times = _repeat(measure, function, rep)
    if quantiles is not None:
        return [float(each) for each in np.quantile(times, quantiles)]
    return float(_STATISTICS[return_mode](times))


def _require_callable(function: object, example: str) -> None:
    if hasattr(function, "__getitem__") or not callable(function):
        raise TypeError(f"{function!r} is not a launch, or a function. Write `{example}`.")


def _repeat(
    measure: Callable[[Callable[[], Any]], float], function: Callable[[], Any], milliseconds: float
) -> list[float]:
    end = time.perf_counter() + milliseconds / 1000
    times = [measure(function)]
    while time.perf_counter() < end and len(times) < _MOST_CALLS:
        times.append(measure(function))
    return times


def _device_ms(function: Callable[[], Any]) -> float:
    with Recording().of_this_thread() as recording:
        function()
    if recording.is_empty:
        raise ProfileError(
            "the function launched no kernel in this thread. To time other work, give"
            " `clock='host'`."
        )
    return recording.time_us / 1000


def _host_ms(function: Callable[[], Any]) -> float:
    start = time.perf_counter()
    function()
    if current_backend() is Backend.NPU:
        session("npu").enter()
        session("npu").library.call("aclrtSynchronizeDevice")
    return (time.perf_counter() - start) * 1000
