"""The true answers to a case: sums in fractions, and then mpmath at 120 digits."""

import itertools
from fractions import Fraction

import mpmath

mp = mpmath.MPContext()
mp.dps = 120
NOISE = mp.mpf(10) ** -75


def real(value):
    value = Fraction(value)
    return mp.mpf(value.numerator) / value.denominator


def fraction(value):
    """Cut to 70 places, so that a value on a rounding tie is exactly on it."""
    return Fraction(int(mp.nint(value * 10**70)), 10**70)


class Truth:
    """Its attributes have the names of the answers. `tied` holds the components with no one
    right direction, because their eigenvalue is repeated."""

    def __init__(self, case):
        options, rows = case.options, [[Fraction(value) for value in row] for row in case.rows]
        self.size, self.n = len(rows[0]), len(rows)
        is_scaled = options.get("standardize", False)
        divisor = options.get("divisor", "n-1" if is_scaled else "none")
        self.divisor = {"none": 1, "n": self.n, "n-1": self.n - 1}[divisor]
        columns = list(zip(*rows, strict=True))
        means = [sum(column) / self.n * options.get("center", True) for column in columns]
        self.means = [real(mean) for mean in means]
        self.second_moments = _products(columns, 1)
        centred = [[x - mean for x in xs] for xs, mean in zip(columns, means, strict=True)]
        self.covariances = _products(centred, self.divisor)
        change = 1
        if case.given == "matrix":
            self.covariances = [[real(value) for value in row] for row in rows]
        elif "sd" in options:
            change = mp.mpf(self.divisor) / (self.n - (options["sd"] == "sample"))
        indices = range(self.size)
        sds = [mp.sqrt(self.covariances[j][j] * change) if is_scaled else 1 for j in indices]
        self.standard_deviations = sds
        self.matrix = [[self.covariances[i][j] / sds[i] / sds[j] for j in indices] for i in indices]
        self._find_components(options)
        self.points = [self.prepared(row) for row in rows]
        self.scores = [self.scored(point) for point in self.points]
        if "project" in options:
            point = options["project"].strip("()").split(",")
            self.new_point_scores = self.scored(self.prepared(point))

    def _find_components(self, options):
        values, vectors = mp.eigsy(mp.matrix(self.matrix))
        order = sorted(range(self.size), key=lambda k: -values[k])
        self.eigenvalues, total = [values[k] for k in order], sum(values)
        self.explained_ratio = [value / total for value in self.eigenvalues]
        self.cumulative = list(itertools.accumulate(self.explained_ratio))
        self.variances = [value / (self.n - 1) for value in self.eigenvalues]
        shares = self.explained_ratio
        self.groups = [[m for m, b in enumerate(shares) if abs(a - b) < NOISE] for a in shares]
        self.tied = {k for k, group in enumerate(self.groups) if len(group) > 1}
        self.flipped = {int(k) - 1 for k in options.get("flip", "").split(",") if k}
        self.sign = options.get("sign")
        self.eigenvectors = [self._signed(vectors[:, column], k) for k, column in enumerate(order)]

    def _signed(self, vector, k):
        least = max(map(abs, vector)) - NOISE if self.sign == "largest" else NOISE
        sign = mp.sign(next(entry for entry in vector if abs(entry) > least))
        return [x * sign * (-1) ** (k in self.flipped) for x in vector]

    def prepared(self, row):
        columns = zip(row, self.means, self.standard_deviations, strict=True)
        return [(real(value) - mean) / sd for value, mean, sd in columns]

    def scored(self, point):
        return [mp.fdot(point, vector) for vector in self.eigenvectors]

    @property
    def loadings(self):
        pairs = zip(self.eigenvalues, self.eigenvectors, strict=True)
        return [[mp.sqrt(abs(value)) * x for x in vector] for value, vector in pairs]

    @property
    def singular_values(self):
        return [mp.sqrt(abs(self.divisor * value)) for value in self.eigenvalues]

    @property
    def left_eigenvectors(self):
        sigmas = self.singular_values
        return [[z / (s or 1) for z, s in zip(row, sigmas, strict=True)] for row in self.scores]

    def keep(self, count):
        """Rebuild the points from this many components."""
        self.splits_a_tie = count in self.groups[count - 1]
        self.error = self.divisor * sum(self.eigenvalues[count:], mp.zero)
        loadings = list(zip(*self.eigenvectors[:count], strict=True))
        columns = list(zip(self.means, self.standard_deviations, loadings, strict=True))
        self.reconstruction = [
            [mean + sd * mp.fdot(scores[:count], row) for mean, sd, row in columns]
            for scores in self.scores
        ]

    @property
    def total(self):
        return mp.fsum(self.eigenvalues)

    @property
    def uncentred(self):
        """The first direction, had the means been left in."""
        values, vectors = mp.eigsy(mp.matrix(self.second_moments))
        return self._signed(vectors[:, max(range(self.size), key=lambda k: values[k])], 0)

    @property
    def angle(self):
        return mp.degrees(mp.acos(min(1, abs(mp.fdot(self.uncentred, self.eigenvectors[0])))))


def _products(columns, divisor):
    return [[real(sum(map(Fraction.__mul__, a, b)) / divisor) for b in columns] for a in columns]
