"""Reads the commands that some words begin with."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from sayso_translators.commands import free_words
from sayso_translators.commands.carriers import (
    Skipped,
    UnknownWord,
    drops_dictated_words,
    for_a_target,
    plural,
    with_carriers,
    with_unknown_words,
)
from sayso_translators.commands.free_words import Terminals
from sayso_translators.commands.meaning import CLEAR, SENTENCE, VAGUE, Meaning
from sayso_translators.commands.values import Target
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.core.memo import Memo
from sayso_translators.dictation.intent import REQUEST, intent_of
from sayso_translators.grammar import (
    Choice,
    Grammar,
    Lattice,
    Match,
    Optional,
    Parse,
    Pattern,
    Rule,
    parse,
    rules_from,
)
from sayso_translators.grammar.rules import phrases
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import signs
from sayso_translators.speech.wording import word_list

START, GIST = "utterance", "gist"
PLAIN_PARSE, FAIR_PARSE = 3, 5
"""Once a parse costs no more, the slower ways to read the words are not tried."""
LONGEST_SENTENCE, LONGEST_GUESS, LONGEST_TERSE = 30, 10, 5
HOPELESS = 6
"""Words that would be this surprising as a request are not read as one."""
BEAM, TARGET_BEAM = 9, 7
WIDTH, GIST_WIDTH, TARGETS_PER_END = 40, 70, 4

CONNECTIVES = free_words.JOINERS | word_list("requests.operators")

_READ_APART = frozenset(("target", "loose", "single", "within", "bound", "loose_bound", "spot", "defined"))
_TARGETS_ANYWHERE: Memo[object, list[Parse]] = Memo()
_SIGNALLED_STARTS = {
    "remarked": word_list("requests.remark_signals"),
    "stated": word_list("requests.statement_signals"),
}
"""Rules that may begin with any words, and so are tried only if one of these is said."""


@cache
def grammar() -> Grammar:
    files = sorted(Path(__file__).with_name("grammars").glob("*.grammar"))
    written = rules_from("\n".join(file.read_text("utf-8") for file in files), "commands")
    rules = [_with_mark(rule.fitted()) for rule in written]
    rules += [
        replace(rule, name=rule.name + "s", pattern=_plural(rule.pattern))
        for rule in rules
        if rule.name in ("kind", "part")
    ]
    rules += [Rule("pair", phrase, payload=pair) for phrase, pair in signs.PAIRS.items()]
    styles = signs.WORD_CASES | signs.CODE_CASE_STYLES
    return Grammar(rules + [Rule("style", phrase, payload=style) for phrase, style in styles.items()])


@cache
def _without_targets() -> Grammar:
    return Grammar(rule for name, rules in grammar().rules.items() if name not in _READ_APART for rule in rules)


@cache
def _kind_phrases() -> frozenset[Words]:
    return frozenset(phrase for rule in grammar().rules["kind"] for phrase in phrases(rule.pattern))


@cache
def _kind_words() -> frozenset[str]:
    return frozenset(phrase[0] for phrase in _kind_phrases() if len(phrase) == 1)


def only_names_kinds(words: Words) -> bool:
    """Whether words that were taken for a name are no more than words like "value" or "else if"."""
    return bool(words) and (words in _kind_phrases() or _kind_words().issuperset(words))


def _with_mark(rule: Rule) -> Rule:
    """Moves the marks from the tag to the payload."""
    tag = rule.tag.rstrip(CLEAR + VAGUE + SENTENCE)
    return replace(rule, tag=tag, payload=rule.tag[len(tag) :])


@lru_cache(maxsize=512)
def commands_at(words: Words) -> list[Parse]:
    """Each way to read a command at the start of the words, cheapest first. Its value is a `Command`."""
    return _Reader(with_carriers(Lattice.of(words)), None).commands(START)


def requests_at(words: Words, document: Document | None, dictating: bool = False) -> list[Parse]:
    """Like `commands_at`, but with the help of the document, and stepping over unknown words.

    While the user is dictating, the slower ways to read the words need a plain reason.
    """
    lattice = with_carriers(Lattice.of(words))
    reader = _Reader(lattice, document)
    found = reader.commands(START)

    may_search = len(words) <= LONGEST_SENTENCE and (not dictating or has_plain_verb(words))

    def is_unread(limit: float) -> bool:
        # Any words can be typed, which does not make them understood: "type of size must be long".
        return may_search and all(one.end < len(words) or one.cost > limit or one.value.verb == "type" for one in found)

    for start, signals in _SIGNALLED_STARTS.items():
        if not signals.isdisjoint(words) and is_unread(PLAIN_PARSE):
            found += [parse for parse in reader.commands(start) if parse.end == len(words)]
    if is_unread(FAIR_PARSE) and len(words) <= LONGEST_GUESS:
        found += _Reader(with_unknown_words(lattice, document, _kind_words()), document).commands(START)
    return _merged(one for one in found if one.end == len(words) or not one.value.guessed)


def _merged(found: Iterable[Parse]) -> list[Parse]:
    """A command that several rules give has the least of their costs and the surest of their marks."""
    kept: dict[object, Parse] = {}
    for one in sorted(found, key=lambda parse: parse.cost):
        key = one.end, replace(one.value, clear=False, vague=False, is_sentence=False)
        best, other = kept.setdefault(key, one), one.value
        marks = {
            "clear": best.value.clear or other.clear,
            "vague": best.value.vague and other.vague,
            "is_sentence": best.value.is_sentence and other.is_sentence,
        }
        kept[key] = best._replace(value=replace(best.value, **marks))
    return list(kept.values())


def may_be_request(words: Words) -> bool:
    """Reading takes time, so most dictation is not read as a request. Long code can drown a request's first words."""
    return words[0] in word_list("requests.before_code") or intent_of(words).surprise(REQUEST) < HOPELESS


def has_plain_verb(words: Words) -> bool:
    return not word_list("requests.plain_verbs").isdisjoint(words)


def gists_of(words: Words, document: Document, exists: Callable[[Target], bool]) -> list[Parse]:
    """Ways to read all the words as a request among other words. Only a target that exists can be part of one."""
    if not 2 < len(words) <= LONGEST_SENTENCE:
        return []
    reader = _Reader(with_carriers(Lattice.of(words)), document, exists)
    return [parse for parse in reader.commands(GIST) if parse.end == len(words)]


def terse_requests(words: Words, document: Document) -> list[Parse]:
    """Ways to read a few words as a request with no verb: "workers sixteen"."""
    if len(words) > LONGEST_TERSE or words[0] in document.language.keywords:
        return []
    found = _Reader(with_carriers(Lattice.of(words)), document).commands("terse")
    return [parse for parse in found if parse.end == len(words)]


def targets_at(words: Words, document: Document | None) -> list[Parse]:
    """Each way to read a target at the start of the words, cheapest first. Its value is a `Target`."""
    return _Reader(with_carriers(Lattice.of(words)), document).parses("any")


class _Reader:
    """Reads the targets at each place once, by themselves, so that they do not crowd each other out of the beam."""

    def __init__(
        self, lattice: Lattice, document: Document | None, exists: Callable[[Target], bool] | None = None
    ) -> None:
        self._lattice, self._terminals = lattice, Terminals(lattice, document, _kind_words(), strict=bool(exists))
        self._document, self._exists = document, exists
        self._targets: dict[tuple[str, int], list[Match]] = {}
        self._rest_at = cache(self._rest)

    def commands(self, start: str) -> list[Parse]:
        return [noted for parse in self.parses(start) if (noted := _noting_guesses(parse))]

    def parses(self, start: str) -> list[Parse]:
        meaning = Meaning(self._matches, _kind_phrases())
        # The gist's rules step over words by themselves.
        lattice, width = (Lattice(self._lattice.arcs[:-1]), GIST_WIDTH) if start == GIST else (self._lattice, WIDTH)
        found = parse(_without_targets(), {start: 0}, lattice, meaning, BEAM, width, prefixes=True)
        return [parse._replace(words=_split(parse.words)) for parse in found if not drops_dictated_words(parse.words)]

    def _matches(self, name: str, node: int) -> list[Match]:
        if name not in _READ_APART:
            return self._terminals.at(name, node)
        if (name, node) not in self._targets:
            self._targets[name, node] = self._read_apart(name, node)
        return self._targets[name, node]

    def _read_apart(self, name: str, node: int) -> list[Match]:
        rest, meaning = self._rest_at(node)
        known = self._document.derived(_earlier_targets) if self._document else _TARGETS_ANYWHERE
        key = name, bool(self._exists), tuple(map(tuple, rest.arcs))
        if key not in known:
            parses = parse(grammar(), {name: 0}, rest, meaning, TARGET_BEAM, WIDTH, prefixes=True)
            known[key] = [one for one in parses if not isinstance(one.words[-1], Skipped)]
        by_end: dict[int, list[Match]] = {}
        for found in known[key]:
            rivals = by_end.setdefault(found.end, [])
            if len(rivals) < TARGETS_PER_END and (not self._exists or self._exists(found.value)):
                rivals.append(Match(node + found.end, found.cost, found.value, found.words))
        return [match for matches in by_end.values() for match in matches]

    def _rest(self, node: int) -> tuple[Lattice, Meaning]:
        """The words from a node on, numbered from zero, and their terminals."""

        @cache
        def shifted(terminal: str, inner: int) -> list[Match]:
            return [match._replace(end=match.end - node) for match in self._terminals.at(terminal, node + inner)]

        return for_a_target(self._lattice, node), Meaning(shifted, _kind_phrases())


def _earlier_targets(_: Document) -> Memo[object, list[Parse]]:
    """Additions, refactorings and the gist all look for targets in the same words."""
    return Memo()


def _split(words: Words) -> Words:
    """A carrier of several words is stepped over as one."""
    return tuple(type(word)(part) for word in words for part in word.split())


def _noting_guesses(found: Parse) -> Parse | None:
    """Most of the words must have been understood, and an edit needs more to go on than a word of the text."""
    target = found.value.target
    if found.value.verb == "wait" and isinstance(found.words[-1], Skipped):
        return None
    if found.start in (GIST, "remarked") and target and target.name:
        found = found._replace(cost=found.cost + weight("requests.named_among_remarks"))
    if found.start == GIST:
        return found._replace(cost=found.cost + weight("requests.gist"))
    unknown = sum(isinstance(word, UnknownWord) for word in found.words)
    is_any_word = target and target.loose and not target.definite and found.value.verb not in ("go", "select", "name")
    is_any_word = is_any_word or found.value.verb == "comment_out"  # Any words can be a comment.
    # In "extract the border into a variable", the unknown word is the target, and the cursor must not take its place.
    lacks_target = target is None and any(
        article == "the" and isinstance(word, UnknownWord) for article, word in pairwise(found.words)
    )
    if not unknown or 2 * unknown >= len(found.words) or is_any_word or lacks_target:
        return None if unknown else found
    return found._replace(value=replace(found.value, guessed=True, clear=False, vague=True))


def _plural(pattern: Pattern) -> Pattern:
    *head, last = pattern
    if isinstance(last, Choice):
        return (*head, Choice(tuple(map(_plural, last.options))))
    if isinstance(last, Optional):
        return (Choice((_plural(tuple(head)), _plural((*head, *last.pattern)))),)
    return (*head, plural(str(last)))
