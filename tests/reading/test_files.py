"""The table of text serves files that are mostly words, too."""

import csv
from io import StringIO

import pytest

import pcasteps
from pcasteps.reading.files import Upload, read_table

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


def test_a_list_of_names_is_one_column():
    table = read_table(Upload("class.txt", b"Alpha One\nBeta van Four\n"), widest_header)
    assert [row.cells for row in table.rows] == [["Alpha One"], ["Beta van Four"]]


def test_a_matrix_under_numbered_headings_names_the_option_that_reads_it():
    file = Upload("matrix.csv", b"0,1\n2.5,1.5\n1.5,2.5\n")
    with pytest.raises(pcasteps.InputError, match="--header"):
        pcasteps.solve(file, matrix=True)
    assert pcasteps.solve(file, matrix=True, header=True).eigenvalues.tolist() == [4, 1]
