"""Generating and grading, each as a whole command."""

import csv
import json
import os
import random
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pcasteps
from benchmarks.timing import Measure, command


def measures(folder: Path) -> Iterator[Measure]:
    # Run again on one folder, generate would skip the search, so the folder is cleared each time.
    out = folder / "out"

    def fresh(name: str, arguments: Sequence[Any], target: float = 0, runs: int = 1) -> Measure:
        taken = []
        for _ in range(runs):
            shutil.rmtree(out, ignore_errors=True)
            taken.append(command(name, [*arguments, "-o", out], target, runs=1))
        return sorted(taken, key=lambda measure: float(measure.ratio.partition("×")[0]))[runs // 2]

    moodle = ["generate", "--format", "moodle", "--count"]
    yield (small := fresh("generate, 200 for Moodle", [*moodle, 200], 4.5, runs=7))
    yield _against(fresh("the same, 2,000", [*moodle, 2000]), small)
    yield fresh("the same, 10,000", [*moodle, 10_000])
    yield fresh("200 for Moodle, 3 variables", [*moodle, 200, "--features", 3], runs=3)
    yield fresh("200 sheets, solutions and keys", ["generate", "--count", 200], runs=3)
    yield fresh("the same, 30 as PDF", ["generate", "--count", 30, "--format", "pdf"])
    grading = ["grade", *_class(folder, 1000)]
    yield (small := fresh("grade, 1,000 students", grading, runs=3))
    yield _against(fresh("the same, 10,000", ["grade", *_class(folder, 10_000)]), small)
    if sys.platform == "linux":  # elsewhere, everything above has had one core
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [min(cores)])
        try:
            yield fresh("on one core: grade 1,000", grading, 12, runs=5)
        finally:
            os.sched_setaffinity(0, cores)


def _against(large: Measure, small: Measure) -> Measure:
    ratio = f"{large.seconds / small.seconds:.1f}× a tenth as many"
    return large._replace(ratio=ratio, target="≤ 11×")


def _class(folder: Path, count: int) -> list[Path]:
    """A fresh assignment and its responses. A third make a known mistake, and a sixth a slip."""
    assignment = pcasteps.generate(count=count, divisor="n-1")
    record, responses = folder / f"{count}.json", folder / f"{count}.csv"
    record.write_text(json.dumps(assignment.to_dict()))
    rows = [["student", "variant", *assignment.asked]]
    for k, key in enumerate(assignment.key().to_dict()["variants"]):
        answers = key["answers"]
        if k % 3 == 0:
            answers |= random.choice(key["wrong_answers"])["values"]
        elif k % 6 == 1:
            slipped = random.choice(list(answers.values()))
            slipped[0] = f"{float(slipped[0]) * 0.7:.3f}"
        a, b, c = answers["matrix"]
        answers["matrix"] = [f"[{a} {b}; {b} {c}]"]
        rows.append([f"s{k}", key["code"], *map(", ".join, answers.values())])
    with responses.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return [record, responses]
