"""What stands in the brackets of `kernel[blocks, stream](...)`."""

import operator
from typing import Any, NamedTuple

Launch = int | tuple[int] | tuple[int, Any]


class LaunchOptions(NamedTuple):
    """What `kernel[core_num, stream]` says."""

    core_num: int = 0
    stream: Any = None


def launch_options(kernel: str, launch: Launch) -> LaunchOptions:
    given: Any = launch if isinstance(launch, tuple) else (launch,)
    if len(given) not in (1, 2) or not hasattr(given[0], "__index__"):
        raise TypeError(
            f"launch {kernel} as {kernel}[blocks] or {kernel}[blocks, stream], where blocks is an"
            f" integer, and not with [{launch!r}]."
        )
    return LaunchOptions(operator.index(given[0]), *given[1:])
