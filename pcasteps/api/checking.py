"""`check`: from data and a student's answers to a report."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Unpack

from pcasteps.api.options import ProblemOptions, input_paths, read_problem
from pcasteps.api.report import Report
from pcasteps.engine.posing import DIVISORS
from pcasteps.engine.problem import Problem
from pcasteps.engine.tolerance import Tolerance
from pcasteps.errors import InputError
from pcasteps.marking.marks import mark
from pcasteps.reading.answers.sheet import AnswerSheet
from pcasteps.reading.answers.student import (
    expected_for,
    read_answer_file,
    read_answers,
    read_named,
)
from pcasteps.reading.asked import Ask, read_asked, read_tolerance
from pcasteps.reading.files import Upload


def check(
    data: Any = None,
    answers: str | PathLike[str] | Upload | Mapping[str, Any] = "",
    *,
    ask: Ask | None = None,
    tolerance: str | None = None,
    hints: bool = False,
    **options: Unpack[ProblemOptions],
) -> Report:
    """Mark a hand calculation. `answers` is the text itself, a `Path`, or values by name.

    A string is never taken as a file's name, so a student's text can't make it open one.

    >>> exam = [(4, 11), (8, 4), (13, 5), (7, 14)]
    >>> report = check(exam, "S = [10.5 -8.25; -8.25 17.25]\\nλ = 22.79, 4.96", divisor="n-1")
    >>> [(item.verdict, item.mistake) for item in report.items]
    [('wrong', 'wrong_divisor'), ('follow_through', None)]
    """
    problem = read_problem(data, **options)
    asked = None if ask is None else read_asked(ask, problem)
    rule, sheet = Tolerance(read_tolerance(tolerance)), read_sheet(answers, problem)
    problems = [problem] if options.get("divisor") else _any_divisor(problem, options.get("sd"))
    marks = mark(problems, sheet, asked, rule)
    has_answers = marks.max_score and any(item.reported or item.unreadable for item in marks.items)
    is_a_file_s_name = isinstance(answers, str) and len(answers.split()) == 1
    if not has_answers and (is_a_file_s_name or not marks.has_working):
        raise InputError(_nothing_found(answers, sheet))
    report = Report(marks, hints)
    report.inputs = input_paths(data, None if isinstance(answers, str) else answers)
    return report


def read_sheet(answers: Any, problem: Problem) -> AnswerSheet:
    expected = expected_for(problem)
    if isinstance(answers, Mapping):
        return read_named(answers, expected)
    if not isinstance(answers, str | PathLike | Upload):
        raise InputError("answers: give text, a Path, or a dict of values by name.")
    return read_answers(
        answers if isinstance(answers, str) else read_answer_file(answers), expected
    )


def _any_divisor(problem: Problem, sd: str | None) -> list[Problem]:
    """The problem under each standard divisor, the most usual first."""
    convention = problem.convention
    if not problem.sums:
        return [problem]
    if convention.standardize:
        matching = {"n-1": sd or "sample", "n": sd or "population"}
        others = [convention._replace(divisor=d, sd=matching[d]) for d in matching]
    else:
        others = [convention._replace(divisor=divisor) for divisor in reversed(DIVISORS)]
    return [problem._replace(convention=other) for other in others]


def _nothing_found(answers: Any, sheet: AnswerSheet) -> str:
    name = answers if isinstance(answers, PathLike) else getattr(answers, "name", "answers")
    if sheet.unreadable:
        return f"{name}, line {sheet.unreadable[0].line}: {sheet.unreadable[0].reason}"
    advice = " To read a file, give a Path." * isinstance(answers, str)
    return f"{name}: no answer was found. Write lines like eigenvalues = 30.38, 6.62.{advice}"
