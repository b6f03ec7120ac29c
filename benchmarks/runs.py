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
        _, peak = _usage(everything, "**")
        yield Row(
            "Rerun with one variant's new stakes", _run(everything, *NEW_STAKES) / y, "Y", 35, 15
        )
        yield Row("Peak memory of any job", peak, "MB", 1500, 500)


def larger_runs(y: float) -> Iterator[Row]:
    """Both papers at 1, 10 and 100 times their sizes, keeping every game."""
    for times in (1, 10, 100):
        sizes = f"strategy={{games: {30_000 * times}}}", f"draws={{hands: {5_000_000 * times}}}"
        with tempfile.TemporaryDirectory() as scratch:
            _run(Path(scratch), "strategy", "draws", "--config", *sizes)
            for rule in ("pool", "draws_deal"):
                seconds, peak = _usage(Path(scratch), rule)
                yield Row(
                    f"`{rule}` at {times} times: processor time of all jobs", seconds / y, "Y"
                )
                yield Row(f"`{rule}` at {times} times: peak memory", peak, "MB", 1500, 500)


def _usage(folder: Path, rule: str) -> tuple[float, int]:
    """The total processor seconds and the highest memory, from the logs of a rule's jobs."""
    logs = "".join(log.read_text() for log in folder.glob(f"results/logs/{rule}/*.log"))
    found = re.findall(r"([\d.]+) s of processor time, (\d+) MB", logs)
    return sum(float(seconds) for seconds, _ in found), max(int(peak) for _, peak in found)


def _run(folder: Path, *arguments: str) -> float:
    command = [sys.executable, "-m", "snakemake", "--cores=8", f"--directory={folder}", *arguments]
    environment = {**os.environ, "POKERLAB_CACHE": str(folder / "cache")}
    seconds, finished = best_of(
        1, lambda: subprocess.run(command, env=environment, capture_output=True, text=True)
    )
    if finished.returncode:
        raise SystemExit(finished.stderr)
    return seconds
