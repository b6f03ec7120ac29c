import json
import math
from statistics import NormalDist

import numpy as np
import pytest
from commands import app
from scipy.optimize import curve_fit
from small_hands import RAKED, SIDE_POT, gg, stars
from typer.testing import CliRunner

from pokerlab import InputError, analyse_results
from pokerlab.longrun.outlook import normal_ruin


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_hands_as_json(tmp_path):
    euros = stars(*RAKED, 3).replace("$", "€").replace("USD", "EUR")
    omaha = stars(*RAKED, 4, "Omaha Pot Limit ($1/$2)")
    (tmp_path / "a.txt").write_text(stars(*RAKED) + stars(*SIDE_POT, 2) + euros + omaha, "utf-8")
    answer = json.loads(run("skill", tmp_path, "--player", "ann", "--json"))
    assert (answer["read"], answer["skipped"], answer["unit"]) == (3, {"another game": 1}, "bb/100")
    dollars, euros = answer["players"]
    assert [(p["currency"], p["count"], p["net"], p["rake"]) for p in (dollars, euros)] == [
        ("USD", 2, -44.6, 0.6),
        ("EUR", 1, 5.4, 0.6),
    ]
    assert (dollars["rate"], dollars["std_error"]) == pytest.approx((-1115, 1385))
    assert dollars["all_in_rate"] > dollars["rate"]
    assert dollars["adjusted_rate"] is dollars["adjusted_std_error"] is euros["std_error"] is None


def test_only_the_owner_is_rated_among_aliases(tmp_path):
    (tmp_path / "a.txt").write_text(gg(*RAKED))
    assert [player.name for player in analyse_results(tmp_path).players] == ["Hero"]


def test_a_table_in_words(tmp_path):
    rows = [
        f"{name},{edge + swing},2"
        for name, edge in (("A\x1bnn", 90), ("Bo", -90), ("Cy", 1))
        for swing in (-50, 50) * 10
    ]
    (tmp_path / "a.csv").write_text("\n".join(["player,profit ($),hours", *rows, "Total,20,"]))
    text = " ".join(run("skill", tmp_path, "--bankroll", "100", "--horizons", "3").split())
    for part in (
        "Read 60 sessions. Skipped 1: total row",
        "a.csv, line 62",
        "A?nn: 20 sessions, net 1,800.00 USD",
        "Per hour 45.0",
        "Ahead beyond chance.",
        "over the next 3 sessions",
        "Odds of ever losing 100 USD",
        "Bo behind",
        "Cy too few",
        "The 3 players differ by more than chance.",
        "No dates split the play in two",
    ):
        assert part in text


def test_halves_follow_the_dates_and_not_the_rows(tmp_path):
    rows = [
        f"2024-01-{day:02},{name},{sign * (1 if day <= 4 else -1) * day}"
        for name, sign in zip("abc", (1, -1, 2), strict=True)
        for day in (1, 8, 2, 7, 3, 6, 4, 5)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["date,player,profit", *rows]))
    [field] = analyse_results(tmp_path).fields
    assert field.halves_correlation == pytest.approx(-1)
    assert (field.second_period, field.came_back, field.basis) == ("2024-01-05", 3, "whole records")
    assert "Too few played in both periods" in field.sentence


def test_hands_by_stake_add_up(tmp_path):
    higher = stars(*RAKED, 3, "Hold'em No Limit ($5/$10)")
    (tmp_path / "a.txt").write_text(higher + stars(*RAKED) + stars(*SIDE_POT, 2))
    [ann] = json.loads(run("skill", tmp_path, "--player", "Ann", "--by", "stake", "--json"))[
        "players"
    ]
    assert [(g["key"], g["count"], g["net"]) for g in ann["groups"]] == [
        ("2", 2, -44.6),
        ("10", 1, 5.4),
    ]
    assert [group["rate"] for group in ann["groups"]] == pytest.approx([-1115, 54])
    assert (ann["net"], ann["groups_p_value"]) == (-39.2, None)


def test_a_table_by_month_and_by_stake(tmp_path):
    rows = [
        f"2025-{month:02}-{day:02},{stake},{edge + day}.1"
        for month, stake, edge in ((11, "5/10", 300), (2, "10/20", 0))
        for day in range(1, 21)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["date,stakes,profit", ",,-7", *rows]))
    for by, keys in (("month", "2025-02,2025-11,no date"), ("stake", "5/10,10/20,no stake")):
        [me] = analyse_results(tmp_path, by=by, keep="profit").players
        assert [group.key for group in me.groups] == keys.split(",")
        assert sorted((g.count, g.net) for g in me.groups) == [(1, -7), (20, 212), (20, 6212)]
    said = run("skill", tmp_path, "--by", "month", "--keep", "profit")
    assert "The months differ by more than chance" in said


@pytest.mark.parametrize(
    ("ending", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF"), ("svg", b"<?xml")]
)
def test_the_plot_is_of_the_kind_named(tmp_path, ending, start):
    (tmp_path / "a.csv").write_text("player,profit\n$\\oops$,5\n$\\oops$,-3\nBo,1")
    run("skill", tmp_path / "a.csv", "--plot", plot := tmp_path / f"graph.{ending}")
    assert plot.read_bytes().startswith(start)


def test_a_plot_that_cannot_be_written(tmp_path):
    (tmp_path / "a.csv").write_text("profit\n5")
    with pytest.raises(InputError, match="cannot write"):
        analyse_results(tmp_path, plot=tmp_path / "a.csv" / "graph.png")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "Anne"}, "nearest known one is 'Ann'"),
        ({"bankroll": "1,000"}, "comma is ambiguous"),
        ({"bankroll": -5}, "bankroll"),
        ({"by": "year"}, "'stake' or 'month'"),
        ({"plot": "graph.gif"}, "should end in .png, .pdf or .svg"),
        ({"result_column": "a", "buy_in_columns": "b"}, "not both"),
    ],
)
def test_bad_requests(tmp_path, options, message):
    (tmp_path / "a.txt").write_text(stars(*RAKED))
    with pytest.raises(InputError, match=message):
        analyse_results([str(tmp_path)], **options)


def test_variance():
    words = ["variance", "--rate", 5, "--sd", 90, "--hands", "4e4", "--bankroll", 3000]
    answer = json.loads(run(*words, "--json"))
    assert answer["deficit"] == pytest.approx(NormalDist().cdf(-5 * 20 / 90))
    assert answer["risk_of_ruin"] == pytest.approx(math.exp(-2 * 5 * 3000 / 90**2))
    assert answer["hands_needed"] == pytest.approx(100 * (1.96 * 90 / 5) ** 2, rel=1e-4)
    assert answer["risk_of_ruin_if_measured"] > answer["deficit"] > answer["risk_of_ruin"]
    assert "Too few hands to tell" in run(*words)
    words[2] = 0
    level = json.loads(run(*words, "--json"))
    assert (level["deficit"], level["risk_of_ruin"], level["hands_needed"]) == (0.5, 1, None)


def variance(rate, hands, *more):
    return ["variance", "--rate", rate, "--sd", 90, "--hands", hands, *more]


def test_the_bankroll_for_a_risk():
    answer = json.loads(run(*variance(9, 50_000, "--risk", 0.05, "--json")))
    assert answer["bankroll_needed"] == pytest.approx(90**2 * math.log(20) / (2 * 9))
    needed = answer["bankroll_needed_if_measured"]
    assert normal_ruin(9, 90, needed, answer["std_error"]) == pytest.approx(0.05)
    doubtful = json.loads(run(*variance(9, 5_000, "--risk", 0.05, "--json")))
    assert doubtful["bankroll_needed_if_measured"] is None
    assert json.loads(run(*variance(0, 100, "--risk", 0.05, "--json")))["bankroll_needed"] is None
    assert "No bankroll is enough" in run(*variance(-1, 100, "--risk", 0.05))


@pytest.mark.parametrize("rate", [-1000, -800, -20, 0, 10, 300])
def test_downswings_agree_with_a_simulation(rate):
    runs, hands = 4_000, 1_000
    totals = np.random.default_rng(1).normal(rate / 100, 9, (runs, hands)).cumsum(axis=1)
    deepest = (np.maximum.accumulate(totals.clip(0), axis=1) - totals).max(axis=1)
    answer = json.loads(run(*variance(rate, hands, "--json")))
    for key, share in (("downswing_median", 0.5), ("downswing_95", 0.95)):
        error = math.sqrt(share * (1 - share) / runs)
        assert np.mean(deepest <= answer[key]) == pytest.approx(share, abs=4 * error)


def test_an_option_for_one_value_is_refused_twice(tmp_path):
    with pytest.raises(InputError, match="--by is given more than once"):
        run("skill", tmp_path, "--by", "month", "--by", "stake")


def test_rows_are_weighted_by_their_hands(tmp_path):
    hands, won = np.array([500, 250, 1250, 100, 900]), np.array([100, -50, 20, -80, 310])
    rows = [f"{n},{net}" for n, net in zip(hands, won, strict=True)]
    (tmp_path / "a.csv").write_text("\n".join(["Hands,Profit", *rows]))
    analysis = analyse_results(tmp_path)
    [me] = analysis.players
    assert (analysis.unit, me.count, me.rate) == ("per 100 hands", 3000, pytest.approx(10))
    (rate,), covariance = curve_fit(lambda n, rate: n * rate, hands, won, sigma=np.sqrt(hands))
    assert (me.rate, me.std_error) == pytest.approx((100 * rate, 100 * covariance[0, 0] ** 0.5))


def test_a_fields_report_opens_with_the_field(tmp_path):
    nights = np.random.default_rng(0).integers(-50, 50, (8, 2))
    rows = [f"2025-01-{day:02},{a},{b},{-a - b}" for day, (a, b) in enumerate(nights, start=13)]
    (tmp_path / "a.csv").write_text("\n".join(["Date,Ann,Bo,Cy", *rows]))
    said = run("skill", tmp_path)
    assert said.index("The 3 players") < said.index("Ann")


def test_intervals_for_tournaments_are_announced(tmp_path):
    (tmp_path / "a.csv").write_text("Buy-in,Prize\n" + "10,0\n" * 30 + "10,900\n10,45")
    assert "look like tournaments" in analyse_results(tmp_path).notes[-1]


@pytest.mark.filterwarnings("error")
def test_the_plot_shows_groups_and_names_that_the_font_lacks(tmp_path):
    rows = [f"2025-{1 + n % 2:02}-{13 + n},小明,{(-1) ** n * n}" for n in range(1, 12)]
    (tmp_path / "a.csv").write_text("\n".join(["Date,Player,Profit", *rows]), "utf-8")
    analyse_results(tmp_path / "a.csv", by="month", plot=tmp_path / "graph.svg")
    drawn = (tmp_path / "graph.svg").read_text()
    assert "2025-02 (6)" in drawn
    assert "U+5C0F U+660E" in drawn
