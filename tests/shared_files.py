"""Other people's ink and files, which are not ours to distribute, lie in ../shared if anywhere."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared_file():
    """`shared_file("formats/srl/sousa.xml")` is its path. Without it, the test is skipped."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"{SHARED / name} is not here")
        return SHARED / name

    return find


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where CI has the folder, a test that needs it may not skip, whatever the reason."""
    report = yield
    is_required = os.environ.get("CI") and SHARED.is_dir() and "shared_file" in item.fixturenames
    if is_required and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI has {SHARED}, so this test may not skip. {report.longrepr[2]}"
    return report
