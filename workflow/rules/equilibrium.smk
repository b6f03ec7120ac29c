# Perfect play in Elie & Elie's game with a blind.

from pokerlab.runtime.cache import source_file

EQUILIBRIUM = CONFIG.equilibrium
SOLVER_SHARDS = CONFIG.shard_count(EQUILIBRIUM.flop_count, work_per_shard=25)
SOLVER_SETTINGS = dict(stakes=EQUILIBRIUM.stakes, flops=EQUILIBRIUM.flop_count, seed=CONFIG.seed)
SOLVING = not EQUILIBRIUM.is_stored
if SOLVING:
    SOLUTION_STEP = step(
        "studies.equilibrium.summary:summarise", gap=EQUILIBRIUM.flop_gap, **SOLVER_SETTINGS
    )
else:
    SOLUTION_STEP = step(
        "studies.equilibrium.stored_solution:stored_tables",
        reads=sorted(source_file("pokerlab.studies.equilibrium").parent.glob("stored/*")),
        stakes=EQUILIBRIUM.stakes,
        gap=EQUILIBRIUM.flop_gap,
    )


rule opening_range:
    """Learn which starting hands the free seat opens."""
    input:
        **if_outdated("opening_range"),
        arrays=rules.street_tables.output.arrays,
    output:
        opening="results/equilibrium/shards/range.csv",
    log:
        "results/logs/opening_range.log",
    priority: 5
    threads: 2
    resources:
        runtime=60,
    params:
        **step("studies.equilibrium.flops:opening_range", **SOLVER_SETTINGS),
    message:
        EQUILIBRIUM.forecast
    shell:
        RUN_STEP


rule solve_flops:
    """Solve one shard of the flops, and play the solution against each opponent there."""
    input:
        **if_outdated("solve_flops"),
        arrays=rules.street_tables.output.arrays,
        opening=rules.opening_range.output.opening,
    output:
        solved="results/equilibrium/shards/{shard}.npz",
    log:
        "results/logs/solve_flops/{shard}.log",
    priority: 5
    resources:
        runtime=10 + EQUILIBRIUM.flop_count // SOLVER_SHARDS,
    params:
        **step(
            "studies.equilibrium.flops:solve_flops",
            stakes=EQUILIBRIUM.stakes,
            flops=EQUILIBRIUM.flop_count,
            gap=EQUILIBRIUM.flop_gap,
            shard=shard_of(SOLVER_SHARDS),
        ),
    shell:
        RUN_STEP


rule equilibrium_tables:
    """Take the stored solution, or join the solved flops."""
    input:
        **if_outdated("equilibrium_tables"),
        solved=expand(rules.solve_flops.output, shard=range(SOLVER_SHARDS)) if SOLVING else [],
        opening=rules.opening_range.output if SOLVING else [],
    output:
        summary="results/equilibrium/summary.csv",
        opening="results/equilibrium/opening.csv",
        opponents="results/equilibrium/opponents.csv",
        by_flop="results/equilibrium/by_flop.csv",
    log:
        "results/logs/equilibrium_tables.log",
    priority: 5
    params:
        **SOLUTION_STEP,
    shell:
        RUN_STEP


rule example_flops:
    """Solve two flops afresh, and fail if this run's bounds exclude the stored ones."""
    input:
        **if_outdated("example_flops"),
        arrays=rules.street_tables.output.arrays,
        summary=rules.equilibrium_tables.output.summary,
        opening=rules.equilibrium_tables.output.opening,
        by_flop=rules.equilibrium_tables.output.by_flop,
    output:
        convergence="results/equilibrium/convergence.csv",
        betting="results/equilibrium/betting.csv",
    log:
        "results/logs/example_flops.log",
    priority: 5
    params:
        **step(
            "studies.equilibrium.stored_solution:check_summary",
            "studies.equilibrium.examples:example_flops",
            stakes=EQUILIBRIUM.stakes,
            iterations=EQUILIBRIUM.example_iterations,
        ),
    shell:
        RUN_STEP


rule equilibrium_notebook:
    """Execute the notebook."""
    input:
        **notebook_source("equilibrium"),
        equity=rules.street_tables.output.preflop,
        tables=rules.equilibrium_tables.output,
        examples=rules.example_flops.output,
    output:
        **notebook_files(
            "equilibrium",
            "equilibrium_gap",
            "equilibrium_range",
            "equilibrium_betting",
            "equilibrium_opponents",
        ),
    log:
        "results/logs/equilibrium_notebook.log",
    priority: 5
    params:
        **notebook_step("equilibrium"),
    shell:
        RUN_STEP


rule equilibrium:
    """Solve the game with a blind."""
    input:
        results_of(rules.equilibrium_notebook),
