"""Each response reaches the student who gave it, and displaces nobody else's."""

import pytest

import pcasteps
from pcasteps.data.loading import Upload
from tests.homework import by_hand
from tests.homework.grading.test_review import OPEN, RIGHT, A, B, C, table
from tests.samples import EXAMPLES

ROSTER = b"id,name,email\n1,Student A,a@example.org\n2,Student B,b@example.org\n3,Student C,"
LISTED = pcasteps.generate(roster=Upload("class.csv", ROSTER), seed=1, divisor="n-1")
FORMS = ["ID", "Start time", "Completion time", "Email", "Name"]


def marked(assignment, responses):
    book = pcasteps.grade(assignment, responses).gradebook
    return [(r["name"], r["score"], r["review"]) for r in book if r["review"] != "no_response"]


def form(header, *rows):
    return table(*rows, header=[*header, *OPEN.asked])


@pytest.mark.parametrize("assignment", [LISTED, OPEN])
def test_a_form_s_row_number_is_nobody_s_id(assignment):
    rows = (
        [row, "", "", "anonymous", "", name, code, *RIGHT[k]]
        for row, name, code, k in [
            (1, "Student C", C, 2),
            *[(j, "Student A", A, 0) for j in (2, 3)],
        ]
    )
    found = marked(assignment, form([*FORMS, "Your name", "Variant"], *rows))
    assert found == [("Student C", 6, ""), ("Student A", 6, "attempts")]


@pytest.mark.parametrize(
    "header",
    [
        ["ID", "Begintijd", "Tijd van voltooien", "E-mail", "Naam"],
        ["ID", "Ora di inizio", "Ora di completamento", "Posta elettronica", "Nome"],
    ],
)
@pytest.mark.parametrize("address", ["a@example.org", "anoniem"])
def test_a_form_is_known_by_its_layout_in_any_language(header, address):
    late, early = ["1/5/27 10:00:00"] * 2, ["1/5/27 9:00:00"] * 2
    responses = form(
        header,
        [1, *late, address, "Student A", *RIGHT[0]],
        [2, *early, address, "Student A", RIGHT[0][0]],
    )
    assert marked(LISTED, responses) == [("Student A", 6, "attempts")]


@pytest.mark.parametrize("login", ["#alee", "ALee"])
def test_a_login_is_enough_beside_an_id(tmp_path, login):
    roster = Upload("class.csv", b"OrgDefinedId,Username,Last Name,First Name\n#1001,#alee,Lee,Ann")
    (variant,) = pcasteps.generate(tmp_path, roster=roster, ask="means").variants
    means = ", ".join(map(str, by_hand.boxes(by_hand.answers(variant.rows), ["means"])))
    responses = table([login, means], header=["Username", "means"])
    assert marked(tmp_path, responses) == [("Ann Lee", 1, "")]


def test_an_id_typed_by_mistake_takes_no_mark_from_its_owner():
    responses = form(
        ["id", "name", "code"], [1, "Student A", A, *RIGHT[0]], [1, "Student B", B, *RIGHT[1]]
    )
    assert marked(LISTED, responses) == [("Student A", 6, ""), ("Student B", 6, "other_id")]
    assert marked(OPEN, responses) == [("Student A", 6, "same_name"), ("Student B", 6, "same_name")]


def test_a_namesake_who_is_not_on_the_roster_takes_no_mark_either():
    responses = form(["id", "name"], [1, "Student A", *RIGHT[0]], [77, "Student A", RIGHT[0][0]])
    assert [row[1:] for row in marked(LISTED, responses)] == [
        (6, "same_name"),
        (1, "other_id same_name"),
    ]


def test_an_address_is_enough_beside_an_id(tmp_path):
    LISTED.save(tmp_path)
    assert marked(tmp_path, form(["Email"], ["B@example.org", *RIGHT[1]])) == [("Student B", 6, "")]


def test_a_shared_code_is_listed_if_there_were_enough_for_all():
    rows = [[f"Student {letter}", A, *RIGHT[0]] for letter in "ABCD"]
    assert {row[1:] for row in marked(OPEN, table(*rows[:2]))} == {(6, "shared_code")}
    assert {row[1:] for row in marked(OPEN, table(*rows))} == {(6, "")}


@pytest.mark.parametrize(
    ("assignment", "path"),
    [
        (LISTED, "Group 1/{}.txt"),
        (LISTED, "week 3 - {} (final).txt"),
        (LISTED, "all/{}_1002_assignsubmission_file/2.txt"),
        (OPEN, "unzipped/{}.txt"),
    ],
)
def test_a_file_s_path_names_its_student(tmp_path, assignment, path):
    for name, code, cells in zip(("Student A", "Student B"), (A, B), RIGHT, strict=False):
        (file := tmp_path / path.format(name)).parent.mkdir(parents=True, exist_ok=True)
        lines = [f"{name} = {text}" for name, text in zip(OPEN.asked, cells, strict=True)]
        file.write_text("\n".join([*lines, f"Variant: {code}" * (assignment is OPEN)]))
    assert marked(assignment, tmp_path) == [("Student A", 6, ""), ("Student B", 6, "")]


@pytest.mark.parametrize(
    "options",
    [
        {"ask": "means,matrix,trace,determinant,polynomial,eigenvalues,vectors,explained,scores"},
        {"ask": "sds,covariance,matrix,eigenvalues,v1", "standardize": True, "features": 3},
    ],
)
def test_a_form_may_copy_the_sheet_s_questions_and_boxes(options):
    assignment = pcasteps.generate(roster=["A"], seed=1, divisor="n-1", **options)
    paragraphs = assignment.questions().render("text").split("\n\n")
    questions = [" ".join(text.split()) for text in paragraphs if text.startswith("(")]
    worked = by_hand.answers(assignment.variants[0].rows, standardize="standardize" in options)
    cells = [", ".join(map(str, by_hand.boxes(worked, [name], 4))) for name in assignment.asked]
    responses = table(["A", *cells], header=["name", *questions])
    assert marked(assignment, responses) == [("A", len(assignment.asked), "")]


def test_a_file_may_list_the_matrix_as_the_key_does(tmp_path):
    half = by_hand.boxes(by_hand.answers(LISTED.variants[0].rows), ["matrix"])
    (tmp_path / "Student A.txt").write_text(f"S = {tuple(half)}\n")
    assert marked(LISTED, tmp_path) == [("Student A", 1, "")]


@pytest.mark.parametrize("date", ["2027-10-07", "2027-10-07 00:00:00", "07/10/2027"])
def test_a_fraction_that_became_a_date_is_listed(date):
    responses = form(["name"], ["Student A", *RIGHT[0][:-1], date])
    assert marked(LISTED, responses) == [("Student A", 5, "unreadable")]


def test_the_example_class():
    assignment = pcasteps.generate(roster=EXAMPLES / "class.csv", seed=1, divisor="n-1")
    grades = pcasteps.grade(assignment, EXAMPLES / "class_responses.csv")
    assert [row["review"] for row in grades.gradebook] == ["", "", "", "unreadable", "no_response"]
    assert grades.summary.tally.mistakes == {"wrong_divisor": 1, "not_normalized": 1}
