"""What kind of exercise a teacher wants, checked before any is looked for."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pcasteps.answers.from_options import read_posing, read_requests
from pcasteps.data.columns import variable_names
from pcasteps.engine.posing import convention_for, pose
from pcasteps.engine.problem import Convention, Problem
from pcasteps.errors import OptionError
from pcasteps.homework.exercises.exercise import Cells, Exercise, numbers, written
from pcasteps.homework.exercises.story import Scale, Story
from pcasteps.messages import Message, Words
from pcasteps.options import ConventionKeywords, only
from pcasteps.working.rational import Rational

if TYPE_CHECKING:
    from pcasteps.homework.exercises.statement import Statement

NAMES = {2: ("x", "y"), 3: ("x", "y", "z")}
MOST_POINTS = 20
MOST_PRINTED = 500  # of a teacher's own points, on one sheet
USUAL_EIGENVALUES, MOST_EIGENVALUES = 5, 10


class Plan(NamedTuple):
    """`features` counts the variables and `size` the points, of which there may be none.

    `own` is the teacher's own problem, or the table that each variant takes its rows from. It has
    no `level` and no `start`. `project` and `along` are the same for everyone, and `draws` names
    those of "means", "project" and "along" that each variant has for itself.
    """

    convention: Convention
    features: int = 2
    size: int = 5
    level: str | None = "easy"
    case: str | None = None
    start: str | None = "points"
    names: Cells = ()
    components: int | None = None
    keep: str | None = None
    project: Cells = ()
    along: Cells = ()
    own: Exercise | None = None
    story: Story = Story()
    draws: frozenset[str] = frozenset()

    @property
    def divisor(self) -> int:
        return self.convention.divisor_for(self.size)

    @property
    def has_whole_eigenvalues(self) -> bool:
        """A special case is found in whole numbers, and then scaled to its level."""
        return self.level == "easy" or bool(self.case)

    @property
    def is_fixed(self) -> bool:
        """Whether there is only one problem, the teacher's own."""
        return bool(self.own and self.size >= len(self.own.rows))

    @property
    def scales(self) -> list[Scale]:
        """Of each variable, if the values are ours to choose and the story gives their ranges."""
        return [] if self.own else self.story.scales(self.convention.standardize)

    @property
    def share(self) -> Rational:
        """That the kept components must reach, if that is the rule."""
        is_a_share = self.keep and self.keep != "kaiser"
        return numbers([str(self.keep)[:-1]])[0] / 100 if is_a_share else None

    def problem(self, exercise: Exercise, source: Words = "") -> Problem:
        """The problem that this plan sets on an exercise."""
        names = self.names or (() if self.own else NAMES.get(self.features, ()))
        data = exercise.data(names, source)
        requests = {
            "components": self.components,
            "keep": self.share,
            "by_kaiser": self.keep == "kaiser",
            "new_point": numbers(exercise.project or self.project) or None,
            "along": numbers(exercise.along or self.along) or None,
        }
        if data and not exercise.given:
            problem = pose(data, self.convention._asdict(), **requests)
        else:
            typed = {"given": exercise.given, "names": names, "decimal": exercise.decimal}
            options = {name: one or None for name, one in typed.items()} | self.convention._asdict()
            posing = read_posing(data, options, requests)
            problem = posing.pose(posing.question.givens)
        if len(self.story.variables) != problem.size:
            return problem
        names = tuple(one.in_full for one in self.story.variables)
        sums = problem.sums and problem.sums._replace(names=names)
        return problem._replace(given=problem.given._replace(names=names), sums=sums)

    def sample(self) -> Problem:
        """A problem of this kind, for where the numbers don't matter."""
        if self.own and self.is_fixed:
            return self.problem(self.own, Message("objects.data"))
        if self.size:
            exercise = Exercise(tuple((str(i),) * self.features for i in range(self.size)))
        else:
            from pcasteps.homework.exercises.starts import specimen  # it builds on this module

            exercise = specimen(self)
        drawn: Any = dict.fromkeys(self.draws - {"means"}, ("1",) * self.features)
        return self.problem(exercise._replace(**drawn))

    def as_dict(self) -> dict[str, Any]:
        """For a document in JSON: what the statement says that is the same for everyone."""
        shared = Exercise(project=self.project, along=self.along).as_dict()
        told = {"components": self.components, "keep": self.keep} | shared
        told |= {"story": self.story.as_dict()} if any(self.story) else {}
        return {"variables": list(self.sample().names)} | {k: v for k, v in told.items() if v}

    def statement(self, exercise: Exercise, problem: Problem) -> "Statement":
        """For the templates: all that a student is told."""
        from pcasteps.homework.exercises.statement import statement_of

        return statement_of(self, exercise, problem)


def plan_for(options: Mapping[str, Any], own: Exercise | None, story: Story) -> Plan:
    """The plan with its defaults filled in, if there can be such an exercise.

    >>> plan = plan_for({"standardize": True}, None, Story())
    >>> plan.level, plan.convention.divisor
    ('hard', 'n-1')
    """
    conventions, requests = only(options, ConventionKeywords), read_requests(options)
    if (own.rows or own.sums) if own else options.get("start", "points") == "points":
        convention = convention_for(conventions)
    else:  # what the options mean depends on what is given, so `pose` checks them
        convention = Convention(divisor=None)._replace(**conventions)
    share = requests["keep"]
    keep = "kaiser" if requests["by_kaiser"] else None
    plan = Plan(
        convention,
        names=options.get("names", ()),
        components=requests["components"],
        keep=keep if share is None else f"{written([100 * share])[0]}%",
        project=written(requests["new_point"] or ()),
        along=written(requests["along"] or ()),
        own=own,
        story=story,
    )
    plan = _of_ones_own(plan, own, options) if own else _generated(plan, options)
    if story.variables and len(story.variables) != plan.features:
        raise OptionError("stories.other_count", count=len(story.variables), features=plan.features)
    theirs = [name.casefold() for name in plan.names]
    for j, variable in enumerate(story.variables):
        if {variable.name.casefold(), variable.in_full.casefold()} & {
            *theirs[:j],
            *theirs[j + 1 :],
        }:
            raise OptionError("stories.other_order", name=variable.name)
    plan.sample()  # posing any data checks the components that are flipped
    return plan


def _generated(plan: Plan, options: Mapping[str, Any]) -> Plan:
    start, standardize = options.get("start", "points"), plan.convention.standardize
    usual = USUAL_EIGENVALUES if start == "eigenvalues" else 2
    features = options.get("features", len(plan.names or plan.story.variables) or usual)
    plan = plan._replace(
        features=features,
        size=options.get("size", plan.size) if start == "points" else 0,
        level=options.get("level", "hard" if standardize else "easy"),
        case=options.get("case"),
        start=start,
        names=plan.names and variable_names([""] * features, plan.names),
    )
    most = MOST_EIGENVALUES if start == "eigenvalues" else max(NAMES)
    if not 2 <= features <= most:
        raise OptionError("homework.features", features=features, start=start, most=most)
    for name in {"points": (), "matrix": ("size",)}.get(start, ("size", "case")):
        if name in options:
            raise OptionError("options.conflict", one=(name,), other=("start", start))
    if start == "points" and not plan.features < plan.size <= MOST_POINTS:
        raise OptionError("homework.size", plan=plan, most=MOST_POINTS)
    if standardize and plan.level != "hard":
        raise OptionError("homework.level_of_correlations", level=plan.level)
    if standardize and plan.case == "repeated":
        raise OptionError("homework.repeated_correlations")
    return plan


def _of_ones_own(plan: Plan, own: Exercise, options: Mapping[str, Any]) -> Plan:
    whole = plan._replace(size=len(own.rows), level=None, start=None)
    problem = whole.sample()
    plan = whole._replace(features=problem.size, size=options.get("size", whole.size))
    unusable = [name for name in ("level", "case", "start") if name in options]
    if unusable or options.get("features", plan.features) != plan.features:
        raise OptionError("homework.not_for_ones_own", name=[*unusable, "features"][0])
    if plan.size != whole.size:
        if own.given or not own.rows:
            raise OptionError("homework.no_rows_to_share")
        most = min(whole.size - 1, MOST_PRINTED)
        if not plan.features < plan.size <= most:
            raise OptionError("homework.size_of_a_sample", plan=plan, rows=whole.size, most=most)
    if plan.size > MOST_PRINTED:
        raise OptionError("homework.too_long_to_print", rows=plan.size, most=MOST_PRINTED)
    return plan
