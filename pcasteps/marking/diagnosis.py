"""Why an answer is wrong: the known mistakes that reproduce it, or else the check that it fails."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import degrees, hypot, pi
from typing import NamedTuple

from pcasteps.engine.quantities import quantity, sources
from pcasteps.engine.tolerance import LENGTH, Tolerance, last_place
from pcasteps.marking.answer import Answer
from pcasteps.marking.checks import Comparison, agreeing, is_perpendicular
from pcasteps.marking.mistakes.catalogue import EARLY_ROUNDING, Mistake
from pcasteps.marking.run import Run, Stopped

MOST_CANDIDATES = 3  # a longer list tells a student nothing
# One number, or one of the many ways of rounding, easily agrees by chance. It must be this many
# times nearer than the tolerance.
CLOSER = 5


class Suspect(NamedTuple):
    """A faulty run that gives the wrong answer `name`, and goes on from the student's values.

    A wrong direction fits some mistake too easily for that run to be `followed`.
    """

    mistake: Mistake
    name: str
    run: Run
    is_followed: bool = True

    def expects(self, answer: Answer, tolerance: Tolerance) -> bool:
        if self.mistake.is_a_slip and answer.quantity.stage in self.mistake.stages:
            return answer.name in self.run.own and self.run.own[answer.name].is_right
        return bool(agreeing(self.run, answer, tolerance))


def suspects(
    right: Run,
    answer: Answer,
    earned: Sequence[Answer],
    mistakes: Iterable[Mistake],
    tolerance: Tolerance,
) -> list[Suspect]:
    """Rerun with each faulty stage. A run must also agree with the answers that `earned` marks."""
    stage, known = answer.quantity.stage, right.known
    before = sources(stage, known)
    found = []
    for mistake in mistakes:
        # A value that the student wrote hides what came before it, but may be carried on coarsely.
        is_rounding = mistake is EARLY_ROUNDING
        reached = before if is_rounding else {stage} | before - known
        if answer.quantity.most == 1:  # a share alone says too little of any step before the last
            reached &= {stage, *answer.quantity.needs}
        stages = {quantity(name).stage for name in mistake.stages} & reached
        if not stages:
            continue
        is_easily_met = is_rounding or len(answer.values) == 1
        near = Tolerance(tolerance.percent / CLOSER) if is_easily_met else tolerance
        touched = [one for one in earned if _is_touched(one, stages, is_rounding)]
        for run in mistake.runs(right):
            is_given = agreeing(run, answer, near) and _is_as_long(run, answer)
            if is_given and all(agreeing(run, one, tolerance) for one in touched):
                found.append(Suspect(mistake, answer.name, run))
    return found


def _is_as_long(run: Run, answer: Answer) -> bool:
    """A run that has an entry for each point explains only an answer that has too."""
    if answer.quantity.has_free_sign or answer.quantity.axes[:1] in ((), ("point",)):
        return True
    length = 1 + max(at[0] for at in answer.at)
    is_usual = length <= run.problem.size or "coefficient" in answer.quantity.axes
    return is_usual or any(len(way) == length for way in run.redone(answer.name))


def _is_touched(answer: Answer, stages: set[str], is_rounding: bool) -> bool:
    """One vector can be right and the next not, and a value can be right until it is carried."""
    stage = answer.quantity.stage
    if stage in stages:
        return not (answer.quantity.is_vector or is_rounding)
    return bool(stages & sources(stage))


def likeliest(found: list[Suspect], later: Sequence[Answer], tolerance: Tolerance) -> list[Suspect]:
    """Those that best explain the later answers too, and of those the least vague."""
    if len(found) < 2:
        return found
    ranks = [
        (sum(not suspect.expects(answer, tolerance) for answer in later), suspect.mistake.is_vague)
        for suspect in found
    ]
    return [suspect for suspect, rank in zip(found, ranks, strict=True) if rank == min(ranks)]


def is_too_coarse(answer: Answer, nearest: Comparison) -> bool:
    """Whether each wrong entry is the right one, rounded to fewer places than the rule allows."""
    largest = max(map(abs, nearest.expected))

    def is_rounding(k: int) -> bool:
        if (places := answer.places[k]) is None:
            return False
        unit = 10.0**-places
        return unit < largest and abs(answer.values[k] - nearest.expected[k]) <= unit / 2

    wrong = range(len(answer.values)) if answer.quantity.is_vector else nearest.off
    return all(map(is_rounding, wrong))


def is_in_radians(answer: Answer, nearest: Comparison) -> bool:
    """Whether a wrong angle would be right in radians, give or take half a turn."""
    if answer.name != "angle" or not abs(answer.values[0]) <= 2 * pi:
        return False
    gap = degrees(answer.values[0]) - nearest.expected[0]
    return abs((gap + 90) % 180 - 90) <= nearest.allowed[0]


def failed_check(run: Run, answer: Answer, nearest: Comparison, tolerance: Tolerance) -> str | None:
    """A check that the student could have made on their own values, and that this answer fails."""
    values, size, quantity = answer.values, run.problem.size, answer.quantity
    rounding = sum(map(last_place, values, answer.places))
    with suppress(Stopped):
        if quantity.is_symmetric:
            entries = answer.entries
            is_symmetric = all(entries.get(at[::-1], x) == x for at, x in entries.items())
            return None if is_symmetric else "symmetry"
        if quantity.is_vector:
            space = run.redone(answer.name)[0] if run.redone(answer.name) else None
            if abs(hypot(*values) - 1) > LENGTH:
                return "length"
            if space and len(space.basis) > 1 and (nearest.angle or 0) <= tolerance.degrees:
                return None if is_perpendicular(run, space, answer, tolerance) else "perpendicular"
            return "direction"
        if (
            quantity.name == "eigenvalues"
            and len(values) == size
            and run.problem.true.problem.has_matrix
        ):
            trace = float(run["matrix"].trace())
            is_off = abs(sum(values) - trace) > rounding + tolerance.of(trace) / CLOSER
            return "trace" if is_off else "determinant"
        if quantity.name == "explained" and len(values) == size:
            return "whole" if abs(sum(values) - 1) > rounding + tolerance.of(1) else None
        if quantity.is_projected:
            return _failed_by_scores(run, answer, nearest, tolerance)
    return None


def _failed_by_scores(
    run: Run, answer: Answer, nearest: Comparison, tolerance: Tolerance
) -> str | None:
    unsigned = {name: own._replace(has_sign=False) for name, own in run.own.items()}
    if agreeing(Run(run.problem, run.stages, unsigned), answer, tolerance):
        return "score_signs"
    if "point" not in answer.quantity.axes:
        return None
    is_one_column = len(answer.values) == run.problem.n == len({point for point, _ in answer.at})
    is_centred = abs(sum(nearest.expected)) <= max(nearest.allowed)
    if is_one_column and is_centred and abs(sum(answer.values)) > sum(nearest.allowed):
        return "score_sum"
    return None
