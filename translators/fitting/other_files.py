"""The cases in data, markup and other files: what is asked there, and what must leave them alone."""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from sayso_translators.commands.step import Step
from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.core.registry import language_or_text
from sayso_translators.deciding.candidates import reading_of
from sayso_translators.formats import reading
from sayso_translators.formats.asides import opens_with
from sayso_translators.formats.job import Job
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.speech.words import words_of
from tests.benchmarks.suites.case import CURSOR, edit_case, unmark
from tests.benchmarks.suites.case import Case as SuiteCase
from translators.fitting.cases import PHRASES, PROMISE, SUITES, Case, Turn, Words, _leaves, fold_of

TESTED = 4
"""The importance of the suite's own cases, for which the tests hold a floor."""
SUITE, UNKNOWN = "other files", "unknown in other files"
REMARKS, MISPLACED = 400, 250
TESTS = Path(__file__).parents[2] / "tests/translators/formats/cases.toml"
_REFUSAL = re.compile(r".*(?:nothing was changed|Mend that first)\.")
_EMPTY_LINE = re.compile(rf"\n[ \t]*{CURSOR}(?=\n|$)")


def other_file_cases() -> list[Case]:
    sets = [SUITES / "cases/other-files.toml", *sorted(PHRASES.glob("other_files/*.toml"))]
    said = [case for file in sets for case in _set_of(file)]
    said += [case for file in sorted(PHRASES.glob("other_files/whole_files/*.toml")) for case in _on_whole_files(file)]
    said = [case for case in said if len(case.say) == 1]
    cases, dice = [_case(case) for case in said], random.Random(3)
    about_parts = [case for case, original in zip(cases, said, strict=True) if not _only_adds(original)]
    unknown = [replace(case, id=f"unknown.{case.id}", suite=UNKNOWN) for case in dice.sample(cases, len(cases) // 3)]
    weighed = [replace(case, importance=TESTED) if case.id.startswith(f"{sets[0].stem}.") else case for case in cases]
    return [*weighed, *unknown, *_promises(), *_remarks(cases, dice), *_misplaced(about_parts, cases, dice)]


@contextmanager
def as_on_first_try(case: Case) -> Iterator[None]:
    """Hides the right reading of a case in UNKNOWN.

    The grammars were mended until they could read these phrases, but they lack up to a third of a new speaker's.
    The fit must see what comes out on top then, or it would trust every reading.
    """
    carried_out, is_right = reading._carried_out, case.turns[0].is_right

    def only_wrong(job: Job) -> list[Step]:
        return [step for step in carried_out(job) if not is_right(reading_of(step, job.step.situation))]

    with patch.object(reading, "_carried_out", only_wrong) if case.suite == UNKNOWN else nullcontext():
        yield


def _set_of(file: Path) -> Iterator[SuiteCase]:
    for kind, rows in tomllib.loads(file.read_text("utf-8")).items():
        yield from (edit_case(f"{file.stem}.{kind}.{name}", **row) for name, row in rows.items())


def _promises() -> Iterator[Case]:
    """The cases of the tests, apart from refusals."""
    for group, rows in tomllib.loads(TESTS.read_text("utf-8")).items():
        for name, (language, before, say, after) in rows.items():
            if not _REFUSAL.fullmatch(after):
                yield replace(
                    _case(edit_case(f"tests.{group}.{name}", before, say, after, language)), importance=PROMISE
                )


def _on_whole_files(file: Path) -> Iterator[SuiteCase]:
    """A row has the words, a piece of the text, and what that becomes.

    The piece may mark the cursor, also on a new, empty line. Otherwise it ends some line, more often a near one.
    """
    for name, table in tomllib.loads(file.read_text("utf-8")).items():
        text = table["text"]
        for number, (say, piece, result) in enumerate(table["said"]):
            old = _EMPTY_LINE.sub("", piece).replace(CURSOR, "")
            assert old in text, f"{file.name}: {name} has no {old!r}."
            before, after = (text.replace(old, new, 1) for new in (piece, result))
            if CURSOR not in before:
                ends, dice = [match.start() for match in re.finditer("(?<!\n)\n", before)], random.Random(say)
                end = min(dice.sample(ends, 2), key=lambda end: abs(end - text.index(old)))
                before = before[:end] + CURSOR + before[end:]
            yield edit_case(f"{file.stem}.{name}.{number}", before, say, after, table["language"])


def _case(case: SuiteCase) -> Case:
    document, words = (
        Document(case.text, language_or_text("", case.language), Span(*case.selection)),
        words_of(case.say[0]),
    )
    has_verb = opens_with(words, "request_openings") or opens_with(words, "verbs")
    # By its wording alone, a sentence for a page is talk.
    kind = "request" if has_verb or not _only_adds(case) else "talk" if document.language.is_prose else "value"
    return Case(case.id, SUITE, fold_of(case.id), document, (Turn(words, kind, _leaves(case.check)),))


def _only_adds(case: SuiteCase) -> bool:
    start, end, text = changed_stretch(case.text, unmark(case.expected)[0])
    return bool(text) and not case.text[start:end].strip()


def _remarks(places: Sequence[Case], dice: random.Random) -> Iterator[Case]:
    rows = [
        (file.stem, row) for file in sorted(PHRASES.glob("talk/*.txt")) for row in file.read_text("utf-8").splitlines()
    ]
    places = [place for place in places if not place.document.language.is_prose]
    # Talk does most harm where words with no verb would be written.
    open_places = [place for place in places if place.turns[0].kind != "request"]
    in_elements = [place for place in open_places if place.document.text[place.document.cursor - 1 :].startswith("></")]
    for number, (speaker, row) in enumerate(dice.sample([row for row in rows if words_of(row[1])], REMARKS)):
        turn = Turn(words_of(row), "talk", lambda one: one.stands_for == "talk")
        place = dice.choice(dice.choices([places, open_places, in_elements], [4, 5, 1])[0])
        yield Case(f"remark-{number}", f"talk in {SUITE}", fold_of(speaker), place.document, (turn,))


def _misplaced(requests: Sequence[Case], places: Sequence[Case], dice: random.Random) -> Iterator[Case]:
    """Requests about something that the file does not have. No reading of them is right."""
    requests = [
        case
        for case in requests
        if _names_in(case.turns[0].words, case.document) and _names_its_target(case.turns[0].words)
    ]
    for number in range(MISPLACED):
        case = dice.choice(requests)
        names = _names_in(case.turns[0].words, case.document)
        others = (place.document for place in dice.sample(places, 20))
        if document := next((other for other in others if not names & _names_in(case.turns[0].words, other)), None):
            turn = replace(case.turns[0], is_right=lambda _: False)
            yield Case(f"misplaced-{number}", f"misplaced in {SUITE}", case.fold, document, (turn,))


def _names_its_target(words: Words) -> bool:
    """Unlike "set port to eighty" or "make it red", which could be meant for any file."""
    return opens_with(words, "request_openings") and not {"set", "it", "this", "that", "on", "off"} & set(words)


def _names_in(words: Words, document: Document) -> set[str]:
    written = {part for name in re.findall(r"\w{4,}", document.text) for part in parts_of(name)}
    return written.intersection(words) - word_list("prose.function_words") - {"line"}
