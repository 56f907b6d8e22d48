"""Recombines aligned phrases, so that the network of roles also meets what writers seldom give it."""

import random
from collections.abc import Iterator, Sequence

from translators.fitting.aligning import Aligned
from translators.fitting.cases import EVERY_FOLD, Words

IN_NEW_FILE, AS_VALUE, WITH_OTHER_TEXT, WITH_NEXT_LINE = 0.25, 0.15, 0.5, 0.06
"""The share of phrases that get each variant."""


def variants(one: Aligned, remarks: Sequence[Words], others: Sequence[Aligned]) -> Iterator[Aligned]:
    dice = random.Random(" ".join(one.words))
    yield from [one] * (3 if one.fold == EVERY_FOLD else 1)
    if dice.random() < IN_NEW_FILE:
        yield one._replace(
            name_marks=[[mark for mark in marks if mark.startswith("built_in")] for marks in one.name_marks]
        )
    values = [at for at, label in enumerate(one.labels) if label in ("name:known_name", "number:digits", "word:string")]
    if values and dice.random() < AS_VALUE:
        # Only the end of the line, as after "change it to".
        at = dice.choice(values)
        yield one._replace(words=one.words[at:], name_marks=one.name_marks[at:], labels=one.labels[at:])
    if dice.random() < WITH_NEXT_LINE * (3 if one.form == "if" else 1):
        other, link = dice.choice(others), dice.choice([("then",), ("then",), ("and", "then")])
        marks, labels = [[] for _ in link], ["word:statement_break"] * len(link)
        yield one._replace(
            words=one.words + link + other.words,
            name_marks=[*one.name_marks, *marks, *other.name_marks],
            labels=[*one.labels, *labels, *other.labels],
        )
    texts = [at for at, label in enumerate(one.labels) if label.startswith("text")]
    if texts and texts[0] and one.labels[texts[0] - 1] == "word:string" and dice.random() < WITH_OTHER_TEXT:
        # Any English can stand in a string.
        at, text = texts[0], dice.choice(remarks)[: dice.randint(2, 7)]
        labels = ["text:text", *["text:inside"] * (len(text) - 1)]
        marks = [*one.name_marks[:at], *([] for _ in text)]
        yield one._replace(words=one.words[:at] + text, name_marks=marks, labels=one.labels[:at] + labels)
