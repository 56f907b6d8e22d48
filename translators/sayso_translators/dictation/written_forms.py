"""What spoken phrases may be written as, for finding them in a text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from sayso_translators.core.language import Language
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Reference, Rule
from sayso_translators.grammar.lattice import Words
from sayso_translators.grammar.rules import phrases
from sayso_translators.names.units import MARKS
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.wording import phrase_list, phrase_table

Forms = dict[Words, dict[str, float]]
"""For each phrase, the texts that it may stand for, with their costs."""


@cache
def sign_forms() -> Forms:
    forms: Forms = {words: {sign.strip(): weight("locating.sign")} for words, sign in CODE_SIGNS.items()}
    for words, signs in phrase_table("changes.operators").items():
        forms.setdefault(words, {}).update(dict.fromkeys(signs, weight("locating.sign")))
    return forms | {words: {sign: weight("locating.sign")} for words, sign in phrase_table("changes.signs").items()}


@cache
def written_forms(language: Language) -> Forms:
    """What each phrase of the grammar is written as. Some, such as "call", leave no trace."""
    unwritten = {"": weight("locating.unwritten_word")}
    forms: Forms = {words: dict(unwritten) for words in phrase_list("changes.unwritten")}
    for rule in spoken_grammar(language).rules:
        for words, text in _aligned(rule):
            forms.setdefault(words, {}).update({text.lower(): weight("locating.reworded")} if text else unwritten)
    for words, signs in sign_forms().items():
        forms.setdefault(words, {}).update(signs)
    return forms


@cache
def words_for_signs(language: Language) -> frozenset[str]:
    written = (words for words, forms in written_forms(language).items() if any(forms))
    return frozenset(word for words in (*written, *MARKS, *phrase_list("changes.unwritten")) for word in words)


def _aligned(rule: Rule) -> Iterator[tuple[Words, str]]:
    """Pairs the words before each reference with the text that the template has before it."""
    template = (rule.template or "").partition("\\n")[0]
    references = 0
    for is_reference, items in groupby(rule.pattern, lambda item: isinstance(item, Reference)):
        stretch = tuple(items)
        if is_reference:
            references += len(stretch)
            continue
        before_next = re.search(rf"(?:^|\$\d)([^$]*)\${references + 1}", template)
        text = (before_next[1] if before_next else re.split(r"\$\d", template)[-1]).strip()
        text = text.rstrip(" ({:") if text[:1].isalpha() else text
        yield from ((words, text) for words in phrases(stretch) if words)
