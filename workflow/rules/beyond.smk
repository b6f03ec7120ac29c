# Beyond Elie & Elie: better strategies, opponents who think or adapt, rake, sweeps, larger tables.

from pokerlab.game.rules import DISTINCT_FLOPS, stakes_label
from pokerlab.studies.beyond.settings import strategy_files
from pokerlab.studies.strategy.settings import PAPER_VARIANTS

BEYOND = CONFIG.beyond
STAKES = {stakes_label(stakes): stakes for stakes in BEYOND.stakes}
# The variants as written. They are the paper's own when its study is left out.
GAMES = {
    name: variant.readings()["as_written"]
    for name, variant in (CONFIG.strategy.variants if CONFIG.strategy else PAPER_VARIANTS).items()
}
EXPLOITED = [name for name, game in GAMES.items() if game.is_enumerable]
PICTURED = [name for n, name in enumerate(EXPLOITED) if n == 0 or name not in PAPER_VARIANTS]
ALL_FLOPS = BEYOND.flops == "all"
FLOP_SHARDS = CONFIG.shard_count(
    DISTINCT_FLOPS if ALL_FLOPS else min(BEYOND.flops, DISTINCT_FLOPS), work_per_shard=250
)
# What a variant's job and its shards are both asked.
VARIANT_SETTINGS = dict(
    game=lambda w: GAMES[w.game],
    p=lambda w: BEYOND.p if GAMES[w.game].depends_on_p else (1.0,),
    flops=BEYOND.flops,
)
# Nothing is sampled in an exact game on all flops, so another seed reruns nothing.
SEEDS = {name: 0 if ALL_FLOPS and g.has_exact_law else CONFIG.seed for name, g in GAMES.items()}


wildcard_constraints:
    game="|".join(GAMES),


rule compare_strategies:
    """The exact mean of each of Alice's strategies, under one stake structure."""
    input:
        **if_outdated("compare_strategies"),
        arrays=rules.street_tables.output.arrays,
    output:
        table="results/beyond/strategies/{stakes}.csv",
        without_looking="results/beyond/without_looking/{stakes}.csv",
    log:
        "results/logs/compare_strategies/{stakes}.log",
    priority: 3
    params:
        **step(
            "studies.beyond.comparisons:compare_strategies",
            stakes=lambda w: STAKES[w.stakes],
            p=BEYOND.p,
        ),
    shell:
        RUN_STEP


rule skill_ladder:
    """Play duplicate deals against ever better opponents."""
    input:
        **if_outdated("skill_ladder"),
        arrays=rules.street_tables.output.arrays,
    output:
        table="results/beyond/ladder.csv",
    log:
        "results/logs/skill_ladder.log",
    resources:
        runtime=10 + BEYOND.games // 500_000,
    params:
        **step(
            "studies.beyond.comparisons:skill_ladder",
            stakes=BEYOND.stakes[0],
            noises=BEYOND.ladder_noise,
            games=BEYOND.games,
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


rule predominance:
    """Put a number on skill in each of the literature's ways, by opponent and rake."""
    input:
        **if_outdated("predominance"),
        arrays=rules.street_tables.output.arrays,
        ladder=rules.skill_ladder.output.table,
    output:
        table="results/beyond/predominance.csv",
    log:
        "results/logs/predominance.log",
    params:
        **step("studies.beyond.measures:predominance", stakes=BEYOND.stakes[0]),
    shell:
        RUN_STEP


rule table_sizes:
    """Play tables of two to ten."""
    input:
        **if_outdated("table_sizes"),
        arrays=rules.street_tables.output.arrays,
    output:
        table="results/beyond/table_sizes.csv",
    log:
        "results/logs/table_sizes.log",
    resources:
        runtime=10 + BEYOND.games // 500_000,
    params:
        **step(
            "studies.beyond.comparisons:table_sizes",
            stakes=BEYOND.stakes[0],
            most_players=BEYOND.most_players,
            games=BEYOND.games,
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


rule sweep:
    """Alice's prospects at every point of one grid of settings."""
    input:
        **if_outdated("sweep"),
        arrays=rules.street_tables.output.arrays,
        own=lambda w: own_files(strategy_files(BEYOND.sweeps[w.sweep])),
    output:
        table="results/beyond/sweeps/{sweep}.csv",
    log:
        "results/logs/sweep/{sweep}.log",
    resources:
        runtime=60 + BEYOND.games // 10_000,
    params:
        **step(
            "studies.beyond.comparisons:sweep_table",
            sweep=lambda w: BEYOND.sweeps[w.sweep],
            games=BEYOND.games,
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


rule exploit_flops:
    """Find Bob's best play against one variant's Alice on one shard of the flops."""
    input:
        **if_outdated("exploit_flops"),
        arrays=rules.street_tables.output.arrays,
        own=lambda w: own_files(GAMES[w.game].strategy_files),
    output:
        responses=temp("results/beyond/shards/{game}.{shard}.npz"),
    log:
        "results/logs/exploit_flops/{game}.{shard}.log",
    threads: 2
    params:
        **step(
            "studies.beyond.measures:response_shard",
            shard=shard_of(FLOP_SHARDS, lambda w: SEEDS[w.game]),
            **VARIANT_SETTINGS,
        ),
    shell:
        RUN_STEP


rule beyond_variant:
    """What Bob can win from one variant's Alice, her break-even rake, and the measures of skill."""
    input:
        **if_outdated("beyond_variant"),
        arrays=rules.street_tables.output.arrays,
        own=lambda w: own_files(GAMES[w.game].strategy_files),
        # A lone shard needs no job of its own.
        shards=lambda w: expand(
            rules.exploit_flops.output,
            game=w.game,
            shard=range(FLOP_SHARDS) if FLOP_SHARDS > 1 and w.game in EXPLOITED else [],
        ),
    output:
        exploitability="results/beyond/by_variant/{game}/exploitability.csv",
        preflop="results/beyond/by_variant/{game}/preflop.csv",
        flop="results/beyond/by_variant/{game}/flop.csv",
        break_even="results/beyond/by_variant/{game}/break_even_rake.csv",
        skill_measures="results/beyond/by_variant/{game}/skill_measures.csv",
    log:
        "results/logs/beyond_variant/{game}.log",
    priority: 4
    threads: 2 if FLOP_SHARDS == 1 and ALL_FLOPS else 1
    resources:
        runtime=20 + BEYOND.games // 500_000,
    params:
        **step(
            "studies.beyond.measures:study_variant",
            name=lambda w: w.game,
            games=lambda w: 0 if GAMES[w.game].has_exact_law else BEYOND.games,
            seed=lambda w: SEEDS[w.game],
            **VARIANT_SETTINGS,
        ),
    shell:
        RUN_STEP


rule beyond_variants:
    """Join the variants' rows."""
    input:
        **if_outdated("beyond_variants"),
        exploitability=expand(rules.beyond_variant.output.exploitability, game=GAMES),
        break_even=expand(rules.beyond_variant.output.break_even, game=GAMES),
        skill_measures=expand(rules.beyond_variant.output.skill_measures, game=GAMES),
    output:
        exploitability="results/beyond/exploitability.csv",
        break_even="results/beyond/break_even_rake.csv",
        skill_measures="results/beyond/skill_measures.csv",
    log:
        "results/logs/beyond_variants.log",
    priority: 4
    params:
        **step(),
    shell:
        RUN_STEP


rule beyond_notebook:
    """Execute the notebook."""
    input:
        **notebook_source("beyond"),
        strategies=expand(rules.compare_strategies.output.table, stakes=STAKES),
        without_looking=expand(rules.compare_strategies.output.without_looking, stakes=STAKES),
        predominance=rules.predominance.output,
        ladder=rules.skill_ladder.output,
        sizes=rules.table_sizes.output,
        variants=rules.beyond_variants.output,
        sweeps=expand(rules.sweep.output, sweep=BEYOND.sweeps),
        exploits=expand(rules.beyond_variant.output, game=PICTURED),
    output:
        **notebook_files(
            "beyond",
            "beyond_strategies",
            "beyond_ladder",
            "beyond_table_sizes",
            "beyond_skill_share",
            *((f"beyond_sweep_{sweep}", "beyond_sweep") for sweep in BEYOND.sweeps),
            *((f"beyond_exploit_{game}", "beyond_exploit") for game in PICTURED),
        ),
    log:
        "results/logs/beyond_notebook.log",
    priority: 4
    params:
        **notebook_step("beyond", "strategy.variants"),
    shell:
        RUN_STEP


rule beyond:
    """Go beyond Elie & Elie."""
    input:
        results_of(rules.beyond_notebook),
