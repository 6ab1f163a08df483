import os
import shutil
import subprocess
import sys

import pytest

from tests import shared_files

TESTS = """
import pytest

def test_present(shared_file):
    assert shared_file("here.txt").read_text() == "ink"

def test_missing(shared_file):
    shared_file("moved.txt")

def test_skipping_for_another_reason(shared_file):
    pytest.skip()

def test_needing_nothing_shared():
    pytest.skip()
"""


@pytest.mark.parametrize(
    ("ci", "has_folder", "outcome"),
    [
        ("1", True, "2 failed, 1 passed, 1 skipped"),
        ("", True, "1 passed, 3 skipped"),
        ("1", False, "4 skipped"),
    ],
)
def test_only_ci_with_the_folder_forbids_skipping(tmp_path, ci, has_folder, outcome):
    (tests := tmp_path / "clone" / "tests").mkdir(parents=True)
    shutil.copy(shared_files.__file__, tests / "conftest.py")
    (tests / "test_it.py").write_text(TESTS)
    if has_folder:
        (tmp_path / "shared").mkdir()
        (tmp_path / "shared" / "here.txt").write_text("ink")
    command, environment = [sys.executable, "-m", "pytest", "-q"], os.environ | {"CI": ci}
    done = subprocess.run(command, cwd=tests, env=environment, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1].startswith(outcome), done.stdout
