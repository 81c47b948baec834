"""What the user can say about how a table is to be read."""

from collections.abc import Sequence
from typing import NamedTuple


class Reading(NamedTuple):
    """What to read. Where one is None, the table must show it, or else reading stops."""

    matrix: bool = False
    columns: Sequence[str] | None = None
    transpose: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    drop_missing: bool = False
    names: Sequence[str] | None = None
    decimal: str | None = None
    header: bool | None = None
    keep_totals: bool = False
    skip_rows: str | int | Sequence[int] | None = None
    hidden: str | None = None
