"""The words around a request that do not belong to it: courtesies, a remark before it, and words that nobody knows."""

from sayso_translators.commands.carriers import Skipped, with_carriers
from sayso_translators.core.actions import Words
from sayso_translators.grammar import Arc, Lattice
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.wording import phrase_list, word_list

LONGEST_OPENING, SHORTEST_REMARK = 6, 2


def after_opening(words: Words, start: int = 0) -> int:
    """Where the words go on after any such as "okay could you please"."""
    openings = phrase_list("requests.openings") | phrase_list("files.courtesies")
    ends = range(min(start + LONGEST_OPENING, len(words) - 1), start, -1)
    end = next((end for end in ends if words[start:end] in openings), None)
    return after_opening(words, end) if end else start


def after_remark(words: Words) -> int:
    """Where the request begins in "it's too slow so let's …". Without such a remark, 0."""
    first = after_opening(words)
    if words[first] in word_list("files.before_places"):
        return 0
    for at in range(first + SHORTEST_REMARK, len(words) - 1):
        is_purpose = words[at + 1] in word_list("files.purposes")  # "So it says …"
        if any(words[at : at + count] in phrase_list("files.after_remark") for count in (1, 2)) and not is_purpose:
            return after_opening(words, at)
    return 0


def opens_with(words: Words, listing: str) -> bool:
    starts = {after_opening(words), after_remark(words)}
    return any(words[at : at + count] in phrase_list(f"files.{listing}") for at in starts for count in (1, 2, 3))


def lattice_of(words: Words, skippable: frozenset[str] = frozenset()) -> Lattice:
    """What may be stepped over is as in any request, but the costs are on the scale of these readings."""
    lattice, first = with_carriers(Lattice.of(words)), after_opening(words)
    for skips in lattice.skips:
        skips[:] = [arc._replace(cost=_cost_of_skip(arc, first, len(words))) if arc.word else arc for arc in skips]
    if first:
        lattice.skips[0].append(Arc(Skipped(" ".join(words[:first])), first, weight("files.skipped_opening")))
    if end := after_remark(words):
        lattice.skips[0].append(Arc(Skipped(" ".join(words[:end])), end, weight("files.remark_before")))
    for at, word in enumerate(words):
        if word in skippable and not (word in word_list("files.never_ignored") or is_number_word(word)):
            lattice.skips[at].append(Arc(Skipped(word), at + 1, weight("files.skipped_word")))
    return lattice


def _cost_of_skip(arc: Arc, first: int, last: int) -> float:
    if arc.word in word_list("files.definite"):
        return weight("files.skipped_article")
    return weight(f"files.skipped_{'opening' if arc.end <= first else 'closing' if arc.end == last else 'carrier'}")
