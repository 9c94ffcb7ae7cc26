"""For tests and benchmarks of kernels: their results, their time, and where it goes."""

from asc.testing.closeness import assert_close
from asc.testing.timing import do_bench, profile
from asc_runtime.profiler.estimate import Estimate
from asc_runtime.profiler.profile import Profile
from asc_runtime.profiler.recording import ProfileError

__all__ = ["Estimate", "Profile", "ProfileError", "assert_close", "do_bench", "profile"]
