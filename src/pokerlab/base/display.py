"""What notebooks use to read results and to show prose, tables and figures."""

import base64
import html
import math
import textwrap
from pathlib import Path

import pandas as pd
from IPython.display import HTML, Markdown, display

from pokerlab.base.tables import read_table


def result(name: str) -> pd.DataFrame:
    """Read a table under `results/`. Notebooks run in `results/notebooks/`."""
    return read_table(Path("..", name))


def say(markdown: str) -> None:
    """Show prose whose numbers come from the results."""
    display(Markdown(textwrap.dedent(markdown).strip()))


def show_table(table: pd.DataFrame, caption: str = "", *, index: bool = False) -> None:
    """Show a table whose cells are already formatted. Nothing in it is read as markup."""
    with pd.option_context("display.max_colwidth", None):
        body = table.to_html(index=index, na_rep="", border=0)
    heading = f'<p class="caption">{html.escape(caption)}</p>' if caption else ""
    display(HTML(f'{heading}<div class="table">{body}</div>'))


def show_figure(name: str, caption: str) -> None:
    """Embed `figures/<name>.png`, so that the page can be sent on by itself."""
    image = base64.b64encode(Path("../../figures", f"{name}.png").read_bytes()).decode()
    text = html.escape(caption)
    display(
        HTML(
            f'<figure><img src="data:image/png;base64,{image}" alt="{text}" '
            f'style="max-width:100%"><figcaption>{text}</figcaption></figure>'
        )
    )


def percent(fraction: float, digits: int = 3) -> str:
    return "" if math.isnan(fraction) else f"{significant(100 * fraction, digits)}%"


def significant(number: float, digits: int = 3) -> str:
    """Round for reading: `0.0123`, `6.71`, `12,346` or `1.2e-07`."""
    if math.isnan(number):
        return ""
    if math.isinf(number):
        return "∞"
    if number == 0:
        return "0"
    if abs(number) < 1e-4:
        return f"{number:.{min(digits, 2) - 1}e}"
    magnitude = int(f"{number:.{digits - 1}e}".partition("e")[2])
    return f"{number:,.{max(0, digits - 1 - magnitude)}f}"
