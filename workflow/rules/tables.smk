# Tables that several studies share.


rule hand_frequencies:
    """Count every five-card and seven-card hand by category."""
    input:
        recipe=recipe("hand_frequencies", "cards.frequencies:hand_frequencies"),
    output:
        table="results/hands/frequencies.csv",
    log:
        "results/logs/hand_frequencies.log",
    conda:
        ENVIRONMENT
    params:
        files=named_files,
    shell:
        RUN_STEP
