"""Solving (S - λI)v = 0: by one row, by the cross product of two, or by elimination."""

import re
from itertools import combinations

from tests.calculator.arithmetic import Matrix, dot, equal, letter, value_of
from tests.calculator.rounding import coefficient_of, entries_of, follows
from tests.calculator.sheet import subscript


def rule(sheet, line):
    left, right, *_ = line.sides
    if line.relations[0] == "←":
        _row_operation(sheet, left, right)
    elif "⟹" in line.relations:
        _slope(sheet, line)
    elif right.kind == "cross":
        _cross_product(sheet, line)
    elif left.kind == "product" and [part.kind for part in left.parts] == ["matrix"] * 2:
        _system(sheet, *left.parts)
        sheet.claim(not any(value_of(right).entries), "the right side is not zero")
    elif re.fullmatch(r".*-\\lambda'?_\dI", left.text) and right.kind == "matrix":
        sheet.expect(_shifted(sheet), right, left.text)
        _carry(sheet, right)
    elif left.text in sheet.variables and _is_solving(sheet):
        _back_substitute(sheet, left.text, line)
    elif sheet.eigenvalue is not None and left.names and left.names <= set(sheet.variables):
        return right.text == "0" and _equation(sheet, left)
    else:
        return False
    return True


def _is_solving(sheet):
    """The equations are all printed before a sentence chooses a value."""
    return sheet.equations and (sheet.unknowns or f"${sheet.place}$" in sheet.paragraph)


def start(sheet, eigenvalue):
    sheet.eigenvalue, sheet.reduced, sheet.equations, sheet.unknowns = eigenvalue, None, [], {}


def is_eigenvector(sheet, vector, k=None):
    """Exactly, of the matrix as it is printed; with `k`, for that component's eigenvalue."""
    names = (rf"\lambda_{k}", rf"\lambda'_{k}")
    for matrix in sheet.matrices:
        if len(vector) == len(matrix) and any(vector.entries):
            image = matrix * vector
            value = dot(image.entries, vector.entries) / dot(vector.entries, vector.entries)
            is_its_own = any(follows(value, form) for name in names for form in sheet.known[name])
            if equal(image, vector * value) and (k is None or is_its_own):
                return True
    return False


def check_normalised(sheet, name, node):
    """What is scaled to length 1 is the direction that was just found, or needs no finding."""
    vector = value_of(next(part for part in node.walk() if part.kind == "matrix"))
    is_found = any(equal(vector, v) for v in sheet.vectors[-len(vector) - 2 :])
    holds = is_found or is_eigenvector(sheet, vector, subscript(name))
    sheet.claim(holds, f"this is not the direction of {name}")


def reduced_matrix(sheet, node):
    sheet.expect([Matrix(sheet.operated)], node, "the result of the row operations")
    _carry(sheet, node)


def _shifted(sheet):
    return [matrix.less(sheet.eigenvalue) for matrix in sheet.matrices]


def _system(sheet, matrix, unknowns):
    """(S - λI)[x, y] = 0 written out, for all the variables or for one block's."""
    names = [entry.text for entry in entries_of(unknowns)]
    if len(names) == len(sheet.variables):
        sheet.variables = names
    some = [j for j, name in enumerate(sheet.variables) if name in names]
    parts = [m.part(some) for m in _shifted(sheet) if m.is_block(some)]
    sheet.expect(parts, matrix, "the matrix less the eigenvalue")


def _equation(sheet, node):
    """A row of S - λI or of what the row operations left, or an exact combination of its rows."""
    unknowns = [letter(name) for name in sheet.variables]
    rows = [row for matrix in (*_shifted(sheet), sheet.reduced or ()) for row in matrix]
    row = tuple(value_of(node).get((name,), 0) for name in sheet.variables)
    is_combination = any(m.rank == Matrix((*m, row)).rank < len(m) for m in _shifted(sheet))
    is_row = any(follows(dot(one, unknowns), node) for one in rows)
    sheet.claim(is_row or is_combination, "this is not an equation of the system")
    sheet.equations.append((node.names, row))
    sheet.see(node)
    return True


def _cross_product(sheet, line):
    """u = row × row, for three variables that are the whole matrix or a block of it."""
    cross, size = line.sides[1], len(sheet.variables)
    matches = [
        some
        for m in _shifted(sheet)
        for some in combinations(range(size), 3)
        if m.is_block(some)
        and all(any(follows(Matrix.column(r), v) for r in m.part(some)) for v in cross.parts)
    ]
    sheet.claim(matches, "these are not two rows of the matrix less the eigenvalue")
    sheet.check_chain(line.sides[1:], line.relations[1:])
    for some in matches[:1]:
        found = value_of(line.sides[-1])
        entries = dict(zip(some, found.entries, strict=True))
        sheet.vectors.append(Matrix.column(entries.get(j, 0) for j in range(size)))


def _carry(sheet, node):
    sheet.reduced, sheet.operated = value_of(node), None
    sheet.see(node)


def _row_operation(sheet, target, combination):
    rows = {rf"\mathrm{{r}}_{i}": Matrix([row]) for i, row in enumerate(sheet.reduced, 1)}
    (new,) = value_of(combination, rows)
    i = int(subscript(target.text)) - 1
    is_cleared = any(equal(a, 0) and b for a, b in zip(new, sheet.reduced[i], strict=True))
    sheet.claim(is_cleared, "this clears no entry")
    sheet.operated = sheet.operated or list(sheet.reduced)
    sheet.operated[i] = new


def _slope(sheet, line):
    """ax + by = 0 ⟹ y = (-a/b)x ≈ cx"""
    equation, zero, solved, *steps = line.sides
    unknowns = [letter(name) for name in sheet.variables]
    rows = [dot(row, unknowns) for matrix in _shifted(sheet) for row in matrix]
    sheet.expect(rows, equation, "the row")
    sheet.claim(zero.text == "0", "the right side is not zero")
    (free,) = equation.names - {solved.text} or steps[0].names
    coefficients = value_of(equation)
    slope = -coefficients.get((free,), 0) / coefficients[(solved.text,)]
    first = value_of(steps[0])
    if line.relations[2] == "=":
        sheet.claim(equal(letter(free) * slope, first), "this is not the row's slope")
    else:
        sheet.expect([letter(free) * slope], steps[0], solved.text)
    factors = [coefficient_of(step) for step in steps]
    sheet.check_chain(factors, line.relations[3:])
    found = {free: 1, solved.text: value_of(factors[-1])}
    sheet.vectors.append(Matrix.column(found.get(name, 0) for name in sheet.variables))


def _back_substitute(sheet, name, line):
    """The free variables are chosen in a sentence; each other one must solve an equation."""
    if f"${sheet.place}$" not in sheet.paragraph:
        j, solutions = sheet.variables.index(name), []
        for _, row in sheet.equations:
            others = {x: a for x, a in zip(sheet.variables, row, strict=True) if a and x != name}
            if row[j] and others.keys() <= sheet.unknowns.keys():
                solutions.append(-sum(a * sheet.unknowns[x] for x, a in others.items()) / row[j])
        is_solution = any(equal(x, value_of(line.sides[1])) for x in solutions)
        sheet.claim(is_solution, f"no equation gives this {name}")
    sheet.check_chain(line.sides[1:], line.relations[1:])
    sheet.unknowns[name] = value_of(line.sides[-1])
    if all(names <= sheet.unknowns.keys() for names, _ in sheet.equations):
        sheet.vectors.append(Matrix.column(sheet.unknowns.get(x, 0) for x in sheet.variables))
        sheet.unknowns = {}
