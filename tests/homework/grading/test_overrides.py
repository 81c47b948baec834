"""The teacher's own marks: typed in a spreadsheet, kept, shown, and never lost or guessed at."""

import csv
import json
import os
import re
import shutil
from hashlib import sha256
from io import StringIO
from itertools import count

import pytest

import pcasteps
from pcasteps import InputError, OutputError
from pcasteps.cli.main import main
from tests.homework import by_hand
from tests.homework.grading.test_review import OPEN, RIGHT, A, B, table
from tests.homework.test_folder import contents
from tests.samples import ROOT

PEOPLE = [("007", "Zoë"), ("202712345678", "王小明"), ("202712345679", "李小龙"), ("12", "=Bo")]
CLASS = pcasteps.generate(roster=PEOPLE, seed=1, divisor="n-1")
ZOE, WANG, LI, BO = (id for id, _ in PEOPLE)


def response(k, **changed):
    """Right, but for the share of variance."""
    variant = CLASS.variants[k]
    cells = by_hand.cells(by_hand.answers(variant.rows), CLASS.asked)
    answers = dict(zip(CLASS.asked, cells, strict=True)) | {"explained": "0.01"} | changed
    return [variant.student.id, variant.code, *answers.values()]


ON_TIME = [response(k) for k in range(3)]


def grade(folder, rows=ON_TIME, assignment=CLASS, **options):
    options = {"format": "json", "figures": False} | options
    return pcasteps.grade(assignment, table(*rows), folder, **options)


def rows_in(path):
    return list(csv.DictReader(StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def book(folder, column="score"):
    return {row["student"]: row[column] for row in rows_in(folder / "gradebook.csv")}


def save(folder, rows, encoding="utf-8", **dialect):
    writer = csv.DictWriter(text := StringIO(), {k: 0 for row in rows for k in row}, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    (folder / "gradebook.csv").write_bytes(text.getvalue().encode(encoding, "replace"))


def edit(folder, who, **cells):
    rows = rows_in(folder / "gradebook.csv")
    save(folder, [row | cells if row["student"] == who else row for row in rows])


def add_line(folder, text):
    with (folder / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write(text + "\n")


def report(folder, name, ending="json"):
    return next(folder.glob(f"feedback/{name}*.{ending}")).read_text("utf-8")


@pytest.fixture
def marked(tmp_path):
    grade(tmp_path)
    return tmp_path


def test_a_class_through_an_override_a_latecomer_and_new_weights(tmp_path):
    def regrade(*rows):
        (tmp_path / "form.csv").write_bytes(table(*rows).content)
        places = [tmp_path, tmp_path / "form.csv", "-o", marked]
        assert main(["grade", *map(str, places), "--hints", "--no-figures"]) == 0
        return list(book(marked).values())

    marked = tmp_path / "marked"
    pcasteps.generate(tmp_path, roster=PEOPLE, seed=1, divisor="n-1")
    assert regrade(*ON_TIME) == ["5", "5", "5", ""]
    edit(marked, ZOE, explained="0.5", comment="Right method.")
    assert regrade(*ON_TIME) == ["5.5", "5", "5", ""]
    assert regrade(*ON_TIME, response(3)) == ["5.5", "5", "5", "5"]
    assert not any(book(marked, "review").values())

    ask = "means=0,matrix=3,eigenvalues,vectors,explained=2"
    assert main(["generate", "-o", str(tmp_path), "--ask", ask, "--follow-through=half"]) == 0
    with pytest.raises(pcasteps.InputError, match=r"0\.5 was given out of 1, and explained is now"):
        pcasteps.grade(tmp_path, tmp_path / "form.csv", marked)
    lines = (marked / "overrides.csv").read_text("utf-8")
    (marked / "overrides.csv").write_text(re.sub(r"\d+/\d+ #\w+", "", lines), "utf-8")
    assert regrade(*ON_TIME, response(3)) == ["6.5", "6", "6", "6"]
    assert "earns half marks" in (tmp_path / "students/questions.md").read_text("utf-8")
    assert "earns half its mark" in (tmp_path / "key.md").read_text("utf-8")
    assert book(marked, "overridden")[ZOE] == "explained was 0"
    text, review = report(marked, "Zoë", "md"), (marked / "review.md").read_text("utf-8")
    assert "6.5 out of 8" in text and "The marking rule gave 0." in text and "Right method." in text
    assert "Right method." in review
    assert "the mean is 6.12" in (marked / "summary.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_spreadsheet_may_sort_reformat_and_add_to_it(marked, encoding, delimiter):
    rows = rows_in(marked / "gradebook.csv")[::-1]
    for k, row in enumerate(rows):
        number = int(row["student"])
        row["student"] = f"{number:.5E}".replace(".", ",") if number > 10**11 else number
        row |= {"max_score": "6,00", "name": row["name"].lstrip("'"), "Late": f"-{k}"}
    rows[0] |= {"score": "3", "comment": '=On paper; "neat", too'}
    rows[1] |= {"explained": "0,25"}
    save(marked, rows, encoding, delimiter=delimiter)
    for _ in range(2):
        grades = grade(marked)
        assert book(marked) == {ZOE: "5", WANG: "5", LI: "5.25", BO: "3"}
        assert book(marked, "Late") == {ZOE: "-3", WANG: "-2", LI: "-1", BO: "-0"}
        assert book(marked, "comment")[BO] == '\'=On paper; "neat", too'
        assert len(rows_in(marked / "overrides.csv")) == 2
    assert [one.score for one in grades.results] == [5, 5, 5.25, 3]
    assert grades.summary.to_dict()["mean"] == 4.56
    on_paper = json.loads(report(marked, "Bo"))
    assert (on_paper["score"], on_paper["overrides"][0]["comment"]) == (3, '=On paper; "neat", too')


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"matrix": "2"}, "above the maximum"),
        ({"score": "6.5"}, "above the maximum"),
        ({"score": "-1"}, "not a mark"),
        ({"score": "04. Mai"}, "not a mark"),
        ({"matrix": ""}, "emptied"),
        ({"score": ""}, "emptied"),
        ({"explained": "1", "score": "5.5"}, "add up to 6"),
        ({"student": "Nobody"}, "had no row"),
        ({"student": ZOE}, "also in row 2"),
        ({"variant": "A3AA"}, "variant is"),
        ({"review": "ok"}, "review is"),
        ({"max_score": "10"}, "max_score is"),
        ({"": "stray"}, "no heading"),
    ],
)
def test_an_edit_that_is_not_understood_stops_the_run(marked, cells, cause):
    edit(marked, WANG, **cells)
    before = contents(marked)
    with pytest.raises(InputError, match=f"gradebook.csv, row 3.*{cause}"):
        grade(marked)
    assert contents(marked) == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Nobody,matrix,1", "no student"),
        ("7,matrx,1", "no part"),
        ("7,matrix,2", "above the maximum"),
        ("7,matrix,0,5", "decimal comma"),
        ("7,matrix,0,Good, but see me", "not the name"),
        ("7,matrix,0,,王小明,1/1 #abc", "not the name"),
        ("7,matrix,0\nZoë,matrix,1", "also in"),
        ("7,matrix,0\n7,total,2", "add up to 4"),
    ],
)
def test_so_does_a_line(marked, line, cause):
    add_line(marked, line)
    with pytest.raises(InputError, match=rf"overrides.csv, row \d.*{cause}"):
        grade(marked)


def test_an_override_is_changed_or_taken_back_in_either_file(marked):
    edit(marked, ZOE, explained="1", score="6")
    edit(marked, BO, means="1", matrix="0.5")
    add_line(marked, "王小明,matrix,0.5,Untidy")
    grade(marked)
    assert list(book(marked).values()) == ["6", "4.5", "5", "1.5"]
    edit(marked, ZOE, explained="0")
    edit(marked, WANG, score="2")
    lines = (path := marked / "overrides.csv").read_text("utf-8").splitlines()
    path.write_text("\n".join(line for line in lines if "Bo" not in line), "utf-8")
    grade(marked)
    assert list(book(marked).values()) == ["5", "2", "5", ""]
    edit(marked, WANG, matrix="0")
    with pytest.raises(InputError, match="add up to 4, but the score was set to 2"):
        grade(marked)
    edit(marked, WANG, score="")
    grade(marked)
    assert [list(row.values())[:4] for row in rows_in(path)] == [[WANG, "matrix", "0", "Untidy"]]
    path.write_text(path.read_text("utf-8").replace("matrix,0", "matrix,0.1"), "utf-8")
    edit(marked, WANG, matrix="0.2")
    with pytest.raises(InputError, match="also changed in"):
        grade(marked)


def test_a_window_that_stayed_open_can_be_saved_again(marked):
    rows = rows_in(marked / "gradebook.csv")
    corrected = [ON_TIME[0], ON_TIME[1], response(2, means="90, 90"), response(3)]
    for k, mark in enumerate(("0.5", "1")):
        rows[k]["explained"] = mark
        save(marked, rows)
        grade(marked, corrected)
    assert list(book(marked).values()) == ["5.5", "6", "4", "5"]
    assert len(rows_in(marked / "overrides.csv")) == 2


@pytest.mark.parametrize("is_taken_in_first", [False, True])
def test_a_response_that_changes_under_an_override_is_reviewed(marked, is_taken_in_first):
    edit(marked, ZOE, explained="0.5")
    edit(marked, BO, score="2")
    if is_taken_in_first:
        grade(marked)
    rows = [response(0, explained="0.02"), *ON_TIME[1:], response(3)]
    for _ in range(2):
        assert grade(marked, rows).review.render().count("response has changed") == 2
    assert list(book(marked).values()) == ["5.5", "5", "5", "2"]
    lines = (path := marked / "overrides.csv").read_text("utf-8").splitlines()
    path.write_text("\n".join(line.rpartition(",")[0] for line in lines), "utf-8")
    assert not any(one.notes for one in grade(marked, rows).results)


def test_namesakes_keep_their_own_marks(tmp_path):
    rows = [["Ann", A, *RIGHT[0]], ["Ann", B, *RIGHT[1]]]
    grade(tmp_path, rows, OPEN)
    first, second = rows_in(tmp_path / "gradebook.csv")
    save(tmp_path, [second | {"score": "2"}, first])
    for _ in range(2):
        assert [one.score for one in grade(tmp_path, rows, OPEN).results] == [6, 2]
    with pytest.raises(InputError, match=f'no student is called "Ann {B}"'):
        grade(tmp_path, rows[:1], OPEN, drop_marks=True)
    with pytest.raises(InputError, match="several students"):
        grade(tmp_path, rows, OPEN).override("Ann", 1)


def test_from_python(marked, tmp_path_factory):
    edit(marked, LI, score="1")
    grades = pcasteps.grade(CLASS, table(*ON_TIME))
    grades.override(7, 1, part="explained")
    grades.override("Zoë", part="explained", comment="Fine.")
    grades.override(BO, 2.5)
    with pytest.raises(InputError, match="above the maximum"):
        grades.override(BO, 7)
    grades.save(marked, figures=False)
    assert [one.score for one in grade(marked).results] == [6, 5, 1, 2.5]
    grades.take_back(LI)
    for folder in (marked, tmp_path_factory.mktemp("copy")):
        grades.save(folder, "markdown", figures=False)
        assert list(book(folder).values()) == ["6", "5", "5", "2.5"]
        assert "Fine." in report(folder, "Zoë", "md")


def test_a_comment_is_text():
    grades = pcasteps.grade(CLASS, table(*ON_TIME))
    for student in (ZOE, BO):
        grades.override(student, comment="<b>$x$</b> \\input{a} 100%\n# | {{ 7 * 7 }}")
    for document in (grades.review, *(grades.feedback(grades.results[k], True) for k in (0, 3))):
        assert "<b>$x$</b> \\input{a} 100% # | {{ 7 * 7 }}" in " ".join(
            document.render("text").split()
        )
        assert "<b>" not in document.render("html") + document.render("markdown")
        assert "\\input" not in document.render("latex")


def test_an_edit_survives_a_kill_at_any_step(marked, tmp_path_factory, monkeypatch):
    edit(marked, ZOE, explained="0.5", comment="Kept.", Mine="x")
    replace, states = os.replace, []

    def and_copy(source, target):
        replace(source, target)
        states.append(shutil.copytree(marked, root / str(next(numbers))))

    root, numbers = tmp_path_factory.mktemp("killed"), count()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", and_copy)
        grade(marked)
    assert len(states) > 6
    for folder in states:
        grade(folder)
        for name in ("gradebook.csv", "overrides.csv"):
            assert (folder / name).read_bytes() == (marked / name).read_bytes()


def test_a_workbook_beside_the_gradebook_is_pointed_out(marked):
    (marked / "gradebook.xlsx").touch()
    with pytest.warns(match="gradebook.xlsx is not read"):
        grade(marked)


def test_only_the_marks_of_an_assignment_can_change(tmp_path):
    shutil.copy(ROOT / "tests/data/assignment_format_1.json", tmp_path / "assignment.json")
    first = pcasteps.generate(tmp_path)
    doubled = {name: 2 * marks for name, marks in first.asked.items()}
    pcasteps.generate(tmp_path, ask=doubled, part_marks=True)
    again = pcasteps.generate(tmp_path, follow_through="none")
    assert (again.variants, again.asked) == (first.variants, doubled)
    assert again.scheme == {"part_marks": True, "follow_through": "none"}
    with pytest.raises(OutputError, match="list every part"):
        pcasteps.generate(tmp_path, ask="trace=2")
    with pytest.raises(OutputError, match="another assignment"):
        first.save(tmp_path)  # it would put the old marks back


def test_the_stored_scheme_is_the_one_that_grades(tmp_path):
    assignment = pcasteps.generate(tmp_path, roster=PEOPLE, seed=1, divisor="n-1")
    worked = by_hand.answers(assignment.variants[0].rows, mistake="cross_term_sign")
    form = table([ZOE, "", *by_hand.cells(worked, assignment.asked)])
    assert pcasteps.grade(tmp_path, form).results[0].score == 5
    pcasteps.generate(tmp_path, part_marks=True, follow_through="half")
    # Two of the matrix's three entries are right, and only the vectors are changed by the sign.
    assert pcasteps.grade(tmp_path, form).results[0].score == 4.67


def test_an_edit_to_a_gradebook_of_the_first_release_is_taken_in(marked):
    rows = [dict(list(row.items())[:-3]) for row in rows_in(marked / "gradebook.csv")]
    save(marked, rows, "utf-8-sig")
    next(marked.glob(".pcasteps-options-*")).unlink()
    ledger = next(marked.glob(".pcasteps-graded-*"))
    written = sha256((marked / "gradebook.csv").read_bytes()).hexdigest()[:16]
    ledger.write_text(json.dumps(json.loads(ledger.read_text()) | {"gradebook.csv": written}))
    edit(marked, ZOE, score="4")
    with pytest.raises(OutputError, match="didn't record what it held"):
        grade(marked, [*ON_TIME, response(3)], hints=False)
    with pytest.warns(match="didn't record its options"):
        assert grade(marked, hints=False).results[0].score == 4
