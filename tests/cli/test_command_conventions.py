"""Every command behaves alike, a new one too."""

import io
import json
import os
import shlex
import sys
import threading
import tomllib
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from asc.cli import main, reference
from asc_runtime import progress
from asc_runtime.toolchain.cc.__main__ import main as asc_cc

ROOT = Path(__file__).parents[2]
CONTEXTS = {each.command_path: each for each in reference.contexts()}
LEAVES = {
    name: each.command for name, each in CONTEXTS.items() if not hasattr(each.command, "commands")
}
COMMANDS = [*CONTEXTS, "asc-cc", "python -m benchmarks"]
PRINT_CODE = {"asc emit", "asc opt", "asc-cc"}
"""What these write is for programs as it is."""

COPY = 'extern "C" __global__ __aicore__ void k(GM_ADDR x) { DataCopy(a, b, 8); }'
OPERATOR = "{op: A, input_desc: [{name: x, type: float}], output_desc: [{name: y, follow: x}]}"
KERNEL = "import asc\n@asc.jit\ndef k():\n    pass\n"


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """The status, the output and the errors of a line. An exception fails the test."""

    def run(line):
        words = shlex.split(line)
        if words[0] == "asc":
            result = CliRunner().invoke(main, words[1:], catch_exceptions=False)
            return result.exit_code, result.stdout, result.stderr
        if words[0] == "asc-cc":
            return asc_cc(words[1:]), *capfd.readouterr()
        monkeypatch.setattr(sys, "argv", words[2:])
        with pytest.raises(SystemExit) as stop:
            pytest.importorskip("benchmarks.__main__").main()
        return stop.value.code, *capfd.readouterr()

    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setenv("ASC_CACHE_DIR", str(tmp_path / "cache"))
    for name, text in (("copy.asc", COPY), ("a.yaml", OPERATOR), ("kernel.py", KERNEL)):
        Path(name).write_text(text)
    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_a_mistake_goes_to_stderr(run, command):
    status, text, _ = run(f"{command} --help")
    assert (status, text) == run(f"{command} -h")[:2]
    assert status == 0
    assert command in text.partition("Example")[2]
    assert "--json" in text or command in PRINT_CODE | (CONTEXTS.keys() - LEAVES.keys())

    status, text, errors = run(f"{command} --no-such-option")
    assert (bool(status), text) == (True, "")
    assert "--no-such-option" in errors


@pytest.mark.parametrize("command", COMMANDS)
def test_the_version_is_the_projects(run, command):
    if not (project := ROOT.resolve() / "pyproject.toml").exists():
        pytest.skip("this is no checkout")
    version = tomllib.loads(project.read_text())["project"]["version"]
    status, text, _ = run(f"{command} --version")
    assert (status, text.splitlines()[0].partition(" (")[2]) == (0, f"asc-sdk) {version}")


@pytest.mark.parametrize("name", CONTEXTS)
def test_each_option_is_explained_and_the_examples_use_no_other(name):
    context = CONTEXTS[name]
    options = [each for each in context.command.params if isinstance(each, click.Option)]
    assert [each.name for each in options if not (each.help or each.hidden)] == []
    if name in LEAVES:
        for line in context.command.epilog.replace("\\\n", "").splitlines():
            if name in line:
                parser = context.command.make_parser(context)
                parser.parse_args(shlex.split(line.split(name)[1]))


@pytest.mark.parametrize("name", LEAVES)
def test_a_missing_or_a_surplus_argument_is_named(run, name):
    arguments = "absent.py -o out" if name in ("asc compile", "asc opgen") else "absent.py"
    status, text, errors = run(f"{name} {arguments} {'--headers .' * name.endswith('check')}")
    assert (bool(status), text) == (True, "")
    assert "absent.py" in errors


def test_what_json_gives(run):
    def parsed(line, status=0):
        found = run(f"{line} --json")
        assert found[0] == status, found
        return json.loads(found[1])

    (problem,) = parsed("asc compile copy.asc --validate-only --soc 310P", status=1)
    assert (problem["check"], problem["place"]) == ("synchronization", "copy.asc:1")
    assert "out/aclnn_a.h" in parsed("asc opgen a.yaml -o out")["files"]
    Path("b.yaml").write_text(OPERATOR.replace("float", "int8"))
    (problem,) = parsed("asc opgen --check-compatible a.yaml b.yaml", status=1)["problems"]
    assert (problem["file"], problem["line"]) == ("b.yaml", 1)
    assert {each["name"]: each["status"] for each in parsed("asc doctor")}["cache"] == "ok"
    assert parsed("asc cache clear")["freed"] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("asc comple", "Did you mean 'compile'?"),
        ("asc emit kernel.py -o kernel.py", "would overwrite kernel.py"),
        ("asc emit kernel.py -o kernel.py/k.cpp", "kernel.py is no folder"),
        ("asc opgen a.yaml -o out --library a.yaml", "would overwrite a.yaml"),
        ("asc emit copy.asc", "`asc compile` builds it"),
        ("asc emit - --soc 950", "Leave those options out"),
        ("asc compile copy.asc --json -o k.o", "--validate-only"),
    ],
)
def test_a_mistake_harms_no_file(run, line, message):
    status, _, errors = run(line)
    assert status
    assert message in errors
    assert Path("kernel.py").read_text() == KERNEL


def test_a_pipe_or_a_link_is_written_to_and_stays(run):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    Path("link").symlink_to("target")
    assert [run(f"asc emit kernel.py -o {each}")[0] for each in ("pipe", "link")] == [0, 0]
    assert b"void k()" in os.read(reader, 1 << 16) == Path("target").read_bytes()
    assert (Path("pipe").is_fifo(), Path("link").is_symlink()) == (True, True)
    os.close(reader)


@pytest.mark.parametrize(("name", "value"), [("ASC_DUMP_PATH", "a.yaml/x"), ("ASC_CHECK", "yes")])
def test_a_wrong_variable_is_named(run, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    status, _, errors = run("asc emit kernel.py")
    assert status == 1
    assert f"{name} is" in errors


def test_long_work_is_shown_on_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if "building" in self.getvalue():
                shown.set()

    shown = threading.Event()
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "FIRST_SECONDS", 0.001)
    monkeypatch.setattr(progress, "LATER_SECONDS", 0.001)
    monkeypatch.setattr("asc.toolchain.compile_file", lambda *_, **__: shown.wait(60))
    main(["compile", __file__, "-o", "unused"], standalone_mode=False)
    assert f"asc: building {__file__} (" in sys.stderr.getvalue()


def test_the_manual_has_each_commands_help():
    def words(text):  # Releases of click differ in their quotes and their wrapping.
        return "".join(filter(str.isalnum, text))

    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert words(page) == words(reference.updated(page)), reference.MARKER
