"""The sections in which a formula gives a quantity: worked lines, and perhaps a table.

Each line must be the calculator's own formula for its entry, with the printed values put in for
the letters. Each cell is worked again, unless the table is said to be quoted.
"""

import re
from fractions import Fraction
from itertools import islice, product

from tests.calculator import matrices, textbook
from tests.calculator.arithmetic import equal, letter, value_of
from tests.calculator.document import Display, Prose
from tests.calculator.operands import Letters, evaluated, number, put_in
from tests.calculator.parsing import Unreadable, blemishes, expression, parse
from tests.calculator.rounding import entries_of, follows, half_unit
from tests.calculator.sheet import subscripted

# Each heading's quantity, and what its subscripts count.
SECTIONS = {
    "The centred data": "centred ij",
    "The standardised data": "standardized ij",
    "Covariances": "covariances jj",
    "The matrix": "matrix jj",
    "Standard deviations": "standard_deviations j",
    "Along the given direction": "variance_along ",
    "Trace": "trace ",
    "Determinant": "determinant ",
    "Condition number": "condition_number ",
    "Unit eigenvectors": "eigenvectors kj",
    "Singular values": "singular_values k",
    "Total variance": "total ",
    "Total spread": "total ",
    "Shares of the variance": "explained_ratio k",
    "Shares of the total": "explained_ratio k",
    "Cumulative shares": "cumulative k",
    "The mean eigenvalue": "mean_eigenvalue ",
    "The share left out": "lost ",
    "Storage saved": "storage_saved ",
    "Covariance matrix of the components": "score_covariance kk",
    "The matrix in the new axes": "score_covariance kk",
    "Loadings": "loadings kj",
    "Correlations of the components with the variables": "correlations kj",
    "Contributions of the variables": "variable_contributions kj",
    "Squared cosines of the variables": "variable_cos2 kj",
    "The supplementary variable": "supplementary k",
    "The constant terms": "constants k",
    "The line of the first component": "slope ",
    "Contributions of the points": "contributions ik",
    "Squared cosines of the points": "cos2 ik",
    "Residuals": "residuals ij",
    "What is left out": "squared_error ",
    "Scores of the new point": "new_point_scores k",
    "The new point, rebuilt": "new_point_reconstruction j",
    "Distance of the new point": "new_point_distance ",
}
MOST_TRIED = 3000  # ways to choose among the printed forms of a cell's operands
QUOTES_A_RESULT = r"so we quote the result|computed numerically"
QUOTES_A_TABLE = rf"{QUOTES_A_RESULT}|quoted from the unrounded"


def section_for(title, question):
    """A few headings are also those of a longer stage, which is used where it can be."""
    is_projected = question.is_solved and question.has_points
    shared = {
        "Means": "means j" * (not question.has_data),
        "Eigenvalues": "eigenvalues k" * (not question.is_solved),
        "Scores": "scores ik" * (not is_projected),
        "Reconstruction": "reconstruction ij" * (not is_projected),
    }
    return (SECTIONS | shared).get(title)


def check_section(sheet, kind, blocks):
    text = " ".join(block.text for block in blocks if isinstance(block, Prose))
    section, paragraph = Section(sheet, *kind.split(" "), text), ""
    for block in blocks:
        if isinstance(block, Prose):
            paragraph = block.text
            section.read(block)
        elif isinstance(block, Display):
            sheet.place = block.tex
            for blemish in blemishes(block.tex):
                sheet.claim(False, blemish)
            for line in parse(block.tex):
                section.check_line(line, paragraph)
            paragraph = ""
        else:
            section.check_table(block)
    section.learn()


class Section:
    def __init__(self, sheet, quantity, axes, text):
        self.sheet, self.quantity, self.axes, self.text = sheet, quantity, axes, text
        kept = re.search(r"(?:use|[Kk]eeping|what|With) the first (\d+) components", text)
        self.of = Letters(sheet, int(kept[1]) if kept else 1)
        if "Keeping every component" in text:
            self.of.kept = self.of.size
        self.results, self.quoted = {}, []

    def read(self, prose):
        """The numbers in its sentences."""
        sheet, quantity = self.sheet, self.quantity
        sheet.place = prose.text
        lines = [line for tex in prose.formulas if r"\," not in tex for line in parse(tex)]
        numbers = [line.sides[0] for line in lines if not line.sides[0].names]
        if given := {"new_point_scores": "new_point", "variance_along": "along"}.get(quantity):
            entries = [x for n in numbers for x in (entries_of(n) if n.kind == "matrix" else [n])]
            sheet.question.values |= {(given, (j,)): entry for j, entry in enumerate(entries)}
        elif "is given as" in prose.text:
            for node in numbers:
                self._restated(self.of.forms(quantity, ()), node)
        for share in re.findall(r"holds ([\d.]+\\?%)", prose.text):
            self._restated(self.of.forms("explained_ratio", (0,)), expression(share))
        if re.search("has no (value here|slope)", prose.text):
            self._check_gap(())
        if "its intercept is 0" in prose.text:
            sheet.answers.append(("intercept", (), expression("0")))

    def check_line(self, line, paragraph):
        sheet, first = self.sheet, line.sides[0]
        if self.quantity in ("slope", "intercept", "angle"):
            if first.text == sheet.variables[1]:
                return self._check_equation(line.sides[1])
            self.quantity = {"m": "slope", "c": "intercept"}.get(first.text, "angle")
        count = sum(bool(side.names) for side in line.sides)
        named, sides = line.sides[:count], line.sides[count:]
        sheet.check_chain(sides, line.relations[count:])
        is_quoted = len(sides) == 1 and re.search(QUOTES_A_RESULT, paragraph)
        fault = "this is not the formula for any entry"
        for at in (at for at in self._places() if at not in self.results or not self.axes):
            name = self.of.letter(self.quantity, at)
            if name and first.text != name:
                continue
            letters = named[bool(name) :]
            formulas = [
                f for f in self._formulas(at) if all(_is_same(f, x, sheet) for x in letters)
            ]
            if is_quoted and (formulas or not letters):
                return self._found(at, sides[-1]) if named or len(self.axes) < 2 else None
            for formula in formulas:
                fault = f"these are not the printed values of {formula.text}"
                bound = put_in(formula, sides[0], self.of, "values put in are quoted" in paragraph)
                if bound is not None:
                    sheet.claims += 1
                    self._note_quoted(bound)
                    return self._found(at, sides[-1])
        return sheet.claim(False, fault)

    def check_table(self, table):
        sheet, has_labels = self.sheet, len(self.axes) == 2
        sheet.place = f"the table of {self.quantity}"
        columns = [self._index(heading, self.axes[-1]) for heading in table.header[has_labels:]]
        for i, row in table.rows.items():
            first = (
                [i if self.axes[0] == "i" else self._index(row[0], self.axes[0])]
                if has_labels
                else []
            )
            for j, cell in zip(columns, row[has_labels:], strict=True):
                for blemish in blemishes(cell):
                    sheet.claim(False, f"{blemish}, {cell}")
                self._check_cell((*first, j), cell and expression(cell))

    def learn(self):
        """For the rules of the other sections, and for the check against the truth."""
        self.sheet.answers += self.quoted
        for k in {at[0] for at in self.results} if self.quantity == "eigenvectors" else ():
            cells = [[self.results[k, j]] for j in range(self.of.size) if (k, j) in self.results]
            if len(cells) < self.of.size:
                raise Unreadable(f"part of v_{k + 1} is missing")
            self.sheet.learn(subscripted("v", k + 1), matrices.from_cells(cells))

    def _check_cell(self, at, node):
        stated = self.sheet.question.values.get((self.quantity, at)) or self.results.get(at)
        if self.axes in ("jj", "kk"):
            stated = stated or self.results.get(at[::-1])
        if self.quantity == "matrix" and at[0] == at[1] and self.sheet.question.is_correlation:
            stated = expression("1")
        if not node:
            return self._check_gap(at)
        if stated:
            self.sheet.claim(equal(value_of(stated), value_of(node)), f"{at} is not {node.text}")
        elif not re.search(QUOTES_A_TABLE, self.text):
            values = (value for value in self._values(at) if value is not None)
            self.sheet.claim(any(follows(x, node) for x in values), f"{at} is not {node.text}")
        return self._found(at, node)

    def _check_gap(self, at):
        if self.quantity != "matrix":  # of which only the diagonal may be given
            gaps = {(name, place) for name, place, node in self.sheet.answers if node is None}
            uses = {self.of.means[name] for formula in self._formulas(at) for name in formula.names}
            is_none = uses & gaps or None in self._values(at)
            self.sheet.claim(is_none, f"{at} is left out, but has a value")
            self.sheet.answers.append((self.quantity, at, None))

    def _check_equation(self, height):
        x = letter(self.sheet.variables[0])
        forms = product(self.of.forms("slope", ()), self.of.forms("intercept", ()))
        self.sheet.expect([x * m.value + c.value for m, c in forms], height, "the line")

    def _restated(self, forms, node):
        self.sheet.expect([form.value for form in forms], node, self.quantity)

    def _found(self, at, node):
        self.results[at] = node
        self.sheet.answers.append((self.quantity, at, node))
        self.sheet.see(node)

    def _note_quoted(self, bound):
        """A quoted value is an answer too, and exact working must have no rounded one."""
        is_exact = self.sheet.question.is_exact
        for name, node in bound.items():
            quantity, at = self.of.means[name]
            is_given = (
                quantity in ("points", "divisor") or (quantity, at) in self.of.question.values
            )
            is_printed = any(equal(f.value, node.value) for f in self.of.forms(quantity, at))
            if not is_given and (is_exact or not is_printed):
                self.quoted.append((quantity, at, number(node.value, None) if is_exact else node))

    def _places(self):
        rows = [at[0] for name, at in self.sheet.question.values if name == "scores"]
        points = [i for i in self.sheet.points if i >= 0] or sorted(set(rows))
        return product(*(points if axis == "i" else range(self.of.size) for axis in self.axes))

    def _index(self, heading, axis):
        if axis == "j":
            return self.sheet.variables.index(heading.strip("$"))
        if not re.fullmatch(r"PC\d+", heading):
            raise Unreadable(f"{heading} is no component")
        return int(heading[2:]) - 1

    def _formulas(self, at):
        return list(map(expression, getattr(textbook, self.quantity)(self.of, *at)))

    def _values(self, at):
        """What each formula gives, for each choice among its operands' printed forms."""
        for formula in self._formulas(at):
            names = sorted(formula.names)
            forms = [[f.value for f in self.of.forms(*self.of.means[name])] for name in names]
            if not all(forms):
                continue
            # The matrix and the standard deviations are used as they were last written out.
            latest = [
                one[len(one) > 1 and self.of.means[name][0] == "matrix"]
                for name, one in zip(names, forms, strict=True)
            ]
            for values in (latest, *islice(product(*map(dict.fromkeys, forms)), MOST_TRIED)):
                yield evaluated(formula, dict(zip(names, values, strict=True)))


def _is_same(formula, printed, sheet):
    """Whether two formulas in letters agree at unrelated numbers. Ours calls the divisor N."""
    names = sorted(formula.names | printed.names)
    known = {name: Fraction(7**i % 1009 + 1, 3**i % 997 + 2) for i, name in enumerate(names, 5)}
    known |= {"n": sheet.latest("n", Fraction(0)), "N": sheet.question.divisor}
    ours, theirs = evaluated(formula, known), evaluated(printed, known)
    return ours is not None and theirs is not None and equal(ours, theirs)


def check_choice(sheet, blocks):
    """How many components are kept, and the numbers that are given as the reason."""
    first = next(block for block in blocks[1:] if isinstance(block, Prose))
    text, of = first.text, Letters(sheet, None)
    sheet.place = text
    said = re.search(r"(?:keep|need) (?:only )?(?:(?:the first|all) (\d+)|(both)|the first )", text)
    kept = int(said[1] or 1 + bool(said[2]))
    sheet.answers.append(("kept", (), expression(str(kept))))
    if "Kaiser" not in text:
        share = expression(re.search(r"with ([\d.]+\\?%)", text)[1])
        running = of.forms("cumulative", (kept - 1,))
        for form in running or (of.forms("explained_ratio", (0,)) if kept == 1 else []):
            is_near = abs(form.value - share.value) <= form.slack + half_unit(share)
            is_same = form.value == share.value or (form.slack > half_unit(share) and is_near)
            sheet.claim(is_same, "the running share was not that")
        sheet.claim(
            kept < of.size or not sheet.question.is_solved or share.value == 1, "all hold 1"
        )
        sheet.answers.append(("cumulative", (kept - 1,), share))
        return
    (last,), (mean,), (following,) = map(parse, first.formulas)
    entries = ("eigenvalues", (kept - 1,)), ("mean_eigenvalue", ()), ("eigenvalues", (kept,))
    for line, (quantity, at) in zip((last, mean, following), entries, strict=True):
        node, forms = line.sides[-1], of.forms(quantity, at)
        is_named = len(line.sides) == 1 or line.sides[0].text == of.letter(quantity, at)
        sheet.claim(is_named, "this is another eigenvalue")
        if "quote the values" not in text:
            sheet.expect([form.value for form in forms], node, quantity)
        sheet.answers.append((quantity, at, node))
    above, middle, below = (value_of(line.sides[-1]) for line in (last, mean, following))
    is_right = below == middle if "exactly on it" in text else below < middle
    sheet.claim(above > middle and is_right, "the numbers don't bear this out")
