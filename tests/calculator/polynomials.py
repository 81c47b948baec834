"""The characteristic polynomial: its coefficients, its factors, its values and its roots."""

import re
from itertools import combinations

from tests.calculator.arithmetic import Polynomial, equal, letter, size_key, value_of
from tests.calculator.rounding import follows, half_unit, places_of, terms_of
from tests.calculator.sheet import agree, subscript

UNKNOWNS = ({r"\lambda"}, {r"\lambda'"})


def rule(sheet, line):
    left, right, *_ = line.sides
    if left.kind == "call" and left.text.startswith("p"):
        return _value(sheet, line)
    if left.names not in UNKNOWNS or left.kind in ("call", "total"):
        return False
    sheet.claim(right.text == "0", "the right side is not zero")
    (unknown,) = left.names
    polynomial = value_of(left)
    if left.kind == "determinant":
        return _written_out(sheet, left.parts[0], letter(unknown))
    if sheet.equation is None:
        _check_first(sheet, left, letter(unknown))
        sheet.p = polynomial
    elif len(sheet.solving[0]) == 2 and left.kind == "sum":
        _check_expanded(sheet, sheet.equation, left)
        sheet.p = polynomial
    else:
        sources = list(sheet.polynomials)
        if sheet.known["A"] and sheet.known["B"]:
            x = letter(unknown)
            sources.append(x * x + x * -sheet.latest("A") + sheet.latest("B"))
        sheet.expect(sources, left, "the polynomial")
    factors = left.parts if left.kind == "product" else (left,)
    sheet.polynomials += map(value_of, factors)
    sheet.equation = left
    sheet.see(left)
    return True


def _written_out(sheet, node, x):
    """|S - λI| = 0, for the whole matrix or one block of it, starts a new polynomial."""
    written = value_of(node)
    sheet.block = [
        m.part(some)
        for m in sheet.matrices
        for some in combinations(range(len(m)), len(written))
        if m.is_block(some) and equal(m.part(some).less(x), written)
    ]
    sheet.claim(sheet.block, "this is not a block of the matrix less λ")
    sheet.equation, sheet.polynomials = None, []
    return True


def _check_first(sheet, node, x):
    size = len(sheet.solving[0])
    if size == 2:
        holds = any(equal(m.less(x).determinant, value_of(node)) for m in sheet.solving)
        return sheet.claim(holds, "this is not the matrix's determinant")
    terms = (x ** (size - k) * ((-1) ** k * sheet.latest(f"c_{k}", 0)) for k in range(1, size + 1))
    return sheet.claim(equal(sum(terms, x**size), value_of(node)), "these are not the c's")


def _check_expanded(sheet, old, new):
    """(a - λ)(d - λ) - b² becomes λ² - (a + d)λ + (ad - b²), with ad and b² each rounded."""
    polynomial, constant = Polynomial(value_of(old)), new.parts[-1]
    if constant.kind == "sum":
        for before, after in zip(terms_of(old), constant.parts, strict=True):
            sheet.expect([Polynomial.of(value_of(before))[()]], after, before.text)
        polynomial[()] = value_of(constant)
    sheet.expect([polynomial], new, "the expansion")


def _value(sheet, line):
    """p(3) = ..., p'(3) = ... and p'(λ) = ..."""
    call, first, *_ = line.sides
    argument, is_slope = call.parts[0], call.text.startswith("p'")
    if argument.names and not is_slope:
        return first.text == "0"
    if argument.names:
        sheet.expect([sheet.p.derivative(argument.text)], first, call.text)
        sheet.slope = value_of(first)
        sheet.see(first)
        return True
    x = value_of(argument)
    candidates = [sheet.slope] if is_slope else sheet.polynomials
    matches = [p for p in candidates if p.degree > 1 and equal(p.at(x), value_of(first))]
    sheet.claim(matches, f"this is not {call.text}")
    if matches and not is_slope:
        sheet.p = matches[-1]
    sheet.see(argument)
    sheet.check_chain(line.sides[1:], line.relations[1:])
    return True


def check_formula(sheet, name, first):
    """A minor, the discriminant or a root is what its name says. False for other names."""
    everything, index = range(len(sheet.solving[0]) if sheet.solving else 0), subscript(name)
    if re.fullmatch(r"M_\{\d+\}", name):
        rows = [int(digit) - 1 for digit in index]
        values = [m.minor(rows, rows) for m in sheet.solving]
    elif re.fullmatch(r"D_\d", name):
        columns = [j for j in everything if j != int(index) - 1]
        values = [m.minor(everything[1:], columns) for m in sheet.solving]
    elif name == "c_1":
        values = [sum(m[j][j] for j in everything) for m in sheet.solving]
    elif name == r"\Delta":
        by_degree = {len(letters): c for letters, c in value_of(sheet.equation).items()}
        values = [by_degree.get(1, 0) ** 2 - 4 * by_degree.get(0, 0)]
    elif name.startswith(r"\lambda") and not (sheet.known[name] or sheet.is_quoted):
        _check_root(sheet, name, first)
        return True
    elif name.startswith(r"\lambda") and _is_refined(sheet, name, first):
        _check_root(sheet, name, first)
        sheet.claim(agree(sheet.known[name][-1], first), f"this is not the earlier {name}")
        return True
    else:
        return False
    sheet.claim(any(equal(value, value_of(first)) for value in values), f"this is not {name}")
    return True


def _is_refined(sheet, name, node):
    """A root that was found by iteration has no formula, and may be given again to more places."""
    earlier = [places_of(form) for form in sheet.known[name]]
    if sheet.is_quoted or not sheet.polynomials or None in (*earlier, places_of(node)):
        return False
    return places_of(node) > max(earlier)


def _check_root(sheet, name, node):
    x, step = value_of(node), half_unit(node)
    if "polynomial has to be solved" in sheet.paragraph and "are given" in sheet.paragraph:
        sheet.check_operands(node)
        is_root = any(not size_key(m.less(x).determinant) for m in sheet.matrices)
        return sheet.claim(is_root, f"{name} is no eigenvalue of the matrix")
    if not sheet.polynomials:
        diagonal = [row[j] for m in sheet.matrices for j, row in enumerate(m) if m.is_block([j])]
        if node.kind == "product":
            return sheet.check_operands(node)
        return sheet.expect(diagonal, node, "the diagonal")
    is_root = any(not size_key(p.at(x)) for p in sheet.polynomials)
    if places_of(node) is None and not is_root:
        return sheet.check_operands(node)
    low, high = sheet.brackets.get(subscript(name), (x - step, x + step))
    low, high = max(low, x - step), min(high, x + step)
    crosses = low <= high and any(p.at(low) * p.at(high) <= 0 for p in sheet.polynomials)
    is_guess = sheet.guess is not None and follows(sheet.guess, node)
    return sheet.claim(is_root or crosses or is_guess, f"{name} is not a root")
