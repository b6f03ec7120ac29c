"""Decides from the records which jobs are out of date, and tells Snakemake and the user.

Snakemake trusts an output that it has no metadata on, as in a copied folder, and it cannot see an
edit. So each rule has one more input, an empty folder called the marker. It is `ancient` where the
records show the job to be up to date, and otherwise newer than the job's outputs.
"""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient, local

from pokerlab.pipeline.config import Config
from pokerlab.pipeline.records import EDITED, FOLDER, Plan, Results, plan_of, set_aside
from pokerlab.pipeline.versions import Status, record_run

_MARKER = FOLDER / "outdated"


class Run:
    """One run of Snakemake, given the Snakefile's `workflow` and `rules`."""

    def __init__(self, workflow: Any, rules: Any, config: Config) -> None:
        self._workflow, self._rules, self._config = workflow, rules, config
        self._watched: list[str] = []
        self._planned: dict[str, Plan] = {}
        self._is_recorded = False
        self._copies = set(EDITED.glob("*"))
        try:
            _MARKER.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            sys.exit(f"Error: cannot keep results in {Path.cwd()}: {error}")

    def marker_for(self, name: str) -> Callable[[Any], str]:
        """The input function that gives the marker to each job of the rule `name`."""
        self._watched.append(name)

        def marker(wildcards: Any) -> str:
            # A job on a cluster reads the workflow again, after all is decided.
            if self._workflow.is_main_process and self._is_outdated(name, dict(wildcards)):
                return local(str(_MARKER))
            return local(ancient(str(_MARKER)))

        return marker

    def _is_outdated(self, name: str, wildcards: dict[str, str]) -> bool:
        plan = plan_of(getattr(self._rules, name), wildcards)
        is_new, self._planned[plan.outputs[0]] = plan.outputs[0] not in self._planned, plan
        by_settings = any(trigger.name == "PARAMS" for trigger in self._workflow.rerun_triggers)
        outdated = not self._found.up_to_date(plan, by_settings=by_settings)
        outdated |= not self._forced.isdisjoint(plan.outputs)
        if outdated and is_new:
            _make_marker_newer_than(plan.outputs)
            if change := self._found.change_of_params(plan):  # Snakemake names only the marker.
                _say(f"{plan.outputs[0]}: Params have changed since last execution: {change}")
            if self._workflow.touch:
                self._found.accept(plan, wildcards)
        return outdated

    @cached_property
    def _forced(self) -> set[str]:
        """The files of each forced rule that only gathers them, for which Snakemake runs no job."""
        asked = self._workflow.dag_settings
        names = {*asked.forcerun, *(asked.targets if asked.forcetargets else ())}
        forced: set[str] = set()
        for rule in self._workflow.rules:
            if rule.name not in names or rule.output or not rule.norun:
                continue
            files = {str(file) for file in rule.input if not callable(file)}
            if any(file.endswith(".ipynb") for file in files):
                _say(
                    f"Forcing {rule.name} redoes nothing, since it only gathers results. "
                    f"`snakemake {rule.name} --forceall` redoes all that it needs, and "
                    "`--forcerun RULE` one of the rules in `snakemake --list-rules`."
                )
            else:
                forced |= files
        return forced

    @cached_property
    def _found(self) -> Results:
        """The results before any job starts. The first look also sets edited ones aside."""
        results, is_dry = Results(), self._workflow.dryrun
        results.put_dates_in_order(_touch_marker())
        for path in results.edited():
            if not self._workflow.touch:
                _say(f"{path} is damaged or was edited, and counts as not made.")
            if not is_dry and (copy := set_aside(Path(path))):
                self._copies.add(copy)
                _say(f"Your version of {path} is set aside as {copy}.")
        if not is_dry:
            atexit.register(self._record_without_hooks, Path.cwd(), FOLDER.stat().st_mtime_ns)
        return results

    def record(self, status: Status) -> None:
        """Write `run.json`, and say whether some results do not follow from this run's config."""
        self._is_recorded = True
        for copy in sorted(set(EDITED.glob("*")) - self._copies):
            _say(f"A job replaced a file that may hold your edits. It is set aside as {copy}.")
        rules = [getattr(self._rules, name) for name in self._watched]
        prefix = self._rules.street_tables.output[0].rpartition("results/")[0]  # A module's.
        outdated = [path for path in Results().outdated(rules) if path.startswith(prefix)]
        file = Path(prefix, "results/run.json")
        try:
            record_run(file, self._config, status, outdated)
        except OSError as error:
            sys.exit(f"Error: could not write {file}: {error}")
        if outdated and status != "unfinished":
            _say(
                f"{len(outdated)} files, such as {outdated[0]}, come from other settings or code "
                f"than this run's. {file} lists them."
            )

    def _record_without_hooks(self, folder: Path, since: int) -> None:
        """Write `run.json` at exit if a job ran but no hook did: `--no-hooks`, or a module."""
        with suppress(FileNotFoundError), chdir(folder):
            if not self._is_recorded and FOLDER.stat().st_mtime_ns != since:
                done = all(map(Results().up_to_date, self._planned.values()))
                self.record("finished" if done else "unfinished")

    def name_what_to_open(self) -> None:
        """Print where the front page and the article are, or else the pages that were asked for."""
        made = [Path(path) for plan in self._planned.values() for path in plan.outputs]
        pages = sorted(path for path in made if path.suffix == ".html" and path.exists())
        front = [page for page in pages if page.stem == "overview"]
        for page in front or pages:
            _say(f"Open {page.absolute()}, or {page.with_suffix('.ipynb').name} beside it")
        for article in (path for path in made if path.name == "article.pdf"):
            _say(f"Open {article.absolute()}")


def _touch_marker() -> int:
    """Touch it, and return the time in nanoseconds by its clock, which may be a file server's."""
    _MARKER.touch()
    return _MARKER.stat().st_mtime_ns


def _make_marker_newer_than(outputs: list[str]) -> None:
    """Touch the marker, and backdate outputs that came from a machine whose clock is ahead."""
    now = _touch_marker() / 1e9
    for path in filter(Path.is_file, map(Path, outputs)):
        if path.stat().st_mtime >= now:
            os.utime(path, (now - 2, now - 2))


def _say(message: str) -> None:
    print(message, file=sys.stderr)
