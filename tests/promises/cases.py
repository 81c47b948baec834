"""Seeded problems: data of many shapes, each under a random choice of options."""

import random
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

import pcasteps


class Case(NamedTuple):
    """Rows of numbers as typed, given as "points", "sums" or a "matrix", or else "withheld".

    `stated` has what else the question gives, by name: a number, a list or rows, all as typed.
    """

    rows: list
    options: dict
    given: str = "points"
    stated: Mapping = MappingProxyType({})

    def solve(self):
        options = self.options | ({"given": self.lines} if self.stated else {})
        if self.given == "sums":
            return pcasteps.solve(sums=self.sums, **options)
        if self.given == "withheld":
            return pcasteps.solve(**options)
        return pcasteps.solve(self.rows, matrix=self.given == "matrix", **options)

    @property
    def lines(self):
        def written(value):
            if isinstance(value, str):
                return value
            if isinstance(value[0], str):
                return f"({', '.join(value)})"
            return f"[{'; '.join(', '.join(row) for row in value)}]"

        return [f"{name} = {written(value)}" for name, value in self.stated.items()]

    @property
    def sums(self):
        x, y = ([Fraction(value) for value in column] for column in zip(*self.rows, strict=True))
        products = {"x": (x, [1] * len(x)), "y": (y, [1] * len(x))}
        products |= {"xx": (x, x), "yy": (y, y), "xy": (x, y)}
        totals = (f"{k}={sum(map(Fraction.__mul__, *pair))}" for k, pair in products.items())
        return f"n={len(x)} {' '.join(totals)}"

    @property
    def command(self):
        """What to type to see this case."""
        points = " ".join(f"({','.join(row)})" for row in self.rows)
        words = [f"--sums '{self.sums}'" if self.given == "sums" else f"--points '{points}'"]
        words *= self.given != "withheld"
        words += [f"--given '{line}'" for line in self.lines]
        words += ["--matrix"] * (self.given == "matrix")
        for name, value in self.options.items():
            switch = {True: f"--{name}", False: f"--no-{name}"}
            words.append(switch[value] if isinstance(value, bool) else f"--{name} '{value}'")
        return "pcasteps solve " + " ".join(words)


def rows(text):
    return [row.split(",") for row in text.split()]


def typed(rows):
    return [
        [f"{value:f}" if isinstance(value, Decimal) else str(value) for value in r] for r in rows
    ]


def numbers(rng, size, n=None):
    places, reach = rng.choice([(0, 3), (0, 9), (0, 99), (1, 99), (2, 999)])
    n = n or rng.randint(size + 1, size + 5)
    return [
        [Decimal(rng.randint(-reach, reach)).scaleb(-places) for _ in range(size)] for _ in range(n)
    ]


def _on_axes(rng, size, lengths):
    """Points at ± each length along its own axis, whose matrix is diagonal."""
    centre = [rng.randint(-3, 3) for _ in range(size)]
    return [
        [centre[j] + sign * Decimal(lengths[i]) * (i == j) for j in range(size)]
        for i in range(size)
        for sign in (1, -1)
    ]


def _turned(rows):
    """The same cloud, turned through a 3-4-5 angle in each plane of neighbouring variables."""
    for row in rows:
        for j in range(len(row) - 1):
            x, y = row[j : j + 2]
            row[j : j + 2] = (3 * x - 4 * y) / 5, (4 * x + 3 * y) / 5
    return rows


def _blocks(rng, size):
    first, second = numbers(rng, size // 2, 3), numbers(rng, size - size // 2, 3)
    return [a + b for a in first for b in second]


def _nudge(rng):
    return 1 + Decimal(1).scaleb(-rng.randint(2, 10))


SHAPES = {
    "random": numbers,
    "diagonal": lambda r, p: _on_axes(r, p, r.sample(range(1, 12), p)),
    "all equal": lambda r, p: _on_axes(r, p, [r.randint(1, 5)] * p),
    "repeated": lambda r, p: _turned(_on_axes(r, p, [r.choice([1, 7])] + [5] * (p - 1))),
    "whole eigenvalues": lambda r, p: _turned(_on_axes(r, p, r.sample(range(5, 60, 5), p))),
    "nearly tied": lambda r, p: _turned(_on_axes(r, p, [_nudge(r), 1, *range(2, p)])),
    "rank-deficient": lambda r, p: [[*x, 2 * x[0] - x[-1] / 2] for x in numbers(r, p - 1, p + 2)],
    "constant column": lambda r, p: [[x[0], Decimal(7), *x[1:]] for x in numbers(r, p - 1, p + 2)],
    "vertical": lambda r, p: [[Decimal(2), *x] for x in numbers(r, p - 1, p + 2)],
    "nearly vertical": lambda r, p: [[x[0] / 1000, *x[1:]] for x in numbers(r, p)],
    "two points": lambda r, p: numbers(r, p, 2),
    "few points": lambda r, p: numbers(r, p, max(2, p - 1)),
    "tiny": lambda r, p: [[v.scaleb(-6) for v in x] for x in numbers(r, p)],
    "huge with a small spread": lambda r, p: [[v + 10**9 for v in x] for x in numbers(r, p)],
    "ill-conditioned": lambda r, p: [[x[0] + v / 1000 for v in x] for x in numbers(r, p)],
    "mixed scales": lambda r, p: [[v * 30**j for j, v in enumerate(x)] for x in numbers(r, p)],
    "block-diagonal": _blocks,
    "rounding ties": lambda r, p: [[v / 4 for v in x] for x in numbers(r, p, r.choice([4, 8]))],
    "long": lambda r, p: numbers(r, p, r.randint(25, 60)),
}


def random_case(seed, shape="random", size=2, given=None, **fixed):
    """The options that are not `fixed` are drawn at random, from those that go together."""
    rng = random.Random(f"{seed} {shape} {size}")
    rows = SHAPES[shape](rng, size)
    while all(row == rows[0] for row in rows):
        rows = SHAPES[shape](rng, size)
    given = given or rng.choice(["points"] * 6 + ["matrix"] + ["sums"] * (size == 2))
    varies = all(len(set(column)) > 1 for column in zip(*rows, strict=True))
    choices = {
        "style": [None, "full", "lecture", "brief"],
        "digits": [None] * 6 + [0, 1, 2, 4, 5, 7, 12],
        "exact": [None, None, None, True],
        "sign": [None, None, "largest"],
        "flip": [None, None, None, "1", "1,2"],
        "standardize": [None] * 3 + [True] * varies,
    }
    options = {name: rng.choice(values) for name, values in choices.items()} | fixed
    if given != "matrix":
        scaled = options["standardize"]
        choices = {"divisor": [None, "n", "n-1"], "center": [None] * 4 + [False] * (not scaled)}
        choices["sd"] = [None, "sample", "population"] if scaled else [None]
        options = {name: rng.choice(values) for name, values in choices.items()} | options
    if given == "points":
        choices = {"components": [None, None, 1, rng.randint(1, size)]}
        choices["project"] = [None] * 3 + [f"({','.join(typed(numbers(rng, size, 1))[0])})"]
        choices["method"] = [None] + ["shift", "deviations"] * (options["center"] is None)
        options = {name: rng.choice(values) for name, values in choices.items()} | options
    if given == "matrix":
        rows = _covariances(rows)
    return Case(typed(rows), {k: v for k, v in options.items() if v is not None}, given)


def _covariances(rows):
    columns = [[Fraction(value) for value in column] for column in zip(*rows, strict=True)]
    centred = [[value - sum(column) / len(rows) for value in column] for column in columns]
    return [[sum(map(Fraction.__mul__, a, b)) for b in centred] for a in centred]
