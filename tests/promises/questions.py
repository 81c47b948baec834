"""Seeded questions: the awkward cases, with random things given and random things asked."""

import random
from decimal import Decimal

from tests.promises.cases import Case, numbers, random_case, typed
from tests.promises.checking import KEYS
from tests.promises.true_entries import true_entry
from tests.promises.truth import Truth, fraction, mp

ANSWERS = KEYS | dict.fromkeys(("v1", "formulas", "meaning"), "eigenvectors")
FIRST_ENTRIES = {
    (): "trace determinant condition_number total mean_eigenvalue lost storage_saved slope"
    " intercept angle squared_error",
    (0,): "sds singular_values explained cumulative constants",
    (-1,): "eigenvalues",
    (0, 1): "matrix covariance",
    (0, 0): "centred standardized v1 formulas meaning score_covariance loadings"
    " correlations variable_contributions variable_cos2 scores contributions cos2 reconstruction"
    " residuals",
}
# Each name that can be asked for, with its answer and an entry that must be settled.
ASKS = {
    name: (ANSWERS.get(name, name), at)
    for at, names in FIRST_ENTRIES.items()
    for name in names.split()
}
BASES = {
    2: ["3,-4 4,3", "1,1 -1,1", "0,2 5,0", "1,2 2,-1"],
    3: ["1,1,1 1,-1,0 1,1,-2", "2,1,2 -2,2,1 1,2,-2", "0,-1,1 1,0,0 0,1,1"],
    4: ["1,1,1,1 1,-1,1,-1 1,1,-1,-1 1,-1,-1,1", "1,2,0,0 0,0,1,1 2,-1,0,0 0,0,-1,1"],
}
OF_THE_DATA = ("divisor", "center", "sd", "method", "flip", "components", "project")
PASSED_BY_GRAM = ("covariance", "matrix", "trace", "determinant")


def random_question(seed, shape="random", size=2, kind=None):
    rng = random.Random(f"question {seed} {shape} {size}")
    kind = kind or rng.choice(list(KINDS))
    digits = rng.choice([None] * 8 + list(range(11)))
    case = random_case(seed, shape, size, None if kind == "solved" else "points", digits=digits)
    return _with_asks(rng, KINDS[kind](rng, case))


def _solved(rng, case):
    routes = [None] * 3 + ["power"] + ["svd", "gram"] * (case.given == "points")
    route = rng.choice(routes)
    refused = {"gram": ("exact", "method", "style"), "power": ("exact",)}.get(route, ())
    return case._replace(options=_without(case, refused) | ({"route": route} if route else {}))


def _with_pairs(rng, case):
    """The points or their matrix, with some of its own eigenpairs, rounded."""
    if rng.random() < 0.5:
        case = _as_matrix(rng, case)
    truth = Truth(case)
    case = case._replace(options=_without(case, ("flip",)))
    while True:  # rounding may leave less than nothing for the eigenvalues that are not given
        made = case._replace(stated=case.stated | _pairs(rng, truth, may_skip=True))
        given = mp.fsum(map(mp.mpf, made.stated.get("eigenvalues", ())))
        is_all = len(made.stated.get("eigenvalues", ())) == truth.size
        if is_all or (given <= truth.total and min(Truth(made).eigenvalues) >= 0):
            return made


def _as_matrix(rng, case):
    truth = Truth(case._replace(options=_without(case, ("center", "sd"))))
    is_scaled, options = "standardize" in case.options, _without(case, OF_THE_DATA)
    places = _places(rng, max(map(max, truth.matrix)))
    stated = {"R" if is_scaled else "S": [_written(row, places) for row in truth.matrix]}
    if is_scaled and rng.random() < 0.7:
        stated["sd"] = [_written([sd], _places(rng, sd))[0] for sd in truth.units]
    if rng.random() < 0.5:
        stated["mean"] = typed(numbers(rng, truth.size, 1))[0]
    made = Case(case.rows, options, "withheld", stated)
    is_possible = min(Truth(made).eigenvalues) >= 0  # rounding may have spoilt it
    return made if is_possible else case


def _matrix_and_more(rng, case):
    case = _as_matrix(rng, case)
    truth, size = Truth(case), len(case.rows[0])
    if rng.random() < 0.5 and truth.eigenvalues[-1] > truth.eigenvalues[0] / 10:
        weak = _written([rng.uniform(-0.1, 0.1) for _ in range(size)], 2)
        case = case._replace(stated=case.stated | {"supplementary": weak})
    return _with_scores(rng, case) if case.given == "withheld" and rng.random() < 0.7 else case


def _no_matrix(rng, case):
    """Eigenvalues or singular values, some or all, and perhaps eigenvectors and scores."""
    truth = Truth(case._replace(options=_without(case, ("sd",))))
    size, options = truth.size, _without(case, OF_THE_DATA)
    stated = _pairs(rng, truth) | {"p": str(size)}
    if size in BASES and "standardize" not in options and rng.random() < 0.3:
        stated = {name: value for name, value in stated.items() if name[0] != "v"}
        basis = [vector.split(",") for vector in rng.choice(BASES[size]).split()]
        for k, vector in enumerate(basis[: rng.randint(1, size)], 1):
            root = rng.choice(["", f"/sqrt({sum(int(x) ** 2 for x in vector)})"])
            stated[f"v{k}"] = [x + root for x in vector]
    values = stated.get("eigenvalues", [])
    rest = truth.total - mp.fsum(map(mp.mpf, values))
    has_room = len(values) < size and rest > truth.total / 20
    if "standardize" in options:
        if not has_room and len(values) < size:
            del options["standardize"]
        elif rng.random() < 0.5:
            stated["sd"] = [str(rng.randint(2, 30)) for _ in range(size)]
    elif values and has_room and rng.random() < 0.8:
        places, is_open = _places(rng, truth.total) + 1, "v1" not in stated and rng.random() < 0.5
        if is_open or rng.random() < 0.5:
            stated["total"] = _written([truth.total], places)[0]
        else:
            stated["variances"] = _written([row[j] for j, row in enumerate(truth.matrix)], places)
        if is_open:
            del stated["p"]
            return Case([["0"] * (len(values) + 1)], options, "withheld", stated)
    elif values and rng.random() < 0.4:
        stated["singular values"] = stated.pop("eigenvalues")
    if rng.random() < 0.4:
        stated["mean"] = typed(numbers(rng, size, 1))[0]
    return _with_scores(rng, Case(case.rows, options, "withheld", stated))


def _with_scores(rng, case):
    stated, options, size = dict(case.stated), dict(case.options), len(case.rows[0])
    count = rng.randint(1, 5)
    if rng.random() < 0.5:
        width = rng.choice([size, rng.randint(1 + (count > 1), size)])  # a column is read as a row
        stated["scores"] = typed(numbers(rng, width, count))
    if rng.random() < 0.5:
        stated["n"] = str(max(2, count) + rng.choice([0, 0, 10]))
        options["divisor"] = rng.choice(["n", "n-1", "none"])
    return case._replace(stated=stated, options=options)


def _pairs(rng, truth, may_skip=False):
    """The leading ones, in any order. With a matrix they `may_skip` some."""
    size = truth.size
    count = rng.choice([size, size, size - 1, rng.randint(1, size)])
    order = rng.sample(range(size if may_skip else count), count)
    stated, vectors = {}, rng.choice([0, count, count, rng.randint(0, count)])
    if not vectors or rng.random() < 0.8:
        places = _places(rng, truth.eigenvalues[0])
        stated["eigenvalues"] = _written([truth.eigenvalues[k] for k in order], places)
        if not any(map(float, stated["eigenvalues"])):
            return _pairs(rng, truth, may_skip)
    elif not may_skip:
        order.sort()
    for number, k in enumerate(order[:vectors], 1):
        stretch = rng.choice([1, 1, 1, -1, -1, 7])
        stated[f"v{number}"] = _written(
            [stretch * x for x in truth.eigenvectors[k]], rng.randint(2, 5)
        )
    return stated


def _with_asks(rng, case):
    size, options = len(case.rows[0]), _without(case, ("components", "project"))
    point = "({})".format
    requests = {
        "keep": rng.choice(["kaiser", "kaiser", "50%", "80%", "90%", "99.9%", "100%", "2/3"]),
        "components": rng.randint(1, size - Truth(case).is_open),
        "project": point(",".join(typed(numbers(rng, size, 1))[0])),
        "along": point(",".join(["1", *typed(numbers(rng, size - 1, 1))[0]])),
    }
    for name, value in requests.items():
        trial = options | {name: value}
        is_refused = {"keep", "components"} <= {*trial} or (name, options.get("route")) == (
            "along",
            "gram",
        )
        if rng.random() < 0.3 and not is_refused and _can_be_met(case._replace(options=trial)):
            options = trial
    case = case._replace(options=options)
    truth = Truth(case)
    possible = [name for name in ASKS if _can_be_asked(case, truth, name)]
    if not possible:
        return case._replace(
            options=options | {"ask": "storage_saved", "divisor": "n"},
            stated=case.stated | {"n": "9"},
        )
    if truth.has_matrix and rng.random() < 0.15:
        return case
    ask = rng.sample(possible, min(len(possible), rng.choice([1, 2, 3, 6])))
    ask += ["formulas"] * ({*ask} <= {"meaning", "v1"})  # or there may be no line to redo
    return case._replace(options=options | {"ask": ",".join(ask)})


def _can_be_met(case):
    truth, options = Truth(case), case.options
    if mp.isnan(truth.kept):
        return False
    needed = [("variance_along", ())] * ("along" in options)
    if "project" in options:
        needed += [("new_point_scores", (0,))]
        needed += [("new_point_distance", ())] * bool({"keep", "components"} & {*options})
    return all(_is_settled(truth, *entry) for entry in needed)


def _can_be_asked(case, truth, name):
    options, has_rows = case.options, bool(truth.scores)
    is_scaled = "standardize" in options or "R" in case.stated
    is_centred = options.get("center", True)
    conditions = {
        "centred": truth.points and is_centred,
        "standardized": has_rows and is_scaled,
        "covariance": is_scaled,
        "sds": is_scaled or not truth.has_data,
        "residuals": truth.points,
        "constants": truth.is_centred,
        **dict.fromkeys(("correlations", "variable_cos2"), is_centred),
        **dict.fromkeys(("slope", "intercept", "angle"), truth.size == 2 and not truth.is_open),
        **dict.fromkeys(("scores", "contributions", "cos2", "reconstruction"), has_rows),
    }
    if options.get("route") == "gram" and name in PASSED_BY_GRAM:
        return False
    return conditions.get(name, True) and _is_settled(truth, *ASKS[name])


def _is_settled(truth, quantity, at):
    value = true_entry(truth, quantity, at)
    return truth.is_solved if value is None else not mp.isnan(value)


def _without(case, names):
    return {name: value for name, value in case.options.items() if name not in names}


def _places(rng, size):
    """Enough for three to five figures of a value of this size."""
    return max(1, rng.randint(2, 4) - int(mp.floor(mp.log10(size))))


def _written(values, places):
    units = (round(fraction(mp.mpf(value)) * 10**places) for value in values)
    return [f"{Decimal(f'{whole}e-{places}'):f}" for whole in units]


KINDS = {
    "solved": _solved,
    "with pairs": _with_pairs,
    "matrix and more": _matrix_and_more,
    "no matrix": _no_matrix,
}
