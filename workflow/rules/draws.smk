# Teplitz & Kling, "Validating a frequently used poker-playing heuristic by means of Monte Carlo
# simulation".

DRAWS_SHARDS = CONFIG.shard_count(CONFIG.draws.hands, work_per_shard=200_000_000)


rule draws_exact:
    """Enumerate every deal under each reading of the draws, and tabulate the rule's error."""
    input:
        **if_outdated("draws_exact"),
    output:
        readings="results/draws/readings.csv",
        rule_errors="results/draws/rule_errors.csv",
        table_sizes="results/draws/table_sizes.csv",
    log:
        "results/logs/draws_exact.log",
    params:
        **step("studies.draws.enumeration:exact_tables", players=CONFIG.draws.players),
    shell:
        RUN_STEP


rule draws_deal:
    """Deal one shard of the tables, and tally the player's draws."""
    input:
        **if_outdated("draws_deal"),
    output:
        tally="results/draws/tallies/{shard}.csv",
    log:
        "results/logs/draws_deal/{shard}.log",
    resources:
        mem_mb=500,
        runtime=20,
    params:
        **step(
            "studies.draws.simulation:simulate",
            hands=CONFIG.draws.hands,
            players=CONFIG.draws.players,
            shard=shard_of(DRAWS_SHARDS),
        ),
    shell:
        RUN_STEP


rule draws_summary:
    """Set the simulated metrics beside the exact ones, and judge the paper's numbers."""
    input:
        **if_outdated("draws_summary"),
        tallies=expand(rules.draws_deal.output, shard=range(DRAWS_SHARDS)),
        readings=rules.draws_exact.output.readings,
    output:
        **ledger_files("draws"),
        summary="results/draws/summary.csv",
        convergence="results/draws/convergence.csv",
    log:
        "results/logs/draws_summary.log",
    params:
        **step(
            "studies.draws.summary:summarise",
            "studies.draws.evidence:ledger",
            players=CONFIG.draws.players,
        ),
    shell:
        RUN_STEP


rule draws_notebook:
    """Execute the notebook on the rule of four."""
    input:
        **notebook_source("draws"),
        exact=rules.draws_exact.output,
        sampled=rules.draws_summary.output,
    output:
        **notebook_files(
            "draws", "draws_exact_and_sampled", "draws_convergence", "draws_rule_error"
        ),
    log:
        "results/logs/draws_notebook.log",
    params:
        **notebook_step("draws"),
    shell:
        RUN_STEP


rule draws:
    """Teplitz & Kling: how good is the rule of four?"""
    input:
        results_of(rules.draws_notebook),
