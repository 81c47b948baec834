import json

import pytest

import pcasteps
from pcasteps import InputError, OptionError, OutputError
from pcasteps.cli.main import main
from pcasteps.data.loading import Upload
from pcasteps.homework.rosters.roster import read_roster


def read(text, encoding="utf-8"):
    return read_roster(Upload("class.csv", text.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Élève A\n8,Student B",
        "Stats 101\n\nLast name;First name;Student ID;Group\nA;Élève;007;A\nB;Student;8;B\n;;;",
        "Vorname\tName\tMatrikelnummer\r\nÉlève\tA\t007\r\nStudent\tB\t8\r\n",
        'Student,ID\n"Élève A",007\nStudent  B,8',
        "007,Élève A\n8,Student B",
        "| id | name |\n|---|---|\n| 007 | Élève A |\n| 8 | Student B |",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.filterwarnings("ignore:.*above the headings")
def test_ids_and_names(text, encoding):
    assert [one[:2] for one in read(text, encoding)] == [("007", "Élève A"), ("8", "Student B")]


@pytest.mark.parametrize("header", ["", "name\n", "Student\n"])
@pytest.mark.filterwarnings("ignore:.*first student")
def test_a_plain_list_keeps_the_commas_in_its_names(header):
    assert [one.name for one in read(f"{header}A, Example\nB, Example")] == [
        "A, Example",
        "B, Example",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\nAlpha\nalpha", "row 3: .* is in row 2 too"),
        ("id,name,group\n1,Alpha,A\n,,B", "row 3: there is no name or id"),
        ("id,name\n1,A, Example", "row 2: there are more cells"),
        ("id,name\n", "it has 0 students"),
        ("name\n" + "".join(f"s{k}\n" for k in range(10_001)), "it has 10,001 students"),
    ],
    ids=range(5),
)
def test_a_roster_that_would_lose_someone_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_column_that_counts_the_rows_and_a_shared_address_tell_nobody_apart():
    text = "No.,Name,Student ID,Email\n1,A,71,-\n2,B,72,-\n3,C,73,c@example.org"
    assert [one.id for one in read(text)] == ["71", "72", "73"]
    assert [one.email for one in read(text)] == ["", "", "c@example.org"]
    assert [one.id for one in read("No.,Name\n1,A\n2,B")] == ["", ""]
    assert [one.id for one in read("No.,Name\n71,A\n72,B")] == ["71", "72"]


def issued(folder, roster, **options):
    assignment = pcasteps.generate(folder, roster=roster, ask="means", **options)
    return [(variant.student.label, variant.code) for variant in assignment.variants]


@pytest.mark.parametrize(
    ("stored", "text", "labels"),
    [
        (
            [("#alee", ""), ("#bray", "")],
            "OrgDefinedId,Username,End-of-Line Indicator\n#1002,#bray,#\n#1001,#alee,#",
            ["1001", "1002"],
        ),
        (["Jiøí Dvoøák", "Èâàí"], "name\nИван\nJiří Dvořák", ["Jiří Dvořák", "Иван"]),
        (
            ["Ann, Lee", "Bob, Ray"],
            "first name,last name\nAnn,Lee\nBob,Ray",
            ["Ann Lee", "Bob Ray"],
        ),
        (["#1001, #"], "OrgDefinedId,End-of-Line Indicator\n#1001,#", ["1001"]),
        (["Rossi Ugo 123"], "Cognome;Nome;Matricola\nRossi;Ugo;123", ["123"]),
        (["Li Wei", "Wei Li"], "id,name\n2,Wei Li\n1,Li Wei", ["1", "2"]),
    ],
)
def test_a_student_is_known_again_however_the_row_was_read(tmp_path, stored, text, labels):
    codes = [code for _, code in issued(tmp_path, stored)]
    for _ in range(2):
        again = issued(tmp_path, Upload("class.csv", text.encode()))
        assert again == list(zip(labels, codes, strict=True))


def test_a_leaver_and_a_newcomer_in_one_run_may_be_one_person(tmp_path, capsys):
    folder, roster = tmp_path / "hw", tmp_path / "class.csv"
    (_, code), bob = issued(folder, ["Ann Lea", "Bob Ray"])
    roster.write_text("name\nAnn Lee\nBob Ray\n")
    command = ["generate", "-o", str(folder), "--roster", str(roster)]
    before = (folder / "assignment.json").read_text()
    assert main(command) == 2
    assert '--same "Ann Lea=Ann Lee"' in capsys.readouterr().err
    assert (folder / "assignment.json").read_text() == before
    for _ in range(2):
        assert main([*command, "--same", "Ann Lea=Ann Lee"]) == 0
        assert issued(folder, roster) == [("Ann Lee", code), bob]


def test_one_who_left_earlier_is_not_asked_about_again(tmp_path):
    before = issued(tmp_path, ["Ann", "Bob"])
    issued(tmp_path, ["Bob", "Cy"], new_students=True)
    assert len(issued(tmp_path, ["Bob", "Cy", "Di"])) == 4
    assert issued(tmp_path, ["Ann", "Bob", "Cy", "Di"])[:2] == before
    assert "left" not in json.loads((tmp_path / "assignment.json").read_text())["variants"][0]


def test_namesakes_whose_ids_both_change_are_asked_about(tmp_path):
    (_, first), (_, second) = issued(tmp_path, [("1", "Ann"), ("2", "Ann")])
    changed = [("8", "Ann"), ("9", "Ann")]
    with pytest.raises(InputError, match="new_students=True"):
        issued(tmp_path, changed)
    assert issued(tmp_path, changed, same={"1": "9"}) == [("9", first), ("8", second)]


@pytest.mark.parametrize("same", ["Ann", "Zed=Cy", "Ann=Zed", "Ann=Bob", ["Ann=Cy", "Bob=Cy"]])
def test_same_must_pair_a_student_who_has_a_variant_with_one_who_has_none(tmp_path, same):
    issued(tmp_path, ["Ann", "Bob"])
    with pytest.raises(OptionError, match="same"):
        issued(tmp_path, ["Bob", "Cy"], same=same)


def test_issued_sheets_are_not_replaced_when_the_record_has_gone(tmp_path):
    issued(tmp_path, ["Ann"])
    sheets = (tmp_path / "students/questions.md").read_bytes()
    (tmp_path / "assignment.json").unlink()
    with pytest.raises(OutputError, match="is gone"):
        issued(tmp_path, ["Ann"])
    assert (tmp_path / "students/questions.md").read_bytes() == sheets
    for path in tmp_path.rglob("[!.]*.*"):
        path.unlink()
    assert len(issued(tmp_path, ["Ann"])) == 1
