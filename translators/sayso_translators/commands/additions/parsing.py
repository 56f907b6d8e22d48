"""Splits a request to add something into its kind, its code and its place."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from sayso_translators.commands.additions.places import NamedPlace, places_at
from sayso_translators.commands.meaning import settings_of
from sayso_translators.commands.parsing import grammar as command_grammar
from sayso_translators.commands.parsing import may_be_request
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.core.layout import layout_of
from sayso_translators.dictation.locating import is_written
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Arc, Frame, Grammar, Lattice, Match, Parse, Rule, parse, rules_from
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list

BEAM, WIDTH = 30, 200
MOST_WORDS = 60
MOST_WORDING_COST = 9
LONGEST_PHRASE = 8

_PLACES = ("anchor", "owner", "leading_owner")
_LONGEST = {"short": 6} | dict.fromkeys(("code", "text", "remark_at_end", "reason"), MOST_WORDS)
"""The terminals that may take more or fewer words than a phrase."""


class Said(NamedTuple):
    """What a rule of the grammar files here gives."""

    words: Words = ()
    fields: frozenset[tuple[str, Any]] = frozenset()
    guess: float = 0
    """The part of its cost that stands in for that of reading its words as code."""


@cache
def grammar() -> Grammar:
    text = "\n".join(file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.grammar")))
    return Grammar(rule.fitted() for rule in rules_from(text, "additions"))


def splits(words: Words, step: Step, start: str) -> list[Parse]:
    """Cheapest first. Each value is a `Said`."""
    document = step.situation.document
    if document is None or document.language.is_text or len(words) > MOST_WORDS:
        return []
    is_text = not word_list("adding.text_starts").isdisjoint(words)
    if not is_text and not phrase_list("adding.contrasts").isdisjoint(pairwise(words)):
        return []  # Something is to be replaced or removed.
    lattice = _with_skips(Lattice.of(words), document)
    meaning = _Meaning(lattice, step)
    # Looking for a place takes time, so a first pass finds out where one could be of any use.
    rough = parse(grammar(), {start: 0}, lattice, meaning, BEAM, WIDTH)
    rough = [split for split in rough if split.cost - split.value.guess <= MOST_WORDING_COST]
    nodes = {node for split in rough for name, node in split.value.fields if name in _PLACES}
    distinct: dict[object, Parse] = {}
    for split in parse(grammar(), {start: 0}, lattice, meaning.with_places(nodes), BEAM, WIDTH) if nodes else rough:
        distinct.setdefault((split.value.words, split.value.fields), split)
    return list(distinct.values())


def least_cost(found: Iterable[Parse]) -> float:
    """Of any of the splits, apart from its code."""
    costs: list[float] = [split.cost - split.value.guess for split in found]
    return min(costs)


def additions_at(words: Words, step: Step, stops: Iterable[int]) -> Iterator[Parse]:
    """As `requests_at` gives them, for all the words and for those before each place where a command begins."""
    for end in (*stops, len(words)):
        if may_be_request(words[:end]) and (found := splits(words[:end], step, "request")):
            command = Command("add", words=words[:end], extras=(("splits", tuple(found)),), vague=True)
            cost = weight("adding.request") + least_cost(found)
            yield Parse(cost, command, words[:end], "request", end)


def _with_skips(lattice: Lattice, document: Document) -> Lattice:
    skips = [list(known) for known in lattice.skips[:-1]]
    for node in range(lattice.end):
        for end, cost, words in islice(lattice.stretches(node), 2):
            phrase = " ".join(words)
            if words in phrase_list("adding.asides"):
                skips[node].append(Arc(phrase, end, cost + weight("adding.aside") + weight_of("aside", phrase)))
            elif phrase in word_list("adding.small_words"):
                skips[node].append(Arc(phrase, end, cost + weight("adding.small_word") + weight_of("aside", phrase)))
            elif len(words) == 1 and _is_strange(phrase, document) and not _belongs_to_commands(phrase):
                skips[node].append(Arc(phrase, end, cost + weight("adding.unknown_word")))
    return Lattice(lattice.arcs[:-1], skips)


def _is_strange(word: str, document: Document) -> bool:
    """Whether neither dictation nor the file knows it."""
    in_grammar = word in spoken_grammar(document.language).grammar.words
    return not (in_grammar or is_number_word(word) or word[0].isdigit() or len(word) == 1 or is_written(word, document))


def _belongs_to_commands(word: str) -> bool:
    """Without such a word, a request to remove something could be one to add it."""
    is_negation = word in word_list("requests.never_skipped") or word.endswith("n't")
    return is_negation or word in command_grammar().start("command").lookahead.words


class _Meaning:
    def __init__(self, lattice: Lattice, step: Step) -> None:
        self._lattice, self._step = lattice, step
        self._places: dict[int, dict[int, NamedPlace]] | None = None
        """For each node where one is looked for. In the first pass, any words may be a place."""
        self._modifiers = {word for group in layout_of(step.document.language).modifiers for word in group}
        self._document, self._guesses = step.document, dict[str, float]()
        self._has_string = any(arcs[0].word in word_list("requests.string_starts") for arcs in lattice.arcs[:-1])
        self._read: dict[tuple[str, int], list[Match]] = {}

    def with_places(self, nodes: Iterable[int]) -> Self:
        self._places = {node: places_at(self._words_from(node), self._step) for node in nodes}
        self._read = {key: matches for key, matches in self._read.items() if key[0] not in _PLACES}
        return self

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        if (name, node) not in self._read:
            self._read[name, node] = list(self._matches(name, node))
        return self._read[name, node]

    def _matches(self, name: str, node: int) -> Iterator[Match]:
        if name in ("opening", "courtesy"):
            yield from self._openings(node, 1 + (name == "courtesy"))
            return
        longest = _LONGEST.get(name, LONGEST_PHRASE)
        for end, cost, words in islice(self._lattice.stretches(node), longest):
            for extra, said in self._meanings(name, words, end):
                yield Match(end, cost + extra, said, words)

    def _meanings(self, name: str, words: Words, end: int) -> Iterator[tuple[float, Said]]:
        if name == "modifiers":
            written = phrase_table("adding.modifiers").get(words, " ".join(words)).split()
            if self._modifiers.issuperset(written):
                yield 0, Said(tuple(written))
        elif name == "role":
            if len(words) == 1 and words[0] in layout_of(self._document.language).roles:
                yield 0, Said(words)
        elif name == "unknown_verb":
            if len(words) == 1 and _is_strange(words[0], self._document) and not _belongs_to_commands(words[0]):
                yield weight("adding.unknown_verb"), Said()
        elif name == "does":
            if len(words) == 1 and (stem := _stem(words[0])):
                yield weight("adding.code_word"), Said((stem,), guess=weight("adding.code_word"))
        elif name == "remark_at_end":
            is_remark = any(words[:size] in phrase_list("adding.remarks") for size in range(1, 4))
            if is_remark and end == self._lattice.end and not self._has_string:
                yield weight("adding.remark") + weight("adding.remark_word") * len(words), Said()
        elif name == "reason":
            if words[-1] in word_list("adding.after_reason") and len(words) > 2 and not self._has_string:
                yield weight("adding.remark") + weight("adding.remark_word") * len(words), Said()
        elif name == "text":
            yield (guess := weight("adding.text_word") * len(words)), Said(words, guess=guess)
        elif name in ("code", "short"):
            guess = sum(map(self._guess, words))
            first = "" if word_list("requests.joiners").intersection(words[1:2]) else words[0]
            if first not in word_list("adding.never_code"):
                before = self._lattice.arcs[end - len(words) - 1][0].word if end > len(words) else ""
                is_there = (before if first in word_list("adding.nouns") else first) in word_list("adding.definite")
                yield guess + weight("adding.definite_code") * is_there, Said(words, guess=guess)
        elif self._may_be_place(name, words, end):
            node, role = end - len(words), name.removeprefix("leading_")
            if self._places is None:
                guess = weight("adding.place_word") * len(words)
                yield guess, Said(fields=frozenset([(role, node)]), guess=guess)
            elif place := self._places.get(node, {}).get(len(words)):
                yield place.cost, Said(fields=frozenset([(role, place)]))

    def _words_from(self, node: int) -> Words:
        first, *rest = (arcs[0].word for arcs in self._lattice.arcs[node:-1][:LONGEST_PHRASE])
        is_inflected = _stem(first) and not is_written(first, self._document)  # "after it prints the total"
        return (_stem(first) if is_inflected else first, *rest)

    def _guess(self, word: str) -> float:
        if word not in self._guesses:
            kind = "written" if is_written(word, self._document) else "code"
            self._guesses[word] = weight(f"adding.{'strange' if _is_strange(word, self._document) else kind}_word")
        return self._guesses[word]

    def _may_be_place(self, name: str, words: Words, end: int) -> bool:
        """Any utterance might begin with a place, and looking for one takes time."""
        following = {arc.word for arc in self._lattice.arcs[end]}
        if name == "leading_owner":
            return not following.isdisjoint(word_list("adding.predicates"))
        if name == "anchor" and words in phrase_list("adding.this_line"):
            return False
        return word_list("adding.inside_names").isdisjoint((words[0], words[-1]))

    def _openings(self, node: int, shortest: int) -> Iterator[Match]:
        phrases = phrase_list("requests.openings") | phrase_list("adding.openings")
        for end, cost, words in islice(self._lattice.stretches(node), LONGEST_PHRASE):
            if words in phrases and (len(words) >= shortest or words[0] in word_list("adding.courtesies")):
                first = Match(end, cost + weight("requests.openings"), Said(), words)
                more = self.terminal("opening", end, (), None) if end < self._lattice.end else ()
                yield first
                yield from (Match(last.end, first.cost + last.cost, Said(), words + last.words) for last in more)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Said, ...], outer: Frame | None
    ) -> tuple[float, Said] | None:
        settings, layout = _template(rule.template or "")
        fields = settings.union(*(value.fields for value in values))
        if len(dict(fields)) < len(fields):
            return None
        if layout:
            given = {f"${name}": value.words for name, value in zip(names, values, strict=True)}
            parts = [given.get(token, ()) if token.startswith("$") else (token,) for token in layout]
        else:
            parts = [value.words for value in values]
        return 0, Said(sum(parts, ()), fields, sum(value.guess for value in values))


def _stem(verb: str) -> str:
    """Both "closes" and "closing" give "close". Empty for a word that is no such form."""
    endings = phrase_table("adding.verb_endings").items()
    stems = (verb[: -len(end)] + new for (end,), news in endings if verb.endswith(end) for new in news)
    is_form = verb not in word_list("adding.definite") and not verb.endswith("ss")
    return next((stem for stem in stems if is_form and len(stem) > 2 and in_dictionary(stem)), "")


@cache
def _template(template: str) -> tuple[frozenset[tuple[str, Any]], Words]:
    """The fields that it fills, and the rest of it."""
    return frozenset(settings_of(template).items()), tuple(token for token in template.split() if "=" not in token)
