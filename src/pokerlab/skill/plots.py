"""The plots that `pokerlab skill --plot` and the notebook share. Each draws on the axis given."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import FuncFormatter, MaxNLocator

from pokerlab.present import style
from pokerlab.present.words import printable
from pokerlab.runtime import InputError
from pokerlab.runtime.files import atomically
from pokerlab.skill.results import MEASURES, ResultsAnalysis, column

if TYPE_CHECKING:  # Reading hands takes Numba, which a notebook can do without.
    from pokerlab.skill.records import Record

MOST_PLAYERS = 30
"""More intervals than this do not fit a page."""
_MOST_GROUPS = 60
_COLOURS = {"raw": style.GREY, "all_in": style.ORANGE, "adjusted": style.BLUE}
_ABOVE: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 2}
THOUSANDS = FuncFormatter(lambda number, _: f"{number:,.10g}".replace("-", "−"))


def short_label(text: str) -> str:
    """A user's text, cut to fit beside an axis."""
    text = _in_the_font(printable(str(text)))
    return style.literal(text if len(text) <= 24 else f"{text[:23]}…")


def _in_the_font(text: str) -> str:
    """A letter that the font lacks goes by its code point, so that names stay apart."""
    letters = get_font(findfont(FontProperties())).get_charmap()
    return "".join(c if ord(c) in letters else f"U+{ord(c):04X} " for c in text).strip()


def plot_winnings(
    axis: Axes, curve: pd.DataFrame, player: pd.Series, counted: str, money: str
) -> None:
    """Total winnings by each measure, over the band that luck gives a break-even player.

    `curve` is as from `Record.curve`, and `player` has the keys of a `PlayerResult`. `counted` is
    `hands` or `sessions`, and `money` is what the curve is in.
    """
    if pd.notna(player["high"]):
        # As wide at its end as the raw interval, so that the picture and the figures agree.
        blocks = player["count"] / (100 if counted == "hands" else 1)
        steps = np.linspace(0, 1, 200)
        played = player["count"] * steps**2
        luck = (player["high"] - player["rate"]) * blocks * steps
        band = "Break-even, raw: 95% at each point"
        axis.fill_between(played, -luck, luck, color="#E4E4E4", lw=0, zorder=0, label=band)
    for measure in _measures(curve, {measure: measure for measure in MEASURES}):
        name = MEASURES[measure].capitalize()
        axis.plot(curve["played"], curve[measure], color=_COLOURS[measure], lw=1.1, label=name)
    axis.axhline(0, color="black", lw=0.6)
    axis.set(
        xlabel=f"{counted.capitalize()} played",
        ylabel=f"Won by {short_label(player['name'])} ({short_label(money)})",
        xlim=(0, player["count"]),
    )
    axis.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axis.xaxis.set_major_formatter(THOUSANDS)
    axis.yaxis.set_major_formatter(THOUSANDS)
    axis.legend(**_ABOVE)


def plot_intervals(axis: Axes, players: pd.DataFrame, unit: str) -> None:
    """Each player's rate and its 95% interval: raw, and with the most luck removed.

    `players` has the keys of a `PlayerResult` as columns. A row needs about 0.22 inches.
    """
    measures = _measures(players, {measure: column(measure, "rate") for measure in MEASURES})
    shown, rows = dict.fromkeys([measures[0], measures[-1]]), np.arange(len(players))
    for n, measure in enumerate(shown):
        parts = [column(measure, part) for part in ("rate", "low", "high")]
        rate, low, high = players[parts].to_numpy(float).T
        at, colour = rows + 0.32 * (n - (len(shown) - 1) / 2), _COLOURS[measure]
        name = f"{MEASURES[measure].capitalize()}, with 95% interval"
        axis.hlines(at, low, high, color=colour, lw=1.1)
        axis.plot(rate, at, style.MARKERS[n], color=colour, ms=3, label=name)
    axis.axvline(0, color="black", lw=0.6)
    names, counts = players["name"], players["count"]
    axis.set_yticks(rows, [f"{short_label(n)} ({c:,})" for n, c in zip(names, counts, strict=True)])
    axis.set(xlabel=f"Rate ({style.literal(_in_the_font(unit))})", ylim=(len(players) - 0.4, -0.6))
    axis.xaxis.set_major_formatter(THOUSANDS)
    axis.grid(axis="y", visible=False)
    axis.legend(**_ABOVE)


def save_plot(path: Path, analysis: ResultsAnalysis, records: Sequence["Record"]) -> None:
    """The first player's winnings, above the intervals of any groups, and of the other players."""
    if not analysis.players:
        raise InputError(f"plot: nothing counts, so there is nothing to draw in {path}")
    lead = analysis.players[0]
    record = next(r for r in records if (r.name, r.currency) == (lead.name, lead.currency))
    beside = [player for player in analysis.players if player.currency == lead.currency]
    players = pd.DataFrame(map(asdict, beside[:MOST_PLAYERS]))
    who = f"The {MOST_PLAYERS} who played most" if len(beside) > MOST_PLAYERS else "Player"
    panels = {who: players} if len(players) > 1 else {}
    if lead.groups:
        groups = pd.DataFrame(map(asdict, lead.groups[-_MOST_GROUPS:])).drop(columns="all_in_rate")
        cut = f", last {_MOST_GROUPS}" if len(lead.groups) > _MOST_GROUPS else ""
        panels = {short_label(lead.name) + cut: groups.rename(columns={"key": "name"}), **panels}
    money = "big blinds" if analysis.unit == "bb/100" else lead.currency or "money"
    per = "100 hands" if analysis.counted == "hands" else "session"
    heights = [3.6, *(1.2 + 0.22 * len(rows) for rows in panels.values())]
    figure = Figure(figsize=(style.PAGE_WIDTH, sum(heights)))
    axes = figure.subplots(len(heights), height_ratios=heights, squeeze=False)
    curve = pd.DataFrame(record.curve())
    plot_winnings(axes[0, 0], curve, players.iloc[0], analysis.counted, money)
    for axis, (title, rows) in zip(axes[1:, 0], panels.items(), strict=True):
        plot_intervals(axis, rows, f"{money} per {per}")
        axis.set_ylabel(f"{title} ({analysis.counted})")
    try:
        with atomically(path) as scratch:
            figure.savefig(scratch)
    except OSError as error:
        raise InputError(f"plot: cannot write {path}: {error.strerror}") from None


def _measures(table: pd.DataFrame, columns: dict[str, str]) -> list[str]:
    """Those that the table has, and that change something."""
    found = {m: table[name].astype(float) for m, name in columns.items() if name in table}
    return [
        measure
        for measure, values in found.items()
        if measure == "raw" or (values.notna().any() and not values.equals(found["raw"]))
    ]
