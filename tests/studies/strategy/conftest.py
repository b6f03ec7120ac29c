import pandas as pd
import pytest

from pokerlab.cards.frequencies import hand_frequencies
from pokerlab.deals.tables import stored_arrays
from pokerlab.studies.strategy.alon import alon_game
from pokerlab.studies.strategy.evidence import paper
from pokerlab.studies.strategy.evidence.ledger import strategy_ledger
from pokerlab.studies.strategy.evidence.rule_search import infer_rules
from pokerlab.studies.strategy.four_players import estimate_table
from pokerlab.studies.strategy.settings import PAPER_VARIANTS

P = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


@pytest.fixture(scope="session")
def search(paper_sequences):
    return infer_rules(paper_sequences)


@pytest.fixture(scope="session")
def four_players():
    variant = PAPER_VARIANTS["four_players"]
    return estimate_table(stored_arrays(), "four_players", variant, P, 300_000, (50,), seed=1)


@pytest.fixture(scope="session")
def judge(paper_results, paper_sequences, search, four_players):
    given = {
        "laws": paper_results,
        "sequences": paper_sequences,
        "judging": four_players["tally"],
        "candidates": four_players["candidates"],
        "hands": hand_frequencies(),
        "alon": alon_game(1000, seed=1)["alon"],
        "check": search["check"],
        "unchanged": list(PAPER_VARIANTS),
    }

    def judged(**changed):
        made = strategy_ledger(**given | changed)
        return made | {"table": made["table"].set_index("item")}

    return judged


@pytest.fixture(scope="session")
def judged(judge):
    return judge()


@pytest.fixture
def falsify(tmp_path, monkeypatch):
    def print_instead(values):
        table = pd.read_csv(paper.PRINTED, dtype=str, index_col="item")
        table.loc[list(values), "printed"] = list(values.values())
        table.to_csv(tmp_path / "printed.csv")
        monkeypatch.setattr(paper, "PRINTED", tmp_path / "printed.csv")

    return print_instead
