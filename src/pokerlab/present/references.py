"""The works that the pages cite."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pybtex.database import parse_file

from pokerlab.present.text import listed, plain
from pokerlab.runtime import InputError

BIBLIOGRAPHY = Path(__file__).with_name("references.bib")
_VENUE = ("journal", "volume", "pages", "publisher")


def bibliography(keys: Iterable[str]) -> list[str]:
    """Each work in Markdown, by author."""
    entries = parse_file(str(BIBLIOGRAPHY), "bibtex", encoding="utf-8").entries
    try:
        return sorted(_in_words(entries[key]) for key in keys)
    except KeyError as key:
        raise InputError(f"{key} is not in {BIBLIOGRAPHY.name}") from None


def _field(text: str) -> str:
    return plain(re.sub(r"[{}]", "", text))


def _in_words(entry: Any) -> str:
    fields = {name: _field(text) for name, text in entry.fields.items()}
    authors = listed(_field(str(person)) for person in entry.persons["author"])
    start = f"{authors} ({fields['year']})" if "year" in fields else authors
    if "number" in fields:
        fields["volume"] = f"{fields.get('volume', '')}({fields['number']})"
    where = ", ".join(fields[name] for name in _VENUE if name in fields).replace("--", "–")
    pieces = [start, f"*{fields['title']}*", where]
    if doi := entry.fields.get("doi"):
        pieces.append(f"[doi:{fields['doi']}](<https://doi.org/{doi}>)")
    elif url := entry.fields.get("url"):
        pieces.append(f"<{url}>")
    elif "DOI" not in where:  # Unless the entry says so itself.
        pieces.append("No DOI is known" if where else "No venue or DOI is known")
    return " ".join(f"{piece.removesuffix('.')}." for piece in pieces if piece)
