"""`pcasteps grade`."""

import sys
from typing import Any

from pcasteps.cli import options

EXAMPLES = """example:
  pcasteps grade week3/assignment.json form.xlsx -o week3/marked

Read the review list before you give the marks out."""


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "grade",
        help="mark a whole class's homework",
        usage="%(prog)s ASSIGNMENT RESPONSES -o DIR [options]",
        epilog=EXAMPLES,
    )
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="the assignment.json that generate wrote")
    add("responses", metavar="RESPONSES", help="a table, Moodle's download, or a folder of files")
    add = parser.add_argument_group("marking").add_argument
    add("--attempt", metavar="last|first|best", help="which of several counts (default last)")
    add("--hints", action="store_true", help="feedback names the error, but gives away no value")
    add("--no-hints", dest="hints", action="store_false", help="full feedback, after --hints")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="DIR", required=True, help="the folder to write in")
    add("--format", metavar="NAME", help="of the reports: any format of solve (default markdown)")
    add("--no-figures", dest="figures", action="store_false", help="draw no chart")
    add("--reset", action="store_true", help="forget the folder's earlier formats and options")
    add("--drop-marks", action="store_true", help="go on though students lose the marks they had")
    options.add_look(parser)
    parser.set_defaults(command=run)


def run(assignment: str, responses: str, output: str, **chosen: Any) -> int:
    from pcasteps.api.grading import grade
    from pcasteps.api.pace import for_a_command

    grades = grade(assignment, responses, output, **for_a_command(), **chosen)
    counts = grades.summary.to_dict()
    print(
        f"{output}: {counts['marked']:,} of {counts['students']:,} students marked, "
        f"{counts['to_review']:,} to review.",
        file=sys.stderr,
    )
    for note in grades.notes:
        if note.kind == "nobody_gave":
            print(
                f"Nobody gave {', '.join(note.details)}. Check the names or headings.",
                file=sys.stderr,
            )
    return 0
