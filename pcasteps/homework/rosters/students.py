"""A student, and how ids and names are compared."""

import re
import unicodedata
from typing import NamedTuple

LONGEST_NAME = 200


class Student(NamedTuple):
    """The id or the name may be empty. `email` and `login` are only other ways to know them."""

    id: str
    name: str
    email: str = ""
    login: str = ""

    @property
    def label(self) -> str:
        return self.id or self.name

    @property
    def key(self) -> str:
        return folded(self.label)

    @property
    def accounts(self) -> set[str]:
        """The email address and the login, as they are compared."""
        return {folded(self.email), folded(self.login)} - {""}

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.name else self.label

    def as_dict(self) -> dict[str, str]:
        fields = self._asdict().items()
        return {field: text for field, text in fields if text or field in ("id", "name")}


def folded(text: str) -> str:
    """An id or a name, as it is compared. Saved as a number, 007 becomes 7 or 7.0.

    >>> folded("007"), folded("#1001"), folded("1,001")
    ('7', '1001', '1001')
    """
    text = unicodedata.normalize("NFKC", " ".join(text.split())).casefold().removeprefix("#")
    if re.fullmatch(r"\d{1,3}(?:[,. '’]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    number = re.fullmatch(r"0*([0-9]+)(?:\.0)?", text[:LONGEST_NAME])
    return number[1] if number else text


def in_any_order(name: str) -> str:
    """So that "Last, First" is "First Last", and so is "first_last"."""
    return " ".join(sorted(folded(name).translate(dict.fromkeys(map(ord, ",_-."), " ")).split()))
