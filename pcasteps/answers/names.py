"""The names that students give to quantities and to their entries."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pcasteps.answers.markup import plain
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import STAGES
from pcasteps.engine.quantity import Quantity


class Expected(NamedTuple):
    """The variables' names, their subscripts, and the number of points (0 for a given matrix)."""

    names: Sequence[str]
    tags: Sequence[str]
    n: int
    standardize: bool


class Name(NamedTuple):
    """What a name stands for, and the subscripts that come with it, counted from 0.

    The kinds are the quantities, and those that a value's shape or the rest of the sheet settles:
    S, R, C (the matrix, if it has that shape), v, V, PC, λ, z, and Z (a z in a standardised
    problem, where it may be the data).
    """

    kind: str
    at: Index = ()


_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3}
_ORDINAL = re.compile(rf"\b({'|'.join(_ORDINALS)}) (.*)")
_HAT = re.compile(r"(?<=[uvew])\u0302|\\(?:wide)?hat(?= ?\{?[uvew](?![a-z]))|(?<=[v\d])[_ -]?hat")
_FILLER = re.compile(
    r"(?<![a-z])(?:the|my|of|for|by|on|along|sample|population|unit|normali[sz]ed|final|sorted"
    r"|(?:mean-)?cent(?:e?red)|feature|column)(?![a-z])"
)
_S = r"(?:s|cov|covariances?|scatter|variance-covariance)(?:matrix)?"
_R = r"(?:r|ρ|corr?|correlations?)(?:matrix)?"
_M = f"(?:{_S}|{_R}|[acm]|matrix)"
_PC = "(?:pc|(?:principal)?component)"
_MEAN = "(?:means?|averages?|avg|μ|mu)"
_SD = r"(?:sds?|stds?|st\.?devs?|standarddeviations?|σ)"
_VALUE = "(?:λ|eigenval(?:ue)?|eigval|eval)"
_VECTOR = "(?:v|eigenvec(?:tor)?|eigvec|evec)"
_SHARE = (
    "(?:(?:proportion|percent(?:age)?|%|fraction)?(?:explained(?:var(?:iance)?)?|varianceexplained)"
    "(?:ratios?)?|(?:proportion|percent(?:age)?|%|share)(?:variance)?|(?:variance)?shares?|pve|evr)"
)
_SCORE = "(?:scores?|projections?|projected(?:data|points|values)?)"
# In a pattern, `k` is a component or a point, `x` a variable, `xx` one twice, and `xy` a pair.
_K, _X, _XX, _XY = r"(?P<k>\d\d?)", "(?P<x>.+)", "(?P<xx>.+)", "(?P<xy>.+)"
_PATTERNS = (
    (f"{_MEAN}(?:vector|point)?|centroid|(?:μ|x\u0304)[x1],(?:μ|x\u0304)[y2].*", "means"),
    ("x\u0304,y\u0304(?:,z\u0304)?", "means"),
    (_S, "S"),
    (_R, "R"),
    ("matrix", "matrix"),
    ("c", "C"),
    (f"{_VALUE}s|λ1,λ?2(?:,λ?\\d)*", "eigenvalues"),
    (_VALUE, "λ"),
    (f"{_VALUE}{_PC}?{_K}", "eigenvalues"),
    (rf"l{_K}", "eigenvalues"),
    (f"{_VECTOR}(?:{_PC}|λ)?{_K}ᵀ?", "v"),
    (rf"(?:frac)?(?P<letter>[uvwe]){_K}/?(?:\|+|norm)(?P=letter)(?P=k)\|*", "v"),
    (f"(?:[uwe]|direction|vector){_K}ᵀ?", "v"),
    (f"{_PC}{_K}", "PC"),
    (f"{_PC}{_K}(?:direction|vector)", "v"),
    ("v|eigenvectormatrix", "V"),
    (f"{_VECTOR}s?|v1,v2(?:,v\\d)*", "eigenvectors"),
    (f"{_PC}s", "components"),
    (_SHARE, "explained"),
    (f"{_SHARE}(?:{_PC}|λ)?{_K}", "explained"),
    (f"{_PC}{_K}{_SHARE}", "explained"),
    (rf"(?:fracλ|λ(?=\d+/)){_K}/?(?:tr(?:ace)?{_M}?|λ1(?:\+λ\d)+|∑λi?)", "explained"),
    (_SCORE, "scores"),
    (f"{_SCORE}(?:onto)?{_PC}{_K}", "scores"),
    (f"{_PC}{_K}{_SCORE}", "scores"),
    (f"(?:[zt]|{_SCORE})(?:{_K})?", "z"),
    (f"(?:[zt]|{_SCORE})(?P<point>\\d+),{_K}", "scores"),
    (f"{_SCORE}point(?P<point>\\d+)(?:{_PC}{_K})?", "scores"),
    (f"tr(?:ace)?{_M}?", "trace"),
    (f"det(?:erminant)?{_M}?|\\|{_M}\\|", "determinant"),
    (r"(?:char(?:acteristic|\.)?)?(?:poly(?:nomial)?|equation)|[pfχ]λ", "polynomial"),
    (f"(?:det|\\|){_M}-λi\\|?|(?:det|\\|)λi-{_M}\\|?", "polynomial"),
    (_SD, "sds"),
    (f"{_MEAN}{_X}", "means"),
    (f"{_X}(?:\u0304|bar|{_MEAN})", "means"),
    (f"x(?:\u0304|bar){_X}", "means"),
    (f"(?:{_S}|σ|c){_XY}", "S"),
    (f"{_R}{_XY}", "R"),
    (f"(?:var(?:iance)?|[sσ]\\^2){_XX}", "S"),
    (f"[sσ]{_XX}\\^2", "S"),
    (f"(?:{_SD}|s){_X}", "sds"),
    (f"(?:{_VECTOR}|{_PC})(?P<k>\\d\\d?),?{_X}", "v"),
)


@cache
def _compiled() -> list[tuple[re.Pattern[str], str]]:
    patterns = [
        one
        for row in STAGES.values()
        if row.name == "loadings" or row.name in ("total", "singular_values")
        for one in _patterns_for(row)
    ]
    return [(re.compile(pattern), kind) for pattern, kind in (*patterns, *_PATTERNS)]


def _patterns_for(row: Quantity) -> list[tuple[str, str]]:
    """A row's own names: for the whole, for one component, and for one entry of that."""
    name = f"(?:{'|'.join(map(squeezed, (row.name, *row.other_names)))})"
    letter = re.escape(squeezed(plain(row.letter)))
    forms = [
        name,
        f"{name}(?:{_PC})?{_K}",
        f"{_PC}{_K}{name}",
        f"{name}(?:{_PC})?{_K},?{_X}",
        f"{letter}{_K},{_X}",
    ]
    return [(form, row.name) for form in forms[: 1 + 2 * len(row.axes)]]


def squeezed(text: str) -> str:
    """A name without its case, spacing, brackets and filler.

    >>> squeezed("The first eigenvector"), squeezed("Σ_{centered}")
    ('eigenvector1', 's')
    """
    # Σ_xy is an entry of the matrix, but Σxy is a sum.
    text = re.sub(r"(?:Σ|\bSigma)(?= ?(?:[_)|-]|$))", "S", text).replace("Σ", "∑")
    text = _HAT.sub("", text.lower().replace("sigma", "σ").removeprefix("pca."))
    text = _ORDINAL.sub(lambda place: f"{place[2]}{_ORDINALS[place[1]]}", _FILLER.sub("", text))
    return re.sub(r"[\s_(){}\[\]\\]|(?<=eigen)-", "", text)


class Names:
    """Knows the names of one problem.

    >>> Names(Expected(["Height", "Weight"], "xy", 4, False)).named("cov(Height, y)")
    Name(kind='S', at=(0, 1))
    """

    def __init__(self, expected: Expected):
        self.expected, self.size = expected, len(expected.names)
        numbers = [str(j + 1) for j in range(self.size)]
        usual = "xyz" if self.size <= 3 else ""
        own = [squeezed(plain(name)) for name in expected.names]
        self.variables = {
            name.lower(): j
            for names in (usual, numbers, ["x" + j for j in numbers], expected.tags, own)
            for j, name in enumerate(names[: self.size])
        }

    def is_variable(self, text: str) -> bool:
        return self.variable(text) is not None

    def variable(self, text: str) -> int | None:
        return self.variables.get(squeezed(text))

    def named(self, text: str) -> Name | None:
        if len(text) > 150:
            return None
        return self._looked_up(text)

    def __hash__(self) -> int:
        return hash(self.size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Names) and vars(self) == vars(other)

    @lru_cache(maxsize=2000)  # noqa: B019 (a whole class of students writes the same few names)
    def _looked_up(self, text: str) -> Name | None:
        return self._named(text) or self._glossed(text)

    def _glossed(self, text: str) -> Name | None:
        """A name with a gloss, such as "Eigenvalues (λ)" or "explained (%)"."""
        name, _, gloss = text.removesuffix(")").rpartition(" (")
        is_gloss = name and (self._named(gloss) or re.fullmatch(r"in %|\d ?d\.?p\.?", gloss))
        return self._named(name) if is_gloss and len(name) > 3 else None

    def _named(self, text: str) -> Name | None:
        key = squeezed(text)
        is_product = re.fullmatch(r"[A-Z] [a-z](?:_?\d)?", text)
        if not key or is_product or (key in self.variables and len(key) < 3):
            return None
        for pattern, kind in _compiled():
            match = pattern.fullmatch(key)
            if match and (index := self._index(match.groupdict())) is not None:
                may_be_data = self.expected.standardize and re.fullmatch(r"z[\d,]*", key)
                return Name("Z" if may_be_data else kind, index)
        return None

    def _index(self, groups: dict[str, str | None]) -> Index | None:
        index = [int(number) - 1 for part in ("point", "k") if (number := groups.get(part))]
        if "point" in groups and len(index) == 1:
            index.append(0)
        if name := groups.get("x") or groups.get("xx"):
            index += [self.variables.get(name, -1)] * (2 if "xx" in groups else 1)
        if pair := groups.get("xy"):
            cuts = [(pair[:k], pair[k:].removeprefix(",")) for k in range(1, len(pair))]
            found = [cut for cut in cuts if all(name in self.variables for name in cut)]
            index += [self.variables[name] for name in found[0]] if found else [-1]
        return None if -1 in index else tuple(index)
