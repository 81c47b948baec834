"""The letters of a formula: what each stands for, and whether those numbers were put in."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from tests.calculator.arithmetic import Matrix, equal, value_of
from tests.calculator.parsing import Node, Unreadable
from tests.calculator.rounding import entries_of, half_unit, places_of
from tests.calculator.sheet import subscript, subscripted

# An entry's letter, and what its subscripts count: point i, component k, variable j.
LETTERS = {
    "means": r"\mu j", "standard_deviations": "s j", "other_correlations": r"\gamma j",
    "centred": r"\delta ij", "eigenvalues": r"\lambda k", "singular_values": r"\sigma k",
    "eigenvectors": "v kj", "directions": "d kj", "along": "w j", "loadings": r"\ell kj",
    "correlations": r"\rho kj", "scores": "z ik", "new_point_scores": "z k", "total": "T ",
    "slope": "m ", "intercept": "c ", "angle": r"\theta ", "squared_error": "E ", "divisor": "N ",
}  # fmt: skip
MARKS = {"points": "", "new_point": "", "standardized": r"\tilde"}
MARKS |= {"reconstruction": r"\hat", "new_point_reconstruction": r"\hat"}
LONGEST_SURD = 4  # terms or factors that one number may add to a sum or a product


class Form(NamedTuple):
    """A value as it was printed, with half a unit in its last place."""

    value: Fraction
    slack: Fraction = Fraction(0)


class Letters:
    """Called as `of(quantity, *at)`, it gives that entry's letter and remembers what it `means`."""

    def __init__(self, sheet, kept):
        self.sheet, self.question, self.kept = sheet, sheet.question, kept
        self.means, self.answers, self.read = {}, defaultdict(list), 0
        leading = [at[0] for name, at, _ in sheet.answers if name == "eigenvalues"]
        self.size = len(sheet.variables) or max(leading, default=0) + 2

    def __call__(self, quantity, *at):
        letter = self.letter(quantity, at)
        self.means[letter] = quantity, at
        return letter

    def letter(self, quantity, at):
        """None if it has none."""
        tags = self.sheet.tags or [str(j + 1) for j in range(self.size)]
        numbers = [str(i + 1) if i >= 0 else f"last{-i}" for i in at]
        if quantity in ("matrix", "covariances"):
            index = ("," * (self.size > 9)).join(tags[j] for j in sorted(at))
            return subscripted(self.question.letter if quantity == "matrix" else "S", index)
        if quantity in MARKS:
            variable = self.sheet.variables[at[-1]]
            name = f"{MARKS[quantity]}{{{variable[0]}}}" if MARKS[quantity] else variable[0]
            index = ",".join(filter(None, [*numbers[:-1], subscript(variable)]))
        elif quantity in LETTERS:
            name, axes = LETTERS[quantity].split(" ")
            name = "t" if name == "z" and "z" in tags else name
            parts = zip(axes, at, numbers, strict=True)
            index = ",".join(tags[j] if axis == "j" else number for axis, j, number in parts)
        else:
            return None
        return subscripted(name, index) if index else name

    def forms(self, quantity, at):
        """Each form in which an entry has been printed, with its answer first."""
        sheet, question = self.sheet, self.question
        for name, place, node in sheet.answers[self.read :]:
            if node and node.kind == "matrix" and name == "eigenvectors":
                for j, entry in enumerate(entries_of(node)):
                    self.answers[name, (*place, j)].append(entry)
            elif node:
                self.answers[name, place].append(node)
        self.read = len(sheet.answers)
        if given := question.values.get((quantity, at)):
            return [Form(value_of(given))]
        if quantity == "divisor":
            return [Form(question.divisor)]
        if quantity == "points":
            return [Form(sheet.points[at[0]][sheet.variables[at[1]]])]
        if quantity == "matrix" and at[0] == at[1] and question.is_correlation:
            return [Form(Fraction(1))]
        nodes = [*self.answers[quantity, at], *self._in_the_stages(quantity, at)[::-1]]
        forms = list(dict.fromkeys(Form(value_of(node), half_unit(node)) for node in nodes))
        is_worked = quantity == "standard_deviations" and question.is_standardised
        if is_worked and forms and forms[0].value:
            # It is the root of a rounded variance, so its last places may not be its own.
            variances = sheet.known[subscripted("S", sheet.tags[at[0]] * 2)][-1:]
            slack = sum(map(half_unit, variances)) / forms[0].value
            return [Form(form.value, form.slack + slack) for form in forms]
        return forms

    def _in_the_stages(self, quantity, at):
        known = self.sheet.known
        if quantity == "matrix":
            index = "".join(self.sheet.tags[j] for j in sorted(at)) if self.sheet.tags else ""
            return known[subscripted(self.question.letter, index)]
        if quantity == "eigenvectors":
            return [_entry(node, at[1]) for node in known[subscripted("v", at[0] + 1)]]
        is_staged = quantity in ("means", "standard_deviations", "eigenvalues")
        return known[self.letter(quantity, at)] if is_staged else []


def _entry(vector, j):
    if vector.kind == "matrix":
        return entries_of(vector)[j]
    value = value_of(vector)
    return number(value.entries[j] if isinstance(value, Matrix) else value, None)


def number(value, places):
    return Node("number", str(value), value=value, places=places)


def evaluated(formula, known):
    """None if it divides by 0."""
    try:
        return value_of(formula, known)
    except Unreadable:
        return None


def put_in(formula, numbers, of, is_quoted):
    """What each letter became, if `numbers` is the formula with a value for each of its letters.

    The two must have their operands in the same order. Each is one that was printed or, if it
    `is_quoted`, agrees with one. None if there is no such reading.
    """
    slots = [node for node in formula.walk() if node.kind in ("symbol", "number")]
    spans, wanted = defaultdict(list), value_of(numbers)
    end = _find_spans(numbers, 0, spans)

    def readings(done, start, bound):
        if done == len(slots):
            known = {letter: node.value for letter, node in bound.items()}
            value = evaluated(formula, known) if start == end else None
            yield from [bound] * (value is not None and equal(value, wanted))
            return
        slot = slots[done]
        if slot.kind == "number" or slot.text in bound:
            forms, may_differ = [Form(bound.get(slot.text, slot).value)], False
        else:
            forms, may_differ = of.forms(*of.means[slot.text]), is_quoted
        for stop, span, sign in spans[start]:
            size = sign * value_of(span)
            for value in dict.fromkeys((size, -size)):  # the sign may be the formula's own
                slacks = ((form, may_differ * (form.slack + half_unit(span))) for form in forms)
                if any(equal(value, f.value) or abs(value - f.value) <= s for f, s in slacks):
                    new = {slot.text: number(value, places_of(span))} if slot.names else {}
                    yield from readings(done + 1, stop, new | bound)

    return next(readings(0, 0, {}), None)


def _find_spans(node, start, spans, sign=1):
    """Note each part that could be one operand, by the count of numerals before and after it.

    It has the `sign` −1 if a minus stands before it that takes nothing away.
    """
    edges = [start]
    for k, part in enumerate(node.parts):
        is_taken_away = k and node.kind == "sum" and part.kind == "minus"
        inner = -1 if node.kind == "minus" else sign if node.kind == "product" and not k else 1
        edges.append(_find_spans(part.parts[0] if is_taken_away else part, edges[-1], spans, inner))
    stop = edges[-1] + (node.kind == "number")
    if node.kind not in ("minus", "power", "arctangent"):
        spans[start].append((stop, node, sign))
    for first in range(len(node.parts)) if node.kind in ("sum", "product") else ():
        for last in range(first + 2, min(first + LONGEST_SURD, len(node.parts)) + 1):
            run = node._replace(parts=node.parts[first:last])
            if r"\sqrt" in "".join(part.text for part in run.parts):
                spans[edges[first]].append((edges[last], run, 1 if first else sign))
    return stop
