"""The `pcasteps` command: choose a subcommand, and turn errors into one line and an exit status."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from io import BytesIO, TextIOWrapper
from typing import NoReturn

from pcasteps import __version__
from pcasteps.cli import check, generate, grade, serve, solve, templates
from pcasteps.cli.options import Parser
from pcasteps.cli.settings import with_settings
from pcasteps.errors import LeftOutWarning, PcaStepsError

COMMANDS = (solve, check, generate, grade, templates, serve)
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(
        prog="pcasteps",
        description="Principal component analysis, worked step by step.",
        epilog='example:\n  pcasteps solve --points "(4,11) (8,4) (13,5) (7,14)"',
    )
    parser.add_argument("--version", action="version", version=f"pcasteps {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_to(commands)
    for chosen in commands.choices.values():
        chosen.set_defaults(offered=chosen.offered)
    try:
        options = vars(parser.parse_args(arguments))
        with warnings.catch_warnings():
            warnings.simplefilter("always", LeftOutWarning)
            warnings.showwarning = lambda message, *_, **__: _say(message)
            run_command, offered = options.pop("command"), options.pop("offered")
            return int(run_command(**with_settings(options, offered)))
    except PcaStepsError as error:
        _say(error)
        return BAD_INPUT


def run() -> NoReturn:
    # Importing sympy makes many objects and no garbage, so looking for some only costs time.
    # A server runs on, and would keep the garbage of its requests.
    if sys.argv[1:2] != ["serve"]:
        gc.set_threshold(1_000_000)
    sys.stdin = sys.stdin or TextIOWrapper(BytesIO())  # a closed input is an empty one
    try:
        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = CLOSED_PIPE
    gc.freeze()
    sys.exit(status)


def _say(message: object) -> None:
    print("pcasteps:", *str(message).splitlines(), file=sys.stderr)
