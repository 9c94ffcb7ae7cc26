"""The cache gives back what was stored or nothing, whatever happens to its folder."""

import ctypes
import multiprocessing
import os
import pickle
import signal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asc_runtime.cache import Cache, CacheError

FILES = {"kernel.so": bytes(range(256)) * 8, "lines.json": b"[1]\n", "empty": b""}

spawn = multiprocessing.get_context("spawn")


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def stored_files(cache):
    return sorted(cache.directory.rglob("*.asc-cache*"))


def exit_codes(target, *arguments, count=1):
    processes = [spawn.Process(target=target, args=arguments) for _ in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


def write_header(path):
    path.write_bytes(b"header")


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(key=st.text(), files=st.dictionaries(st.text(), st.binary()))
def test_any_key_and_any_files_come_back(tmp_path_factory, key, files):
    cache = Cache(tmp_path_factory.mktemp("cache"))
    assert cache.get(key) is None
    cache.put(key, files)
    assert cache.get(key) == files


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: data[:64], id="only the checksum"),
        pytest.param(lambda data: data[:-1], id="truncated"),
        pytest.param(lambda data: data + b"\0", id="extended"),
        pytest.param(lambda data: data.replace(b"[1]", b"[2]"), id="changed"),
        pytest.param(lambda data: pickle.dumps(FILES), id="a pickle"),
    ],
)
def test_a_damaged_entry_is_a_miss_and_can_be_replaced(cache, damage):
    cache.put("key", FILES)
    [entry] = stored_files(cache)
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("key") is None
    cache.put("key", FILES)
    assert cache.get("key") == FILES


def test_an_entry_is_valid_only_under_its_own_key(cache):
    cache.put("a", {"x": b"a"})
    cache.put("b", {"x": b"b"})
    first, second = stored_files(cache)
    second.write_bytes(first.read_bytes())
    assert [cache.get("a"), cache.get("b")] in ([{"x": b"a"}, None], [None, {"x": b"b"}])


def write_and_read(cache, barrier):
    files = {"binary": bytes([os.getpid() % 256]) * 200_000}
    barrier.wait()
    for _ in range(20):
        cache.put("key", files)
        binary = cache.get("key")["binary"]
        assert binary == binary[:1] * 200_000


def test_sixteen_processes_never_see_half_an_entry(cache):
    assert exit_codes(write_and_read, cache, spawn.Barrier(16), count=16) == [0] * 16
    assert len(stored_files(cache)) == 1


def die_in_mid_write(path, data=b"header"):
    with path.open("wb", buffering=0) as file:
        file.write(data[: len(data) // 2])
    os.kill(os.getpid(), signal.SIGKILL)


def put_and_die(cache):
    Path.write_bytes = die_in_mid_write
    cache.put("key", {"binary": b"new" * 100})


def test_a_kill_in_mid_write_leaves_the_old_entry(cache):
    cache.put("key", FILES)
    assert exit_codes(put_and_die, cache) == [-signal.SIGKILL]
    assert cache.get("key") == FILES
    assert len(stored_files(cache)) == 2
    assert cache.info().entries == 1
    cache.clear()
    assert stored_files(cache) == []


def test_a_kill_while_making_a_large_file_blocks_nobody(cache):
    assert exit_codes(cache.file, "key", ".gch", die_in_mid_write) == [-signal.SIGKILL]
    assert cache.file("key", ".gch", write_header).read_bytes() == b"header"


def drop_capabilities():
    """Makes this process obey the modes of files, even if it is root's."""
    version_3, this_process, no_capabilities = 0x20080522, 0, (ctypes.c_uint32 * 6)()
    header = (ctypes.c_uint32 * 2)(version_3, this_process)
    assert ctypes.CDLL(None).capset(header, no_capabilities) == 0


def use_read_only(cache):
    drop_capabilities()
    cache.put("new", FILES)
    assert cache.get("new") is None
    assert cache.get("old") == FILES
    assert cache.file("header", ".gch", write_header) is None
    assert not cache.info().writable
    with pytest.raises(CacheError, match=r"Permission denied.*ASC_CACHE_DIR"):
        cache.clear()


def test_a_read_only_cache_still_serves(cache):
    cache.put("old", FILES)
    paths = [cache.directory, *cache.directory.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        assert exit_codes(use_read_only, cache) == [0]
    finally:
        for path in paths:
            path.chmod(0o755)


def test_a_file_in_place_of_the_folder_means_misses(cache):
    cache.directory.write_text("notes")
    cache.put("key", FILES)
    assert cache.get("key") is None
    assert cache.file("key", ".gch", write_header) is None
    assert not cache.info().writable
    assert cache.directory.read_text() == "notes"


def test_the_size_is_bounded_and_what_is_in_use_stays(tmp_path):
    cache = Cache(tmp_path, limit=320_000)
    cache.put("in use", FILES)
    for number in range(400):
        for path in stored_files(cache):  # A file system's clock is too coarse for this loop.
            os.utime(path, (0, path.stat().st_mtime - 1))
        assert cache.get("in use") == FILES
        cache.put(str(number), FILES)
    assert 0 < cache.info().size <= cache.limit
    assert cache.get("0") is None
    assert cache.get("399") == FILES


def test_a_large_file_is_made_once_and_again_when_damaged(cache):
    made = []

    def make(path):
        made.append(path)
        write_header(path)

    path = cache.file("key", ".gch", make)
    assert (cache.file("key", ".gch", make), path.suffix, len(made)) == (path, ".gch", 1)
    path.write_bytes(b"heaver")
    assert cache.file("key", ".gch", make).read_bytes() == b"header"
    assert len(made) == 2


def test_a_large_file_past_the_limit_is_not_kept(tmp_path):
    cache = Cache(tmp_path, limit=10_000)
    assert cache.file("key", ".gch", lambda path: path.write_bytes(bytes(20_000))) is None
    assert cache.info().size <= cache.limit


def test_clear_leaves_the_files_of_others(cache):
    cache.put("key", FILES)
    theirs = [cache.directory / "notes.txt", stored_files(cache)[0].with_name("0" * 64)]
    for path in theirs:
        path.write_text("keep")
    cache.clear()
    assert (cache.info().entries, cache.get("key")) == (0, None)
    assert [path.read_text() for path in theirs] == ["keep", "keep"]


def test_the_folder_is_named_in_either_spelling(monkeypatch, tmp_path):
    monkeypatch.setenv("ASC_CACHE_DIR", "")
    monkeypatch.setenv("PYASC_CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert Cache.default().directory == tmp_path / "asc-sdk"
    monkeypatch.setenv("PYASC_HOME", str(tmp_path))
    assert Cache.default().directory == tmp_path / ".pyasc/asc-sdk"
    monkeypatch.setenv("PYASC_CACHE_DIR", str(tmp_path / "theirs"))
    assert Cache.default().directory == tmp_path / "theirs"
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path / "ours"))
    assert Cache.default().directory == tmp_path / "ours"


@pytest.mark.parametrize(
    ("text", "limit"), [("0", 0), ("4096", 4096), ("500M", 500 << 20), ("2 GiB", 2 << 30)]
)
def test_the_limit_is_read_with_its_unit(monkeypatch, text, limit):
    monkeypatch.setenv("ASC_CACHE_SIZE", text)
    assert Cache.default().limit == limit


def test_a_limit_that_is_no_size_is_refused(monkeypatch):
    monkeypatch.setenv("ASC_CACHE_SIZE", "lots")
    with pytest.raises(CacheError, match=r"ASC_CACHE_SIZE is 'lots'.*500M"):
        Cache.default()
