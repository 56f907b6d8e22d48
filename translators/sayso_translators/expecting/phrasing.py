"""How people phrase code, requests and talk: a trigram model in which names, numbers and text are classes.

It is counted from `phrasing.tsv`. The grammars only add their words and pairs of words, faintly, so that whatever a
plug-in or a rare rule understands can be heard.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from sayso_translators.commands.parsing import grammar as command_grammar
from sayso_translators.core.actions import Words
from sayso_translators.core.language import Language
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.expecting.arcs import ANY_WORD, NO_WORD, Arc, Place, cost_of
from sayso_translators.grammar import Choice, Optional, Pattern
from sayso_translators.placing import template_phrases
from sayso_translators.scoring.weights import weight

PHRASING = Path(__file__).with_name("phrasing.tsv")
"""Each row is a language, "request" or "talk", and a phrase. `translators/tables/phrasing.py` makes it."""
START, END, NAME, MEMBER, NUMBER, TEXT = "<s>", "</s>", "<name>", "<member>", "<number>", "<text>"
MOST_PAIRS = 24
"""Where a rule allows more pairs of words than this in one place, none of them is likely."""
FEWEST_FOR_TRIGRAMS = 3

_ENTRANCES = {END: Place.END, NAME: Place.NAME, MEMBER: Place.MEMBER, NUMBER: Place.NUMBER, TEXT: Place.TEXT}
_PLACES: dict[Words, Place] = {
    (): Place.ANYWHERE,
    (START,): Place.START,
    (NAME,): Place.AFTER_NAME,
    (NUMBER,): Place.AFTER_NUMBER,
    (TEXT,): Place.AFTER_TEXT,
}

Counts = dict[Words, dict[str, float]]
"""How often each word follows a history of no, one or two words."""


def phrasing_arcs(language: Language | None) -> Iterator[Arc]:
    counts: Counts = defaultdict(lambda: defaultdict(float))
    for kind, phrase in phrases():
        is_apt = kind in ("request", "talk") or (language is not None and language.id.startswith(kind))
        _count(counts, phrase, 1 if is_apt else weight("expecting.share_of_other_language"))
    grammars = [command_grammar(), *([spoken_grammar(language).grammar] if language else [])]
    patterns = [rule.pattern for grammar in grammars for rules in grammar.rules.values() for rule in rules]
    patterns += template_phrases(language) if language else ()
    for before, word in sorted(word_pairs(patterns)):
        counts[(before,) if before else ()][word] += weight("expecting.share_of_grammar")
    return backed_off_arcs(counts, language)


def phrases() -> Iterator[tuple[str, Words]]:
    for row in PHRASING.read_text("utf-8").splitlines():
        kind, _, phrase = row.partition("\t")
        yield kind, tuple(phrase.split())


def word_pairs(patterns: Iterable[Pattern]) -> set[tuple[str, str]]:
    """The words that are neighbours within a pattern. Each word is also paired with "", which is any history."""
    pairs: set[tuple[str, str]] = set()

    def last_words(pattern: Pattern, before: set[str], ways: int) -> set[str]:
        for item in pattern:
            if isinstance(item, str):
                pairs.update((word, item) for word in ("", *(before if len(before) * ways <= MOST_PAIRS else ())))
                before = {item}
            elif isinstance(item, Choice):
                ends = [last_words(option, before, ways * len(item.options)) for option in item.options]
                before = set().union(*ends)
            else:
                before = before | last_words(item.pattern, before, ways) if isinstance(item, Optional) else set()
            ways = 1
        return before

    for pattern in patterns:
        last_words(pattern, {START}, 1)
    return pairs


def backed_off_arcs(counts: Counts, model: Hashable) -> Iterator[Arc]:
    """Witten-Bell smoothing: the more kinds of word have followed a history, the cheaper it is to forget it."""
    probabilities: Counts = {}
    kept = {history for history in counts if len(history) < 2 or sum(counts[history].values()) >= FEWEST_FOR_TRIGRAMS}

    def state(history: Words) -> Hashable:
        return _PLACES.get(history, (model, history)) if history in kept else state(history[1:])

    for history in sorted(sorted(kept), key=len):
        following = counts[history]
        unseen = weight("expecting.novelty") * sum(min(count, 1) for count in following.values()) if history else 0
        total, shorter = sum(following.values()) + unseen, probabilities.get(history[1:], {})
        probabilities[history] = {word: (n + unseen * shorter.get(word, 0)) / total for word, n in following.items()}
        source = state(history)
        for word, probability in probabilities[history].items():
            if word in _ENTRANCES:
                yield source, NO_WORD, _ENTRANCES[word], cost_of(probability)
            else:
                yield source, word, state((*history[-1:], word)), cost_of(probability)
        if history:
            yield source, NO_WORD, state(history[1:]), cost_of(unseen / total)
    yield Place.ANYWHERE, ANY_WORD, Place.ANYWHERE, weight("expecting.unknown_word")
    yield Place.END, NO_WORD, Place.START, weight("expecting.next_phrase")


def _count(counts: Counts, phrase: Words, share: float) -> None:
    """All histories share the graph of a class, so what came before a class is forgotten."""
    history: Words = (START,)
    for word in (*phrase, END):
        # With no history, a word is as likely as the words that it has followed are many.
        counts[()][word] += share * (word not in counts[history[-1:]])
        for start in range(len(history)):
            counts[history[start:]][word] += share
        history = (NAME if word == MEMBER else word,) if word in _ENTRANCES else (history[-1], word)
