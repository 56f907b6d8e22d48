"""Rebuilds `expecting/phrasing.tsv`: the model-labelled phrases, with names, numbers and text replaced by classes.

Run `python translators/tables/phrasing.py` in the project's root. It downloads the packages that the lines come from.
"""

import json
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sayso_translators.core import registry
from sayso_translators.core.actions import Words
from sayso_translators.expecting.phrasing import MEMBER, NAME, NUMBER, PHRASING, TEXT
from sayso_translators.speech.numbers import NUMBER_WORDS
from sayso_translators.speech.spelling import parts_of, spoken_forms
from sayso_translators.speech.words import words_of

PHRASES = Path(__file__).parents[1] / "fitting/phrases"
SUITES = Path(__file__).parents[2] / "tests/benchmarks/suites"
FEWEST_PROJECTS = 14
"""A name that is said in this many projects, such as `self` or `len`, stays a word."""
LONGEST_NAME = 10
AS_WORDS = ("a", "oh", "one", "zero")
"""These are far commoner than the other members of their classes."""

_TEXT = re.compile(r"""\"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|(?:#|//) .*""")
_NAME = re.compile(r"[^\W\d]\w*")


class Said(NamedTuple):
    kind: str
    words: Words
    code: str = ""
    language: str = "python"
    project: str = ""


def main() -> None:
    said = [*_lines(), *_requests(), *_manual(), *_talk()]
    projects = defaultdict(set)
    for phrase in said:
        for token, words in _labelled(phrase):
            if token == NAME and phrase.project:
                projects[words].add(phrase.project)
    common = {words for words, found in projects.items() if len(found) >= FEWEST_PROJECTS and len(words[0]) > 1}
    rows = [
        f"{phrase.kind}\t" + " ".join(" ".join(words) if words in common else token for token, words in labelled)
        for phrase in said
        if (labelled := list(_labelled(phrase)))
    ]
    PHRASING.write_text("\n".join(sorted(rows)) + "\n", "utf-8")


def _labelled(said: Said) -> Iterator[tuple[str, Words]]:
    """Each stretch of the words, with its class, or with itself if it only carries the sentence."""
    keywords = registry.language_or_text("", said.language).keywords
    code = said.code.replace("‸", "")
    names = set(_NAME.findall(_TEXT.sub(" ", code))) - keywords
    spellings = {"".join(form) for name in names for form in (parts_of(name), *spoken_forms(name))}
    texts = {word for text in _TEXT.findall(code) for word in words_of(text)}
    words, start = said.words, 0
    while start < len(words):
        ends = range(min(start + LONGEST_NAME, len(words)), start, -1)
        end = next((end for end in ends if "".join(words[start:end]) in spellings), None)
        stretch = words[start : end or start + 1]
        if len(stretch) == 1 and stretch[0] in AS_WORDS:
            yield stretch[0], stretch
        elif end:
            yield MEMBER if words[start - 1 : start] == ("dot",) else NAME, stretch
        elif stretch[0] in NUMBER_WORDS or stretch[0][0].isdigit():
            yield NUMBER, stretch
        else:
            yield TEXT if stretch[0] in texts else stretch[0], stretch
        start += len(stretch)


def _lines() -> Iterator[Said]:
    sys.path.append(str(SUITES))
    from sources import unpacked  # type: ignore[import-not-found]

    for file in (*PHRASES.glob("lines/*.jsonl"), *SUITES.glob("data/*/cases/real-lines.jsonl")):
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            line = (unpacked(row["source"]) / row["file"]).read_text("utf-8").split("\n")[row["line"] - 1]
            yield Said(row["language"], words_of(row["say"]), line, row["language"], row["source"])


def _requests() -> Iterator[Said]:
    for file in PHRASES.glob("requests/*.toml"):
        for cases in tomllib.loads(file.read_text("utf-8")).values():
            for case in cases.values():
                code = f"{case['before']}\n{case['after']}"
                for text in [case["say"]] if isinstance(case["say"], str) else case["say"]:
                    yield Said("request", words_of(text), code, case.get("language", "python"))


def _manual() -> Iterator[Said]:
    for case in map(json.loads, (PHRASES / "manual.jsonl").read_text("utf-8").splitlines()):
        for step in case["steps"]:
            kind = case["language"] if step.get("is") == "code" else "request"
            yield Said(kind, words_of(step["say"]), f"{case['before']}\n{step.get('after', '')}", case["language"])


def _talk() -> Iterator[Said]:
    for file in PHRASES.glob("talk/*.txt"):
        yield from (Said("talk", words_of(line)) for line in file.read_text("utf-8").splitlines())


if __name__ == "__main__":
    main()
