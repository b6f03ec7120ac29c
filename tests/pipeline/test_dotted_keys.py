import pytest
from snakemake.cli import parse_config

from pokerlab import InputError
from pokerlab.cli.run import snakemake_command


def test_dotted_keys_reach_snakemake_as_sections(tmp_path):
    settings = ["strategy.variants.a.stakes=1,2,4,8", "strategy.p=[1, 0.5]", "seed=3"]
    assert parse_config(snakemake_command(tmp_path, ["--config", *settings])[-3:]) == {
        "strategy": {"variants": {"a": {"stakes": "1,2,4,8"}}, "p": ["1", "0.5"]},
        "seed": 3,
    }


def test_a_key_without_a_value_is_refused(tmp_path):
    with pytest.raises(InputError, match="KEY=VALUE"):
        snakemake_command(tmp_path, ["--config", "seed"])
