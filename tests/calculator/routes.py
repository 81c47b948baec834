"""The sections of the other routes: the data matrix, the SVD, the Gram matrix, power iteration.

Each is known by its heading, and is read in order by a function that must use up all its numbers.
The Gram matrix's own eigenpairs are checked by the usual rules, on a sheet of their own.
"""

import re
from fractions import Fraction
from itertools import product

from tests.calculator import matrices
from tests.calculator.arithmetic import Matrix, dot, equal, square_root, value_of
from tests.calculator.document import Display, Prose, Table
from tests.calculator.parsing import Unreadable, blemishes, expression, parse
from tests.calculator.rounding import rounded
from tests.calculator.sheet import Sheet, subscript, subscripted


def check_section(sheet, own, name, blocks):
    """Gives the sheet for the sections that follow, if those are about the Gram matrix."""
    if own:
        _take_over(sheet, own)
    reader = Reader(sheet, blocks)
    own = SECTIONS[name](sheet, reader)
    if reader.items:
        raise Unreadable(f"no rule for: {reader.items[0][0]}")
    return own


class Reader:
    """A section's tables and lines that hold numbers, each with the paragraph before it."""

    def __init__(self, sheet, blocks):
        self.sheet, self.items, self.text, paragraph = sheet, [], "", ""
        for block in blocks:
            if isinstance(block, Table):
                self.items.append((" | ".join(block.header), block, paragraph))
                continue
            if isinstance(block, Prose):
                paragraph, self.text = block.text, f"{self.text} {block.text}"
            for tex in block.formulas if isinstance(block, Prose) else [block.tex]:
                sheet.place = tex
                for blemish in blemishes(tex):
                    sheet.claim(False, blemish)
                lines = (line for line in parse(tex) if not line.sides[-1].names)
                self.items += [(tex, line, paragraph) for line in lines]

    def next_is(self, pattern):
        """Whether a line's first side, or a table's row of headings, matches."""
        if not self.items:
            return False
        place, item, _ = self.items[0]
        text = place.replace("$", "") if isinstance(item, Table) else item.sides[0].text
        return bool(re.fullmatch(pattern, text))

    def take(self, kind=object):
        if not self.items or not isinstance(self.items[0][1], kind):
            raise Unreadable(f"something is missing after: {self.sheet.place}")
        self.sheet.place, item, paragraph = self.items.pop(0)
        self.sheet.begin_paragraph(paragraph)
        return item

    def line(self, *values):
        """The next line's name and numerical sides. It starts from one of the values, if any."""
        line = self.take()
        if isinstance(line, Table):
            raise Unreadable(f"a line is missing before: {self.sheet.place}")
        named = int(bool(line.sides[0].names))
        sides = line.sides[named:]
        if values and len(sides) == 1:
            self.sheet.expect(values, sides[0], "this")
        elif values:
            starts = any(equal(value, value_of(sides[0])) for value in values)
            self.sheet.claim(starts, "this does not start from the numbers before it")
        self.sheet.check_chain(sides, line.relations[named:])
        return line.sides[0].text, sides

    def array(self):
        """A matrix between brackets or in a table, as its rows of trees by their numbers."""
        item = self.take()
        if isinstance(item, Table):
            rows = {i: [c and expression(c) for c in row[1:]] for i, row in item.rows.items()}
        else:
            rows = {i: list(row.parts) for i, row in enumerate(item.sides[-1].parts)}
        self.sheet.see(*(cell for row in rows.values() for cell in row if cell))
        return rows


def _values(rows):
    return {i: [value_of(cell) for cell in row] for i, row in rows.items()}


def _column(cells):
    return matrices.from_cells([cell] for cell in cells)


def _divisor(sheet, text):
    found = re.search(r"(?:divided? by) (\d+)", text)
    divisor, n = int(found[1]) if found else 1, sheet.latest("n")
    sheet.claim(divisor in (1, n, n - 1), f"{divisor} is no divisor")
    return divisor


def _learn(sheet, name, sides, is_answer=True):
    """An eigenvalue or an eigenvector, whose last side is the answer."""
    sheet.learn(name, *sides)
    if is_answer:
        quantity = "eigenvectors" if name.startswith("v") else "eigenvalues"
        sheet.answers.append((quantity, (int(subscript(name)) - 1,), sides[-1]))


def _quoted(sheet, reader):
    name, sides = reader.line()
    sheet.claim(sheet.is_quoted, f"{name} is neither worked nor quoted")
    sheet.check_restated(name, sides[-1])
    return name, sides


def _data_matrix(sheet, reader):
    means, sds = ([subscripted(letter, tag) for tag in sheet.tags] for letter in (r"\mu", "s"))
    while reader.next_is(r"\\mu_.*"):
        name, sides = reader.line()
        sheet.check_restated(name, sides[-1])
        sheet.learn(name, *sides)
    for x, mean, sd in zip(sheet.variables, means, sds, strict=True):
        if reader.next_is("s_.*") and "quoted" in reader.text:
            sheet.learn(sd, *_quoted(sheet, reader)[1])
        elif reader.next_is("s_.*"):
            deviations = [point[x] - sheet.latest(mean) for point in sheet.points.values()]
            squares = dot(deviations, deviations)
            sheet.learn(sd, *reader.line(square_root(squares / _divisor(sheet, reader.text)))[1])

    def columns(j):
        forms = product(sheet.forms(means[j]) or [0], sheet.forms(sds[j]) or [1])
        points = [point[sheet.variables[j]] for point in sheet.points.values()]
        return [Matrix.column((x - mean) / sd for x in points) for mean, sd in forms if sd]

    if not reader.next_is(r"[XM]( \|.*)?"):
        reader.line(*(column[0][0] for column in columns(0)))
    rows = reader.array()
    for j, cells in enumerate(zip(*rows.values(), strict=True)):
        sheet.expect(columns(j), _column(cells), f"column {j + 1} of X")
    sheet.data, sheet.divisor = _values(rows), _divisor(sheet, reader.text.partition("sums of")[2])
    if reader.items:
        reader.line(*(matrix * sheet.divisor for matrix in sheet.matrices))


def _svd(sheet, reader):
    sigmas, answers = [], []
    while reader.next_is(r"\\sigma_.*"):
        k = len(sigmas)
        values = (
            [] if "quoted" in reader.items[0][2] else sheet.forms(subscripted(r"\lambda", k + 1))
        )
        _, sides = reader.line(*(square_root(sheet.divisor * abs(value)) for value in values))
        sigmas.append([value_of(side) for side in sides])
        answers.append(sides[-1])
        sheet.answers.append(("singular_values", (k,), sides[-1]))
    diagonal = [[s[-1] * (j == k) for j in range(len(sigmas))] for k, s in enumerate(sigmas)]
    sheet.claim(list(_values(reader.array()).values()) == diagonal, "these are not the σ's")
    right = reader.array()
    for k, cells in enumerate(zip(*right.values(), strict=True)):
        sheet.check_restated(subscripted("v", k + 1), _column(cells))
        sheet.answers.append(("eigenvectors", (k,), _column(cells)))
    vectors = []
    while reader.next_is("v_.*"):
        is_quoted = "quote" in reader.items[0][2]
        forms = sheet.forms(subscripted("v", len(vectors) + 1))
        _, sides = _quoted(sheet, reader) if is_quoted else reader.line(*forms)
        vectors.append(value_of(sides[-1]).entries)
    if vectors:
        reader.line(*(dot(sheet.data[0], vectors[0]) / sigma for sigma in sigmas[0] if sigma))
    left = reader.array()
    sheet.claim(vectors or sheet.is_quoted, "U is neither worked nor quoted")
    for k, (v, forms) in enumerate(zip(vectors, sigmas, strict=False)):
        image = Matrix.column(dot(row, v) for row in sheet.data.values())
        cells = _column(row[k] for row in left.values())
        sheet.expect([image * (1 / sigma) for sigma in forms if sigma], cells, f"u_{k + 1}")
    for i, row in left.items():
        sheet.answers += [("left_eigenvectors", (i, k), cell) for k, cell in enumerate(row)]
    if reader.items:
        parts = zip(left[0], answers, right[0], strict=True)
        reader.line(sum(value_of(u) * value_of(s) * value_of(v) for u, s, v in parts))


def _gram(sheet, reader):
    divisor, rows = _divisor(sheet, reader.text), list(sheet.data.values())
    sheet.left = {}
    if "first two rows" in reader.text:
        reader.line(dot(rows[0], rows[1]))
        reader.line(dot(rows[0], rows[1]) / divisor)
        gram = matrices.from_cells(reader.array().values())
        sheet.expect([Matrix(tuple(dot(a, b) / divisor for b in rows) for a in rows)], gram, "G")
    if not reader.items:
        own = Sheet()
        own.variables = [subscripted("a", i + 1) for i in range(len(rows))]
        own.is_given = True
        matrices.state(own, "S", [gram])
        return own
    while reader.next_is(r"\\lambda_.*"):
        name, sides = _quoted(sheet, reader)
        _learn(sheet, name, sides, sides[-1].is_bold)
    if reader.items:
        columns = zip(*_values(reader.array()).values(), strict=True)
        sheet.claim(sheet.is_quoted, "U is not said to be quoted")
        sheet.left = dict(enumerate(columns))
    return None


def renamed(block):
    """G and u as the usual rules know them, which is as S and v."""

    def rename(tex):
        return re.sub(r"(?<![a-zA-Z\\])[Gu](?![a-z])", lambda m: "Sv"[m[0] == "u"], tex)

    match block:
        case Prose(text, formulas):
            return Prose(rename(text), list(map(rename, formulas)))
        case Display(tex):
            return Display(rename(tex))
    return Table(list(map(rename, block.header)), block.rows)


def _take_over(sheet, own):
    """The eigenvalues of G are answers, though a zero may be one more than S has."""
    sheet.faults += own.faults
    sheet.claims += own.claims
    sheet.printed |= own.printed
    sheet.own = own
    for name, forms in own.known.items():
        if re.fullmatch(r"\\lambda_\d", name):
            sheet.learn(name, *forms)
    for quantity, indices, node in own.answers:
        if quantity == "eigenvalues" and value_of(node):
            sheet.answers.append((quantity, indices, node))


def _components(sheet, reader):
    multiples = dict(sheet.left)
    while reader.next_is("w_.*"):
        name, sides = reader.line()
        k, w = int(subscript(name)) - 1, value_of(sides[-1])
        solved = [*sheet.own.vectors, *sheet.own.forms(f"v_{k + 1}")]
        scaled = (part for form in sheet.own.known[f"v_{k + 1}"] for part in form.walk())
        solved += [value_of(part) for part in scaled if part.kind == "matrix"]
        is_solved = any(equal(w * sign, found) for sign in (1, -1) for found in solved)
        sheet.claim(is_solved, f"{name} was not found before")
        multiples[k] = w.entries
    if any(re.search(r"[XM]\^T [uw]_", place) for place, *_ in reader.items):
        _lifted(sheet, reader, multiples)
    zeros = re.search(r"eigenvalues? of \S+ (is|are) zero", reader.text)
    while reader.next_is(r"\\lambda_.*"):
        _learn(sheet, *reader.line(Fraction(0)))
    for name in (subscripted(r"\lambda", k + 1) for k in range(len(sheet.variables))):
        if zeros and not sheet.known[name]:
            _learn(sheet, name, [expression("0")])
    if reader.next_is(r" \| v_.*"):
        names = [heading.strip("$") for heading in reader.items[0][1].header[1:]]
        for name, *cells in zip(names, *reader.array().values(), strict=True):
            sheet.claim(sheet.is_quoted, f"{name} is neither worked nor quoted")
            _learn(sheet, name, [_column(cells)])
    diagonal = []
    if reader.next_is(r" \| Diagonal entry"):
        letter = reader.items[0][1].rows[0][0].strip("$").partition("_")[0]
        diagonal = [cell for (cell,) in reader.array().values()]
        sheet.claim(sheet.is_quoted, "the diagonal is not said to be quoted")
    while reader.items:
        name, sides = _quoted(sheet, reader)
        letter, diagonal = name.partition("_")[0], [*diagonal, sides[-1]]
    for j, cell in enumerate(diagonal):
        sheet.learn(subscripted(letter, sheet.tags[j] * 2), cell)
        sheet.answers.append(("matrix", (j, j), cell))


def _lifted(sheet, reader, multiples):
    """The table of Xᵀw and v, and then the four lines before it that work its first entries."""
    lines, reader.items = reader.items[:4], reader.items[4:]
    names = [heading.strip("$") for heading in reader.items[0][1].header[2::2]]
    *rows, lengths = reader.array().values()
    columns, firsts = list(zip(*rows, strict=True)), []
    for name, image, v, length in zip(
        names, columns[::2], columns[1::2], lengths[::2], strict=True
    ):
        w = multiples[int(subscript(name)) - 1]
        products = [dot(column, w) for column in zip(*sheet.data.values(), strict=True)]
        sheet.expect([Matrix.column(products)], _column(image), f"the product for {name}")
        printed = value_of(_column(image))
        root = square_root(dot(printed.entries, printed.entries))
        sheet.expect([root], length, "the length")
        unit = printed * (1 / (value_of(length) or 1))
        sheet.expect([unit], _column(v), name)
        _learn(sheet, name, [_column(v)])
        firsts = firsts or [products[0], dot(printed.entries, printed.entries), root, unit[0][0]]
    reader.items[:0] = lines
    for value in firsts:
        reader.line(value)


def _power(sheet, reader):
    kept = re.search(r"kept to (\d+) place|keep (\d+) places? in \S+ and (\d+)", reader.text)
    places = int(kept[1] or kept[2]), int(kept[1] or kept[3])
    matrix = _as_multiplied(sheet, reader)
    while reader.items:
        if reader.next_is("w"):
            value, v = _iteration(sheet, reader, matrix, places)
        elif reader.next_is(r"(\\lambda|v)_.*"):
            name, sides = _quoted(sheet, reader)
            _learn(sheet, name, sides, sides[-1].is_bold)
            k = subscript(name)
            value, v = sheet.latest(rf"\lambda_{k}"), sheet.latest(f"v_{k}")
        else:
            deflated = matrix + v * Matrix([v.entries]) * -value
            if not reader.next_is(r"M_\d"):
                reader.line(deflated[0][0])
            matrix = value_of(reader.line(deflated)[1][-1])


def _as_multiplied(sheet, reader):
    """A matrix with roots is printed in decimals too. The first product shows which is used."""
    if not reader.next_is("w") or isinstance(reader.items[1][1], Table):
        return sheet.matrices[0]
    w, image = value_of(reader.items[0][1].sides[-1]), value_of(reader.items[1][1].sides[1])
    return next((one for one in sheet.matrices if equal(one * w, image)), sheet.matrices[0])


def _iteration(sheet, reader, matrix, places):
    """Every round is redone, with those that the table leaves out. Gives the pair as carried."""
    w = value_of(reader.line()[1][-1])
    is_a_start = set(w.entries) <= {0, 1} and sum(w.entries) in (1, len(w))
    sheet.claim(is_a_start, "this is no vector of ones, and no axis")
    if not reader.next_is("Round.*"):
        image = value_of(reader.line(matrix * w)[1][-1])
        length = value_of(reader.line(square_root(dot(image.entries, image.entries)))[1][-1])
        reader.line(image * (1 / (length or 1)))
    numbers = [int(row[0]) for row in reader.items[0][1].rows.values()]
    shown = dict(zip(numbers, reader.array().values(), strict=True))
    seen = []
    for number in range(1, numbers[-1] + 1):
        seen.append(w)
        image = Matrix.column(rounded(x, places[1]) for x in (matrix * w).entries)
        length = rounded(square_root(dot(image.entries, image.entries)), places[1])
        w = Matrix.column(rounded(x / (length or 1), places[0]) for x in image.entries)
        for value, cell in zip((image, length, w), shown.get(number, ()), strict=False):
            sheet.claim(equal(value, value_of(cell)), f"round {number} does not give {cell.text}")
    sheet.claim(w in seen, "the vector is still changing")
    w = seen[-1]
    top = value_of(reader.line(dot(w.entries, image.entries))[1][-1])
    bottom = value_of(reader.line(dot(w.entries, w.entries))[1][-1])
    name, sides = reader.line(top / (bottom or 1))
    _learn(sheet, name, sides)
    _learn(sheet, *reader.line(w, w * -1))
    return rounded(top / (bottom or 1), places[1]), w


SECTIONS = {
    "The data matrix": _data_matrix,
    "Singular value decomposition": _svd,
    "The Gram matrix": _gram,
    "From the Gram matrix to the components": _components,
    "From the Gram matrix to the eigenvalues": _components,
    "Power iteration": _power,
}
