"""The groups of options that the commands share. Their values are checked by the API."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from typing import Any, NoReturn

from pcasteps.errors import OptionError

FORMATS = "markdown, github, latex, beamer, html, pdf, text, ascii or json"


class Parser(ArgumentParser):
    """An option that isn't given is left out, so that the API's default is the only one."""

    def __init__(self, **settings: Any):
        settings |= {"argument_default": SUPPRESS, "formatter_class": RawDescriptionHelpFormatter}
        super().__init__(allow_abbrev=False, **settings)

    @property
    def offered(self) -> set[str]:
        """The keyword that each of its options sets."""
        return {action.dest for action in self._actions}

    def error(self, message: str) -> NoReturn:
        if message.endswith("expected one argument"):
            message += " (write a value that starts with - as --option=value)"
        raise OptionError(f"{message}. See {self.prog} --help.")


def add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--points", metavar="TEXT", help='the data in place, such as "(1,2) (3,4) (5,7)"')
    add("--sums", metavar="TEXT", help='only the sums: "n=6 x=12 y=-3 xx=63 yy=63 xy=-48"')
    add("--matrix", action="store_true", help="the input is the covariance matrix itself")
    add("--columns", metavar="A,B", help="the columns to use")
    add("--transpose", action="store_true", help="the variables are in rows")
    add("--no-transpose", dest="transpose", action="store_false", help="the points are in rows")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")
    add("--decimal", metavar="point|comma", help="the decimal mark, where 1,234 could mean either")
    add("--header", action="store_true", help="the first row holds names, even if they are numbers")
    add("--no-header", dest="header", action="store_false", help="the first row is data")
    add("--keep-totals", action="store_true", help="a row that looks like a total is a point")
    add("--skip-rows", metavar="6,8-", help="leave out these rows, numbered as in a spreadsheet")
    add(
        "--hidden", metavar="keep|skip", help="what to do with a workbook's hidden rows and columns"
    )
    add("--drop-missing", action="store_true", help="leave out rows that have a gap")


def add_conventions(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("conventions").add_argument
    add("--divisor", metavar="none|n|n-1", help="default none, or n-1 with --standardize")
    add(
        "--no-center", "--no-centre", dest="center", action="store_false", help="leave the means in"
    )
    add(
        "--standardize", "--standardise", action="store_true", help="divide each variable by its sd"
    )
    # These two undo a setting in pcasteps.toml.
    add("--center", "--centre", action="store_true", help=SUPPRESS)
    add("--no-standardize", dest="standardize", action="store_false", help=SUPPRESS)
    add("--sd", metavar="sample|population", help="by default it matches the divisor")
    add("--sign", metavar="first|largest", help="an eigenvector's positive entry (default first)")
    add("--flip", metavar="1,2", help="then negate these components, to match a book")


def add_projection(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("projection").add_argument
    add("--components", metavar="K", help="project on K components, and reconstruct")
    add("--keep", metavar="90%", help="the same, with as many as this share needs")
    add("--project", metavar="POINT", help='also score a new point, such as "(5,7)"')


def add_working(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("working").add_argument
    add("--style", metavar="worked|lecture|brief", help="how much is explained (default worked)")
    add("--method", metavar="shift|deviations", help="how the matrix is worked out")
    add("--digits", metavar="N", help="places in the answers (default 3, more for tiny data)")
    add("--exact", action="store_true", help="keep fractions and square roots")
    add("--no-exact", dest="exact", action="store_false", help=SUPPRESS)
    add("--code", metavar="python|r|julia", help="add a script that gives the same answers")


def add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write here; the ending gives the format")
    add("--format", metavar="NAME", help=FORMATS)
    add("--no-figures", dest="figures", action="store_false", help="leave the figures out")
    add("--figures", action="store_true", help=SUPPRESS)
    add_look(parser)


def add_look(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("look").add_argument
    add("--fragment", action="store_true", help="no preamble or title, for your own document")
    add("--heading-level", metavar="N", help="1 is a section, and the default 2 a subsection")
    add("--notation", metavar="LIST", help="such as matrix=C,mean=bar,vectors=bold,decimal=comma")
    add("--templates", metavar="DIR", help="your own wording; see pcasteps templates")
    add("--config", metavar="FILE", help="the course's settings (default ./pcasteps.toml)")
    add("--no-config", dest="config", action="store_const", const=None, help="read no settings")


def add_lecture_notes(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("lecture notes").add_argument
    add("--steps", metavar="LIST", help="only these, such as eigenvalues,eigenvectors")
    add("--blanks", action="store_true", help="a box in place of each result, to fill in")
    add("--macros", action="store_true", help="only the results, as LaTeX commands")
    add("--prefix", metavar="NAME", help="what those commands start with (default pca)")
