"""The examples that the README and the manual show."""

import re
from pathlib import Path

ROOT = Path(__file__).absolute().parents[1]


def page(path):
    return (ROOT / path).read_text(encoding="utf-8")


def code_blocks(text, language=r"\w+"):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


def first_example(path):
    return code_blocks(page(path), "python")[0]
