"""Responses that are in doubt are listed, and cost nobody a mark in silence."""

import csv
import json
from io import StringIO

import pytest

import pcasteps
from pcasteps import InputError, OutputError
from pcasteps.data.loading import Upload
from tests.homework import by_hand

ROSTERED = pcasteps.generate(roster=["Alpha", "Beta", "Chi"], seed=1, divisor="n-1")
OPEN = pcasteps.generate(count=3, seed=1, divisor="n-1")
A, B, C = (variant.code for variant in OPEN.variants)
RIGHT = [by_hand.cells(by_hand.answers(v.rows), OPEN.asked) for v in OPEN.variants]
HEADER = ["student", "variant", *OPEN.asked]


def table(*rows, header=HEADER):
    """A row that is a string goes in as it stands."""
    text = StringIO()
    for row in (header, *rows):
        text.write(row + "\r\n") if isinstance(row, str) else csv.writer(text).writerow(row)
    return Upload("form.csv", text.getvalue().encode())


def outcome(assignment, *rows, **options):
    book = pcasteps.grade(assignment, table(*rows), **options).gradebook
    return [(row["student"], row["score"], row["review"]) for row in book]


@pytest.mark.parametrize(
    ("row", "score", "review"),
    [
        (["Beta", B, "no idea", *RIGHT[1][1:]], 5, "unreadable"),
        (["Beta", B, "see my scan"], None, "unreadable"),
        (["Beta", B], None, "no_answers"),
        (["Beta", "ZZZZ", *RIGHT[1]], None, "unknown_code no_variant"),
        (["Beta", "", *RIGHT[1]], None, "no_variant"),
        (["Beta", B, *RIGHT[1], "one too many"], None, "not_read"),
        (["Beta", B, "1" * 200_000], None, "not_read"),
        (["Beta", B, "9^9^9^9", *RIGHT[1][1:]], 5, "unreadable"),
        (f'Beta,{B},"11 6', None, "unreadable"),
    ],
    ids=range(9),
)
def test_one_bad_row_stops_nobody_else(row, score, review):
    found = outcome(OPEN, ["Alpha", A, *RIGHT[0]], row, ["Chi", C, *RIGHT[2]])
    assert found == [("Alpha", 6, ""), ("Beta", score, review), ("Chi", 6, "")]


@pytest.mark.parametrize("joint", [", ", ",", " ", "; "])
def test_a_cell_may_list_the_boxes_of_the_sheet(joint):
    assignment = pcasteps.generate(roster=["Alpha"], features=3, seed=1, ask="matrix,polynomial")
    worked = by_hand.answers(assignment.variants[0].rows, "none")
    typed = [joint.join(f"{x:.0f}" for x in by_hand.entries(worked[q])) for q in assignment.asked]
    grades = pcasteps.grade(
        assignment, table(["Alpha", *typed], header=["name", *assignment.asked])
    )
    assert grades.results[0].score == 2


def test_a_fault_in_marking_is_not_a_wrong_answer(monkeypatch):
    monkeypatch.setattr("pcasteps.homework.grading.results.mark", lambda *_: 1 / 0)
    assert outcome(OPEN, ["Alpha", A, *RIGHT[0]]) == [("Alpha", None, "not_read")]


def test_copied_answers_are_pointed_out_to_the_teacher_only():
    grades = pcasteps.grade(ROSTERED, table(["Alpha", A, *RIGHT[1]], ["Chi", B, *RIGHT[2]]))
    assert [row["review"] for row in grades.gradebook] == [
        "no_follow_through other_variant",
        "other_code",
        "no_response",
    ]
    assert f"fit variant {B}, issued to Beta" in grades.review.render("markdown")
    assert B not in grades.feedback(grades.results[0]).render("markdown")


def test_follow_through_that_was_not_given_is_listed():
    memorised = [RIGHT[0][0], "[2 1; 1 2]", "3, 1", "0.707, 0.707", "0.707, -0.707", "0.75"]
    diagonal = [RIGHT[0][0], "[5 0; 0 5]", "5, 5", "1, 0", "0, 1", "0.5"]
    grades = pcasteps.grade(OPEN, table(["Alpha", A, *memorised], ["Beta", A, *diagonal]))
    assert [row["eigenvalues"] for row in grades.gradebook] == [0, 0]
    assert all("no_follow_through" in row["review"] for row in grades.gradebook)
    text = grades.review.render("markdown")
    assert "not recognisably this data" in text and "makes the next step trivial" in text


@pytest.mark.parametrize(
    "sheet",
    [
        ["", "[2 1; 1 2]", "3, 1", "0.707, 0.707", "0.707, -0.707", "0.75"],
        [
            "10000, 10000",
            "[125000000 125000000; 125000000 125000000]",
            "250000000, 0",
            "0.707, 0.707",
            "0.707, -0.707",
            "1",
        ],
        ["", "", "100000, 0.001", "0.001, 1", "", "1"],
    ],
)
def test_a_memorised_sheet_earns_no_follow_through_on_any_variant(sheet):
    assignment = pcasteps.generate(count=40, seed=1, divisor="n-1")
    grades = pcasteps.grade(
        assignment, table(*([v.code, v.code, *sheet] for v in assignment.variants))
    )
    verdicts = [item.verdict for result in grades.results for item in result.marks.items]
    assert len(verdicts) == 240 and "follow_through" not in verdicts


def test_marks_that_rest_on_working_are_listed(tmp_path):
    (tmp_path / "Alpha.txt").write_text("means = 5, 4\nSo I get [5 2; 2 5], with roots 8 and 2.")
    grades = pcasteps.grade(ROSTERED, tmp_path)
    assert (grades.gradebook[0]["score"], grades.gradebook[0]["review"]) == (
        2,
        "from_working not_found",
    )
    assert "Found by value: matrix." in grades.review.render("markdown")


@pytest.mark.parametrize(("tolerance", "score"), [(None, 0), ("5%", 1)])
def test_an_assignment_keeps_its_tolerance(tmp_path, tolerance, score):
    options = {"seed": 1, "divisor": "n-1", "ask": "eigenvalues", "tolerance": tolerance}
    pcasteps.generate(tmp_path, count=3, **options)
    stated = f"tolerance is {tolerance or '1%'}"
    assert stated in (tmp_path / "students/questions.md").read_text().replace("\\", "")
    responses = table(["Alpha", A, "7.2, 3"], header=["student", "variant", "eigenvalues"])
    assert pcasteps.grade(tmp_path, responses).results[0].score == score
    with pytest.raises(OutputError, match="another `tolerance`"):
        pcasteps.generate(tmp_path, tolerance="2%")


def test_the_roster_supplies_whichever_of_name_and_code_is_lacking():
    rows = ["alpha ", "", *RIGHT[0]], ["", B, *RIGHT[1]], ["Si", C, *RIGHT[2]]
    assert outcome(ROSTERED, *rows) == [
        ("Alpha", 6, ""),
        ("Beta", 6, ""),
        ("Si", 6, "not_listed"),
        ("Chi", None, "no_response"),
    ]


def test_an_id_that_was_saved_as_a_number_is_still_known():
    assignment = pcasteps.generate(roster=[("007", "A"), ("8", "B")], seed=1, divisor="n-1")
    typed = (by_hand.cells(by_hand.answers(v.rows), OPEN.asked) for v in assignment.variants)
    rows = ([id, "", *cells] for id, cells in zip(("7", "8.0"), typed, strict=True))
    assert outcome(assignment, *rows) == [("007", 6, ""), ("8", 6, "")]


@pytest.mark.parametrize(("attempt", "score"), [("first", 1), ("best", 6), ("last", 2)])
def test_several_attempts(attempt, score):
    rows = (["Alpha", A, *RIGHT[0][:given]] for given in (1, 6, 2, 0))
    assert outcome(OPEN, *rows, attempt=attempt) == [("Alpha", score, "no_answers attempts")]


def test_namesakes_with_different_variants_both_keep_their_rows():
    rows = ["Alpha", A, *RIGHT[0]], ["Alpha", B, *RIGHT[1][:2]]
    assert outcome(OPEN, *rows) == [("Alpha", 6, "same_name"), ("Alpha", 2, "same_name")]


def test_the_blank_table_comes_back_and_its_unused_rows_are_nobody(tmp_path):
    OPEN.save(tmp_path)
    header, first, *others = (tmp_path / "responses.csv").read_text().splitlines()
    filled = table(["Alpha", "", A, *RIGHT[0]], *others, header=header)
    assert first.startswith(f",,{A},")
    assert [row["score"] for row in pcasteps.grade(tmp_path, filled).gradebook] == [6]


def test_a_heading_that_is_not_understood_is_reported():
    header = [*HEADER[:-1], "How much?", "Score"]
    grades = pcasteps.grade(OPEN, table(["Alpha", A, *RIGHT[0], "3 / 10"], header=header))
    assert [(note.kind, note.details) for note in grades.notes] == [
        ("nobody_gave", ("explained",)),
        ("ignored", ("How much?", "Score")),
    ]


def test_awkward_names_stay_text_and_make_distinct_files(tmp_path):
    names = ["=1+1", "../x", "José O'Neil_2", "Jose ONeil_2", "@x", "X", "con"]
    rows = (
        [name, A, *by_hand.cells(by_hand.answers(OPEN.variants[0].rows, "n"), OPEN.asked)]
        for name in names
    )
    pcasteps.grade(OPEN, table(*rows), tmp_path / "out")
    with (tmp_path / "out/gradebook.csv").open(encoding="utf-8-sig") as file:
        listed = [row["student"] for row in csv.DictReader(file)]
    assert listed == ["'=1+1", *names[1:4], "'@x", "X", "con"]
    assert len({path.name.lower() for path in tmp_path.glob("out/feedback/*.md")}) == len(names)
    assert len(list(tmp_path.rglob("*.md"))) == len(names) + 2
    assert "summary-mistakes.png" in (tmp_path / "out/summary.md").read_text()
    assert (tmp_path / "out/summary-mistakes.png").read_bytes().startswith(b"\x89PNG")


def test_files_that_cannot_be_read_are_listed(tmp_path):
    (tmp_path / "Alpha.jpg").write_bytes(b"\xff\xd8\xff\0\0")
    (tmp_path / "Beta.txt").symlink_to(tmp_path / "Chi.txt")
    (tmp_path / "Chi.txt").write_text(f"means = {RIGHT[2][0]}")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    book = pcasteps.grade(ROSTERED, tmp_path).gradebook
    assert [(row["score"], row["review"]) for row in book] == [(None, "not_read")] * 2 + [(1, "")]


def test_the_inputs_are_never_overwritten(tmp_path):
    content = table(["Alpha", A, *RIGHT[0]]).content
    (responses := tmp_path / "gradebook.csv").write_bytes(content)
    with pytest.raises(OutputError, match="this is the input file"):
        pcasteps.grade(OPEN, responses, tmp_path)
    with pytest.raises(OutputError, match="among the responses"):
        pcasteps.grade(OPEN, tmp_path, tmp_path / "marked")
    assert list(tmp_path.iterdir()) == [responses] and responses.read_bytes() == content


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "a later release"),
        ({"variants": [{"code": "../x", "rows": [], "student": None}]}, "code is not"),
        ({"variants": [{"code": "K7RD", "rows": [["1", "x"]], "student": None}]}, "has not 5 rows"),
        ({"convention": None}, "damaged"),
        ({"size": 10**9}, "out of range"),
    ],
)
def test_a_damaged_assignment_is_refused(change, message):
    record = Upload("assignment.json", json.dumps(OPEN.to_dict() | change).encode())
    with pytest.raises(InputError, match=message):
        pcasteps.grade(record, table(["Alpha", A, *RIGHT[0]]))


def test_a_table_with_no_known_heading_is_refused():
    with pytest.raises(InputError, match="Head one column student or variant"):
        pcasteps.grade(OPEN, table(["1", "2"], header=["x", "y"]))


def test_a_teacher_can_reword_the_places_and_causes(tmp_path):
    (tmp_path / "messages").mkdir()
    (tmp_path / "messages/review.toml").write_text('row = "Zeile {{ number }}"')
    rows = ["Alpha", A, *RIGHT[0], "one too many"], ["Alpha", A, *RIGHT[0]]
    review = pcasteps.grade(OPEN, table(*rows)).review
    assert "of Zeile 2 (no mark) and Zeile 3 (6)." in review.render("markdown", templates=tmp_path)
    attempts = json.loads(review.render("json"))["items"][-1]
    assert (attempts["place"], attempts["details"]) == ("row 3", ["row 2 (no mark)", "row 3 (6)"])


def test_a_response_with_no_name_and_no_code_is_called_by_its_row():
    found = outcome(OPEN, ["", "", *RIGHT[0]], ["", "", *RIGHT[1]])
    assert found == [("row 2", None, "no_variant"), ("row 3", None, "no_variant")]
