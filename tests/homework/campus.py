"""One class as each platform exports it, and importers that match rows as the platforms do."""

import csv
import re
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZipFile

from tests.homework import by_hand


class Person(NamedTuple):
    first: str
    last: str
    id: str
    login: str
    number: str  # the platform's own

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.org"


ANN = Person("Ann", "Lee", "0071001", "a_lee", "501")
ZOE = Person("Zoë", "O'Brien-Müller", "0071002", "zobrien", "502")
BOB = Person("Bob", "Ray", "0071003", "-bray", "503")
LATE = Person("Cy", "de la Cruz", "0071004", "lee", "504")
OTHER_MARK = "87.25"


def written(rows, encoding="utf-8", **dialect):
    csv.writer(text := StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def canvas(people, **dialect):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Email (7)", "HW1 (101)"],
        ["", "", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "1.00", "100.00"],
        *([f"{p.last}, {p.first}", p.number, p.id, p.email, "S1", "1", OTHER_MARK] for p in people),
        ["Student, Test", "999", "", "0f" * 20, "S1", "", ""],
    ]
    return written(rows, "utf-8-sig", **dialect)


def blackboard(people):
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    rows = [
        [*header, "HW1 [Total Pts: 100 Score] |101"],
        *(
            [p.last, p.first, p.login, p.id, "2027-01-04 10:00:00", "Yes", OTHER_MARK]
            for p in people
        ),
        ["Kim_PreviewUser", "Dr", "kim_previewuser", "", "", "Yes", ""],
    ]
    return written(rows, "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL)


def brightspace(people):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    rows = [
        [*header, "HW1 Points Grade <Numeric MaxPoints:100 Weight:5>", "End-of-Line Indicator"],
        *([f"#{p.id}", f"#{p.login}", p.last, p.first, p.email, OTHER_MARK, "#"] for p in people),
    ]
    return written(rows, "utf-8-sig")


def moodle(people):
    header = ["First name", "Last name", "ID number", "Institution", "Department", "Email address"]
    rows = [
        [*header, "Assignment: HW1 (Real)", "Last downloaded from this course"],
        *([p.first, p.last, p.id, "", "", p.email, OTHER_MARK, "1798900000"] for p in people),
    ]
    return written(rows)


def worksheet(people):
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
    rows = [
        [*header, "Grade can be changed", "Last modified (grade)", "Feedback comments"],
        *(
            [f"Participant {p.number}", p.name, p.email, "Submitted", "", "6.00", "Yes", "-", ""]
            for p in people
        ),
    ]
    return written(rows, "utf-8-sig")


def rows_of(content, encoding):
    header, *rows = csv.reader(StringIO(content.decode(encoding), newline=""))
    assert all(len(row) == len(header) for row in rows)
    return header, rows


def into_canvas(content, people):
    """Each importer gives the column's name, its maximum if it is told one, and the marks."""
    header, (points, *rows) = rows_of(content, "utf-8")
    assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert "Points Possible" in points[0] and len(header) == 6
    by_id = {p.number: p for p in people}
    return header[5], points[5], {by_id[row[1]]: row[5] for row in rows}


def into_blackboard(content, people):
    header, rows = rows_of(content, "utf-8-sig")
    ((at, column),) = [(j, h) for j, h in enumerate(header) if "[Total Pts" in h]
    name, most = re.match(r"(.*) \[Total Pts: (\S+)", column).groups()
    by_login = {p.login: p for p in people}
    return name, most, {by_login[row[header.index("Username")]]: row[at] for row in rows}


def into_brightspace(content, people):
    header, rows = rows_of(content, "utf-8")
    assert header[:2] == ["OrgDefinedId", "Username"] and header[-1] == "End-of-Line Indicator"
    assert {row[-1] for row in rows} == {"#"} and len(header) == 7
    name, most = re.match(r"(.*) Points Grade <Numeric MaxPoints:([\d.]+)", header[5]).groups()
    by_ids = {(f"#{p.id}", f"#{p.login}"): p for p in people}
    return name, most, {by_ids[row[0], row[1]]: row[5] for row in rows}


def into_moodle(content, people):
    header, rows = rows_of(content, "utf-8-sig")
    by_ids = {(p.id, p.email): p for p in people}
    id, email = header.index("ID number"), header.index("Email address")
    return header[6], None, {by_ids[row[id], row[email]]: row[6] for row in rows}


def into_worksheet(content, people):
    header, rows = rows_of(content, "utf-8-sig")
    assert "Last modified (grade)" in header
    by_id = {f"Participant {p.number}": p for p in people}
    return None, None, {by_id[row[0]]: row[header.index("Grade")] for row in rows}


def canvas_files(p, text, day=5):
    name = re.sub(r"\W", "", p.last + p.first).lower()
    return {f"{name}_{'LATE_' * (p is LATE)}{p.number}_{9000 + day}_pca_1.txt": text}


def blackboard_files(p, text, day=5):
    start = f"Week_3_{p.login}_attempt_2027-01-{day:02}-09-30-00"
    receipt = (
        f"Name: {p.name} ({p.login})\nAssignment: Week_3\nCurrent Grade: Needs Grading\n\n"
        "Submission Field:\nThere is no student submission text data for this assignment.\n\n"
        "Comments:\nThere are no student comments for this assignment.\n\nFiles:\n"
    )
    return {f"{start}.txt": receipt, f"{start}_pca.txt": text}


def brightspace_files(p, text, day=5):
    name = f"{p.number}-88 - {p.name} - Jan {day}, 2027 930 AM - pca.txt"
    return {name: text, "index.html": "<html></html>"}


def moodle_files(p, text, day=5):
    return {f"{p.name}_{p.number}_assignsubmission_file/pca.txt": text}


PLATFORMS = {
    "canvas": (canvas, canvas_files, into_canvas),
    "blackboard": (blackboard, blackboard_files, into_blackboard),
    "brightspace": (brightspace, brightspace_files, into_brightspace),
    "moodle": (moodle, moodle_files, into_moodle),
    "worksheet": (worksheet, moodle_files, into_worksheet),
}


def zip_of(files):
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def variant_of(assignment, person):
    return next(one for one in assignment.variants if person.last in one.student.name)


def work(assignment, variant, right=6):
    """The first few parts, each of them right."""
    asked = list(assignment.asked)[:right]
    cells = by_hand.cells(by_hand.answers(variant.rows), asked)
    return "\n".join(f"{name} = {text}" for name, text in zip(asked, cells, strict=True))
