"""The warm path of a launch, in C++."""

from collections.abc import Callable
from typing import TypeAlias

_Place: TypeAlias = tuple[str, int] | None
_Finding: TypeAlias = tuple[str, bool, str, str, str, _Place, _Place, _Place, str]

class AclLibrary:
    def __init__(self, path: bytes, /) -> None: ...

class Kernel:
    def __init__(
        self,
        acl: AclLibrary,
        binary: bytes,
        name: str,
        addresses: list[tuple[str, int, int]],
        borrow: Callable[[object, str], tuple[int, int, bool, object]],
        describe_list: Callable[[tuple[object, ...], str], bytearray],
        soc: str,
        source: bytes,
        auto_sync: bool,
        python: bool,
        /,
    ) -> None: ...
    def launch(
        self, blocks: int, stream: int, packed: bytes, args: tuple[object, ...], check: bool, /
    ) -> tuple[str, list[_Finding]] | None: ...

def describe_dlpack(capsule: object, /) -> tuple[int, int, bool, bool, int, int, int]: ...
