"""Prose as Markdown with `$maths$`, and its forms in HTML, plain text and LaTeX."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What means something anywhere, and what can start a list or end its number.
_MARKUP = re.compile(r"[\\`*_\[\]<>&$#|~]|^[-+=]|(?<=\d)[.)](?= )")


@dataclass(frozen=True)
class Markup:
    """A cell or a header to be read as Markdown. Any other is plain text."""

    source: str


def plain(text: object) -> str:
    """Markdown that shows `text` as it is, whatever it holds."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(text).split()))


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


@cache
def parser() -> MarkdownIt:
    """It leaves maths as TeX between dollars, for Jupyter to typeset, and hides other dollars."""

    def tex(source: str, options: dict[str, Any]) -> str:
        fence = "$$" if options["display_mode"] else "$"
        return f"{fence}{html.escape(source)}{fence}"

    def text(_: Any, tokens: list[Token], at: int, *__: Any) -> str:
        return html.escape(tokens[at].content, quote=False).replace("$", "<span>$</span>")

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=tex)
    markdown.add_render_rule("text", text)
    return markdown


def inline_html(markdown: str) -> str:
    return parser().renderer.render(_inline(markdown), parser().options, {})


def as_text(markdown: str, maths: str = "${}$") -> str:
    """Without markup, but for the dollars around maths."""
    written = {"math_inline": maths, "softbreak": " "}
    return "".join(written.get(t.type, "{}").format(t.content) for t in _inline(markdown))


def as_latex(markdown: str) -> str:
    return "".join(
        f"${_BREAKABLE * (len(token.content) > _LONG_FORMULA)}{token.content}$"
        if token.type == "math_inline"
        else _LATEX_MARKUP.get(token.type) or _latex_text(token.content)
        for token in _inline(markdown)
    )


@cache
def _inline(markdown: str) -> list[Token]:
    return parser().parseInline(markdown)[0].children or []


SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
ON_THE_LINE = str.maketrans(SUPERSCRIPTS, "-0123456789")

_LONG_FORMULA = 60
_BREAKABLE = r"\def\frac#1#2{(#1)/(#2)}\let\left\relax\let\right\relax "
"""LaTeX breaks no line inside a fraction, or between brackets that stretch."""
_LATEX_MARKUP = {
    "strong_open": r"\textbf{",
    "strong_close": "}",
    "em_open": r"\emph{",
    "em_close": "}",
    "softbreak": " ",
}
_LATEX_SYMBOLS = {
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "\\": r"\backslash",
    "~": r"\sim",
    "±": r"\pm",
    "×": r"\times",
    "≤": r"\le",
    "≥": r"\ge",
    "≈": r"\approx",
    "∞": r"\infty",
    "→": r"\to",
    "†": r"^\dagger",
    "‡": r"^\ddagger",
    "♣": r"\clubsuit",
    "♦": r"\diamondsuit",
    "♥": r"\heartsuit",
    "♠": r"\spadesuit",
}
_LATEX_CHARACTERS = str.maketrans(
    {special: f"\\{special}" for special in "#$%&_{}"}
    | {symbol: f"${command}$" for symbol, command in _LATEX_SYMBOLS.items()}
    # After the `\\` that ends a row, a bare `[` or `*` would be read as its argument.
    | {"^": r"\^{}", "[": "{[}", "]": "{]}", "*": "{*}"}
)


def _latex_text(text: str) -> str:
    escaped = text.translate(_LATEX_CHARACTERS)
    raised = re.compile(f"[{SUPERSCRIPTS}]+")
    return raised.sub(lambda found: f"$^{{{found[0].translate(ON_THE_LINE)}}}$", escaped)
