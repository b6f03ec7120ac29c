"""Turns an executed notebook into one HTML file that needs no network and no script."""

import html
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert

from pokerlab.present.text import parser
from pokerlab.present.words import words

STYLE = Path(__file__).with_name("page.css")
_HEADING = re.compile(r"<h([123])>(.*?)</h\1>", re.DOTALL)
_LINK = re.compile(
    r'<a href="(?:(?P<page>\w+)\.ipynb)?(?P<anchor>#[^"]*)?">(?P<text>.*?)</a>', re.S
)
_MATHS = re.compile(r'(class="math (inline|block)">\s*)\$+(.*?)\$+(?=\s*</)', re.DOTALL)
# What `open_run` says of the run belongs right under the title.
_STAMP = re.compile(
    r"(</h1>)(.*?)(<p><em>pokerlab [^<]*</em></p>(?:\s*<blockquote>.*?</blockquote>)?)", re.DOTALL
)
# A browser would otherwise start a line with the stop.
_MATHS_THEN_STOP = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>[.,;:)]+')


def page_html(name: str, cells: Iterable[Any], pages: Collection[str]) -> str:
    """`cells` are as nbformat reads them, and `pages` names all that the run builds."""
    blocks, code = [], []
    for cell in cells:
        if cell["cell_type"] == "markdown":
            blocks.append(parser().render(cell["source"]))
        elif cell["cell_type"] == "code":
            code.append(cell["source"])
            # The code of a cell that shows nothing is folded with the next one's.
            if cell["outputs"]:
                blocks += [_output(output, name) for output in cell["outputs"]]
                source = html.escape("\n\n".join(code))
                summary = "<summary>code</summary>"
                blocks.append(f'<details class="code">{summary}<pre>{source}</pre></details>')
                code = []
    body, title, contents = _with_anchors(_STAMP.sub(r"\1\3\2", "\n".join(blocks), count=1))
    body = _with_mathml(_with_links(body, pages)).replace("<h2", f"{contents}<h2", 1)
    others = " ".join(
        f'<a href="{page}.html"{" aria-current=page" * (page == name)}>'
        f"{words(page).capitalize()}</a>"
        for page in pages
    )
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{STYLE.read_text(encoding='utf-8')}</style></head>\n"
        f'<body><nav class="pages" aria-label="Pages"><b>pokerlab</b> {others}</nav>\n'
        f"<main>{body}</main></body></html>\n"
    )


def _output(output: Any, page: str) -> str:
    shown = output.get("data", {"text/plain": output.get("text", "")})
    notes, text = output.get("metadata", {}), html.escape(shown.get("text/plain", ""))
    if table := notes.get("table"):
        files = " ".join(
            f'<a href="../report/{page}/{table}.{suffix}">{form}</a>'
            for form, suffix in (("CSV", "csv"), ("LaTeX", "tex"))
        )
        return f'<figure>{shown["text/html"]}<p class="key files">{files}</p></figure>'
    if "text/html" in shown:
        return shown["text/html"]
    if "text/markdown" in shown:
        return parser().render(shown["text/markdown"])
    if "image/png" in shown:
        width = notes.get("image/png", {}).get("width", "")
        source = f"data:image/png;base64,{shown['image/png']}"
        return f'<img alt="{text}" width="{width}" src="{source}">'
    return f"<pre>{text}</pre>"


def _with_links(body: str, pages: Collection[str]) -> str:
    """A link to a notebook leads to its page. One to what this run leaves out becomes text."""

    def link(found: re.Match[str]) -> str:
        page, anchor, text = found["page"], found["anchor"] or "", found["text"]
        if page in pages:
            return f'<a href="{page}.html{anchor}">{text}</a>'
        return found[0] if not page and f'id="{unquote(anchor[1:])}"' in body else text

    return _LINK.sub(link, body)


def _with_mathml(body: str) -> str:
    """Jupyter typesets TeX with a script. MathML needs none."""
    body = _MATHS.sub(lambda m: m[1] + convert(html.unescape(m[3]), display=m[2]), body)
    return _MATHS_THEN_STOP.sub(r'<span class="unbroken">\g<0></span>', body)


def _with_anchors(body: str) -> tuple[str, str, str]:
    """The body with Jupyter's id on each heading, its title, and its contents list."""
    titles, entries = [], []

    def anchored(heading: re.Match[str]) -> str:
        level, inner = heading.groups()
        text = re.sub(r"<[^>]*>", "", inner)
        if level == "1":
            titles.append(text)
            return heading[0]
        anchor = text.replace(" ", "-").replace('"', "&quot;")
        entries.append(f'<li class="level-{level}"><a href="#{anchor}">{text}</a></li>')
        return f'<h{level} id="{anchor}">{inner}</h{level}>'

    body = _HEADING.sub(anchored, body)
    items = "".join(entries)
    contents = f'<nav class="contents" aria-label="Contents"><b>Contents</b><ul>{items}</ul></nav>'
    return body, next(iter(titles), "pokerlab"), contents
