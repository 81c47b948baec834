from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from pcasteps import limits
from pcasteps.data.loading import Upload
from pcasteps.errors import InputError, OptionError
from tests.reading.given import read_given

TABLE = [["x", "y"], [0.1 + 0.2, 1.234], [3, "4"]]
TYPED = [("0.3", "1.234"), ("3", "4")]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream := BytesIO())
    return stream.getvalue()


def edited(content, change):
    with ZipFile(BytesIO(content)) as old, ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return out.getvalue()


def read(content, **options):
    return read_given(Upload("t.xlsx", content), **options)[0]


def test_the_data_is_found_on_any_sheet_and_away_from_the_corner():
    moved = [[], ["Marks"], [], *([None, None, *row] for row in TABLE)]
    given = read(workbook(About=[["Week", 3]], Empty=[], Hidden=TABLE, Data=moved))
    assert str(given.source) == 't.xlsx, sheet "Data"'
    assert (given.names, given.typed) == (("x", "y"), TYPED)


def test_two_tables_need_a_choice():
    content = workbook(A=[[5, 6], [7, 9]], B=TABLE)
    with pytest.raises(InputError, match=r'"A", "B".*`sheet`'):
        read(content)
    with pytest.raises(OptionError, match='no sheet "C"'):
        read(content, sheet="C")
    assert read(content, sheet="b").typed == read(content, sheet="2").typed == TYPED


@pytest.mark.parametrize("value", ["#DIV/0!", None, date(2024, 3, 4), True, "=1+1"])
def test_a_cell_that_is_no_number_is_named(value):
    with pytest.raises(InputError, match='sheet "A", row 4, column "y"'):
        read(workbook(A=[*TABLE, [5, value]]))


def test_numbers_stored_as_text_with_decimal_commas():
    content = workbook(A=[["1,5", "1.200"], ["2", "3"]])
    with pytest.raises(InputError, match='decimal="comma"'):
        read(content)
    assert read(content, decimal="comma").row(0)[1] == 1200


def test_a_decimal_comma_does_not_change_a_stored_number():
    assert read(workbook(A=[[1.234, 2], [3, 4]]), decimal="comma").row(0)[0] * 1000 == 1234


def hiding(rows=(), columns=""):
    book = Workbook()
    for row in [["x", "y", "z"], [1, 2, 3], [900, 900, 900], [4, 1, 5], [7, 7, 2]]:
        book.active.append(row)
    for number in rows:
        book.active.row_dimensions[number].hidden = True
    for letter in columns:
        book.active.column_dimensions[letter].hidden = True
    book.save(stream := BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "words", "shown"),
    [(hiding(rows=[3]), "row 3", (3, "xyz")), (hiding(columns="B"), "column 2", (4, "xz"))],
    ids=["row", "column"],
)
def test_what_is_hidden_needs_a_choice(content, words, shown):
    with pytest.raises(InputError, match=f'{words} is hidden.*hidden="skip".*hidden="keep"'):
        read(content)
    found = [read(content, hidden=choice) for choice in ("skip", "keep")]
    assert [(given.n, "".join(given.names)) for given in found] == [shown, (4, "xyz")]


def test_hiding_what_is_empty_or_not_chosen_changes_nothing():
    assert read(hiding(rows=[9], columns="F")).n == 4
    assert read(hiding(columns="B"), columns="x,z").names == ("x", "z")
    assert read(hiding(rows=[3], columns="A"), columns="2,3", hidden="skip").names == ("y", "z")


def test_an_escaped_character_is_decoded():
    given = read(workbook(A=[["Body_x000D_\nmass", "a_x0026_b_xD800_"], *TABLE[1:]]))
    assert given.names == ("Body mass", "a&b?")


def test_a_wrongly_recorded_range_loses_no_row():
    content = edited(workbook(A=TABLE), lambda xml: xml.replace(b'"A1:B3"', b'"A1:B2"'))
    assert read(content).typed == TYPED


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda xml: xml + b" " * limits.UNPACKED_BYTES, "unpacks to more than 100 MB"),
        (lambda xml: xml.replace(b"</row>", b"</row>" + b"<row><c></c></row>" * 20_000), "large"),
        (lambda xml: xml[:-30], "damaged"),
    ],
)
def test_huge_and_damaged_workbooks(change, words):
    with pytest.raises(InputError, match=words):
        read(edited(workbook(A=TABLE), change))
