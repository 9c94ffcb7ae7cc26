"""Fixtures that the tests of several folders use."""

import gc
import importlib.util
import itertools
import os
import sys
import textwrap
import types

import pytest

gc.set_threshold(100_000)  # Each look for garbage goes through PyTorch and all the tests.
pytest.register_assert_rewrite("marked_lines")


def pytest_configure(config):
    """The checkout has its own cache: a clone starts cold, and the user's entries stay."""
    if not os.environ.get("ASC_CACHE_DIR"):
        os.environ["ASC_CACHE_DIR"] = str(config.rootpath / "build/test-cache")


@pytest.fixture(scope="session")
def load_module(tmp_path_factory):
    """Writes text to a new file, after `import asc`, and imports it."""
    folder, numbers = tmp_path_factory.mktemp("modules"), itertools.count()

    def load(text, *, header="import asc\n"):
        path = folder / f"written_{next(numbers)}.py"
        path.write_text(header + textwrap.dedent(text), encoding="utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture
def strict(monkeypatch):
    """Every finding of the checker raises."""
    monkeypatch.setenv("ASC_CHECK", "error")


@pytest.fixture
def untuned(tmp_path, monkeypatch):
    """`asc.autotune` finds no choice of an earlier run. Binaries stay in the tests' cache."""
    from asc_runtime.cache import Cache

    own = types.SimpleNamespace(default=lambda: Cache(tmp_path / "choices"))
    monkeypatch.setattr("asc.runtime.autotune.Cache", own)
