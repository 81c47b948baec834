"""The folders that release 0.1.0 wrote open whole, and are brought up to date."""

import json
import shutil
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

import pcasteps
from pcasteps.cli.main import main
from tests.exercises.test_folder import generate, variants_in
from tests.exercises.test_remembered import by_name, endings

FOLDERS = Path(__file__).parent.parent / "data/folders_format_1.tar.xz"


def unpacked(name, place):
    with tarfile.open(FOLDERS) as archive:
        for member in archive:
            if member.isfile() and Path(member.name).is_relative_to(name):
                path = place / Path(member.name).relative_to(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return place


def text_of(path):
    if path.suffix == ".pdf":
        return "".join(page.extract_text() for page in PdfReader(path).pages)
    return path.read_text("utf-8")


def recorded(folder):
    return json.loads((folder / "assignment.json").read_text())["documents"]


@pytest.fixture
def late(tmp_path):
    """The options that add a late student."""
    roster = unpacked("class.csv", tmp_path / "class.csv")
    roster.write_bytes(roster.read_bytes() + b"3,Cy\n")
    return ["--roster", roster]


def test_a_late_student_gets_every_format_and_nothing_is_lost(tmp_path, late, capsys):
    folder = unpacked("plain", tmp_path / "plain")
    (folder / "responses.csv").write_text("an evening's typing")
    (folder / "students/notes.md").write_text("the teacher's own")
    before, issued = by_name(folder), variants_in(folder)
    (folder / "students/.pcasteps-0123456789ab.part").write_text("a killed run's solutions")
    assert generate(folder, *late) == 0
    assert "didn't record its options" in capsys.readouterr().err
    *kept, newcomer = variants_in(folder)
    assert kept == issued
    whole = [*folder.glob("students/questions.*"), *folder.glob("[sk]*.*"), folder / "moodle.xml"]
    assert len(whole) == 7 and all(newcomer["code"] in text_of(path) for path in whole)
    names = {path.name.split("-")[0] for path in (folder / "students").iterdir()}
    assert names == {"Élodie", "王小明", "Cy", "questions.md", "questions.pdf", "notes.md"}
    with ZipFile(folder / "earlier-documents.zip") as archive:
        still_there = by_name(folder) | {name: archive.read(name) for name in archive.namelist()}
    changed = {name for name in before if before[name] != still_there[name]}
    assert changed == {"assignment.json", ".pcasteps-written"}
    after = by_name(folder)
    assert generate(folder) == 0 and by_name(folder) == after
    assert "didn't record" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("quiz", {"formats": {"moodle": {}}, "style": "brief"}),
        (
            "options",
            {"formats": {"beamer": {"fragment": True}}, "digits": 5, "exact": True}
            | {"style": "lecture", "method": "shift", "code": "r"},
        ),
    ],
)
def test_the_options_are_read_from_the_documents(tmp_path, late, name, options):
    folder = unpacked(name, tmp_path / name)
    assert generate(folder, *late) == 0
    assert recorded(folder) == options


@pytest.mark.parametrize(
    ("name", "question", "answer", "shown"),
    [
        ("mixed", "--digits 2 and with --digits 3", "--digits=2", "2 decimal places"),
        ("notation", '"k", from a --notation', "--notation=eigenvalue=k", "k_1"),
        ("notation", "or use --reset", "--reset", "lambda_1"),
        ("templates", '"due", from a --notation or --templates', "--templates=own", "Monday"),
    ],
)
def test_what_is_in_doubt_is_asked_once(
    tmp_path, late, capsys, monkeypatch, name, question, answer, shown
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own/homework").mkdir(parents=True)
    (tmp_path / "own/homework/sheet.j2").write_text("Due on Monday.")
    before = by_name(folder := unpacked(name, tmp_path / name))
    assert generate(folder, *late) == 2 and by_name(folder) == before
    assert question in capsys.readouterr().err
    assert generate(folder, answer) == generate(folder, *late) == 0
    assert {shown in text_of(path) for path in folder.glob("students/*")} == {True}


def test_formats_that_share_an_ending_are_told_apart(tmp_path):
    assert generate(unpacked("mixed", tmp_path), "--digits=2") == 0
    assert list(recorded(tmp_path)["formats"]) == ["ascii", "github"]


def test_an_edit_from_before_the_upgrade_is_kept(tmp_path, late, capsys):
    folder = unpacked("plain", tmp_path / "plain")
    next(folder.glob("students/Elodie*")).write_text("Due on Monday.")
    before = by_name(folder)
    assert generate(folder, *late) == 2 and by_name(folder) == before
    assert "changed after it was written" in capsys.readouterr().err


def test_a_format_whose_files_were_deleted_does_not_come_back(tmp_path):
    for path in list(unpacked("plain", tmp_path).rglob("*.pdf")):
        path.unlink()
    assert generate(tmp_path) == 0 and endings(tmp_path) == [".md"]


@pytest.mark.parametrize(
    ("name", "formats", "hints"),
    [("full", ["latex", "pdf"], False), ("hinted", ["markdown", "json"], True)],
)
def test_a_graded_folder_becomes_what_a_fresh_one_is(tmp_path, name, formats, hints):
    assignment, folder = unpacked("plain", tmp_path / "plain"), unpacked(name, tmp_path / name)
    before = by_name(assignment)
    (form := tmp_path / "form.csv").write_text('id,means\n1,"80, 1"\n2,"1, 80"\n')
    assert main(["grade", str(assignment), str(form), "-o", str(folder), "--no-figures"]) == 0
    for format in formats:
        pcasteps.grade(
            assignment, form, tmp_path / "new", format=format, hints=hints, figures=False
        )
    upgraded, fresh = (
        {name: held for name, held in by_name(place).items() if "options" not in name}
        for place in (folder, tmp_path / "new")
    )
    assert upgraded == fresh and len(list(folder.glob("feedback/王小明*"))) == 2
    assert by_name(assignment) == before


def test_a_record_alone_needs_no_question(tmp_path, capsys):
    shutil.copy(FOLDERS.with_name("assignment_format_1.json"), tmp_path / "assignment.json")
    issued = variants_in(tmp_path)
    assert generate(tmp_path) == 0 and variants_in(tmp_path) == issued
    assert endings(tmp_path) == [".md"] and "didn't record" not in capsys.readouterr().err
