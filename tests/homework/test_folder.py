"""What `generate` writes, and what it does when it is run again."""

import csv
import json
import re
from unicodedata import normalize

import numpy as np
import pytest

import pcasteps
from pcasteps.cli.main import main
from pcasteps.data.loading import Upload
from pcasteps.output.files import file_names
from pcasteps.render.formats import FORMATS
from tests.homework import by_hand
from tests.programs import needs, pdf_text, pdflatex

AWKWARD = ["=1+1", "../x", "José O'Neil_2", "Jose ONeil_2", "nul", "李明", "50% $x$ <b>"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def generate(folder, *arguments):
    return main(["generate", "-o", str(folder), *map(str, arguments)])


def variants_in(folder):
    return json.loads((folder / "assignment.json").read_text())["variants"]


def test_each_student_gets_safe_distinct_files(tmp_path):
    pcasteps.generate(tmp_path / "hw", roster=AWKWARD, seed=1, per_student=True)
    assert [path.name for path in tmp_path.iterdir()] == ["hw"]
    for folder, extra in (("students", 1), ("solutions", 0), ("keys", 0)):
        names = {path.name.lower() for path in (tmp_path / "hw" / folder).iterdir()}
        assert len(names) == len(AWKWARD) + extra
        assert all(re.fullmatch(r"\w[\w-]*\.md", name) for name in names)
    with (tmp_path / "hw/responses.csv").open(encoding="utf-8-sig") as table:
        assert [row["student"] for row in csv.DictReader(table)] == ["'=1+1", *AWKWARD[1:]]


@pytest.mark.parametrize(
    "name", ["王小明", "Łucja-Dvořák", "Иван-Петров", "प्रिया-शर्मा", "สมชาย-ใจดี", "김민준", "محمد"]
)
def test_a_file_s_name_keeps_the_letters_of_any_script(tmp_path, name):
    typed = normalize("NFD", name.replace("-", " "))
    (variant,) = pcasteps.generate(tmp_path, roster=[typed], per_student=True).variants
    assert (tmp_path / f"students/{name}-{variant.code}.md").is_file()


def test_names_differ_and_fit_on_any_disk():
    labels = ["É", "é", "e\u0301", "ß", "SS", "ı", "I", "COM¹", "\u202egpj.exe", "😀", "", "\ud800"]
    labels += ["𠮷" * 200, "𠮷" * 199]
    names = list(file_names(labels))
    assert names[:9] == ["É", "é-2", "é-3", "ß", "SS-2", "ı", "I-2", "COM1-2", "gpj-exe"]
    assert len(set(names)) == len(labels)
    assert max(len(f"{name}.html".encode()) for name in names) <= 255


@pytest.mark.parametrize("format", [*(name for name in FORMATS if name != "pdf"), "json"])
def test_the_students_files_hold_no_answer_and_no_seed(tmp_path, format):
    assignment = pcasteps.generate(tmp_path, seed=987654321, level="hard", format=format)
    worked = by_hand.answers(assignment.variants[0].rows, "none")
    secrets = [f"{worked['eigenvalues'][0]:.3f}", f"{abs(worked['v1'][0]):.3f}"]
    (sheet,), (key,) = (tmp_path / "students").iterdir(), tmp_path.glob("key.*")
    assert not any(secret in sheet.read_text("utf-8") for secret in [*secrets, "987654321"])
    assert assignment.variants[0].code in sheet.read_text("utf-8")
    for path in (key, *tmp_path.glob("solutions.*")):
        assert all(secret in path.read_text("utf-8") for secret in secrets)


@pytest.mark.parametrize("features", [2, 3])
def test_the_key_has_the_right_answers_and_the_predictable_wrong_ones(features):
    assignment = pcasteps.generate(count=10, seed=4, divisor="n-1", features=features)
    for variant, key in zip(
        assignment.variants, assignment.key().to_dict()["variants"], strict=True
    ):
        listed = {None: key["answers"]}
        listed |= {one["mistake"]: one["values"] for one in reversed(key["wrong_answers"])}
        for mistake in (
            None,
            "not_centered",
            "wrong_divisor",
            "shift_without_n",
            "cross_term_sign",
        ):
            worked = by_hand.answers(variant.rows, mistake=mistake)
            assert len(listed[mistake]) >= 2
            for name, values in listed[mistake].items():
                expected = by_hand.entries(worked[name])
                assert np.allclose(list(map(float, values)), expected, rtol=0, atol=0.00051)
    assert "If they divided by $n$:" in assignment.key().render("markdown")


def test_the_display_options_reach_the_documents():
    plain, other = (
        pcasteps.generate(seed=1, **options) for options in ({}, {"digits": 5, "style": "brief"})
    )
    entry = f"{by_hand.answers(plain.variants[0].rows)['v1'][0]:.5f}"
    assert "5 decimal places" in other.questions().render("markdown")
    assert entry in other.key().render("markdown") and entry in other.moodle()
    assert "C_{xy}" in plain.questions().render("latex", notation="matrix=C")
    assert "C_{xy}" in plain.moodle(notation="matrix=C")
    assert len(other.solutions().render("markdown")) < len(plain.solutions().render("markdown"))


@needs("pdflatex")
def test_the_sheets_and_the_key_fit_the_page(tmp_path):
    pcasteps.generate(tmp_path, roster=AWKWARD, features=3, level="hard", seed=1, format="latex")
    assert not pdflatex(tmp_path / "students/questions.tex") + pdflatex(tmp_path / "key.tex")
    assert pdf_text(tmp_path / "students/questions.tex").count("Total:") == len(AWKWARD)


@needs("pdftotext")
def test_a_pdf_has_two_pages_for_each_student(tmp_path):
    assignment = pcasteps.generate(tmp_path, roster=AWKWARD[:3], seed=1, format="pdf")
    pages = pdf_text(tmp_path / "students/questions.pdf").split("\f")[:-1]
    for page, back, variant in zip(pages[::2], pages[1::2], assignment.variants, strict=True):
        assert variant.code in back
        assert variant.code in page and variant.student.name.replace("'", "’") in page.replace(
            "'", "’"
        )


def test_a_changed_roster_keeps_what_was_issued_and_adds_for_newcomers(tmp_path):
    roster, folder = tmp_path / "class.csv", tmp_path / "hw"
    roster.write_text("Student A\nStudent B\nStudent C\n")
    assert generate(folder, "--roster", roster, "--divisor", "n") == 0
    before = variants_in(folder)
    roster.write_text("id,name\n4,Student D\n3,Student C\n1,Student A\n")
    assert generate(folder, "--roster", roster, "--new-students") == 0
    after = variants_in(folder)
    assert [(v["code"], v["rows"]) for v in after[:3]] == [(v["code"], v["rows"]) for v in before]
    assert [v["student"]["name"] for v in after] == [
        "Student A",
        "Student B",
        "Student C",
        "Student D",
    ]
    assert after[3]["code"] in (folder / "responses.csv").read_text()
    matrices = [by_hand.answers(v["rows"], "n")["matrix"] for v in after]
    assert len({str(m.round()) for m in matrices}) == 4 and np.allclose(
        matrices, np.round(matrices)
    )


def test_a_rerun_changes_nothing_and_leaves_a_filled_in_table_alone(tmp_path):
    generate(tmp_path, "--count", 2, "--divisor", "n")
    (tmp_path / "responses.csv").write_text("an evening's typing")
    before = contents(tmp_path)
    assert generate(tmp_path, "--count", 2, "--divisor", "n") == generate(tmp_path) == 0
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "change", ["--seed=2", "--count=3", "--divisor=n", "--ask=means", "--standardize", "--flip=1"]
)
def test_a_different_assignment_is_never_replaced(tmp_path, capsys, change):
    generate(tmp_path, "--count", 2, "--seed", 1)
    before = contents(tmp_path)
    assert generate(tmp_path, change) == 2
    assert f"another {change.partition('=')[0]}," in capsys.readouterr().err
    with pytest.raises(pcasteps.OutputError, match="another assignment"):
        pcasteps.generate(count=2, seed=2).save(tmp_path)
    assert contents(tmp_path) == before


def test_a_teachers_own_file_is_not_overwritten(tmp_path):
    (tmp_path / "solutions.md").write_text("last year's")
    assert generate(tmp_path) == generate("") == 2
    assert list(contents(tmp_path).values()) == [b"last year's"]


def test_a_long_run_shows_progress_only_when_asked(capsys, monkeypatch):
    monkeypatch.setattr("pcasteps.output.progress.DELAY", 0)
    for progress in (False, True):
        pcasteps.generate(count=50, seed=1, progress=progress).questions().to_dict()
        assert ("/50" in capsys.readouterr().err) == progress


def test_the_roster_is_never_overwritten(tmp_path):
    generate(tmp_path)
    (roster := tmp_path / "key.md").write_text("Alpha\nBeta\n")
    before = contents(tmp_path)
    assert generate(tmp_path, "--roster", roster) == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["students/questions.md", "solutions.tex"])
def test_a_rerun_overwrites_no_edit_and_no_file_of_the_teacher_s(tmp_path, name):
    generate(tmp_path)
    (tmp_path / name).write_text("Due on Monday.")
    before = contents(tmp_path)
    assert generate(tmp_path, "--format", "latex" if name.endswith("tex") else "markdown") == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "changed",
    [
        "id,name\n1,Student A\n2,Student B\n3,Student C",
        "No.,name\n1,Student A\n2,Student B\n3,Student C",
        "email,name\nc@example.org,Student C\nb@example.org,Student B\na@example.org,Student A",
    ],
)
def test_a_variant_stays_with_its_student_when_the_ids_change(tmp_path, changed):
    def issued(roster):
        assignment = pcasteps.generate(tmp_path, roster=Upload("class.csv", roster.encode()))
        return [(variant.student.name, variant.code) for variant in assignment.variants]

    before = issued("id,name\n1,Student A\n2,Student C")
    *kept, (newcomer, _) = issued(changed)
    assert (kept, newcomer) == (before, "Student B")


def test_an_id_is_never_left_on_two_variants(tmp_path):
    pcasteps.generate(tmp_path, roster=[("1", "Student A"), ("2", "Student B")])
    with pytest.raises(pcasteps.InputError, match="that id is now another student's"):
        pcasteps.generate(tmp_path, roster=[("1", "Student B")])


def test_the_key_never_offers_a_right_entry_as_the_sign_of_a_mistake():
    assignment = pcasteps.generate(count=20, seed=1, divisor="n-1")
    for variant in assignment.variants:
        text = assignment.key(variant).render("markdown")
        shown = re.search(
            r"cross term's sign:.*?\(d\) (\S+), (\S+)\.", " ".join(text.replace("−", "-").split())
        )
        right, wrong = (
            by_hand.answers(variant.rows, mistake=mistake)["v1"]
            for mistake in (None, "cross_term_sign")
        )
        shown = np.array(shown.groups(), dtype=float)
        assert abs(shown - wrong).max() < 0.006 < abs(shown - right).max()
