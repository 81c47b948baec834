"""The options of a folder that release 0.1.0 wrote. It recorded none, but its documents show most.

The phrases here are that release's, and stay as they are when the templates change.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from pcasteps.api.folders import Folder
from pcasteps.api.ledger import checksum
from pcasteps.api.remembered import FORMATS, DocumentOptions
from pcasteps.errors import OptionError
from pcasteps.exercises.homework import Homework
from pcasteps.reading.quoting import quoted

FIRST_PAGES = 8  # of a PDF: more than the first variant takes

# What a solution says under each option. The first phrase that is found counts.
_PHRASES: Sequence[tuple[str, Any, str]] = (
    ("exact", True, 'The working is exact|is in decimals and not exact|"exact": {'),
    ("style", "lecture", "Bring in a Lagrange multiplier"),
    ("style", "worked", "To check the work, see that"),
    ("style", "brief", "Reading the result"),
    ("method", "shift", "by the shift formula"),
    ("method", "deviations", "Take the mean off each value"),
    ("code", "python", "Check it in Python"),
    ("code", "r", r"Check it in R\b"),
    ("code", "julia", "Check it in Julia"),
)
_PLACES = r'(?:is correct to|and the other answers to|"digits":) (\d+)'
_DEFAULTS = {"digits": 3, "style": "worked", "method": "shift"}
# Every word and symbol that a sheet could have with our own wording and notation, in any format.
_SHEET_WORDS = """
    a analysis and answer answers are as begin bottomrule boxed by c carry centre characteristic
    code component components correlation covariance covariances data decimal determinant deviation
    deviations divide divisor do down each eigenvalue eigenvalues eigenvector end entry equal exact
    exactly fewer find first for fraction from give hand have holds if in is it its lambda largest
    leave length make mark marks matrix means midrule mu n name negate no non not number of off on
    one or out phantom places point points polynomial population positive principal products qquad R
    root S s sample scatter score share show sigma size squares standard sums take the then these
    this to toprule total trace two type unit unless v variable variant with working write x xx xy
    xz y your yy yz z zero zz λ μ Σ 𝑅 𝑆 𝑐 𝑛 𝑠 𝑣 𝑥 𝑦 𝑧 𝜆 𝜇
"""
# Notation that a sheet may not show: round brackets, a transpose's mark, a bar, a decimal comma.
_HABITS = r"pmatrix|\\(top|prime|mathsf|bar)\b|[\u0304\u0305¯‾]|\d(,|\{,\})\d+(\\,|\s)?\\?%"


def options_of_sheets(
    folder: Folder, homework: Homework, given: Mapping[str, Any]
) -> DocumentOptions:
    """What `generate` was run with. Where that is in doubt, and isn't given again, it asks."""
    files = _files_in(folder)
    formats: dict[str, dict[str, Any]] = {}
    shown: list[dict[str, Any]] = []
    for ending in dict.fromkeys(Path(name).suffix for name in files):
        sheets, solutions = (
            next(_texts(files, f"(moodle|{stem}){ending}"), "")
            for stem in ("students/questions", "solutions")
        )
        format = _format(ending, sheets + solutions)
        is_fragment = re.match(r'\s*(<div class="pcasteps">|%|Variant )', sheets)
        formats[format] = {"fragment": True} if is_fragment else {}
        if solutions:
            shown.append(_working(_prose(solutions)))
        is_told = any(given.get(name) is not None for name in ("notation", "templates"))
        sign = not is_told and format != "json" and _sign_of_own_look(sheets, solutions, homework)
        if sign:
            raise OptionError(
                f"{folder.path}: its documents have {quoted(sign)}, from a --notation or "
                "--templates that wasn't recorded. Give those once more, or use --reset."
            )
    shared = _agreed(folder, shown, given)
    if any(name.startswith("keys/") for name in files):
        shared["per_student"] = True
    return DocumentOptions(formats, shared)


def options_of_reports(folder: Folder) -> DocumentOptions:
    """What `grade` was run with. If any format has hints, all get them."""
    files = _files_in(folder)
    formats: dict[str, dict[str, Any]] = {}
    shared: dict[str, Any] = {}
    for ending in dict.fromkeys(Path(name).suffix for name in files if "-mistakes." not in name):
        summary = next(_texts(files, f"summary{ending}"), "")
        reports = _texts(files, f"feedback/.*{ending}")
        wrong = next((one for one in reports if re.search('first error|first_error": "', one)), "")
        formats[_format(ending, summary + wrong)] = {}
        if wrong and not re.search(r'It should be|worked correctly|"true": \[', _prose(wrong)):
            shared["hints"] = True
    return DocumentOptions(formats, shared)


def _files_in(folder: Folder) -> dict[str, tuple[Path, str]]:
    """The documents that are still there, each with the checksum that it was written with."""
    return {
        name: (path, written)
        for name, written in folder.ledger().items()
        if name != folder.record_name
        and (path := folder.path / name).suffix in FORMATS.values()
        and path.is_file()
    }


def _texts(files: Mapping[str, tuple[Path, str]], names: str) -> Iterator[str]:
    """The text of each file with such a name. One that has been edited shows nothing."""
    for name, (path, written) in files.items():
        try:
            content = path.read_bytes() if re.fullmatch(names, name) else None
        except OSError:
            continue  # it can't be replaced either, and the run stops there
        if content is not None and checksum(content) == written:
            yield _pdf_text(content) if path.suffix == ".pdf" else content.decode(errors="replace")


def _pdf_text(content: bytes) -> str:
    try:
        from pypdf import PdfReader
    except ImportError:
        return ""  # nor can a PDF be made, and the run stops there
    pages = PdfReader(BytesIO(content)).pages[:FIRST_PAGES]
    return "\n".join(page.extract_text() for page in pages).replace("\xad\n", "")


def _format(ending: str, text: str) -> str:
    if ending == ".md":
        return "github" if "$`" in text else "markdown"
    if ending == ".tex":
        return "beamer" if r"\begin{frame}" in text else "latex"
    if ending == ".txt":
        return "ascii" if re.search(r"(?m)^  -+  -+", text) else "text"  # a table's rule
    return next(name for name, its_ending in FORMATS.items() if its_ending == ending)


def _prose(text: str) -> str:
    return " ".join(text.split())


def _working(solutions: str) -> dict[str, Any]:
    places = re.search(_PLACES, solutions)
    shown: dict[str, Any] = {"digits": int(places[1])} if places else {}
    for name, value, phrase in _PHRASES:
        if re.search(phrase, solutions):
            shown.setdefault(name, value)
    return shown


def _agreed(
    folder: Folder, shown: Sequence[Mapping[str, Any]], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The options other than the defaults. That release let each format have its own."""
    agreed = {}
    for name in dict.fromkeys(name for one in shown for name in one if given.get(name) is None):
        value, *others = sorted({one[name] for one in shown if name in one})
        if others:
            raise OptionError(
                f"{folder.path}: it has documents with --{name} {value} and with --{name} "
                f"{others[0]}. Give the one that all should have."
            )
        agreed[name] = value
    usual = _DEFAULTS | ({"method": "deviations"} if agreed.get("style") == "lecture" else {})
    return {name: value for name, value in agreed.items() if value != usual.get(name)}


def _sign_of_own_look(sheets: str, solutions: str, homework: Homework) -> str | None:
    """A word or a symbol that our own wording and notation didn't have."""
    known = {*_SHEET_WORDS.split(), *(variant.code.lower() for variant in homework.variants)}
    body = re.split(r"</head>|\\begin\{document\}|<!\[CDATA\[|\]\]>", sheets)[:2][-1]
    text = html.unescape(re.sub(r"<[^<>]*>|(?m:^[\\%].*)", " ", body))  # less tags and TeX's layout
    # A student's name, a question's letter, Moodle's boxes and LaTeX's escapes are not wording.
    left_out = r", for .*?\. Hand in|\([a-p]\)|\{\d+:NM:.*?\}(?= |$)|\\text[a-z]+"
    words = _words(re.sub(left_out, " ", _prose(text))).replace(_words(homework.title), " ")
    strange = (word for word in words.split() if word not in known)
    habit = re.search(_HABITS, solutions)
    return next(strange, habit[0] if habit else None)


def _words(text: str) -> str:
    """A letter that stands alone, or is Greek or mathematical, is a symbol and keeps its case."""
    words = re.findall(r"[A-Z][A-Z0-9]{3,}|[A-Za-z]+|[^\W\d_]", text)
    kept = (word.lower() if word[1:] else word for word in words if word[0].isalpha())
    return f" {' '.join(kept)} "
