"""The folders that release 0.1.0 wrote open whole, and are brought up to date."""

import json
import shutil
import tarfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from pcasteps.cli.main import main
from tests.homework.test_folder import generate, variants_in
from tests.homework.test_remembered import by_name, endings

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
    ("name", "runs", "options"),
    [
        ("quiz", [[]], {"formats": {"moodle": {}}}),
        ("mixed", [[]], {"formats": {"markdown": {}, "text": {}}}),
        (
            "mixed",
            [["--format=github", "--digits=2"], ["--format=ascii"]],
            {"formats": {"ascii": {}, "github": {}}, "digits": 2},
        ),
        (
            "options",
            [["--format=beamer", "--fragment", "--digits=5", "--style=lecture"]],
            {"formats": {"beamer": {"fragment": True}}, "digits": 5, "style": "lecture"},
        ),
    ],
)
def test_the_names_give_the_formats_and_the_rest_is_as_given(tmp_path, name, runs, options):
    unpacked(name, tmp_path)
    assert all(generate(tmp_path, *given) == 0 for given in runs)
    assert recorded(tmp_path) == options


def test_a_sheet_with_an_option_that_was_not_given_again_is_kept(tmp_path, capsys):
    sheet = unpacked("notation", tmp_path) / "students/questions.tex"
    issued = sheet.read_bytes()
    assert generate(tmp_path) == 0 and b"k_1" in issued and "k_1" not in text_of(sheet)
    assert "were replaced are in earlier-documents.zip" in capsys.readouterr().err
    assert generate(tmp_path, "--notation=eigenvalue=k") == 0 and "k_1" in text_of(sheet)
    with ZipFile(tmp_path / "earlier-documents.zip") as archive:
        assert archive.read("students/questions.tex") == issued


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


@pytest.fixture
def regrade(tmp_path):
    """Grades two wrong students into a folder."""
    assignment = unpacked("plain", tmp_path / "plain")
    (form := tmp_path / "form.csv").write_text('id,means\n1,"80, 1"\n2,"1, 80"\n')

    def run(folder, *options):
        files = [assignment, form, "-o", folder]
        return main(["grade", *map(str, files), "--no-figures", *options])

    return run


@pytest.mark.parametrize(
    ("name", "formats", "given"),
    [
        ("usual", ["markdown"], []),
        ("full", ["latex", "pdf"], []),
        ("hinted", ["markdown", "json"], ["--hints"]),
        *((f"full-{one}", [one], [f"--format={one}"]) for one in ("github", "beamer", "ascii")),
        *((f"full-{one}", [one], []) for one in ("html", "text", "json")),
    ],
)
def test_a_graded_folder_becomes_what_a_fresh_one_is(tmp_path, regrade, name, formats, given):
    before = by_name(folder := unpacked(name, tmp_path / name))
    assert regrade(folder, *given) == 0
    assert all(regrade(tmp_path / "new", *given, f"--format={one}") == 0 for one in formats)
    upgraded = by_name(folder)
    with ZipFile(BytesIO(upgraded.pop("earlier-documents.zip"))) as archive:
        still_there = upgraded | {name: archive.read(name) for name in archive.namelist()}
    assert all(still_there[name] == before[name] for name in before if name[0] != ".")
    assert upgraded == by_name(tmp_path / "new")
    assert len(list(folder.glob("feedback/王小明*"))) == len(formats)


@pytest.mark.parametrize("name", ["hinted", "early", "reworded", "compiled", "usual"])
@pytest.mark.parametrize("answer", ["--hints", "--no-hints"])
def test_hints_that_may_have_been_on_are_asked_about_once(tmp_path, regrade, capsys, name, answer):
    folder = unpacked(name, tmp_path / name)
    if name == "usual":
        shutil.rmtree(folder / "feedback")
    before = by_name(folder)
    assert regrade(folder) == 2 and by_name(folder) == before
    assert "Give --hints or --no-hints" in capsys.readouterr().err
    assert regrade(folder, answer) == regrade(folder, "--format=json") == 0
    report = json.loads(text_of(next(folder.glob("feedback/Élodie*.json"))))
    assert (report["items"][0]["true"] is None) == (answer == "--hints")


def test_a_pdf_compiled_before_the_upgrade_does_not_stay_beside_hints(tmp_path, regrade, capsys):
    folder = unpacked("compiled", tmp_path / "compiled")
    (copy := folder / "feedback/Elodie-Dvorak-1.pdf").write_text("from the full report")
    assert regrade(folder, "--hints") == 2
    assert f"{copy.name}: this may hold answers" in capsys.readouterr().err


def test_a_record_alone_needs_no_question(tmp_path, capsys):
    shutil.copy(FOLDERS.with_name("assignment_format_1.json"), tmp_path / "assignment.json")
    issued = variants_in(tmp_path)
    assert generate(tmp_path) == 0 and variants_in(tmp_path) == issued
    assert endings(tmp_path) == [".md"] and "didn't record" not in capsys.readouterr().err
