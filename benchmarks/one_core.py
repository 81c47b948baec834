"""`generate` on one core, in CPU time, which another load on the machine changes little.

PCASTEPS_RELEASE names the `pcasteps` command of release 0.1.0. Without it, PDFs have no yardstick.
"""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.timing import IMPORT, PCASTEPS, Measure, run

FORMATS = ("markdown", "latex", "html", "text", "json", "moodle", "pdf")


def measures(folder: Path) -> Iterator[Measure]:
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [min(cores)])
        try:
            yield from _measures(folder / "out")
        finally:
            os.sched_setaffinity(0, cores)


def _measures(out: Path) -> Iterator[Measure]:
    def fresh(command: Sequence[Any]) -> tuple[float, float]:
        shutil.rmtree(out, ignore_errors=True)
        return run(command, is_cpu=True)

    def in_turns(ours: Sequence[Any], other: Sequence[Any], runs: int) -> list[float]:
        """Our time, its ratio to the other's, and our memory."""
        pairs = [(fresh(ours), fresh(other)) for _ in range(runs)]
        rows = [(seconds, seconds / theirs, memory) for (seconds, memory), (theirs, _) in pairs]
        return list(map(median, zip(*rows, strict=True)))

    def generate(count: int, format: str, *more: str) -> list[Any]:
        return ["generate", "-o", out, "--seed", 1, "--count", count, "--format", format, *more]

    seconds, ratio, memory = in_turns([*PCASTEPS, *generate(200, "moodle")], IMPORT, runs=7)
    yield Measure("200 for Moodle", seconds, f"{ratio:.2f}× the import", "≤ 3×", memory)
    if release := os.environ.get("PCASTEPS_RELEASE"):
        for name, more in (("in three files", ()), ("a file for each student", ("--per-student",))):
            pdfs = generate(200, "pdf", *more)
            seconds, ratio, memory = in_turns([*PCASTEPS, *pdfs], [release, *pdfs], runs=3)
            yield Measure(f"200 as PDF, {name}", seconds, f"{ratio:.2f}× 0.1.0", "≤ 0.5×", memory)
    for format in FORMATS:
        seconds, memory = fresh([*PCASTEPS, *generate(10_000, format)])
        yield Measure(f"10,000 as {format}", seconds, "", "≤ 500 MB", memory)
