"""The text files that describe a corpus: manifests and pronunciation dictionaries."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

Pronunciations = dict[str, list[tuple[str, ...]]]

_HEADER = re.compile(r'^(?:.*[\t;,])?[^\S\n]*"?path"?[^\S\n]*(?:[\t;,].*)?$', re.IGNORECASE | re.MULTILINE)
_CSV_ROW = re.compile(r'\S+[,;]|"\S+"')
_HTK_OUTPUT = re.compile(r"\s\[\S*\](?=\s)")
"""What HTK would print in a word's place, which is no unit: `SENT-END [] sil`."""


@dataclass(frozen=True)
class Recording:
    name: str
    """The path as the manifest gives it."""
    path: Path
    speaker: str
    words: tuple[str, ...]


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8, or from a spreadsheet as CSV UTF-8.") from error
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error


def composed(text: str) -> str:
    """An accented letter is the same letter, whether it was typed as one code point or as two."""
    return unicodedata.normalize("NFC", text)


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = enumerate(composed(read_text(path)).split("\n"), 1)
    return ((number, line.strip()) for number, line in lines if line.strip())


def read_manifest(
    path: Path, split: str | None = None, speaker: str | None = None, transcribed: bool = True
) -> list[Recording]:
    """The recordings of one split and one speaker; `None` takes them all."""
    wanted = {column: value for column, value in (("split", split), ("speaker", speaker)) if value}
    rows = list(_rows(path, ["path", *["text"] * transcribed, *wanted]))
    if not rows:
        raise ValueError(f"{path} lists no recordings.")
    if transcribed and not any(row["text"] for row in rows):
        raise ValueError(f"{path} has nothing in its column text.")
    for column, value in wanted.items():
        present = sorted({_folded(row[column]) for row in rows})
        if _folded(value) not in present:
            raise ValueError(f"{path} has no recordings whose {column} is “{value}”. It has: {listed(present)}.")
        rows = [row for row in rows if _folded(row[column]) == _folded(value)]
    return [
        Recording(
            row["path"],
            path.parent / row["path"].replace("\\", "/"),
            _folded(row.get("speaker", "")),
            _words(row.get("text", "")),
        )
        for row in rows
    ]


def read_transcripts(path: Path) -> dict[str, tuple[str, ...]]:
    """A line holds a recording's path, a tab and the words that were heard."""
    lines = (line.partition("\t") for _, line in read_lines(path))
    if transcripts := {name.strip(): _words(text) for name, _, text in lines}:
        return transcripts
    raise ValueError(f"{path} holds no transcripts.")


def _folded(label: str) -> str:
    """A speaker or a split is the same however it is typed."""
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _words(text: str) -> tuple[str, ...]:
    return tuple(composed(text).split())


def _rows(path: Path, required: list[str]) -> Iterator[dict[str, str]]:
    """The table starts at the line that names the column `path`, which also shows what separates the cells."""
    text = read_text(path)
    found = _HEADER.search(text)
    separator = next((sign for sign in "\t;," if found and sign in found[0]), "\t")
    skipped = text.count("\n", 0, found.start()) if found else 0
    lines = io.StringIO(text[found.start() if found else 0 :])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    filled = (cells for row in reader if any(cells := [cell.strip() for cell in row]))
    try:
        header = [name.lower() for name in next(filled, [])]
        if missing := [name for name in required if name not in header]:
            raise ValueError(f"{path} needs a line of column names above its rows. It lacks: {listed(missing)}.")
        if twice := [name for name in required if header.count(name) > 1]:
            raise ValueError(f"{path} has two columns named {twice[0]}.")
        for cells in filled:
            row = dict(zip(header, cells, strict=False))
            if any(cells[len(header) :]) or any(name not in row for name in required) or not row["path"]:
                between = "tabs" if separator == "\t" else f"“{separator}”"
                raise ValueError(
                    f"{path}:{skipped + reader.line_num}: expected {listed(header)}, separated by {between}."
                )
            yield row
    except csv.Error as error:
        raise ValueError(f"{path}:{skipped + reader.line_num}: a quotation mark is out of place ({error}).") from error


def read_lexicon(path: Path) -> Pronunciations:
    """A line holds a word and its units. A word may come again, also numbered as in CMUdict: `read(2)`."""
    lexicon: Pronunciations = {}
    lines = [(number, line) for number, line in read_lines(path) if not line.startswith((";;;", "# "))]
    if lines and all(_CSV_ROW.match(line) for _, line in lines):
        raise ValueError(f"{path} has commas, semicolons or quotes around its words. Use only spaces or tabs.")
    for number, line in lines:
        word, *units = _HTK_OUTPUT.sub("", line.split(" # ")[0]).split()
        if not units:
            raise ValueError(f"{path}:{number}: “{word}” has no pronunciation.")
        known = lexicon.setdefault(re.sub(r"(?<=.)\(\d+\)$", "", word), [])
        if tuple(units) not in known:
            known.append(tuple(units))
    if not lexicon:
        raise ValueError(f"{path} holds no pronunciations.")
    return lexicon


def units_in(lexicon: Pronunciations) -> set[str]:
    return {unit for pronunciations in lexicon.values() for units in pronunciations for unit in units}


def require_words(recordings: Iterable[Recording], lexicon: Pronunciations) -> None:
    missing: dict[str, str] = {}
    for recording in recordings:
        for word in recording.words:
            if word not in lexicon:
                missing.setdefault(word, f"“{word}” (in {recording.name})")
    if missing:
        raise ValueError(f"The dictionary lacks {listed(missing.values())}.")


def listed(names: Iterable[str], most: int = 20) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
