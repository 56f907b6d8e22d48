"""Makes new names out of spoken words."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sayso_translators.grammar import Match
from sayso_translators.names.units import STYLE_MARKS, Unit, Units
from sayso_translators.speech.abbreviations import RESPELLINGS
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.spelling import styled

PARTS_TABLE = Path(__file__).with_name("parts.tsv")
RARE_WORD_COST = 4.4
DIGITS_COST = 3.0
JOIN_COST = 2.2
PREFIXES = frozenset(["pre", "re", "un", "non", "multi", "inter", "semi"])
"""With a following word, these make one word if the dictionary has it."""
PREFIX_COST = 0.8
LATER_PART_DISCOUNT = 0.5
COMMON_PART_COST = 3.6
"""Only a part this common is taken for a word that merely sounds like it."""
LETTER_NAME_DISCOUNT = 1.5
"""A name that is just "eye" or "why" is a letter."""
LETTER_SPLIT_COST = 1.0
MAX_PARTS = 8
DRAFTS_PER_NODE = 3
DRAFT_BEAM = 4.5


class Draft(NamedTuple):
    """A new name before its role gives it a style."""

    parts: tuple[str, ...] = ()
    """In lower case unless a capital was asked for. An underscore that was said is a part."""
    style: str = ""
    dunder: bool = False

    @lru_cache(maxsize=1 << 12)  # noqa: B019 (a draft is a plain value)
    def written(self, usual_style: str) -> str:
        style = self.style or usual_style
        stretches = "\0".join(self.parts).split("_")
        if not self.style and self.dunder:
            style = "snake"
        elif not self.style and len(stretches) == 1 and self.parts[0][0].isupper() and style != "caps":
            style = "pascal"
        elif not self.style and style != "caps" and all(stretch.strip("\0") for stretch in stretches[-2:]):
            style = "snake" if len(stretches) > 1 and style == "camel" else style
        name = "_".join(styled([part for part in stretch.split("\0") if part], style) for stretch in stretches)
        return f"__{name}__" if self.dunder else name


class _Path(NamedTuple):
    cost: float
    draft: Draft
    words: tuple[str, ...]
    last: str
    """The kind of the last unit, or the mark that waits for its word."""


def drafts(units: Units, node: int, reserved: Mapping[str, float]) -> list[Match]:
    """The likeliest new names from a node to each later one. Words with a meaning of their own cost extra."""
    found: list[Match] = []
    waiting: dict[int, list[_Path]] = {node: [_Path(0.0, Draft(), (), "")]}
    while waiting:
        here = min(waiting)
        paths = sorted(waiting.pop(here))
        for path in paths[:DRAFTS_PER_NODE]:
            if path.cost > paths[0].cost + DRAFT_BEAM:
                break
            if path.last in ("word", "letter", "digits", "_", "whole"):
                dangling = path.last == "_" and len(path.draft.parts) > 1
                lone_nato = path.last == "letter" and len(path.words) == 1 and len(path.words[0]) > 1
                found.append(Match(here, path.cost + 2.0 * (dangling or lone_nato), path.draft, path.words))
            if path.last != "whole" and len(path.draft.parts) < MAX_PARTS and len(path.words) < 3 * MAX_PARTS:
                for unit in units.at(here):
                    waiting.setdefault(unit.end, []).extend(_extended(path, unit, reserved))
                    if not waiting[unit.end]:
                        del waiting[unit.end]
    return found


@lru_cache(maxsize=1 << 14)
def part_cost(part: str) -> float:
    """How unusual a part is in a name."""
    return _part_costs().get(part) or RARE_WORD_COST + (not in_dictionary(part))


def _extended(path: _Path, unit: Unit, reserved: Mapping[str, float]) -> Iterator[_Path]:
    draft, parts = path.draft, path.draft.parts

    def grown(cost: float, new: Draft, last: str) -> _Path:
        return _Path(path.cost + unit.cost + cost, new, path.words + unit.words, last)

    if unit.kind == "mark":
        if unit.text == "_":
            yield grown(0.5, draft._replace(parts=(*parts, "_")), "_")
        elif unit.text == "dunder" and not path.words:
            yield grown(0.0, draft._replace(dunder=True), "mark")
        elif unit.text in STYLE_MARKS and not draft.style and set(parts) <= {"_"}:
            yield grown(0.0, draft._replace(style="pascal" if unit.text == "mixed" else unit.text), "mark")
        elif unit.text in ("cap", "lower") and path.last not in ("cap", "lower"):
            yield grown(0.3, draft, unit.text)
        return
    if unit.kind == "digits":
        if parts and path.last != "digits":
            yield grown(DIGITS_COST, draft._replace(parts=(*parts, unit.text)), "digits")
        return
    if not unit.heard and part_cost(unit.text) > COMMON_PART_COST:
        return
    text = unit.text.capitalize() if path.last == "cap" else unit.text
    kind = "letter" if unit.kind == "letter" else "word"
    clash = 0.0 if unit.kind in ("escaped", "letter") or path.last == "cap" else reserved.get(unit.words[0], 0.0)
    clash += LETTER_SPLIT_COST * (kind == path.last == "letter")
    if kind == "letter" and not unit.heard and not path.words:
        yield grown(part_cost(text) - LETTER_NAME_DISCOUNT, draft._replace(parts=(text,)), "whole")
    yield grown(
        part_cost(unit.text) - LATER_PART_DISCOUNT * bool(parts) + clash, draft._replace(parts=(*parts, text)), kind
    )
    if short := RESPELLINGS.get(unit.text):
        yield grown(part_cost(short) + 0.5, draft._replace(parts=(*parts, short)), kind)
    if path.last in ("word", "letter"):
        before, joined = parts[-1].lower(), draft._replace(parts=(*parts[:-1], parts[-1] + text))
        if path.last == kind == "letter":
            yield grown(_spelled_cost(before + text) - _spelled_cost(before), joined, kind)
        elif kind == "word" and unit.heard and _is_prefixed(parts, text):
            refund = _spelled_cost(before) + reserved.get(before, 0.0)
            yield grown(part_cost(before + text) - refund + PREFIX_COST + clash, joined, "word")
        elif before + text in _part_costs() and unit.heard:
            join = 0.5 if "letter" in (path.last, kind) or draft.dunder else JOIN_COST
            yield grown(part_cost(before + text) - _spelled_cost(before) + join + clash, joined, "word")


def _is_prefixed(parts: tuple[str, ...], word: str) -> bool:
    """A leading "sub" joins any word, as in `subtotal`. Later in a name it is more likely an index."""
    return len(word) > 3 and (parts == ("sub",) or (parts[-1] in PREFIXES and in_dictionary(parts[-1] + word)))


def _spelled_cost(letters: str) -> float:
    return _part_costs().get(letters) or 3.0 + 0.8 * len(letters)


@cache
def _part_costs() -> dict[str, float]:
    counts = {part: int(count) for part, count in map(str.split, PARTS_TABLE.read_text().splitlines())}
    total = sum(counts.values())
    return {part: min(0.38 * math.log(total / count), RARE_WORD_COST) for part, count in counts.items()}
