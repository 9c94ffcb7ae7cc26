"""The table, the JSON, the trace and the page, from Python and from `asc profile`."""

import html.parser
import itertools
import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from manual_pages import code_blocks, page
from timed_kernels import exp_in_place

from asc.cli import main
from asc.testing import profile
from asc_runtime.profiler import recording

COMMENT = '</script><img src=x onerror=alert(1)> [bold]"&'


def launch(tiles=12):
    exp_in_place[2](np.zeros(tiles * 1024, np.float32), tiles * 1024, 1024, 2, 8)


@pytest.fixture(scope="module")
def found():
    return profile(launch)


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= dict(attrs).keys()

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data))


def test_the_table_says_that_it_estimates_and_keeps_source_as_text(found):
    table = " ".join(found.table(lines=1).split())
    assert f"Estimated time: {found.time_us:.4g} us" in table
    assert COMMENT in table
    assert "data_copy" not in table


def test_the_json_has_the_figures(found):
    whole = json.loads(found.json())
    (only,) = whole["launches"]
    assert whole["estimated_time_us"] == only["launch_us"] + only["run_us"] == found.time_us
    assert only["lines"][0]["source"]["text"].endswith(COMMENT)
    assert only["memories"][0]["peak"] == 4 * 4096


def test_the_trace_has_each_call_on_its_pipe_and_none_overlaps_the_next(found):
    events = json.loads(found.trace())["traceEvents"]
    pipes = {each["tid"]: each["args"]["name"] for each in events if each["name"] == "thread_name"}
    assert sorted(pipes.values()) == ["MTE2", "MTE2", "MTE3", "MTE3", "V", "V"]
    for thread, pipe in pipes.items():
        calls = [each for each in events if each["ph"] == "X" and each["tid"] == thread]
        assert [each["name"] for each in calls] == (
            ["exp"] * 48 if pipe == "V" else ["data_copy"] * 6
        )
        for one, other in itertools.pairwise(calls):
            assert round(one["ts"] + one["dur"], 3) <= other["ts"] < found.time_us


def test_the_page_loads_nothing_and_keeps_source_as_text(found):
    parsed = Page(found.html())
    assert not {"img", "link"} & {*parsed.tags}
    assert not {"src", "href", "onerror"} & parsed.attributes
    assert {"canvas", "svg", "circle"} <= {*parsed.tags}
    assert any(tag == "code" and text.endswith(COMMENT) for tag, text in parsed.texts)
    timeline = json.loads(next(text for tag, text in parsed.texts if tag == "script"))
    assert [len(row["spans"]) for row in timeline["slots"][1]] == [48, 6, 6]
    assert any(text.endswith(COMMENT) for _, _, text in timeline["calls"])


def test_a_long_timeline_is_cut_and_says_so_but_the_figures_are_whole(found, monkeypatch):
    monkeypatch.setattr(recording, "SPANS_OF_A_LAUNCH", 20)
    cut = profile(launch)
    assert [len(each.spans) for each in cut[0].tracks] == [10, 10]
    assert cut.json() == found.json()
    assert "left out" in cut.trace()
    assert "left out" not in found.trace()


SCRIPT = """\
import sys, threading
import numpy as np
from 内核 import fill
print("given", sys.argv[1:])
worker = threading.Thread(target=fill[1], args=(np.zeros(64, np.float32),))
worker.start()
worker.join()
raise ValueError("afterwards")
"""
KERNEL = """\
import asc
@asc.jit
def fill(x):
    asc.duplicate(asc.LocalTensor(x.dtype, asc.TPosition.VECCALC, 0, 64), 1.0, 64)  # 填
"""


def test_the_command_reports_what_ran_before_the_script_failed(tmp_path):
    (tmp_path / "my script.py").write_text(SCRIPT, encoding="utf-8")
    (tmp_path / "内核.py").write_text(KERNEL, encoding="utf-8")
    options = ["--json", "-", "--html", tmp_path / "p.html", "--trace", tmp_path / "t.json"]
    command = [sys.executable, "-m", "asc", "profile", *options, tmp_path / "my script.py", "-n"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 1
    assert json.loads(result.stdout)["launches"][0]["kernel"] == "fill"
    for said in ("given ['-n']", "ValueError: afterwards", "内核.py:4", "Estimated time"):
        assert said in result.stderr
    assert "runpy" not in result.stderr
    assert "# 填" in (tmp_path / "p.html").read_text(encoding="utf-8")
    assert "duplicate" in (tmp_path / "t.json").read_text(encoding="utf-8")


def asc_profile(folder, monkeypatch, *arguments):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("asc.runtime.config._choice", None)
    return CliRunner().invoke(main, ["profile", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--html", "absent/p.html"], "absent is not a folder"),
        (["--json", "script.py"], "that of the script too"),
        (["--json", "out", "--trace", "out"], "that of --json too"),
        (["--soc", "Z80"], "not a known chip"),
        ([], "launched no kernel"),
    ],
)
def test_a_mistake_is_named_and_overwrites_nothing(tmp_path, monkeypatch, options, message):
    (tmp_path / "script.py").write_text("pass")
    result = asc_profile(tmp_path, monkeypatch, *options, "script.py")
    assert result.exit_code != 0
    assert message in result.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["pass"]


def test_the_manuals_example_prints_what_it_shows(tmp_path, monkeypatch, untuned):
    script, shown = code_blocks(page("docs/profiling.md"))[:2]
    (tmp_path / "scale.py").write_text(script)
    result = asc_profile(tmp_path, monkeypatch, "scale.py")
    assert (result.stderr + result.stdout).split() == shown.split()
