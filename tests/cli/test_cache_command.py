"""`asc cache` shows the cache, and empties it."""

import json

from click.testing import CliRunner

from asc.cli import main
from asc_runtime.cache import Cache


def asc_cache(*arguments, **environment):
    return CliRunner().invoke(main, ["cache", *arguments], env=environment, catch_exceptions=False)


def test_info_counts_what_clear_removes(tmp_path, monkeypatch):
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("ASC_CACHE_SIZE", raising=False)
    Cache.default().put("key", {"binary": bytes(2 << 20)})
    assert asc_cache("info").stdout.splitlines() == [
        f"Folder:  {tmp_path}",
        "Entries: 1",
        "Size:    2.0 MiB of 1,024.0 MiB",
    ]
    assert asc_cache("clear").stdout == f"Freed 2.0 MiB in {tmp_path}\n"
    assert json.loads(asc_cache("info", "--json").stdout) == {
        "directory": str(tmp_path),
        "entries": 0,
        "size": 0,
        "limit": 1 << 30,
        "writable": True,
    }


def test_a_bad_limit_is_an_error_with_no_traceback():
    result = asc_cache("info", ASC_CACHE_SIZE="lots")
    assert result.exit_code == 1
    assert "ASC_CACHE_SIZE is 'lots'" in result.stderr
