"""Whole runs of the workflow, from an empty folder and an empty cache."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measures import Row, best_of

NEW_STAKES = ("--config", "strategy={variants: {increasing_stakes: {stakes: [1, 2, 3, 4]}}}")


def workflow_runs(y: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        papers, everything = Path(scratch, "papers"), Path(scratch, "everything")
        yield Row("Cold run of the two papers", _run(papers, "strategy", "draws") / y, "Y", 90, 45)
        yield Row("Cold run of everything", _run(everything) / y, "Y", 180, 90)
        logs = "".join(log.read_text() for log in everything.glob("results/logs/**/*.log"))
        peak = max(map(int, re.findall(r"(\d+) MB at peak", logs)))
        yield Row(
            "Rerun with one variant's new stakes", _run(everything, *NEW_STAKES) / y, "Y", 35, 15
        )
        yield Row("Peak memory of any job", peak, "MB", 1500, 500)


def _run(folder: Path, *arguments: str) -> float:
    command = [sys.executable, "-m", "snakemake", "--cores=8", f"--directory={folder}", *arguments]
    environment = {**os.environ, "POKERLAB_CACHE": str(folder / "cache")}
    seconds, finished = best_of(
        1, lambda: subprocess.run(command, env=environment, capture_output=True, text=True)
    )
    if finished.returncode:
        raise SystemExit(finished.stderr)
    return seconds
