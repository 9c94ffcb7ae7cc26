"""Chooses the sections of `prelude.h` that a module uses."""

import re
from functools import cache
from pathlib import Path

_MACROS = ("hooks", "elements")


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
    """A vector function may call only functions of its own kind, so each kind has a copy."""

    def __init__(self) -> None:
        self.kind = "aicore"
        """That of the function which is being written: `aicore`, `simd` or `simt`."""
        self._used: dict[str, set[str]] = {}

    def use(self, name: str) -> str:
        """Includes a section, and gives the C++ name of what it defines."""
        used = self._used.setdefault(self.kind, set())
        if name not in used:
            used.add(name)
            for need in _sections()[name][0]:
                self.use(need)
        return f"{_namespace(self.kind)}::{name}"

    def paragraphs(self) -> list[str]:
        texts = {name: text for name, (_, text) in _sections().items()}
        found = [texts[m] for m in _MACROS if any(m in used for used in self._used.values())]
        for kind, used in self._used.items():
            qualifier = "__aicore__" if kind == "aicore" else f"__{kind}_callee__"
            own = [texts[name] for name in texts if name in used and name not in _MACROS]
            if own:
                found.append(f"namespace {_namespace(kind)} {{")
                found += (each.replace("__aicore__", qualifier) for each in own)
                found.append(f"}}  // namespace {_namespace(kind)}")
        return found


def _namespace(kind: str) -> str:
    return "python" if kind == "aicore" else f"python_{kind}"
