"""What a notebook imports: `open_run` to read a run's results, and `show` to display them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from pokerlab.pipeline.config import Config
from pokerlab.pipeline.records import checksum
from pokerlab.pipeline.versions import is_by_other_code
from pokerlab.present.exhibits import export_folder, say, show
from pokerlab.present.origin import Origin, origin_file
from pokerlab.present.references import bibliography
from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import read_table

__all__ = ["Run", "open_run", "references", "say", "show"]

_OTHER_VERSION = (
    "An earlier or edited version of pokerlab made these results. To bring them up to date, copy "
    "the run's folder, and there run `pokerlab run . --configfile results/run.json`."
)


@dataclass(frozen=True)
class Run:
    """The results behind one page, and the config that made them."""

    page: str
    results: Path
    origin: Origin
    config: Config

    @property
    def settings(self) -> Any:
        """The section of the config that has the page's name."""
        return getattr(self.config, self.page)

    def table(self, name: str) -> pd.DataFrame:
        """Read a CSV file under `results/`."""
        return read_table(self.path(name))

    def path(self, name: str) -> Path:
        """Find a file under `results/`."""
        path = self.results / name
        if not path.exists():
            raise InputError(f"{path} is missing. {_advice(self.page)}")
        if export_folder():
            self.origin.checksums[name] = checksum(path)
            self.origin.save(origin_file(self.results, self.page))
        elif self.origin.checksums.get(name) not in (None, checksum(path)):
            say(
                f"> **`results/{name}` has changed** since this page's settings were recorded, so "
                f"they may not describe it. {_advice(self.page)}"
            )
        return path


def open_run(page: str, folder: str | Path | None = None) -> Run:
    """Open the run in `folder`, or here, and say which it is. A `notebooks/` in it does as well."""
    start = Path(str(folder or ".")).expanduser().resolve()
    places = [start / "results"]
    if start.name == "notebooks":
        places += [start.parent, start.parent / "results"]
    for results in places:
        if origin_file(results, page).is_file():
            origin = Origin.load(origin_file(results, page))
            say(origin.as_markdown())
            if not export_folder() and is_by_other_code(results):
                say(f"> **Some cells may fail.** {_OTHER_VERSION}")
            return Run(page, results, origin, Config.checked(origin.config))
    if any(map(is_by_other_code, places)):
        raise InputError(f"this notebook cannot show {start}. {_OTHER_VERSION}")
    raise InputError(f"{start} holds no results for this notebook. {_advice(page)}")


def references(*keys: str) -> None:
    """List these entries of `present/references.bib`."""
    say("\n".join(f"- {entry}" for entry in bibliography(keys)))


def _advice(target: str) -> str:
    return f"Run `snakemake {target} --cores 8` in the run's folder."
