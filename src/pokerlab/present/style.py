"""One colour-blind-safe style for every figure."""

from pathlib import Path
from typing import Any

import matplotlib.style
from fontTools.ttLib import TTFont
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter

from pokerlab.present.numbers import percent

# Okabe and Ito's palette, without its pale yellow.
PALETTE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#555555"
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = PALETTE
MARKERS = "osD^vPX"
SEQUENTIAL = "viridis"
DIVERGING = "RdBu"
PAGE_WIDTH = 6.5
"""Inches across the article's page, where a figure keeps its own size."""
NARROW_WIDTH = 4.5
"""Inches. Shrunk to a column of 3.5, the smallest type keeps 6 points."""
SCREEN_DPI = 112
"""Shows 9-point type at about the size of a notebook's prose."""
PRINTED: dict[str, Any] = {
    "linestyle": "none",
    "marker": "o",
    "markersize": 4.5,
    "markerfacecolor": "white",
    "markeredgecolor": "black",
    "zorder": 5,
}
"""How a source's printed values are drawn, and nothing else."""

# `default` undoes the user's `matplotlibrc`.
matplotlib.style.use(["default", Path(__file__).with_name("figures.mplstyle")])
matplotlib.rc("axes", prop_cycle=f"cycler(color={list(PALETTE)})")
matplotlib.rc("figure", figsize=(PAGE_WIDTH, 3.2))


def lighten_fonts(folder: Path) -> None:
    """Use copies of Matplotlib's typeface, kept in `folder`, without their OpenType layout tables.

    Cutting those down for each PDF takes a quarter of a figure's time. Glyphs and kerning stay.
    """
    fontManager.ttflist = [font for font in fontManager.ttflist if font.name != "DejaVu Sans"]
    for face in ("", "-Oblique", "-Bold", "-BoldOblique"):
        file = Path(matplotlib.get_data_path(), f"fonts/ttf/DejaVuSans{face}.ttf")
        with TTFont(file, recalcTimestamp=False) as font:
            for table in {"GDEF", "GPOS", "GSUB", "MATH"}.intersection(font.keys()):
                del font[table]
            font.save(folder / file.name)
        fontManager.addfont(folder / file.name)


def percent_axis(axis: Any) -> None:
    """Label an axis of probabilities as the prose writes them."""

    def label(share: float, _: int) -> str:
        if 0 < share < 9e-5:
            return percent(share, 1).removeprefix("1 × ")
        return f"{100 * share:g}%".replace("-", "−")

    axis.set_major_formatter(FuncFormatter(label))
    axis.set_minor_formatter("")


def label_line(axes: Any, x: float, y: float, text: str, colour: str, **place: Any) -> None:
    """Name a line where it runs, just right of a point, in place of a legend."""
    place = {"xytext": (4, 0), "va": "center", "size": 8} | place
    axes.annotate(text, (x, y), textcoords="offset points", color=colour, **place)


def literal(text: str) -> str:
    """A user's text for a figure, where dollars would otherwise start a formula."""
    return text.replace("$", r"\$")
