"""What the result means: each component's formula, and the total of the eigenvalues."""

import re
from fractions import Fraction

from tests.calculator.arithmetic import dot, value_of
from tests.calculator.operands import number
from tests.calculator.parsing import expression
from tests.calculator.rounding import rounded
from tests.calculator.sheet import subscript, subscripted


def rule(sheet, line):
    left, right = line.sides[0], line.sides[-1]
    if len(line.sides) == 1 and f"that total is ${sheet.place}$" in sheet.paragraph:
        traces = [
            sheet.latest(name) for name in list(sheet.known) if name.startswith(r"\mathrm{tr}")
        ]
        sheet.expect(traces, left, "the total")
        sheet.answers.append(("total", (), left))
    elif re.fullmatch(r"[zt]_\S+", left.text) and right.names & set(sheet.variables):
        _formula(sheet, int(subscript(left.text)), right, line.relations)
    else:
        return False
    return True


def _formula(sheet, k, node, relations):
    """With unrelated numbers for the letters, it is the prepared point times the printed vector."""
    terms = [_prepared(sheet, x) for x in sheet.variables]
    names = sorted(node.names.union(*(term.names for term in terms)))
    at = {name: Fraction(7**i, 3**i + 10**6) for i, name in enumerate(names, 20)}
    point, score = [value_of(term, at) for term in terms], value_of(node, at)
    printed = [value_of(form).entries for form in sheet.known[subscripted("v", k)]]
    shown = {part.places for part in node.walk() if part.kind == "number"} | {0}
    if relations == ("≈",):
        printed += [[rounded(x, places) for x in v] for v in printed for places in shown]
    fitting = [v for v in printed if dot(v, point) == score]
    sheet.claim(fitting, f"this is not the prepared point times v_{k}")
    if relations == ("=",) and sheet.question.is_solved:
        sheet.claim(all(dot(v, v) == 1 for v in fitting), "= is used for rounded weights")
    for j, weight in enumerate(fitting[0]) if fitting and relations == ("=",) else ():
        sheet.answers.append(("eigenvectors", (k - 1, j), number(weight, None)))


def _prepared(sheet, x):
    tag = subscript(x) or x
    mean, sd = subscripted(r"\mu", tag), subscripted("s", tag)
    if "With each variable" in sheet.paragraph or not sheet.question.is_centred:
        return expression(x)
    is_scaled = sheet.question.is_scaled
    return expression(rf"\frac{{{x}-{mean}}}{{{sd}}}" if is_scaled else f"{x}-{mean}")
