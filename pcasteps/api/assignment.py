"""An assignment, and the folder that it is saved in."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from pcasteps.api.document import Document, as_bytes
from pcasteps.api.handouts import Keys, Questions, Solutions, solution_to
from pcasteps.api.keywords import display_options
from pcasteps.api.solving import Solution
from pcasteps.errors import OptionError, OutputError
from pcasteps.homework import record
from pcasteps.homework.boxes import parts_for
from pcasteps.homework.key import Key, question_context
from pcasteps.homework.platforms import EXPORTS
from pcasteps.homework.question import Question, Quiz
from pcasteps.homework.remembered import FORMATS, DocumentOptions, assignment_folder, recalled
from pcasteps.homework.unrecorded import options_from_names
from pcasteps.homework.variants import Homework, Variant
from pcasteps.messages import Message
from pcasteps.options import (
    AssignmentFolderKeywords,
    DisplayKeywords,
    WorkingKeywords,
    check_choice,
    checked,
    only,
)
from pcasteps.output.files import as_csv, file_names
from pcasteps.output.folders import Contents, Folder
from pcasteps.output.progress import Progress
from pcasteps.render.formats import ENDINGS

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

    def __init__(self, homework: Homework, working: WorkingKeywords, progress: Progress):
        self.homework, self.working, self.progress = homework, working, progress
        self.inputs: Sequence[Path] = ()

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
        return str(self.homework.tolerance)

    @property
    def scheme(self) -> dict[str, Any]:
        """`part_marks` and `follow_through`, as keywords for `check`."""
        return self.homework.scheme._asdict()

    @property
    def seed(self) -> str:
        return self.homework.seed

    def solution(self, variant: Variant | str) -> Solution:
        """One variant's working. It projects the points if their scores are asked."""
        (chosen,) = self._chosen([variant])
        return solution_to(chosen, self.homework, self.working)

    def questions(self, *variants: Variant | str) -> Questions:
        """The sheets for these variants or codes, or for all, to `render` or `save`."""
        return Questions(self.homework, self._chosen(variants), self.working, self.progress)

    def solutions(self, *variants: Variant | str) -> Solutions:
        return Solutions(self.homework, self._chosen(variants), self.working, self.progress)

    def key(self, *variants: Variant | str) -> Keys:
        return Keys(self.homework, self._chosen(variants), self.working, self.progress)

    def moodle(self, **look: Unpack[DisplayKeywords]) -> str:
        """The text of a Moodle XML file."""
        return self._exported("moodle", look).decode()

    def to_dict(self) -> dict[str, Any]:
        """What assignment.json holds."""
        return record.as_dict(self.homework)

    def save(
        self,
        folder: str | PathLike[str],
        format: str | None = None,
        **keywords: Unpack[AssignmentFolderKeywords],
    ) -> None:
        """Write assignment.json and the documents, unless the folder holds another assignment.

        The folder's formats and options are kept where no others are given, unless `reset`.
        """
        options = checked(keywords, AssignmentFolderKeywords) | {"format": format}
        self.homework = save_in(assignment_folder(folder), self, options).homework

    def file_to_import(self, format: str | None) -> str | None:
        """The platform's file, if that is the format asked for or the only one that was saved."""
        if format not in EXPORTS and len(saved := self.homework.documents["formats"]) == 1:
            (format,) = saved
        return EXPORTS[format].file_name if format in EXPORTS else None

    def __repr__(self) -> str:
        return f"<Assignment of {len(self.variants)} variants, seed {self.seed}>"

    def _chosen(self, variants: Sequence[Variant | str]) -> Sequence[Variant]:
        if all(isinstance(one, Variant) for one in variants):
            return [one for one in variants if isinstance(one, Variant)] or self.variants
        by_code = {variant.code: variant for variant in self.variants}
        codes = [one.code if isinstance(one, Variant) else str(one).upper() for one in variants]
        if unknown := [code for code in codes if code not in by_code]:
            raise OptionError("homework.no_such_code", code=unknown[0])
        return [by_code[code] for code in codes]

    def _documents(self, format: str, options: DocumentOptions) -> dict[str, bytes]:
        """One format's files, by name."""
        look: Any = options.look(format)
        if format in EXPORTS:
            return {EXPORTS[format].file_name: self._exported(format, look)}
        own = self.variants if options.shared.get("per_student") else ()
        labels = (f"{v.student.in_full} {v.code}" if v.student else v.code for v in own)
        named = list(zip(own, file_names(labels), strict=True))
        kinds = (
            (self.questions, "students/questions", "students"),
            (self.solutions, "solutions", "solutions"),
            (self.key, "key", "keys"),
        )
        jobs: list[tuple[Document, str]] = [(make(), whole) for make, whole, _ in kinds]
        jobs += [(make(one), f"{each}/{name}") for make, _, each in kinds for one, name in named]

        def written(job: tuple[Document, str]) -> tuple[str, bytes]:
            return job[1] + FORMATS[format], as_bytes(job[0].render(format, **look))

        return dict(self.progress.mapped(written, jobs, Message("progress.files"), warm_up=0))

    def _exported(self, platform: str, options: Mapping[str, Any]) -> bytes:
        homework, look = (
            self.homework,
            display_options("markdown", checked(options, DisplayKeywords)),
        )
        context = question_context(homework, self.working.get("digits"))
        quiz = Quiz(
            homework.title, self.variants[0].code, homework.plan, context["entries"], context
        )
        export = EXPORTS[platform](quiz, look)

        def written(variant: Variant) -> str:
            solution = self.solution(variant)
            parts = parts_for(
                Key(solution.trace.truth, homework), homework.asked, context["places"]
            )
            return export.question(
                Question(variant.code, variant.rows, parts, solution._outline(look))
            )

        return export.file(self.progress.mapped(written, self.variants, Questions.doing))


def saved_in(folder: Folder) -> Homework | None:
    return record.read_record(folder.record) if folder.record else None


def save_in(folder: Folder, assignment: Assignment, saving: Mapping[str, Any]) -> Assignment:
    """Bring the folder up to date, and give the assignment with the options that it now has."""
    format, per_student, reset = map(saving.get, ("format", "per_student", "reset"))
    if format is not None:
        check_choice("format", format, FORMATS)
    display_options(format if format in ENDINGS else "markdown", only(saving, DisplayKeywords))
    earlier, homework = saved_in(folder), assignment.homework
    if not earlier and any((folder.path / name).exists() for name in folder.ledger()):
        raise OutputError("homework.record_gone", folder=folder.path)
    if earlier and not homework.continues(earlier):
        raise OutputError("homework.other_assignment", folder=folder.path)
    given = {**assignment.working, **saving}
    before = _options_in(folder, earlier, given) if earlier and not reset else DocumentOptions()
    options = before.updated(format, given)
    has_sheets = any(name not in EXPORTS for name in options.formats)
    asked = [format] if format else list(options.formats)
    if per_student and all(name in EXPORTS for name in asked):
        raise OptionError("options.conflict", one=("per_student",), other=("format", asked[0]))

    homework = homework._replace(documents=options.as_dict(folder.path))
    saved = Assignment(homework, options.working, assignment.progress)
    saved.inputs = assignment.inputs
    files = {BLANK_TABLE: _blank_table(homework)} if has_sheets else {}
    documents, unasked = options.files(format, lambda one: saved._documents(one, options))
    files |= documents
    forms = {BLANK_TABLE: _blank_table(earlier) if earlier else b""}
    contents = Contents(record.as_text(homework).encode(), files, forms, unasked)
    folder.write(contents, saved.inputs, is_unrecorded=bool(earlier and not earlier.documents))
    return saved


def _options_in(folder: Folder, earlier: Homework, given: Mapping[str, Any]) -> DocumentOptions:
    if not earlier.documents:
        return options_from_names(folder)
    return recalled(earlier.documents, folder.path, str(folder.path / record.FILE_NAME), given)


def _blank_table(homework: Homework) -> bytes:
    rows = [
        (one.student.label, one.student.name, one.code) if one.student else ("", "", one.code)
        for one in homework.variants
    ]
    gaps = ("",) * len(homework.asked)
    return as_csv([("student", "name", "variant", *homework.asked), *(r + gaps for r in rows)])
