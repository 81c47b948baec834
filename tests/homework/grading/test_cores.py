"""A long run that is shared between cores gives what one core gives."""

import csv
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pcasteps
from tests.homework import by_hand

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


def test_the_files_are_the_same(tmp_path):
    assignment = pcasteps.generate(tmp_path / "one", count=50, seed=1, format="moodle")
    with (tmp_path / "form.csv").open("w", newline="") as file:
        rows = [["variant", "matrix"]]
        for k, variant in enumerate(assignment.variants):
            worked = by_hand.answers(variant.rows, "none" if k % 9 else "n")
            rows.append([variant.code, *by_hand.cells(worked, ["matrix"])])
        csv.writer(file).writerows(rows)
    pcasteps.grade(assignment, tmp_path / "form.csv", tmp_path / "one", figures=False)
    script = (
        "import pcasteps; "
        "made = pcasteps.generate('two', count=50, seed=1, format='moodle', cores=2); "
        "pcasteps.grade(made, 'form.csv', 'two', figures=False, cores=2)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    one, two = (
        {path.name: path.read_bytes() for path in (tmp_path / name).rglob("*.*")}
        for name in ("one", "two")
    )
    assert one == two and len(one) == 61


def test_a_killed_run_leaves_no_file_and_no_process(tmp_path):
    script = "import pcasteps; pcasteps.generate('out', count=2000, format='moodle', cores=2)"
    run = subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE)
    while run.poll() is None and not Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text():
        time.sleep(0.02)
    run.kill()
    run.communicate(timeout=20)  # the pipe stays open for as long as any fork lives
    assert run.returncode == -signal.SIGKILL and not list(tmp_path.iterdir())
