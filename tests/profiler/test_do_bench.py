"""`asc.testing.do_bench`."""

import numpy as np
import pytest
from timed_kernels import exp_in_place

from asc.testing import ProfileError, do_bench, profile


def launch():
    exp_in_place[1](np.zeros(64, np.float32), 64, 64, 1)


def test_on_the_model_the_device_clock_is_the_estimate_of_one_call():
    calls = []
    milliseconds = do_bench(lambda: calls.append([launch(), launch()]))
    assert (milliseconds, len(calls)) == (pytest.approx(2 * profile(launch).time_us / 1000), 1)


def test_the_host_clock_leaves_out_the_first_call_and_the_warming(monkeypatch):
    now, lengths = [0.0], iter([9, 5, 5, 1, 2, 6])
    monkeypatch.setattr("time.perf_counter", lambda: now[0])

    def work():
        now[0] += next(lengths)

    times = do_bench(work, 6000, 8000, quantiles=[0, 0.5, 1], clock="host")
    assert times == [1000, 2000, 6000]


@pytest.mark.parametrize(
    ("function", "options", "error", "message"),
    [
        (lambda: None, {}, ProfileError, "clock='host'"),
        (None, {}, TypeError, "lambda"),
        (exp_in_place, {}, TypeError, "not a launch"),
        (launch, {"quantiles": [50]}, ValueError, "from 0 to 1"),
        (launch, {"return_mode": "best"}, ValueError, "median"),
    ],
)
def test_a_mistake_in_do_bench_is_named(function, options, error, message):
    with pytest.raises(error, match=message):
        do_bench(function, **options)
