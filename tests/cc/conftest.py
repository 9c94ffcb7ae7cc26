"""A folder of sources, which the tests build with `asc-cc` and run."""

import os
import subprocess
from pathlib import Path

import pytest

from asc_runtime.toolchain.cc.__main__ import main

# `DeviceArray` spares the tests the standard library, which is most of what a build costs.
HOST = r"""#pragma once
#include <stdio.h>
#include "acl/acl.h"
template <typename T, int Count>
struct DeviceArray {
    T* data;
    DeviceArray() {
        aclrtMalloc((void**)&data, sizeof(T) * Count, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemset(data, sizeof(T) * Count, 0, sizeof(T) * Count);
    }
    int print() {
        if (aclrtSynchronizeDevice()) return 1;
        T host[Count];
        aclrtMemcpy(host, sizeof host, data, sizeof host, ACL_MEMCPY_DEVICE_TO_HOST);
        for (const T& each : host) printf("%g ", (double)(float)each);
        return 0;
    }
};
"""


class Project:
    def __init__(self, capfd):
        self._capfd = capfd
        self.write("host.h", HOST)

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def cc(self, *words):
        """Returns what it printed."""
        status = main(words)
        output, errors = self._capfd.readouterr()
        assert (status, errors) == (0, "")
        return output

    def refusal(self, *words):
        assert main(words) == 1
        return self._capfd.readouterr().err

    def run(self, program="./a.out", *words, check="error"):
        environment = os.environ | {"ASC_CHECK": check}
        return subprocess.run(
            [program, *words], capture_output=True, text=True, env=environment, check=False
        )

    def numbers(self, program="./a.out"):
        result = self.run(program)
        assert (result.returncode, result.stderr) == (0, "")
        return [float(word) for word in result.stdout.split()]

    def build(self, text, *flags):
        """Makes a.out. The text's lines keep their numbers."""
        self.write("main.asc", text)
        self.cc("-include", "kernel_operator.h", "-include", "host.h", "main.asc", *flags)
        return self


@pytest.fixture
def project(tmp_path, monkeypatch, capfd):
    folder = tmp_path / "a folder"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Project(capfd)
