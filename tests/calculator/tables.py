"""Tables, told apart by their headings. Each cell is worked again, unless it is quoted."""

from tests.calculator import matrices
from tests.calculator.arithmetic import dot, value_of
from tests.calculator.parsing import Unreadable, blemishes, expression
from tests.calculator.points import check_points
from tests.calculator.rounding import half_unit, places_of
from tests.calculator.sheet import subscript, subscripted


def check_table(sheet, table):
    corner, first, *others = (heading.strip("$") for heading in table.header)
    if first == "Symbol":
        return
    sheet.place = f"the table {' | '.join(table.header)}"
    for cell in (cell for row in table.rows.values() for cell in row[1:]):
        for blemish in blemishes(cell):
            sheet.claim(False, f"{blemish}, {cell}")
    rows = [[c and expression(c) for c in row[1:]] for row in table.rows.values()]
    if corner in matrices.LETTERS:
        matrices.state(sheet, corner, [matrices.from_cells(rows)])
        sheet.answers.append((matrices.quantity(corner), (), matrices.from_cells(rows)))
    elif first == "PC1":
        _components(sheet, rows)
    elif corner == "Round":
        _newton(sheet, rows)
    elif corner == "Root":
        _brackets(sheet, rows)
    elif corner == "Component" and first == "Eigenvalue":
        _shares(sheet, others, rows)
    elif corner == "Component":
        _gaps(sheet, rows)
    elif first == "v_1" and others and others[-1].startswith(r"\frac"):
        _verification(sheet, rows)
    elif first == "v_1":
        for k, column in enumerate(zip(*rows, strict=True), 1):
            _restate(sheet, subscripted("v", k), _vector(column))
    elif all(heading.startswith("$") for heading in table.header[1:]):
        check_points(sheet, table)
    else:
        raise Unreadable(f"no rule for {sheet.place}")
    sheet.see(*(cell for row in rows for cell in row if cell))


def _vector(cells):
    return matrices.from_cells([cell] for cell in cells)


def _restate(sheet, name, node):
    sheet.check_restated(name, node)
    sheet.learn(name, node)


def _components(sheet, rows):
    for k, (*entries, eigenvalue) in enumerate(zip(*rows, strict=True)):
        _restate(sheet, subscripted("v", k + 1), _vector(entries))
        _restate(sheet, subscripted(r"\lambda", k + 1), eigenvalue)
        sheet.answers += [("eigenvectors", (k,), _vector(entries))]
        if sheet.section_quotes and sheet.question and sheet.known[sheet.question.letter]:
            _check_pair(sheet, sheet.known[sheet.question.letter][-1], entries, eigenvalue)
        sheet.answers += [("eigenvalues", (k,), eigenvalue)]


def _check_pair(sheet, matrix, entries, eigenvalue):
    """A quoted pair must have Sv = λv, as nearly as the rounding of all three allows."""
    v, slack = list(map(value_of, entries)), max(map(half_unit, entries))
    for row, x, gaps in zip(
        matrix.parts, v, value_of(matrix).less(value_of(eigenvalue)), strict=True
    ):
        allowed = slack * sum(map(abs, gaps)) + half_unit(eigenvalue) * (abs(x) + slack)
        allowed += dot(map(half_unit, row.parts), [2 * (abs(y) + slack) for y in v])
        sheet.claim(abs(dot(gaps, v)) <= allowed, f"{eigenvalue.text} has another eigenvector")


def _newton(sheet, rows):
    sheet.check_operands(rows[0][0])
    for guess, height, slope, after in rows:
        x = value_of(guess)
        sheet.claim(sheet.guess in (None, x), f"the guess {guess.text} is not the last result")
        sheet.expect([sheet.p.at(x)], height, f"p({guess.text})")
        sheet.expect([sheet.slope.at(x)], slope, f"p'({guess.text})")
        sheet.expect([x - value_of(height) / (value_of(slope) or 1)], after, "the next guess")
        sheet.guess = value_of(after)
    sheet.claim(sheet.guess == x, "the guess is still changing")


def _brackets(sheet, rows):
    for k, (low, high, at_low, at_high) in enumerate(rows, 1):
        sheet.brackets[str(k)] = value_of(low), value_of(high)
        sheet.expect([sheet.p.at(value_of(low))], at_low, f"p({low.text})")
        sheet.expect([sheet.p.at(value_of(high))], at_high, f"p({high.text})")
        changes = value_of(at_low) * value_of(at_high) < 0
        sheet.claim(changes, f"{at_low.text} and {at_high.text} show no change of sign")


def _gaps(sheet, rows):
    for k, (gap,) in enumerate(rows, 1):
        v, eigenvalue = sheet.latest(subscripted("v", k)), sheet.latest(subscripted(r"\lambda", k))
        sizes = [max(map(abs, (m.less(eigenvalue) * v).entries)) for m in sheet.matrices]
        sizes = [size / sheet.latest(r"\lambda_1") for size in sizes]
        sheet.expect(sizes, gap, f"the largest entry for PC{k}")


def _verification(sheet, rows):
    v, image, back = map(_vector, zip(*rows, strict=True))
    sheet.check_restated("v_1", v)
    sheet.expect([matrix * value_of(v) for matrix in sheet.matrices], image, "Sv")
    sheet.expect([value_of(image) * (1 / sheet.latest(r"\lambda_1"))], back, "Sv/λ")


def _carried(sheet, name, trace):
    """An eigenvalue as its share's line or their sum used it, or else at its most places."""
    for formula, forms in sheet.known.items():
        if formula.startswith(rf"\frac{{{name}}}") and forms:
            return value_of(forms[0] if trace == 1 else forms[0].parts[0])
    added = "+".join(subscripted(r"\lambda", k + 1) for k in range(len(sheet.variables)))
    if sums := sheet.known[r"\sum\lambda"] or sheet.known[added]:
        # Counted from the end, since a first term such as 3 + 2√2 has no brackets.
        return value_of(sums[0].parts[int(subscript(name)) - 1 - len(sheet.variables)])
    return value_of(max(sheet.known[name], key=lambda node: places_of(node) or 0))


def _shares(sheet, headings, rows):
    (trace,) = [sheet.latest(name) for name in list(sheet.known) if name.startswith(r"\mathrm{tr}")]
    running = 0
    for k, (eigenvalue, *cells) in enumerate(rows):
        name = subscripted(r"\lambda", k + 1)
        sheet.check_restated(name, eigenvalue)
        sheet.answers.append(("eigenvalues", (k,), eigenvalue))
        value = _carried(sheet, name, trace)
        running += value
        for heading, cell in zip(headings, cells, strict=True):
            if "n-1" in heading:
                quantity, worked = "variances", value / (sheet.latest("n") - 1)
            elif heading == "Share":
                quantity, worked = "explained_ratio", value / trace
            elif heading == "Cumulative":
                quantity, worked = "cumulative", running / trace
            else:
                raise Unreadable(f"no rule for the column {heading}")
            if not sheet.is_quoted:
                sheet.expect([worked], cell, f"{heading} for PC{k + 1}")
            sheet.answers.append((quantity, (k,), cell))
