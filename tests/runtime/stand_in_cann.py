"""A folder laid out as CANN is, whose bisheng and linker record how they were called.

What they write is JSON: the texts that went into it. The ACL library is the model's, and so with
STAND_IN_CHIP set the linker builds the last of those texts for the model.
"""

import json
import sys

from asc_runtime.acl.library import model_path

_TOOL = """
import json, os, sys
from pathlib import Path

tool, arguments = Path(sys.argv[0]), sys.argv[1:]
output = Path(arguments[arguments.index("-o") + 1])
inputs = [Path(each) for each in arguments if Path(each).is_file() and Path(each) != output]
texts = []
for each in inputs:
    text = each.read_bytes().decode(errors="replace")
    texts += json.loads(text) if each.suffix == ".o" and text[1:4] != "ELF" else [text]
if log := os.environ.get("STAND_IN_LOG"):
    with open(log, "a") as file:
        print(json.dumps([tool.name, arguments, texts]), file=file)
if any("#error" in each for each in texts):
    output.write_text("half of it")
    sys.exit(f"{inputs[0].name}:1:2: error: 编译失败")
if tool.name == "ld.lld" and (chip := os.environ.get("STAND_IN_CHIP")):
    from asc_runtime.toolchain import BuildOptions, build_kernel

    check = 'asc_sync_address ? (void)0 : __builtin_trap()'
    text = texts[-1].replace("set_ffts_base_addr((unsigned long)asc_sync_address)", check)
    output.write_bytes(build_kernel(text.partition("\\n")[2], [], BuildOptions(chip)))
elif tool.name == "ld.lld":
    output.write_text(json.dumps([each.partition("\\n")[2] for each in texts]))  # With no #line.
else:
    output.write_text(json.dumps(texts))
"""


class StandInCann:
    def __init__(self, home):
        self.home, self.log = home, home / "calls.jsonl"
        self.bisheng = self.add_tool("compiler/ccec_compiler/bin/bisheng")
        self.add_tool("compiler/ccec_compiler/bin/ld.lld")
        for folder in ("compiler/tikcpp/tikcfw", "lib64"):
            (home / folder).mkdir(parents=True)
        (home / "compiler/tikcpp/tikcfw/kernel_operator.h").touch()
        (home / "lib64/libascendcl.so").symlink_to(model_path())

    def add_tool(self, name):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!{sys.executable}{_TOOL}", encoding="utf-8")
        path.chmod(0o755)
        return path

    def calls(self):
        """The name, the arguments and the input texts of each call since it was last asked."""
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        self.log.unlink(missing_ok=True)
        return [*map(json.loads, lines)]


def has_run(arguments, *words):
    """Whether `words` stand together among `arguments`."""
    return any(arguments[at : at + len(words)] == [*words] for at in range(len(arguments)))
