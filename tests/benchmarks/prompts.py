"""How the names in prompts about httpx are spelled, and how many ordinary words become names.

    python -m tests.benchmarks.prompts                from their words
    python -m tests.benchmarks.prompts --script       prints a name, a tab and the words of each, for a synthesiser
    python -m tests.benchmarks.prompts --audio DIR    from the recordings DIR/NAME.opus

The prompts are model-written. Their names stand in backticks.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from sayso_translators.commands.step import Step
from sayso_translators.core.document import Document
from sayso_translators.core.registry import language_named
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.outline import Outliner
from sayso_translators.reading import Situation
from sayso_translators.speech.spelling import parts_of, spoken_part
from sayso_translators.speech.words import words_of
from sayso_translators.workbench import assistant
from tests.benchmarks.suites.sources import unpacked

ROOT = unpacked("pip:httpx==0.28.1") / "httpx"
OPEN_FILE = ROOT / "_api.py"
PROMPTS = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
NAME = re.compile(r"`([^`]+)`")


def spoken(prompt):
    def said(name):
        stem = name[1].removesuffix(".py")
        return " ".join(word for part in parts_of(stem) for word in spoken_part(part)[0]) + " dot pie" * (
            stem != name[1]
        )

    return "ask the assistant " + NAME.sub(said, prompt)


def heard_in(folder):
    case = {"language": "python", "text": OPEN_FILE.read_text("utf-8"), "root": str(ROOT), "path": OPEN_FILE.name}
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as cases:
        for number in range(len(PROMPTS)):
            print(json.dumps(case | {"audio": str(folder / f"{number}.opus")}), file=cases, flush=True)
        replay = subprocess.run([sys.executable, "-m", "sayso_server", "replay", cases.name], stdout=subprocess.PIPE)
    return [" ".join(json.loads(line)["heard"]) for line in replay.stdout.splitlines()]


def studied():
    knowledge, python, paths = Knowledge(), language_named("python"), sorted(ROOT.rglob("*.py"))
    knowledge.set_files((ROOT.as_posix(),), [path.as_posix() for path in paths])
    for path in paths:
        knowledge.put(python, path.as_posix(), Outliner(python).outline(Document(path.read_text("utf-8"), python)))
    return knowledge, Document(OPEN_FILE.read_text("utf-8"), python, path=OPEN_FILE.as_posix())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--script", action="store_true")
    parser.add_argument("--audio", type=Path)
    args = parser.parse_args()
    if args.script:
        return print(*(f"{number}\t{spoken(prompt)}" for number, prompt in enumerate(PROMPTS)), sep="\n")
    heard = heard_in(args.audio) if args.audio else map(spoken, PROMPTS)
    (knowledge, document), counts = studied(), Counter()
    for prompt, said in zip(PROMPTS, heard, strict=True):
        step = assistant.addressed(words_of(said), Step(Situation(document), knowledge))
        text = assistant.prompt_text([step.actions[0].words], "", document, knowledge) if step else ""
        names, written = NAME.findall(prompt), text.split()
        missed = [name for name in names if name not in written]
        stray = [word for word in written[1:] if word not in names and re.search(r"_|[A-Z]\w|\w\.\w", word)]
        counts.update(names=len(names), missed=len(missed), words=len(NAME.sub("", prompt).split()))
        counts.update(stray=sum(len(parts_of(word)) for word in stray), unaddressed=not step)
        if missed or stray:
            print(f"{prompt}\n  heard {said}\n  wrote {text}")
    print(
        f"{counts['names'] - counts['missed']} of {counts['names']} names right; "
        f"{counts['stray']} of {counts['words']} ordinary words became part of a name; "
        f"{counts['unaddressed']} prompts were not taken as prompts"
    )


if __name__ == "__main__":
    main()
