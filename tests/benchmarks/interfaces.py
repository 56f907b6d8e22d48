"""Time each feature through the command line and LSP, in small and large files and workspaces."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.server.client import SAYSO, Client


class Feature(NamedTuple):
    name: str
    phrase: str
    first: tuple[str, ...] = ()
    """What is said beforehand, outside the timing."""
    last: str = "cancel"
    """What is said afterwards in an editor, to leave it as it was."""


IN_A_FILE = [
    Feature("Dictate a statement", "total equals width times height plus one"),
    Feature("Dictate a block", "if width greater than zero then return height"),
    Feature("Comment", "comment never negative"),
    Feature("Template", "for loop"),
    Feature("Next slot", "next slot", ("for loop",)),
    Feature("Go to a line", "go to line twelve"),
    Feature("Go to a function", "go to function main"),
    Feature("Find code", "find code return size"),
    Feature("Select", "select second parameter"),
    Feature("Delete", "delete function"),
    Feature("Change", "change height to width"),
    Feature("Add", "add parameter depth"),
    Feature("Paste", "paste", ("copy line",)),
    Feature("Show symbols", "show symbols"),
    Feature("Undo", "scratch that", ("total equals one",)),
    Feature("Choose", "choose two", ("total equals size at width plus one",)),
    Feature("Correct", "correct that total equals two", ("total equals one",)),
    Feature("Prose", "and never negative", ("start prose",), "end prose"),
    Feature("Import", "import that", ("root equals math dot sqrt of size",)),
    Feature("Press a key", "press down three times"),
    Feature("Reject talk", "hang on i think someone is at the door"),
]
IN_A_WORKSPACE = [
    Feature("Dictate a workspace name", "total equals last resort of width"),
    Feature("Open a file", "open file resort"),
    Feature("Find in the project", "find code rope times knots in project"),
]
LINES, FILES = (2_000, 20_000), (100, 1_000)
FUNCTION = "def area_{0}(width, height):\n    size = width * height + {0}\n    return size\n\n\n"


def program(lines: int) -> tuple[str, int]:
    """Python source, and the end of a statement in the middle of it."""
    functions = [FUNCTION.format(number) for number in range(lines // 5 - 1)]
    above = "".join(functions[: len(functions) // 2])
    text = "".join(functions) + "def main():\n    print(area_1(2, 3))\n"
    return text, text.index("\n    return", len(above))


def project(folder: Path, lines: int, files: int) -> tuple[Path, int]:
    """Write a workspace. Returns the file to work in, and the cursor."""
    folder.mkdir()
    for number in range(files - 2):
        (folder / f"part_{number}.py").write_text("".join(FUNCTION.format(number * 20 + n) for n in range(20)))
    (folder / "resort.py").write_text("def last_resort(rope, knots=2):\n    return rope * knots\n")
    text, cursor = program(lines)
    (folder / "main.py").write_text(text)
    return folder / "main.py", cursor


def through_say(file: Path, cursor: int, features: list[Feature], repeats: int) -> list[float]:
    """The whole process, from its start to its end."""
    above = file.read_text()[:cursor].split("\n")
    command = [*SAYSO, "say", file, "--root", file.parent, "--at", f"{len(above)}:{len(above[-1]) + 1}"]

    def once(feature: Feature) -> float:
        started = time.perf_counter()
        subprocess.run([*command, *feature.first, feature.phrase], check=True, capture_output=True)
        return (time.perf_counter() - started) * 1000

    return [statistics.median(once(feature) for _ in range(max(1, repeats // 5))) for feature in features]


def through_replay(file: Path, cursor: int, features: list[Feature], repeats: int) -> list[float]:
    """A whole case, which includes opening the file and what is said first."""
    case = {"language": "python", "text": file.read_text(), "selection": [cursor, cursor]}
    case |= {"root": str(file.parent), "path": str(file)}
    cases = [case | {"say": [*feature.first, feature.phrase]} for feature in features for _ in range(repeats)]
    listing = file.parent.with_suffix(".jsonl")
    listing.write_text("\n".join(map(json.dumps, cases)))
    output = subprocess.run([*SAYSO, "replay", listing], check=True, capture_output=True).stdout
    times = [json.loads(line)["ms"] for line in output.splitlines()]
    return [statistics.median(times[start : start + repeats]) for start in range(0, len(times), repeats)]


def through_lsp(file: Path, cursor: int, features: list[Feature], repeats: int) -> list[float]:
    """From `sayso/say` to its answer, with a plain client, just after a keystroke in the open file."""
    uri, text = file.as_uri(), file.read_text()

    def once(feature: Feature) -> float:
        client.focus(uri, (cursor, cursor))
        client.type("0")
        for phrase in feature.first:
            client.say(phrase)
        started = time.perf_counter()
        answer = client.say(feature.phrase)
        elapsed = (time.perf_counter() - started) * 1000
        assert answer["outcome"] != "failed", (feature, answer)
        client.say(feature.last)
        client.restore(uri, text)
        return elapsed

    with Client(root=file.parent.as_uri()) as client:
        client.open(uri, text)
        deadline = time.monotonic() + 120
        while client.say("open file resort")["outcome"] != "done" and time.monotonic() < deadline:
            time.sleep(0.2)
        return [statistics.median(once(feature) for _ in range(repeats)) for feature in features]


INTERFACES = {"say": through_say, "replay": through_replay, "LSP": through_lsp}


def print_table(features: list[Feature], projects: dict[str, tuple[Path, int]], args: argparse.Namespace) -> None:
    features = [feature for feature in features if args.match.lower() in feature.name.lower()]
    if not features:
        return
    print(f"\n| Median ms at {' / '.join(projects)} | {' | '.join(args.interfaces)} |")
    print("| --- " * (len(args.interfaces) + 1) + "|")
    columns = [
        [INTERFACES[name](*place, features, args.repeats) for place in projects.values()] for name in args.interfaces
    ]
    for row, feature in enumerate(features):
        cells = [f"{small[row]:.0f} / {large[row]:.0f} (×{large[row] / small[row]:.1f})" for small, large in columns]
        print(f"| {feature.name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--match", default="", help="only features whose name contains this")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        by_lines = {f"{count:,} lines": project(Path(scratch, f"lines{count}"), count, 2) for count in LINES}
        print_table(IN_A_FILE, by_lines, args)
        by_files = {f"{count:,} files": project(Path(scratch, f"files{count}"), 200, count) for count in FILES}
        print_table(IN_A_WORKSPACE, by_files, args)


if __name__ == "__main__":
    main()
