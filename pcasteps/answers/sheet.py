"""What a student's answers were read as."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pcasteps.engine.problem import Index
from pcasteps.messages import Message
from pcasteps.working.rational import Rational


class Written(NamedTuple):
    """One number as a student wrote it.

    `places` is the number of decimal places of a plain numeral (0 for 14, 2 for 0.83, and 3 for
    82.1%, which is 0.821). It is None for anything that had to be worked out, such as 2/3 or
    11/sqrt(389.3). Roots are good to 40 figures.
    """

    value: Rational
    places: int | None


class Passage(NamedTuple):
    """A piece of the text in plain notation, and the line on which it starts."""

    line: int
    text: str


class Reported(NamedTuple):
    """A quantity's entries, any of which may be absent. Their shape is in the table of quantities.

    `passages` numbers those of the sheet that state it. An answer that isn't `final` may be only a
    step or a check, such as a vector that has yet to be scaled. One that is `numbered` gave each
    entry its subscript, and so claims an order.
    """

    entries: Mapping[Index, Written]
    line: int
    text: str
    passages: Sequence[int] = ()
    is_final: bool = True
    is_numbered: bool = False
    is_from_working: bool = False


class Unreadable(NamedTuple):
    """A line that seems to give an answer but can't be read. `quantity` is None if unknown."""

    quantity: str | None
    line: int
    text: str
    reason: Message


class Redone(NamedTuple):
    """A line of arithmetic. If it isn't `ok`, `computed` is what its left side really comes to."""

    line: int
    ok: bool
    text: str
    computed: float | None = None


class AnswerSheet(NamedTuple):
    """`passages` are all of a typed text, answer lines and working. A form's boxes have none.

    `mentioned` is what `reported` would be if each `name = value` in the working counted too.
    """

    reported: Mapping[str, Reported]
    unreadable: Sequence[Unreadable] = ()
    lines: Sequence[Redone] = ()
    passages: Sequence[Passage] = ()
    mentioned: Mapping[str, Reported] = {}
    has_working: bool = False  # there are numbers outside the answer lines
