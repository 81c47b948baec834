"""`generate`: from a teacher's wishes to an assignment."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from pcasteps import limits
from pcasteps.api.assignment import Assignment, assignment_folder, save_in, saved_in
from pcasteps.api.handouts import LOOKS
from pcasteps.api.options import check_known, input_paths, read_problem, whole_number
from pcasteps.api.pace import Pace
from pcasteps.api.remembered import WORKING
from pcasteps.errors import OptionError, OutputError
from pcasteps.exercises import record
from pcasteps.exercises.homework import Homework, asked_for, fresh_seed
from pcasteps.exercises.plan import plan_for
from pcasteps.reading.asked import read_tolerance
from pcasteps.reading.roster import LONGEST_NAME, Roster, read_roster

SETTINGS = ("seed", "features", "size", "level", "case", "ask", "tolerance", *record.CONVENTIONS)
SAVING = ("format", "per_student", "reset", *LOOKS)


def generate(
    output: str | PathLike[str] | None = None,
    *,
    count: int | None = None,
    roster: Roster | None = None,
    same: Mapping[str, str] | Iterable[str] | None = None,
    new_students: bool = False,
    title: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
    cores: int = 1,
    **options: Any,
) -> Assignment:
    """Make a different exercise for each student, and save them if `output` names a folder.

    The keywords are the options of `pcasteps generate`. If the folder already has an assignment,
    its variants, settings and options are kept, and newcomers to the roster get new variants.
    `same` maps a student's earlier name or id to the one that the roster now gives.

    >>> assignment = generate(count=2, seed=1, features=3, ask="matrix=2,eigenvalues")
    >>> assignment.asked, [len(variant.rows) for variant in assignment.variants]
    ({'matrix': 2, 'eigenvalues': 1}, [5, 5])
    """
    check_known(options, {*SETTINGS, *WORKING, *SAVING})
    settings, working, saving = (
        {name: options[name] for name in names if options.get(name) is not None}
        for names in (SETTINGS, WORKING, SAVING)
    )
    if saving and output is None:
        raise OptionError(f"{next(iter(saving))} says how to save. Give a folder, or use `save`.")
    if count is not None and roster is not None:
        raise OptionError("--count and --roster both say how many to make. Leave one of them out.")
    if count is not None and not 0 < (count := whole_number("--count", count)) <= limits.VARIANTS:
        raise OptionError(f"--count {count} is out of range. Choose 1 to {limits.VARIANTS:,}.")
    if roster is None and (sheet or encoding):
        raise OptionError(
            "--sheet and --encoding describe a --roster. Give one, or leave them out."
        )
    if roster is None and (same or new_students):
        raise OptionError(
            "--same and --new-students describe a --roster. Give one, or leave them out."
        )
    folder = None if output is None else assignment_folder(output)
    earlier = saved_in(folder) if folder else None
    homework = _resumed(earlier, settings, count, output) if earlier else _begun(settings)
    if title is not None:
        homework = homework._replace(title=_short_text("--title", title))
    if roster is not None:
        students = read_roster(roster, sheet, encoding)
        homework = homework.for_roster(students, _pairs(same or {}), new_students)
    elif not earlier:
        homework = homework.with_more([None] * (count or 1))
    assignment = Assignment(homework, Pace(progress, whole_number("cores", cores)), **working)
    assignment.inputs = input_paths(roster)
    if working:
        assignment.solution(homework.variants[0])  # a bad option is reported now
    return save_in(folder, assignment, **saving) if folder else assignment


def _begun(settings: Mapping[str, Any]) -> Homework:
    rest = dict(settings)
    seed, ask = _short_text("--seed", rest.pop("seed", fresh_seed())), rest.pop("ask", None)
    tolerance = read_tolerance(rest.pop("tolerance", None))
    for name in rest.keys() & {"features", "size"}:
        rest[name] = whole_number(f"--{name}", rest[name])
    # The conventions are read as `solve` reads them, on any data of the right width.
    chosen = {name: rest.pop(name) for name in record.CONVENTIONS if name in rest}
    width = 3 if rest.get("features", 2) > 2 else 2
    plan = plan_for(
        **rest, **read_problem([[0] * width, [1] * width], **chosen).convention._asdict()
    )
    return Homework(plan, asked_for(plan, ask), seed, "PCA homework", tolerance=tolerance)


def _resumed(
    earlier: Homework, settings: Mapping[str, Any], count: int | None, folder: object
) -> Homework:
    """The assignment that is there, provided that nothing asked for differs from it."""
    before = record.settings(earlier)
    differing = ["count"] if count not in (None, len(earlier.variants)) else []
    for name, value in settings.items():
        try:
            is_the_same = record.settings(_begun(before | {name: value})) == before
        except OptionError:
            is_the_same = False
        differing += [] if is_the_same else ["no-center" if name == "center" else name]
    if differing:
        raise OutputError(
            f"{folder}: it holds an assignment with another --{differing[0]}, which may have been "
            "handed out. Choose another folder, or delete this one."
        )
    return earlier


def _pairs(same: Mapping[str, str] | Iterable[str]) -> dict[str, str]:
    if isinstance(same, Mapping):
        return {str(before): str(now) for before, now in same.items()}
    texts = same if isinstance(same, Iterable) and not isinstance(same, str) else [same]
    pairs = [str(text).split("=") for text in texts]
    if any(len(pair) != 2 for pair in pairs):
        raise OptionError('--same takes an earlier name or id and its new one: "Ann Lea=Ann Lee".')
    return {pair[0]: pair[1] for pair in pairs}


def _short_text(option: str, value: object) -> str:
    text = " ".join(str(value).split())
    if not 0 < len(text) <= LONGEST_NAME:
        raise OptionError(f"{option} takes 1 to {LONGEST_NAME} characters, not {len(text):,}.")
    return text
