"""`assignment.json`. It holds the data itself, so that every later release can grade it.

The format grows by keys. A new key has a default, under which a file that lacks it means what it
did. It goes at the top if it bears on the questions or the marks, in a variant or its `student` if
it is theirs, and in `documents` if it changes only how things are shown. A key that this release
doesn't write is refused, since to pass over it could give a wrong mark, and a rerun would drop it.
"""

import json
import re
from typing import Any

from pcasteps import limits
from pcasteps.errors import InputError, PcaStepsError
from pcasteps.exercises.homework import Homework, Variant, asked_for
from pcasteps.exercises.plan import Plan, plan_for
from pcasteps.reading.asked import read_tolerance
from pcasteps.reading.files import File, load
from pcasteps.reading.quoting import quoted
from pcasteps.reading.roster import Student

FORMAT_VERSION = 2
FILE_NAME = "assignment.json"
CONVENTIONS = ("divisor", "center", "standardize", "sd", "sign", "flip")


def settings(homework: Homework) -> dict[str, Any]:
    """The keywords of `generate` that decide the variants and their marks."""
    plan = homework.plan
    return {
        "seed": homework.seed,
        "features": plan.features,
        "size": plan.size,
        "level": plan.level,
        "case": plan.case,
        "ask": dict(homework.asked),
        "tolerance": f"{homework.tolerance:g}%",
    } | {name: getattr(plan.convention, name) for name in CONVENTIONS}


def as_dict(homework: Homework) -> dict[str, Any]:
    chosen = settings(homework)
    convention = {name: chosen.pop(name) for name in CONVENTIONS}
    return {
        "format_version": FORMAT_VERSION,
        "title": homework.title,
        **chosen,
        "variables": list(homework.plan.sample().names),
        "convention": convention | {"flip": list(convention["flip"])},
        "documents": dict(homework.documents),
        "variants": [
            {
                "code": variant.code,
                "student": variant.student and variant.student.as_dict(),
                "rows": list(map(list, variant.rows)),
            }
            | ({"left": True} if variant.has_left else {})
            for variant in homework.variants
        ],
    }


def as_text(homework: Homework) -> str:
    """JSON with a line for each setting and each variant."""
    record = as_dict(homework)
    variants = ",\n".join(f"  {json.dumps(one)}" for one in record.pop("variants"))
    lines = "".join(f' "{name}": {json.dumps(value)},\n' for name, value in record.items())
    return f'{{\n{lines} "variants": [\n{variants}\n ]\n}}\n'


def read_record(file: File) -> Homework:
    name, content = load(file)
    advice = f"Use the {FILE_NAME} that generate wrote."
    try:
        record = json.loads(content)
        if record["format_version"] > FORMAT_VERSION:
            raise InputError("it was written by a later release of pcasteps")
        homework = _homework(record)
        if record["format_version"] > 1:
            _check_keys(record, as_dict(homework))
        return homework
    except PcaStepsError as error:
        cause = str(error).partition(". ")[0].removeprefix("--").rstrip(".")  # a key, not an option
        raise InputError(f"{name}: {cause}. {advice}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name}: damaged, or not an assignment. {advice}") from None


def _homework(record: dict[str, Any]) -> Homework:
    convention = {name: record["convention"][name] for name in CONVENTIONS}
    plan = plan_for(*(record[name] for name in ("features", "size", "level", "case")), **convention)
    variants = [_variant(one, plan) for one in record["variants"]]
    if not 0 < len(variants) <= limits.VARIANTS:
        raise InputError(f"it has {len(variants):,} variants")
    if len({variant.code for variant in variants}) < len(variants):
        raise InputError("two variants have the same code")
    asked = asked_for(plan, record["ask"])
    # Format 1 has neither of these.
    tolerance, documents = read_tolerance(record.get("tolerance")), record.get("documents", {})
    seed, title = str(record["seed"]), str(record["title"])
    return Homework(plan, asked, seed, title, variants, tolerance, dict(documents))


def _check_keys(record: dict[str, Any], ours: dict[str, Any]) -> None:
    pairs = [(record, ours), (record["convention"], ours["convention"])]
    for theirs, known in zip(record["variants"], ours["variants"], strict=True):
        pairs += [(theirs, known), (theirs["student"] or {}, known["student"] or {})]
    for theirs, known in pairs:
        if unknown := [key for key in theirs if key not in known and theirs[key] != ""]:
            raise InputError(f"{quoted(unknown[0])} is a key of a later release, or is misspelt")


def _variant(record: dict[str, Any], plan: Plan) -> Variant:
    code, rows, student = record["code"], tuple(map(tuple, record["rows"])), record["student"]
    if not re.fullmatch("[A-Z0-9]{3,10}", code):
        raise InputError("a variant's code is not 3 to 10 capitals and digits")
    are_plain = all(re.fullmatch(r"-?[0-9]{1,6}(\.[0-9])?", cell) for row in rows for cell in row)
    if not are_plain or list(map(len, rows)) != [plan.features] * plan.size:
        raise InputError(f"variant {code} has not {plan.size} rows of {plan.features} numbers")
    has_left = record.get("left") is True
    if not student:
        return Variant(code, rows)
    who = student["id"], student["name"], student.get("email", ""), student.get("login", "")
    return Variant(code, rows, Student(*map(str, who)), has_left)
