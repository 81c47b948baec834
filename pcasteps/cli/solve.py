"""`pcasteps solve`."""

import sys
from typing import Any

from pcasteps.cli import options, streams

EXAMPLES = """examples:
  pcasteps solve examples/six_points.csv
  pcasteps solve --points "(4,11) (8,4) (13,5) (7,14)" --divisor n-1 -o solution.tex"""


def add_to(commands: Any) -> None:
    summary = "work a PCA step by step"
    parser = commands.add_parser(
        "solve", help=summary, usage="%(prog)s [FILE] [options]", epilog=EXAMPLES
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default=None, help="a table, or - for standard input"
    )
    options.add_input(parser)
    options.add_conventions(parser)
    options.add_projection(parser)
    options.add_working(parser)
    options.add_output(parser)
    options.add_lecture_notes(parser)
    parser.set_defaults(command=run)


def run(file: str | None, **chosen: Any) -> int:
    from pcasteps.api.solving import solve

    if file is None and not chosen.keys() & {"points", "sums"} and not sys.stdin.isatty():
        file = "-"
    output = streams.take_output_options(chosen)
    streams.emit(solve(streams.source(file), **chosen), **output)
    return 0
