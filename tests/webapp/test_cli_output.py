"""What the commands write: to files, and to standard output."""

import json
import os
import re
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from algorithms.methods import CORNER_FINDERS
from tests.algorithms.study_ink import write_ink, writer_samples
from tests.harness.server import STROKEWISE
from webapp.cli import app
from webapp.cli.common import name_of
from webapp.cli.progress import counted

WRITING = ["train dollar --out", "train css --out", "evaluate --report", "analyze --report"]
SAMPLES = [replace(one, label="mark") for one in writer_samples("a", ["line", "circle"])]


def run(command, stdin=None):
    return CliRunner().invoke(app, command.split(), input=stdin, catch_exceptions=False)


@pytest.fixture(autouse=True)
def ink(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_ink(tmp_path / "ink.jsonl", SAMPLES)


@pytest.mark.parametrize("command", WRITING)
@pytest.mark.parametrize("source", [".", "other.jsonl"], ids=["folder", "forgotten output"])
def test_ink_that_is_not_named_as_an_input_is_spared_too(command, source, ink):
    before = write_ink(Path("other.jsonl"), SAMPLES).read_bytes()
    assert "would replace the ink" in run(f"{command} ink.jsonl {source}").stderr
    assert ink.read_bytes() == before


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("command", WRITING)
@pytest.mark.parametrize("out", ["pipe", "-"])
def test_only_plain_files_are_written(command, out):
    os.mkfifo("pipe")
    assert run(f"{command} {out} ink.jsonl").exit_code == 2
    assert Path("pipe").is_fifo()
    assert not Path("-").exists()


def test_a_model_is_replaced_by_a_model_but_not_by_a_report():
    assert [run("train dollar ink.jsonl --out mine").exit_code for _ in range(2)] == [0, 0]
    assert "replace the model" in run("evaluate ink.jsonl --primitives mine --report mine").stderr


def test_a_model_cannot_hide_behind_a_method_of_its_name():
    assert "try css.model" in run("train css ink.jsonl --out css").stderr


def test_a_report_in_the_folder_of_ink_can_be_made_again():
    assert [run("evaluate . --report out.html").exit_code for _ in range(2)] == [0, 0]


def test_a_report_takes_its_old_tables_with_it():
    Path("out.html").write_text('<a download="writers.csv" href="">')
    Path("out-csv").mkdir()
    for name in ("writers.csv", "notes.csv"):
        Path("out-csv", name).write_text("a,b")
    progress = run("analyze ink.jsonl --report out.html --splits 2").stderr
    assert "Analysing: 100%" in progress
    assert not Path("out-csv/writers.csv").exists()
    assert Path("out-csv/notes.csv").exists()
    page = Path("out.html").read_text(encoding="utf-8")
    assert '<a download="splits.csv"' in page
    assert "<code>writer</code>" in page


def test_a_blocked_folder_of_tables_is_refused_before_the_work():
    Path("out-csv").touch()
    assert "--csv" in run("analyze ink.jsonl --report out.html").stderr
    assert not Path("out.html").exists()


def test_a_long_label_wraps_in_a_report_and_stays_text(ink):
    write_ink(ink, [replace(one, label="<b>" + "long " * 9) for one in SAMPLES])
    run("evaluate ink.jsonl --report out.html")
    assert '<span class="long">&lt;b&gt;long' in Path("out.html").read_text(encoding="utf-8")


def test_a_report_names_any_source_briefly(tmp_path):
    assert name_of([Path(), Path("-")]) == f"{tmp_path.name}, standard input"
    assert name_of([Path(f"logs/{n}.xml") for n in range(300)]) == "0.xml and 299 more"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["recognize ink.jsonl", "features ink.jsonl"])
def test_a_full_disk_is_one_plain_error(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*STROKEWISE, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, json.loads(done.stderr)["error"]["code"]) == (1, "unwritable_file")


def test_a_narrow_code_page_does_not_stop_the_table(ink):
    write_ink(ink, [replace(SAMPLES[0], id="三")])
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert rb"\u4e09" in subprocess.check_output([*STROKEWISE, "recognize", ink], env=narrow)


def test_columns_line_up_under_long_and_wide_ids(ink):
    write_ink(ink, [replace(SAMPLES[0], id=name) for name in ("u" * 36, "三角")])
    header, long, wide = run("recognize ink.jsonl").stdout.splitlines()
    assert header.index("PRIMITIVE") == long.index("line") == wide.index("line") + 2


def test_the_table_names_a_shape_of_several_strokes():
    corners = [0, 200, 200 + 120j, 120j, 0]
    sides = [
        [corners[i] + (corners[i + 1] - corners[i]) * n / 20 for n in range(21)] for i in range(4)
    ]
    strokes = [{"x": [p.real for p in side], "y": [p.imag for p in side]} for side in sides]
    last = run("recognize -", json.dumps({"strokes": strokes})).stdout.splitlines()[-1]
    assert last.split()[1:4] == ["0+1+2+3", "-", "rectangle"]


def test_what_was_passed_over_is_said(ink):
    Path("none").mkdir()
    assert "none holds no samples" in run("recognize none").stderr
    assert "the ink names 'a'" in run("train css ink.jsonl --writer A --out m").stderr
    write_ink(ink, [SAMPLES[0], replace(SAMPLES[1], label=None)])
    assert "no label or no ink: 1" in run("train dollar ink.jsonl --out m").stderr


def test_the_count_on_a_terminal_ends_at_the_total(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert len(list(counted((n for n in range(73)), "Samples"))) == 73
    assert "  73" in capsys.readouterr().err.split("\r")[-1]


def test_an_empty_name_is_not_the_default():
    assert "unknown_method" in run("recognize ink.jsonl --corners=").stderr


@pytest.mark.parametrize("name", ["CSV", ".csv"])
def test_a_format_may_be_typed_as_a_suffix(name):
    assert (
        run(f"convert ink.jsonl - --to {name}").stdout == run("convert ink.jsonl - --to csv").stdout
    )


def test_help_is_whole_and_free_of_python():
    assert not re.search(r"\w\.\.\.$", run("--help").stdout + run("train --help").stdout, re.M)
    assert not re.search(r"[<{]", run("convert --help").stdout)


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs/methods.md").read_text(encoding="utf-8")
    tunable = [one.settings for one in CORNER_FINDERS.values() if hasattr(one, "settings")]
    settings = [field for record in tunable for field in fields(record)]
    assert [one.name for one in settings if f"`{one.name}`" not in manual] == []
    assert all(f"\n| {one.metadata['origin']} |" in manual for one in settings)
