"""From each platform's roster, through generate and grade, and back into its gradebook."""

import csv
import json
import re
from html import unescape
from zipfile import ZipFile

import pytest

import pcasteps
from pcasteps import InputError, OptionError
from pcasteps.cli.main import main
from pcasteps.data.loading import Upload
from tests.homework import by_hand, campus
from tests.homework.campus import ANN, BOB, LATE, PLATFORMS, ZOE, variant_of, work, written, zip_of

pytestmark = pytest.mark.filterwarnings("ignore:.*no student")
CLASS = [ANN, ZOE, BOB]


def set_for(roster, folder=None, **options):
    roster = Upload("class.csv", roster)
    return pcasteps.generate(folder, roster=roster, seed=1, divisor="n-1", **options)


def means_of(variant):
    return by_hand.cells(by_hand.answers(variant.rows), ["means"])[0]


def form(*rows, header=("student", "means")):
    return Upload("form.csv", written([header, *rows]))


def graded(assignment, responses, folder, **options):
    grades = pcasteps.grade(assignment, responses, folder, figures=False, **options)
    return grades, (folder / "upload.csv").read_bytes()


def reviews(grades):
    return [(row["score"], row["review"]) for row in grades.gradebook]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_class_goes_round_with_a_late_student_and_a_regrade(platform, tmp_path, capsys):
    export, files_of, into = PLATFORMS[platform]
    roster, download, folder = tmp_path / "class.xls", tmp_path / "all.zip", tmp_path / "hw"
    everyone = [LATE, *CLASS]

    def grade(files):
        download.write_bytes(zip_of(files))
        assert (
            main(["grade", str(folder), str(download), "-o", str(folder / "m"), "--no-figures"])
            == 0
        )
        content = (folder / "m/upload.csv").read_bytes()
        assert campus.OTHER_MARK.encode() not in content and b"HW1" not in content
        return into(content, everyone)

    roster.write_bytes(export(CLASS))
    first = pcasteps.generate(folder, roster=roster, seed=1, divisor="n-1", title="Week 3")
    assert len(first.variants) == 3
    assert not re.search("HW1|87.25", (folder / "assignment.json").read_text())
    files = files_of(ANN, work(first, variant_of(first, ANN)))
    files |= files_of(ZOE, work(first, variant_of(first, ZOE), right=2))
    name, most, marks = grade(files)
    assert marks == {ANN: "6", ZOE: "2", BOB: ""}
    assert name in ("Week 3", None) and most in ("6", None)
    assert "2 of 3 students marked, 1 to review" in capsys.readouterr().err

    # He hands in on paper, and the teacher types his mark into the gradebook.
    with (folder / "m/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    next(row for row in rows if not row["score"]).update(score="4.5", comment="Marked on paper.")
    with (folder / "m/gradebook.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    marks = grade(files)[2]
    assert marks == {ANN: "6", ZOE: "2", BOB: "4.5"}

    # She borrows a sheet before she is on the roster.
    borrowed = variant_of(first, BOB)
    assert (
        grade(files | files_of(LATE, f"Variant: {borrowed.code}\n{work(first, borrowed)}"))[2]
        == marks
    )
    assert re.search("upload.csv lacks the marks of .*(Cruz|cruz)", capsys.readouterr().err)
    assert "Marks that are not in upload.csv" in (folder / "m/review.md").read_text()

    roster.write_bytes(export(everyone))
    second = pcasteps.generate(folder, roster=roster)
    files |= files_of(LATE, work(second, variant_of(second, LATE), right=3))
    files |= files_of(ZOE, work(second, variant_of(second, ZOE), right=5), day=12)
    download.write_bytes(zip_of(files))
    pcasteps.grade(folder, download, folder / "m", drop_marks=True)
    marks = into((folder / "m/upload.csv").read_bytes(), everyone)[2]
    assert list(marks.items()) == [(LATE, "3"), (ANN, "6"), (ZOE, "5"), (BOB, "4.5")]
    assert (
        sum("Marked on paper." in path.read_text("utf-8") for path in folder.glob("m/feedback/*"))
        == 1
    )


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_identity_on_the_roster_is_enough(platform):
    content = PLATFORMS[platform][0](CLASS)
    assignment, text = (
        set_for(content, ask="means"),
        content.decode("utf-16" if platform == "blackboard" else "utf-8"),
    )
    known = [ANN.name, "lee, ANN", *(one for one in (ANN.id, ANN.email) if one in text)]
    known += {
        "canvas": [ANN.number, "71001"],
        "blackboard": ["A_Lee"],
        "brightspace": ["a_lee"],
    }.get(platform, [])
    for who in known:
        grades = pcasteps.grade(assignment, form([who, means_of(assignment.variants[0])]))
        assert reviews(grades) == [(1, ""), (None, "no_response"), (None, "no_response")], who


def test_an_identity_of_two_students_gives_neither_the_mark(tmp_path):
    people = [ANN, ZOE._replace(number=ANN.id), BOB, BOB._replace(id="9", login="x", number="8")]
    assignment = set_for(campus.canvas(people, delimiter=";"), ask="means")
    ann, zoe, bob, other_bob = assignment.variants
    responses = form([ANN.id, means_of(ann)], [BOB.name, means_of(bob)])
    grades, content = graded(assignment, responses, tmp_path)
    assert [one[0] for one in reviews(grades)] == [None] * 6
    assert all("ambiguous" in one[1] for one in reviews(grades)[:2])
    assert set(campus.into_canvas(content, people)[2].values()) == {""}
    assert "Bob (0071003) or Ray, Bob (9)" in grades.review.render("text").replace("\n", " ")
    responses = form(
        [ANN.id, ZOE.name, "", means_of(zoe)],
        ["", BOB.name, other_bob.code, means_of(other_bob)],
        header=["id", "name", "code", "means"],
    )
    marks = campus.into_canvas(graded(assignment, responses, tmp_path)[1], people)[2]
    assert list(marks.values()) == ["", "1", "", "1"]


def test_a_name_and_an_id_of_different_students_give_neither_the_mark():
    assignment = set_for(campus.moodle(CLASS), ask="means")
    responses = form(
        [ANN.id, BOB.name, means_of(assignment.variants[0])], header=["id", "name", "means"]
    )
    assert {score for score, _ in reviews(pcasteps.grade(assignment, responses))} == {None}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_namesake_s_file_takes_nobody_s_mark(platform, tmp_path):
    export, files_of, into = PLATFORMS[platform]
    assignment = set_for(export(CLASS), ask="means")
    twin = ANN._replace(login="x_a_lee", number=BOB.id)
    files = files_of(ANN, f"means = {means_of(assignment.variants[0])}")
    files |= files_of(twin, "means = 99, 99", day=6)
    marks = into(graded(assignment, Upload("all.zip", zip_of(files)), tmp_path)[1], CLASS)[2]
    is_by_name_alone = platform in ("moodle", "brightspace")
    assert marks == {ANN: "" if is_by_name_alone else "1", ZOE: "", BOB: ""}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_download_needs_no_roster_from_its_platform(platform, tmp_path):
    # Bob's id is the platform's number for Ann.
    assignment = pcasteps.generate(
        roster=[("1", ZOE.name), ("2", ANN.name), (ANN.number, BOB.name)], ask="means"
    )
    for person, variant in zip((ZOE, ANN), assignment.variants, strict=False):
        for name, text in PLATFORMS[platform][1](person, f"means = {means_of(variant)}").items():
            (path := tmp_path / "unzipped" / name).parent.mkdir(exist_ok=True, parents=True)
            path.write_text(text, "utf-8")
    book = pcasteps.grade(assignment, tmp_path).gradebook
    assert {row["student"]: row["score"] for row in book} == {"1": 1, "2": 1, "501": None}


def test_answers_typed_into_a_platform_s_editor():
    assignment = set_for(campus.canvas(CLASS), ask="means")
    ann, zoe, bob = (f"<p>means&nbsp;= {means_of(one)}</p>" for one in assignment.variants)
    receipt = f"Name: Bob Ray (-bray)\nSubmission Field:\n{bob}\n\nComments:\nnone\n"
    files = {
        "leeann_501_text.html": f"<!DOCTYPE html><title>W</title><h1>W: Ann Lee</h1>{ann}",
        f"{ZOE.name}_7_assignsubmission_onlinetext/onlinetext.html": f"<html>{zoe}</html>",
        "W_-bray_attempt_2027-01-05-09-30-00.txt": receipt,
    }
    assert reviews(pcasteps.grade(assignment, Upload("all.zip", zip_of(files)))) == [(1, "")] * 3


def test_a_zip_that_cannot_be_read_gets_one_line():
    assignment, content = set_for(campus.canvas(CLASS)), zip_of({"Ann Lee.txt": "x" * 200_000})
    assert reviews(pcasteps.grade(assignment, Upload("all.zip", content)))[0] == (None, "not_read")
    with pytest.raises(InputError, match=r"all\.zip: it can't be unpacked"):
        pcasteps.grade(assignment, Upload("all.zip", content[:-30]))
    with pytest.raises(InputError, match="no responses"):
        pcasteps.grade(assignment, Upload("all.zip", zip_of({})))


@pytest.mark.parametrize(
    ("platform", "inside"),
    [
        ("canvas", "leeann_501_9005_feedback.md"),
        ("moodle", "Ann Lee_501_assignsubmission_file_/feedback.md"),
        ("brightspace", "501-88 - Ann Lee - Jan 5, 2027 930 AM - feedback.md"),
        ("blackboard", "Ann-Lee-0071001.md"),
    ],
)
def test_the_feedback_goes_back_too_and_follows_hints(platform, inside, tmp_path):
    export, files_of, _ = PLATFORMS[platform]
    assignment = set_for(export(CLASS), ask="means")
    download = Upload("all.zip", zip_of(files_of(ANN, "means = 91, 92\nv1 = <b>")))
    for hints in (False, True):
        _, content = graded(assignment, download, tmp_path, hints=hints)
        with ZipFile(tmp_path / "feedback.zip") as archive:
            assert len(archive.namelist()) == 3
            assert {one.date_time[0] for one in archive.infolist()} == {1980}
            (report,) = tmp_path.glob("feedback/*Lee*")
            assert archive.read(inside) == report.read_bytes()
        assert ("worked correctly" in report.read_text()) != hints
        header, rows = campus.rows_of(content, "utf-8-sig")
        columns = [j for j, text in enumerate(header) if re.search(r"Feedback( to|\))", text)]
        assert len(columns) == (platform in ("moodle", "blackboard"))
        for j in columns:
            assert "The mark is 0 out of 1" in rows[0][j] and rows[1][j] == ""
            assert ("worked correctly" in unescape(rows[0][j])) != hints and "<b>" not in rows[0][j]


@pytest.mark.parametrize("platform", ["canvas", "blackboard", "brightspace", "moodle"])
def test_a_column_that_the_gradebook_has_can_be_named(platform, tmp_path):
    roster = Upload("class.csv", content := PLATFORMS[platform][0](CLASS))
    assignment = set_for(content, ask="means")
    responses = form([ANN.name, means_of(assignment.variants[0])])
    text = content.decode("utf-16" if platform == "blackboard" else "utf-8")
    heading = re.search(r'[^",]*HW1[^",\r]*', text)[0]
    with pytest.raises(OptionError, match=f'no column "HW2".*{re.escape(heading)}'):
        graded(assignment, responses, tmp_path, roster=roster, grade_column="HW2")
    for options in ({"roster": roster, "grade_column": "hw1"}, {}, {"roster": roster}):
        grades, content = graded(assignment, responses, tmp_path, **options)
        assert heading in campus.rows_of(content, "utf-8-sig")[0] and b"87.25" not in content
        notes = [(note.kind, *note.details[1:]) for note in grades.upload.notes]
        assert notes == [("other_maximum", "100", "1")] * (platform != "moodle")
    assert b"HW1" not in graded(assignment, responses, tmp_path, reset=True)[1]


def test_a_column_with_the_title_is_used_and_the_teacher_is_told(tmp_path):
    assignment = set_for(campus.canvas(CLASS), tmp_path, ask="means=100", title="HW1")
    responses = form([ANN.name, "1, 2"])
    grades, content = graded(tmp_path, responses, tmp_path / "m")
    assert campus.into_canvas(content, CLASS)[0] == "HW1 (101)"
    assert [note.kind for note in grades.upload.notes] == ["old_column"]
    assignment = pcasteps.generate(tmp_path, title="HW2")
    assert campus.into_canvas(graded(assignment, responses, tmp_path / "m")[1], CLASS)[0] == "HW2"


@pytest.mark.filterwarnings("ignore:.*didn't record")
def test_a_roster_serves_a_format_1_assignment_and_the_latest_one_counts(tmp_path):
    assignment = pcasteps.generate(
        tmp_path, roster=[(f"#{p.login}", "") for p in CLASS], ask="means"
    )
    record = json.loads((path := tmp_path / "assignment.json").read_text())
    record = {key: record[key] for key in record.keys() - {"tolerance", "documents"}}
    path.write_text(json.dumps(record | {"format_version": 1}))
    responses = form([ZOE.email, means_of(assignment.variants[1])])
    for options in ({"roster": Upload("class.csv", campus.brightspace(CLASS[::-1]))}, {}):
        _, content = graded(tmp_path, responses, tmp_path / "m", **options)
        assert campus.into_brightspace(content, CLASS)[2] == {BOB: "", ZOE: "1", ANN: ""}
    pcasteps.generate(tmp_path, roster=Upload("class.csv", campus.brightspace([*CLASS, LATE])))
    _, content = graded(tmp_path, responses, tmp_path / "m", drop_marks=True)
    assert campus.into_brightspace(content, [*CLASS, LATE])[2][LATE] == ""


def test_a_newcomer_with_a_leaver_s_name_gets_no_mark(tmp_path):
    assignment, twin = (
        set_for(campus.canvas(CLASS), ask="means"),
        LATE._replace(first="Ann", last="Lee"),
    )
    roster = Upload("class.csv", campus.canvas([twin, ZOE._replace(last="Wed"), BOB]))
    rows = ([p.id, means_of(one)] for p, one in zip(CLASS, assignment.variants, strict=True))
    grades, content = graded(assignment, form(*rows), tmp_path, roster=roster)
    assert campus.into_canvas(content, [twin, ZOE, BOB])[2] == {twin: "", ZOE: "1", BOB: "1"}
    assert grades.upload.notes[0].details == ("Lee, Ann (0071001)",)


def test_a_roster_serves_a_moodle_quiz(tmp_path):
    assignment = pcasteps.generate(count=2, seed=1, ask="means")
    one = assignment.variants[0]
    typed = "part 1: {}; part 2: {}".format(*means_of(one).split(", "))
    header = ["Last name", "First name", "Email address", "Grade/10.00", "Question 1", "Response 1"]
    people = [ANN, BOB, ZOE._replace(login="another")]
    responses = form(
        *([p.last, p.first, p.email, 10, one.code, typed] for p in people), header=header
    )
    grades, content = graded(
        assignment, responses, tmp_path, roster=Upload("c", campus.moodle(CLASS))
    )
    assert campus.into_moodle(content, CLASS)[2] == {ANN: "1", ZOE: "", BOB: "1"}
    assert "another" in grades.upload.notes[0].details[0]


def test_a_plain_roster_gets_a_plain_table_in_which_no_cell_is_a_formula(tmp_path):
    roster = "Name;Group;Student ID;Phone\n=HYPERLINK(1);A;007;5\nZoë;B;+44;6\n@Al;B;=cmd|x;7"
    assignment = set_for(roster.encode("cp1252"), ask="means=2.5", title="=Week 3")
    _, content = graded(assignment, form(["7", means_of(assignment.variants[0])]), tmp_path)
    assert content.decode().splitlines() == [
        "\ufeffName,Student ID,'=Week 3",
        "'=HYPERLINK(1),007,2.5",
        "Zoë,+44,",
        "'@Al,'=cmd|x,",
    ]


@pytest.mark.parametrize(
    ("text", "platform"),
    [
        (
            "LastName,FirstName,ID,SIS Login ID,Section,T (1)\nPuntos posibles,,,,,5\n"
            "Lee,Ann,501,alee,S1\nStudent,Test,9,f,S1",
            "canvas",
        ),
        (
            "Nachname,Vorname,Benutzername,Kennung,T [Punkte: 5] |7\nLee,Ann,alee,71,3",
            "blackboard",
        ),
        (
            "Username,Last Name,First Name,End-of-Line Indicator\n"
            "#alee,Lee,Ann,#\n#d,ZZStudent,ZZDemo,#",
            "brightspace",
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#,#alee,Lee,Ann,#",
            "brightspace",
        ),
        (
            "Prénom;Nom;Institution;Courriel;Dernier téléchargement\nAnn;Lee;;alee@x;1798900000",
            "moodle",
        ),
    ],
)
def test_other_shapes_of_export(text, platform):
    assignment = set_for(text.encode(), ask="means")
    (variant,) = assignment.variants
    assert (assignment.to_dict()["roster"]["platform"], variant.student.name) == (
        platform,
        "Ann Lee",
    )
    responses = form([re.search(r"alee(@x)?", text)[0], means_of(variant)])
    assert reviews(pcasteps.grade(assignment, responses)) == [(1, "")]


@pytest.mark.parametrize("change", [{"rows": [[1]]}, {"roles": {"id": [9]}}, {"platform": "x"}])
def test_a_damaged_roster_in_the_record_gets_one_line(change):
    record = set_for(campus.canvas(CLASS)).to_dict()
    record["roster"] |= change
    with pytest.raises(InputError, match="damaged"):
        pcasteps.grade(Upload("assignment.json", json.dumps(record).encode()), form())


def test_a_file_s_name_may_only_look_like_a_platform_s():
    assignment = pcasteps.generate(roster=[ANN.name], ask="means")
    files = {"scan_20270105_0930_Ann Lee.txt": f"means = {means_of(assignment.variants[0])}"}
    assert reviews(pcasteps.grade(assignment, Upload("all.zip", zip_of(files)))) == [(1, "")]


def sent_together(platform, person, texts, day=5):
    files = {}
    for name, text in texts.items():
        for path, content in PLATFORMS[platform][1](person, text, day).items():
            files[re.sub("pca(_1)?", name, path)] = content
    return files


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_files_of_one_submission_are_read_together(platform):
    assignment = set_for(PLATFORMS[platform][0](CLASS))
    ann, zoe, bob = (work(assignment, variant_of(assignment, one)) for one in CLASS)
    first, rest = zoe.split("\n", 1)
    files = sent_together(platform, ANN, {"answers": ann, "notes": ann.split("\n")[0]})
    files |= sent_together(platform, ZOE, {"p-1": first, "p-2": rest})
    files |= sent_together(platform, BOB, {"draft": "means = 99, 99", "final": bob})
    for attempt in ("first", "last"):
        grades = pcasteps.grade(assignment, Upload("all.zip", zip_of(files)), attempt=attempt)
        found = {row["variant"]: (row["score"], row["review"]) for row in grades.gradebook}
        outcomes = [found[variant_of(assignment, one).code] for one in CLASS]
        assert outcomes == [(6, ""), (6, ""), (6, "files_differ")]
    assert "different files" in grades.review.render("text").replace("\n", " ")


@pytest.mark.parametrize("platform", ["canvas", "blackboard", "brightspace"])
def test_a_later_submission_is_still_another_attempt(platform):
    assignment = set_for(PLATFORMS[platform][0]([ANN]))
    first, rest = work(assignment, assignment.variants[0]).split("\n", 1)
    files = sent_together(platform, ANN, {"p1": first, "p2": rest})
    files |= sent_together(platform, ANN, {"p1": first}, day=6)
    for attempt, score in (("first", 6), ("last", 1)):
        grades = pcasteps.grade(assignment, Upload("all.zip", zip_of(files)), attempt=attempt)
        assert reviews(grades) == [(score, "attempts")]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("versions", [{}, {"versions": 1}])
def test_a_leaver_s_file_is_still_theirs(platform, versions, tmp_path):
    export, files_of, _ = PLATFORMS[platform]
    assignment = set_for(export(CLASS), tmp_path, ask="means", **versions)
    files = files_of(ANN, work(assignment, variant_of(assignment, ANN)))
    download = Upload("all.zip", zip_of(files))
    before = graded(tmp_path, download, tmp_path / "m")[0].gradebook
    assert [row["score"] for row in before] == [1, None, None]
    newer = Upload("class.csv", export([ZOE, BOB]))
    assert pcasteps.grade(tmp_path, download, roster=newer).gradebook == before
    for roster in ([ZOE, BOB], [BOB], CLASS):
        set_for(export(roster), tmp_path)
        assert graded(tmp_path, download, tmp_path / "m")[0].gradebook == before


def test_a_leaver_keeps_every_id_and_takes_no_namesake_s_file(tmp_path):
    variant = set_for(campus.canvas(CLASS), tmp_path, ask="means").variants[0]
    set_for(campus.canvas([ZOE, BOB]), tmp_path)
    assert reviews(pcasteps.grade(tmp_path, form([ANN.number, means_of(variant)])))[0] == (1, "")
    files = campus.canvas_files(ANN._replace(number="777"), f"means = {means_of(variant)}")
    grades = pcasteps.grade(tmp_path, Upload("all.zip", zip_of(files)))
    assert {score for score, _ in reviews(grades)} == {None}


def test_a_leaver_whose_number_was_never_kept_is_known_by_name():
    assignment = pcasteps.generate(roster=[one.name for one in CLASS], seed=1, divisor="n-1")
    files = campus.canvas_files(ANN, work(assignment, assignment.variants[0]))
    roster = Upload("class.csv", campus.canvas([ZOE, BOB]))
    grades = pcasteps.grade(assignment, Upload("all.zip", zip_of(files)), roster=roster)
    assert [score for score, _ in reviews(grades)] == [6, None, None]


@pytest.mark.parametrize("senders", [1, 2])
def test_a_mark_for_a_response_in_doubt_goes_on_the_student_s_own_row(senders, tmp_path):
    twin = ANN._replace(id="4242", login="twin", number="777")
    assignment = pcasteps.generate(roster=[(one.id, one.name) for one in (ANN, twin, BOB)])
    files = {}
    for person in (ANN, twin)[:senders]:
        files |= campus.brightspace_files(person, "means = 1, 2")
    download, book = Upload("all.zip", zip_of(files)), tmp_path / "gradebook.csv"
    grades = graded(assignment, download, tmp_path)[0]
    assert [kinds for _, kinds in reviews(grades)[senders:]] == [
        *["may_be_theirs"] * 2,
        "no_response",
    ]
    reports = [" ".join(grades.feedback(one).render("text").split()) for one in grades.results]
    assert ["may be yours" in text for text in reports[senders:]] == [True, True, False]
    assert grades.review.render("markdown").count("may be theirs is with you") == 2
    header, *rows = csv.reader(book.read_text("utf-8-sig").splitlines())

    def typed(k, column, text):
        table = [[*header, "seen"], *([*row, ""] for row in rows)]
        table[k + 1][table[0].index(column)] = text
        book.write_bytes(written(table))
        return graded(assignment, download, tmp_path)[0]

    way_out = rf"own row instead: .*\({ANN.id}\) or .*\(4242\)"
    with pytest.raises(InputError, match=way_out):
        grades.override(ANN.name, 4)
    for k in range(senders):
        with pytest.raises(InputError, match=way_out):
            typed(k, "score", "4")
    typed(senders - 1, "seen", "yes")
    assert book.read_text("utf-8-sig").splitlines()[senders].endswith(",yes")
    marked = [row["student"] for row in typed(senders + 1, "score", "4").gradebook if row["score"]]
    assert marked == ["4242"]
