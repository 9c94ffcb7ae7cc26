"""ASC_SIMD chooses the instruction set of a whole process, and changes no result."""

import os
import subprocess
import sys

PROGRAM = """
import hashlib
import numpy as np
from kernels.softmax import softmax

x = np.random.default_rng(0).normal(0, 30, (7, 1001)).astype(np.float32)
print(hashlib.sha256(softmax(x).tobytes()).hexdigest())
"""


def run(level):
    environment = os.environ | {"ASC_SIMD": level, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", PROGRAM]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_portable_level_gives_the_bits_of_the_widest():
    portable, widest = run("portable"), run("")
    assert (portable.returncode, widest.returncode) == (0, 0), portable.stderr + widest.stderr
    assert portable.stdout == widest.stdout


def test_an_unknown_level_is_refused_with_the_choices():
    result = run("sse9")
    assert result.returncode == 1
    assert "ASC_SIMD is 'sse9'" in result.stderr
    assert "set it to one of: portable" in result.stderr
