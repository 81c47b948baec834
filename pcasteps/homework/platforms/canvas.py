"""Canvas: its gradebook, read as a roster."""

from pcasteps.data.table import Row

_POSTING = {"", "-", "Manual Posting", "Muted"}  # a row of these stands under the headings
_TEST_STUDENT = "Student, Test"  # whom a teacher becomes, to see the course as a student does


def is_nobody(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return {*row.cells} <= _POSTING or _TEST_STUDENT in (first, ", ".join(row.cells[:2]))
