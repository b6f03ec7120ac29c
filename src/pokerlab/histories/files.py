"""The text in files, folders, archives and workbooks, a piece at a time and within limits."""

import codecs
import csv
import io
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from charset_normalizer import from_bytes
from python_calamine import CalamineWorkbook, SheetVisibleEnum
from xopen import xopen

from pokerlab.runtime import InputError

MAX_BYTES = 20 * 10**9
"""In all, on disk or unpacked."""
MAX_GROWTH, FREE_GROWTH = 200, 200 * 10**6
"""An archive may unpack to this many times its size, or else to this many bytes."""
MAX_NESTING = 5
MAX_LINE, MAX_ROWS, MAX_HAND_LINES = 1 << 20, 2_000_000, 2_000
_HEAD, _PIECE = 1 << 15, 1 << 16
_RANKS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
# Calamine gives an error, or a formula without a saved value, as an empty cell. These make it text.
_FAULTS_AS_TEXT = {
    rb' t="e"': b' t="str"',
    rb'<((?:\w+:)?)c( r="\w+")(?: s="\d+"| t="n")*><\1f\b[^>]*>(?:[^<]*</\1f>)?'
    rb"(?:<\1v ?/>|<\1v></\1v>)?</\1c>": rb'<\1c\2 t="str"><\1v>#UNSAVED!</\1v></\1c>',
    rb'office:value-type="[^<>]*calcext:value-type="error"': b'office:value-type="string"',
    rb'(<table:table-cell(?![^<>]*value-type)[^<>]*:formula="[^"]*"[^<>]*)/>': rb"\1 "
    rb'office:value-type="string" office:string-value="#UNSAVED!"/>',
}


class TextFile(NamedTuple):
    name: str
    """Inside an archive, the archive's path and then the member's."""
    head: str
    """Its start, by which to tell the format."""
    lines: Iterator[str]
    pieces: Iterable[str] = ()
    """The same text, for a format without lines. Read one or the other."""
    title: str = ""
    """A sheet's, in a workbook."""
    hidden: bool = False
    separator: str = ""
    """Of its cells, once it is known to be a table."""

    @property
    def short_name(self) -> str:
        return self.title or Path(self.name).name


class Row(NamedTuple):
    line: int
    cells: list[str]


def split_rows(name: str, lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The rows of a CSV file that are not empty."""
    csv.field_size_limit(MAX_LINE)
    ended = (line.replace("\0", "") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if line > MAX_ROWS:
                raise InputError(f"{name} has more than {MAX_ROWS:,} rows")
            if reader.line_num > line and any(_holds_rows(c, separator, len(cells)) for c in cells):
                raise csv.Error("a quote is left open, and takes in the rows below")
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}") from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    return "\n" in cell and cell.count(separator) >= width - 1 > 0


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The paths' files, in the order of their numbers. Hidden ones in a folder are left out."""
    files = []
    for path in paths:
        with _reading(str(path)):
            if path.is_dir():
                inside = (p for p in path.rglob("*") if not _hidden(p.relative_to(path).parts))
                files += sorted(filter(Path.is_file, inside), key=lambda p: natural_order(str(p)))
            elif path.exists():
                files.append(path)
            else:
                raise InputError(f"{path}: there is no such file or folder")
    return files


def natural_order(name: str) -> list[str]:
    """A key that puts 9 before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def text_files(paths: Iterable[Path], show: Callable[[float], object]) -> Iterator[TextFile]:
    """Each must be read before the next is asked for. `show` is told the fraction done."""
    sizes = [(path, path.stat().st_size) for path in files_under(paths)]
    total, done = sum(size for _, size in sizes), 0
    if total > MAX_BYTES:
        raise InputError(f"the files hold {total:,} bytes; the limit is {MAX_BYTES:,}")
    room = MAX_BYTES - total
    for path, size in sizes:
        with _reading(str(path)), path.open("rb") as stream:

            def tick(before: int = done) -> None:
                if total and stream.seekable():
                    show((before + stream.tell()) / total)

            unpacker = _Unpacker(path, min(room, max(FREE_GROWTH, MAX_GROWTH * size)), tick)
            yield from unpacker.open(str(path), stream, 0)
        done, room = done + size, room - unpacker.unpacked


@dataclass
class _Unpacker:
    path: Path
    limit: int
    tick: Callable[[], None]
    unpacked: int = 0

    def spend(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > self.limit:
            raise InputError(f"{self.path} unpacks to more than its limit of {self.limit:,} bytes")

    def open(self, name: str, stream: Any, depth: int) -> Iterator[TextFile]:
        if depth > MAX_NESTING:
            raise InputError(f"{name}: archives are nested more than {MAX_NESTING} deep")
        name = name.encode(errors="replace").decode()  # A file's name need not be valid text.
        content = io.BufferedReader(_Metered(stream), _HEAD)  # nameless, so no ending misleads
        start = content.peek(_HEAD)
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._zip(name, content if depth else stream, depth)
        elif (unpacked := xopen(content, "rb", threads=0)) is not content:
            yield from self.open(name, _Metered(unpacked, self.spend), depth + 1)
        elif start[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=content, mode="r|") as archive:
                for member in archive:
                    if member.isfile() and not _hidden(PurePosixPath(member.name).parts):
                        inner = archive.extractfile(member)
                        yield from self.open(f"{name}/{member.name}", inner, depth + 1)
        else:
            pieces = self._pieces(name, content)
            text = chain([head := next(pieces)], pieces)
            yield TextFile(name, head[:_HEAD], chain.from_iterable(_lines(name, text)), text)

    def _zip(self, name: str, stream: Any, depth: int) -> Iterator[TextFile]:
        with tempfile.SpooledTemporaryFile(MAX_LINE) as copy:
            if depth:  # A zip file is read from its end, which an outer archive makes slow.
                shutil.copyfileobj(stream, copy)
                stream = copy
            with zipfile.ZipFile(stream) as archive:
                self.spend(sum(member.file_size for member in archive.infolist()))
                if {"xl/workbook.xml", "mimetype"} & set(archive.namelist()):
                    for title, hidden, lines in _sheets(name, archive):
                        head = "\n".join(lines[:1000])[:_HEAD]
                        yield TextFile(f"{name}/{title}", head, iter(lines), (), title, hidden)
                    return
                for member in archive.infolist():
                    if member.is_dir() or _hidden(PurePosixPath(member.filename).parts):
                        continue
                    try:
                        inner = archive.open(member)
                    except RuntimeError as error:  # a password, or a rare compression
                        raise InputError(f"{name} cannot be unpacked: {error}") from None
                    yield from self.open(f"{name}/{member.filename}", inner, depth + 1)

    def _pieces(self, name: str, stream: Any) -> Iterator[str]:
        """ASCII tells nothing of the encoding, so the first piece with more in it decides."""
        newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
        with _reading(name):
            while data := stream.read(_PIECE):
                self.tick()
                if not decoder and (not data.isascii() or 0 in data[:4]):
                    decoder = codecs.getincrementaldecoder(_encoding(data))("replace")
                text = decoder.decode(data) if decoder else data.decode()
                text = newlines.decode(text).replace("\ufeff", "")
                yield text.replace("\xa0", " ").replace("\u202f", " ")
        yield newlines.decode("", final=True)


class _Metered(io.RawIOBase):
    """Tells how much is read, since a decompressor does not give its size beforehand."""

    def __init__(self, stream: Any, spend: Callable[[int], None] = lambda _: None) -> None:
        self.stream, self.spend = stream, spend

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.spend(size := self.stream.readinto(buffer))
        return size


def _lines(name: str, pieces: Iterable[str]) -> Iterator[list[str]]:
    rest = ""
    for piece in pieces:
        *whole, rest = (rest + piece).split("\n")
        if max(map(len, [*whole[:1], rest])) > MAX_LINE:
            raise InputError(f"{name} has a line of more than {MAX_LINE:,} characters")
        yield whole
    yield [rest]


def _encoding(piece: bytes) -> str:
    """The commonest that fits. Suits and currency signs are too unlike prose to judge it by."""
    if len(piece) == _PIECE and (end := piece.rfind(b"\n")) > 0:
        piece = piece[: end + end % 2]  # whole characters only
    fits = from_bytes(piece, cp_isolation=list(_RANKS), threshold=100, preemptive_behaviour=False)
    return min(fits, key=lambda fit: ("\0" in str(fit)[:4], _RANKS[fit.encoding])).encoding


def _hidden(parts: Iterable[str]) -> bool:
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in parts)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # Each library has its own, and Rust's is no Exception.
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name} cannot be read: {cause}") from None


def _sheets(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, bool, list[str]]]:
    """The title of each sheet that is not empty, whether it is hidden, and its lines."""
    with zipfile.ZipFile(mended := io.BytesIO(), "w") as copy:
        for part in set(archive.namelist()):
            content = archive.read(part)
            if part.startswith(("xl/worksheets/", "content.xml")):
                _check_size(name, _cells_up_to_the_last(content))
                for fault, text in _FAULTS_AS_TEXT.items():
                    content = re.sub(fault, text, content)
            copy.writestr(part, content)
    mended.seek(0)
    workbook = CalamineWorkbook.from_filelike(mended)
    for about in workbook.sheets_metadata:
        if (sheet := workbook.get_sheet_by_name(about.name)).end:
            _check_size(name, (sheet.end[0] + 1) * (sheet.end[1] + 1))
            lines = ["\t".join(map(_typed, row)) for row in sheet.to_python(skip_empty_area=False)]
            yield about.name, about.visible != SheetVisibleEnum.Visible, lines


def _cells_up_to_the_last(sheet: bytes) -> int:
    """Calamine fills the rectangle up to a stray, distant cell."""
    places = _FILLED_CELL.findall(sheet) or [(b"A", b"0")]
    letters = max({letters for letters, _ in places}, key=lambda each: (len(each), each))
    width = sum((letter - 64) * 26**n for n, letter in enumerate(letters[::-1]))
    return width * max(int(row) for _, row in places)


def _check_size(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{name} has a sheet of {cells:,} cells; the limit is {MAX_CELLS:,}")


def _typed(value: object) -> str:
    """As one would type it, but a number never so that its point could mark thousands."""
    if isinstance(value, float):
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:z.8f}".rstrip("0").rstrip("."))
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    text = " ".join(str(value).split())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text
