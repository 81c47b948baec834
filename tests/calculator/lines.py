"""One line of maths: which kind it is, and the common kind, `name = working ≈ result`."""

import re

from tests.calculator import directions, lecture, matrices, meaning, polynomials
from tests.calculator.arithmetic import Matrix, equal, size_key, value_of
from tests.calculator.parsing import Unreadable
from tests.calculator.rounding import entries_of, follows, places_of
from tests.calculator.sheet import agree, subscript, subscripted

ANSWERS = {r"\mu": "means", r"\hat": "reconstruction", r"\lambda": "eigenvalues"}
ANSWERS |= {"v": "eigenvectors", "z": "scores", "E": "squared_error"}
FORMULAS = (polynomials.check_formula, matrices.check_entry)


def check_line(sheet, line):
    if meaning.rule(sheet, line):
        return
    rules = (_mention, lecture.rule, directions.rule, polynomials.rule, matrices.rule)
    if not any(rule(sheet, line) for rule in (*rules, _given, _working, _formula)):
        raise Unreadable(f"no rule for: {sheet.place}")


def _mention(sheet, line):
    """An expression in a sentence. A vector must be one that was found, or a point."""
    (node, *others) = line.sides
    if others:
        return False
    if node.kind == "matrix" and sheet.operated:
        directions.reduced_matrix(sheet, node)
    elif node.kind == "matrix" and sheet.is_quoted:
        sheet.is_quoted = False
        sheet.answers.append(("uncentred", (), node))
    elif node.kind == "matrix":
        rows = ([row.get(name) for name in sheet.variables] for row in sheet.points.values())
        is_found = any(
            equal(value_of(node), v) for v in (*sheet.vectors, *map(Matrix.column, rows))
        )
        means = [sheet.forms(subscripted(r"\mu", tag)) for tag in sheet.tags]
        pairs = zip(means, entries_of(node), strict=True)
        is_mean = all(any(follows(form, entry) for form in forms) for forms, entry in pairs)
        is_found = is_found or directions.is_eigenvector(sheet, value_of(node))
        sheet.claim(is_found or is_mean, "this vector was not found before")
    if node.kind == "angle":
        sheet.answers.append(("turn", (), node.parts[0]))
    elif node.kind == "matrix":
        sheet.see(node)
    return True


def _given(sheet, line):
    """The number of points, the sums, and a constant that we choose to take off a column."""
    left, right = line.sides[0], line.sides[-1]
    if left.text == "n" and not sheet.known["n"]:
        sheet.learn("n", right)
        sheet.printed.add(size_key(right.value - 1))
    elif left.kind == "total" and len(line.sides) == 2 and not right.names:
        sheet.learn(left.text, right)
        sheet.variables += [left.parts[0].text] * (left.parts[0].kind == "symbol")
    elif right.kind == "sum" and left.text.replace("'", "") == right.parts[0].text:
        sheet.offsets[left.text] = right
        sheet.see(right)
    else:
        return False
    return True


def _working(sheet, line):
    sides, relations = line.sides, line.relations
    name = sides[0] if sides[0].names else None
    if name:
        sides, relations = sides[1:], relations[1:]
    is_general = name and name.kind != "symbol" and name.names & {"I", "w", "c_1"}
    if is_general or any(side.names for side in sides):
        return False
    first = sides[0]
    unsigned = first.parts[0] if first.kind == "minus" else first
    if name:
        _check_named(sheet, name, first)
    elif sheet.is_quoted and isinstance(value_of(first), Matrix):
        sheet.is_quoted = False
        sheet.answers.append(("uncentred", (), sides[-1]))
    elif unsigned.kind == "product" and unsigned.parts[-1].kind == "matrix":
        sheet.check_operands(unsigned.parts[-1])  # the multiple is our choice
        if sheet.vectors:
            sheet.expect(sheet.vectors, unsigned.parts[-1], "the direction")
    else:
        sheet.check_operands(first)
    sheet.check_chain(sides, relations)
    if isinstance(result := value_of(sides[-1]), Matrix):
        sheet.vectors.append(result)
    if name:
        sheet.learn(name.text, *sides)
        if re.fullmatch(r"\\lambda'?_\S+", name.text) and name.kind == "symbol":
            directions.start(sheet, result)
        if sides[-1].is_bold:
            sheet.answers.append((*_answer(sheet, name), sides[-1]))
    return True


def _check_named(sheet, name, first):
    is_bare = places_of(first) is not None or first.kind == "matrix"
    is_solved = sheet.polynomials and not (is_bare or sheet.known[name.text])
    if is_solved and re.fullmatch(r"v_\d", name.text):
        directions.check_normalised(sheet, name.text, first)
    if name.kind != "symbol" and name.text != "e^2":
        _check_substituted(sheet, name, first)
    elif any(check(sheet, name.text, first) for check in FORMULAS):
        pass
    elif is_bare and name.text.startswith("z"):  # each point has its own scores
        sheet.claim(sheet.section_quotes, f"{name.text} has no working")
    elif is_bare and (sheet.known[name.text] or sheet.is_quoted):
        sheet.check_restated(name.text, first)
    else:
        sheet.check_operands(first)


def _check_substituted(sheet, formula, node):
    """In a line such as λ₁ + λ₂ = 8.3 + 0.1, the numbers must be those of the letters."""
    if formula.names & set(sheet.variables):
        return sheet.check_operands(node)
    names = {part.text for part in formula.walk() if part.kind in ("symbol", "call")}
    if formula.kind == "total":
        names = {subscripted(r"\lambda", k + 1) for k in range(len(sheet.variables))}
    elif formula.kind == "call":
        names = {subscripted(formula.parts[0].text, tag * 2) for tag in sheet.tags}
    if sheet.is_quoted:
        for number in (part for part in node.walk() if part.kind == "number"):
            for name in names:
                if any(old.kind == "number" and agree(old, number) for old in sheet.known[name]):
                    sheet.learn(name, number)
    values = [part.value for part in formula.walk() if part.kind == "number"]
    for form in (form for name in names for form in sheet.forms(name)):
        values += form.entries if isinstance(form, Matrix) else [form]
    for form in (form for name in names for form in sheet.known[name]):
        parts = list(form.walk())
        if any(part.kind == "root" for part in parts):  # a surd is copied number by number
            values += [part.value for part in parts if part.kind == "number"]
    return sheet.check_operands(node, set(map(size_key, values)))


def _answer(sheet, name):
    """The quantity that a bold number answers, and its indices."""
    if name.kind == "fraction":
        return "explained_ratio", (int(subscript(name.parts[0].text)) - 1,)
    if name.kind != "symbol" or name.text == "E" or (sheet.known["E"] and "lambda" in name.text):
        return "squared_error", ()
    if indices := matrices.entry_indices(sheet, name.text):
        return matrices.quantity(name.text), indices
    quantity = next((q for start, q in ANSWERS.items() if name.text.startswith(start)), None)
    tag = subscript(name.text) or name.text[-2]
    if quantity is None:
        raise Unreadable(f"an unknown answer in: {sheet.place}")
    index = int(tag) - 1 if tag.isdigit() else sheet.tags.index(tag)
    return quantity, (0, index) if quantity in ("scores", "reconstruction") else (index,)


def _formula(sheet, line):
    """Algebra in letters makes no claim that a calculator could test."""
    numbers = {node.text for side in line.sides for node in side.walk() if node.kind == "number"}
    return numbers <= {"0", "1", "2"}
