"""A whole set of homework as one file of Moodle XML."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from html import escape
from itertools import count
from math import ceil, floor, gcd, lcm
from typing import Any

from pcasteps.engine.quantities import quantity
from pcasteps.engine.tolerance import last_place
from pcasteps.engine.trace import Trace
from pcasteps.errors import OptionError
from pcasteps.homework.key import Key, question_context
from pcasteps.homework.question import Entry
from pcasteps.homework.variants import Homework, Variant
from pcasteps.render import escaping
from pcasteps.render.documents import typeset, worded
from pcasteps.render.formats import DisplayOptions, Format
from pcasteps.render.wording import environment
from pcasteps.render.wording.outline import Block

# Quotes are left as they are, since their entities hold a #, which means something in a box.
MOODLE = Format("moodle", (".xml",), lambda text: escape(escaping.text(text), False), "", 520, 520)
_GAP = re.compile("⟦([0-9]+)⟧")
# Moodle ends a box, an answer or its number at these, unless they are written as entities.
_RESERVED = {ord(sign): f"&#{ord(sign)};" for sign in "{}#~\\"} | {ord("\n"): " "}


class Quiz:
    """The file is its `opening`, a `question` for each variant, and its `closing`."""

    def __init__(self, homework: Homework, digits: int | None, look: DisplayOptions):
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
        fillings = [code, *cells, *boxes(key, asked, self.places, self.hint)]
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


def boxes(
    key: Key, marks: Mapping[str, float], places: int, hint: Callable[..., str]
) -> Iterator[str]:
    """A box for each entry, in order. `hint` words the causes of a wrong answer."""
    pitfalls, weight = key.pitfalls(), weights(key.entries, marks)
    for name, entries in key.entries.items():
        row, true = quantity(name), key.floats[name]
        wrong = [(one.values[name], one.cause) for one in pitfalls if name in one.values]
        if row.has_free_sign:
            wrong.append(([-value for value in true], "sign_rule"))
        wrong_entries = [(values, cause, key.off(name, values)) for values, cause in wrong]
        for k, entry in enumerate(entries):
            near = key.tolerances[name][k]
            ranges = _ranges(entry, key, k, places)
            if row.most == 1:  # a share may be given as a percentage
                ranges += [(100 * middle, 100 * reach) for middle, reach in ranges]
            answers = [f"={_plain(middle)}:{_plain(reach)}" for middle, reach in ranges]
            # Moodle takes the first answer that fits, so one number gets all its causes.
            causes: dict[str, dict[str, None]] = {}
            for values, mistake, off in wrong_entries:
                if k in off:
                    causes.setdefault(_plain(values[k]), {})[mistake] = None
            for value, mistakes in causes.items():
                reach = _plain(near + 10**-places / 2)
                answers.append(f"%0%{value}:{reach}#{escaped(hint(*mistakes))}")
            yield f"{{{weight[name]}:NM:{'~'.join(answers)}}}"


def _ranges(entry: Entry, key: Key, k: int, places: int) -> list[tuple[float, float]]:
    """What the marking rule accepts, as middles and reaches. Moodle shows the first as the answer.

    Moodle can't see how many places were written. So the range is that of the places asked for,
    and any shorter number just outside it that passes is listed by itself.
    """
    name, row = entry.quantity, quantity(entry.quantity)
    true, near, scale = key.floats[name][k], key.tolerances[name][k], key.scales[name][k]
    if row.is_vector:
        return [(true, max(near, last_place(true, 0) / 2))]
    least, most = row.least, row.most
    if row.is_symmetric and entry.at[0] != entry.at[1]:
        least, most = (-1, 1) if row.is_correlation(key.truth.problem) else (-most, most)
    reach = near + 10**-places / 2
    low, high = max(true - reach, least), min(true + reach, most)
    is_cut = (low, high) != (true - reach, true + reach)
    ranges = [(true, 0.0), ((low + high) / 2, (high - low) / 2)] if is_cut else [(true, reach)]
    shorter = {
        round(nearest(end * 10**fewer) / 10**fewer, fewer): fewer
        for fewer in reversed(range(places))
        for nearest, end in ((floor, low), (ceil, high))
    }
    return ranges + [
        (value, 0.0)
        for value, fewer in shorter.items()
        if not low <= value <= high
        and least <= value <= most
        and abs(value - true) <= key.tolerance.allowance(scale, value, fewer)
    ]


def weights(entries: Mapping[str, Sequence[Entry]], marks: Mapping[str, float]) -> dict[str, int]:
    """Each box's weight: whole, as Moodle needs, and keeping the quantities' marks in proportion.

    >>> weights({"means": "xy", "matrix": "abc"}, {"means": 1, "matrix": 3})
    {'means': 1, 'matrix': 2}
    """
    unit = lcm(*map(len, entries.values()))
    whole = {name: round(100 * marks[name]) * unit // len(entries[name]) for name in entries}
    return {name: weight // gcd(*whole.values()) for name, weight in whole.items()}


def escaped(text: str) -> str:
    r"""
    >>> print(escaped(r"\(x_{1}\) #2"))
    &#92;(x_&#123;1&#125;&#92;) &#35;2
    """
    return text.translate(_RESERVED)


def _plain(value: float) -> str:
    """Moodle reads a key as a decimal with a point and an ASCII minus, and nothing else."""
    return f"{round(value, 6) + 0.0:f}".rstrip("0").rstrip(".")
