import logging
from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from phevaluator import evaluate_cards

from pokerlab.cards.dealing import random_words
from pokerlab.pipeline import step
from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import write_table
from pokerlab.runtime.sampling import Shard, stream
from pokerlab.studies.draws import simulation
from pokerlab.studies.draws.settings import DrawsSettings
from pokerlab.studies.draws.simulation import SUMS, checkpoints, simulate
from pokerlab.studies.draws.summary import summarise


def is_straight(cards):
    ranks = {card // 4 for card in cards}
    offsuit = [4 * rank + place % 4 for place, rank in enumerate(ranks)]
    return len(ranks) >= 5 and 1600 <= evaluate_cards(*offsuit) <= 1609


def draws_of(holding, flop):
    """The paper's definitions in plain Python: each draw that the player has, and its outs."""
    seen = holding + flop
    unseen = [card for card in range(52) if card not in seen]
    suited = {card for card in unseen if card % 4 == holding[0] % 4 == holding[1] % 4}
    draws = {"flush": suited} if len(suited) == 9 else {}
    outs = set() if is_straight(seen) else {c for c in unseen if is_straight([*seen, c])}
    for two in combinations(flop, 2):
        four = {card // 4 for card in [*holding, *two]}
        line = "".join("x" if rank % 13 in four else "." for rank in range(-1, 13))
        if len(outs) == 8 and ".xxxx." in line:
            draws["open_ended"] = outs
        if len(outs) == 4 and any(shape in line for shape in ("x.xxx", "xx.xx", "xxx.x")):
            draws["gutshot"] = outs
    return draws


@pytest.mark.parametrize("players", [2, 10, 22])
def test_a_plain_dealer_with_the_same_random_numbers_gets_the_same_tally(players):
    hands, seed, dealt = 2_000, 3, 2 * players + 5 + 3
    rng, words, deck = stream(seed, "draws", 0), [], list(range(52))
    tally = defaultdict(lambda: np.zeros(5, int))

    def shuffle(places):
        for place in places:
            other = place + (words.pop() * (52 - place) >> 32)
            deck[place], deck[other] = deck[other], deck[place]

    for _ in range(hands):
        if len(words) < dealt:
            words = random_words(rng, 1, simulation._WORDS_AT_A_TIME)[0].tolist()[::-1]
        shuffle(range(5))
        if draws := draws_of(deck[:2], deck[2:5]):
            shuffle(range(5, dealt))
            stub = deck[2 * players + 3 + 1 :]
            _burn, turn, _burn, river = stub[:4]
            for draw, outs in draws.items():
                live = len(outs & set(stub))
                tally[draw] += [1, turn in outs, river in outs and turn not in outs, live, live**2]

    found = simulate(hands, Shard(seed), players=players)["tally"].set_index("draw")[list(SUMS)]
    assert len(tally) == 3
    for draw, sums in tally.items():
        assert found.loc[draw].tolist() == sums.tolist()


def test_the_papers_size_agrees_with_the_enumeration(study):
    tables = study()
    final = tables["convergence"].query("hands == 5_000_000")
    assert len(final) == 15
    assert ((final["sampled"] - final["exact"]).abs() < 4 * final["std_error"]).all()

    sampled = tables["summary"].query("method == 'monte_carlo'")
    assert sampled["draw"].tolist() == ["flush", "open_ended", "gutshot"]
    assert np.allclose(sampled["turn"] + sampled["river"], sampled["probability"])
    assert np.allclose(sampled["turn_count"] / sampled["count"], sampled["turn"])
    assert sampled["rule_of_thumb"].tolist() == [0.36, 0.32, 0.16]
    for column, metric in [("std_error", "probability"), ("live_outs_std_error", "live_outs")]:
        expected = final.loc[final["metric"] == metric, "std_error"]
        assert np.allclose(sampled[column], expected, rtol=0.02)


@pytest.mark.parametrize(("players", "stub"), [(2, 44), (22, 4)])
def test_the_table_size_moves_the_live_outs_and_not_the_chances(study, exact, players, stub):
    tables = study(500_000, players=players)
    final = tables["convergence"].query("hands == 500_000")
    assert ((final["sampled"] - final["exact"]).abs() < 4 * final["std_error"]).all()
    truth = tables["summary"].query("method == 'exact'")
    for column in ("live_outs", "theoretical_live_outs"):
        assert truth[column].tolist() == pytest.approx([outs * stub / 47 for outs in (9, 8, 4)])
    assert tables["readings"]["probability"].equals(exact["readings"]["probability"])
    assert players in set(tables["table_sizes"]["players"])


@pytest.mark.parametrize("players", [1, 23, 6.5])
def test_a_table_that_one_deck_cannot_serve_is_refused(players):
    with pytest.raises(InputError, match="players"):
        DrawsSettings.checked({"players": players})


def test_standard_errors_match_the_scatter_between_seeds(study):
    seeds = 60
    runs = pd.concat(study(30_000, seed)["convergence"] for seed in range(seeds))
    runs = runs[runs["hands"] == 30_000]
    runs["square"] = ((runs["sampled"] - runs["exact"]) / runs["std_error"]) ** 2
    mean_squares = runs.groupby(["draw", "metric"])["square"].mean()
    assert ((mean_squares - 1).abs() < 4 * np.sqrt(2 / seeds)).all()


def result_files(folder, exact, hands, shards, threads):
    """The bytes of the results, by way of the files that the workflow would write."""
    paths = [folder / f"{shard}.csv" for shard in range(shards)]
    for shard, path in enumerate(paths):
        write_table(path, simulate(hands, Shard(5, shard, shards), threads)["tally"])
    tables = summarise(step.load(paths), exact["readings"])
    return {name: table.to_csv() for name, table in tables.items()}


@pytest.mark.parametrize(("shards", "threads"), [(1, 3), (2, 1), (7, 2), (60, 1)])
def test_shards_and_threads_change_nothing(tmp_path, exact, shards, threads):
    expected = result_files(tmp_path, exact, 423_456, 1, 1)
    assert result_files(tmp_path, exact, 423_456, shards, threads) == expected


def test_a_longer_run_continues_a_shorter_one_and_another_seed_does_not():
    short = simulate(30_000, Shard(1))["tally"]
    assert simulate(55_555, Shard(1))["tally"].head(len(short)).equals(short)
    assert not simulate(30_000, Shard(2))["tally"].equals(short)


@pytest.mark.parametrize("hands", [1, 9_999, 10_000, 10_001, 5_000_000, 10**10])
def test_checkpoints_are_few_and_end_at_the_last_hand(hands):
    *earlier, last = checkpoints(hands)
    assert last == hands
    assert len(earlier) < 200
    assert all(end % simulation.HANDS_PER_BLOCK == 0 for end in earlier)


def test_a_draw_that_is_never_seen_has_no_estimates(study):
    unseen = study(hands=1)["summary"].query("count == 0")
    assert len(unseen) >= 1
    assert unseen[["turn", "river", "probability", "live_outs", "std_error"]].isna().all().all()


@pytest.mark.parametrize("hands", [0, -1, 2.5, 10**10 + 1])
def test_a_bad_size_is_refused(hands):
    with pytest.raises(InputError, match="hands"):
        DrawsSettings.checked({"hands": hands})


def test_progress_is_logged(caplog):
    with caplog.at_level(logging.INFO, "pokerlab"):
        simulate(25_000, Shard(1))
    assert caplog.messages[-1] == "3 of 3 blocks of deals done"
