"""Both promises, tried on one case: each function yields the faults that it finds."""

import ast
import json
import operator
from fractions import Fraction

from tests.calculator import redo
from tests.calculator.arithmetic import value_of
from tests.calculator.rounding import entries_of, places_of, rounded
from tests.promises.truth import Truth, fraction, mp, real

CLOSE = Fraction(1, 10**55)
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
OPERATORS |= {ast.Div: operator.truediv, ast.Pow: operator.pow, ast.USub: operator.neg}


def assert_sound(*cases, formats=("markdown",)):
    faults = [f"{case.command}\n  {f}" for case in cases for f in faults_in(case, formats)[:3]]
    assert not faults, "\n".join(faults)


def faults_in(case, formats=("markdown",)):
    solution, truth = case.solve(), Truth(case)
    document = json.loads(solution.render("json"))
    truth.keep(document["components"] or truth.size)
    faults = list(json_faults(case, truth, document))
    if case.options.get("style") == "lecture" and not document["components"]:
        truth.keep(min(2, truth.size - 1))
    for format in formats:
        sheet = redo(solution.render(format), format)
        faults += [*sheet.faults, *printed_faults(case, truth, sheet.answers)]
    return faults


def json_faults(case, truth, document):
    answers, has_means = document["answers"], case.options.get("center", True)
    wanted = {"matrix", "eigenvalues", "eigenvectors", "explained_ratio"}
    wanted |= {"means"} if has_means and case.given != "matrix" else set()
    wanted |= {"scores"} if case.given == "points" else set()
    wanted |= {"reconstruction"} if "components" in case.options else set()
    wanted |= {"new_point_scores"} if "project" in case.options else set()
    wanted |= {"loadings"} if "loadings" in case.options.get("ask", "") else set()
    for quantity in wanted:
        rows = len(getattr(truth, quantity))
        if quantity == "new_point_scores":
            rows = document["components"] or truth.size
        if len(answers[quantity] or []) != rows:
            yield f"the JSON does not have all of {quantity}"
    for quantity, indices, text in _flattened(answers):
        places = len(text.partition(".")[2])
        yield from _faults(case, truth, f"JSON {quantity}", indices, Fraction(text), places)
        if text.startswith("-") and not Fraction(text):
            yield f"JSON {quantity} has a negative zero"
    yield from _basis_faults(truth, answers["eigenvectors"], Fraction(1, 10 ** document["digits"]))
    for quantity, indices, text in _flattened(exact := document["exact"] or {}):
        value = fraction(evaluated(text))
        yield from _faults(case, truth, f"exact {quantity}", indices, value, None)
    if exact:
        vectors = [[fraction(evaluated(text)) for text in row] for row in exact["eigenvectors"]]
        yield from _basis_faults(truth, vectors, CLOSE)
    elif case.options.get("exact") and truth.size == 2:
        yield "the JSON has no exact answers"


def printed_faults(case, truth, answers):
    for quantity in {"eigenvalues", "eigenvectors", "explained_ratio"}:
        if len({indices for name, indices, _ in answers if name == quantity}) != truth.size:
            yield f"the text does not give all of {quantity}"
    for quantity, indices, node in answers:
        if quantity == "uncentred":
            yield from _uncentred_faults(truth, node)
            continue
        cells = [(indices, node)]
        if node.kind == "matrix":
            cells = [
                ((*indices, i, j)[: 2 if len(row.parts) > 1 else -1], cell)
                for i, row in enumerate(node.parts)
                for j, cell in enumerate(row.parts)
            ]
        for at, cell in cells:
            value, places = value_of(cell), places_of(cell)
            yield from _faults(case, truth, f"printed {quantity}", at, value, places)


def _faults(case, truth, what, indices, value, places):
    """A value is the truth itself, or the truth rounded, to no fewer places than were asked."""
    quantity = what.split()[1]
    component = indices[:1] if quantity in ("eigenvectors", "loadings") else indices[-1:]
    if quantity.endswith(("eigenvectors", "scores", "loadings")) and truth.tied & set(component):
        return
    if (
        quantity in ("reconstruction", "angle")
        and truth.tied
        and (truth.splits_a_tie or not indices)
    ):
        return
    true = getattr(truth, quantity)
    for index in indices:
        true = true[index]
    true = fraction(true)
    if abs(true - value) < CLOSE:
        return
    if places is None or rounded(true, places) != value:
        yield f"{what} {indices} is {mp.nstr(real(value), 25)}, but truly {mp.nstr(real(true), 25)}"
    elif places < case.options.get("digits", 3) and quantity != "angle":
        yield f"{what} {indices} has only {places} places"


def _basis_faults(truth, vectors, unit):
    """Tied components may be any perpendicular unit vectors of their own eigenspace."""
    vectors, slack = [[real(entry) for entry in row] for row in vectors], real(unit) * truth.size
    for k in truth.tied:
        along = truth.scored(vectors[k])
        gaps = [along[m] for m in range(truth.size) if m not in truth.groups[k]]
        gaps += [mp.fdot(vectors[k], vectors[m]) - (k == m) for m in truth.groups[k]]
        if max(map(abs, gaps)) > slack:
            yield f"eigenvector {k + 1} is not part of an orthonormal basis of its eigenspace"


def _uncentred_faults(truth, node):
    if node.kind == "matrix":
        pairs = zip(map(fraction, truth.uncentred), entries_of(node), strict=True)
        if any(rounded(true, places_of(cell)) != value_of(cell) for true, cell in pairs):
            yield f"the uncentred direction is not {node.text}"


def _flattened(answers):
    def leaves(value, indices):
        if isinstance(value, str):
            yield indices, value
        else:
            for i, part in enumerate(value or []):
                yield from leaves(part, (*indices, i))

    return ((name, *leaf) for name, value in answers.items() for leaf in leaves(value, ()))


def evaluated(text):
    """The value of an exact form such as "3/sqrt(2)"."""

    def value(node):
        match node:
            case ast.Constant(int(whole)):
                return mp.mpf(whole)
            case ast.Call(ast.Name("sqrt"), [inside]):
                return mp.sqrt(value(inside))
            case ast.UnaryOp(sign, inside):
                return OPERATORS[type(sign)](value(inside))
            case ast.BinOp(left, sign, right):
                return OPERATORS[type(sign)](value(left), value(right))
        raise ValueError(f"{text} is not a surd")

    return value(ast.parse(text, mode="eval").body)
