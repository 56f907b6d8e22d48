"""Processor time from words to readings in long files of data, in milliseconds."""

import json
import statistics
import time

import yaml

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_or_text
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator

PHRASES = [
    "max entries five hundred",
    "go to the timeout",
    "make the timeout ninety",
    "delete the license",
    "move license above version",
    "rename version to release",
    "select the value of version",
    "add tests to the keywords",
    "delete line",
    "go to line twelve",
    "i think that is fine",
]
PACKAGES = {f"package-{number}": {"version": f"1.{number}.0", "license": "MIT"} for number in range(5000)}
DATA = {"keywords": ["a"], "packages": PACKAGES, "timeout": 30}
TEXTS = {"json": json.dumps(DATA, indent=2), "yaml": yaml.safe_dump(DATA, sort_keys=False)}


def main():
    translator = Translator(Knowledge())
    for language, text in TEXTS.items():
        cursor = text.index("1.2500.0")
        document = Document(text, language_or_text("", language), Span(cursor, cursor))
        translator.translate(words_of("turn it on"), Situation(document))
        times = {}
        for phrase in PHRASES:
            started = time.process_time()
            translator.translate(words_of(phrase), Situation(document))
            times[phrase] = 1000 * (time.process_time() - started)
        median, worst = statistics.median(times.values()), max(times.values())
        print(f"{language}, {text.count(chr(10))} lines: median {median:.0f}, worst {worst:.0f}")
        print(*(f"  {ms:4.0f}  {phrase}" for phrase, ms in times.items()), sep="\n")


if __name__ == "__main__":
    main()
