"""The readings of some words as a request about the file's parts, or as something to write in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_translators.commands.carriers import drops_dictated_words
from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.actions import Words
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation.intent import REQUEST, intent_of
from sayso_translators.formats import judging
from sayso_translators.formats.aiming import Aimer
from sayso_translators.formats.asides import lattice_of
from sayso_translators.formats.job import VERBS, Job
from sayso_translators.formats.parsing import requests
from sayso_translators.formats.parts import is_blank_at
from sayso_translators.formats.validity import kept_valid
from sayso_translators.formats.verbs import markup
from sayso_translators.grammar import Lattice
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import phrase_table

MOST_WORDS = 80
MOST_TRIED = 24
MOST_KEPT = 3
HOPELESS = 11
"""A reading that costs this much would not even be proposed."""
GOOD, LIKELY, SHORT = 7, 1, 3
"""Without so cheap a reading, words that are this little of a surprise as a request are read again, less strictly."""
MARGIN = 3
"""What costs this much more than the best is dropped."""
BONUS = 1
"""How much cheaper than its parse a reading usually turns out at most."""


class FileReading(NamedTuple):
    step: Step
    kind: str
    """A "request", which has a verb; a "setting" with its new value; "prose"; or other "dictation"."""

    @property
    def is_request(self) -> bool:
        return self.kind == "request"


def file_readings(words: Words, start: Step) -> list[FileReading]:
    """Best first."""
    if len(words) > MOST_WORDS:
        return []
    respelled = phrase_table("files.respellings")
    start = replace(start, words=words)
    if not start.document.language.is_prose:
        words = tuple(respelled.get((word,), word) for word in words)
    aimer = Aimer(words, start.document)
    best = _best(aimer, start, _starts(aimer), lattice_of(words))
    if len(words) > SHORT and not (best and best[0].step.cost < GOOD) and intent_of(words).surprise(REQUEST) < LIKELY:
        unknown = frozenset(words) - aimer.words_in_file()
        best = _best(aimer, start, {"request": 0}, lattice_of(words, unknown), best)
    return [
        reading._replace(step=kept_valid(start.document, reading.step))
        for reading in best
        if reading.step.cost <= min(best[0].step.cost + MARGIN, HOPELESS)
    ]


def _best(
    aimer: Aimer, start: Step, starts: dict[str, float], lattice: Lattice, earlier: Sequence[FileReading] = ()
) -> list[FileReading]:
    found = {_effect(reading.step, start): reading for reading in earlier}
    for parse in requests(aimer, starts, lattice)[:MOST_TRIED]:
        if parse.cost > min(
            [HOPELESS, *(step.cost + MARGIN + BONUS for step, _ in found.values() if not step.failure)]
        ):
            break
        cost = parse.cost + weight("files.skipped_beside_text") * drops_dictated_words(parse.words)
        job = Job(parse.value, aimer, replace(start, cost=cost), parse.start != "request")
        for step in _carried_out(job):
            if (effect := _effect(step, start)) not in found or step.cost < found[effect].step.cost:
                found[effect] = FileReading(step, _kind_of(job))
    return sorted(found.values(), key=lambda reading: reading.step.cost)[:MOST_KEPT]


def _effect(step: Step, start: Step) -> object:
    document = step.document
    return document.text, document.selection if document.text == start.document.text else None, step.failure


def _kind_of(job: Job) -> str:
    if not job.is_dictated:
        return "request"
    return "setting" if job.named("setting") else "prose" if job.document.language.is_prose else "dictation"


def _carried_out(job: Job) -> list[Step]:
    try:
        done = VERBS[job.request.verb](job)
    except NotNow:
        return []
    except CommandError as error:
        return [replace(job.step, failure=str(error)).costing(weight("files.failure"))]
    return [step.costing(judging.cost_of(job, step)) for step in ([done] if isinstance(done, Step) else done)]


def _starts(aimer: Aimer) -> dict[str, float]:
    """The rules that may begin here. A grammar need not have them all."""
    document = aimer.document
    is_blank = is_blank_at(document, document.cursor)
    is_markup = any(part.kind == "tag" for part in aimer.here.outwards()) or document.language.id == "html"
    fitting = {
        "request": True,
        "anywhere": document.language.is_text or not is_blank,
        "on_empty_line": is_blank,
        "in_line": not is_blank,
        "in_opening": is_markup and markup.is_in_opening(aimer.here, document),
        "in_content": is_markup and markup.is_in_content(aimer.root, document),
    }
    return {name: 0 for name, fits in fitting.items() if fits}
