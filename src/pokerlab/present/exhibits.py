"""Displays prose, tables and figures in a notebook, and saves them if the workflow asks."""

import base64
import io
import os
import re
import textwrap
import zlib
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from pokerlab.present import style
from pokerlab.present.origin import EXPORT_VARIABLE
from pokerlab.present.table_files import as_csv, as_json, as_tex
from pokerlab.present.tables import Formats, Grid
from pokerlab.present.text import as_text, inline_html, plain
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Arrays, cached_arrays
from pokerlab.runtime.cache import digest

_QUICK = {"compress_level": 2}
LONGEST_OPEN = 25
"""A table with more rows is folded, and opens at a click."""


def export_folder() -> Path | None:
    """Where the workflow wants the files. A run by hand has none, and writes nothing."""
    folder = os.environ.get(EXPORT_VARIABLE)
    return Path(folder) if folder else None


if _folder := export_folder():
    style.lighten_fonts(_folder)


def say(markdown: str) -> None:
    """Show a sentence that carries a computed number. Put users' text through `text.plain`."""
    text = textwrap.dedent(markdown).strip()
    display({"text/markdown": text, "text/plain": text}, raw=True)


def show(
    exhibit: Figure | pd.DataFrame,
    name: str,
    label: str,
    caption: str,
    *,
    formats: Formats = None,
    markup: bool = False,
    folded: bool = False,
) -> None:
    """Show a figure or a table as `label`, such as "Table 2", with a caption in Markdown.

    `name` names its files, and `#fig-NAME` or `#tab-NAME` links to it. A table's `formats` are a
    function or a format string, for all its numbers or by column. Its cells are plain text, unless
    wrapped in `text.Markup` or `markup` is set.
    """
    caption = " ".join(caption.split())
    title = f"**{plain(label)}.** {caption}".strip()
    if isinstance(exhibit, Figure):
        _show_figure(exhibit, name, title, caption)
    else:
        _show_table(Grid.of(exhibit, formats, markup), file_name(name), title, caption, folded)


def file_name(name: str) -> str:
    """Fit for a file and a link, and still distinct if it holds a user's text."""
    safe = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:80]
    return name if safe == name else f"{safe}_{zlib.crc32(name.encode()):08x}"


def _show_figure(figure: Figure, name: str, title: str, caption: str) -> None:
    # So that only a figure that asks for a layout gets one, and only once: each costs a drawing.
    with plt.rc_context({"figure.constrained_layout.use": False}):
        pdf = _as_bytes(figure, "pdf", metadata={"CreationDate": None})  # So its bytes repeat.
        figure.set_layout_engine(None)
        if folder := export_folder():
            png = _kept_png(figure, name, pdf)
            _new_file(folder / "figures", f"{name}.pdf").write_bytes(pdf)
            _new_file(folder / "figures", f"{name}.png").write_bytes(png)
            words = as_text(caption, maths="{}")
            _new_file(folder / "tables", f"{name}.txt").write_text(words, "utf-8")
        else:
            png = _as_bytes(figure, "png", pil_kwargs=_QUICK)
    plt.close(figure)  # Or Jupyter would show it again.

    _display(f'<p class="caption" id="fig-{file_name(name)}">{inline_html(title)}</p>', title)
    width = round(figure.get_figwidth() * style.SCREEN_DPI)
    forms = {"image/png": base64.b64encode(png).decode(), "text/plain": as_text(title)}
    display(forms, metadata={"image/png": {"width": width}}, raw=True)


def _kept_png(figure: Figure, name: str, pdf: bytes) -> bytes:
    """The PNG, which is drawn again only if the figure's `pdf` is new."""

    def draw() -> Arrays:
        return {"png": np.frombuffer(_as_bytes(figure, "png", pil_kwargs=_QUICK), np.uint8)}

    return cached_arrays(f"figure.{name}", __name__, draw, key=digest(pdf))["png"].tobytes()


def _as_bytes(figure: Figure, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind, **options)
    return file.getvalue()


def _show_table(grid: Grid, name: str, title: str, caption: str, folded: bool) -> None:
    lines = grid.in_lines()
    if folder := export_folder():
        files = {"csv": as_csv(grid), "json": as_json(lines, caption)}
        files["tex"] = as_tex(lines, f"{caption} {grid.key}".strip(), name)
        for suffix, text in files.items():
            _new_file(folder / "tables", f"{name}.{suffix}").write_text(text, "utf-8")

    folded = folded or len(lines.rows) > LONGEST_OPEN
    tag = "summary" if folded else "p"
    html = (
        f'<{tag} class="caption" id="tab-{name}">{inline_html(title)}</{tag}>'
        f'<div class="scroll" tabindex="0">{lines.as_html()}</div>'
        f'<p class="key">{inline_html(grid.key)}</p>'
    )
    markdown = f"{title}\n\n{lines.as_markdown()}\n\n{grid.key}".strip()
    _display(f"<details>{html}</details>" if folded else html, markdown, table=name)


def _display(html: str, markdown: str, **metadata: Any) -> None:
    forms = {"text/html": html, "text/markdown": markdown, "text/plain": markdown}
    display(forms, metadata=metadata, raw=True)


def _new_file(folder: Path, name: str) -> Path:
    folder.mkdir(exist_ok=True)
    if (folder / name).exists():
        raise InputError(f"the page shows {name} twice: give each a name of its own")
    return folder / name
