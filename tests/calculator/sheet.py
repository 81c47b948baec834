"""What the reader has seen so far, and what has been found wrong."""

import re
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from tests.calculator.arithmetic import Matrix, equal, size_key, value_of
from tests.calculator.rounding import entries_of, follows, half_unit, is_rewritten, places_of

CONSTANTS = (0, 1, 2, 4, 10)  # of the quadratic formula, and the base of a power of ten


class Sheet:
    def __init__(self):
        self.faults, self.claims = [], 0
        self.answers = []  # (quantity, indices, tree) for each bold or tabulated answer
        self.place = self.paragraph = ""
        self.is_quoted = self.section_quotes = self.is_given = False
        self.printed = {size_key(constant) for constant in CONSTANTS}
        self.known = defaultdict(list)  # a name's printed forms as trees, the latest last
        self.variables, self.question = [], None
        self.points = defaultdict(dict)  # each row's printed values, by their column's heading
        self.offsets = {}
        self.matrices = []  # the forms in which the matrix being solved was last stated
        self.block = None  # those forms of the one block whose determinant was last written out
        self.brackets = {}  # the ends between which each named root was trapped
        self.equations = []  # the linear ones printed for the latest eigenvalue
        self.polynomials, self.equation, self.p, self.slope = [], None, None, None
        self.guess = self.eigenvalue = self.reduced = self.lagrangian = None
        self.operated, self.unknowns, self.vectors = None, {}, []
        self.data = self.divisor = self.left = self.own = None  # X, and what routes.py adds to it

    def begin_paragraph(self, text):
        self.paragraph = text
        self.is_quoted = bool(re.search(r"\bquote[ds]?\b|computed numerically", text))
        is_heading = bool(re.match(r"#|\\(sub)*section", text))
        self.section_quotes = self.is_quoted or (self.section_quotes and not is_heading)
        self.is_given |= bool(re.search(r"\bgiven \d+ \S+ \d+ matrix", text))

    def claim(self, holds, fault):
        self.claims += 1
        if not holds:
            self.faults.append(f"{fault}, in: {' '.join(self.place.split())[:400]}")

    def expect(self, values, node, what):
        """The node must follow from one of these values: a number may be printed in two forms."""
        holds = any(follows(value, node) for value in values)
        self.claim(holds, "" if holds else _mismatch(what, values, node))

    def check_chain(self, sides, relations):
        for left, relation, right in zip(sides, relations, sides[1:], strict=False):
            value = value_of(left)
            holds = equal(value, value_of(right)) if relation == "=" else is_rewritten(left, right)
            self.claim(holds, "" if holds else _mismatch(left.text, [value], right))
        self.see(*sides)

    def see(self, *nodes):
        for node in nodes:
            for part in node.walk():
                is_value = part is node or part.kind in ("number", "fraction")
                if is_value and not part.names and isinstance(v := value_of(part), Fraction):
                    self.printed.add(size_key(v))

    def check_operands(self, node, printed=None):
        strangers = list(_strangers(node, self.printed if printed is None else printed))
        self.claim(not strangers, f"{', '.join(strangers)} was not printed before")

    def check_restated(self, name, node):
        """A value said again is an earlier form rounded or, if quoted, agrees with one."""
        if self.is_quoted:
            agrees = not self.known[name] or any(agree(old, node) for old in self.known[name])
            self.claim(agrees, f"{node.text} contradicts the earlier {name}")
        else:
            self.expect(self.forms(name), node, name)

    def learn(self, name, *nodes):
        self.known[name] += nodes
        self.see(*nodes)

    def forms(self, name):
        return [value_of(node) for node in self.known[name]]

    def latest(self, name, default=None):
        return value_of(self.known[name][-1]) if self.known[name] else default

    def name_variables(self, size):
        usual = ["x", "y"] if size == 2 else [subscripted("x", j + 1) for j in range(size)]
        self.variables = self.variables or usual

    @property
    def solving(self):
        """The forms of the matrix, or of the block, whose polynomial is being found."""
        return self.block or self.matrices

    @property
    def tags(self):
        """The subscripts that stand for the variables: x for x, and 2 for x_2."""
        return [subscript(name) or name for name in self.variables]


def subscripted(name, index):
    return f"{name}_{index}" if len(str(index)) == 1 else f"{name}_{{{index}}}"


def subscript(name):
    return name.partition("_")[2].strip("{}")


def agree(a, b):
    """Could the two be roundings of one value?"""
    if a.kind == b.kind == "matrix":
        return all(map(agree, entries_of(a), entries_of(b)))
    gap = value_of(a) + value_of(b) * -1
    return not isinstance(gap, Matrix) and abs(gap) <= half_unit(a) + half_unit(b)


def _strangers(node, printed):
    is_plain = node.kind == "fraction" and all(places_of(part) is not None for part in node.parts)
    if (is_plain or node.kind == "number") and size_key(value_of(node)) in printed:
        return
    if node.kind == "number":
        yield node.text
    for part in node.parts:
        yield from _strangers(part, printed)


def _mismatch(what, values, node):
    return f"{what} is {' or '.join(map(_shown, values)) or 'unknown'}, not {node.text}"


def _shown(value):
    if isinstance(value, Fraction | int):
        return str(Decimal(value.numerator) / value.denominator)
    return str([_shown(part) for part in (value.values() if isinstance(value, dict) else value)])
