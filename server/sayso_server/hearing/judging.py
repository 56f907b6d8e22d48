"""Weighs what was heard against what makes sense, and drops talk, noise and doubtful deletions."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_recognizer.search import Hypothesis
from sayso_server.hearing.transcriber import Transcript
from sayso_translators.core.actions import Words
from sayso_translators.reading import Reading
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.words import HESITATIONS
from sayso_translators.workbench.actions import ALONE

Read = Callable[[Words, Sequence[tuple[Words, float]]], list[Reading]]
"""The readings of some words, or of their rivals at an extra cost each."""

LANGUAGE_WEIGHT = 0.5
MEANING_WEIGHT = 0.75
WORD_BONUS, LETTER_BONUS = 0.4, 0.25
"""These make up for what each word costs to read. Going by letters, they do not reward splitting one in two."""
NON_WORD_COST = 1.5
LONE_NUMBER_COST = 1.5
"""The model leans towards hearing a lone word as a digit: "follow" as "four"."""
RIVALS, RIVALS_WITHIN = 12, 9.0
OTHER_COMMANDS = 4
EXPECTED_RIVALS, LONGEST_REREAD = 3, 16

DOUBT_WEIGHT = 0.6
USUAL_WORD_COST, TALK_WORD_COST, TALK_LENGTH = 2.0, 2.6, 5
"""In the search's graph, the average word of code costs less than the first, and that of talk more than the second."""
ALLOWANCE, ALLOWANCE_PER_WORD = 1.4, 2.0
"""What a reading may cost before talk is the likelier explanation."""
CUE_ALLOWANCE, VERBATIM_ALLOWANCE = 7.0, 2.0
"""New names make code as dear as talk. But talk seldom has a cue in it, or reads as code just as it was heard."""
CUES = re.compile(
    r"\b(?:equals|plus|minus|dot|paren|comma|colon|semicolon|underscore|bracket|def|define|functions?|elif|lambda"
    r"|boolean|int|void|parameter|for each|divided by|greater than"
    r"|^(?:class|import|return|print|set|method|comment))\b"
)
EARLY_MARGIN = 1.5
DELETION_MARGIN = 1.5
DELETION_MISMATCH = 6.0
CONFIRMATION_MISMATCH = 3.0
"""A deletion can be taken back, but a command that has run cannot."""


class Verdict(NamedTuple):
    readings: list[Reading]
    """Best first; none for talk and noise."""
    heard: str
    is_sure: bool = False
    """Whether it is safe to act before the utterance is over."""


class _Scored(NamedTuple):
    cost: float
    reading: Reading
    source: Words
    """The candidate that was read."""


def judge(
    transcript: Transcript, settled: Words, read: Read, is_command: Callable[[Words], bool], suspicion: float = 0.0
) -> Verdict:
    """`settled` came before the transcript. `suspicion` is what else suggests that this is not meant for Sayso."""
    plain = settled + _said(transcript.plain)
    heard, candidates = " ".join(plain), _candidates(transcript, settled)
    if not plain or not candidates or not (base := next(iter(candidates))):
        return Verdict([], heard)
    if is_ordinary_english(transcript) and not is_command(base):
        candidates = {base: candidates[base]}
    scored = _read_all(candidates, read, is_command)
    if not scored:
        return Verdict([], heard)

    _, best, source = scored[0]
    words = best.words + best.rest if source == base else source
    if words in candidates:
        acoustic, detour = candidates[words].acoustic, _cost(candidates[words]) - _cost(candidates[source])
    else:
        # The translator has combined rivals or chosen a homophone, so its words are checked against the audio.
        # A reader may also have rewritten them, but they never fit worse than its cost allows.
        acoustic = min(transcript.score(words[len(settled) :]), candidates[source].acoustic + max(best.cost, 0.0))
        detour = max(acoustic - candidates[source].acoustic, 0.0)
    meaning = max(best.cost - detour / MEANING_WEIGHT, 0.0)
    allowance = ALLOWANCE + ALLOWANCE_PER_WORD * min(len(words), len(plain) * 6 // 5)
    allowance += CUE_ALLOWANCE * min(_cues_in(plain), 2) + VERBATIM_ALLOWANCE * (words == plain)
    strangeness = max(candidates[base].language - USUAL_WORD_COST * len(words), 0.0)
    doubt = DOUBT_WEIGHT * (acoustic + strangeness) + meaning + suspicion - allowance
    if doubt > 0:
        return Verdict([], heard)
    is_confirmed = words == plain and words in ALONE
    if best.destructive and not is_confirmed and _is_doubtful(scored, acoustic):
        failure = f'Sayso is not sure that you said "{" ".join(words)}", so it changed nothing.'
        return Verdict([replace(best, failure=failure)], heard)
    return Verdict([entry.reading for entry in scored], heard, doubt < -EARLY_MARGIN)


def is_ordinary_english(transcript: Transcript) -> bool:
    """Such words are talk or prose. The translator is slowest on them, and given rivals it would bend them to code."""
    return not _cues_in(transcript.plain) and any(
        len(best.words) >= TALK_LENGTH and best.language > TALK_WORD_COST * len(best.words)
        for best in transcript.candidates[:1]
    )


def _cues_in(words: Words) -> int:
    return len(CUES.findall(" ".join(words)))


def _candidates(transcript: Transcript, settled: Words) -> dict[Words, Hypothesis]:
    """The distinct word sequences that are worth reading, best first."""
    ranked = sorted(transcript.candidates, key=_cost)
    candidates: dict[Words, Hypothesis] = {}
    for found in ranked:
        if _cost(found) <= _cost(ranked[0]) + RIVALS_WITHIN:
            candidates.setdefault(settled + _said(found.words), found)
    return candidates


def _read_all(candidates: dict[Words, Hypothesis], read: Read, is_command: Callable[[Words], bool]) -> list[_Scored]:
    """All candidates are read as code in one parse. Some, and those that may be commands, are then read one by one."""
    (base, first), *others = ((words, found) for words, found in candidates.items() if words)
    scored: list[_Scored] = []

    def add(words: Words, rivals: Sequence[tuple[Words, float]]) -> None:
        cost = _cost(candidates[words])
        scored.extend(_Scored(cost + MEANING_WEIGHT * reading.cost, reading, words) for reading in read(words, rivals))
        scored.sort(key=lambda entry: entry.cost)

    rivals = others[:RIVALS] if len(base) <= 2 * LONGEST_REREAD else []
    add(base, [(words, (_cost(found) - _cost(first)) / MEANING_WEIGHT) for words, found in rivals])
    # One parse of many rivals can lose a dear detour before it pays off, so the most expected are also read alone.
    expected = sorted(others, key=lambda other: other[1].language + other[1].acoustic / 2)[:EXPECTED_RIVALS]
    for words, found in expected if len(base) <= LONGEST_REREAD else ():
        if found.language < first.language - 1 and (not scored or _cost(found) + 1 < scored[0].cost):
            add(words, ())
            others.remove((words, found))
    tried = 0
    for words, found in others:
        to_beat = scored[0].cost + DELETION_MARGIN * scored[0].reading.destructive if scored else math.inf
        if tried == OTHER_COMMANDS or _cost(found) >= to_beat:
            break
        if is_command(words):
            tried += 1
            add(words, ())
    return scored


def _is_doubtful(scored: list[_Scored], acoustic: float) -> bool:
    """Whether the best reading fits the audio badly, or other words fit nearly as well and would do something else."""
    best = scored[0]
    return acoustic > (CONFIRMATION_MISMATCH if best.reading.words in ALONE else DELETION_MISMATCH) or any(
        other.cost < best.cost + DELETION_MARGIN
        and other.source != best.source
        and not other.reading.failure
        and _effect(other.reading) != _effect(best.reading)
        for other in scored
    )


def _effect(reading: Reading) -> object:
    return reading.document and reading.document.text, repr(reading.actions)


def _cost(found: Hypothesis) -> float:
    bonus = sum(WORD_BONUS + LETTER_BONUS * len(word) for word in found.words)
    non_words = NON_WORD_COST * sum(not in_dictionary(word) for word in found.new)
    drift = LONE_NUMBER_COST * (len(found.words) == 1 and is_number_word(found.words[0]))
    return found.acoustic + LANGUAGE_WEIGHT * found.language + non_words + drift - bonus


def _said(words: Words) -> Words:
    return tuple(word for word in words if word not in HESITATIONS)
