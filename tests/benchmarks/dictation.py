"""How long a typed phrase takes in a 2,000-line file whose names are indexed, from words to the edited document."""

import gc
import inspect
import statistics
import tarfile
import time

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_named
from sayso_translators.dictation import speak_statement
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.translator import Translator

LINES = 2000
PHRASES = 150
LONG_PHRASE = (
    "result equals max open paren len of name plus one comma self dot offset minus two close paren times three "
    "then if result greater than ten and self dot size is not none then return string cap too large "
    "end string plus str of result else return sorted of members comma key equals lambda member colon member dot name "
    "close"
)


def milliseconds(translator, words, document):
    started = time.perf_counter()
    translator.translate(tuple(words), Situation(document))
    return (time.perf_counter() - started) * 1000


def main():
    """Lines of `tarfile` are said and dictated back in place. Each is timed in a text that has just changed."""
    python, rows = language_named("python"), inspect.getsource(tarfile).split("\n")[:LINES]
    document, cases = Document("", python), []
    for number, row in enumerate(rows):
        if len(cases) < PHRASES and number % 3 == 0 and ("=" in row or "(" in row) and len(row.strip()) > 12:
            above = "\n".join([*rows[:number], row[: len(row) - len(row.lstrip())]])
            if words := speak_statement(row.strip(), python):
                cases.append((words, "\n".join([above, *rows[number + 1 :]]), Span(len(above), len(above))))
    translator = Translator(Knowledge())
    for _ in ("indexing", "timed"):
        times = []
        for words, text, selection in cases:
            document = document.with_text(text, selection)
            times.append(milliseconds(translator, words, document))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    length = statistics.median(len(words) for words, _, _ in cases)
    print(f"{len(times)} phrases of {length:.0f} words: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    long = statistics.median(milliseconds(translator, LONG_PHRASE.split(), document) for _ in range(5))
    print(f"{len(LONG_PHRASE.split())} words: {long:.0f} ms")


if __name__ == "__main__":
    gc.set_threshold(50_000, 20, 50)  # As the `sayso` command sets it.
    main()
