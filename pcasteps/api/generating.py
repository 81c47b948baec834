"""`generate`: from a teacher's wishes to an assignment."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Unpack

from pcasteps.api.assignment import Assignment, save_in, saved_in
from pcasteps.api.keywords import input_paths
from pcasteps.errors import OptionError, OutputError
from pcasteps.homework import record
from pcasteps.homework.remembered import assignment_folder
from pcasteps.homework.rosters.roster import read_class_list
from pcasteps.homework.variants import Homework, homework_for
from pcasteps.options import (
    AssignmentFolderKeywords,
    ExerciseKeywords,
    FormatKeywords,
    GenerateKeywords,
    ProgressKeywords,
    WorkingKeywords,
    checked,
    only,
)
from pcasteps.output.progress import Progress


def generate(
    output: str | PathLike[str] | None = None, **keywords: Unpack[GenerateKeywords]
) -> Assignment:
    """Make a different exercise for each student, and save them if `output` names a folder.

    The keywords are the options of `pcasteps generate`. If the folder already has an assignment,
    its variants, settings and options are kept, and newcomers to the roster get new variants.
    `same` maps a student's earlier name or id to the one that the roster now gives.

    >>> assignment = generate(count=2, seed=1, features=3, ask="matrix=2,eigenvalues")
    >>> assignment.asked, [len(variant.rows) for variant in assignment.variants]
    ({'matrix': 2, 'eigenvalues': 1}, [5, 5])
    """
    options = checked(keywords, GenerateKeywords)
    settings, working = only(options, ExerciseKeywords), only(options, WorkingKeywords)
    saving = only(options, FormatKeywords, AssignmentFolderKeywords)
    count, roster = options.get("count"), options.get("roster")
    if saving and output is None:
        raise OptionError("options.only_for_saving", name=next(iter(saving)))
    if count and roster is not None:
        raise OptionError("options.conflict", one=("count",), other=("roster",))
    for name in ("sheet", "encoding", "same", "new_students", "grade_column"):
        if options.get(name) and roster is None:
            raise OptionError("options.needs", name=name, needed="roster")
    folder = None if output is None else assignment_folder(output)
    earlier = saved_in(folder) if folder else None
    homework = _resumed(earlier, settings, count, output) if earlier else homework_for(settings)
    homework = homework._replace(title=options.get("title", homework.title))
    if roster is not None:
        listed = read_class_list(roster, options.get("sheet"), options.get("encoding"))
        listed = listed.with_column(options.get("grade_column"), homework.title, homework.roster)
        students = [row.student for row in listed.listed()]
        homework = homework._replace(roster=listed if listed.roles else None)  # if it had headings
        same = _pairs(options.get("same", {}))
        homework = homework.for_roster(students, same, options.get("new_students", False))
    elif not earlier:
        homework = homework.with_more([None] * (count or 1))
    assignment = Assignment(homework, working, Progress(**only(options, ProgressKeywords)))
    assignment.inputs = input_paths(roster)
    if working:
        assignment.solution(homework.variants[0])  # a conflict is reported now
    return save_in(folder, assignment, saving) if folder else assignment


def _resumed(
    earlier: Homework, settings: Mapping[str, Any], count: int | None, folder: object
) -> Homework:
    """The assignment that is there, provided that nothing asked for differs from it."""
    before = record.settings(earlier)

    def is_the_same(name: str) -> bool:
        try:
            return record.settings(homework_for(before | {name: settings[name]})) == before
        except OptionError:
            return False

    differing = ["count"] if count not in (None, len(earlier.variants)) else []
    if differing := differing + [name for name in settings if not is_the_same(name)]:
        raise OutputError("homework.other_setting", folder=folder, name=differing[0])
    return earlier


def _pairs(same: Mapping[str, str] | Iterable[str]) -> dict[str, str]:
    if isinstance(same, Mapping):
        return {str(before): str(now) for before, now in same.items()}
    texts = same if isinstance(same, Iterable) and not isinstance(same, str) else [same]
    pairs = [str(text).split("=") for text in texts]
    if any(len(pair) != 2 for pair in pairs):
        raise OptionError("rosters.not_a_pair")
    return {pair[0]: pair[1] for pair in pairs}
