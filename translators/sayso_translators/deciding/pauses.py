"""A pause is not an ending: the words after it may be the rest of the last utterance."""

import re
from collections.abc import Callable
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
MOST_DOUBT, MOST_DIFFERENCE = 6, 15

Read = Callable[[Words, Situation], list[Reading]]


def across_pause(words: Words, situation: Situation, read: Read) -> list[Reading]:
    """The candidates for the words alone, and for them as the rest of the last utterance."""
    alone = _remembered(read(words, situation), words, situation)
    if not (said := _last_said(words, situation)):
        return alone
    odds = odds_against_going_on(said.words, words)
    best = with_probabilities(alone)[0]
    stands_alone = best.is_command and best.is_sure and not (best.destructive and said.is_code)
    if (stands_alone or odds > HOPELESS) and not said.is_cut_short:
        return alone
    whole = said.words + words
    joined = read(whole, said.before)
    joined = [reading for reading in _remembered(joined, whole, said.before) if reading.stands_for != "talk"]
    alone_cost, joined_cost = cost_of_any(alone), cost_of_any(joined)
    difference = max(min(joined_cost - said.cost - alone_cost, MOST_DIFFERENCE), -MOST_DIFFERENCE)
    cost = weight("pause.goes_on") + weight("pause.wording") * odds + weight("pause.dearer") * difference
    cost += weight("pause.joined_doubt") * _doubt(joined) + weight("pause.alone_doubt") * _doubt(alone)
    cost += weight("pause.after_cut_short") * said.is_cut_short + weight("pause.after_no_effect") * (
        not said.had_effect
    )
    cost += weight("pause.extends_line") * _extends_the_line(best, said)
    cost += weight("pause.second") * situation.seconds_since_last
    # Each list keeps its own probabilities, and only the features of the pause weigh one against the other.
    shift = alone_cost - joined_cost + cost
    joined = [reading for reading in joined if _may_be_rest(reading, best)]
    continued = [_as_rest(reading, words, said, situation, float(reading.cost) + shift) for reading in joined]
    return [*(replace(reading, cost=float(reading.cost)) for reading in alone), *continued]


def memory_after_no_effect(words: Words, situation: Situation) -> Memory:
    """Words that were ignored, refused or only proposed may yet be the start of a line."""
    said = _last_said(words, situation)
    if said and odds_against_going_on(said.words, words) < 0:
        return replace(situation.memory, said=replace(said, words=said.words + words, cost=0))
    document = situation.document
    return replace(
        situation.memory, said=Said(words, _without_past(situation), document) if document and words else None
    )


def _last_said(words: Words, situation: Situation) -> Said | None:
    said, now = situation.memory.said, situation.document
    if not said or not now or situation.seconds_since_last > LONGEST_PAUSE or len(said.words + words) > MOST_WORDS:
        return None
    if not said.had_effect and said.words[-len(words) :] == words:
        return None  # The user is trying again.
    is_untouched = (now.path, now.selection, now.text) == (said.after.path, said.after.selection, said.after.text)
    return said if is_untouched else None


def _remembered(candidates: list[Reading], words: Words, situation: Situation) -> list[Reading]:
    """Each with what the next utterance needs in order to be its rest. What an action has done cannot be read again."""
    before, cost = _without_past(situation), cost_of_any(candidates)

    def said(reading: Reading) -> Said | None:
        if not reading.document or reading.actions or reading.rest:
            return None
        is_code = not reading.is_command
        return Said(words, before, reading.document, cost, True, is_code and reading.goes_on, is_code)

    return [replace(reading, memory=replace(reading.memory, said=said(reading))) for reading in candidates]


def _without_past(situation: Situation) -> Situation:
    return replace(situation, memory=replace(situation.memory, said=None))


def _as_rest(reading: Reading, words: Words, said: Said, situation: Situation, cost: float) -> Reading:
    if not reading.does_something:
        return replace(
            reading, words=words, cost=cost, document=situation.document, memory=situation.memory, continues=True
        )
    return replace(reading, words=words, cost=cost, continues=said.had_effect)


def _may_be_rest(joined: Reading, alone: Reading) -> bool:
    """Talk never completes a command, and a chain of the two utterances is no more than the second alone."""
    if not joined.is_command:
        return True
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
