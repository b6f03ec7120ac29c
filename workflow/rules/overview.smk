# What spans the studies: the ledger, the front page, the article and the snapshot under docs/.

from pokerlab.studies import STUDIES, printed_file

LEDGERS = [ledger_files(study) for study in CONFIG.studies if printed_file(study).exists()]
STUDY_RESULTS = [file for study in CONFIG.studies for file in getattr(rules, study).input]


rule ledger:
    """Gather the verdicts on every source."""
    input:
        **if_outdated("ledger"),
        parts=[files["table"] for files in LEDGERS],
        findings=[files["findings"] for files in LEDGERS],
        conclusions=[files["conclusion"] for files in LEDGERS],
    output:
        table="results/replication.csv",
        findings="results/findings.csv",
        conclusions="results/conclusions.csv",
    log:
        "results/logs/ledger.log",
    params:
        **step("ledger.findings:whole_ledger"),
    shell:
        RUN_STEP


rule overview_notebook:
    """Execute the front page."""
    input:
        **notebook_source("overview"),
        ledger=rules.ledger.output,
        solution=rules.equilibrium_tables.output if CONFIG.equilibrium else [],
        without_looking=rules.beyond_notebook.input.without_looking if CONFIG.beyond else [],
        real_hands=rules.real_play_stored.output if CONFIG.real_play else [],
    output:
        **notebook_files("overview", *(["skill_or_chance"] if CONFIG.equilibrium else [])),
    log:
        "results/logs/overview_notebook.log",
    params:
        **notebook_step("overview", "preflop", *STUDIES),
    shell:
        RUN_STEP


ARTICLE_TEXT = sorted(ROOT.glob("workflow/article/*.typ"))


rule article:
    """Typeset the replication as a paper, with the notebooks' own tables and figures."""
    input:
        **if_outdated("article"),
        step_source=sources(ARTICLE_TEXT),
        findings=rules.ledger.output.findings,
        conclusions=rules.ledger.output.conclusions,
        results=[
            file
            for file in (*STUDY_RESULTS, *rules.overview_notebook.output)
            if not file.endswith((".ipynb", ".html", ".png", ".parquet", ".npz"))
        ],
    output:
        article=reported("results/article.pdf", "article", "Overview"),
    log:
        "results/logs/article.log",
    params:
        **step(
            "pipeline.article:typeset",
            reads=ARTICLE_TEXT,
            untracked={"config": CONFIG.as_file(), "text": ARTICLE_TEXT},
            changed=changed_settings("seed", "preflop", *STUDIES),
            studies=CONFIG.studies,
        ),
    shell:
        RUN_STEP


rule snapshot:
    """Refresh the committed copies: the main results, and those that `pokerlab compare` reads."""
    input:
        **if_outdated("snapshot"),
        notebook=rules.overview_notebook.output.notebook,
        headline="figures/skill_or_chance.png",
        means="figures/strategy_means.png",
        studies=STUDY_RESULTS,
        shared=[*rules.street_tables.output, *rules.preflop_equity.output],
    output:
        reference="src/pokerlab/compare/published.json.xz",
        page="docs/results.md",
        headline="docs/figures/skill_or_chance.png",
        means="docs/figures/strategy_means.png",
    log:
        "results/logs/snapshot.log",
    params:
        **step("compare.snapshot:snapshot", "compare.runs:write_published"),
    shell:
        RUN_STEP


rule overview:
    """The front page and the ledger."""
    input:
        results_of(rules.overview_notebook),
