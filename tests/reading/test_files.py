"""The table of text serves files that are mostly words, too."""

import csv
import subprocess
import sys
from io import StringIO

import pytest

import pcasteps
from pcasteps.data.loading import Upload, read_table

RESPONSES = [
    ["Last name", "Started", "Grade/2.00", "Question 1", "Response 1"],
    ["Student", "2 May 2025  7:28 AM", "2.00", "Data:\n1\t6\t3\n2\t10\t9", "part 1: 9; part 2: 6"],
    ["O'Neil, Jr", "2 May 2025  7:30 AM", "-", 'Say "why":\n1 6 3\n2 1 9', "part 1: ; part 2: 1;2"],
]


def widest_header(table):
    return [len(table.rows[0].cells) * (not table.is_spaced)]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "rows",
    [RESPONSES, [["Name", "Email"], ["Alpha One", "alpha@example.com"], ["Beta", "b@example.com"]]],
)
def test_what_a_csv_writer_wrote_comes_back(rows, quoting, separator):
    csv.writer(text := StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
    table = read_table(Upload("class.csv", text.getvalue().encode("utf-8-sig")), widest_header)
    assert table.rows == list(enumerate(rows, 1))


@pytest.mark.parametrize("heading", ["m²", "µg/l", "T (°C)", "Año", "Prix €"])
def test_a_sign_or_two_casts_no_doubt_on_windows_1252(heading):
    upload = Upload("data.csv", f"{heading};y\n1;2\n3;5\n".encode("cp1252"))
    assert read_table(upload, widest_header).rows[0].cells == [heading, "y"]


def test_utf_8_and_single_attempts_load_neither_chardet_nor_dateparser(tmp_path):
    form = tmp_path / "form.csv"
    form.write_text("Date,name,means\n2027-01-05,Zoë,1\n2027-01-06,Bo,1\n", "utf-8")
    script = (
        "import sys, pcasteps\n"
        "pcasteps.grade(pcasteps.generate(roster=sys.argv[1]), sys.argv[1])\n"
        "assert not {'chardet', 'dateparser'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, form], check=True)


def test_a_list_of_names_is_one_column():
    table = read_table(Upload("class.txt", b"Alpha One\nBeta van Four\n"), widest_header)
    assert [row.cells for row in table.rows] == [["Alpha One"], ["Beta van Four"]]


def test_a_matrix_under_numbered_headings_names_the_option_that_reads_it():
    file = Upload("matrix.csv", b"0,1\n2.5,1.5\n1.5,2.5\n")
    with pytest.raises(pcasteps.InputError, match="header=True"):
        pcasteps.solve(file, matrix=True)
    assert pcasteps.solve(file, matrix=True, header=True).eigenvalues.tolist() == [4, 1]
