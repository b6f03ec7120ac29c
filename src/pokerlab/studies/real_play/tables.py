"""The results on the public hands, which are stored because making them needs a network.

Every run checks their arithmetic. A run that downloads the hands makes them again, and fails if
they differ.
"""

import json
import logging
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal

from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import read_table
from pokerlab.studies.real_play.sources import PUBLIC

COMMAND = "snakemake real_play --cores 2 --configfile config/examples/public_hands.yaml"
STORED = Path(__file__).with_name("stored")
TABLES = ("summary", "fields", "fifths", "players", "curve")
_RATES = r"^(all_in_|adjusted_)?(rate|std_error|low|high)$"
_SEATS, _BIG_BLIND = 6, 100
"""Of the Pluribus hands."""


def remake(
    summary: pd.DataFrame,
    fields: pd.DataFrame,
    fifths: pd.DataFrame,
    players: pd.DataFrame,
    curves: pd.DataFrame,
    seed: int,
) -> dict[str, Any]:
    """This run's results on the public hands, as they are stored: no IRC player is named."""
    players = players[players["source"] == "pluribus"]
    rates = players.filter(regex=_RATES).columns
    made = {
        "command": COMMAND,
        "version": metadata.version("pokerlab"),
        "settings": {"seed": seed},
        "hands": {name: PUBLIC[name].sha256 for name in summary["source"]},
    }
    tables = {
        "summary": summary[["source", "read", "skipped", "all_ins", "credit"]],
        "fields": fields.drop(columns=["currency", "sentence", "simulated"]),
        "fifths": fifths.drop(columns=["currency", "simulated"]),
        "players": players[["source", "name", "count", "net", *rates, "verdict"]],
        "curve": curves.query("source == 'pluribus' and name == 'Pluribus'")[
            ["source", "played", "raw", "all_in", "adjusted"]
        ],
    }
    files = {f"{name}.csv": table for name, table in tables.items()}
    return {"remade": files | {"made.json": json.dumps(made, indent=2) + "\n"}}


def checked_tables(remade: list[Path]) -> dict[str, Any]:
    """The stored files, once they have passed. `remade` has the folder from `remake`, if any."""
    tables, made = _read(STORED)
    if faults := [check for check, holds in _checks(tables, made).items() if not holds]:
        raise InputError(f"{STORED} is damaged: it should hold that {faults[0]}. Restore it.")
    if len(remade):
        _confirm(tables, made, remade[0])
    return tables | {"made": json.dumps(made, indent=2) + "\n"}


def _read(folder: Path) -> tuple[dict[str, pd.DataFrame], dict[str, Any]]:
    tables = {name: read_table(folder / f"{name}.csv") for name in TABLES}
    return tables, json.loads((folder / "made.json").read_bytes())


def _checks(tables: dict[str, pd.DataFrame], made: dict[str, Any]) -> dict[str, bool]:
    summary, fields = (tables[name].set_index("source") for name in ("summary", "fields"))
    irc, players, end = fields.loc["irc"], tables["players"], tables["curve"].iloc[-1]
    fifths = tables["fifths"].query("source == 'irc'")
    rates = fifths[["first_rate", "second_rate"]].to_numpy()
    margins = (fifths["high"] - fifths["second_rate"]).to_numpy()
    program = players.set_index("name").loc["Pluribus"]
    deviations = irc[["skill_deviation", "skill_deviation_low", "skill_deviation_high"]]
    luck = deviations.to_numpy(float) ** 2 * irc[["crossover", "crossover_high", "crossover_low"]]
    return {
        "the hands are those that we download": made["hands"]
        == {name: hands.sha256 for name, hands in PUBLIC.items()},
        "the gap is the best fifth less the worst": np.allclose(rates[5], rates[4] - rates[0]),
        "the gap's margin is made of theirs": np.allclose(margins[5], np.hypot(*margins[[0, 4]])),
        "each interval is centred": np.allclose(fifths["second_rate"] - fifths["low"], margins),
        "the fifths are of one size": np.ptp(fifths["players"].to_numpy()[:5]) <= 1,
        "the crossover is luck's variance over skill's": np.allclose(luck, luck.mean(), rtol=1e-3),
        "every seat is counted": players["count"].sum() == _SEATS * summary["read"]["pluribus"],
        "what some players won, others lost": abs(players["net"].sum()) < 1,
        "each rate follows from the winnings": np.allclose(
            players["rate"], 100 * players["net"] / _BIG_BLIND / players["count"]
        ),
        "the curve ends at the program's rates": np.allclose(
            100 * end[["raw", "all_in", "adjusted"]].to_numpy(float) / end["played"],
            program[["rate", "all_in_rate", "adjusted_rate"]].to_numpy(float),
        ),
    }


def _confirm(stored: dict[str, pd.DataFrame], made: dict[str, Any], folder: Path) -> None:
    tables, again = _read(folder)
    if again["settings"] != made["settings"]:
        logging.getLogger("pokerlab").info("not compared: stored for %s", made["settings"])
        return
    for name, table in tables.items():
        expected = stored[name][stored[name]["source"].isin(again["hands"])]
        ours = table.reindex(columns=expected.columns)  # A new column is no difference.
        try:
            assert_frame_equal(ours, expected.reset_index(drop=True), check_dtype=False, rtol=1e-6)
        except AssertionError as difference:
            raise InputError(
                f"{folder / name}.csv differs from the stored table: {difference}\nIf the code was "
                f"meant to change it, run `{COMMAND}` and copy that folder's files to {STORED}."
            ) from None
