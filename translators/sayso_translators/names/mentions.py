"""Finds the names that are meant in running text, where nothing announces them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from posixpath import basename
from typing import NamedTuple

from sayso_translators.core.document import Document
from sayso_translators.grammar import Lattice, Match
from sayso_translators.names.definitions import guessed
from sayso_translators.names.matching import matches
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.names.units import Units
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.prose import Mentions, Words
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_table, word_list

REACH = 6000
"""How far from the cursor a file's own words are gathered."""

_WORD = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)*")
_CODE_SPAN = re.compile(r"`([\w./@-]+(?:\(\))?)`")
_PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b[A-Za-z]\w*[a-z][A-Z]\w*")


class Source(NamedTuple):
    """Names that may be mentioned."""

    table: NameTable
    cost: float = 0
    written: dict[str, str] | None = None
    """How each is written, if not as the table has it."""


def mentions_in_prose(sources: Sequence[Source], is_about_code: bool = False) -> Mentions:
    """A name is written only where that explains the words better than plain English does."""

    def advantage(match: Match, words: Words, at: int) -> float:
        symbol: Symbol = match.value
        said, is_compound = words[at : match.end], len(parts_of(symbol.name)) > 1
        is_cued = bool(
            word_list("prose.kinds_of_name").intersection(
                words[max(at - 1, 0) : at] + words[match.end - is_compound :][: 1 + is_compound]
            )
        )
        edges = word_list("prose.function_words").intersection((said[0], said[-1]))
        return (
            weight("mentions.name")
            + weight("mentions.in_prompt") * is_about_code
            + weight("mentions.further_word") * sum(len(word) > 1 for word in said[1:])
            + weight("mentions.one_part") * (not is_compound)
            + weight("mentions.function_word_at_edge") * len(edges)
            + weight("mentions.kind_is_said") * is_cued
            + weight("mentions.not_english")
            * any(len(word) == 1 or not in_dictionary(word) for word in said[len(edges) :])
            + weight("mentions.constant") * symbol.name.isupper()
            + weight("mentions.only_a_variable") * (symbol.kind == "variable" and not symbol.origin)
        )

    def find(words: Words, at: int) -> tuple[str, int] | None:
        options = [
            (match.cost + source.cost + advantage(match, words, at), -match.end, _written(match, source))
            for source in sources
            for match in matches(_units(words), at, source.table)
        ]
        cost, end, name = min(options, default=(0, 0, ""))
        return (name, -end) if cost < 0 and name != words[at] else None

    return find


def mentions_in_code(tables: Sequence[NameTable], lone_words: bool = True) -> Mentions:
    """In code, the longest name wins over the words that spell it."""

    def find(words: Words, at: int) -> tuple[str, int] | None:
        options = [
            (match.cost + weight("mentions.word_of_code") * (match.end - at), rank, match.end, match.value.name)
            for rank, table in enumerate(tables)
            for match in matches(_units(words), at, table)
            if (lone_words or match.end > at + 1) and not _splits_run(words, match.end)
        ]
        cost, _, end, name = min(options, default=(0, 0, 0, ""))
        return (name, end) if cost < 0 else None

    return find


def _splits_run(words: Words, at: int) -> bool:
    """Whether letters or digits are being spelled out across a point: `http` is not in "h t t p s"."""
    pair = words[at - 1 : at + 1]
    return len(pair) == 2 and (all(len(word) == 1 for word in pair) or all(map(is_number_word, pair)))


def own_words(document: Document) -> NameTable:
    """The words near the cursor, each in its commonest spelling."""
    return _own_words(_near_cursor(document))


def quoted_names(document: Document) -> list[Source]:
    """What a page of prose already writes as code, or as a proper name."""
    return _quoted_names(_near_cursor(document))


def file_names(paths: Sequence[str]) -> Source:
    return _file_names(tuple(paths))


def table_of(names: Iterable[str]) -> NameTable:
    return NameTable(map(guessed, names))


def _near_cursor(document: Document) -> str:
    start = max(document.cursor // REACH - 1, 0) * REACH
    return document.text[start : start + 3 * REACH]


@lru_cache(maxsize=4)
def _own_words(text: str) -> NameTable:
    spellings = {parts_of(word): word for word, _ in reversed(Counter(_WORD.findall(text)).most_common())}
    return table_of(spellings.values())


@lru_cache(maxsize=4)
def _quoted_names(text: str) -> list[Source]:
    # One plain word in backticks is too often the ordinary word as well.
    code = {form: f"`{name}`" for name in _CODE_SPAN.findall(text) if len(parts_of(name)) > 1 for form in _forms(name)}
    proper = [name for name in _PROPER_NAME.findall(_CODE_SPAN.sub("", text)) if name.lower() not in text]
    return [
        Source(table_of(code), weight("mentions.code_span"), code),
        Source(table_of(proper), weight("mentions.proper_name")),
    ]


@lru_cache(maxsize=1)
def _file_names(paths: tuple[str, ...]) -> Source:
    written = {form: name for name in set(map(basename, paths)) for form in _forms(name)}
    return Source(table_of(written), weight("mentions.file_name"), written)


def _forms(name: str) -> Iterator[str]:
    """With its dots said, and without."""
    yield name.replace(".", "_dot_").strip("_")
    yield name.replace(".", "_").strip("_")
    stem, _, extension = name.rpartition(".")
    for heard in phrase_table("prose.heard_extensions").get((extension,), "").split():
        yield f"{stem}_dot_{heard}".strip("_")


def _written(match: Match, source: Source) -> str:
    name: str = match.value.name
    return source.written[name] if source.written else name


@lru_cache(maxsize=64)
def _units(words: Words) -> Units:
    """Without the arcs that step over slips of the tongue, or a name would swallow the words before it."""
    heard = Lattice.of(words).arcs[: len(words)]
    return Units(Lattice([[arc for arc in arcs if arc.end == node + 1] for node, arcs in enumerate(heard)]))
