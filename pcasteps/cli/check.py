"""`pcasteps check`."""

from pathlib import Path
from typing import Any

from pcasteps.cli import options, streams
from pcasteps.errors import OptionError

EXAMPLES = """example:
  pcasteps check examples/exam.csv examples/exam_answers.txt --divisor n-1

Without --divisor, any standard divisor is accepted.
Exit status: 0 all right; 1 something wrong, missing or unreadable; 2 bad input."""


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="mark a student's hand calculation",
        description="Mark a student's hand calculation. ANSWERS has lines like mean = (8, 8.5).",
        usage="%(prog)s [FILE] ANSWERS [options]",
        epilog=EXAMPLES,
    )
    parser.add_argument(
        "files", metavar="[FILE] ANSWERS", nargs="+", help="the data and the answers; one may be -"
    )
    add = parser.add_argument_group("marking").add_argument
    add("--ask", metavar="LIST", help="what must be given, such as means,matrix=2,vectors")
    add("--tolerance", metavar="1%", help="how near an answer must be, as a share of its scale")
    add("--hints", action="store_true", help="name the error, but give away no value")
    options.add_input(parser)
    options.add_conventions(parser)
    options.add_projection(parser)
    options.add_output(parser)
    parser.set_defaults(command=run)


def run(files: list[str], **chosen: Any) -> int:
    from pcasteps.api.checking import check

    *data, answers = files
    if len(data) > 1 or not (data or chosen.keys() & {"points", "sums"}):
        raise OptionError(
            "check takes the data and one file of answers. See pcasteps check --help."
        )
    if files == ["-", "-"]:
        raise OptionError("The data and the answers can't both be standard input. Name a file.")
    output = streams.take_output_options(chosen)
    typed = streams.source(answers) if answers == "-" else Path(answers)
    report = check(streams.source(data[0] if data else None), typed, **chosen)
    streams.emit(report, **output)
    return 0 if report.ok else 1
