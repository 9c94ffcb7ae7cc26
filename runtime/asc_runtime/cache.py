"""A bounded store of build results on disk, which any number of processes may share.

Nothing is changed in place: a file is written under a temporary name and then renamed, and it is
checked against a checksum when it is read. So the worst that a crash, a full disk or a read-only
folder can cause is a miss.
"""

import contextlib
import json
import os
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from asc_runtime.environment import setting
from asc_runtime.files import PARTIAL_SUFFIX, replacing
from asc_runtime.fingerprint import digest

DEFAULT_LIMIT = 1 << 30

# Entries are spread over shards, each bounded by itself, so that a write scans one shard only.
_SHARDS = "0123456789abcdef"
_SIZE = re.compile(r"(\d+)\s*(?:([KMGT])i?)?B?", re.IGNORECASE)
# The folder is the user's choice and may hold other things. Only such names are ever removed.
_OWN_NAME = re.compile(r"[0-9a-f]{64}\.asc-cache(\..+)?")


class CacheError(Exception):
    """The cache is misconfigured, or cannot be cleared."""


@dataclass(frozen=True)
class CacheInfo:
    """What a cache holds. Sizes are in bytes."""

    directory: Path
    entries: int
    size: int
    limit: int
    writable: bool


@dataclass(frozen=True)
class Cache:
    """Holds at most `limit` bytes under `directory`, and drops the least recently used first."""

    directory: Path
    limit: int = DEFAULT_LIMIT

    @classmethod
    def default(cls) -> Self:
        """The cache that `ASC_CACHE_DIR` and `ASC_CACHE_SIZE` describe, or the user's own."""
        directory = setting("CACHE_DIR")
        if directory is None and (home := os.environ.get("PYASC_HOME")):
            directory = f"{home}/.pyasc/asc-sdk"  # Beside pyasc's own, which has another layout.
        elif directory is None:
            import platformdirs  # Slow to import.

            directory = platformdirs.user_cache_dir("asc-sdk")
        size = setting("CACHE_SIZE")
        limit = DEFAULT_LIMIT if size is None else _parse_size(size)
        return cls(Path(directory).expanduser().absolute(), limit)

    def get(self, key: str) -> dict[str, bytes] | None:
        """The files stored under `key`, or None if they are absent or damaged."""
        path = self._entry_path(key)
        try:
            checksum, _, body = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != digest(key, body).encode():
            return None
        _mark_used(path)
        index = body[: body.index(b"\n") + 1]
        files, start = {}, len(index)
        for name, size in json.loads(index).items():
            files[name] = body[start : start + size]
            start += size
        return files

    def put(self, key: str, files: Mapping[str, bytes]) -> None:
        """Stores `files` under `key`, if the folder can be written."""
        index = json.dumps({name: len(data) for name, data in files.items()})
        body = b"".join([index.encode(), b"\n", *files.values()])
        path = self._entry_path(key)
        with contextlib.suppress(OSError), replacing(path) as partial:
            partial.write_bytes(digest(key, body).encode() + b"\n" + body)
        _trim(path.parent, self.limit // 2 // len(_SHARDS))

    def file(self, key: str, suffix: str, make: Callable[[Path], None]) -> Path | None:
        """A large file that a tool reads by path. On a miss, `make` writes it to a given path.

        The result is None when the file cannot be kept, or another process is making one: the
        caller then does without, and never waits.
        """
        path = self._large_files / f"{digest(key)}.asc-cache{suffix}"
        if self._is_intact(key, path):
            return path

        import filelock  # Slow to import.

        try:
            self._large_files.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self._large_files / "lock", timeout=0):
                with replacing(path) as partial:
                    make(partial)
                    self.put(key, {"checksum": _checksum(partial)})
                _trim(self._large_files, self.limit // 2)
        except OSError:  # filelock.Timeout is one.
            return None
        return path if path.exists() else None

    def discard(self, key: str) -> None:
        """Forgets what is stored under `key`."""
        with contextlib.suppress(OSError):
            self._entry_path(key).unlink()

    def info(self) -> CacheInfo:
        """Counts what is stored."""
        files = [file for folder in self._folders for file in _scan(folder)]
        return CacheInfo(
            self.directory,
            entries=sum(not path.endswith(PARTIAL_SUFFIX) for path, _ in files),
            size=sum(status.st_size for _, status in files),
            limit=self.limit,
            writable=self.is_writable,
        )

    def clear(self) -> None:
        """Removes all that is stored, and nothing else."""
        try:
            for folder in self._folders:
                for path, _ in _scan(folder):
                    Path(path).unlink(missing_ok=True)
        except OSError as error:
            raise CacheError(
                f"cannot remove {error.filename}: {error.strerror}. "
                "Make the folder writable, or name another in ASC_CACHE_DIR."
            ) from None

    @property
    def is_writable(self) -> bool:
        """Whether the folder can be written, or else made."""
        nearest = next(filter(os.path.exists, (self.directory, *self.directory.parents)))
        return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)

    @property
    def _large_files(self) -> Path:
        return self.directory / "large"

    @property
    def _folders(self) -> list[Path]:
        return [self._large_files, *(self.directory / shard for shard in _SHARDS)]

    def _entry_path(self, key: str) -> Path:
        name = digest(key)
        return self.directory / name[0] / f"{name}.asc-cache"

    def _is_intact(self, key: str, path: Path) -> bool:
        try:
            intact = self.get(key) == {"checksum": _checksum(path)}
        except OSError:
            return False
        _mark_used(path)
        return intact


def _parse_size(text: str) -> int:
    match = _SIZE.fullmatch(text.strip())
    if match is None:
        raise CacheError(f"ASC_CACHE_SIZE is {text!r}, which is no size. Write it as 500M or 2G.")
    number, unit = match.groups("B")
    return int(number) << 10 * "BKMGT".index(unit.upper())


def _checksum(path: Path) -> bytes:
    # A CRC is several times faster than a digest, and this is paid for each use of a large file.
    crc = 0
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(1 << 18):
            crc = zlib.crc32(chunk, crc)
        return f"{file.tell()} {crc}".encode()


def _mark_used(path: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(path)


def _scan(folder: Path) -> list[tuple[str, os.stat_result]]:
    """Our files in `folder`, with those that killed writers left behind."""
    files = []
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _OWN_NAME.fullmatch(entry.name):
                with contextlib.suppress(FileNotFoundError):
                    files.append((entry.path, entry.stat()))
    return files


def _trim(folder: Path, limit: int) -> None:
    size = 0
    for path, status in sorted(_scan(folder), key=lambda file: -file[1].st_mtime_ns):
        size += status.st_size
        if size > limit:
            with contextlib.suppress(OSError):
                Path(path).unlink()
