"""The matrix: each entry from its sums or standard deviations, then all of them together."""

import itertools
from fractions import Fraction

from tests.calculator.arithmetic import equal, value_of
from tests.calculator.parsing import Node
from tests.calculator.rounding import follows
from tests.calculator.sheet import subscript, subscripted

LETTERS = (r"\Sigma", "S", "R")


def rule(sheet, line):
    name, first, *_ = line.sides
    if name.text not in LETTERS or first.names:
        return False
    if first.kind == "product":  # a power of ten is taken out
        factor, rest = first.parts
        sheet.expect([m * (1 / value_of(factor)) for m in sheet.matrices], rest, name.text)
        sheet.matrices = [value_of(rest)]
        sheet.see(rest)
    else:
        state(sheet, name.text, line.sides[1:])
        sheet.check_chain(line.sides[1:], line.relations[1:])
    return True


def state(sheet, letter, forms):
    """Each entry of the first form must be one that was worked, unless it is given or quoted."""
    rows = [row.parts for row in forms[0].parts]
    sheet.name_variables(len(rows))
    is_given = sheet.is_given and not sheet.matrices
    for (i, a), (j, b) in itertools.product(enumerate(sheet.tags), repeat=2):
        name = subscripted(letter, a + b if i <= j else b + a)
        if i > j:
            sheet.claim(value_of(rows[i][j]) == value_of(rows[j][i]), "it is not symmetric")
            continue
        if sheet.known[name] and len(a + b) == 2:
            sheet.check_restated(name, rows[i][j])
        elif letter == "R" and i == j:
            n = sheet.latest("n", Fraction(2))
            sheet.expect([1, n / (n - 1), (n - 1) / n], rows[i][j], name)
        elif not (is_given or sheet.is_quoted):
            sheet.claim(False, f"{name} was not worked")
        sheet.learn(name, *(form.parts[i].parts[j] for form in forms))
    sheet.learn(letter, *forms)
    sheet.matrices = [value_of(form) for form in forms]


def from_cells(rows):
    return Node("matrix", "the table", tuple(Node("row", "", tuple(row)) for row in rows))


def quantity(name):
    return "matrix" if name.startswith("R") else "covariances"


def entry_indices(sheet, name):
    index, tags = subscript(name).replace(",", ""), sheet.tags
    if name.partition("_")[0] in LETTERS and len(index) == 2:
        return tags.index(index[0]), tags.index(index[1])
    return None


def check_entry(sheet, name, first):
    """The working for an entry must start from that entry's own sum, or covariance."""
    if not (indices := entry_indices(sheet, name)):
        return False
    x, y = (sheet.variables[j] for j in indices)
    if name.startswith("R"):
        sources = sheet.forms("S" + name[1:]) + sheet.forms("S" + name[1:].replace(",", ""))
    else:
        sources = sheet.forms(rf"\sum{x}^2" if x == y else rf"\sum{x}{y}")
    starts = itertools.takewhile(lambda part: part.kind != "number", first.walk())
    parts = list(first.walk())[: len(list(starts)) + 1]
    values = [
        value_of(part) * sign for part in parts for sign in {1, -1 if first.kind == "minus" else 1}
    ]
    is_own = any(equal(source, value) for source in sources for value in values)
    is_own = is_own or any(follows(source, first) for source in sources)
    sheet.claim(is_own, f"{name} does not start from its own sum")
    if first.parts and first.kind != "minus":
        sheet.check_operands(first)
    return True
