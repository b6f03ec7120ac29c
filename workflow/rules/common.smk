# The vocabulary that every rule file shares. docs/architecture.md explains it.

import os
import sys
from pathlib import Path

ROOT = Path(str(workflow.current_basedir)).parents[1]
# A `statistics.py` in the run folder must not be imported, here or by a job.
sys.path.sort(key=lambda entry: Path(entry).resolve() == ROOT.resolve())
os.environ["PYTHONSAFEPATH"] = "1"

from pokerlab.pipeline.config import load_config, read_config_word
from pokerlab.pipeline.params import step
from pokerlab.pipeline.records import as_input, unlisted_files
from pokerlab.pipeline.run import Run
from pokerlab.runtime import InputError
from pokerlab.studies import STUDIES, title

# The interpreter by its full path, for an environment that is not activated.
os.environ["POKERLAB_PYTHON"] = sys.executable
# The call goes through a pipe, because thousands of shards would not fit in an argument.
RUN_STEP = (
    'printf %s {params.step_call:q} | "$POKERLAB_PYTHON" -m pokerlab.pipeline.step {threads}'
    " > {log:q} 2>&1"
)


envvars:
    "POKERLAB_PYTHON",
    "PYTHONSAFEPATH",


wildcard_constraints:
    shard=r"\d+",


def validated_config(defaults):
    """We read `--configfile` and `--config` again, because Snakemake lets ambiguity through."""
    given = workflow.config_settings
    try:
        if config != given.overwrite_config:
            return load_config([defaults], config)
        overrides = map(read_config_word, given.config_args or ())
        return load_config([defaults, *given.configfiles], *overrides)
    except InputError as error:
        print(f"Error in the config:\n{error}", file=sys.stderr)
        sys.exit(2)


def if_outdated(name):
    """An input that reruns a job of the rule `name` if its record is out of date."""
    return {"step_check": RUN.marker_for(name)}


def shard_of(shards, seed=lambda wildcards: CONFIG.seed):
    """The setting that a step takes as a `Shard`, from the job's wildcard of that name."""
    return lambda w: {"seed": seed(w), "number": int(getattr(w, "shard", 0)), "out_of": shards}


def own_files(paths):
    """A user's files as inputs, whose content counts and whose dates do not."""
    return [local(ancient(as_input(str(p)))) for p in paths if p and os.path.exists(p)]


def files_to_archive(wildcards):
    """`--archive` packs only what some rule has as an input."""
    return [local(ancient(path)) for path in unlisted_files()]


def ledger_files(study):
    """The outputs of the step that judges a source."""
    return {
        "table": f"results/ledger/{study}.csv",
        "findings": f"results/ledger/findings/{study}.csv",
        "conclusion": f"results/ledger/conclusions/{study}.csv",
    }
