import pandas as pd
import pytest

from pokerlab.deals.streets import Street
from pokerlab.game.exact import exact_law
from pokerlab.game.rules import Game
from pokerlab.studies.strategy.evidence import paper
from pokerlab.studies.strategy.evidence.rule_search import infer_rules, laws_under
from pokerlab.studies.strategy.settings import PAPER_VARIANTS
from pokerlab.studies.strategy.variants import RANDOM_STREETS

HEADS_UP = [name for name, variant in PAPER_VARIANTS.items() if variant.has_exact_law]


def test_the_inferred_settings_are_the_winners_of_the_search(search):
    ranking = search["ranking"]
    winners = ranking[ranking["rank"] == 1]
    assert winners["variant"].tolist() == HEADS_UP
    for winner in winners.itertuples():
        inferred = PAPER_VARIANTS[winner.variant].as_computed
        always = {"preflop", "flop", "turn", "river"} - set(winner.bob_random_on.split())
        assert (always, winner.ties) == (set(inferred.opponents_always_bet), inferred.ties)
        assert (winner.neither_bets, winner.bob_alone_passes) == ("play_on", "his_chips")
    assert winners[["fits", "as_computed"]].all(axis=None)
    assert not ranking.loc[ranking["as_written"], "fits"].any()


def test_the_winners_predict_the_values_of_p_that_they_did_not_see(search):
    check = search["check"]
    assert check["rule_sets"].tolist() == [15 * 4 * 5 * 2] * 4
    assert check["indistinguishable"].tolist() == [3, 3, 1, 1]
    assert check["held_out_values"].tolist() == [12] * 4
    assert check["values_always_inside"].tolist() == [12, 12, 12, 9]


@pytest.mark.parametrize("name", HEADS_UP)
def test_the_games_own_rules_give_its_exact_law(paper_sequences, name):
    for reading, game in PAPER_VARIANTS[name].readings().items():
        hers = paper_sequences.query(f"variant == {name!r} and reading == {reading!r}")
        random = tuple(s for s in Street if str(s) not in game.opponents_always_bet)
        winnings, laws = laws_under(hers, game.stakes, [0.7], "play_on", "his_chips")
        found, law = laws[RANDOM_STREETS.index(random), 0], exact_law(hers, game, 0.7)
        assert winnings[found > 0] == pytest.approx(law.winnings)
        assert found[found > 0] == pytest.approx(law.probabilities, rel=1e-12)


@pytest.mark.parametrize(
    ("actions", "neither_bets", "bob_alone_passes", "ending"),
    [
        ("BBBB", "play_on", "his_chips", 1),
        ("BBBB", "play_on", "whole_pot", 2),
        ("BBBB", "play_on", "pot_and_stake", 4),
        ("BBBB", "play_on", "nothing", 0),
        ("BBBB", "play_on", "play_on", 1 + 4 + 8),
        ("BcBB", "play_on", "his_chips", 1 + 4 + 8),
        ("BcBB", "no_exchange", "his_chips", 0),
        ("BcBB", "alice_loses", "his_chips", -1),
        ("BcBB", "bob_loses", "his_chips", 1),
    ],
)
def test_what_each_rule_pays_when_bob_passes_on_the_flop(
    actions, neither_bets, bob_alone_passes, ending
):
    sure = {"blind": "nobody", "actions": actions, "probability": 1.0, "win": 1.0, "tie": 0.0}
    rules = neither_bets, bob_alone_passes
    winnings, laws = laws_under(pd.DataFrame([sure]), (1, 2, 4, 8), [0.0], *rules)
    assert winnings[laws[RANDOM_STREETS.index((Street.FLOP,)), 0] == 1].tolist() == [ending]


def test_the_search_finds_other_rules_if_the_table_came_from_them(paper_sequences, falsify):
    game = Game(opponents_always_bet=("flop",))
    sequences = paper_sequences.query("variant == 'reference'")
    laws = {
        p: exact_law(sequences.query("reading == 'as_written'"), game, p) for p in paper.PAPER_P
    }
    table = {f"reference.p{p:g}.mean": f"{law.mean:.2f}" for p, law in laws.items()}
    table |= {f"reference.p{p:g}.variance": f"{law.variance:.1f}" for p, law in laws.items()}
    falsify(table)
    winner = infer_rules(sequences)["ranking"].iloc[0]
    assert (winner["bob_random_on"], winner["ties"]) == ("preflop turn river", "half")
    assert not winner["as_computed"]


def test_without_a_heads_up_table_there_is_nothing_to_search(search):
    for name, table in infer_rules(pd.DataFrame()).items():
        assert table.empty
        assert list(table.columns) == list(search[name].columns)
