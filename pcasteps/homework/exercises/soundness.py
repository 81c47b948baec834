"""Whether an exercise has answers that don't hang on how a student rounds."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from pcasteps.engine.floats import Floats
from pcasteps.engine.quantities import quantity, sources
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.tasks import REBUILT

Flags = NDArray[np.bool_]

NOISE = 1e-7  # in numbers of our own choosing
ZERO = 1e-12  # as a share of the largest, in anyone's numbers
APART = 1.15  # the least ratio of two eigenvalues that are not nearly tied
CLEAR_SHARE, CLEAR_OF_THE_MEAN, CLEAR_ENTRY = 0.02, 0.05, 0.02


def kept(values: Floats, plan: Plan) -> NDArray[np.int64]:
    """How many components each row of eigenvalues keeps, or 0 where the plan sets no limit."""
    if plan.keep == "kaiser":
        return np.asarray((values > values.mean(axis=1, keepdims=True)).sum(axis=1))
    if plan.keep:
        return np.asarray((_cumulative(values) < float(plan.share)).sum(axis=1) + 1)
    return np.full(len(values), plan.components or 0)


def has_a_clear_choice(values: Floats, plan: Plan, asked: Collection[str]) -> Flags:
    """No share or eigenvalue is near the rule's boundary, and what is rebuilt loses something."""
    if not plan.keep:
        return np.ones(len(values), dtype=bool)
    if plan.keep == "kaiser":
        gaps = abs(values / values.mean(axis=1, keepdims=True) - 1) - CLEAR_OF_THE_MEAN
    else:
        gaps = abs(_cumulative(values) - float(plan.share)) - CLEAR_SHARE
    most = plan.features - any(name in REBUILT for name in asked)
    return np.asarray((gaps > -NOISE).all(axis=1) & (kept(values, plan) <= most))


def has_no_near_tie(values: Floats, plan: Plan, asked: Collection[str]) -> Flags:
    """Each eigenvalue that is asked about, or whose vector is, stands apart from the next."""
    are_apart = values[:, :-1] > APART * values[:, 1:] + ZERO * values[:, :1]
    matter = _vectors_used(values, plan, asked)[:, :-1] | ("eigenvalues" in asked)
    return np.asarray((are_apart | ~matter).all(axis=1))


def has_clear_signs(values: Floats, vectors: Floats, plan: Plan, asked: Collection[str]) -> Flags:
    """The entry that the sign rule looks at is not nearly 0, nor nearly as small as another."""
    sizes = abs(vectors)
    if plan.convention.sign == "largest":
        gaps = sizes.max(axis=2, keepdims=True) - sizes
        are_clear = ((gaps < ZERO) | (gaps > CLEAR_ENTRY)).all(axis=2)
    else:
        first = (sizes > ZERO).argmax(axis=2)[:, :, None]
        are_clear = np.take_along_axis(sizes, first, axis=2)[:, :, 0] > CLEAR_ENTRY
    return np.asarray((are_clear | ~_vectors_used(values, plan, asked)).all(axis=1))


def suits_the_story(matrices: Floats, plan: Plan) -> Flags:
    return np.asarray((matrices > -NOISE).all(axis=(1, 2)) | (not plan.story.rise_together))


def _cumulative(values: Floats) -> Floats:
    """All but the last, which is always 1."""
    return np.asarray(values.cumsum(axis=1)[:, :-1] / values.sum(axis=1, keepdims=True))


def _vectors_used(values: Floats, plan: Plan, asked: Collection[str]) -> Flags:
    """For each exercise and component, whether an answer depends on it or on a later one."""
    reach = np.zeros(len(values), dtype=np.int64)
    for row in map(quantity, asked):
        if row.component is not None:
            reach = np.maximum(reach, row.component + 1)
        elif "component" in row.axes and "vectors" in sources(row.stage):
            reach = np.maximum(reach, 1 if row.first_is_enough else plan.features)
        elif "vectors" in sources(row.stage):
            reach = np.maximum(reach, kept(values, plan).clip(1))
    return np.arange(plan.features) < reach[:, None]
