"""Both promises, tried on one case: each function yields the faults that it finds."""

import json
import re
from fractions import Fraction

from tests.calculator import redo
from tests.calculator.arithmetic import value_of
from tests.calculator.rounding import entries_of, places_of, rounded
from tests.promises.true_entries import is_a_choice, true_entry
from tests.promises.truth import Truth, fraction, mp, real

CLOSE = Fraction(1, 10**55)
KEYS = {"sds": "standard_deviations", "explained": "explained_ratio", "covariance": "covariances"}
IN_WORDS = ("formulas", "meaning")


def assert_sound(*cases, formats=("markdown",)):
    faults = [f"{case.command}\n  {f}" for case in cases for f in faults_in(case, formats)[:3]]
    assert not faults, "\n".join(faults)


def faults_in(case, formats=("markdown",)):
    solution, truth = case.solve(), Truth(case)
    faults = list(json_faults(case, truth, json.loads(solution.render("json"))))
    is_lecture = case.options.get("style") == "lecture" and truth.is_solved and truth.points
    if is_lecture and not {"ask", "components", "keep"} & {*case.options}:
        truth.kept = min(2, truth.size - 1)
    for format in formats:
        sheet = redo(solution.render(format), format)
        faults += [*sheet.faults, *printed_faults(case, truth, sheet.answers)]
    return [*faults, *leaks(case, solution)]


def asked(case):
    """By the names of the answers."""
    names = filter(None, case.options.get("ask", "").split(","))
    return {
        "eigenvectors"
        if (name[-1].isdigit() and name[0] == "v") or name == "vectors"
        else KEYS.get(name, name)
        for name in names
    }


def leaks(case, solution):
    """With blanks, the only decimals left are the question's own, and a lecture's trial vector."""
    text = re.sub(r"phantom\{[^}]*\}", "", solution.render("markdown", blanks=True))
    opening, *steps = text.split("\n## ")
    own = f"{case.command} {opening} " + "0.6 0.8" * (case.options.get("style") == "lecture")
    given = set(map(Fraction, re.findall(r"\d+(?:[./]\d+)?", own)))
    for step in steps:
        shown = [
            x
            for x in re.findall(r"(?<![\d.])\d+\.\d+(?![\d ]*\\times)", step)
            if Fraction(x) not in given
        ]
        if shown := shown + re.findall(r"mathbf\{[-\d]", step):
            yield f"the blanks show {shown} under {step.splitlines()[0]}"


def json_faults(case, truth, document):
    answers = dict(document["answers"])
    yield from _missing_faults(case, truth, answers)
    if {"components", "keep"} & {*case.options} and document["components"] != truth.kept:
        yield f"the JSON keeps {document['components']} components, and not {truth.kept}"
    yield from _word_faults(case, truth, *(answers.pop(name) or [] for name in IN_WORDS))
    for quantity, indices, text in _flattened(answers):
        places = text and len(text.partition(".")[2])
        yield from _faults(
            case, truth, f"JSON {quantity}", indices, text and Fraction(text), places
        )
        if text and text.startswith("-") and not Fraction(text):
            yield f"JSON {quantity} has a negative zero"
    exact = document["exact"] or {}
    for quantity, indices, text in _flattened(exact):
        if text:
            yield from _faults(
                case, truth, f"exact {quantity}", indices, fraction(real(text)), None
            )
    if not truth.is_solved:
        return
    yield from _basis_faults(truth, answers["eigenvectors"], Fraction(1, 10 ** document["digits"]))
    if exact:
        yield from _basis_faults(truth, exact["eigenvectors"], CLOSE)
    elif case.options.get("exact") and truth.size == 2:
        yield "the JSON has no exact answers"


def _missing_faults(case, truth, answers):
    sizes = dict.fromkeys(("matrix", "eigenvalues", "eigenvectors", "explained_ratio"), truth.size)
    kept = truth.kept if {"components", "keep"} & {*case.options} else None
    if truth.is_centred:
        sizes["means"] = truth.size
    if truth.points:
        sizes |= dict.fromkeys(("scores", "reconstruction") if kept else ("scores",), truth.n)
    if "project" in case.options:
        sizes["new_point_scores"] = kept or truth.size
    if "loadings" in asked(case):
        sizes["loadings"] = truth.size
    for quantity, size in sizes.items() if truth.is_solved else ():
        if len(answers[quantity] or []) != size:
            yield f"the JSON does not have all of {quantity}"
    for quantity in asked(case) - {"covariances", "polynomial"}:
        if answers[quantity] is None and not _has_no_value(truth, quantity):
            yield f"the JSON has no {quantity}"


def _has_no_value(truth, quantity):
    may_have_none = quantity in ("slope", "intercept", "condition_number")
    return may_have_none and (
        is_a_choice(truth, quantity, ()) or true_entry(truth, quantity, ()) is None
    )


def _word_faults(case, truth, formulas, readings):
    """A formula has its component's weights, and a reading has the signs of the large ones."""
    known = [k for k, vector in enumerate(truth.eigenvectors) if not mp.isnan(vector[0])]
    for k, formula in zip(known, formulas, strict=False):
        for sign, weight, name in re.findall(r"(-?) ?([\d.]+)\*(\w+)", formula):
            at = k, int(name[1:] or 1 + "xy".index(name)) - 1
            value, places = Fraction(sign + weight), len(weight.partition(".")[2])
            yield from _faults(case, truth, "JSON eigenvectors", at, value, places)
    for reading in readings:
        k = reading["component"] - 1
        if reading["kind"] in ("zero", "repeated"):
            alike = [x for x in truth.eigenvalues if abs(x - truth.eigenvalues[k]) < 1e-60]
            if not (len(alike) > 1 if reading["kind"] == "repeated" else not alike[0]):
                yield f"component {k + 1} is not {reading['kind']}"
            continue
        weights = [2 * mp.sqrt(truth.size) * x for x in truth.eigenvectors[k]]
        for side, sign in (("positive", 1), ("negative", -1)):
            if k not in truth.tied and len(reading[side]) != sum(
                sign * x > 1 - 1e-18 * mp.one for x in weights
            ):
                yield f"the {side} side of component {k + 1} is wrong"


def printed_faults(case, truth, answers):
    given = {(name, indices[:1]) for name, indices, _ in answers}
    if truth.is_solved and not asked(case):
        vectors = truth.kept if {"components", "keep"} & {*case.options} else truth.size
        if case.options.get("route") == "gram" and truth.size > 4:  # only those with any spread
            vectors = min(vectors, max(2, sum(map(bool, truth.eigenvalues))))
        counts = {"eigenvalues": truth.size, "explained_ratio": truth.size, "eigenvectors": vectors}
        for quantity, count in counts.items():
            if any((quantity, (k,)) not in given for k in range(count)):
                yield f"the text does not give all of {quantity}"
    for quantity in asked(case) - {*IN_WORDS, "polynomial", *(name for name, _ in given)}:
        is_staged = quantity in ("matrix", "covariances", "standard_deviations")
        is_nothing = quantity == "squared_error" and not true_entry(truth, quantity, ())
        if not (is_staged or is_nothing or _has_no_value(truth, quantity)):
            yield f"the text does not give {quantity}"
    for quantity, _, node in answers:
        if quantity == "uncentred":
            yield from _uncentred_faults(truth, node)
    for quantity, at, cell in entries_in(one for one in answers if one[0] != "uncentred"):
        value, places = cell and value_of(cell), cell and places_of(cell)
        yield from _faults(case, truth, f"printed {quantity}", at, value, places)


def entries_in(answers):
    """The calculator's answers, with each vector and matrix taken apart."""
    for quantity, indices, node in answers:
        if not node or node.kind != "matrix":
            yield quantity, indices, node
            continue
        for i, row in enumerate(node.parts):
            for j, cell in enumerate(row.parts):
                yield quantity, (*indices, i, j)[: 2 if len(row.parts) > 1 else -1], cell


def _faults(case, truth, what, indices, value, places):
    """A value is the truth itself, or the truth rounded, to no fewer places than were asked."""
    quantity = what.split()[1]
    if is_a_choice(truth, quantity, indices):
        return
    true = true_entry(truth, quantity, indices)
    if value is None or true is None or mp.isnan(true):
        if value is not None or not (true is None or mp.isnan(true)):
            yield f"{what} {indices} is {value}, but truly {true}"
        return
    true = fraction(true)
    if abs(true - value) < CLOSE * max(1, abs(true)):
        return
    if places is None or rounded(true, places) != value:
        yield f"{what} {indices} is {mp.nstr(real(value), 25)}, but truly {mp.nstr(real(true), 25)}"
    elif places < case.options.get("digits", 3) and quantity != "turn":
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
    """Each entry, which is None if it has no value."""

    def leaves(value, indices):
        if isinstance(value, list):
            for i, part in enumerate(value):
                yield from leaves(part, (*indices, i))
        elif value is not None or len(indices) == 2:
            yield indices, value

    return ((name, *leaf) for name, value in answers.items() for leaf in leaves(value, ()))
