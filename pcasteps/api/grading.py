"""`grade`: from an assignment and a class's responses to their grades."""

import os
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from pcasteps.api.assignment import Assignment
from pcasteps.api.folders import checked_folder
from pcasteps.api.grades import USUAL_ATTEMPT, Grades, graded_folder, options_in
from pcasteps.api.handouts import LOOKS
from pcasteps.api.looks import look_for
from pcasteps.api.options import check_known, input_paths, whole_number
from pcasteps.api.pace import Pace
from pcasteps.engine.posing import check_choice
from pcasteps.errors import InputError, OptionError
from pcasteps.exercises import record
from pcasteps.exercises.homework import Homework
from pcasteps.marking.register import Note
from pcasteps.marking.results import ATTEMPTS, Examiner, Result
from pcasteps.reading.files import File, Upload
from pcasteps.reading.responses import read_responses


def grade(
    assignment: Assignment | File,
    responses: File,
    output: str | PathLike[str] | None = None,
    *,
    attempt: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
    cores: int = 1,
    **saving: Any,
) -> Grades:
    r"""Mark a class, and save the reports if `output` names a folder.

    `responses` is a table, Moodle's download or a folder of answer files. The keywords are the
    options of `pcasteps grade`. The last attempt counts, unless `attempt` or the folder says which.

    >>> from pcasteps import generate
    >>> assignment = generate(roster=["A", "B"], seed=1, ask="means")
    >>> x, y = assignment.solution(assignment.variants[0]).means
    >>> table = Upload("form.csv", f"name,mean x,mean y\nA,{x},{y}".encode())
    >>> [(row["student"], row["score"]) for row in grade(assignment, table).gradebook]
    [('A', 1), ('B', None)]
    """
    look = {name: saving[name] for name in saving.keys() & set(LOOKS)}
    check_known(saving, {"format", "hints", "figures", "reset", "drop_marks", *look})
    if saving and output is None:
        raise OptionError(f"{next(iter(saving))} says how to save. Give a folder, or use `save`.")
    if not isinstance(responses, str | PathLike | Upload):
        raise InputError("responses: give the path of a table, or of a folder of answer files.")
    check_choice("--attempt", attempt, (*ATTEMPTS, None))
    if output is not None:
        checked_folder(output)
        look_for(saving.get("format") or "markdown", **look)
    if isinstance(assignment, str | PathLike) and os.path.isdir(assignment):  # noqa: PTH112 (it never raises)
        assignment = Path(assignment, record.FILE_NAME)
    homework = (
        assignment.homework
        if isinstance(assignment, Assignment)
        else record.read_record(assignment)
    )
    if output is not None and not saving.get("reset"):
        kept = options_in(graded_folder(output, homework), saving)
        attempt = attempt or kept.shared.get("attempt")
        check_choice(f"{output}: its --attempt", attempt, (*ATTEMPTS, None))
    examiner = Examiner(homework)
    read = read_responses(responses, examiner.wanted, sheet, encoding)
    pace = Pace(progress, whole_number("cores", cores))
    marked = pace.mapped(partial(examiner.attempt, read.is_moodle), read.attempts, "marking")
    results = examiner.results(filter(None, marked), read.is_moodle, attempt or USUAL_ATTEMPT)
    if not results:
        raise InputError(f"{read.source}: no row is filled in. Check that it was saved.")
    grades = Grades(homework, results, _about_the_whole(homework, results, read.ignored))
    grades.inputs, grades.pace = input_paths(assignment, responses), pace
    grades.attempt = attempt
    if output is not None:
        grades.save(output, **saving)
    return grades


def _about_the_whole(
    homework: Homework, results: Sequence[Result], ignored: Sequence[str]
) -> list[Note]:
    """A quantity that nobody gave more likely has a heading that we don't know."""
    marked = [result.marks for result in results if result.marks]
    given = {item.quantity for m in marked for item in m.items if item.reported or item.unreadable}
    lacking = tuple(name for name in homework.asked if marked and name not in given)
    notes = [Note("nobody_gave", details=lacking), Note("ignored", details=tuple(ignored))]
    return [note for note in notes if note.details]
