import json

import pytest
from typer.testing import CliRunner

from webapp.cli import app


def convert(*arguments, stdin=None):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], input=stdin)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "2.csv").write_text("x,y\n2,0\n")
    (tmp_path / "10.csv").write_text("x,y\n10,0\n")
    (tmp_path / "more" / "no suffix").write_text("<ink><trace>30 0</trace></ink>")
    (tmp_path / "README.md").write_text("Ink from the pilot.")
    (tmp_path / "._2.csv").write_bytes(b"\0\5\26\7")
    return tmp_path


def test_a_folder_stands_for_its_ink_without_the_output(folder):
    for _ in range(2):
        done = convert(folder, folder / "all.jsonl")
    lines = (folder / "all.jsonl").read_text().splitlines()
    assert [json.loads(line)["strokes"][0]["x"] for line in lines] == [[2], [10], [30]]
    assert done.stderr.startswith(f"Skipped {folder / 'README.md'}")


def test_one_bad_file_means_no_output(folder):
    (folder / "3.csv").write_text("x,y\n1,oops")
    done = convert(folder, folder / "all.inkml")
    assert (done.exit_code, list(folder.glob("*.inkml"))) == (1, [])
    assert "3.csv, line 2: y is 'oops'" in done.stderr


def test_pipes():
    done = convert("-", "-", "--to", "inkml", stdin="x;y\n1,5;2")
    assert ">1.5 2</trace>" in done.stdout


def test_a_forgotten_output_does_not_cost_an_input(folder):
    (folder / "3.csv").write_text("x,y\n3,0\n")
    wildcard = sorted(folder.glob("[0-9]*.csv"))
    assert "--force" in convert(*wildcard).stderr
    assert wildcard[-1].read_text() == "x,y\n3,0\n"
    assert convert(*wildcard, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("source", "out", "cause"),
    [
        ("2.csv", "a.png", "use .jsonl"),
        ("2.csv", "gone/a.csv", "cannot write"),
        ("gone", "a.csv", "gone: "),
    ],
)
def test_errors(folder, source, out, cause):
    done = convert(folder / source, folder / out)
    assert done.exit_code == 1
    assert cause in json.loads(done.stderr)["error"]["message"]
