"""A pause is not an ending: the words after it may be the rest of the last utterances."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from sayso_translators.core.actions import Words
from sayso_translators.core.document import changed_stretch
from sayso_translators.deciding.probabilities import cost_of_any, with_probabilities
from sayso_translators.dictation.intent import odds_against_going_on
from sayso_translators.reading import Memory, Reading, Said, Situation
from sayso_translators.scoring.weights import weight

LONGEST_PAUSE = 30
"""In seconds."""
MOST_WORDS = 60
HOPELESS = 5
"""The joined words are not read if the wording is this much against it."""
UNLIKELY = 2
"""Nor is an earlier pause judged again if the wording is this much against that."""
MOST_EARLIER = 3
"""How many utterances before the last are kept."""
MOST_DOUBT, MOST_DIFFERENCE = 6, 15

Read = Callable[[Words, Situation], list[Reading]]


def across_pause(words: Words, situation: Situation, read: Read) -> list[Reading]:
    """The candidates for the words alone, and for them as the rest of the last utterances."""
    alone = read(words, situation)
    if not (said := _last_said(words, situation)):
        return _remembered(alone, words, situation)
    odds = odds_against_going_on(said.words, words)
    best = with_probabilities(alone)[0]
    # A line may go on with words that would edit by themselves: "kind equals message … type number".
    edits = best.destructive or bool(best.document and best.document.text != said.after.text)
    stands_alone = best.is_command and best.is_sure and not (edits and said.is_code)
    if (stands_alone or odds > HOPELESS) and not said.is_cut_short:
        return _remembered(alone, words, situation)
    cost = weight("pause.goes_on") + weight("pause.wording") * odds + weight("pause.alone_doubt") * _doubt(alone)
    cost += weight("pause.after_cut_short") * said.is_cut_short
    cost += weight("pause.after_no_effect") * (not said.had_effect)
    cost += weight("pause.extends_line") * _extends_the_line(best, said)
    cost += weight("pause.second") * situation.pause_seconds
    found = [replace(one, cost=float(one.cost)) for one in _remembered(alone, words, situation, said)]
    pauses = {len(words)}
    for start, earlier_cost in _starts(said, MOST_WORDS - len(words)):
        rest = _as_rest_of(start, words, cost_of_any(alone), situation, read)
        found += [replace(one, cost=one.cost + cost + earlier_cost) for one in rest if _may_be_rest(one, best, pauses)]
        pauses.add(len(start.words + words))
    return found


def memory_after_no_effect(words: Words, situation: Situation) -> Memory:
    """Words that were ignored, refused or only proposed may yet be the start of a line, or its middle."""
    document, earlier = situation.document, _shortened(_last_said(words, situation))
    said = Said(words, _without_past(situation), document, earlier=earlier) if document and words else None
    return replace(situation.memory, said=said)


def _starts(said: Said, most_words: int) -> Iterator[tuple[Said, float]]:
    """The last utterance, then it together with more and more of those before it, with what their pauses cost.

    The middle of a line seldom makes sense before its end is heard, so a pause can be judged again.
    """
    start, first, cost = said, said, 0.0
    while len(start.words) <= most_words:
        yield start, cost
        if not (earlier := first.earlier) or (odds := odds_against_going_on(earlier.words, first.words)) > UNLIKELY:
            return
        cost += weight("pause.earlier") + weight("pause.earlier_wording") * odds
        cost += weight("pause.earlier_unfinished") * (earlier.is_cut_short or not earlier.had_effect)
        cost += weight("pause.earlier_before_no_effect") * (not first.had_effect)
        had_effect = earlier.had_effect or start.had_effect
        start = replace(
            earlier, words=earlier.words + start.words, cost=earlier.cost + start.cost, had_effect=had_effect
        )
        first = earlier


def _as_rest_of(start: Said, words: Words, alone_cost: float, situation: Situation, read: Read) -> list[Reading]:
    whole = start.words + words
    joined = _remembered(read(whole, start.before), whole, start.before, start.earlier)
    joined = [reading for reading in joined if reading.stands_for != "talk"]
    joined_cost = cost_of_any(joined)
    difference = max(min(joined_cost - start.cost - alone_cost, MOST_DIFFERENCE), -MOST_DIFFERENCE)
    # Each list keeps its own probabilities, and only the features of the pause weigh one against the other.
    shift = alone_cost - joined_cost + weight("pause.dearer") * difference
    shift += weight("pause.joined_doubt") * _doubt(joined)

    def as_rest(reading: Reading) -> Reading:
        reading = replace(reading, words=words, cost=float(reading.cost) + shift, earlier_words=start.words)
        if reading.does_something:
            return replace(reading, continues=start.had_effect)
        return replace(reading, document=situation.document, memory=situation.memory, continues=True)

    return list(map(as_rest, joined))


def _last_said(words: Words, situation: Situation) -> Said | None:
    said, now = situation.memory.said, situation.document
    if not said or not now or situation.pause_seconds > LONGEST_PAUSE:
        return None
    if not said.had_effect and said.words[-len(words) :] == words:
        return None  # The user is trying again.
    is_untouched = (now.path, now.selection, now.text) == (said.after.path, said.after.selection, said.after.text)
    return said if is_untouched else None


def _remembered(found: list[Reading], words: Words, situation: Situation, earlier: Said | None = None) -> list[Reading]:
    """Each with what the next utterance needs in order to be its rest. What an action has done cannot be read again."""
    before, cost, earlier = _without_past(situation), cost_of_any(found), _shortened(earlier)

    def said(reading: Reading) -> Said | None:
        if not reading.document or reading.actions or reading.rest:
            return None
        is_code = not reading.is_command
        return Said(words, before, reading.document, cost, True, is_code and reading.goes_on, is_code, earlier)

    return [replace(reading, memory=replace(reading.memory, said=said(reading))) for reading in found]


def _shortened(said: Said | None, count: int = MOST_EARLIER) -> Said | None:
    return replace(said, earlier=_shortened(said.earlier, count - 1)) if said and count else None


def _without_past(situation: Situation) -> Situation:
    return replace(situation, memory=replace(situation.memory, said=None))


def _may_be_rest(joined: Reading, alone: Reading, pauses: set[int]) -> bool:
    """Talk never completes a command, and a chain of the two utterances is no more than the second alone.

    A whole command before a pause has had its turn. If it was refused or only proposed, later words must not carry it
    out. `pauses` has the number of words after each.
    """
    if not joined.is_command:
        return True
    if pauses.intersection(joined.breaks):
        return False
    is_chain = (
        alone.does_something and alone.document and joined.document and alone.document.text == joined.document.text
    )
    return alone.stands_for != "talk" and not is_chain


def _extends_the_line(alone: Reading, said: Said) -> bool:
    """Words that only add an operator and its value to the line that was just said are plainly its rest."""
    if alone.is_command or not (alone.does_something and alone.document):
        return False
    added = changed_stretch(said.after.text, alone.document.text).text
    return said.is_code and bool(re.fullmatch(r" ?[-+*/%<>=!&|.].*", added))


def _doubt(candidates: list[Reading]) -> float:
    understood = [reading for reading in candidates if reading.does_something and not reading.goes_on]
    return min(cost_of_any(understood) - cost_of_any(candidates), MOST_DOUBT)
