"""Chooses the sections of `prelude.h` that a module uses."""

import re
from functools import cache
from pathlib import Path


@cache
def _sections() -> dict[str, tuple[list[str], str]]:
    """Each section's needs and text, in the file's order."""
    text = Path(__file__).with_name("prelude.h").read_text(encoding="utf-8")
    _, *parts = re.split(r"^// section: (.*)\n", text, flags=re.MULTILINE)
    headings = (heading.split() for heading in parts[::2])
    return {
        name: (needs, body.strip())
        for (name, *needs), body in zip(headings, parts[1::2], strict=True)
    }


class Prelude:
    def __init__(self) -> None:
        self._used: set[str] = set()

    def use(self, name: str) -> str:
        """Includes a section, and gives the C++ name of what it defines."""
        if name not in self._used:
            self._used.add(name)
            for need in _sections()[name][0]:
                self.use(need)
        return f"python::{name}"

    def paragraphs(self) -> list[str]:
        if not self._used:
            return []
        used = {name: text for name, (_, text) in _sections().items() if name in self._used}
        macros = [used.pop("hooks")] if "hooks" in used else []
        if not used:
            return macros
        return [*macros, "namespace python {", *used.values(), "}  // namespace python"]
