"""The last step of a launch. A test that only wants kernels compiled replaces `Launcher.run`."""

from typing import Any

from asc.runtime.launch_options import LaunchOptions as LaunchOptions
from asc.runtime.specialization import Specialization
from asc_runtime.environment import is_dry_run


class Launcher:
    __slots__ = ("options",)

    def __init__(self, options: LaunchOptions) -> None:
        self.options = options

    def run(self, kernel: Specialization, function_name: str, user_args: tuple[Any, ...]) -> None:
        """Builds the kernel's binary if need be, and runs it."""
        if is_dry_run():
            kernel.report_findings()
        else:
            kernel.launch(*self.options, user_args)
