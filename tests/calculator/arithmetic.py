"""The value of a tree: a fraction, a `Polynomial` in its unknown letters, or a `Matrix`."""

import math
import operator
from fractions import Fraction
from functools import reduce

import mpmath

from tests.calculator.parsing import Unreadable

# Only roots and angles are inexact. They carry far more places than any comparison sees.
ROOT_SCALE, SEEN_SCALE = 10**260, 10**160


class Polynomial(dict):
    """Maps a sorted tuple of letters, such as ("x", "x", "y"), to its coefficient."""

    @classmethod
    def of(cls, value):
        return value if isinstance(value, cls) else cls({(): value})

    def __add__(self, other):
        total = Polynomial(self)
        for letters, coefficient in Polynomial.of(other).items():
            total[letters] = total.get(letters, 0) + coefficient
        return total

    def __mul__(self, other):
        if isinstance(other, Matrix):
            return other * self
        pairs = ((a, b) for a in self.items() for b in Polynomial.of(other).items())
        terms = (Polynomial({tuple(sorted(k + m)): c * d}) for (k, c), (m, d) in pairs)
        return sum(terms, Polynomial())

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent):
        return math.prod([self] * exponent)

    def at(self, value):
        return sum(coefficient * value ** len(letters) for letters, coefficient in self.items())

    def derivative(self, letter):
        return Polynomial(
            (k[: k.index(letter)] + k[k.index(letter) + 1 :], c * k.count(letter))
            for k, c in self.items()
            if letter in k
        )

    @property
    def degree(self):
        return max(map(len, self))


class Matrix(tuple):
    """A tuple of rows. A vector is a column."""

    @classmethod
    def column(cls, entries):
        return cls((entry,) for entry in entries)

    @property
    def entries(self):
        return [entry for row in self for entry in row]

    def __add__(self, other):
        return Matrix(tuple(map(operator.add, a, b)) for a, b in zip(self, other, strict=True))

    def __mul__(self, other):
        if not isinstance(other, Matrix):
            return Matrix(tuple(entry * other for entry in row) for row in self)
        columns = list(zip(*other, strict=True))
        return Matrix(tuple(dot(row, column) for column in columns) for row in self)

    __rmul__ = __mul__

    def less(self, value):
        """This matrix, with a value taken off its diagonal."""
        return Matrix(
            tuple(entry + value * -1 if i == j else entry for j, entry in enumerate(row))
            for i, row in enumerate(self)
        )

    def part(self, indices):
        return Matrix(tuple(self[i][j] for j in indices) for i in indices)

    def is_block(self, indices):
        """Are these rows zero outside these columns?"""
        return not any(x for i in indices for j, x in enumerate(self[i]) if j not in indices)

    @property
    def rank(self):
        rows, rank = list(self), 0
        while rows := [row for row in rows if any(map(size_key, row))]:
            pivot, rank = rows.pop(), rank + 1
            j = next(j for j, x in enumerate(pivot) if size_key(x))
            rows = [[a - r[j] / pivot[j] * b for a, b in zip(r, pivot, strict=True)] for r in rows]
        return rank

    def minor(self, rows, columns):
        if not rows:
            return 1
        return sum(
            (-1) ** k * self[rows[0]][j] * self.minor(rows[1:], [c for c in columns if c != j])
            for k, j in enumerate(columns)
        )

    @property
    def determinant(self):
        return self.minor(range(len(self)), range(len(self)))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def letter(name):
    return Polynomial({(name,): Fraction(1)})


def square_root(value):
    top, bottom = value.numerator, value.denominator
    if math.isqrt(top) ** 2 == top and math.isqrt(bottom) ** 2 == bottom:
        return Fraction(math.isqrt(top), math.isqrt(bottom))
    return Fraction(math.isqrt(top * ROOT_SCALE**2 // bottom), ROOT_SCALE)


def arctangent(slope):
    """In degrees."""
    with mpmath.workdps(300):
        angle = mpmath.degrees(mpmath.atan2(slope.numerator, slope.denominator))
        return Fraction(int(mpmath.nint(angle * ROOT_SCALE)), ROOT_SCALE)


def value_of(node, known=None):
    """`known` maps the text of a letter, or of a larger part, to its value."""
    if node.kind == "number":
        return node.value
    if known and node.text in known:
        return known[node.text]
    parts = [value_of(part, known) for part in node.parts]
    match node.kind:
        case "symbol":
            return letter(node.text)
        case "minus":
            return parts[0] * -1
        case "sum":
            return reduce(operator.add, parts)
        case "product":
            return reduce(operator.mul, parts)
        case "fraction" if isinstance(parts[1], Fraction) and parts[1]:
            return parts[0] * (1 / parts[1])
        case "power":
            return parts[0] ** node.value
        case "root" if isinstance(parts[0], Fraction) and parts[0] >= 0:
            return square_root(parts[0])
        case "arctangent" if isinstance(parts[0], Fraction):
            return arctangent(parts[0])
        case "row":
            return tuple(parts)
        case "matrix":
            return Matrix(parts)
        case "cross" if [isinstance(p, Matrix) and len(p.entries) for p in parts] == [3, 3]:
            rows = Matrix(part.entries for part in parts)
            others = ((1, 2), (2, 0), (0, 1))
            return Matrix.column(rows.minor((0, 1), columns) for columns in others)
        case "determinant":
            return parts[0].determinant
    raise Unreadable(f"{node.text} has no value")


def size_key(value):
    """The same for equal sizes, whatever the sign."""
    return (2 * abs(value.numerator) * SEEN_SCALE + value.denominator) // (2 * value.denominator)


def equal(a, b):
    if isinstance(a, Matrix) or isinstance(b, Matrix):
        is_alike = type(a) is type(b) and len(a) == len(b) and len(a[0]) == len(b[0])
        return is_alike and all(map(equal, a.entries, b.entries))
    if isinstance(a, Polynomial) or isinstance(b, Polynomial):
        return not any(map(size_key, (Polynomial.of(a) + b * -1).values()))
    return a == b or not size_key(a - b)
