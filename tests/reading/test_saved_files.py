"""One table, saved or typed in many ways, always gives the same points."""

from fractions import Fraction

import pytest

from pcasteps.data.loading import Upload
from tests.reading.given import read_given

POINTS = [(-2, 2), (1, 1), (1.5, 1.5), (2, 2), (4, -4), (6, -6)]
BODY = "-2,2\n1,1\n1.5,1.5\n2,2\n4,-4\n6,-6\n"
CLEAN = "x,y\n" + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
NAMES = ["Alpha", "New York", "Chi", "Delta", "Eta", "Max"]


def lines(pattern, header="", keys=range(1, 7)):
    rows = [pattern.format(x=x, y=y, key=key) for key, (x, y) in zip(keys, POINTS, strict=True)]
    return "\n".join([header] * bool(header) + rows) + "\n"


def read(text, **options):
    content = text.encode() if isinstance(text, str) else text
    given, notes = read_given(Upload("t.csv", content), **options)
    rows = [tuple(Fraction(str(value)) for value in given.row(i)) for i in range(given.n)]
    return given, rows, notes


NOTHING_LEFT_OUT = {
    "clean": CLEAN,
    "no header": BODY,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and no header": GERMAN[4:],
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "decimal commas in quotes": CLEAN.replace("1.5", '"1,5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "several tabs": CLEAN.replace(",", "\t\t"),
    "tabs that align": "x\t\ty\n-2\t\t2\n1\t\t1\n1.5\t1.5\n2\t\t2\n4\t\t-4\n6\t\t-6\n",
    "comma and space": CLEAN.replace(",", ", "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "padded quotes": lines(' "{x}" , "{y}" ', '"x" , "y"'),
    "spaces": CLEAN.replace(",", " "),
    "aligned": lines("{x:6} {y:6}", "     x      y\n------ ------"),
    "declared": "sep=;\n" + GERMAN,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "a margin": ",,\n" + lines(",{x},{y}", ",x,y"),
    "blank rows": CLEAN.replace("\n", "\n\n,\n"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Markdown": lines("| {x} | {y} |", "| **x** | $y$ |\n|:--|--:|"),
    "Markdown without edges": lines("{x} | {y}", "x | y\n-|-"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "bracketed pairs": lines("({x}, {y})"),
    "pairs on one line": lines("({x},{y})").replace("\n", " "),
    "UTF-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "real minus signs": CLEAN.replace("-", "−"),
    "other spellings": "x,y\n-2.,+2\n01,1e0\n3/2,.15E1\n$2,2 €\n4.000,-4\n6,－６\n",
}

SOMETHING_LEFT_OUT = {
    "title": ("Week 3\n\n" + CLEAN, "Week 3"),
    "title with a comma": ("Marks, term one\n" + CLEAN, "Marks"),
    "title and no header": ("Six points\n" + BODY, "Six points"),
    "title over spaces": ("Some marks from 2024\n" + CLEAN.replace(",", " "), "Some marks"),
    "facts": ("Course,PCA\nYear,2024\n\n" + CLEAN, "Course"),
    "comments": ("# made by hand\n" + CLEAN.replace("2,2\n4", "2,2\n# late\n4"), "1 other row"),
    "units": ("x,y\ncm,kg\n" + BODY, "cm kg"),
    "units in brackets": ("x,y\n(furlongs),[stone]\n" + BODY, "furlongs"),
    "dashes for units": ("x,y\n-,-\n" + BODY, "row 2"),
    "footnote": (CLEAN + "Source: a survey\n", "Source"),
    "word after a gap": (CLEAN + "\nConfidential\n", "Confidential"),
    "total": (lines("{key},{x},{y}", "who,x,y", NAMES) + "Total,12.5,-3.5\n", "Total"),
    "total on top": (lines("{key},{x},{y}", "who,x,y\nTotal,12.5,-3.5", NAMES), "Total"),
    "total in the index": (lines("{key},{x},{y}", "No,x,y") + "Σ,12.5,-3.5\n", "Σ"),
    "total labelled on the right": (CLEAN + "12.5,-3.5,Total\n", "Total"),
    "total labelled above": (CLEAN + "Total,\n12.5,-3.5\n", "Total"),
    "total in a variable": (CLEAN + "Total,-3.5\n", "Total"),
    "statistics": (
        lines("{key},{x},{y}", "who,x,y", NAMES) + "Mean,2.08,-0.58\nSD,2.7,3.5\nMax,6,2\n",
        "SD",
    ),
    "extremes": (lines("P{key},{x},{y}", "who,x,y") + "Min,-2,-6\nMax,6,2\n", '"Min", "Max"'),
    "mean after a gap": (CLEAN + "\n2.083,-0.583\n", "row 9"),
    "jottings": (CLEAN.replace("4,-4", "4,-4,,mean,2.08"), "remarks"),
    "counter from 101": (lines("{key},{x},{y}", "Student,x,y", range(101, 107)), "Student"),
    "bare mean": (lines("{key},{x},{y}", "who,x,y", NAMES) + ",2.08,-0.58\n", "row 8"),
    "total column": (
        "x,y,Total\n" + "".join(f"{x},{y},{x + y}\n" for x, y in POINTS),
        '"Total"',
    ),
    "write.csv": (lines('"{key}",{x},{y}', '"","x","y"'), "index"),
    "write.csv2": (lines('"{key}";{x};{y}', '"";"x";"y"').replace(".", ","), "index"),
    "write.table": (lines('"{key}" {x} {y}', '"x" "y"'), "index"),
    "write.table with names": (lines('"{key}"\t{x}\t{y}', '"x"\t"y"', NAMES), "names the points"),
    "R's console": (lines("{key:8} {x:4} {y:4}", "            x    y", NAMES), "names the points"),
    "numbered names": (lines("Plot {key}  {x}  {y}", "Plot no  x  y"), "names the points"),
    "to_csv": (lines("{key},{x},{y}", ",x,y", range(6)), "index"),
    "to_csv of a sample": (lines("{key},{x},{y}", ",x,y", [9, 4, 7, 1, 0, 3]), "index"),
    "to_csv twice": (lines("{key},{key},{x},{y}", ",Unnamed: 0,x,y"), "Unnamed"),
    "id": (lines("{key},{x},{y}", "Student ID,x,y", [71, 23, 95, 12, 40, 8]), "Student ID"),
    "counter": (lines("{key},{x},{y}", "Sample,x,y"), "Sample"),
    "names in the middle": (lines("{x},{key},{y}", "x,who,y", NAMES), '"who"'),
    "numbered names and no header": (lines("P{key},{x},{y}"), "names the points"),
    "dates": (lines("2024-01-0{key} 10:30,{x},{y}", "when,x,y"), '"when"'),
    "a remark beside one row": (CLEAN.replace("4,-4", "4,-4,check"), "column 3"),
}


@pytest.mark.parametrize("name", NOTHING_LEFT_OUT)
def test_the_form_of_the_file_makes_no_difference(name):
    given, rows, notes = read(NOTHING_LEFT_OUT[name])
    assert (given.names, rows, notes) == (("x", "y"), POINTS, [])


@pytest.mark.parametrize("name", SOMETHING_LEFT_OUT)
def test_what_is_not_data_is_left_out_and_said(name):
    text, word = SOMETHING_LEFT_OUT[name]
    given, rows, notes = read(text)
    assert (given.names, rows) == (("x", "y"), POINTS)
    assert word in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1,2\n2,4\n3,5\n4,4\n5,5", [(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)]),
        ("x,y,z\n1,2,7\n2,4,7\n3,5,1", [(1, 2, 7), (2, 4, 7), (3, 5, 1)]),
        ("n,t\n1,2\n2,4\n3,5", [(1, 2), (2, 4), (3, 5)]),
        ("1,2\n2,4\n3,5", [(1, 2), (2, 4), (3, 5)]),
        ("0,1\n2,4\n3,5", [(0, 1), (2, 4), (3, 5)]),
        ("1,2\n5,8\n2,3\n4,7\n3,5", [(1, 2), (5, 8), (2, 3), (4, 7), (3, 5)]),
        ("1,2\n2,3\n3,5", [(1, 2), (2, 3), (3, 5)]),
        ("1,2\n-1,-2\n3,1\n-3,-1\n0,0", [(1, 2), (-1, -2), (3, 1), (-3, -1), (0, 0)]),
        ("who,x,y\nAl,1,2\nMin,3,1\nMax,4,4", [(1, 2), (3, 1), (4, 4)]),
        ("state,x,y\nNA,1,2\nND,3,1\nSD,4,4", [(1, 2), (3, 1), (4, 4)]),
        ("grade,x,y\nGood,1,2\nPoor,3,1\nGood,5,5\nAverage,4,4\nAverage,0,9", None),
        ("grade,x,y\nGood,1,2\nAverage,3,1\nPoor,5,5\nAverage,4,4", None),
        ("Paid,Mid\n1,2\n2,4\n3,5", [(1, 2), (2, 4), (3, 5)]),
        ("#,x,y\n# 1,1,2\n# 2,3,4", [(1, 2), (3, 4)]),
        ("name,x,y\nPlot 1,200,300\nPlot 2,100,500", [(200, 300), (100, 500)]),
    ],
)
def test_data_that_looks_like_something_else_is_kept(text, expected):
    plain = [tuple(map(int, line.split(",")[-2:])) for line in text.split("\n")[1:]]
    assert read(text)[1] == (expected or plain)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("header", ["Größe;Maß", "é;°C", "Preis €;µg/m³", "Año;Niño’s"])
def test_common_encodings_need_no_option(header, encoding):
    given, _, _ = read(f"{header}\n1,5;-2\n3;4\n".encode(encoding))
    assert given.names == tuple(header.split(";"))


def test_another_encoding_is_named():
    assert read("Рост,Вес\n1,2\n3,4".encode("cp1251"), encoding="cp1251")[0].names[0] == "Рост"


@pytest.mark.parametrize(
    "name", ["a_b & 50%", r"\input{x}", "{{7*7}}", "<b>", "a|b", "$x$", "a;b", "身長", "θ", "%"]
)
def test_names_stay_as_written(name):
    assert read(f"{name},y\n{BODY}")[0].names == (name, "y")


@pytest.mark.parametrize(
    ("text", "options", "first"),
    [
        ('"1,234",0.5\n2,3', {}, 1234),
        ('"1,234","1,000,000"\n2,3', {}, 1234),
        ("1,234;0,5\n2;3", {}, Fraction("1.234")),
        ("1.234;0,5\n2;3", {}, 1234),
        ("1.234;0.5\n2;3", {}, Fraction("1.234")),
        ("1.234,5\n2,3", {}, Fraction("1.234")),
        ("0,234;5\n2;3", {}, Fraction("0.234")),
        ("1,234;5\n2;3", {"decimal": "point"}, 1234),
        ("1,234;5\n2;3", {"decimal": "comma"}, Fraction("1.234")),
        ("1.234\t5\n2\t3", {"decimal": "comma"}, 1234),
        ("1 234,5;5\n2;3", {}, 1234.5),
        ("1'234.5;5\n2;3", {}, 1234.5),
        ("12,34,567;5\n2;3", {}, 1234567),
    ],
)
def test_the_table_settles_what_a_mark_means(text, options, first):
    assert read(text, **options)[1][0][0] == first


def test_text_columns_give_labels_and_classes():
    given, _, _ = read("kind,x,who,y\na,1,Alpha,2\nb,3,Beta,4\na,5,Chi,7")
    assert (list(given.labels), list(given.classes)) == (["Alpha", "Beta", "Chi"], ["a", "b", "a"])


def test_a_quote_that_is_never_closed_takes_in_no_row():
    given, rows, _ = read('x,y,who\n1,2,"Al\n3,4,Beta\n5,6,Chi')
    assert (rows, given.labels[0]) == ([(1, 2), (3, 4), (5, 6)], '"Al')


def test_repeated_names_are_told_apart():
    given, _, notes = read("mark,mark\n" + BODY)
    assert given.names == ("mark", "mark (2)")
    assert "mark (2)" in notes[0]


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        ("Land,2019,2020\nPeru,1,2\nChad,3,4", {}, ("2019", "2020")),
        (",0,1\n0,1,2\n1,3,4", {}, ("0", "1")),
        ("2019,2020\n1,2\n3,4", {}, ("2019", "2020")),
        ("Test 1  Test 2\n1  2\n3  4", {}, ("Test 1", "Test 2")),
        ("h: 1, 3\nw = 2, 4", {"transpose": True}, ("h", "w")),
        ("0,1\n1,2\n3,4", {"header": True}, ("0", "1")),
        ("Trial\nage,2020\n1,2\n3,4", {"header": True}, ("age", "2020")),
        ("Title\nx,1,3\ny,2,4", {"transpose": True}, ("x", "y")),
        ("i,1,2\nx,1,3\ny,2,4", {"transpose": True}, ("x", "y")),
        ("Feature,A,B\nh,1,3\nw,2,4", {"transpose": True}, ("h", "w")),
        ("a,b,id\n2,oops,1\n4,,3", {"columns": ["ID", "1"]}, ("id", "a")),
        ("a,b\n1,2\n3,4", {"names": ["u", "v"]}, ("u", "v")),
    ],
)
def test_choosing_and_naming_variables(text, options, names):
    given, rows, _ = read(text, **options)
    assert (given.names, rows) == (names, [(1, 2), (3, 4)])


def test_rows_with_gaps_are_dropped_on_request():
    text = "who,x,y\nAl,1,2\nBeta,NA,3\nChi,4,\nDelta,5,6\nEta,#DIV/0!,1\nFay,,"
    given, rows, notes = read(text, drop_missing=True)
    assert (rows, list(given.labels), given.dropped) == ([(1, 2), (5, 6)], ["Al", "Delta"], 4)
    assert "4 rows with a missing value (3, 4, 6, 7)" in notes[0]


@pytest.mark.parametrize(
    ("text", "first", "words"),
    [
        ("1,7,5\n2,4,4\n3,9,1", (1, 7, 5), "column 1 is taken as a variable"),
        ("1,2\n3,4\n5,7\n9,13", (1, 2), "kept as a point"),
        ("9,2,5,4\n3,1,1,8", (9, 2, 5, 4), "--transpose"),
    ],
)
def test_what_is_kept_in_doubt_is_said(text, first, words):
    _, rows, notes = read(text)
    assert rows[0] == first
    assert words in " ".join(notes)


def test_a_total_can_be_kept():
    assert read(CLEAN + "\n12.5,-3.5\n", keep_totals=True)[1] == [*POINTS, (12.5, -3.5)]


def test_subtotals_are_left_out():
    text = "who,x,y\na,1,2\nb,3,4\nNorth total,4,6\nc,5,1\nd,2,2\nSouth total,7,3\nTotal,11,9"
    assert read(text)[1] == [(1, 2), (3, 4), (5, 1), (2, 2)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2,0.5\n0.5,3", ("x", "y")),
        ("a,b\n2,1/2\n1/2,3", ("a", "b")),
        ("a,2,.5\nb,.5,3", ("a", "b")),
        (",id,Total\nid,2,.5\nTotal,.5,3", ("id", "Total")),
        ('"a" "b"\n"a" 2 0.5\n"b" 0.5 3', ("a", "b")),
        (",0,1\n0,2,0.5\n1,0.5,3", ("0", "1")),
        ("     [,1] [,2]\n[1,]  2.0  0.5\n[2,]  0.5  3.0", ("[,1]", "[,2]")),
    ],
)
def test_a_matrix_may_have_names_or_not(text, names):
    given, _ = read_given(Upload("t.csv", text.encode()), matrix=True)
    assert given.names == names
    assert [list(map(str, row)) for row in given.entries] == [["2", "1/2"], ["1/2", "3"]]


def test_columns_choose_a_part_of_a_matrix():
    upload = Upload("t.csv", b"a,b,c\n1,2,3\n2,4,5\n3,5,6")
    given, _ = read_given(upload, matrix=True, columns=["c", "a"])
    assert given.entries == ((6, 3), (3, 1))
