"""Rosters and responses as they are saved. The R and pandas texts are those programs' output."""

from io import BytesIO
from itertools import count
from random import Random

import pytest
from openpyxl import Workbook

import pcasteps
from pcasteps import InputError, LeftOutWarning, OptionError
from pcasteps.data.loading import Upload
from pcasteps.homework.rosters.roster import read_roster

BOTH = [("71", "Student A"), ("72", "Student B")]
NAMES = [("", "Student A"), ("", "Student B")]


def roster(text):
    return [one[:2] for one in read_roster(Upload("class.txt", text.encode()))]


def scores(content):
    homework = pcasteps.generate(roster=BOTH, seed=1, ask="means")
    if isinstance(content, str):
        x, y = homework.solution(homework.variants[0]).means
        content = content.format(x=x, y=y, code=homework.variants[0].code).encode()
    gradebook = pcasteps.grade(homework, Upload("form", content)).gradebook
    return [(row["student"], row["score"]) for row in gradebook]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(stream := BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ('"id" "name"\n"1" 71 "Student A"\n"2" 72 "Student B"\n', BOTH),
        ('"id" "name"\r\n71 "Student A"\r\n72 "Student B"\r\n', BOTH),
        ('"id"\t"name"\n"1"\t71\t"Student A"\n"2"\t72\t"Student B"\n', BOTH),
        ('"id"\t"name"\n"71"\t"Student A"\n"72"\t"Student B"\n', BOTH),
        ("id   name\n71   Student A\n72   Student B\n", BOTH),
        ("id name\n71 Student A\n72 Student B\n", BOTH),
        ("Student name\nStudent A\nStudent B\n", NAMES),
        ('"name"\n"1" "Student A"\n"2" "Student B"\n', NAMES),
        ('"name"\n"1"\t"Student A"\n"2"\t"Student B"\n', NAMES),
        ("| name |\n|---|\n| Student A |\n| Student B |\n", NAMES),
        ("Cognome;Nome;Matricola\nA;Student;71\nB;Student;72\n", BOTH),
        ("Teilnehmer\nStudent A\nStudent B\n", NAMES),
        ("Nom de l'élève\nStudent A\nStudent B\n", NAMES),
        ('"id","name"\n71,"Student A"\nNA,"Student B"\n', [BOTH[0], NAMES[1]]),
        (",id,name\n0,71.0,Student A\n1,,Student B\n", [BOTH[0], NAMES[1]]),
        ("Last name,First name\nNA,A\nSum,B\n", [("", "A NA"), ("", "B Sum")]),
        ("name,id\nStudent A,71\nMean,72\n", [BOTH[0], ("72", "Mean")]),
        ("name\nStudent A\nSuma\n", [NAMES[0], ("", "Suma")]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_roster_as_saved(text, students):
    assert roster(text) == students


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("id,name\n71,Student A\n72,Student B\nTotal,2\n", BOTH),
        ("id,name\n71,Student A\n72,Student B\n\nSource: the registry\n", BOTH),
        ("Student,ID,Quiz\n  Points Possible,,10\nStudent A,71\nStudent B,72\n", BOTH),
        ("No.,name,mark\n1,Student A,3\n2,Student B,4\n,Average,3.5\n", NAMES),
        ("LastName,FirstName,ID\nA,Student,71\nB,Student,72\nStudent,Test,9\n", BOTH),
        ("Class 3B\n\nStudent A\nStudent B\n", NAMES),
    ],
)
@pytest.mark.filterwarnings("ignore:.*first student")
def test_a_row_that_is_nobody_is_left_out_aloud(text, students):
    with pytest.warns(LeftOutWarning, match="no student"):
        assert roster(text) == students


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Schüler\nStudent A\nStudent B\n", NAMES),
        ("OrgDefinedId,End-of-Line Indicator\n#71,#\n#72,#\n", [("71", ""), ("72", "")]),
        ("name\nMu\u0308ller\n", [("", "Müller")]),
        ("Student A\t71\nStudent B\t72\n", BOTH),
        (
            "Student,ID,SIS User ID,Section,HW1 (101)\n,,,,Manual Posting\n"
            "  Points Possible,,,,10\n"
            'Student A,5,71,S1,\nStudent B,6,72,S1,\n"Student, Test",7,,S1,\n',
            BOTH,
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*no student")
def test_only_students_are_on_a_roster(text, students):
    assert roster(text) == students


@pytest.mark.parametrize(
    "text",
    [
        "Stats 101,Autumn\n1001,Ann Lee\n1002,Bo Li\n",
        "Stats 101\n1001,Ann Lee\n1002,Bo Li\n",
        "Reg1,Who\na1,Ann\na2,Bo\n",
        "Statistics\n\nAnn Lee\nBo Li\n",
        "Year 9\nAnn Lee\nBo Li\n",
        "Kennung\n71\n72\n",
        "Adresse\na@example.org\nb@example.org\n",
        "Tunnus;Opiskelija\n71;Ann Lee\n72;Bo Li\n",
        "Keresztnév,Vezetéknév\nAnn,Lee\nBo,Li\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*no student")
def test_a_heading_that_is_not_understood_is_refused(text):
    with pytest.raises(InputError, match=r"may be a heading.*name, id or email"):
        roster(text)


@pytest.mark.parametrize(
    "first", ["Julia Child", "Anna Person", "Jan Klasen", "Klas Berg", "Madonna", "王小明", "alee"]
)
@pytest.mark.parametrize("others", [["Bob Ray", "Eve Fox"], ["bray2", "efox3"]])
@pytest.mark.parametrize("mark", ["", "1. "])
def test_a_plain_list_says_who_was_taken_as_its_first_student(first, others, mark):
    with pytest.warns(LeftOutWarning, match=f'"{first}" was taken as the first student'):
        students = roster("".join(f"{mark}{name}\n" for name in [first, *others]))
    assert students == [("", name) for name in [first, *others]]


def test_names_under_unknown_headings_are_not_lost_in_silence():
    with pytest.warns(LeftOutWarning, match='no names.*"Sukunimi", "Etunimi"'):
        assert roster("Sukunimi;Etunimi;ID\nAho;Eeva;71\n") == [("71", "")]


@pytest.mark.parametrize(
    "names", ["Hélène Roy|Irène Blé", "Niccolò Rossi|Nicolò Fabbri|Ugo Cantù", "Jörg Weiß"]
)
def test_western_names_need_no_option(names):
    upload = Upload("class.csv", f"name|{names}".replace("|", "\n").encode("cp1252"))
    assert [one.name for one in read_roster(upload)] == names.split("|")


def test_a_refusal_shows_a_word_under_each_encoding():
    choices = '"Jiøí" with encoding="cp1252", or "Jiří" with encoding="cp1250"'
    with pytest.raises(InputError, match=choices):
        read_roster(Upload("class.csv", "name\nAnn Lee\nJiří Dvořák".encode("cp1250")))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Łucja Dvořák", "Jiří Černý"], "cp1250"),
        (["Paweł Wójcik", "Małgorzata Dąbrowska"], "cp1250"),
        (["Иван Петров", "Анна Смирнова"], "cp1251"),
        (["Ayşe Yılmaz", "Çağrı Doğan"], "cp1254"),
        (["Mehmet Şahin", "Mehmet Doğan", "İbrahim Şahin"], "cp1254"),
        (["Jānis Bērziņš", "Līga Kalniņa"], "cp1257"),
        (["محمد علي", "فاطمة حسن"], "cp1256"),
        (["王小明", "陳美玲"], "big5"),
        (["สมชาย ใจดี", "มาลี รักไทย"], "cp874"),
    ],
)
def test_names_in_another_encoding_are_not_garbled(names, encoding):
    upload = Upload("class.csv", "\n".join(["name", *names]).encode(encoding))
    with pytest.raises(InputError, match=f'encoding="{encoding}'):
        read_roster(upload)
    assert [one.name for one in read_roster(upload, encoding=encoding)] == names


def test_icelandic_names_are_not_taken_for_turkish():
    names = ["Guðrún Þórsdóttir", "Davíð Sigurðsson", "Eyþór Jónsson"]
    upload = Upload("class.csv", "\n".join(["name", *names]).encode("cp1252"))
    assert [one.name for one in read_roster(upload)] == names


def test_spaces_that_could_split_a_name_are_refused():
    with pytest.raises(InputError, match="row 2: the spaces"):
        roster("firstname lastname\nStudent van A\n")


@pytest.mark.parametrize("given", [5, {"name": ["A"]}, [{"name": "A"}], [(1, "A", "B")], [None]])
def test_python_values_that_are_no_roster(given):
    with pytest.raises(InputError, match="list of names"):
        read_roster(given)


@pytest.mark.parametrize("columns", [["id", "name"], None])
def test_a_data_frame_gives_its_rows_and_not_its_headings(columns):
    frame = pytest.importorskip("pandas").DataFrame(BOTH, columns=columns)
    assert [one[:2] for one in read_roster(frame)] == BOTH


@pytest.mark.parametrize(
    "text",
    [
        '"student" "means"\n"1" 71 "{x}, {y}"\n',
        '"student"\t"means"\n"1"\t71\t"{x}, {y}"\n',
        "student  variant  means\n71       {code}     {x}, {y}\n",
    ],
)
def test_responses_as_saved(text):
    assert scores(text) == [("71", 1), ("72", None)]


@pytest.mark.parametrize("label", ["Total", "Average", "Class mean:"])
def test_a_summary_of_responses_is_no_student(label):
    with pytest.warns(LeftOutWarning, match="row 3"):
        found = scores(f"student,mean x,mean y\n71,{{x}},{{y}}\n{label},1,2\n")
    assert found == [("71", 1), ("72", None)]


def test_a_formula_with_no_saved_value_is_named():
    with pytest.raises(InputError, match=r'row 2, column "mean x": its formula'):
        scores(workbook(["student", "mean x", "mean y"], [71, "=2+4", 3]))
    with pytest.raises(InputError, match=r'row 2, column "name": its formula'):
        read_roster(Upload("class", workbook(["id", "name"], [71, '="A"'])))
    with pytest.raises(InputError, match=r'row 3, column "y": its formula'):
        pcasteps.solve(Upload("data", workbook(["x", "y"], [1, 2], [3, "=1+3"], [5, 9])))
    unused = workbook(["student", "means", "check"], [71, "0, 0", "=1"])
    assert scores(unused) == [("71", 0), ("72", None)]


def test_one_long_answer_is_not_taken_for_too_many_columns():
    assert scores("student;means\n71;{x}, {y}\n72;" + "1," * 2000)[0] == ("71", 1)


def test_limits(tmp_path):
    with pytest.raises(InputError, match="over 10,000 students"):
        read_roster(map(str, count()))
    with pytest.raises(InputError, match="over 1,000 columns"):
        scores(b"means," * 40_000)
    (settings := tmp_path / "pcasteps.toml").write_text("a." * 30_000 + "a = 1")
    with pytest.raises(OptionError, match="over 10 kB"):
        pcasteps.read_settings(settings)


@pytest.mark.filterwarnings("ignore")
def test_any_roster_gives_distinct_students_or_one_line():
    random = Random(1)
    pieces = ["id", "name", '"id"', '"1"', "Total", "NA", "A", "7", "\\", *' \t\n\n",;|', "  "]
    for _ in range(500):
        try:
            students = roster("".join(random.choices(pieces, k=14)))
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert len(set(students)) == len(students) and all(map(any, students))
