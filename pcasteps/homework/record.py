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
from pcasteps.data.loading import File, load
from pcasteps.errors import InputError, PcaStepsError
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.rosters.class_list import from_dict
from pcasteps.homework.rosters.students import Student
from pcasteps.homework.variants import Homework, Variant, homework_for
from pcasteps.messages import as_setting

FORMAT_VERSION = 2
FILE_NAME = "assignment.json"
# The keys that every file has had since format 1.
_OF_THE_EXERCISE = ("seed", "features", "size", "level", "case", "ask")
_OF_THE_CONVENTION = ("divisor", "center", "standardize", "sd", "sign", "flip")


def settings(homework: Homework) -> dict[str, Any]:
    """The keywords of `generate` that decide the variants and their marks."""
    plan = homework.plan._asdict()
    convention, tolerance = plan.pop("convention")._asdict(), str(homework.tolerance)
    marking = {"ask": dict(homework.asked), "tolerance": tolerance}
    return {"seed": homework.seed, **plan, **marking, **convention}


def as_dict(homework: Homework) -> dict[str, Any]:
    chosen = settings(homework)
    convention = {name: chosen.pop(name) for name in homework.plan.convention._fields}
    return {
        "format_version": FORMAT_VERSION,
        "title": homework.title,
        **chosen,
        "variables": list(homework.plan.sample().names),
        "convention": convention | {"flip": list(convention["flip"])},
        "documents": dict(homework.documents),
        **({"roster": homework.roster.as_dict()} if homework.roster else {}),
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
    try:
        record = json.loads(content)
        if record["format_version"] > FORMAT_VERSION:
            raise InputError("record.later_release")
        homework = _homework(record)
        if record["format_version"] > 1:
            _check_keys(record, as_dict(homework))
        return homework
    except PcaStepsError as error:
        cause = error.message.worded(as_setting).partition(". ")[0].rstrip(".")  # less its advice
        raise InputError("record.refused", file=name, cause=cause) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("record.damaged", file=name) from None


def _homework(record: dict[str, Any]) -> Homework:
    chosen = {name: record[name] for name in _OF_THE_EXERCISE}
    chosen |= {name: record["convention"][name] for name in _OF_THE_CONVENTION}
    homework = homework_for(chosen | {"tolerance": record.get("tolerance")})
    plan = homework.plan
    variants = [_variant(one, plan) for one in record["variants"]]
    if not 0 < len(variants) <= limits.VARIANTS:
        raise InputError("record.variants", count=len(variants))
    if len({variant.code for variant in variants}) < len(variants):
        raise InputError("record.same_code")
    if "roster" in record:
        homework = homework._replace(roster=from_dict(record["roster"]))
    documents = dict(record.get("documents", {}))
    return homework._replace(title=str(record["title"]), variants=variants, documents=documents)


def _check_keys(record: dict[str, Any], ours: dict[str, Any]) -> None:
    pairs = [(record, ours), (record["convention"], ours["convention"])]
    pairs.append((record.get("roster", {}), ours.get("roster", {})))
    for theirs, known in zip(record["variants"], ours["variants"], strict=True):
        pairs += [(theirs, known), (theirs["student"] or {}, known["student"] or {})]
    for theirs, known in pairs:
        if unknown := [key for key in theirs if key not in known and theirs[key] != ""]:
            raise InputError("record.unknown_key", key=unknown[0])


def _variant(record: dict[str, Any], plan: Plan) -> Variant:
    code, rows, student = record["code"], tuple(map(tuple, record["rows"])), record["student"]
    if not re.fullmatch("[A-Z0-9]{3,10}", code):
        raise InputError("record.bad_code")
    are_plain = all(re.fullmatch(r"-?[0-9]{1,6}(\.[0-9])?", cell) for row in rows for cell in row)
    if not are_plain or list(map(len, rows)) != [plan.features] * plan.size:
        raise InputError("record.bad_rows", code=code, plan=plan)
    has_left = record.get("left") is True
    if not student:
        return Variant(code, rows)
    who = student["id"], student["name"], student.get("email", ""), student.get("login", "")
    return Variant(code, rows, Student(*map(str, who)), has_left)
