"""Tables with a row for each point: products, deviations, scores, reconstruction and errors."""

import itertools
import re

from tests.calculator.arithmetic import dot, value_of
from tests.calculator.parsing import expression
from tests.calculator.rounding import follows
from tests.calculator.sheet import subscript, subscripted


def check_points(sheet, table):
    headings = [expression(heading) for heading in table.header[1:]]
    rows = {i: [cell and expression(cell) for cell in row[1:]] for i, row in table.rows.items()}
    totals = None
    if list(table.rows.values())[-1][0] == "Sum":
        totals = rows.pop(list(rows)[-1])
        rows = {i + (i < 0): row for i, row in rows.items()}
    if not sheet.variables:
        sheet.variables = [h.text for h in headings if h.kind == "symbol" and "'" not in h.text]
    is_carried = any(heading.text.startswith(r"\hat") for heading in headings)
    for i, point in sheet.points.items():  # earlier deviations may have had other places
        names = [x for x in point if x[:2] != "z_"] if is_carried else sheet.variables
        sheet.points[i] = {x: point[x] for x in names if x in point}
    for j, heading in enumerate(headings):
        column = {i: row[j] for i, row in rows.items()}
        _check_column(sheet, heading, column, is_carried)
        if totals and totals[j]:
            if not table.is_abridged:
                total = sum(map(value_of, column.values()))
                sheet.expect([total], totals[j], f"the sum of {heading.text}")
            sheet.learn(_name_of_sum(sheet, heading), totals[j])


def _name_of_sum(sheet, heading):
    """Sums of products go by one name, whatever was first taken off the variables."""
    names = {name.replace("'", "") for name in heading.names}
    letters = "".join(name for name in sheet.variables if name in names)
    return rf"\sum{letters}" + "^2" * (heading.kind == "power")


def _check_column(sheet, heading, column, is_carried):
    name = heading.text
    is_result = bool(re.match(r"z_|\\hat|e\^2", name))
    if is_result and not sheet.is_quoted:
        for i, cell in column.items():
            sheet.expect([_result(sheet, name, sheet.points[i])], cell, f"{name} in row {i}")
    elif not is_result and (name not in sheet.variables or name in sheet.points[0]):
        formula = sheet.offsets.get(name, heading)
        _check_formula(sheet, formula, column)
    for i, cell in column.items():
        sheet.points[i][name] = value_of(cell)
        if name.startswith("z_") and not is_carried:
            sheet.answers.append(("scores", (i, int(subscript(name)) - 1), cell))
        elif name.startswith(r"\hat"):
            sheet.answers.append(("reconstruction", (i, _variable(sheet, name)), cell))


def _check_formula(sheet, formula, column):
    """The whole column must come from one printed form of the mean."""
    constants = sorted(name for name in formula.names if sheet.known[name])
    best = None
    for forms in itertools.product(*(sheet.forms(name)[::-1] for name in constants)):
        known = dict(zip(constants, forms, strict=True))
        values = {i: value_of(formula, known | sheet.points[i]) for i in column}
        right = sum(follows(values[i], cell) for i, cell in column.items())
        if best is None or right > best[0]:
            best = right, values
        if right == len(column):
            break
    for i, cell in column.items():
        sheet.expect([best[1][i]], cell, f"{formula.text} in row {i}")


def _variable(sheet, name):
    return sheet.variables.index(re.sub(r"\\hat\{(.)\}", r"\1", name))


def _prepared(sheet, point):
    """The point as it enters the dot product: standardised, centred or as it is."""
    entries = []
    for x, tag in zip(sheet.variables, sheet.tags, strict=True):
        mean, sd = subscripted(r"\mu", tag), subscripted("s", tag)
        formula = f"{x}-{mean}" if sheet.known[mean] else x
        formula = rf"\frac{{{formula}}}{{{sd}}}" if sheet.known[sd] else formula
        known = {name: sheet.latest(name) for name in (mean, sd)}
        entries.append(value_of(expression(formula), known | point))
    return entries


def _result(sheet, name, point):
    if name.startswith("z_"):
        return dot(_prepared(sheet, point), sheet.latest("v" + name[1:]).entries)
    along = [sheet.latest("v" + z[1:]) * point[z] for z in point if z.startswith("z_")]
    projection = sum(along[1:], along[0]).entries
    if name == "e^2":
        return sum((a - b) ** 2 for a, b in zip(_prepared(sheet, point), projection, strict=True))
    j = _variable(sheet, name)
    mean, sd = subscripted(r"\mu", sheet.tags[j]), subscripted("s", sheet.tags[j])
    return sheet.latest(mean, 0) + sheet.latest(sd, 1) * projection[j]
