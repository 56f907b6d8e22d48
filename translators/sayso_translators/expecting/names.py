"""The names that are likely to be said, and what a recogniser may write for them."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from sayso_translators.core.actions import Words
from sayso_translators.expecting.arcs import NO_WORD, Arc, Place, cost_of, phrase_arcs, run_arcs
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.spelling import parts_of, spoken_forms
from sayso_translators.speech.wording import phrase_table

MOST_HOMOPHONES = 5
MOST_FILES = 2000
HALF_AS_LIKELY = 400
"""A use of a name this many characters from the cursor counts half."""

_CHAIN = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")


def sound_alikes(word: str) -> list[tuple[str, float]]:
    """A model that writes English may choose any spelling that sounds right."""
    unstressed = phrase_table("expecting.unstressed").get((word,), "").split()
    return [(other, weight("expecting.homophone")) for other in (*homophones(word)[:MOST_HOMOPHONES], *unstressed)]


def name_arcs(names: Iterable[str]) -> Iterator[Arc]:
    return run_arcs((form for name in names for form in _forms(name)), "name", Place.NAME, Place.AFTER_NAME)


def file_arcs(files: Sequence[str]) -> Iterator[Arc]:
    forms = [form for path in files[:MOST_FILES] for form in _forms(path.rpartition("/")[2].partition(".")[0])]
    yield from run_arcs(forms, "file", Place.TEXT, Place.AFTER_TEXT)
    yield from run_arcs(forms, "path", Place.SHELL, Place.SHELL)


def nearby_arcs(text: str, cursor: int, keywords: Collection[str]) -> Iterator[Arc]:
    """A cache model of the text: its names, what follows the dot of each, and the words that they are made of."""
    uses: dict[Hashable, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for match in _CHAIN.finditer(text):
        chain, nearness = match[0].split("."), HALF_AS_LIKELY / (HALF_AS_LIKELY + abs(match.start() - cursor))
        if chain[1:] or chain[0] not in keywords:
            uses[Place.NAME][chain[0]] += nearness
        for receiver, name in pairwise(chain):
            uses["member of", receiver][name] += nearness
            uses[Place.MEMBER][name] += nearness

    words: dict[str, float] = defaultdict(float)
    for source, names in uses.items():
        total = sum(names.values()) + weight("expecting.unseen_names") * (source == Place.NAME)
        for name, count in names.items():
            cost, members = weight("expecting.nearby_name") + cost_of(count / total), ("member of", name)
            for form in _forms(name):
                yield from phrase_arcs(source, form, Place.AFTER_NAME, cost)
                if members in uses:
                    yield from phrase_arcs(source, (*form, "dot"), members, cost + weight("expecting.dot"))
                for word in form if len(form) > 1 and isinstance(source, Place) else ():
                    words[word] += count * (len(word) > 1)
        if not isinstance(source, Place):
            yield source, NO_WORD, Place.MEMBER, weight("expecting.other_member")
    total = sum(words.values())
    for word, count in words.items():
        if count:
            yield Place.NAME, word, Place.AFTER_NAME, weight("expecting.nearby_part") + cost_of(count / total)


@lru_cache(maxsize=1 << 12)
def _forms(name: str) -> list[Words]:
    """A model may also write an abbreviation in one word, though it was said letter by letter."""
    parts = parts_of(name)
    return list(dict.fromkeys([*spoken_forms(name), *([parts] if "".join(parts).isalpha() else [])]))
