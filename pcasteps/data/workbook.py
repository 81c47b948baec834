"""One sheet of an xlsx workbook, as a table of text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from pcasteps import limits
from pcasteps.data.table import CELLS, LONGEST, UNSAVED, Fit, Table, filled_rows, too_large
from pcasteps.errors import InputError, OptionError, PcaStepsError
from pcasteps.messages import Message

# openpyxl reads these as empty cells. With t="str", an empty text is the formula's true result.
_UNSAVED_FORMULA = re.compile(
    rb'<c (?![^<>]*t="str")r="([A-Z]{1,3}\d{1,7})"[^<>]*+>'
    rb"<f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>"
)
# In its fast mode, openpyxl says nothing of these either.
_HIDDEN = rb'(?=[^<>]*? hidden="(?:1|true)")'
_HIDDEN_ROW = re.compile(rb"<(?:\w+:)?row" + _HIDDEN + rb'[^<>]*? r="(\d{1,7})"')
_HIDDEN_COLUMNS = re.compile(
    rb"<(?:\w+:)?col" + _HIDDEN + rb'(?=[^<>]*? min="(\d{1,5})")[^<>]*? max="(\d{1,5})"'
)


def read_workbook(name: str, content: bytes, sheet: str | None, fit: Fit) -> Table:
    """Read the sheet that is named, or else the only visible one that fits."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles, not values.
            tables = _tables(name, content, sheet)
    except PcaStepsError:
        raise
    except Exception as error:  # A damaged file can raise nearly anything inside openpyxl.
        raise InputError("files.damaged_workbook", file=name) from error
    filled = [title for title, table in tables.items() if table.rows]
    titles = [title for title in filled if fit(tables[title])[0]] or filled[:1]
    if len(titles) > 1:
        raise InputError("files.several_sheets", file=name, titles=titles)
    return tables[titles[0]] if titles else Table(name, [])


def _tables(name: str, content: bytes, sheet: str | None) -> dict[str, Table]:
    with ZipFile(BytesIO(content)) as archive:
        # zipfile never unpacks more of a part than the size that is declared here.
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise InputError("files.unpacks_too_large", file=name, most=most)
        with closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as book:
            tables = {}
            for page in _chosen(name, book.worksheets, sheet):
                source = Message("files.sheet", file=name, title=page.title)
                # Parsing up to the limit would take many seconds; counting tags doesn't.
                xml = archive.read(page._worksheet_path)
                full_rows = xml.count(b"</c></row>")
                if full_rows > LONGEST or xml.count(b"</c>") > CELLS:
                    raise too_large(source)
                table = Table(source, filled_rows(source, _records(source, page, xml)))
                tables[page.title] = _with_hidden(table, xml) if b" hidden=" in xml else table
            return tables


def _with_hidden(table: Table, xml: bytes) -> Table:
    width = max((len(row.cells) for row in table.rows), default=0)
    spans = (range(int(a), min(int(b), width) + 1) for a, b in _HIDDEN_COLUMNS.findall(xml))
    rows = frozenset(map(int, _HIDDEN_ROW.findall(xml)))
    return table._replace(hidden_rows=rows, hidden_columns=frozenset().union(*spans))


def _chosen(name: str, pages: list[Any], sheet: str | None) -> list[Any]:
    if sheet is None:
        return [page for page in pages if page.sheet_state == "visible"]
    wish = str(sheet).strip().casefold()
    named = [page for page in pages if page.title.strip().casefold() == wish]
    if found := named or [page for number, page in enumerate(pages, 1) if str(number) == wish]:
        return found[:1]
    titles = [page.title for page in pages]
    raise OptionError("files.unknown_sheet", file=name, sheet=sheet, titles=titles)


def _records(source: Message, page: Any, xml: bytes) -> Iterator[list[str]]:
    unsaved = {coordinate_to_tuple(at.decode()) for at in _UNSAVED_FORMULA.findall(xml)}
    page.reset_dimensions()  # Some programs record too small a range, which would cut rows off.
    seen = 0
    for i, values in enumerate(page.iter_rows(values_only=True), 1):
        seen += len(values)
        if seen > 2 * CELLS:
            raise too_large(source)
        if unsaved:
            values = [UNSAVED if (i, j) in unsaved else one for j, one in enumerate(values, 1)]
        yield list(map(_text, values))


def _text(value: object) -> str:
    """A spreadsheet keeps 15 significant digits, so those are what was typed."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, str) and "_x" in value:  # _x000D_ is a carriage return.
        return re.sub("\r\n?", "\n", unescape(value)).encode(errors="replace").decode()
    return "" if value is None else str(value).removesuffix(" 00:00:00")
