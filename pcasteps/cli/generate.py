"""`pcasteps generate`."""

import sys
from typing import Any

from pcasteps.cli import options, streams

EXAMPLES = """examples:
  pcasteps generate -o week3 --roster class.csv --divisor n-1 --format pdf
  pcasteps generate -o quiz --count 200 --format moodle

Run again on the same folder, it keeps every variant and option, adds the variants that newcomers
need, and brings every format up to date."""


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "generate",
        help="make a different exercise for each student",
        usage="%(prog)s -o DIR [--count N | --roster FILE] [options]",
        epilog=EXAMPLES,
    )
    add = parser.add_argument_group("class").add_argument
    add("--count", metavar="N", help="the number of variants (default 1)")
    add("--roster", metavar="FILE", help="a list of names or ids, with a variant for each")
    add("--same", metavar="OLD=NEW", action="append", help="a student whose name or id changed")
    add("--new-students", action="store_true", help="newcomers are not those who have left")
    add("--sheet", metavar="NAME", help="the roster's sheet, in a workbook")
    add("--encoding", metavar="NAME", help="the roster's, if not UTF-8, UTF-16 or Windows-1252")
    add = parser.add_argument_group("exercise").add_argument
    add("--features", metavar="2|3", help="the number of variables (default 2)")
    add("--size", metavar="N", help="the number of points (default 5)")
    add("--level", metavar="easy|medium|hard", help="whole numbers (default), surds or decimals")
    add("--case", metavar="NAME", help="a special matrix: repeated, singular or diagonal")
    add("--ask", metavar="LIST", help="default means,matrix,eigenvalues,vectors,explained")
    add("--tolerance", metavar="1%", help="how near an answer must be, as a share of its scale")
    add("--seed", metavar="S", help="the same seed gives the same set (default a fresh one)")
    add("--title", metavar="TEXT", help="of the sheets, and of the category in Moodle")
    options.add_conventions(parser)
    options.add_working(parser)
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="DIR", required=True, help="the folder to write in")
    add("--format", metavar="NAME", help="any format of solve (default markdown), or moodle")
    add("--per-student", action="store_true", help="also write each student's files apart")
    add("--reset", action="store_true", help="forget the folder's earlier formats and options")
    options.add_look(parser)
    parser.set_defaults(command=run)


def run(output: str, **chosen: Any) -> int:
    from pcasteps.api.generating import generate
    from pcasteps.api.pace import for_a_command
    from pcasteps.reading.quoting import counted

    roster = streams.source(chosen.pop("roster", None))
    assignment = generate(output, roster=roster, **for_a_command(), **chosen)
    formats = assignment.homework.documents["formats"]
    is_moodle = chosen.get("format") == "moodle" or list(formats) == ["moodle"]
    advice = "Import moodle.xml." if is_moodle else "Hand out only what is in students/."
    made = counted(len(assignment.variants), "variant")
    print(f"{output}: {made}, seed {assignment.seed}. {advice}", file=sys.stderr)
    return 0
