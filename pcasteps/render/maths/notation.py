"""Which letter stands for what, and the other habits in which textbooks differ."""

import unicodedata
from collections.abc import Mapping
from string import ascii_letters
from typing import NamedTuple

from pcasteps.errors import OptionError

LETTERS = {
    "scatter": r"\Sigma",
    "covariance": "S",
    "correlation": "R",
    "identity": "I",
    "mean": r"\mu",
    "sd": "s",
    "eigenvalue": r"\lambda",
    "discriminant": r"\Delta",
    "vector": "v",
    "direction": "d",
    "trial": "w",
    "left vector": "u",
    "σ": r"\sigma",
    "data": "X",
    "other data": "M",  # where a variable is called X
    "gram": "G",
    "left": "U",
    "diagonal": "D",
    "right": "V",
    "deflated": "M",
    "point": r"\mathbf{x}",
    "ℓ": r"\ell",
    "lagrangian": "L",
    "row": r"\mathrm{r}",
    "transpose_mark": "T",
}
GREEK = {
    letter: "\\" + (name if letter.islower() else name.title())
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}

# The letters that a user can choose, and the roles that each one sets.
_ROLES = {
    "matrix": ("scatter", "covariance"),
    "correlation": ("correlation",),
    "mean": ("mean",),
    "sd": ("sd",),
    "eigenvalue": ("eigenvalue",),
    "eigenvector": ("vector",),
}
_MARKS = {"T": "T", "t": "t", "top": r"{\top}", "sans": r"{\mathsf{T}}", "prime": r"{\prime}"}
_HABITS = {
    "vectors": ("plain", "bold", "arrow"),
    "matrices": ("plain", "bold"),
    "brackets": ("square", "round"),
    "transpose": tuple(_MARKS),
    "decimal": ("point", "comma"),
}
NOTATION_KEYS = (*_ROLES, *_HABITS)
_TAKEN = (*"abcijnpqrtxyzABDEILMTXYZ", r"\Delta")  # by the variables and the working
# These give way to a user's choice.
_MINOR = {letter: GREEK.get(letter, letter) for letter in "meγδθρ"} | {
    role: LETTERS[role]
    for role in ("direction", "trial", "left vector", "σ", "gram", "left", "right")
}
MATRICES = (
    "scatter",
    "covariance",
    "correlation",
    "identity",
    "data",
    "other data",
    "gram",
    "left",
    "diagonal",
    "right",
)
_WITH_COMMAS = str.maketrans({".": ",", ",": ";", ";": " |"})
_SPARE, _SPARE_CAPITALS = "hgfqlo", "WKQPHF"


class Notation(NamedTuple):
    """The LaTeX for each of the engine's roles, and for what surrounds them."""

    letters: Mapping[str, str] = LETTERS
    matrix: str = "bmatrix"
    has_bar: bool = False  # a mean is its variable with a bar
    has_comma: bool = False

    def numerals(self, text: str) -> str:
        """Numbers and their separators, which are written for a decimal point.

        >>> Notation(has_comma=True).numerals("1.5, 2; 3, 4")
        '1,5; 2 | 3; 4'
        """
        return text.translate(_WITH_COMMAS) if self.has_comma else text


def notation_from(choices: Mapping[str, object]) -> Notation:
    r"""Only letters and names from a list are taken, so nothing that is typed becomes LaTeX.

    >>> notation_from({"eigenvector": "e", "vectors": "bold"}).letters["vector"]
    '\\mathbf{e}'
    """
    for key, value in choices.items():
        check_notation(key, value)
    has_bar = choices.get("mean") == "bar"
    letters = dict(LETTERS)
    for key, roles in _ROLES.items():
        if key in choices and not (key == "mean" and has_bar):
            letters |= dict.fromkeys(roles, _letter(key, choices[key]))
    used: dict[str, str] = {}
    for key, roles in _ROLES.items():
        is_a_bar = has_bar and key == "mean"
        for letter in () if is_a_bar else {letters[role] for role in roles}:
            if used.setdefault(letter, key) != key:
                raise OptionError("options.shared_letter", one=used[letter], other=key)
    spare = (letter for letter in _SPARE if letter not in used)
    capitals = (letter for letter in _SPARE_CAPITALS if letter not in used)
    for role in (role for role, letter in _MINOR.items() if letter in used):
        letters[role] = next(capitals if role in MATRICES else spare)
    letters["w"] = letters["trial"]  # its entries are never bold
    letters["transpose_mark"] = _MARKS[str(choices.get("transpose", "T"))]
    if choices.get("vectors") == "arrow":
        letters["point"] = r"\vec{x}"
    for role in ("vector", "direction", "trial", "left vector"):
        letters[role] = _styled(letters[role], choices.get("vectors"))
    letters["deflated"] = _styled(letters["deflated"], choices.get("matrices"))
    for role in MATRICES:
        letters[f"{role} entry"] = letters[role]
        letters[role] = _styled(letters[role], choices.get("matrices"))
    matrix = "pmatrix" if choices.get("brackets") == "round" else "bmatrix"
    return Notation(letters, matrix, has_bar, choices.get("decimal") == "comma")


def check_notation(key: str, value: object) -> None:
    if key not in NOTATION_KEYS:
        raise OptionError("options.notation_key", key=key, choices=NOTATION_KEYS)
    if key in _HABITS and value not in _HABITS[key]:
        raise OptionError("options.notation_choice", key=key, value=value, choices=_HABITS[key])
    if key in _ROLES and (key, value) != ("mean", "bar"):
        _letter(key, value)


def _letter(key: str, value: object) -> str:
    text = str(value)
    letter = GREEK.get(text, text if len(text) == 1 else "\\" + text.removeprefix("\\"))
    if letter not in (*ascii_letters, *GREEK.values()):
        raise OptionError("options.not_a_letter", key=key, value=text)
    if letter in _TAKEN:
        raise OptionError("options.letter_taken", key=key, value=text)
    return letter


def _styled(letter: str, style: object) -> str:
    if style == "bold":
        return rf"\mathbf{{{letter}}}" if len(letter) == 1 else rf"\boldsymbol{{{letter}}}"
    return rf"\vec{{{letter}}}" if style == "arrow" else letter
