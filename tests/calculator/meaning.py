"""What the result means: each component's formula, and the total of the eigenvalues."""

import re
from fractions import Fraction

from tests.calculator.arithmetic import dot, value_of
from tests.calculator.parsing import expression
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
    printed = [form for form in sheet.known[subscripted("v", k)] if form.kind == "matrix"]
    fitting = [v for v in (value_of(form).entries for form in printed) if dot(v, point) == score]
    sheet.claim(fitting, f"this is not the prepared point times v_{k}")
    if relations == ("=",):
        sheet.claim(all(dot(v, v) == 1 for v in fitting), "= is used for rounded weights")


def _prepared(sheet, x):
    tag = subscript(x) or x
    mean, sd = subscripted(r"\mu", tag), subscripted("s", tag)
    if "With each variable" in sheet.paragraph or not sheet.known[mean]:
        return expression(x)
    return expression(rf"\frac{{{x}-{mean}}}{{{sd}}}" if sheet.known[sd] else f"{x}-{mean}")
