"""A folder stays whole through a kill, a file that is held open, a full disk and a second run."""

import builtins
import errno
import json
import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from filelock import FileLock

import pcasteps
from pcasteps import OutputError
from pcasteps.data.loading import Upload
from tests.homework.test_remembered import by_name
from tests.homework.test_upgrade import unpacked

pytestmark = pytest.mark.filterwarnings("ignore:.*(didn't record|only hints|use of fork)")
needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

HOMEWORK = pcasteps.generate(roster=["Ann", "Bo"], seed=1, ask="means")
DISK_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "fcntl.flock"}


def grade(folder, mean, **options):
    form = Upload("form.csv", f'name,means\nAnn,"{mean}, 1"\nBo,"1, {mean}"\n'.encode())
    pcasteps.grade(HOMEWORK, form, folder, figures=False, **options)


def one_student(folder):
    pcasteps.generate(folder, roster=[("1", "Ann")], seed=1, ask="means", per_student=True)
    (folder / "students/notes.md").write_text("the teacher's own")


# What was there, and the run that meets trouble.
RUNS = {
    "first run": (Path.mkdir, lambda folder: HOMEWORK.save(folder, "text")),
    "new name and digits": (
        one_student,
        lambda folder: pcasteps.generate(folder, roster=[("1", "Zoë")], digits=2),
    ),
    "hints": (
        lambda folder: grade(folder, 90),
        lambda folder: grade(folder, 80, hints=True, format="text"),
    ),
    "upgrade": (
        lambda folder: unpacked("quiz", folder),
        lambda folder: pcasteps.generate(folder, title="Quiz 2"),
    ),
}


@pytest.fixture(params=RUNS)
def trial(request, tmp_path):
    """A maker of fresh copies of the old folder, the run, and the files before and after it."""
    prepare, run = RUNS[request.param]
    prepare(old := tmp_path / "old")
    numbers = count()

    def copy():
        return shutil.copytree(old, tmp_path / str(next(numbers)))

    run(new := copy())
    return copy, run, by_name(old), by_name(new)


def run_until(step, run, folder):
    steps = count()

    def die_in_time(event, arguments):
        is_read = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if event in DISK_EVENTS and not is_read and next(steps) == step:
            if event == "open" and ".part" in str(arguments[0]):
                Path(arguments[0]).write_text("half a fi")
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(die_in_time)
    run(folder)


@needs_fork
def test_after_a_kill_at_any_step_nothing_is_mixed_and_the_next_run_finishes(trial):
    copy, run, old, new = trial
    records = (".pcasteps-", "assignment.json", "earlier-documents.zip")
    for step in count():
        folder = copy()
        child = multiprocessing.get_context("fork").Process(
            target=run_until, args=(step, run, folder)
        )
        child.start()
        child.join()
        if child.exitcode == 0:
            break
        assert child.exitcode == -signal.SIGKILL
        left = by_name(folder)
        documents = {(name, held) for name, held in left.items() if not name.startswith(records)}
        assert documents <= old.items() or documents <= new.items()
        record = left.get("assignment.json")
        assert record == new.get("assignment.json") or (
            record == old.get("assignment.json") and documents <= old.items()
        )
        run(folder)
        assert by_name(folder) == new and not list(folder.rglob("*.part"))
    assert step > 12


def test_a_run_with_no_options_finishes_what_a_killed_one_began(tmp_path):
    one_student(tmp_path)
    script = (
        "import os, sys, pcasteps\n"
        "def die(event, at):\n"
        "    if event == 'os.rename' and at[1].endswith('solutions.tex'): os._exit(9)\n"
        "sys.addaudithook(die)\n"
        "pcasteps.generate('.', roster=[('1', 'Ann'), ('2', 'Bo')], digits=5, format='latex')"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    pcasteps.generate(tmp_path)
    assert len(list(tmp_path.glob("*/Bo-*"))) == 6 and not list(tmp_path.rglob("*.part"))
    assert "5 decimal places" in (tmp_path / "solutions.tex").read_text()


def test_whichever_file_is_held_open_the_folder_stays_as_it_was(trial, monkeypatch):
    copy, run, old, new = trial
    replace = os.replace

    def as_on_windows(source, target):
        if held in (Path(source), Path(target)):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    for name in old.keys() | new.keys():
        held = (folder := copy()) / name
        if old.get(name) != new.get(name):
            with pytest.raises(OutputError, match=f"{held.name}: .* Close any program"):
                run(folder)
            assert by_name(folder) == old
            held = None
        run(folder)
        assert by_name(folder) == new


@pytest.mark.parametrize(("module", "name"), [(os, "replace"), (builtins, "open")])
@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_ctrl_c_or_a_full_disk_at_any_step_changes_nothing(
    trial, monkeypatch, module, name, trouble
):
    copy, run, old, new = trial
    real = getattr(module, name)

    def failing(*arguments, **keywords):
        done = real(*arguments, **keywords)
        if ".part" in str(arguments) and next(steps) == step:
            if done:
                done.close()
            raise trouble
        return done

    folder = copy()
    monkeypatch.setattr(module, name, failing)
    for step in count():  # noqa: B007
        steps = count()
        try:
            run(folder)
            break
        except (KeyboardInterrupt, OutputError):
            assert by_name(folder) == old
    assert step > 3 and by_name(folder) == new


@pytest.mark.parametrize("name", ["responses.csv", "solutions.txt"])
def test_a_file_that_is_saved_in_the_middle_of_a_run_is_kept(tmp_path, monkeypatch, name):
    HOMEWORK.save(tmp_path)
    before = by_name(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / name).write_text("just typed"))
    with pytest.raises(OutputError, match="changed during this run"):
        pcasteps.generate(tmp_path, roster=["Ann", "Bo", "Cy"], format="text")
    assert by_name(tmp_path) == before | {name: b"just typed"}


def test_a_first_run_that_fails_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: os.stat(tmp_path / "nothing"))  # noqa: PTH116
    with pytest.raises(OutputError):
        HOMEWORK.save(tmp_path / "course/week3")
    assert not list(tmp_path.iterdir())


def at_once(*runs):
    """Each run in a process of its own. All have read the folder before any takes the lock."""
    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(len(runs))

    def child(run):
        acquire = FileLock.acquire
        FileLock.acquire = lambda *a, **k: (barrier.wait(30), acquire(*a, **k))[1]
        try:
            run()
        except OutputError as error:
            os._exit(2 if re.search("another run|would lose", str(error)) else 1)

    children = [context.Process(target=child, args=(run,)) for run in runs]
    for one in children:
        one.start()
    for one in children:
        one.join()
    return [one.exitcode for one in children]


@needs_fork
def test_of_several_assignments_written_at_once_one_gets_the_whole_folder(tmp_path):
    def run(seed, folder=tmp_path / "shared"):
        return lambda: pcasteps.generate(folder, count=3, seed=seed, per_student=True)

    ends = at_once(*map(run, range(4)))
    assert sorted(ends) == [0, 2, 2, 2]
    run(ends.index(0), tmp_path / "alone")()
    assert by_name(tmp_path / "shared") == by_name(tmp_path / "alone")


@needs_fork
def test_of_two_latecomers_added_at_once_none_is_lost_without_a_word(tmp_path):
    def add(name):
        return lambda: pcasteps.generate(tmp_path, roster=["Ann", "Bo", name], new_students=True)

    HOMEWORK.save(tmp_path)
    names = ["Cy", "Di"]
    ends = at_once(*map(add, names))
    add(names[ends.index(2)])()
    variants = json.loads((tmp_path / "assignment.json").read_text())["variants"]
    assert sorted(one["student"]["name"] for one in variants) == ["Ann", "Bo", "Cy", "Di"]


@needs_fork
def test_gradings_at_once_take_turns(tmp_path):
    means = range(50, 56)
    ends = at_once(*(lambda mean=mean: grade(tmp_path / "shared", mean) for mean in means))
    for mean in means:
        grade(tmp_path / str(mean), mean)
    assert 0 in ends and set(ends) <= {0, 2}  # one that finds the gradebook changed stops

    def documents(folder):
        return {name: held for name, held in by_name(folder).items() if "-options-" not in name}

    assert documents(tmp_path / "shared") in [documents(tmp_path / str(mean)) for mean in means]


@needs_fork
def test_of_two_halves_of_a_class_graded_at_once_none_is_lost_without_a_word(tmp_path):
    def run(name):
        form = Upload("form.csv", f'name,means\n{name},"90, 1"\n'.encode())
        return lambda: pcasteps.grade(HOMEWORK, form, tmp_path, figures=False)

    assert sorted(at_once(run("Ann"), run("Bo"))) == [0, 2]


def test_a_run_that_never_lets_go_is_not_waited_for_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr("pcasteps.output.folders.PATIENCE", 0.1)
    with FileLock(tmp_path / ".pcasteps-lock"), pytest.raises(OutputError, match="another run"):
        HOMEWORK.save(tmp_path)
    assert not list(tmp_path.glob("[!.]*"))


def test_a_file_that_would_not_change_is_not_touched(tmp_path):
    one_student(tmp_path)
    before = {path: path.stat().st_ino for path in tmp_path.glob("*/Ann*")}
    pcasteps.generate(tmp_path, roster=[("1", "Ann"), ("2", "Bo")])
    assert len(before) == 3 and before == {path: path.stat().st_ino for path in before}


@pytest.mark.skipif(sys.platform == "win32", reason="it has other permissions and links")
def test_permissions_and_links_are_kept(tmp_path):
    HOMEWORK.save(folder := tmp_path / "week3")
    for name in ("solutions.md", "assignment.json"):
        (folder / name).chmod(0o600)
    sheet, published = folder / "students/questions.md", tmp_path / "published.md"
    sheet.symlink_to(sheet.rename(published))
    pcasteps.generate(folder, title="Week 3")
    assert sheet.is_symlink() and "Week 3" in published.read_text()
    for name in ("solutions.md", "assignment.json"):
        assert (folder / name).stat().st_mode & 0o777 == 0o600


def test_a_ledger_can_name_no_file_outside_its_folder(tmp_path):
    HOMEWORK.save(folder := tmp_path / "week3")
    shutil.copy(folder / "key.md", outside := tmp_path / "key.md")
    sums = json.loads((ledger := folder / ".pcasteps-written").read_text())
    ways = ["../key.md", "students/../../key.md", str(outside), "..\\key.md", "", "\0"]
    ledger.write_text(json.dumps(sums | dict.fromkeys(ways, sums["key.md"])))
    pcasteps.generate(folder)
    assert outside.exists()


def test_copying_the_templates_again_clears_a_killed_run_s_drafts(tmp_path):
    (tmp_path / "steps").mkdir()
    (draft := tmp_path / "steps/.pcasteps-0123456789ab.part").touch()
    pcasteps.copy_templates(tmp_path)
    assert not draft.exists()
