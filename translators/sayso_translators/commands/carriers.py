"""Lets a request be read without the words that only carry the sentence: "could you … for me"."""

from collections.abc import Iterator

from sayso_translators.core.document import Document
from sayso_translators.dictation.locating import is_written
from sayso_translators.grammar import Arc, Lattice
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.wording import phrase_list, word_list

LONGEST_CARRIER = 7


class UnknownWord(str):
    """A word that was stepped over although no list says that it may be."""


def heard_path(lattice: Lattice) -> list[int]:
    """The nodes between the words as first heard, without the rivals' detours."""
    nodes = [0]
    while nodes[-1] != lattice.end:
        nodes.append(lattice.arcs[nodes[-1]][0].end)
    return nodes


def with_carriers(lattice: Lattice) -> Lattice:
    """A possessive is also the plain word, so that "the loop's body" is "the loop body"."""
    nodes = range(lattice.end)
    arcs = [[*lattice.arcs[node], *_without_possessives(lattice.arcs[node])] for node in nodes]
    return Lattice(arcs, [[*lattice.skips[node], *_carriers(lattice, node)] for node in nodes])


def with_unknown_words(lattice: Lattice, document: Document | None) -> Lattice:
    skips = [[*lattice.skips[node], *_unknown(lattice.arcs[node][0], document)] for node in range(lattice.end)]
    return Lattice(lattice.arcs[:-1], skips)


def bare(word: str) -> str:
    return word.removesuffix("'s")


def _without_possessives(arcs: list[Arc]) -> list[Arc]:
    return [arc._replace(word=bare(arc.word), heard=False) for arc in arcs if arc.heard and arc.word != bare(arc.word)]


def _carriers(lattice: Lattice, node: int) -> Iterator[Arc]:
    for (end, cost, words), _ in zip(lattice.stretches(node), range(LONGEST_CARRIER), strict=False):
        for place, fits in (("carriers", True), ("openings", node < lattice.end / 2 + 2), ("closings", node > 0)):
            if fits and words in phrase_list(f"requests.{place}"):
                phrase = " ".join(words)
                yield Arc(phrase, end, cost + weight(f"requests.{place}") + weight_of("carrier in request", phrase))


def _unknown(arc: Arc, document: Document | None) -> Iterator[Arc]:
    """Without a negation or a number, a request would mean something else."""
    word = arc.word
    if word in word_list("requests.never_skipped") or word.endswith("n't") or is_number_word(word) or ordinal(word):
        return
    cost = weight("requests.unknown_word") + weight_of("skip in request", word)
    if document and is_written(word, document):
        cost += weight("requests.skipped_name")
    yield Arc(UnknownWord(word), arc.end, arc.cost + cost)
