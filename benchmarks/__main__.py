"""Prints the benchmarks as a Markdown table. `--kernels` leaves out the runs of the workflow."""

import math
import os
import sys

from benchmarks.kernels import equities, evaluators, studies, yardstick
from benchmarks.measures import Row
from benchmarks.runs import workflow_runs
from pokerlab.base.numbers import significant


def line(row: Row) -> str:
    targets = [
        "" if target is None else f"{target:,}: {'met' if row.reaches(target) else 'missed'}"
        for target in (row.must, row.aim)
    ]
    return f"| {row.work} | {significant(row.measured)} {row.unit} | {' | '.join(targets)} |"


def main() -> None:
    if hasattr(os, "sched_setaffinity"):  # The targets are for two cores.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| Work | Measured | Must reach | Aim |\n|---|---|---|---|")
    y = math.inf
    groups = [evaluators, equities, studies, *([] if "--kernels" in sys.argv else [workflow_runs])]
    for group in groups:
        y = min(y, yardstick())
        for row in group(y):
            print(line(row), flush=True)
    print(f"\nY = {y:.2f} s")


if __name__ == "__main__":
    main()
