"""Select random names among 50 visible lines of real files through `sayso replay`: by label, and by their words.

python -m tests.benchmarks.pointing [--cases N] [--seed N] [--show N]
"""

import argparse
import json
import keyword
import random
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

from sayso_server.dialogue.labels import token_labels
from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_named
from sayso_translators.speech.spelling import spoken_forms
from tests.benchmarks.suites.sources import unpacked

PACKAGES = [
    ("pip:rich==13.9.4", "python", "*.py"),
    ("npm:cordova-android@13.0.0", "java", "*.java"),
    ("npm:rxjs@7.8.1", "typescript", "src/**/*.ts"),
]
SCREEN_LINES = 50


def names_in(document, visible):
    """The identifiers on screen, as the parser finds them."""
    found, nodes = [], [document.tree.root_node]
    while nodes:
        node = nodes.pop()
        if node.end_byte > visible.start and node.start_byte < visible.end:
            nodes += node.children
            name = document.source(node) if "identifier" in node.type and not node.children else ""
            if re.search("[A-Za-z]", name) and not keyword.iskeyword(name):
                found.append(Span(*node.byte_range))
    return found


def drawn(count, dice):
    """Cases, each with the place to reach and the document."""
    files = [(language, sorted(unpacked(source).rglob(pattern))) for source, language, pattern in PACKAGES]
    cases = []
    while len(cases) < count:
        language, paths = files[len(cases) % len(files)]
        document = Document(dice.choice(paths).read_text("utf-8"), language_named(language))
        if len(document.line_starts) < SCREEN_LINES:
            continue
        top = dice.randrange(len(document.line_starts) - SCREEN_LINES + 1)
        visible = Span(document.line_starts[top], document.line_span(top + SCREEN_LINES - 1).end)
        if names := names_in(document, visible):
            cursor = document.line_span(top + dice.randrange(SCREEN_LINES)).end
            case = {"language": language, "text": document.text, "selection": [cursor, cursor], "visible": visible}
            cases.append((case, list(dice.choice(names)), document.selecting(cursor)))
    return cases


def replayed(cases, utterances):
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        for (case, *_), say in zip(cases, utterances, strict=True):
            print(json.dumps(case | {"say": say}), file=file, flush=True)
        output = subprocess.check_output([sys.executable, "-m", "sayso_server", "replay", file.name])
    return [json.loads(line) for line in output.splitlines()]


def reached(cases, openings, answer, show):
    """Say the opening, and then the number that it drew on the wanted place, unless that is selected already."""
    utterances = []
    for (_, wanted, _), opening, result in zip(
        cases, openings, replayed(cases, [[one] for one in openings]), strict=True
    ):
        numbers = [label["number"] for label in result["labels"] if [label["start"], label["end"]] == wanted]
        utterances.append(
            [opening, *(answer.format(number) for number in numbers[:1] if result["selection"] != wanted)]
        )
    missed = [
        (say, case["text"][slice(*wanted)], result)
        for (case, wanted, _), say, result in zip(cases, utterances, replayed(cases, utterances), strict=True)
        if (result["selection"], result["text"]) != (wanted, case["text"])
    ]
    for say, name, result in missed[:show]:
        selected = result["text"][slice(*result["selection"])][:40]
        print(f"  {say} for {name}: {selected!r}, {len(result['labels'])} numbers, {result['messages']}")
    return f"{len(cases) - len(missed)}/{len(cases)} = {1 - len(missed) / len(cases):.1%}"


def milliseconds_to_number(document, visible):
    started = time.process_time()
    token_labels(document, visible)
    return (time.process_time() - started) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0)
    args = parser.parse_args()
    cases = drawn(args.cases, random.Random(args.seed))
    print("By label:", reached(cases, ["show labels"] * len(cases), "select label {}", args.show))
    words = [f"select {' '.join(spoken_forms(case['text'][slice(*wanted)])[0])}" for case, wanted, _ in cases]
    print("By words and at most one number:", reached(cases, words, "{}", args.show))
    times = [milliseconds_to_number(document, case["visible"]) for case, _, document in cases]
    print(f"Numbering a screen: median {median(times):.1f} ms, at most {max(times):.1f} ms of processor time")


if __name__ == "__main__":
    main()
