"""The phrases that the fit learns from, each with its place in a file and a test of the right result."""

import json
import random
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_or_text
from sayso_translators.reading import Reading
from sayso_translators.speech.numbers import spoken_digits
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.words import words_of
from tests.benchmarks.suites.case import Case as SuiteCase
from tests.benchmarks.suites.case import edit_case, line_check, unmark
from tests.benchmarks.suites.sources import unpacked

PHRASES = Path(__file__).with_name("phrases")
SUITES = Path(__file__).parents[2] / "tests/benchmarks/suites/data"
FOLDS = 5
EVERY_FOLD = -1
"""The fold of what is never left out of a network: the manual is a promise, and no speaker."""
PLACES_FOR_TALK = 12
"""Remarks share every so-manyth place, so that fewer files need parsing."""
AFTER_PREVIOUS_LINE = 0.4
"""The share of lines that are said with the cursor still at the end of the statement above."""
PROMISE, MANUAL_STYLE = 8, 2
"""How much more a phrase of the manual or the tests counts than any other, and a line in the manual's style."""
TUNED = 0.3
"""The importance of a suite that the grammar was tuned to, which would teach too much confidence."""

Words = tuple[str, ...]


@dataclass(frozen=True)
class Turn:
    words: Words
    kind: str
    """What it is: code, request or talk; or refused for a request that cannot be carried out."""
    is_right: Callable[[Reading], bool]


@dataclass(frozen=True)
class Case:
    id: str
    suite: str
    fold: int
    document: Document
    turns: tuple[Turn, ...]
    source: str = ""
    """The package that is its workspace."""
    line: str = ""
    """The line of code that it dictates."""
    importance: float = 1


def all_cases(extra: list[Path]) -> list[Case]:
    """The project's own phrases and suites, and Django's and Serenade's cases from any other folders."""
    rows = [
        *line_phrases(),
        *_line_rows("natural", [SUITES / "cases/natural-lines.jsonl"]),
        *_line_rows("lines", sorted(SUITES.rglob("real-lines.jsonl"))),
        *_line_rows("django", [folder / "django.jsonl" for folder in extra]),
    ]
    lines = [_line_case(row, fold) for row, fold in zip(rows, _folds(rows), strict=True)]
    remarks = [(file.stem, words) for file in sorted(PHRASES.glob("talk/*.txt")) for words in _lines_of(file)]
    remarks += [(row.split(".")[0], row.split("\t")[1]) for row in _lines_of(SUITES / "cases/remarks.tsv")]
    edits = [case for file in sorted(PHRASES.glob("requests/*.toml")) for case in _request_cases(file, "requests")]
    edits += [replace(case, importance=TUNED) for case in _request_cases(SUITES / "cases/requests.toml", "requests")]
    return [
        *lines,
        *_talk_cases(remarks, lines, edits),
        *edits,
        *(_promised(case) for folder in extra for file in folder.glob("serenade*.jsonl") for case in _serenade(file)),
        *(_promised(_manual_case(number, row)) for number, row in enumerate(_rows(PHRASES / "manual.jsonl"))),
        *_value_cases(lines),
        *_new_file_cases(lines),
    ]


def line_phrases() -> list[dict[str, Any]]:
    return _line_rows("natural", sorted(PHRASES.glob("lines/*.jsonl")))


def _line_rows(suite: str, files: list[Path]) -> list[dict[str, Any]]:
    rows = [row | {"suite": suite} for file in files for row in _rows(file)]
    # The suites of the manual's style each count from zero.
    return [row | {"id": f"{row['id']} {row['source']}"} for row in rows] if suite == "lines" else rows


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def _folds(rows: list[dict[str, Any]]) -> list[int]:
    """Speakers who share a project are left out together."""
    groups: list[set[str]] = []
    pairs = [(f"{row['suite']} {row['id'].split('.')[0]}", row["source"]) for row in rows]
    for speaker, source in dict.fromkeys(
        pair for pair, row in zip(pairs, rows, strict=True) if row["suite"] == "natural"
    ):
        touching = [group for group in groups if speaker in group or source in group]
        groups = [group for group in groups if group not in touching] + [{speaker, source}.union(*touching)]
    folds = {name: number % FOLDS for number, group in enumerate(groups) for name in group}
    # The outside descriptions have one writer, so their files are split instead.
    return [
        folds.get(row["source"], fold_of(row["file"] if row["suite"] == "django" else row["source"])) for row in rows
    ]


def _line_case(row: dict[str, Any], fold: int) -> Case:
    path = unpacked(row["source"]) / row["file"]
    rows, number = _text_of(path).split("\n"), row["line"] - 1
    line = rows[number]
    margin = line[: len(line) - len(line.lstrip())]
    above, below = "\n".join([*rows[:number], margin]), "\n".join(["", *rows[row["through"] :]])
    check = line_check(above, line, below, row["language"])
    if _may_follow(rows[number - 1], line, margin) and random.Random(row["id"]).random() < AFTER_PREVIOUS_LINE:
        above = "\n".join(rows[:number])
    cursor = Span(len(above), len(above))
    document = Document(above + below, language_or_text(path.name, row["language"]), cursor, path.as_posix())
    turn = Turn(words_of(row["say"]), "code", _leaves(check))
    importance = MANUAL_STYLE if row["suite"] == "lines" else 1
    return Case(row["id"], row["suite"], fold, document, (turn,), row["source"], line.strip(), importance)


def _may_follow(previous: str, line: str, margin: str) -> bool:
    is_plain = re.fullmatch(rf"{margin}[\w.]+(?: = |\()[^#/]*[\w)\];]", previous)
    return bool(margin and is_plain and re.match(r"\s*(?:[\w.]+(?: = |\()|return|if )", line))


def _talk_cases(remarks: list[tuple[str, str]], places: list[Case], others: list[Case]) -> Iterator[Case]:
    dice, small = random.Random(1), [case for case in others if case.document.language.id in ("python", "java")]
    for number, (speaker, words) in enumerate(remarks):
        turn = Turn(words_of(words), "talk", lambda reading: reading.stands_for == "talk")
        if turn.words:
            place = dice.choice(small if number % 4 == 0 else places[::PLACES_FOR_TALK])
            document = place.document if number % 12 else Document("", place.document.language)
            yield Case(f"{speaker}.talk-{number}", "talk", fold_of(speaker), document, (turn,), place.source)


def _request_cases(file: Path, suite: str) -> Iterator[Case]:
    for kind, rows in tomllib.loads(file.read_text("utf-8")).items():
        for name, row in rows.items():
            yield from _edit_cases(edit_case(f"{kind}.{name}", **row), suite, fold_of(name.split("-")[0]))


def _serenade(file: Path) -> Iterator[Case]:
    for row in _rows(file):
        yield from _edit_cases(edit_case(**row), "serenade", fold_of(row["id"]))


def _edit_cases(case: SuiteCase, suite: str, fold: int) -> Iterator[Case]:
    if len(case.say) == 1:
        document = Document(case.text, language_or_text("", case.language), Span(*case.selection))
        yield Case(case.id, suite, fold, document, (Turn(words_of(case.say[0]), "request", _leaves(case.check)),))


def _manual_case(number: int, row: dict[str, Any]) -> Case:
    text, selection = unmark(row["before"])
    document = Document(text, language_or_text("", row["language"]), Span(*selection))
    first, turns = row["steps"][0], tuple(map(_manual_turn, row["steps"]))
    added = [line.strip() for line in unmark(first.get("after", ""))[0].split("\n") if line not in text.split("\n")]
    line = added[0] if added and first["is"] == "code" else ""
    return Case(f"manual-{number}", "manual", number % FOLDS, document, turns, line=line)


def _manual_turn(step: dict[str, Any]) -> Turn:
    text, selection = unmark(step.get("after", ""))

    def is_right(reading: Reading) -> bool:
        if step["is"] in ("talk", "refused"):
            return reading.stands_for == "talk" if step["is"] == "talk" else bool(reading.failure)
        is_same = not reading.document or (reading.document.text, reading.document.selection) == (text, selection)
        return reading.does_something and is_same and bool(reading.actions) == ("actions" in step)

    return Turn(words_of(step["say"]), "request" if step["is"] == "command" else step["is"], is_right)


def _value_cases(lines: list[Case]) -> Iterator[Case]:
    """A lone number or name, where a line waits for its value."""
    dice, language = random.Random(2), language_or_text("", "python")
    names = sorted({name for case in lines for name in re.findall(r"\b[a-z]{3,}(?:_[a-z]{3,})?(?= = )", case.line)})
    for number in range(300):
        defined = dice.sample(names, 12)
        value = defined[0] if number % 2 else str(dice.randrange(10 ** dice.randint(1, 4)))
        words = parts_of(value) if number % 2 else spoken_digits(value)
        text = "".join(f"{name} = 0\n" for name in sorted(defined)) + "result = \n"
        document = Document(text, language, Span(len(text) - 1, len(text) - 1))
        turn = Turn(words, "value", _leaves(edit_case("", "", "", f"{text[:-1]}{value}\n").check))
        yield Case(f"value-{number}", "values", number % FOLDS, document, (turn,))


def _new_file_cases(lines: list[Case]) -> Iterator[Case]:
    """Short lines in an empty file, if their words spell all their names."""
    for case in lines[::3]:
        language, words = case.document.language, case.turns[0].words
        is_plain = language.id == "python" and re.fullmatch(
            r"(?!el|except|finally)[a-z][a-z\d =+*/<>():,]*", case.line.replace("_", " ")
        )
        if is_plain and "self" not in words and " _" not in f" {case.line}" and len(words) < 12:
            names = [part for part in parts_of(case.line) if part.isalpha() and part not in language.keywords]
            if names and set(names) <= set(words):
                turn = Turn(words, "code", _leaves(line_check("", case.line, "", language.id)))
                yield Case(f"new.{case.id}", "new files", case.fold, Document("", language), (turn,))


def _promised(case: Case) -> Case:
    return replace(case, importance=PROMISE)


def _leaves(check: Callable[[str, tuple[int, int]], bool]) -> Callable[[Reading], bool]:
    def is_right(reading: Reading) -> bool:
        document = reading.document
        if document and (renames := [action for action in reading.actions if hasattr(action, "edits")]):
            document = document.edited(getattr(renames[0], "edits"))  # noqa: B009
        return bool(reading.does_something and document and check(document.text, document.selection))

    return is_right


@lru_cache(maxsize=64)
def _text_of(path: Path) -> str:
    return path.read_text("utf-8")


def _lines_of(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()


def _rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in _lines_of(file)]
