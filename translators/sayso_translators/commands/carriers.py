"""Lets a request be read without the words that only carry the sentence: "could you … for me"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.dictation.locating import is_written, may_be_written
from sayso_translators.grammar import Arc, Lattice
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list

LONGEST_CARRIER = 10


class Skipped(str):
    """Words that a parse stepped over."""


class UnknownWord(Skipped):
    """A word that was stepped over although no list says that it may be."""


class Unread(str):
    """A word that the gist or the cues of a request make no use of."""


class Dictated(str):
    """A word of some code or prose."""


def drops_dictated_words(words: Words) -> bool:
    """Beside dictation, a word that might only carry the sentence is dictated too: "comment too slow"."""
    return any({type(left), type(right)} in _DROPPING for left, right in pairwise(words))


_DROPPING = ({Dictated, Skipped}, {Dictated, UnknownWord})


def with_carriers(lattice: Lattice) -> Lattice:
    """A possessive is also the plain word, so that "the loop's body" is "the loop body"."""
    nodes = range(lattice.end)
    arcs = [[*lattice.arcs[node], *_without_possessives(lattice.arcs[node])] for node in nodes]
    for before in (arc for here in lattice.arcs for arc in here if arc.word in word_list("requests.before_gerund")):
        for verb in (arc for arc in lattice.arcs[before.end] if arc.word.endswith("ing")):
            arcs[before.end] += [verb._replace(word=stem, heard=False) for stem in sorted(stems(verb.word))]
    skips: list[list[Arc]] = [[] for _ in nodes]
    closable = {lattice.end}
    for node in reversed(nodes):
        skips[node] = [arc._replace(word=Skipped(arc.word)) for arc in lattice.skips[node]]
        skips[node] += _listed(lattice, node, "carriers")
        skips[node] += [arc for arc in _listed(lattice, node, "closings") if node and arc.end in closable]
        if any(arc.end in closable for arc in skips[node]) or arcs[node][0].word in word_list("requests.links"):
            closable.add(node)
    openable = {0}
    for node in nodes:
        if node in openable:
            skips[node] += _listed(lattice, node, "openings")
            openable.update(arc.end for arc in skips[node])
        else:
            skips[node] += [
                arc._replace(cost=arc.cost + weight("requests.late_opening"))
                for arc in _listed(lattice, node, "openings")
            ]
    return Lattice(arcs, skips)


def for_a_target(lattice: Lattice, start: int) -> Lattice:
    """The words from a node on. What comes before a target is not its to step over, except for adjectives."""

    def shifted(arcs: Iterable[Arc]) -> list[Arc]:
        return [arc._replace(end=arc.end - start) for arc in arcs]

    nodes = range(start, lattice.end)
    carriers = [[arc for arc in skips if not isinstance(arc.word, UnknownWord)] for skips in lattice.skips[start:-1]]
    skips = [
        shifted([*carriers[node - start] * (node > start), *_listed(lattice, node, "adjectives")]) for node in nodes
    ]
    return Lattice([shifted(lattice.arcs[node]) for node in nodes], skips)


def with_unknown_words(lattice: Lattice, document: Document | None, kinds: frozenset[str]) -> Lattice:
    skips, after_kind = lattice.skips[:-1], False
    for node in range(lattice.end):
        arc = lattice.arcs[node][0]
        beside_kind = after_kind or any(following.word in kinds for following in lattice.arcs[arc.end][:1])
        skips[node] = [*skips[node], *_unknown(arc, document, beside_kind)]
        after_kind = arc.word in kinds
    return Lattice(lattice.arcs[:-1], skips)


def bare(word: str) -> str:
    return word.removesuffix("'s")


def plural(word: str) -> str:
    word = re.sub("(?<=[^aeiou])y$", "ie", word)
    return word + ("es" if word.endswith(("s", "ch", "sh", "x")) else "s")


def stems(word: str) -> set[str]:
    endings = phrase_table("targets.endings").items()
    stems = {word.removesuffix(end) + other for (end,), others in endings if word.endswith(end) for other in others}
    undoubled = {stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]}
    return {word} | {stem for stem in stems | undoubled if len(stem) > 2}


def without_ending(words: Words, document: Document) -> list[Words]:
    """How the text may have the last word: "logging" as `log` or `logger`, and "prints" as `print`."""
    plain = sorted(stems(words[-1]) - {words[-1]})
    return [(*words[:-1], stem) for stem in plain if may_be_written(stem, document)]


def _without_possessives(arcs: list[Arc]) -> list[Arc]:
    return [arc._replace(word=bare(arc.word), heard=False) for arc in arcs if arc.heard and arc.word != bare(arc.word)]


def _listed(lattice: Lattice, node: int, listing: str) -> Iterator[Arc]:
    if not any(arc.word in _first_words(listing) for arc in lattice.arcs[node]):
        return
    for end, cost, words in islice(lattice.stretches(node), LONGEST_CARRIER):
        if words in phrase_list(f"requests.{listing}"):
            phrase = " ".join(words)
            own = weight(f"requests.{listing}") + weight_of("carrier in request", phrase)
            yield Arc(Skipped(phrase), end, cost + own)


@cache
def _first_words(listing: str) -> frozenset[str]:
    return frozenset(phrase[0] for phrase in phrase_list(f"requests.{listing}"))


def _unknown(arc: Arc, document: Document | None, beside_kind: bool) -> Iterator[Arc]:
    """Without a negation or a number, a request would mean something else."""
    word = arc.word
    if word in word_list("requests.never_skipped") or word.endswith("n't") or is_number_word(word) or ordinal(word):
        return
    cost = weight("requests.unknown_word") + weight_of("skip in request", word)
    if beside_kind:
        cost += weight("requests.skipped_beside_kind")
    if document and is_written(word, document):
        cost += weight("requests.skipped_name")
    yield Arc(UnknownWord(word), arc.end, arc.cost + cost)
