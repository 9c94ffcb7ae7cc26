"""The manual's examples give the very messages that it shows."""

import re
import runpy

import numpy as np
import pytest
from manual_pages import code_blocks, page

import asc
from asc_runtime.diagnostics import Kind

PAGE = page("docs/checker.md")
SHARED = code_blocks(PAGE, "python")[0]
SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##)", PAGE, re.DOTALL | re.MULTILINE))
EXAMPLES = {kind: text for kind, text in SECTIONS.items() if "```python" in text}


def fault_of(example, folder):
    path = folder / "example.py"
    path.write_text(f"{SHARED}\n\n{example}", encoding="utf-8")
    kernel = runpy.run_path(str(path))["kernel"]
    with pytest.raises(asc.KernelError) as caught:
        kernel[2](np.zeros(256, np.float32), 64)
    return str(caught.value).replace(str(path), path.name)


def test_every_kind_has_an_example():
    assert set(EXAMPLES) == set(Kind)


@pytest.mark.parametrize("kind", EXAMPLES)
def test_an_example_gives_its_message(kind, tmp_path, strict):
    example, message = code_blocks(EXAMPLES[kind])
    assert message.startswith(f"{kind}: ")
    assert fault_of(example, tmp_path).split() == message.split()
