"""What speaks for or against a reading as a whole, whatever its verb."""

import re

from sayso_translators.commands.step import Step
from sayso_translators.core.document import changed_stretch
from sayso_translators.formats.asides import after_opening, after_remark, opens_with
from sayso_translators.formats.job import Job
from sayso_translators.formats.parts import text_after
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list

MOST_COUNTED = 3
LONGEST_JUDGED = 200

_WRITING = frozenset(("change", "rename", "entry", "item", "attribute", "fill"))
_SIGN_ALONE = re.compile(r"""[ [,]["'](?:[-#] |[+:])|: [:#]""")


def cost_of(job: Job, step: Step) -> float:
    request, words, document, aim = job.request, job.aimer.words, job.document, job.target
    edit = changed_stretch(document.text, step.document.text)
    is_change = request.verb in ("change", "prefer")
    adds = bool(edit.text) and not is_change and not document.text[edit.start : edit.end].strip()
    features: dict[str, int] = {
        "adds_instead": adds and not word_list("files.instead").isdisjoint(words) and not request.get("text"),
        "changes_as_well": is_change and not word_list("files.as_well").isdisjoint((words[0], words[-1])),
        "value_is_a_name": job.aimer.is_name(request.get("value")),
        "part_for_passage": request.verb in ("wrap", "recase", "select", "change") and bool(aim and aim.by == "value"),
        "removes_lines": min(document.text.count("\n", edit.start, edit.end - 1), MOST_COUNTED)
        * (request.verb == "delete"),
        "does_nothing": request.verb not in ("go", "select", "general") and step.document.text == document.text,
    }
    if not (document.language.is_prose or request.get("text")):
        features |= _of_new_text(edit.text, job)
    if job.is_dictated:
        features |= _of_dictation(job, adds)
    cost = sum(weight(f"files.{name}") * count for name, count in features.items())
    cost += weight_of("verb in a file", f"{request.verb} {'dictated' if job.is_dictated else 'asked'}")
    if aim:
        cost += weight_of("target in a file", f"{request.verb} {aim.by}")
        cost += weight_of("target in a file", f"{request.verb} {aim.by} {aim.part.kind}")
    return cost


def _of_new_text(text: str, job: Job) -> dict[str, int]:
    """Words of the request that have strayed into the text show that it was misread."""
    written = set(parts_of(text[:LONGEST_JUDGED])).intersection(job.aimer.words)
    return {
        "new_word": min(len(written - job.aimer.words_in_file()), MOST_COUNTED),
        "new_everyday_word": len(written & word_list("prose.function_words")) * (job.request.verb in _WRITING),
        "new_sign_alone": bool(_SIGN_ALONE.search(text[:LONGEST_JUDGED])) and job.request.verb in _WRITING,
    }


def _of_dictation(job: Job, adds: bool) -> dict[str, int]:
    """A request that was not understood must not be written into the file."""
    document, words = job.document, job.aimer.words
    start, end = document.selection
    before, after = document.text[document.line_at(end).start : start].strip(), text_after(document, end).strip()
    is_text = job.request.verb in ("sentence", "content")
    everyday = sum(word in word_list("files.everyday") for word in words[after_opening(words) :]) * (
        not job.request.get("text")
    )
    mentioned = min(len(job.aimer.words_in_file()), MOST_COUNTED) * is_text
    has_verb = opens_with(words, "verbs")
    return {
        "dictated_before_text": adds and start == end and not before and bool(after),
        "change_from_empty_line": (not adds and not (before or after or start < end))
        * (1 + bool(job.request.get("lead"))),
        "everyday_word": min(everyday, MOST_COUNTED),
        "opens_with_verb": has_verb and adds,
        "text_from_file": mentioned,
        "verb_and_text_from_file": has_verb and mentioned > 0,
        "dictated_after_remark": after_remark(words) > 0 and not is_text,
        "talk_in_element": min(len(word_list("files.talk").intersection(words)), 2) * (job.request.verb == "content"),
        "lone_word": len(words) == 1,
    }
