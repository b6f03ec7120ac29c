# Elie & Elie, "Chance and strategy in Poker".

STRATEGY = CONFIG.strategy
VARIANTS = STRATEGY.variants
EXACT = [name for name, variant in VARIANTS.items() if variant.has_exact_law]
UNCHANGED = STRATEGY.unchanged
JUDGED = [name for name in UNCHANGED if name not in EXACT]

POOL_SHARDS = CONFIG.shard_count(STRATEGY.games, work_per_shard=1_000_000)
POOL = "results/strategy/pools/{variant}.parquet"
# A lone shard is the pool itself, which spares a job and a copy.
POOL_PART = "{variant}" if POOL_SHARDS == 1 else "{variant}.{shard}"
POOL_SHARD = POOL if POOL_SHARDS == 1 else temp(f"results/strategy/shards/{POOL_PART}.parquet")
TALLY = f"results/strategy/tallies/{POOL_PART}.csv"


wildcard_constraints:
    variant="|".join(VARIANTS),


rule pool:
    """Play one variant's games in each reading and at every betting probability."""
    input:
        **if_outdated("pool"),
        arrays=rules.street_tables.output.arrays,
        own=lambda w: own_files(VARIANTS[w.variant].strategy_files),
    output:
        **({"pool": POOL_SHARD} if STRATEGY.keep_games else {}),
        tally=TALLY,
    log:
        f"results/logs/pool/{POOL_PART}.log",
    priority: 5
    resources:
        mem_mb=1000,
        runtime=10 + STRATEGY.games * len(STRATEGY.p) // POOL_SHARDS // 2_000_000,
    params:
        **step(
            "studies.strategy.pools:play_pools",
            name=lambda w: w.variant,
            variant=lambda w: VARIANTS[w.variant],
            p=lambda w: VARIANTS[w.variant].p_values(STRATEGY.p),
            games=STRATEGY.games,
            shard=shard_of(POOL_SHARDS),
        ),
    shell:
        RUN_STEP


if STRATEGY.keep_games and POOL_SHARDS > 1:

    rule merge_pool:
        """Join a variant's shards into one Parquet file."""
        input:
            **if_outdated("merge_pool"),
            shards=expand(rules.pool.output.pool, shard=range(POOL_SHARDS), allow_missing=True),
        output:
            pool=POOL,
        log:
            "results/logs/merge_pool/{variant}.log",
        resources:
            runtime=10 + STRATEGY.games * len(STRATEGY.p) // 5_000_000,
        params:
            **step("studies.strategy.pools:merge_shards"),
        shell:
            RUN_STEP


for variant in VARIANTS:

    rule:
        """One variant's pool."""
        name:
            f"pool_{variant}"
        input:
            expand(POOL if STRATEGY.keep_games else [], variant=variant),
            expand(TALLY, variant=variant, shard=range(POOL_SHARDS)),


rule action_sequences:
    """Enumerate all deals of a heads-up variant by Alice's four actions."""
    input:
        **if_outdated("action_sequences"),
        arrays=rules.street_tables.output.arrays,
        own=lambda w: own_files(VARIANTS[w.variant].strategy_files),
    output:
        table="results/strategy/sequences/{variant}.csv",
    log:
        "results/logs/action_sequences/{variant}.log",
    priority: 5
    params:
        **step(
            "studies.strategy.laws:variant_sequences",
            name=lambda w: w.variant,
            variant=lambda w: VARIANTS[w.variant],
            p=lambda w: VARIANTS[w.variant].own_p_values(STRATEGY.p),
        ),
    shell:
        RUN_STEP


rule strategy_summary:
    """Each variant's laws, sampled and exact, with their moments, deficit odds and games needed."""
    input:
        **if_outdated("strategy_summary"),
        tallies=expand(TALLY, variant=VARIANTS, shard=range(POOL_SHARDS)),
        sequences=expand(rules.action_sequences.output, variant=EXACT),
    output:
        laws="results/strategy/laws.csv",
        summary="results/strategy/summary.csv",
        deficit="results/strategy/deficit.csv",
        needed="results/strategy/games_needed.csv",
    log:
        "results/logs/strategy_summary.log",
    priority: 5
    params:
        **step(
            "studies.strategy.laws:variant_laws",
            "studies.strategy.laws:summarise",
            variants=VARIANTS,
            p=STRATEGY.p,
            horizons=STRATEGY.horizons,
        ),
    shell:
        RUN_STEP


rule knockout:
    """Solve the heads-up variants' knockout matches for each stack."""
    input:
        **if_outdated("knockout"),
        laws=rules.strategy_summary.output.laws,
    output:
        table="results/strategy/knockout.csv",
    log:
        "results/logs/knockout.log",
    priority: 5
    params:
        **step(
            "studies.strategy.laws:knockout_table",
            heads_up=[name for name, variant in VARIANTS.items() if variant.opponents == 1],
            stacks=STRATEGY.stacks,
        ),
    shell:
        RUN_STEP


rule judging_pool:
    """Estimate the four-player table, which has no exact law, under many sets of rules."""
    input:
        **if_outdated("judging_pool"),
        arrays=rules.street_tables.output.arrays,
    output:
        tally="results/strategy/judging/{variant}.csv",
        candidates="results/strategy/judging/{variant}/candidates.csv",
        summary="results/strategy/judging/{variant}/summary.csv",
        deficit="results/strategy/judging/{variant}/deficit.csv",
        needed="results/strategy/judging/{variant}/games_needed.csv",
    log:
        "results/logs/judging_pool/{variant}.log",
    priority: 5
    resources:
        mem_mb=1000,
        runtime=10 + STRATEGY.judging_games // 1_000_000,
    params:
        **step(
            "studies.strategy.four_players:estimate_table",
            name=lambda w: w.variant,
            variant=lambda w: VARIANTS[w.variant],
            p=lambda w: VARIANTS[w.variant].p_values(STRATEGY.p),
            games=STRATEGY.judging_games,
            horizons=STRATEGY.horizons,
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


rule strategy_ledger:
    """Solve Alon's game, infer the rules of the authors' program, and judge every printed value."""
    input:
        **if_outdated("strategy_ledger"),
        laws=rules.strategy_summary.output.laws,
        sequences=expand(
            rules.action_sequences.output, variant=[v for v in UNCHANGED if v in EXACT]
        ),
        judging=expand(rules.judging_pool.output.tally, variant=JUDGED),
        candidates=expand(rules.judging_pool.output.candidates, variant=JUDGED),
        hands=rules.street_tables.output.hands,
    output:
        **ledger_files("strategy"),
        alon="results/strategy/alon.csv",
        ranking="results/strategy/inferred_rules.csv",
        check="results/strategy/inferred_rules_check.csv",
        four_player_rules="results/strategy/four_player_rules.csv",
        printed_tables="results/strategy/printed_tables.csv",
    log:
        "results/logs/strategy_ledger.log",
    priority: 5
    params:
        **step(
            "studies.strategy.alon:alon_game",
            "studies.strategy.evidence.rule_search:infer_rules",
            "studies.strategy.evidence.ledger:strategy_ledger",
            games=STRATEGY.games,
            unchanged=UNCHANGED,
            seed=CONFIG.seed,
        ),
    shell:
        RUN_STEP


# The page walks through a game of the first of these.
WALKABLE = STRATEGY.walkable

if WALKABLE:

    rule example_game:
        """Pick one game from a pool, and work out Alice's thresholds in it."""
        input:
            **if_outdated("example_game"),
            pool=POOL.format(variant=WALKABLE[0]),
        output:
            table="results/strategy/example_game.csv",
        log:
            "results/logs/example_game.log",
        params:
            **step(
                "studies.strategy.pools:example_game",
                name=WALKABLE[0],
                game=VARIANTS[WALKABLE[0]].readings()["as_written"],
                p=min(VARIANTS[WALKABLE[0]].p_values(STRATEGY.p), key=lambda p: abs(p - 0.5)),
            ),
        shell:
            RUN_STEP


rule strategy_notebook:
    """Execute the paper's notebook."""
    input:
        **notebook_source("strategy"),
        hands=rules.street_tables.output.hands,
        preflop=[rules.street_tables.output.preflop, rules.preflop_equity.output.table],
        summary=rules.strategy_summary.output,
        knockout=rules.knockout.output,
        judging=expand(rules.judging_pool.output, variant=JUDGED),
        ledger=rules.strategy_ledger.output,
        pools=expand(POOL, variant=VARIANTS if STRATEGY.keep_games else []),
        example=rules.example_game.output if WALKABLE else [],
    output:
        **notebook_files(
            "strategy",
            "strategy_means",
            "preflop_map",
            *(["strategy_pool"] if STRATEGY.keep_games else []),
            *((f"deficit_{variant}", "deficit") for variant in VARIANTS),
        ),
    log:
        "results/logs/strategy_notebook.log",
    priority: 5
    params:
        **notebook_step("strategy", "preflop"),
    shell:
        RUN_STEP


rule strategy:
    """Reproduce Elie & Elie."""
    input:
        results_of(rules.strategy_notebook),
