"""CPU time of commands that edit many places, and of undoing them, on ten times the lines.

python -m tests.benchmarks.scattered_edits [--lines N]
"""

import argparse
import gc
import random
import sys
import time

from sayso_translators.core.differences import carried_over, edits_between
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import document_from

MOST_GROWTH = 12
REPEATS = 3


def code(lines):
    return "".join(
        f"# Step {number}.\nsize_{number} = scale({number})  # why\ngo()\n\n" for number in range(lines // 4)
    )


def imports(lines):
    return "".join(f"import module_{number}\n" for number in random.Random(0).sample(range(lines), lines))


COMMANDS = {"indent": code, "sort imports": imports, "delete all comments": code}


def costs(phrase, text):
    """Of reading the command and working out the editor's edits, and of the edits that take it back."""
    document = document_from(text, "python").selecting(0, len(text) * (phrase == "indent"))
    start = time.process_time()
    after = Translator(Knowledge()).translate(words_of(phrase), Situation(document))[0].document.text
    assert edits_between(text, after), phrase
    middle = time.process_time()
    assert carried_over(after, text, after)
    return middle - start, time.process_time() - middle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1600)
    lines, worst = parser.parse_args().lines, 0
    gc.disable()
    for phrase, make in COMMANDS.items():
        tries = ([costs(phrase, make(size)) for _ in range(REPEATS)] for size in (lines, 10 * lines))
        small, large = ([min(times) for times in zip(*each, strict=True)] for each in tries)
        for name, one, ten in zip((phrase, "  undoing it"), small, large, strict=True):
            print(f"{name:20} {one * 1000:7.1f} ms {ten * 1000:8.1f} ms {ten / one:5.1f} times")
            worst = max(worst, ten / one)
    return worst > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
