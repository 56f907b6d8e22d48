"""The terminals of the command grammar: numbers, and stretches of any words."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice, pairwise

from sayso_translators.commands.carriers import Dictated, Unread, bare, without_ending
from sayso_translators.commands.new_values import new_value
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.dictation.locating import cost_of_fair_match, is_written, may_be_written
from sayso_translators.grammar import Lattice, Match
from sayso_translators.grammar.terminals import whole_numbers
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list

NUMBERS = ("count", "index", "last", "repeat")
MOST_REPEATS = 100
LONGEST_PART = 5
"""The most words that may be needed to reach the end of a token: "s t d err"."""
LONGEST_ABSENT = 3
"""More words that are nowhere in the text are no target, but the rest of a sentence."""
LONGEST_LITERAL = 6
LONGEST = {
    "name": 8,
    "new_name": 12,
    "phrase": 24,
    "exact_phrase": 24,
    "loose_phrase": 12,
    "gist_phrase": 12,
    "aside": 14,
    "code": 1000,
    "new_code": 1000,
    "addition": 1000,
    "block": 1000,
}
"""The terminals that take any words, with how many. `prose` takes all that are left."""

JOINERS = word_list("requests.joiners")
ADDITIONS = word_list("requests.additions")

_OPENINGS = {"addition": ADDITIONS, "block": word_list("requests.block_openers")}
_ODD_IN_VALUE = word_list("requests.function_words") - word_list("changes.glue_in_names") | word_list(
    "changes.odd_in_value"
)
_DICTATED = ("prose", "code", "addition")
_IN_THE_TEXT = ("name", "loose_phrase")


class Terminals:
    def __init__(self, lattice: Lattice, document: Document | None, kinds: frozenset[str], strict: bool) -> None:
        """If strict, a target's words must be in the document."""
        self._strict = strict
        self._lattice, self._document, self._kinds = lattice, document, kinds
        self._cost_unread = cache(self._cost_of_leaving)
        self.at = cache(self._at)
        self._match_cost = cache(self._cost_of_best_match)

    @cached_property
    def _inside_values(self) -> set[int]:
        """The nodes between the words of one operator, such as "greater than or equal"."""
        operators = phrase_table("changes.operators")
        words = tuple(arcs[0].word for arcs in self._lattice.arcs[:-1])
        stretches = ((start, start + size) for start in range(len(words)) for size in range(2, LONGEST_LITERAL))
        return {
            node
            for start, end in stretches
            if words[start:end] in operators
            for node in range(len(words))[start + 1 : end]
        }

    def _cost_of_splitting(self, start: int, end: int) -> float:
        """Of a value that begins inside the name of an operator, or ends before the rest of a number."""
        is_number = any(is_number_word(arc.word) for arc in self._lattice.arcs[end][:1])
        return weight("requests.split_value") * (start in self._inside_values or is_number)

    def _cost_of_best_match(self, words: Words) -> float | None:
        """A search is made only if each word could be there, and a shorter stretch has been found."""
        document = self._document
        if document is None:
            return 0
        shorter = (self._match_cost(words[:-cut]) for cut in range(1, LONGEST_PART))
        may_match = all(may_be_written(word, document) for word in words) and (
            len(words) < LONGEST_PART or any(cost is not None for cost in shorter)
        )
        if may_match and (cost := cost_of_fair_match(words, document)) is not None:
            return cost
        may_lose_ending = all(may_be_written(word, document) for word in words[:-1])
        costs = (cost_of_fair_match(plain, document) for plain in without_ending(words, document) if may_lose_ending)
        return min((cost for cost in costs if cost is not None), default=None)

    def _cost_of_leaving(self, word: str) -> float:
        """Of a word that is no part of the request."""
        own, word = weight_of("unread in request", word), bare(word)
        if word in word_list("requests.function_words"):
            return own + weight("requests.unread_function_word")
        is_name = self._document is not None and len(word) > 1 and is_written(word, self._document)
        is_telling = word in self._kinds or word in word_list("requests.telling_words")
        if is_telling or is_number_word(word) or ordinal(word):
            return own + weight("requests.unread_telling_word")
        return own + weight("requests.unread_name" if is_name else "requests.unread_word")

    def _is_literal(self, words: Words) -> bool:
        """Whether the words are a value that says by itself what it could replace."""
        if self._document is None or (len(words) == 1 and words[0] in word_list("requests.function_words")):
            return False
        if len(words) == 1 and any(words[0] in family for family in phrase_list("changes.rival_keywords")):
            return True
        return new_value(words, "", self._document.language).sort not in ("name", "code", "text")

    def _at(self, name: str, node: int) -> list[Match]:
        if name in NUMBERS:
            most = MOST_REPEATS if name == "repeat" else 10**7
            return [match for match in whole_numbers(self._lattice, node) if 0 < match.value <= most]
        if name == "literal":
            if node and self._lattice.arcs[node - 1][0].word == "the":
                return []  # "The boolean" is one that is there already.
            stretches = islice(self._lattice.stretches(node), LONGEST_LITERAL)
            return [
                Match(end, cost + self._cost_of_splitting(node, end), words, words)
                for end, cost, words in stretches
                if self._is_literal(words)
            ]
        if name == "nth":
            arcs = self._lattice.arcs[node]
            return [Match(arc.end, arc.cost, number, (arc.word,)) for arc in arcs if (number := ordinal(arc.word))]
        return list(self._stretches(name, node))

    def _stretches(self, name: str, node: int) -> Iterator[Match]:
        first = self._lattice.arcs[node][0].word
        if name in _IN_THE_TEXT and first == "of" and node < self._lattice.end - 1:
            return
        if name in _OPENINGS and first not in _OPENINGS[name]:
            return
        for end, cost, words in self._lattice.stretches(node):
            if name != "prose" and len(words) > LONGEST[name]:
                return
            if name == "aside":
                if words[-1] not in word_list("requests.ends_no_aside") or end == self._lattice.end:
                    yield Match(end, cost + sum(map(self._cost_unread, words)), (), tuple(map(Unread, words)))
            elif name != "prose" or end == self._lattice.end:
                meant = tuple(map(bare, words)) if name in _IN_THE_TEXT else words
                must_exist = self._strict or len(meant) > LONGEST_ABSENT
                if must_exist and name in _IN_THE_TEXT and self._match_cost(meant) is None:
                    continue
                yield Match(
                    end,
                    cost + self._cost(name, meant) + (self._cost_of_splitting(node, end) if name == "new_code" else 0),
                    meant,
                    tuple(map(Dictated, words)) if name in _DICTATED else words,
                )

    def _cost(self, name: str, words: Words) -> float:
        cost = weight("requests.free_word") * min(len(words), 4)
        if name in _IN_THE_TEXT:
            if (match_cost := self._match_cost(words)) is not None:
                cost += match_cost
            else:
                cost += weight("requests.absent_words") + weight("requests.further_absent_word") * (len(words) - 1)
            odd = words[0] in word_list("requests.odd_in_target"), words[-1] in word_list("requests.odd_in_target")
            cost += weight("requests.odd_word") * sum(odd[: len(words)])
        if name in ("new_code", "new_name"):
            odd_words = sum(word in _ODD_IN_VALUE for word in words)
            cost += (
                weight("requests.new_word") * min(sum(not is_number_word(word) for word in words[1:]), 8)
                + weight("requests.odd_word") * odd_words
            )
            cost += weight("requests.odd_word") * (words[0] in word_list("changes.kinds_of_name") and len(words) > 1)
            contrasts = (after for word, after in pairwise(words[1:]) if word in word_list("changes.contrasts"))
            cost += weight("requests.contrast_in_value") * any(after != "in" for after in contrasts)
        return cost
