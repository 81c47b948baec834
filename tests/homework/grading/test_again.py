"""Grading again replaces our own reports, and nothing of the teacher's."""

import csv
import json
import re

import pytest

import pcasteps
from pcasteps import OptionError, OutputError
from pcasteps.cli.main import main
from tests.homework import by_hand
from tests.homework.grading.test_review import OPEN, RIGHT, ROSTERED, A, B, table
from tests.homework.test_folder import contents


def grade(folder, name="Student A", **options):
    pcasteps.grade(OPEN, table([name, A, *RIGHT[0]]), folder, **options)


@pytest.mark.parametrize("name", ["feedback/Student-A.md", "summary.md"])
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
    with pytest.warns(match='"Studnet A" has gone, and "Student A" has the same variant and mark'):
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
        reports = (tmp_path / "marked/feedback").glob("Ann.*")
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


@pytest.mark.parametrize(
    "name", ["build/Ann.tex", "Ann copy.tex", "Copy of ANN.docx", "ann/page 1.png", "all.pdf"]
)
@pytest.mark.parametrize("first", [[], ["--hints"]])
def test_whenever_hints_are_on_a_copy_is_found_anywhere_in_feedback(regrade, tmp_path, name, first):
    regrade(*first)
    (copy := tmp_path / "marked/feedback" / name).parent.mkdir(exist_ok=True)
    copy.write_text("from the full report")
    before = contents(tmp_path)
    regrade(*([] if first else ["--hints"]), status=2)
    assert contents(tmp_path) == before
    regrade("--no-hints")


def test_other_files_may_stay_beside_hints(regrade, tmp_path):
    regrade()
    others = [tmp_path / "marked/feedback" / n for n in ("planning.md", "._Ann.md", "Thumbs.db")]
    for path in others:
        path.touch()
    assert regrade("--hints") == {".md": False} and all(path.exists() for path in others)


@pytest.mark.parametrize("place", ["students/s.md", "students/more/s.md", "marked/feedback/s.md"])
def test_a_single_document_is_handed_out_only_if_it_has_no_answers(regrade, tmp_path, place):
    regrade("--hints")
    (path := tmp_path / place).parent.mkdir(exist_ok=True)
    assignment, points = pcasteps.generate(tmp_path), [(1, 2), (3, 4), (5, 9)]
    solution, before = pcasteps.solve(points), contents(tmp_path)
    report, hinted = (pcasteps.check(points, "mean = (1, 1)", hints=on) for on in (False, True))
    for document in (solution, report, assignment.key(), assignment.solutions()):
        with pytest.raises(OutputError, match="which is handed out"):
            document.save(path)
    assert contents(tmp_path) == before
    for document, look in ((assignment.questions(), {}), (hinted, {}), (solution, {"blanks": 1})):
        document.save(path, **look)
        assert path.read_text("utf-8") == document.render(**look)


def test_a_folder_that_is_only_named_students_takes_a_solution(tmp_path):
    (path := tmp_path / "students/s.md").parent.mkdir()
    assert main(["solve", "--points", "(1,2) (3,4) (5,9)", "--no-figures", "-o", str(path)]) == 0
    assert path.exists()


def scores(folder):
    with (folder / "gradebook.csv").open(encoding="utf-8-sig") as book:
        return {row["student"]: row["score"] for row in csv.DictReader(book)}


def test_the_attempt_that_counts_is_kept(tmp_path):
    form = table(["Ann", A, *RIGHT[0]], ["Ann", A, "900, 900", *[""] * (len(RIGHT[0]) - 1)])
    for options, score in [
        ({"attempt": "best"}, "6"),
        ({"format": "html"}, "6"),
        ({"attempt": "last"}, "0"),
        ({}, "0"),
        ({"attempt": "first"}, "6"),
        ({"reset": True}, "0"),
        ({"attempt": "best"}, "6"),
    ]:
        pcasteps.grade(OPEN, form, tmp_path, figures=False, **options)
        assert float(scores(tmp_path)["Ann"]) == float(score)
    with pytest.raises(OptionError, match="count the best attempt, and these count the last"):
        pcasteps.grade(OPEN, form).save(tmp_path)
    pcasteps.grade(OPEN, form, attempt="last").save(tmp_path)
    assert float(scores(tmp_path)["Ann"]) == 0


@pytest.mark.parametrize("assignment", [ROSTERED, OPEN])
@pytest.mark.parametrize("options", [{}, {"reset": True}])
def test_a_latecomer_s_file_alone_takes_nobody_s_mark(tmp_path, assignment, options):
    early, late = ["Alpha", A, *RIGHT[0]], ["Beta", B, *RIGHT[1]]
    pcasteps.grade(assignment, table(early), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(OutputError, match=r'"Alpha" would lose the mark .* drop_marks=True'):
        pcasteps.grade(assignment, table(late), tmp_path, **options)
    assert contents(tmp_path) == before
    pcasteps.grade(assignment, table(early, late), tmp_path, **options)
    assert scores(tmp_path)["Alpha"] and scores(tmp_path)["Beta"]
    pcasteps.grade(assignment, table(late), tmp_path, drop_marks=True)
    assert not scores(tmp_path).get("Alpha")
    with pytest.raises(OutputError, match='"Beta" would lose'):
        pcasteps.grade(assignment, table(early), tmp_path)


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ([("Ann", 0), ("Bo", 0)], [("Cy", 0)]),  # one variant, and the same marks
        ([("Ann", 0), ("Ann", 1)], [("Ann", 1)]),  # namesakes
        ([("=Zoë", 0)], [("Cy", 1)]),
    ],
)
def test_one_student_s_mark_stands_in_for_no_more_than_one(tmp_path, early, late):
    def form(rows):
        return table(*([name, (A, B)[k], *RIGHT[k]] for name, k in rows))

    pcasteps.grade(OPEN, form(early), tmp_path)
    with pytest.raises(OutputError, match="would lose the mark"):
        pcasteps.grade(OPEN, form(late), tmp_path)
    pcasteps.grade(OPEN, form(late + early), tmp_path)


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
