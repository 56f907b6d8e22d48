"""Checks a language against the one list of commands that all must pass, `required.txt`.

A language's `commands.toml` has one of these for each utterance. ‸ marks the cursor, and two mark a selection.

    "select call" = "a = ‸f(1)‸"                    the selection afterwards, with the cursor at the start before
    "delete argument" = ["f(a)", "f()"]             the text before and after
    "select entry" = { not_applicable = "Why." }
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sayso_translators.document import Document, Span
from sayso_translators.language import Language
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.translator import Translator
from sayso_translators.words import words_of

MARK = "‸"


class Verdict(NamedTuple):
    utterance: str
    result: Literal["passed", "not applicable", "missing", "failed"]
    detail: str = ""


def verdicts(language: Language) -> Iterator[Verdict]:
    """A dialect's cases replace those of its parent."""
    cases: dict[str, Any] = {}
    for path in (folder / "commands.toml" for folder in language.folders):
        cases |= tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    translator = Translator(Knowledge())
    for utterance in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        match cases.get(utterance):
            case {"not_applicable": str(reason)}:
                yield Verdict(utterance, "not applicable", reason)
            case str(after):
                yield _verdict(utterance, after.replace(MARK, ""), after, language, translator)
            case [str(before), str(after)]:
                yield _verdict(utterance, before, after, language, translator)
            case _:
                yield Verdict(utterance, "missing")


def _verdict(utterance: str, before: str, after: str, language: Language, translator: Translator) -> Verdict:
    start = max(before.find(MARK), 0)
    document = Document(before.replace(MARK, ""), language, Span(start, max(before.rfind(MARK) - 1, start)))
    readings = translator.translate(words_of(utterance), Situation(document))
    if not readings or readings[0].failure:
        return Verdict(utterance, "failed", readings[0].failure if readings else "It was not understood.")
    document = readings[0].document or document
    text, (start, end) = document.text, document.selection
    if MARK in after:
        text = text[:start] + MARK + (text[start:end] + MARK if start < end else "") + text[end:]
    return Verdict(utterance, "passed") if text == after else Verdict(utterance, "failed", f"It gave {text!r}.")
