"""Generate, let a class with known mistakes answer, grade, and compare."""

import csv
import json
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

import pcasteps
from pcasteps.cli.main import main
from pcasteps.data.loading import Upload
from tests.homework import by_hand
from tests.homework.moodle import read_quiz

MISTAKES = [None, "wrong_divisor", None, "not_centered", "cross_term_sign", "not_normalized"] * 3
NAMES = [f"Student {chr(65 + k)}" for k in range(len(MISTAKES))]


def as_table(assignment, worked, path):
    rows = [["Timestamp", "Your name", "Variant code", *assignment.asked]]
    for variant, answers in zip(assignment.variants, worked, strict=True):
        who = ["2027-01-02", variant.student.name, variant.code.lower()]
        rows.append(who + by_hand.cells(answers, assignment.asked))
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        return book.save(path)
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=";" if path.stem == "semicolons" else ",").writerows(rows)


def as_folder(assignment, worked, path):
    for k, (variant, answers) in enumerate(zip(assignment.variants, worked, strict=True)):
        name = variant.student.name
        file, signature = [
            (f"{name}.txt", ""),
            (f"{variant.code}.md", ""),
            (f"{name}_12_assignsubmission_file/pca.txt", f"Variant {variant.code}\n"),
            (f"scan{k}.txt", f"**Name:** {name}\ncode = {variant.code}\n"),
        ][k % 4]
        lines = map("{} = {}\n".format, assignment.asked, by_hand.cells(answers, assignment.asked))
        (path / file).parent.mkdir(parents=True, exist_ok=True)
        (path / file).write_text(signature + "".join(lines))


def as_moodle(assignment, worked, path, names=NAMES, with_question=True):
    """In German, with decimal commas, and after another question."""
    rows = [["Nachname", "Vorname", "E-Mail-Adresse", "Bewertung/10,00", "Antwort 1"]]
    rows[0] += ["Frage 2", "Antwort 2", "Richtige Antwort 2"] if with_question else ["Antwort 2"]
    for name, question, answers in zip(names, read_quiz(assignment.moodle()), worked, strict=False):
        typed = by_hand.boxes(answers, assignment.asked)
        response, right = (
            "; ".join(f"Teil {k}: {x}".replace(".", ",") for k, x in enumerate(values, 1))
            for values in (typed, [box.answers[0][1] for box in question.boxes])
        )
        first, last = name.split()
        rows.append([last, first, f"{last}@example.org", "0", "Teil 1: 4; Teil 2: 5"])
        rows[-1] += [question.plain, response, right] if with_question else [response]
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows(rows)


@pytest.mark.parametrize(
    ("write", "name", "features"),
    [
        (as_table, "form.csv", 2),
        (as_table, "semicolons.csv", 3),
        (as_table, "form.xlsx", 2),
        (as_folder, "handed in", 2),
        (as_moodle, "moodle.csv", 3),
    ],
)
def test_a_class_with_known_mistakes(tmp_path, write, name, features):
    assignment = pcasteps.generate(tmp_path, roster=NAMES, seed=5, divisor="n-1", features=features)
    pairs = zip(assignment.variants, MISTAKES, strict=True)
    write(assignment, [by_hand.answers(v.rows, mistake=m) for v, m in pairs], tmp_path / name)
    out = tmp_path / "marked"
    files = [str(tmp_path / "assignment.json"), str(tmp_path / name)]
    assert main(["grade", *files, "-o", str(out), "--format", "json"]) == 0

    with (out / "gradebook.csv").open() as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert sorted(rows) == NAMES
    for variant, mistake in zip(assignment.variants, MISTAKES, strict=True):
        row = rows[variant.student.name]
        lost = {None: [], "not_normalized": ["v1"]}.get(
            mistake, ["matrix"]
        )  # once, where it's made
        assert [name for name in assignment.asked if row[name] == "0"] == lost
        assert (row["variant"], row["review"]) == (variant.code, "")
        assert (int(row["score"]), int(row["max_score"])) == (
            4 + features - len(lost),
            4 + features,
        )
        feedback = json.loads(
            (out / f"feedback/{row['student'].replace(' ', '-')}.json").read_text()
        )
        assert {item["mistake"] for item in feedback["items"]} == {None, mistake}
    summary = json.loads((out / "summary.json").read_text())
    assert summary["mistakes"] == Counter(filter(None, MISTAKES))
    assert (summary["first_errors"]["matrix"], summary["first_errors"]["v1"]) == (9, 3)
    assert (summary["marked"], summary["full_marks"]) == (18, 6)


@pytest.mark.parametrize("options", [{"level": "hard"}, {"standardize": True, "features": 3}])
def test_every_quantity_comes_back_from_moodle(tmp_path, options):
    ask = "means,matrix,trace,determinant,polynomial,eigenvalues,vectors,explained,scores"
    is_scaled = "standardize" in options
    ask += ",covariance,sds" * is_scaled
    assignment = pcasteps.generate(count=3, seed=1, divisor="n-1", ask=ask, **options)
    worked = [by_hand.answers(v.rows, standardize=is_scaled) for v in assignment.variants]
    as_moodle(assignment, worked, tmp_path / "moodle.csv")
    grades = pcasteps.grade(assignment, tmp_path / "moodle.csv")
    assert [(row["score"], row["review"]) for row in grades.gradebook] == [
        (grades.max_score, "")
    ] * 3


def test_without_the_question_text_the_answers_must_tell_the_variant(tmp_path):
    assignment = pcasteps.generate(count=60, seed=1, divisor="n-1")
    mistakes = [None, "wrong_divisor", "not_centered"]
    worked = [
        by_hand.answers(v.rows, mistake=m)
        for v, m in zip(assignment.variants, mistakes, strict=False)
    ]
    as_moodle(assignment, worked, tmp_path / "moodle.csv", with_question=False)
    grades = pcasteps.grade(assignment, tmp_path / "moodle.csv")
    assert [(row["variant"], row["score"], row["review"]) for row in grades.gradebook] == [
        (assignment.variants[0].code, 6, "inferred"),
        (assignment.variants[1].code, 5, "inferred"),
        (None, None, "no_variant"),
    ]
    assert "question text" in grades.review.render("markdown")


def test_an_assignment_of_format_1_can_still_be_graded():
    """Never write this fixture again: it stands for the assignments that teachers already have."""
    table = (
        "id,means,matrix,eigenvalues,v1,v2,explained\n"
        '101,5 4,[5 2; 2 5],7 3,"(1, 1)/sqrt(2)",0.707 -0.707,70%\n'
        "102,7 2,[4.8 -0.8; -0.8 4.8],5.6 4,0.707 -0.707,0.707 0.707,0.583\n"
    )
    fixture = Path(__file__).parents[2] / "data/assignment_format_1.json"
    grades = pcasteps.grade(fixture, Upload("form.csv", table.encode()))
    assert [(row["name"], row["score"], row["max_score"]) for row in grades.gradebook] == [
        ("Alpha One", 7.5, 7.5),
        ("Beta Two", 5.5, 7.5),
        ("Chi Three", None, 7.5),
    ]
