"""Weighs what was heard against what makes sense, and drops talk and doubtful deletions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_recognizer.search import Hypothesis
from sayso_server.hearing.transcriber import Transcript
from sayso_translators.actions import Words
from sayso_translators.commands.parsing import commands_at
from sayso_translators.reading import Reading
from sayso_translators.words import HESITATIONS

Rivals = Sequence[tuple[Words, float]]
Read = Callable[[Words, Rivals], list[Reading]]

LANGUAGE_WEIGHT = 0.6
MEANING_WEIGHT = 1.0
RIVALS, RIVALS_WITHIN = 16, 9.0
OTHER_COMMANDS = 3
ALLOWANCE, PER_WORD = 10.0, 3.0


class Verdict(NamedTuple):
    readings: list[Reading]
    """Best first; none for talk and noise."""
    heard: str
    is_sure: bool
    """Whether it is safe to act before the utterance is over."""


def judge(transcript: Transcript, settled: Words, read: Read) -> Verdict:
    plain = _said(transcript.plain)
    heard = " ".join(settled + plain)
    candidates = _candidates(transcript) or {plain: 0.0}
    (base, base_cost), *others = candidates.items()
    if not settled + base:
        return Verdict([], heard, False)
    rivals = [(settled + words, (cost - base_cost) / MEANING_WEIGHT) for words, cost in others if words]
    scored = [(MEANING_WEIGHT * reading.cost + base_cost, reading) for reading in read(settled + base, rivals[:RIVALS])]
    tried = 0
    for words, cost in others[:RIVALS]:
        if tried == OTHER_COMMANDS or any(total <= cost for total, _ in scored):
            break
        if words and any(parse.end == len(settled + words) for parse in commands_at(settled + words)):
            tried += 1
            scored += [(MEANING_WEIGHT * reading.cost + cost, reading) for reading in read(settled + words, ())]
    scored.sort(key=lambda entry: entry[0])
    if not scored:
        return Verdict([], heard, False)
    best = scored[0][1]
    words = best.words[len(settled) :] + best.rest
    acoustic = next((c.acoustic for c in transcript.candidates if c.words == words), None)
    acoustic = transcript.score(words) if acoustic is None else acoustic
    doubt = acoustic + best.cost - ALLOWANCE - PER_WORD * len(best.words)
    if doubt > 0:
        return Verdict([], heard, False)
    return Verdict([replace(reading, cost=total) for total, reading in scored], heard, doubt < -3)


def _candidates(transcript: Transcript) -> dict[Words, float]:
    """The distinct word sequences that are worth reading, best first, with what each costs before it is read."""
    costs: dict[Words, float] = {}
    for found in sorted(transcript.candidates, key=_cost):
        costs.setdefault(_said(found.words), _cost(found))
    limit = min(costs.values(), default=0.0) + RIVALS_WITHIN
    return {words: cost for words, cost in costs.items() if cost <= limit}


def _cost(hypothesis: Hypothesis) -> float:
    return hypothesis.acoustic + LANGUAGE_WEIGHT * hypothesis.language


def _said(words: Words) -> Words:
    return tuple(word for word in words if word not in HESITATIONS)
