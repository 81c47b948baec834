"""Which columns of a table of responses are answers, and which attempt is the last."""

import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook

from pcasteps import InputError, LeftOutWarning
from pcasteps.answers.names import Expected
from pcasteps.data.loading import Upload
from pcasteps.homework.grading.responses import Wanted, read_responses

WANTED = Wanted(Expected("xy", "xy", 5, False), ["means", "matrix", "scores"], 2, lambda text: None)
MEANS = "(a) Find the means (1 mark)."


def read(*rows):
    csv.writer(text := StringIO()).writerows(rows)
    return read_responses(Upload("form.csv", text.getvalue().encode()), WANTED)


@pytest.mark.parametrize(
    "heading",
    [
        *(
            f"{MEANS} [Score]",
            f"{MEANS} [Feedback]",
            "v1 [Score]",
            "PC1 [Punktzahl]",
            "Total score",
        ),
        *(f"Points - {MEANS}", "Score", "Average", "Percent", "%", "(c)", "a"),
    ],
)
def test_a_column_of_marks_is_no_answer(heading):
    responses = read(["name", MEANS, heading], ["A", "6, 4", "0.00 / 1"])
    assert list(responses.attempts[0].answers.values()) == ["6, 4"]
    assert responses.ignored == [heading]


@pytest.mark.parametrize(
    "headings",
    [("mean [x]", "mean [y]"), ("S[1,2]", "S[2,1]"), ("λ1", "λ2"), ("C", "scores"), ("v1", "v2")],
)
def test_different_answers_have_a_column_each(headings):
    answers = read(["name", *headings], ["A", 1, 2]).attempts[0].answers
    assert answers == dict(zip(headings, "12", strict=True))


@pytest.mark.parametrize(
    "headings",
    [
        *(("means", "means"), (MEANS, "mean vector"), ("means", "mean x"), ("matrix", "S")),
        *(("v1", "first eigenvector"), ("eigenvectors", "v2"), ("λ1", "eigenvalues")),
    ],
)
def test_two_columns_for_one_answer_are_refused(headings):
    with pytest.raises(InputError, match=r"row 1: columns 2 and 3.*the same answer"):
        read(["name", *headings], ["A", 1, 2])


def order(*times, heading="Horodateur"):
    rows = ([time, "A", k] for k, time in enumerate(times))
    return [int(one.answers["means"]) for one in read([heading, "name", "means"], *rows).attempts]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2 January 2027  11:38 AM", "2 January 2027  1:05 PM"),
        ("2 January 2027  12:38 AM", "2 January 2027  1:05 AM"),
        ("Saturday, 30 January 2027, 11:38 AM", "Monday, 1 February 2027, 9:00 AM"),
        ("30 juin 2027  11:38", "1 juillet 2027  09:00"),
        ("31. März 2027  11:38", "1. April 2027  09:00"),
        ("31 de diciembre de 2026 11:38", "1 de enero de 2027 09:00"),
        ("9 stycznia 2027 11:38", "10 stycznia 2027 09:00"),
        ("Jan 30, 2027 at 11:38pm", "Feb 1, 2027 at 9:00am"),
        ("2026/10/01 9:00:00 AM GMT+1", "2026/10/01 10:00:00 AM GMT+1"),
        ("2027-01-02T11:38:05Z", "2027-01-02T11:38:50Z"),
        ("2027-01-02", "2027-01-02 09:00:00"),
        ("30.01.2027 11:38", "01.02.2027 09:00"),
        ("30/01/2027 11:38", "01/02/2027 09:00"),
        ("1/30/27 11:38", "2/1/27 9:00"),
        ("01/02/2027 11:38", "02/02/2027 09:00"),
        ("46401.3958333333", "46401.41"),
        ("31 stycznia 2027 9:00", "1 lutego 2027 9:00"),
        ("2027/01/05 11:02:03 午前", "2027/01/05 1:02:03 午後"),
        ("2027/01/05 上午11:02:03", "2027/01/05 下午1:02:03"),
        ("5/1/2027 11:02:03 π.μ.", "5/1/2027 1:02:03 μ.μ."),
        ("2027/01/05 11:02:03 a. m. CET", "2027/01/05 1:02:03 p. m. CET"),
        ("5.1.2027 klo 9.02.03", "5.1.2027 klo 13.02.03"),
        ("2027/01/05 11:02:03 fm", "2027/01/05 1:02:03 em"),
        ("15 listopada 2027 11:02", "5 studenoga 2027 09:02"),
        ("31.01.27", "01.02.27"),
        ("11:02 AM", "1:02 PM"),
        ("2027-10-31T02:50:00+02:00", "2027-10-31T02:10:00+01:00"),
    ],
)
def test_attempts_are_in_order_of_time(earlier, later):
    assert (order(earlier, later), order(later, earlier)) == ([0, 1], [1, 0])


def test_attempts_that_tie_stay_in_the_order_of_the_rows():
    rows = ["2027-01-06", "B", 0], ["2027-01-05", "A", 1], ["2027-01-05", "A", 2]
    attempts = read(["Date", "name", "means"], *rows).attempts
    assert [one.answers["means"] for one in attempts] == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("headings", "earlier", "later"),
    [
        (
            "Grade posted time,Completion time",
            "1/9/27 9:00,1/5/27 9:00",
            "1/8/27 9:00,1/5/27 10:00",
        ),
        ("Deadline,Zeit", "2027-02-01 9:00,2027-01-05 9:00", "2027-02-01 9:00,2027-01-05 10:00"),
        ("Date,Time", "2027-01-05,9:00", "2027-01-05,10:00"),
        ("Time,Date", "10:00,2027-01-05", "9:00,2027-01-06"),
        ("Attempt", "2", "10"),
        ("Aikaleima", "5.1.2027 klo 9.02.03", "5.1.2027 klo 13.02.03"),
        ("時間戳記", "2027/1/5 上午11:02:03", "2027/1/5 下午1:02:03"),
    ],
)
def test_which_column_orders_the_attempts(headings, earlier, later):
    rows = [*earlier.split(","), "Ann Lee", 1], [*later.split(","), "Lee, Ann", 2]
    for given in (rows, rows[::-1]):
        attempts = read([*headings.split(","), "name", "means"], *given).attempts
        assert [one.answers["means"] for one in attempts] == ["1", "2"]


@pytest.mark.parametrize("heading", ["Explained variance [%]", "Eigenvalues [largest first]"])
def test_a_remark_in_brackets_is_passed_over(heading):
    responses = read(["name", heading, f"{heading} [Pontuação]"], ["A", "70", "0 / 1"])
    assert responses.attempts[0].answers == {heading.partition(" [")[0]: "70"}


def test_a_date_with_no_time_counts_under_its_heading():
    assert order("2027-01-03", "2027-01-02", heading="Date submitted") == [1, 0]
    assert order("2007-01-03", "2007-01-02", heading="Date of birth") == [0, 1]


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        (("01/02/2027 10:00", "02/01/2027 10:00"), "the month in"),
        (("2027-01-02 11:38", "2027-01-02 1:38 late"), "can't be read"),
        (("2027-01-02 11:38", "9999-12-31 23:00-12:00"), "can't be read"),
        (("2027-01-02 11:38", "12:00"), "can't be read"),
        (("2027-01-02 11:38", "yesterday"), "can't be read"),
        (("2027-01-02 11:38", ""), "it is empty"),
    ],
)
def test_a_time_in_doubt_stops_only_where_it_matters(times, cause):
    with pytest.raises(InputError, match=f'column "Horodateur": .*{cause}.*2027-01-31 09:30'):
        order(*times)
    two = read(["Timestamp", "name", "means"], [times[0], "A", 1], [times[1], "B", 2])
    assert len(two.attempts) == 2


def test_moodle_s_download_may_have_the_newest_first():
    person = ["B", "Student", "b@example.org"]
    responses = read(
        ["Last name", "First name", "Email", "Started", "Completed", "Grade/10.00", "Response 1"],
        [*person, "2 January 2027  11:50 AM", "-", "-", "-"],
        [
            *person,
            "2 January 2027  11:38 AM",
            "2 January 2027  11:47 AM",
            5,
            "part 1: 4; part 2: 3",
        ],
        [
            *person,
            "2 January 2027  11:25 AM",
            "2 January 2027  11:25 AM",
            9,
            "part 1: 9; part 2: 4",
        ],
    )
    assert [one.answers for one in responses.attempts] == [["9", "4"], ["4", "3"], []]


@pytest.mark.parametrize("row", [["Total", 143, 12], ["", "-", ""]])
def test_a_row_of_sums_or_of_dashes_is_nobody_s(row):
    with pytest.warns(LeftOutWarning, match="row 4"):
        responses = read(["Group", "id", "trace"], ["A", 71, 5], ["B", 72, 7], row)
    assert [one.ids for one in responses.attempts] == [["71"], ["72"]]


def test_a_matrix_on_two_lines_of_a_workbook_s_cell():
    book = Workbook()
    book.active.append(["name", "matrix"])
    book.active.append(["A", "5 2_x000D_\n2 5"])
    book.save(stream := BytesIO())
    (attempt,) = read_responses(Upload("form.xlsx", stream.getvalue()), WANTED).attempts
    assert attempt.answers == {"matrix": "5 2\n2 5"}
