"""Learning platforms. Each is a module here and a row of `PLATFORMS`, and is named nowhere else."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from pcasteps.data.table import Row
from pcasteps.homework.platforms import canvas, moodle
from pcasteps.homework.question import Download, Question, Quiz
from pcasteps.homework.rosters.headings import Headed
from pcasteps.render.formats import DisplayOptions


class Export(Protocol):
    """Questions are written one by one, since several cores may share them, and then joined."""

    file_name: str

    def __init__(self, quiz: Quiz, look: DisplayOptions): ...

    def question(self, question: Question) -> str: ...

    def file(self, questions: Iterable[str]) -> bytes: ...


class Platform(NamedTuple):
    """What is known of one platform. If it has an `export`, its name is a format of `generate`."""

    name: str
    export: type[Export] | None = None
    deals_variants: bool = False  # it chooses who gets which, so a roster doesn't
    is_download: Callable[[Row], bool] = lambda header: False  # by its table's row of headings
    # From the table, the number of boxes, and whether a text holds one of the assignment's codes.
    read_download: Callable[[Headed, int, Callable[[str], object]], Download] | None = None
    without_suffix: Callable[[str], str] = str  # takes off what it adds to the name of a file
    is_nobody: Callable[[Row], bool] = lambda row: False  # a row that it adds to a list of people


PLATFORMS = (
    Platform("canvas", is_nobody=canvas.is_nobody),
    Platform(
        "moodle",
        moodle.MoodleXml,
        deals_variants=True,
        is_download=moodle.is_download,
        read_download=moodle.read_download,
        without_suffix=moodle.without_suffix,
    ),
)
EXPORTS = {platform.name: platform.export for platform in PLATFORMS if platform.export}


def downloaded_from(header: Row) -> Platform | None:
    return next((platform for platform in PLATFORMS if platform.is_download(header)), None)


def without_suffixes(path: str) -> str:
    for platform in PLATFORMS:
        path = platform.without_suffix(path)
    return path
