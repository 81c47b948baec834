"""Grading again replaces our own reports, and nothing of the teacher's."""

import json
import re

import pytest

import pcasteps
from pcasteps import OutputError
from pcasteps.cli.main import main
from tests.exercises import by_hand
from tests.exercises.test_folder import contents
from tests.grading.test_review import OPEN, RIGHT, A, table


def grade(folder, name="Student A", **options):
    pcasteps.grade(OPEN, table([name, A, *RIGHT[0]]), folder, **options)


@pytest.mark.parametrize("name", ["gradebook.csv", "feedback/Student-A.md", "summary.md"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_what_the_teacher_wrote_is_not_overwritten(tmp_path, name, is_edited):
    grade(tmp_path) if is_edited else (tmp_path / "feedback").mkdir()
    (tmp_path / name).write_text("a mark put right by hand")
    before = contents(tmp_path)
    with pytest.raises(OutputError, match=f"{'changed after' * is_edited}.* overwritten"):
        grade(tmp_path)
    assert contents(tmp_path) == before


def test_another_assignment_s_marks_are_not_overwritten(tmp_path):
    grade(tmp_path)
    with pytest.raises(OutputError, match="would be overwritten"):
        pcasteps.grade(pcasteps.generate(seed=2), table(["Student A", A, *RIGHT[0]]), tmp_path)


def test_no_report_outlives_its_row_of_the_gradebook(tmp_path):
    def reports():
        return sorted(path.name for path in tmp_path.glob("feedback/*"))

    grade(tmp_path, "Studnet A")
    grade(tmp_path, "Studnet A", format="latex")
    assert reports() == ["Studnet-A.md", "Studnet-A.tex"]
    (tmp_path / "feedback/notes.md").write_text("the teacher's")
    grade(tmp_path)
    assert reports() == ["Student-A.md", "Student-A.tex", "notes.md"]


@pytest.fixture
def regrade(tmp_path):
    """Grades a wrong first eigenvalue, and says which reports give the true one away."""
    assignment = pcasteps.generate(tmp_path, roster=["Ann"], seed=1, level="hard")
    true = by_hand.answers(assignment.variants[0].rows, "none")["eigenvalues"][0]
    (tmp_path / "form.csv").write_text('name,eigenvalues\nAnn,"900, 1"\n')

    def is_in(text):
        return any(abs(float(number) - true) < 0.006 for number in re.findall(r"\d+\.\d+", text))

    def run(*options, status=0):
        files = [tmp_path, tmp_path / "form.csv", "-o", tmp_path / "marked", "--no-figures"]
        assert main(["grade", *map(str, files), *options]) == status
        reports = (tmp_path / "marked/feedback").iterdir()
        return {path.suffix: is_in(path.read_text("utf-8")) for path in reports}

    return run


def test_hints_reach_every_format_and_stay_until_they_are_turned_off(regrade):
    assert regrade() == {".md": True}
    assert regrade("--hints", "--format=html") == {".md": False, ".html": False}
    assert regrade("--format=json") == {".md": False, ".html": False, ".json": False}
    assert regrade("--no-hints") == {".md": True, ".html": True, ".json": True}
    assert regrade("--reset", "--hints", "--format=text") == {".txt": False}
    assert regrade("--reset") == {".md": True}


def test_hints_that_were_not_asked_for_again_are_pointed_out(regrade, capsys):
    regrade("--hints")
    assert "--no-hints" not in capsys.readouterr().err
    regrade()
    assert "--no-hints" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["Ann.md", "Ann.docx"])
@pytest.mark.parametrize("options", [[], ["--reset"]])
def test_hints_never_go_beside_an_edit_or_a_copy_of_a_full_report(regrade, tmp_path, name, options):
    regrade()
    reports = tmp_path / "marked/feedback"
    (reports / name).write_bytes((reports / "Ann.md").read_bytes() + b"See me.")
    before = contents(tmp_path)
    regrade("--hints", "--format=html", *options, status=2)
    assert contents(tmp_path) == before
    (reports / name).rename(tmp_path / name)
    assert not any(regrade("--hints", "--format=html", *options).values())


@pytest.mark.parametrize("place", ["students", "students/marked", "marked/feedback"])
def test_no_answers_are_written_where_files_are_handed_out(regrade, tmp_path, capsys, place):
    regrade("--hints")
    before = contents(tmp_path)
    regrade("-o", str(tmp_path / place), status=2)
    assert main(["generate", "-o", str(tmp_path / place)]) == 2
    assert capsys.readouterr().err.count("which is handed out") == 2
    assert contents(tmp_path) == before


def test_reports_have_the_sheets_notation_unless_they_are_given_their_own(regrade, tmp_path):
    report = tmp_path / "marked/feedback/Ann.md"
    pcasteps.generate(tmp_path, notation="eigenvalue=k")
    regrade()
    assert "k_1" in report.read_text("utf-8") and "lambda" not in report.read_text("utf-8")
    regrade("--notation=eigenvalue=h")
    regrade()
    assert "h_1" in report.read_text("utf-8") and "k_1" not in report.read_text("utf-8")


@pytest.mark.parametrize("damage", ["", "[]", json.dumps({"formats": {"rtf": {}}})])
def test_damaged_options_are_named_and_can_be_given_afresh(regrade, tmp_path, capsys, damage):
    regrade("--hints")
    next(tmp_path.glob("marked/.pcasteps-options-*")).write_text(damage)
    assert regrade(status=2) == {".md": False}
    assert "--reset" in capsys.readouterr().err
    assert regrade("--reset") == {".md": True}
