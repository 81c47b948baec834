"""The boxes of a Moodle cloze question: `{weight:NM:=right:tolerance~%0%wrong:tolerance#why}`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, floor, gcd, lcm

from pcasteps.engine.quantities import quantity
from pcasteps.engine.tolerance import last_place
from pcasteps.exercises.entries import Entry
from pcasteps.exercises.key import Key

# Moodle ends a box, an answer or its number at these, unless they are written as entities.
_RESERVED = {ord(sign): f"&#{ord(sign)};" for sign in "{}#~\\"} | {ord("\n"): " "}


def boxes(
    key: Key, marks: Mapping[str, float], places: int, hint: Callable[..., str]
) -> Iterator[str]:
    """A box for each entry, in order. `hint` words the causes of a wrong answer."""
    pitfalls, weight = key.pitfalls(), weights(key.entries, marks)
    for name, entries in key.entries.items():
        row, true = quantity(name), key.floats[name]
        wrong = [(one.values[name], one.cause) for one in pitfalls if name in one.values]
        if row.has_free_sign:
            wrong.append(([-value for value in true], "sign_rule"))
        wrong_entries = [(values, cause, key.off(name, values)) for values, cause in wrong]
        for k, entry in enumerate(entries):
            near = key.tolerances[name][k]
            ranges = _ranges(entry, key, k, places)
            if row.most == 1:  # a share may be given as a percentage
                ranges += [(100 * middle, 100 * reach) for middle, reach in ranges]
            answers = [f"={_plain(middle)}:{_plain(reach)}" for middle, reach in ranges]
            # Moodle takes the first answer that fits, so one number gets all its causes.
            causes: dict[str, dict[str, None]] = {}
            for values, mistake, off in wrong_entries:
                if k in off:
                    causes.setdefault(_plain(values[k]), {})[mistake] = None
            for value, mistakes in causes.items():
                reach = _plain(near + 10**-places / 2)
                answers.append(f"%0%{value}:{reach}#{escaped(hint(*mistakes))}")
            yield f"{{{weight[name]}:NM:{'~'.join(answers)}}}"


def _ranges(entry: Entry, key: Key, k: int, places: int) -> list[tuple[float, float]]:
    """What the marking rule accepts, as middles and reaches. Moodle shows the first as the answer.

    Moodle can't see how many places were written. So the range is that of the places asked for,
    and any shorter number just outside it that passes is listed by itself.
    """
    name, row = entry.quantity, quantity(entry.quantity)
    true, near, scale = key.floats[name][k], key.tolerances[name][k], key.scales[name][k]
    if row.is_vector:
        return [(true, max(near, last_place(true, 0) / 2))]
    least, most = row.least, row.most
    if row.is_symmetric and entry.at[0] != entry.at[1]:
        least, most = (-1, 1) if row.is_correlation(key.truth.problem) else (-most, most)
    reach = near + 10**-places / 2
    low, high = max(true - reach, least), min(true + reach, most)
    is_cut = (low, high) != (true - reach, true + reach)
    ranges = [(true, 0.0), ((low + high) / 2, (high - low) / 2)] if is_cut else [(true, reach)]
    shorter = {
        round(nearest(end * 10**fewer) / 10**fewer, fewer): fewer
        for fewer in reversed(range(places))
        for nearest, end in ((floor, low), (ceil, high))
    }
    return ranges + [
        (value, 0.0)
        for value, fewer in shorter.items()
        if not low <= value <= high
        and least <= value <= most
        and abs(value - true) <= key.tolerance.allowance(scale, value, fewer)
    ]


def weights(entries: Mapping[str, Sequence[Entry]], marks: Mapping[str, float]) -> dict[str, int]:
    """Each box's weight: whole, as Moodle needs, and keeping the quantities' marks in proportion.

    >>> weights({"means": "xy", "matrix": "abc"}, {"means": 1, "matrix": 3})
    {'means': 1, 'matrix': 2}
    """
    unit = lcm(*map(len, entries.values()))
    whole = {name: round(100 * marks[name]) * unit // len(entries[name]) for name in entries}
    return {name: weight // gcd(*whole.values()) for name, weight in whole.items()}


def escaped(text: str) -> str:
    r"""
    >>> print(escaped(r"\(x_{1}\) #2"))
    &#92;(x_&#123;1&#125;&#92;) &#35;2
    """
    return text.translate(_RESERVED)


def _plain(value: float) -> str:
    """Moodle reads a key as a decimal with a point and an ASCII minus, and nothing else."""
    return f"{round(value, 6) + 0.0:f}".rstrip("0").rstrip(".")
