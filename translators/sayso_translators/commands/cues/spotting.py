"""Finds the cues in an utterance. `cues.grammar` has their wording."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sayso_translators.commands.carriers import bare, stems
from sayso_translators.commands.meaning import settings_of
from sayso_translators.core.actions import Words
from sayso_translators.grammar import Arc, Frame, Grammar, Lattice, Match, Reference, Rule, parse, rules_from
from sayso_translators.grammar.terminals import whole_numbers
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import phrase_table, word_list

REQUEST, CUE, UNKNOWN_VERB = "request", "cue", "unknown_verb"
LONGEST = {"target": 8, "other": 6, "new_name": 5, "code": 14, "handler": 12, "exception": 8, "callee": 5}
"""The slots that take any words, with how many."""
USUAL_NAME = 3
MOST_LINES = 100
BEAM, WIDTH = 20, 200

Fields = tuple[tuple[str, Any], ...]


class Cue(NamedTuple):
    start: int
    end: int
    cost: float
    fields: Fields
    """What it sets, and the words of its slots."""


@cache
def rules() -> list[Rule]:
    files = [Path(__file__).with_name(name) for name in ("cues.grammar", "requests.grammar")]
    return [rule.fitted() for file in files for rule in rules_from(file.read_text("utf-8"), file.name)]


@lru_cache(maxsize=64)
def cues_in(words: Words) -> dict[str, list[Cue]]:
    """By the names of their rules."""
    found: dict[str, list[Cue]] = {}
    for start in range(len(words)):
        lattice = _lattice(words[start:])
        for each in parse(_grammar(), {CUE: 0}, lattice, _Slots(lattice, words[start:]), BEAM, WIDTH, prefixes=True):
            name, fields = each.value
            found.setdefault(name, []).append(Cue(start, start + each.end, each.cost, fields))
    if (position := _verb_position(words)) is not None:
        found[UNKNOWN_VERB] = [Cue(position, position + 1, weight("cues.unknown_verb"), ())]
    return found


@cache
def _grammar() -> Grammar:
    cues = [rule for rule in rules() if rule.name != REQUEST]
    names = dict.fromkeys(rule.name for rule in cues)
    return Grammar([*cues, *(replace(Rule(CUE, (Reference(name),)), tag=name) for name in names)])


def _lattice(words: Words) -> Lattice:
    """Articles and the like may come between the words of a cue, and a word may have an ending that the cue lacks."""
    arcs, skips = [], []
    for node, word in enumerate(words):
        arcs.append(
            [Arc(word, node + 1), *(Arc(stem, node + 1, weight("cues.ending"), False) for stem in sorted(_stems(word)))]
        )
        is_skipped = node and word in word_list("cues.within_cues")
        skips.append([Arc(word, node + 1, weight("cues.small_word"))] if is_skipped else [])
    return Lattice(arcs, skips)


def _stems(word: str) -> set[str]:
    """What a word may be without its ending, as "wrap" for "wrapping"."""
    return set() if _begins_a_cue(word) else stems(bare(word)) - {word}


def _begins_a_cue(word: str) -> bool:
    return word in _grammar().start(CUE).lookahead.words


def _verb_position(words: Words) -> int | None:
    """Where a verb stands that no cue has: first, after any words that only carry the sentence."""
    first = next((index for index, word in enumerate(words) if word not in word_list("cues.small_words")), None)
    if first is None or _begins_a_cue(words[first]) or words[first - 1 : first] in phrase_table("cues.articles"):
        return None
    no_verbs = word_list("cues.no_verbs") | word_list("cues.weighty_words") | word_list("cues.pointers")
    return None if words[first] in no_verbs else first


class _Slots:
    def __init__(self, lattice: Lattice, words: Words) -> None:
        self.lattice, self.words = lattice, words

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        if name == "count":
            return [match for match in whole_numbers(self.lattice, node) if 0 < match.value <= MOST_LINES]
        return self._stretches(name, node)

    def _stretches(self, name: str, node: int) -> Iterator[Match]:
        cost: float = 0
        foreign = word_list("cues.not_in_names" if name in ("new_name", "callee") else "cues.not_in_code")
        if name == "new_name" and word_list("cues.before_names").issuperset(self.words[node : node + 1]):
            return
        for end in range(node + 1, min(node + LONGEST[name], len(self.words)) + 1):
            words, following = self.words[node:end], self.words[end : end + 1]
            cost += weight("cues.slot_word") + weight("cues.foreign_word") * (words[-1] in foreign)
            cost += weight("cues.long_name") * (name == "new_name" and len(words) > USUAL_NAME)
            if name == "exception":
                is_whole = words[-1] in word_list("cues.exception_ends")
                if is_whole and word_list("cues.not_in_exceptions").isdisjoint(words):
                    yield Match(end, cost, words, words)
                continue
            is_cut = name not in ("target", "other") and not word_list("cues.after_slots").issuperset(following)
            is_unfinished = words[-1] in word_list("cues.unfinished") and name != "target"
            yield Match(end, cost + weight("cues.cut_slot") * (is_cut + is_unfinished), words, words)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        if rule.name == CUE:
            return 0, (rule.tag, values[0])
        fields: dict[str, Any] = {}
        for name, value in zip(names, values, strict=True):
            fields |= {name: value} if name in LONGEST or name == "count" else dict(value)
        return 0, tuple((fields | settings_of(rule.template or "")).items())
