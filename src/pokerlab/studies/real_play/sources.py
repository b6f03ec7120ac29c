"""Where a source's hands lie: in the user's folders, or in the cache after one download."""

import hashlib
import os
import re
import shutil
import sys
import tarfile
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pokerlab.runtime import InputError
from pokerlab.runtime.cache import cache_folder
from pokerlab.runtime.files import atomically, remove_with_leftovers

_DAMAGE = (EOFError, zlib.error, tarfile.TarError, BadZipFile)


class PublicHands(NamedTuple):
    address: str
    files: str
    sha256: str
    credit: str


_LISTED = tomllib.loads(Path(__file__).with_name("public.toml").read_text(encoding="utf-8"))
PUBLIC = {name: PublicHands(**entry) for name, entry in _LISTED.items()}


def fetch(name: str) -> Path:
    """A zip file of the hands, checked at every use.

    It is made from an archive that the user saved beside it, which is only read, or else from a
    download. Unchecked bytes go to files without a name, which vanish even if the job is killed.
    """
    hands, kept = PUBLIC[name], cache_folder() / "hands" / f"{name}.zip"
    with suppress(OSError, *_DAMAGE):
        if content_hash(kept) == hands.sha256:
            return kept

    kept.parent.mkdir(parents=True, exist_ok=True)
    remove_with_leftovers(kept)
    saved = kept.with_name(f"{name}.tar.gz")
    if by_hand := saved.exists():
        origin, advice = str(saved), f"Move it away, or replace it with {hands.address}."
    else:
        origin, advice = hands.address, f"If you have that archive, save it as {saved}."
    local = f"--config 'real_play={{sources: {{{name}: PATH}}}}'"
    advice += f" For a local copy of the hands, use {local}."
    with (
        saved.open("rb") if by_hand else TemporaryFile(dir=kept.parent) as archive,
        TemporaryFile(dir=kept.parent) as packed,
    ):
        if not by_hand:
            _download(hands.address, archive, advice)
        try:
            _repack(archive, hands.files, packed)
            fault = content_hash(packed) != hands.sha256 and "its files are not the published ones"
        except _DAMAGE:
            fault = "it is cut short, or is no archive"
        if fault:
            raise InputError(f"the archive {origin} is refused: {fault}.\n{advice}")
        packed.seek(0)
        with atomically(kept) as scratch, scratch.open("wb") as file:
            shutil.copyfileobj(packed, file)
    return kept


def download(source: str) -> dict[str, str]:
    """Put a public set into the cache, and return its credit."""
    fetch(source)
    return {"credit": f"{PUBLIC[source].credit}\n{PUBLIC[source].address}\n"}


def content_hash(zipped: Path | IO[bytes]) -> str:
    """The hash of what `sha256sum` would print for a zip's files, in the order of their names."""
    with ZipFile(zipped) as archive:
        names = sorted(archive.namelist())
        lines = [f"{hashlib.sha256(archive.read(name)).hexdigest()}  {name}\n" for name in names]
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _download(address: str, file: IO[bytes], advice: str) -> None:
    import pooch  # Slow to import, and needed only once.

    print(f"Downloading {address}", file=sys.stderr)
    try:
        pooch.HTTPDownloader(progressbar=True, chunk_size=1 << 20)(address, file, None)
    except OSError as error:
        raise InputError(f"could not download {address}: {error}\n{advice}") from None
    file.seek(0)


def _repack(archive: IO[bytes], files: str, target: IO[bytes]) -> None:
    """Keep only the hands, as one file in place of tens of thousands."""
    with (
        tarfile.open(fileobj=archive, mode="r|*") as source,
        ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as kept,
    ):
        for member in source:
            name = member.name.partition("/")[2]
            wanted = member.isfile() and re.fullmatch(files, name)
            if wanted and (file := source.extractfile(member)):
                kept.writestr(name, file.read())


def parts_of(source: Path | str | None) -> list[Path]:
    """The paths to read for a source: all of it but the cache and any run's results and figures.

    Those are no data, and change with every run.
    """
    if source is None:
        return []
    runs = [Path.cwd(), *_run_folders(source)]
    ours = {run.resolve() / name for run in runs for name in ("results", "figures")}
    ours.add(cache_folder().resolve())
    return list(_around(Path(source), ours | {path.resolve() for path in ours}))


def _run_folders(source: Path | str) -> Iterator[Path]:
    for folder, folders, files in os.walk(source):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if Path(folder).name == "results" and "run.json" in files and "records" in folders:
            yield Path(folder).parent


def _around(path: Path, ours: set[Path]) -> Iterator[Path]:
    if any(path.resolve() in each.parents for each in ours):
        for entry in sorted(path.glob("[!.]*")):
            # As in any folder that is read, a link to another folder is not followed.
            if entry.is_file() or not entry.is_symlink():
                yield from _around(entry, ours)
    elif path.resolve() not in ours:
        yield path
