from snakemake.utils import min_version

min_version("9.10")


include: "workflow/rules/common.smk"


# config/config.yaml, with --configfile and --config laid over it.
CONFIG = validated_config(ROOT / "config" / "config.yaml", config)


include: "workflow/rules/tables.smk"


for study in CONFIG.studies:

    include: f"workflow/rules/{study}.smk"


rule all:
    """Every study."""
    default_target: True
    input:
        [getattr(rules, study).input for study in CONFIG.studies],
