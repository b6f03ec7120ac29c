# Real play: a simulated field, public hands, and the user's own.

from pokerlab.runtime.cache import source_file
from pokerlab.studies.real_play.sources import PUBLIC, parts_of

SOURCE_PATHS = CONFIG.real_play.paths
DOWNLOADS = {name for name, path in SOURCE_PATHS.items() if not path and name in PUBLIC}
REAL_PLAY_STORED = sorted(source_file("pokerlab.studies.real_play").parent.glob("stored/*"))


rule real_play_download:
    """Fetch a public set of hands into the cache. It runs here: a compute node may be offline."""
    input:
        **if_outdated("real_play_download"),
    output:
        credit="results/real_play/sources/{source}/credit.txt",
    log:
        "results/logs/real_play_download/{source}.log",
    wildcard_constraints:
        source="|".join(PUBLIC),
    localrule: True
    params:
        **step("studies.real_play.sources:download", source=lambda w: w.source),
    shell:
        # The progress bar goes to the terminal.
        RUN_STEP.replace("2>&1", "")


rule real_play_source:
    """Read or simulate one source, remove what luck can be removed, and rate its players."""
    input:
        **if_outdated("real_play_source"),
        own=lambda w: own_files(parts_of(SOURCE_PATHS[w.source])),
        credit=lambda w: expand(rules.real_play_download.output, source={w.source} & DOWNLOADS),
    output:
        summary="results/real_play/sources/{source}/summary.csv",
        players="results/real_play/sources/{source}/players.csv",
        fields="results/real_play/sources/{source}/fields.csv",
        fifths="results/real_play/sources/{source}/fifths.csv",
        skipped="results/real_play/sources/{source}/skipped.csv",
        curves="results/real_play/sources/{source}/curves.csv",
        odds="results/real_play/sources/{source}/odds.csv",
    log:
        "results/logs/real_play_source/{source}.log",
    wildcard_constraints:
        source="|".join(SOURCE_PATHS),
    params:
        **step(
            "studies.real_play.study:analyse_source",
            source=lambda w: w.source,
            path=lambda w: SOURCE_PATHS[w.source],
            options=lambda w: CONFIG.real_play.tables.get(w.source),
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


rule real_play_tables:
    """Put all sources into one table of each kind."""
    input:
        **if_outdated("real_play_tables"),
        summary=expand(rules.real_play_source.output.summary, source=SOURCE_PATHS),
        players=expand(rules.real_play_source.output.players, source=SOURCE_PATHS),
        fields=expand(rules.real_play_source.output.fields, source=SOURCE_PATHS),
    output:
        summary="results/real_play/summary.csv",
        players="results/real_play/players.csv",
        fields="results/real_play/fields.csv",
    log:
        "results/logs/real_play_tables.log",
    params:
        **step(),
    shell:
        RUN_STEP


rule real_play_remade:
    """Cut this run's results on the public hands down to the tables that are stored."""
    input:
        **if_outdated("real_play_remade"),
        **{
            kind: [f"results/real_play/sources/{name}/{kind}.csv" for name in sorted(DOWNLOADS)]
            for kind in ("summary", "fields", "fifths", "players", "curves")
        },
    output:
        remade=directory("results/real_play/remade"),
    log:
        "results/logs/real_play_remade.log",
    params:
        **step("studies.real_play.tables:remake", seed=CONFIG.seed),
    shell:
        RUN_STEP


rule real_play_stored:
    """Check the stored results on the public hands, against this run's too if it has them."""
    input:
        **if_outdated("real_play_stored"),
        remade=rules.real_play_remade.output if DOWNLOADS else [],
    output:
        summary="results/real_play/stored/summary.csv",
        fields="results/real_play/stored/fields.csv",
        fifths="results/real_play/stored/fifths.csv",
        players="results/real_play/stored/players.csv",
        curve="results/real_play/stored/curve.csv",
        made="results/real_play/stored/made.json",
    log:
        "results/logs/real_play_stored.log",
    params:
        **step("studies.real_play.tables:checked_tables", reads=REAL_PLAY_STORED),
    shell:
        RUN_STEP


rule real_play_notebook:
    """Execute the notebook on the stored results, and on every source."""
    input:
        **notebook_source("real_play"),
        stored=rules.real_play_stored.output,
        tables=rules.real_play_tables.output,
        sources=expand(rules.real_play_source.output, source=SOURCE_PATHS),
    output:
        **notebook_files(
            "real_play",
            "real_play_stored_fifths",
            "real_play_stored_pluribus",
            "real_play_fifths",
            *(["real_play_shrinking"] if SOURCE_PATHS.get("simulated", "") is None else []),
            *(
                (f"real_play_{kind}_{source}", f"real_play_{kind}")
                for source in SOURCE_PATHS
                for kind in ("winnings", "players", "odds")
            ),
        ),
    log:
        "results/logs/real_play_notebook.log",
    params:
        **notebook_step("real_play"),
    shell:
        RUN_STEP


rule real_play:
    """Real play: how much of a record is luck, and can the sample tell?"""
    input:
        results_of(rules.real_play_notebook),
