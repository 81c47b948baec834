"""The true answers to a case: sums in fractions, and then mpmath at 120 digits.

What the case doesn't settle is nan, and so is all that is worked from it.
"""

import ast
import operator
from fractions import Fraction

import mpmath

mp = mpmath.MPContext()
mp.dps = 120
NOISE = mp.mpf(10) ** -75
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
OPERATORS |= {ast.Div: operator.truediv, ast.Pow: operator.pow, ast.USub: operator.neg}


def real(value):
    """A number, or one as typed, such as "0.5" or "3/sqrt(2)"."""
    if isinstance(value, str) and not set(value) <= set("0123456789-./e"):
        return _evaluated(ast.parse(value, mode="eval").body)
    value = Fraction(value)
    return mp.mpf(value.numerator) / value.denominator


def _evaluated(node):
    match node:
        case ast.Constant(int(whole)):
            return mp.mpf(whole)
        case ast.Call(ast.Name("sqrt"), [inside]):
            return mp.sqrt(_evaluated(inside))
        case ast.UnaryOp(sign, inside):
            return OPERATORS[type(sign)](_evaluated(inside))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
    raise ValueError(f"{ast.unparse(node)} is not a surd")


def fraction(value):
    """Cut to 70 places, so that a value on a rounding tie is exactly on it."""
    return Fraction(int(mp.nint(value * 10**70)), 10**70)


def cleaned(value):
    return mp.zero if abs(value) < NOISE else value


class Truth:
    """Its attributes have the names of the answers. `tied` holds the components with no one
    right direction, because their eigenvalue is repeated and the case gives no vector."""

    def __init__(self, case):
        self.options, self.stated = options, stated = case.options, case.stated
        self.size = len(case.rows[0])
        self.flipped = {int(k) - 1 for k in options.get("flip", "").split(",") if k}
        self.rows = [list(map(real, row)) for row in case.rows] if case.given == "points" else []
        self.has_data = case.given in ("points", "sums")
        self.is_centred = options.get("center", True) if self.has_data else "mean" in stated
        if self.has_data:
            self._read_data([[Fraction(value) for value in row] for row in case.rows])
        else:
            self._read_matrix(case.rows if case.given == "matrix" else stated.get("S"))
        self.has_matrix = not mp.isnan(self.matrix[0][1])
        self._find_components()
        self._take_given_pairs()
        self.points = [self.prepared(row) for row in self.rows]
        self.scores = [self.scored(point) for point in self.points] or [
            [*map(real, row), *[mp.nan] * (self.size - len(row))]
            for row in stated.get("scores", ())
        ]
        self.kept = self._count()

    def _read_data(self, rows):
        options, self.n = self.options, len(rows)
        divisor = options.get("divisor", "n-1" if options.get("standardize") else "none")
        self.divisor = {"none": 1, "n": self.n, "n-1": self.n - 1}[divisor]
        columns = list(zip(*rows, strict=True))
        means = [sum(column) / self.n * self.is_centred for column in columns]
        self.means = [real(mean) for mean in means]
        self.second_moments = _products(columns, 1)
        centred = [[x - mean for x in xs] for xs, mean in zip(columns, means, strict=True)]
        self.covariances = _products(centred, self.divisor)
        sd_divisor = self.n - (options["sd"] == "sample") if "sd" in options else self.divisor
        self._standardise(mp.mpf(self.divisor) / sd_divisor)

    def _read_matrix(self, rows):
        stated, indices = self.stated, range(self.size)
        self.n = int(stated["n"]) if "n" in stated else mp.nan
        divisors = {"none": 1, "n": self.n, "n-1": self.n - 1, None: mp.nan if "n" in stated else 1}
        self.divisor = divisors[self.options.get("divisor")]
        self.means = list(map(real, stated.get("mean", ["0"] * self.size)))
        if rows:
            self.covariances = [list(map(real, row)) for row in rows]
            self._standardise(1)
            return
        is_correlation = "R" in stated or self.options.get("standardize")
        diagonal = [1] * self.size if is_correlation else stated.get("variances")
        self.matrix = [
            [real(diagonal[j]) if diagonal and i == j else mp.nan for j in indices] for i in indices
        ]
        if "R" in stated:
            self.matrix = [list(map(real, row)) for row in stated["R"]]
        self.units = list(map(real, stated.get("sd", ["1"] * self.size)))
        self.standard_deviations = sds = self.units if "sd" in stated else [mp.nan] * self.size
        self.covariances = [[self.matrix[i][j] * sds[i] * sds[j] for j in indices] for i in indices]
        self.is_correlation = is_correlation

    def _standardise(self, change):
        indices, is_scaled = range(self.size), self.options.get("standardize")
        self.standard_deviations = [mp.sqrt(self.covariances[j][j] * change) for j in indices]
        self.units = sds = self.standard_deviations if is_scaled else [1] * self.size
        self.matrix = [[self.covariances[i][j] / sds[i] / sds[j] for j in indices] for i in indices]
        self.is_correlation = False

    def _find_components(self):
        self.eigenvalues, self.groups = [mp.nan] * self.size, [[k] for k in range(self.size)]
        self.eigenvectors = [[mp.nan] * self.size] * self.size
        if self.has_matrix:
            values, vectors = mp.eigsy(mp.matrix(self.matrix))
            order = sorted(range(self.size), key=lambda k: -values[k])
            shares = [cleaned(values[k] / sum(values)) for k in order]
            self.eigenvalues = [share * sum(values) for share in shares]
            self.groups = [[m for m, b in enumerate(shares) if abs(a - b) < NOISE] for a in shares]
            self.eigenvectors = [self._signed(vectors[:, m], k) for k, m in enumerate(order)]
        self.tied = {k for k, group in enumerate(self.groups) if len(group) > 1}
        self.total = mp.fsum(self.matrix[j][j] for j in range(self.size))

    def _take_given_pairs(self):
        """They are the truth. The rest follows from them if it can, and else from the matrix."""
        stated, everything = self.stated, set(range(self.size))
        squares = [real(x) ** 2 / self.divisor for x in stated.get("singular values", ())]
        values = dict(enumerate(squares or map(real, stated.get("eigenvalues", ()))))
        vectors = {k: _unit(stated[f"v{k + 1}"]) for k in everything if f"v{k + 1}" in stated}
        self.is_solved = self.has_matrix and not (values or vectors)
        for k in vectors.keys() - values.keys() if self.has_matrix else ():
            values[k] = cleaned(self.along(vectors[k]))
        places = self._places(values)
        values = {places[k]: value for k, value in values.items()}
        vectors = {places.get(k, k): vector for k, vector in vectors.items()}
        self.is_open = "total" in stated and "p" not in stated and not vectors
        if "total" in stated or len(values) == self.size:
            self.total = real(stated["total"]) if "total" in stated else mp.fsum(values.values())
        if len(values) == self.size - 1 and not self.is_open:
            (k,) = everything - values.keys()
            values[k] = cleaned(self.total - mp.fsum(values.values()))
        unsettled = {m for k in vectors for m in self.groups[k]}
        if len(vectors) == self.size - 1 <= 2:
            (k,), (u, *w) = everything - vectors.keys(), vectors.values()
            last = (
                [u[j - 2] * w[0][j - 1] - u[j - 1] * w[0][j - 2] for j in range(3)] if w else None
            )
            vectors[k] = self._signed(last or [u[1], -u[0]], k)
        self.tied -= vectors.keys()
        for k in everything:
            self.eigenvalues[k] = values.get(k, self.eigenvalues[k])
            own = [mp.nan] * self.size if k in unsettled else self.eigenvectors[k]
            self.eigenvectors[k] = vectors.get(k, own)
        if not self.has_matrix:
            self._rebuild_the_matrix()

    def _places(self, values):
        """From the largest. With a matrix, a few take the places of its nearest eigenvalues."""
        places, own = {}, dict(enumerate(self.eigenvalues))
        is_by_matrix = self.has_matrix and len(values) < self.size
        for k in sorted(sorted(values), key=lambda k: -fraction(values[k])):
            gaps = {m: fraction(abs(x - values[k])) if is_by_matrix else 0 for m, x in own.items()}
            places[k] = min(gaps, key=gaps.get)
            del own[places[k]]
        return places

    def _rebuild_the_matrix(self):
        pairs = list(zip(self.eigenvalues, self.eigenvectors, strict=True))
        for i, row in enumerate(self.matrix):
            for j in (j for j, entry in enumerate(row) if mp.isnan(entry)):
                row[j] = cleaned(mp.fsum(value * v[i] * v[j] for value, v in pairs))
            sds = self.standard_deviations
            self.covariances[i] = [entry * sds[i] * sd for entry, sd in zip(row, sds, strict=True)]
        if not self.is_correlation:
            self.standard_deviations = [mp.sqrt(row[j]) for j, row in enumerate(self.matrix)]

    def _count(self):
        """How many components are kept. It is nan if a rule doesn't settle that."""
        rule, values = self.options.get("keep"), self.eigenvalues
        if not rule:
            return self.options.get("components") or len(self.stated.get("scores", [[0]])[0])
        if rule == "kaiser":
            gaps = [cleaned(1 - value * self.size / self.total) for value in values]
            gaps = [mp.nan] if self.is_open else gaps
        else:
            wanted = real(rule.rstrip("%")) / (100 if "%" in rule else 1)
            gaps = [cleaned(sum(values[:k]) / self.total - wanted) for k in range(self.size + 1)]
        count = next((k for k, gap in enumerate(gaps) if not gap < 0), None)
        return mp.nan if not count or mp.isnan(gaps[count]) else count

    def _signed(self, vector, k):
        is_by_largest = self.options.get("sign") == "largest"
        least = max(map(abs, vector)) - NOISE if is_by_largest else NOISE
        sign = mp.sign(next(entry for entry in vector if abs(entry) > least))
        return [cleaned(x) * sign * (-1) ** (k in self.flipped) for x in vector]

    def prepared(self, row):
        columns = zip(row, self.means, self.units, strict=True)
        return [cleaned((value - mean) / sd) for value, mean, sd in columns]

    def scored(self, point):
        return [mp.fdot(point, vector) for vector in self.eigenvectors]

    def rebuilt(self, scores):
        along = [
            mp.fdot(scores[: self.kept], v[: self.kept])
            for v in zip(*self.eigenvectors, strict=True)
        ]
        return [m + sd * x for m, sd, x in zip(self.means, self.units, along, strict=True)]

    def along(self, w):
        return mp.fdot(w, [mp.fdot(row, w) for row in self.matrix]) / mp.fdot(w, w)

    def point(self, option):
        """The new point, or the direction."""
        text = self.options.get(option)
        return list(map(real, text.strip("()").split(","))) if text else [mp.nan] * self.size

    @property
    def uncentred(self):
        """The first direction, had the means been left in."""
        values, vectors = mp.eigsy(mp.matrix(self.second_moments))
        return self._signed(vectors[:, max(range(self.size), key=lambda k: values[k])], 0)


def _unit(typed):
    """A rounded unit vector stands as it is. The cases have none that is only nearly one."""
    vector = list(map(real, typed))
    length = mp.norm(vector)
    return vector if abs(length - 1) < 0.1 else [x / length for x in vector]


def _products(columns, divisor):
    return [[real(sum(map(Fraction.__mul__, a, b)) / divisor) for b in columns] for a in columns]
