"""Makes new names out of spoken words."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sayso_translators.grammar import Match
from sayso_translators.names.units import STYLE_MARKS, Unit, Units
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.abbreviations import RESPELLINGS
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.spelling import styled
from sayso_translators.speech.wording import word_list

PARTS_TABLE = Path(__file__).with_name("parts.tsv")
RARE_WORD_COST = 4.4
COMMON_PART_COST = 3.6
"""Only a part this common is taken for a word that merely sounds like it."""
MAX_PARTS = 8
DRAFTS_PER_NODE = 3
DRAFT_BEAM = 5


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

    def with_initials(self, words: tuple[str, ...], style: str) -> Iterator[tuple[str, "Draft"]]:
        """Each part that was spelled out, and the draft with that part in capitals, as in `parseURL`."""
        if style in ("camel", "pascal") and not self.style and len(words) > len(self.parts):
            spelled = {"".join(run) for is_letter, run in groupby(words, lambda word: len(word) == 1) if is_letter}
            for letters in dict.fromkeys(self.parts[style == "camel" :]):
                if len(letters) > 1 and letters in spelled:
                    parts = tuple(part.upper() if part == letters else part for part in self.parts)
                    yield letters, self._replace(parts=parts)


class _Path(NamedTuple):
    cost: float
    draft: Draft
    words: tuple[str, ...]
    last: str
    """The kind of the last unit, or the mark that waits for its word."""


def drafts(units: Units, node: int, reserved: Mapping[str, float]) -> list[Match]:
    """The likeliest new names from a node to each later one. Words with a meaning of their own cost extra."""
    found: list[Match] = []
    waiting: dict[int, list[_Path]] = {node: [_Path(0, Draft(), (), "")]}
    while waiting:
        here = min(waiting)
        paths = sorted(waiting.pop(here))
        for path in paths[:DRAFTS_PER_NODE]:
            if path.cost > paths[0].cost + DRAFT_BEAM:
                break
            if path.last in ("word", "letter", "digits", "_", "whole"):
                dangling = path.last == "_" and len(path.draft.parts) > 1
                lone_nato = path.last == "letter" and len(path.words) == 1 and len(path.words[0]) > 1
                found.append(
                    Match(here, path.cost + weight("naming.dangling") * (dangling or lone_nato), path.draft, path.words)
                )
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
            yield grown(weight("naming.underscore"), draft._replace(parts=(*parts, "_")), "_")
        elif unit.text == "dunder" and not path.words:
            yield grown(0, draft._replace(dunder=True), "mark")
        elif unit.text in STYLE_MARKS and not draft.style and set(parts) <= {"_"}:
            yield grown(0, draft._replace(style="pascal" if unit.text == "mixed" else unit.text), "mark")
        elif unit.text in ("cap", "lower") and path.last not in ("cap", "lower"):
            yield grown(weight("naming.case_mark"), draft, unit.text)
        return
    if unit.kind == "digits":
        if parts and path.last != "digits":
            yield grown(weight("naming.digits"), draft._replace(parts=(*parts, unit.text)), "digits")
        return
    if not unit.heard and part_cost(unit.text) > COMMON_PART_COST:
        return
    text = unit.text.capitalize() if path.last == "cap" else unit.text
    kind = "letter" if unit.kind == "letter" else "word"
    is_plain = unit.kind not in ("escaped", "letter") and path.last != "cap"
    clash = weight("naming.reserved_part") * reserved.get(unit.words[0], 0) if is_plain else 0
    clash += weight("naming.letters_apart") * (kind == path.last == "letter")
    rarity = weight("naming.part")
    if kind == "letter" and not unit.heard and not path.words:
        yield grown(rarity * part_cost(text) + weight("naming.letter_by_sound"), draft._replace(parts=(text,)), "whole")
    own = rarity * part_cost(unit.text) + weight("naming.later_part") * bool(parts) + clash
    yield grown(own, draft._replace(parts=(*parts, text)), kind)
    if short := RESPELLINGS.get(unit.text):
        yield grown(rarity * part_cost(short) + weight("naming.respelled"), draft._replace(parts=(*parts, short)), kind)
    if path.last in ("word", "letter"):
        before, joined = parts[-1].lower(), draft._replace(parts=(*parts[:-1], parts[-1] + text))
        growth = rarity * (part_cost(before + text) - _spelled_cost(before))
        if path.last == kind == "letter":
            yield grown(rarity * (_spelled_cost(before + text) - _spelled_cost(before)), joined, kind)
        elif kind == "word" and unit.heard and _is_prefixed(parts, text):
            refund = weight("naming.reserved_part") * reserved.get(before, 0)
            yield grown(growth - refund + weight("naming.prefix") + clash, joined, "word")
        elif before + text in _part_costs() and unit.heard:
            is_tight = "letter" in (path.last, kind) or draft.dunder
            yield grown(
                growth + weight("naming.joined_letter" if is_tight else "naming.joined_words") + clash, joined, "word"
            )


def _is_prefixed(parts: tuple[str, ...], word: str) -> bool:
    """A leading "sub" joins any word, as in `subtotal`. Later in a name it is more likely an index."""
    return len(word) > 3 and (
        parts == ("sub",) or (parts[-1] in word_list("words.prefixes") and in_dictionary(parts[-1] + word))
    )


def _spelled_cost(letters: str) -> float:
    return _part_costs().get(letters) or 3.0 + 0.8 * len(letters)


@cache
def _part_costs() -> dict[str, float]:
    counts = {part: int(count) for part, count in map(str.split, PARTS_TABLE.read_text().splitlines())}
    total = sum(counts.values())
    return {part: min(0.38 * math.log(total / count), RARE_WORD_COST) for part, count in counts.items()}
