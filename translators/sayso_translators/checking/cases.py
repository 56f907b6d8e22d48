"""Runs cases. A language's `commands.toml` has one of these for each utterance of `structural.txt`, and any others.

    "select call" = "a = ‸f(1)‸"                    the selection afterwards, with the cursor at the start before
    "delete argument" = ["f(a)", "f()"]             the text before and after
    "select entry" = { not_applicable = "Why." }

‸ marks the cursor, and two mark a selection. A semicolon separates utterances.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.core.layout import merged_data
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator

MARK = "‸"
FOLDER = Path(__file__).parent


class Verdict(NamedTuple):
    group: Literal["every language", "structure", "own"]
    utterance: str
    result: Literal["passed", "not applicable", "missing", "failed"]
    detail: str = ""


def verdicts(language: Language) -> Iterator[Verdict]:
    """A dialect's cases replace those of its parent."""
    translator, own = Translator(Knowledge()), merged_data(language.folders, "commands.toml")
    for utterance, case in merged_data([FOLDER], "universal.toml").items():
        yield Verdict("every language", utterance, *_result(utterance, case, language, translator))
    no_parser = None if language.syntax else {"not_applicable": "The language has no parser."}
    for utterance in (FOLDER / "structural.txt").read_text("utf-8").splitlines():
        yield Verdict("structure", utterance, *_result(utterance, own.pop(utterance, no_parser), language, translator))
    for utterance, case in own.items():
        yield Verdict("own", utterance, *_result(utterance, case, language, translator))


def _result(
    utterance: str, case: Any, language: Language, translator: Translator
) -> tuple[Literal["passed", "not applicable", "missing", "failed"], str]:
    match case:
        case {"not_applicable": str(reason)}:
            return "not applicable", reason
        case str(after):
            before = after.replace(MARK, "")
        case [str(before), str(after)]:
            pass
        case _:
            return "missing", "commands.toml has no case for it."
    fault = _fault(utterance, before, after, language, translator)
    return "failed" if fault else "passed", fault


def _fault(utterances: str, before: str, after: str, language: Language, translator: Translator) -> str:
    start = max(before.find(MARK), 0)
    document = Document(before.replace(MARK, ""), language, Span(start, max(before.rfind(MARK) - 1, start)))
    situation = Situation(document)
    for utterance in utterances.split(";"):
        readings = translator.translate(words_of(utterance), situation)
        if not readings or readings[0].failure:
            return readings[0].failure if readings else "It was not understood."
        situation, document = readings[0].after(situation), readings[0].document or document
    text, (start, end) = document.text, document.selection
    if MARK in after:
        text = text[:start] + MARK + (text[start:end] + MARK if start < end else "") + text[end:]
    return "" if text == after else f"It gave {text!r}."
