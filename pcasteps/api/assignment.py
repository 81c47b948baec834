"""An assignment, and the folder that it is saved in."""

import os
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from pcasteps.api.document import Document
from pcasteps.api.folders import as_csv, checked_folder, file_names, holds, write_folder
from pcasteps.api.handouts import Keys, Questions, Solutions
from pcasteps.api.looks import ENDINGS, LookOptions, ending_for
from pcasteps.api.options import whole_number
from pcasteps.api.pace import Pace
from pcasteps.api.solution import Solution
from pcasteps.api.solving import work
from pcasteps.engine.posing import check_choice
from pcasteps.errors import OptionError, OutputError
from pcasteps.exercises import record
from pcasteps.exercises.homework import Homework, Variant
from pcasteps.exercises.moodle import Quiz
from pcasteps.reading.quoting import quoted

BLANK_TABLE = "responses.csv"


class Assignment:
    """Variants of one exercise. Each has a `code`, `rows` of data, and maybe a `student`.

    >>> import pcasteps
    >>> assignment = pcasteps.generate(seed=1, divisor="n-1")
    >>> (variant,) = assignment.variants
    >>> answers = assignment.solution(variant).answers
    >>> given = {"eigenvalues": answers["eigenvalues"]}
    >>> pcasteps.check(variant.rows, given, ask=assignment.asked, **assignment.convention)
    <Report: 1 out of 6>
    """

    def __init__(self, homework: Homework, pace: Pace, **working: Any):
        self.homework, self.pace, self.working = homework, pace, working
        self.inputs: Sequence[Path] = ()
        digits = working.get("digits")
        self.digits = None if digits is None else whole_number("--digits", digits)

    @property
    def variants(self) -> Sequence[Variant]:
        return self.homework.variants

    @property
    def convention(self) -> dict[str, Any]:
        """As keywords for `solve` and `check`."""
        return self.homework.plan.convention._asdict()

    @property
    def asked(self) -> dict[str, float]:
        """The marks for each quantity."""
        return dict(self.homework.asked)

    @property
    def tolerance(self) -> str:
        """As `check` takes it."""
        return f"{self.homework.tolerance:g}%"

    @property
    def seed(self) -> str:
        return self.homework.seed

    def solution(self, variant: Variant | str) -> Solution:
        """One variant's working. It projects the points if their scores are asked."""
        problem = self.homework.problem(*self._chosen([variant]))
        kept = 1 if "scores" in self.homework.asked else None
        return work(problem._replace(components=kept), **self.working)

    def questions(self, *variants: Variant | str) -> Questions:
        """The sheets for these variants or codes, or for all, to `render` or `save`."""
        return Questions(self, self._chosen(variants))

    def solutions(self, *variants: Variant | str) -> Solutions:
        return Solutions(self, self._chosen(variants))

    def key(self, *variants: Variant | str) -> Keys:
        return Keys(self, self._chosen(variants))

    def moodle(self, **look: Unpack[LookOptions]) -> str:
        """The text of a Moodle XML file."""
        return "".join(self._moodle(look))

    def to_dict(self) -> dict[str, Any]:
        """What assignment.json holds."""
        return record.as_dict(self.homework)

    def save(
        self,
        folder: str | PathLike[str],
        format: str | None = None,
        *,
        per_student: bool = False,
        **look: Unpack[LookOptions],
    ) -> None:
        """Write assignment.json and the documents, unless the folder holds another assignment."""
        folder = checked_folder(folder)
        check_choice("--format", format, (*ENDINGS, "moodle", None))
        earlier = saved_in(folder)
        if earlier and not self.homework.continues(earlier):
            raise OutputError(f"{folder}: it holds another assignment. Choose another folder.")
        # The record is moved in first, so no sheet can exist that it doesn't cover.
        files = {folder / record.FILE_NAME: record.as_text(self.homework).encode()}
        if format == "moodle":
            if per_student:
                raise OptionError("--per-student doesn't go with --format moodle. Leave it out.")
            files[folder / "moodle.xml"] = b"".join(map(str.encode, self._moodle(look)))
        else:
            files |= self._documents(folder, format or "markdown", per_student, look)
            table = folder / BLANK_TABLE  # once anyone has written in it, it is theirs
            if not table.exists() or (earlier and holds(table, _blank_table(earlier))):
                files[table] = _blank_table(self.homework)
        write_folder(files, self.inputs)

    def __repr__(self) -> str:
        return f"<Assignment of {len(self.variants)} variants, seed {self.seed}>"

    def _chosen(self, variants: Sequence[Variant | str]) -> Sequence[Variant]:
        if all(isinstance(one, Variant) for one in variants):
            return [one for one in variants if isinstance(one, Variant)] or self.variants
        by_code = {variant.code: variant for variant in self.variants}
        codes = [one.code if isinstance(one, Variant) else str(one).upper() for one in variants]
        if unknown := [code for code in codes if code not in by_code]:
            raise OptionError(f"No variant has the code {quoted(unknown[0])}. See `variants`.")
        return [by_code[code] for code in codes]

    def _documents(
        self, folder: Path, format: str, per_student: bool, look: LookOptions
    ) -> dict[Path, bytes]:
        ending = ending_for(format)
        files: dict[Path, bytes] = {}
        labels = (f"{v.student.in_full} {v.code}" if v.student else v.code for v in self.variants)
        named = list(zip(self.variants, file_names(labels), strict=True)) if per_student else []
        kinds = (
            (self.questions, "students/questions", "students"),
            (self.solutions, "solutions", "solutions"),
            (self.key, "key", "keys"),
        )
        jobs: list[tuple[Document, str]] = [(make(), whole) for make, whole, _ in kinds]
        jobs += [(make(one), f"{each}/{name}") for make, _, each in kinds for one, name in named]

        def written(job: tuple[Document, str]) -> dict[Path, bytes]:
            return job[0].files(folder / f"{job[1]}{ending}", format, **look)

        for made in self.pace.mapped(written, jobs, "files", warm_up=0):
            files |= made
        return files

    def _moodle(self, options: LookOptions) -> Iterator[str]:
        look = self.solutions()._look("markdown", options)
        quiz = Quiz(self.homework, self.digits, look)

        def question(variant: Variant) -> str:
            solution = self.solution(variant)
            return quiz.question(variant, solution.trace, solution._outline(look))

        yield quiz.opening
        yield from self.pace.mapped(question, self.variants, "questions")
        yield quiz.closing


def saved_in(folder: Path) -> Homework | None:
    path = folder / record.FILE_NAME
    return record.read_record(path) if os.path.lexists(path) else None


def _blank_table(homework: Homework) -> bytes:
    rows = [
        (one.student.label, one.student.name, one.code) if one.student else ("", "", one.code)
        for one in homework.variants
    ]
    gaps = ("",) * len(homework.asked)
    return as_csv([("student", "name", "variant", *homework.asked), *(r + gaps for r in rows)])
