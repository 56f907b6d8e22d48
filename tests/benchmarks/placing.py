"""The time that placing adds to reading an utterance, in files of 2,000 and 20,000 lines."""

import _pydecimal
import time
from pathlib import Path
from statistics import median

from sayso_translators import placing
from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_named
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.placing import adding, dictating, items

PHRASES = ["return self", "if other", "else", "for loop", "add argument two", "add parameter depth", "add import os"]
PLACES = 15


class Stopwatch:
    """Counts the time inside `read_code`, which is not placing's."""

    def __init__(self):
        self.spent, self._read = 0.0, dictating.read_code
        adding.read_code = dictating.read_code = items.read_code = self

    def __call__(self, *arguments):
        start = time.process_time()
        fragments = self._read(*arguments)
        self.spent += time.process_time() - start
        return fragments


def milliseconds(phrase, document, knowledge, reading):
    scope, words = knowledge.scope_at(document), tuple(phrase.split())
    reading.spent, start = 0.0, time.process_time()
    placing.add(words[1:], document, scope) if words[0] == "add" else placing.dictate(words, document, scope)
    return (time.process_time() - start - reading.spent) * 1000


def main():
    source, reading = Path(_pydecimal.__file__).read_text("utf-8").split("\n"), Stopwatch()
    for size in (2_000, 20_000):
        lines, knowledge = (source * 4)[:size], Knowledge()
        document = Document("\n".join(lines), language_named("python"))
        returns = [number for number, line in enumerate(lines) if line.startswith("            return ")]
        for phrase in PHRASES:
            times = []
            for number in returns[:: len(returns) // PLACES]:
                # The text is new each time, as it is after every utterance.
                above = "\n".join([*lines[:number], " " * 12])
                document = document.with_text("\n".join([above, *lines[number:]]), Span(len(above), len(above)))
                times.append(milliseconds(phrase, document, knowledge, reading))
            print(f"{size:>6} lines  {phrase:<20} median {median(times):5.1f} ms  slowest {max(times):5.1f} ms")


if __name__ == "__main__":
    main()
