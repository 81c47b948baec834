"""A whole set of homework as one file of Moodle XML."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from itertools import count
from typing import Any

from pcasteps.engine.quantities import quantity
from pcasteps.engine.trace import Trace
from pcasteps.errors import OptionError
from pcasteps.exercises import cloze
from pcasteps.exercises.homework import Homework, Variant
from pcasteps.exercises.key import Key, question_context
from pcasteps.render import environment, escaping
from pcasteps.render.documents import Look, typeset, worded
from pcasteps.render.formats import Format
from pcasteps.render.outline import Block

# Quotes are left as they are, since their entities hold a #, which means something in a box.
MOODLE = Format("moodle", (".xml",), lambda text: escape(escaping.text(text), False), "", 520, 520)
_GAP = re.compile("⟦([0-9]+)⟧")


class Quiz:
    """The file is its `opening`, a `question` for each variant, and its `closing`."""

    def __init__(self, homework: Homework, digits: int | None, look: Look):
        self.homework, self.look = homework, look
        macros: Any = environment.verbatim(look.templates).get_template("formats/moodle.j2").module
        self.macros, self.hint = macros, cache(self._hint)
        self.title = "".join(filter(str.isprintable, homework.title))
        # Two sets with one title must not share a category, or a quiz would draw from both.
        self.opening = str(macros.opening(f"{self.title} ({homework.variants[0].code})"))
        self.closing = str(macros.closing())
        # Questions differ only in their code, data and boxes, so the text is set once, with gaps.
        plan, context, gaps = homework.plan, question_context(homework, digits), count()

        def gap(lines: int = 0) -> str:
            return f"⟦{next(gaps)}⟧"

        code, rows = gap(), [[gap() for _ in range(plan.features)] for _ in range(plan.size)]
        blocks = worded("homework/cloze.j2", look, **context, variant=code, rows=rows, box=gap)
        self.text, self.places = self._html(blocks), context["places"]
        boxes = sum(map(len, context["entries"].values()))
        if next(gaps) != 1 + plan.features * plan.size + boxes:
            raise OptionError("--templates: homework/words.j2 must give each entry one box().")

    def question(self, variant: Variant, trace: Trace, solution: Iterable[Block]) -> str:
        _check_can_be_marked(self.homework, trace)
        asked, code, numerals = self.homework.asked, variant.code, self.look.notation.numerals
        cells = (self.macros.number(numerals(cell)) for row in variant.rows for cell in row)
        key = Key(trace.truth, self.homework)
        fillings = [code, *cells, *cloze.boxes(key, asked, self.places, self.hint)]
        text = _GAP.sub(lambda gap: fillings[int(gap[1])], self.text)
        return str(self.macros.question(f"{self.title} {code}", code, text, self._html(solution)))

    def _hint(self, *mistakes: str) -> str:
        text = self._html(worded("homework/hint.j2", self.look, mistakes=mistakes))
        return text.removeprefix("<p>").removesuffix("</p>")

    def _html(self, blocks: Iterable[Block]) -> str:
        return typeset(blocks, self.look, MOODLE).strip()


def _check_can_be_marked(homework: Homework, trace: Trace) -> None:
    has_vectors = any(quantity(name).has_free_sign for name in homework.asked)
    if has_vectors and len(trace.truth.groups) < homework.plan.features:
        raise OptionError(
            "Moodle can't mark the vectors of a repeated eigenvalue, since many are right. "
            "Use --ask means,matrix,eigenvalues,explained, or another --format."
        )
