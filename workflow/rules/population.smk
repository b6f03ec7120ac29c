# Foote, "Loser Takes All".

from pokerlab.runtime.settings import READINGS
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES

POPULATION = CONFIG.population
DEATH, LEARNING = POPULATION.death, POPULATION.learning
IMITATION, MIXES = POPULATION.imitation, POPULATION.sweep

# The parts' rough sizes in hands, from which their jobs are sized.
RULE_SETS = len(READINGS) * len(RANDOM_KINDS)
TO_REMOVE_ONE = 3
A_LEARNING_RUN = sum(
    LEARNING.agents(stacks) * (TO_REMOVE_ONE if stacks == "carried" else LEARNING.epochs)
    for stacks in LEARNING.stacks
)
# A walk from the middle to either end, with a slight drift.
AN_IMITATION_RUN = IMITATION.agents * min(IMITATION.agents, 50) * len(IMITATION.encounters)
STARTS = len(RANDOM_KINDS) * len(STRATEGIES) * len(MIXES.shares)
HANDS = {
    "pairwise": 5 * POPULATION.pairwise.hands,  # Nine pairings, which share their deals.
    "death": RULE_SETS * DEATH.runs * sum(DEATH.sizes) * TO_REMOVE_ONE,
    "learning": RULE_SETS * len(LEARNING.information) * LEARNING.runs * A_LEARNING_RUN,
    "imitation": RULE_SETS * IMITATION.runs * AN_IMITATION_RUN,
    "sweep": STARTS * MIXES.runs * MIXES.agents * TO_REMOVE_ONE,
}
SHARDS = {part: CONFIG.shard_count(n, work_per_shard=500_000_000) for part, n in HANDS.items()}
TALLIES = "results/population/tallies/{part}.{shard}.csv"
# Each part's step, and the sections of the config that it takes beside the stakes.
PARTS = {
    "pairwise": ("pairwise:play_pairings", ["pairwise"]),
    "death": ("experiments:play_sizes", ["mix", "death"]),
    "learning": ("experiments:play_learning", ["mix", "learning"]),
    "imitation": ("experiments:play_imitation", ["imitation"]),
    "sweep": ("experiments:play_mixes", ["sweep"]),
}


for part, (function, sections) in PARTS.items():

    rule:
        """Run one shard of one part of the study."""
        name:
            f"population_{part}"
        input:
            **if_outdated(f"population_{part}"),
            preflop=rules.street_tables.output.preflop,
        output:
            tally=TALLIES.replace("{part}", part),
        log:
            f"results/logs/population_{part}/{{shard}}.log",
        # These two are longest, and share few kernels.
        priority: int(part in ("pairwise", "death"))
        # A short job is mostly start-up, during which a second core would idle.
        threads: min(8, 1 + HANDS[part] // SHARDS[part] // 100_000_000)
        resources:
            mem_mb=1000,
            runtime=10 + HANDS[part] // SHARDS[part] // 50_000_000,
        params:
            **step(
                f"studies.population.{function}",
                **{key: getattr(POPULATION, key) for key in ("stakes", *sections)},
                shard=shard_of(SHARDS[part]),
            ),
        shell:
            RUN_STEP


rule population_expected:
    """Work out the pairwise tables over all deals."""
    input:
        **if_outdated("population_expected"),
        preflop=rules.street_tables.output.preflop,
    output:
        table="results/population/expected.csv",
    log:
        "results/logs/population_expected.log",
    params:
        **step("studies.population.expected:expected_pairings", stakes=POPULATION.stakes),
    shell:
        RUN_STEP


rule population_tables:
    """Sum the shards into estimates, and judge the poster's numbers and claims by them."""
    input:
        **if_outdated("population_tables"),
        **{f"{p}_tallies": expand(TALLIES, part=p, shard=range(SHARDS[p])) for p in PARTS},
        preflop=rules.street_tables.output.preflop,
        expected=rules.population_expected.output.table,
    output:
        **ledger_files("population"),
        pairwise="results/population/pairwise.csv",
        death="results/population/death.csv",
        learning="results/population/learning.csv",
        imitation="results/population/imitation.csv",
        sweep="results/population/sweep.csv",
        claims="results/population/claims.csv",
        leaders="results/population/leaders.csv",
        information="results/population/information.csv",
        mix_effects="results/population/mix_effects.csv",
    log:
        "results/logs/population_tables.log",
    params:
        **step(
            "studies.population.conclusions:summarise",
            "studies.population.evidence:ledger",
            settings=POPULATION,
        ),
    shell:
        RUN_STEP


rule population_notebook:
    """Answer the poster's three questions."""
    input:
        **notebook_source("population"),
        tables=rules.population_tables.output,
        expected=rules.population_expected.output,
    output:
        **notebook_files(
            "population",
            "population_pairwise",
            "population_death",
            "population_learning",
            "population_sweep",
        ),
    log:
        "results/logs/population_notebook.log",
    params:
        **notebook_step("population"),
    shell:
        RUN_STEP


rule population:
    """Foote's population study."""
    input:
        results_of(rules.population_notebook),
