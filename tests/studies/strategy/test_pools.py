from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from phevaluator import evaluate_cards

from pokerlab.cards.deck import card_name
from pokerlab.deals.tables import Tables, stored_arrays
from pokerlab.game.engine import Deals, play
from pokerlab.game.players import seat_strategies
from pokerlab.game.rules import Game
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.strategy.laws import tallied_laws
from pokerlab.studies.strategy.pools import example_game, merge_shards, play_pools
from pokerlab.studies.strategy.variants import Variant

STREETS = ("preflop", "flop", "turn", "river")


@pytest.fixture(scope="module")
def arrays():
    return stored_arrays()


def cards(text):
    return [text[i : i + 2] for i in range(0, len(text), 2)]


def replay(row, variant):
    """A referee: Alice's winnings from a stored game's cards and actions, checking her play."""
    actions = [row.alice_actions, *row.opponent_actions.split()]
    held = [row.alice_cards, *row.opponent_cards.split()]
    still_in, paid = set(range(len(held))), [0] * len(held)
    for street, stake in enumerate(variant.stakes):
        acted = {seat for seat, hers in enumerate(actions) if hers[street] != "."}
        assert acted == (still_in if len(still_in) > 1 else set())
        bettors = {seat for seat in acted if actions[seat][street] == "B"}
        forced = row.game % len(held) if variant.blind and street == 0 else None
        assert forced is None or forced in bettors
        if 0 in acted and forced != 0:
            to_come = sum(variant.stakes[street:])
            threshold = to_come / (sum(paid) + len(acted) * to_come)
            assert (0 in bettors) == (getattr(row, f"equity_{STREETS[street]}") >= threshold)
        for seat in bettors:
            paid[seat] += stake
        still_in = bettors or still_in
    strengths = {seat: evaluate_cards(*cards(held[seat] + row.board)) for seat in still_in}
    winners = [seat for seat in still_in if strengths[seat] == min(strengths.values())]
    return (0 in winners) * sum(paid) / len(winners) - paid[0]


@pytest.mark.parametrize("opponents", [1, 3])
@pytest.mark.parametrize("blind", [False, True])
def test_stored_games_replay_to_their_winnings(arrays, tmp_path, opponents, blind):
    variant = Variant(
        stakes=(1, 2, 4, 8), opponents=opponents, blind=blind, preflop_threshold="pot_odds"
    )
    tally = play_pools(
        arrays, "mine", variant, (0.7,), 3000, Shard(1), pool=tmp_path / "a.parquet"
    )["tally"]
    games = pd.read_parquet(tmp_path / "a.parquet")
    assert [replay(row, variant) for row in games.itertuples()] == pytest.approx(
        games["winnings"].tolist()
    )
    assert games["winnings"].value_counts().to_dict() == dict(
        zip(tally["winnings"], tally["games"], strict=True)
    )

    for row in games.dropna().head(15).itertuples():
        mine, board = cards(row.alice_cards), cards(row.board)
        unseen = {card_name(card) for card in range(52)} - {*mine, *board}
        theirs = [evaluate_cards(*other, *board) for other in combinations(unseen, 2)]
        x = (np.sign(np.array(theirs) - evaluate_cards(*mine, *board)).mean() + 1) / 2
        left = sum(actions[3] != "." for actions in row.opponent_actions.split())
        assert row.equity_river == pytest.approx(x**left)


@pytest.mark.parametrize("players", range(2, 11))
def test_winnings_sum_to_zero_at_every_table_size(players):
    tables = Tables(stored_arrays())
    rng = np.random.default_rng(players)
    for others in ({}, {"opponent_strategy": "paper", "opponent_noise": 0.3}):
        game = Game(stakes=(2, 3, 5, 7), opponents=players - 1, blind=True, **others)
        deals = Deals.shuffled(rng, players, 0, 5000)
        winnings = play(game, seat_strategies(game, 0.8, tables), deals, tables, rng).winnings
        assert winnings.any(axis=1).all()
        np.testing.assert_allclose(winnings.sum(axis=0), 0, atol=1e-12)


@pytest.mark.parametrize("shards", [3, 14])
def test_shards_and_threads_change_nothing(arrays, tmp_path, shards):
    pool = (arrays, "noisy", Variant(noise=0.1, as_computed={}), (0.5, 1.0), 25_000)
    whole = play_pools(*pool, Shard(7), pool=tmp_path / "whole.parquet")["tally"]
    files = [tmp_path / f"{shard}.parquet" for shard in range(shards)]
    parts = [
        play_pools(*pool, Shard(7, i, shards), threads=2, pool=f)["tally"]
        for i, f in enumerate(files)
    ]
    merge_shards(files, tmp_path / "merged.parquet")
    assert (tmp_path / "merged.parquet").read_bytes() == (tmp_path / "whole.parquet").read_bytes()
    merged = tallied_laws(pd.concat([part for part in parts if len(part)]))
    for case, law in tallied_laws(whole).items():
        assert (merged[case].mean, merged[case].games) == (law.mean, 25_000)


def test_a_pool_depends_on_its_seed_and_not_on_the_other_pools(arrays):
    def at_one_half(p, seed):
        tally = play_pools(arrays, "reference", Variant(), p, 2000, Shard(seed))["tally"]
        return tally[tally["p"] == 0.5].to_numpy().tolist()

    assert at_one_half((0.5,), 1) == at_one_half((0.2, 0.5, 1.0), 1) != at_one_half((0.5,), 2)


def test_in_the_example_alice_bets_when_she_reaches_the_threshold(tmp_path):
    pool, variant = tmp_path / "pool.parquet", Variant()
    play_pools(stored_arrays(), "reference", variant, (0.8,), 1000, Shard(1), pool=pool)
    game = example_game([pool], "reference", variant, 0.8)["table"]
    assert list(game["street"]) == ["preflop", "flop", "turn", "river"]
    assert list(game["alice_bets"]) == list(game["equity"] >= game["threshold"])
    assert set(game["alice_bets"]) == {True, False}
    assert abs(game["winnings"].iloc[0]) in (0, game["alice_bets"].sum())
