"""Picks random lines of published packages, for a writer to put into words. It prints one JSON row for each."""

import argparse
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tree_sitter

from sayso_translators.core.language import Language
from sayso_translators.core.registry import language_named
from tests.benchmarks.suites.sources import unpacked

LONGEST_LINE = 80
FILES_PER_PACKAGE = 12
"""Few files make the fit quick, since each is parsed once."""

_BODIES = ("block", "constructor_body", "statement_block", "switch_block_statement_group", "compound_statement")
_OUTLINES = ("module", "program", "class_body", "interface_body", "translation_unit", "decorated_definition")
_CLAUSES = ("elif_clause", "else_clause", "except_clause", "finally_clause")
_UNSPEAKABLE = re.compile(r"""#|//|/\*|^["'}]|[^ -~]""")


def lines_in(path: Path, language: Language) -> Iterator[tuple[int, int]]:
    """Each statement or header that fills a line, and the last line that is not yet written when it is said."""
    content = path.read_bytes()
    rows = content.decode("utf-8", "replace").split("\n")
    assert language.syntax
    waiting = [tree_sitter.Parser(language.syntax).parse(content).root_node]
    while waiting:
        node = waiting.pop()
        waiting += node.named_children
        parent, (row, column) = node.parent, node.start_point
        if not parent or not (parent.type in _BODIES + _OUTLINES or node.type in _CLAUSES):
            continue
        line = rows[row].strip()
        opens_block = line.endswith((":", "{")) and line.count("(") == line.count(")")
        is_whole = (node.end_point.row == row or opens_block) and not rows[row][:column].strip()
        if is_whole and len(line) <= LONGEST_LINE and not _UNSPEAKABLE.search(line) and "\r" not in rows[row]:
            is_member = parent.type in _OUTLINES or (parent.parent and parent.parent.type == "class_definition")
            if not line.startswith("@") and not (node.type in _CLAUSES and line.endswith("{")):
                yield row + 1, (node if is_member else parent).end_point.row + 1


def sample(source: str, language: Language, count: int, dice: random.Random) -> list[dict[str, Any]]:
    root = unpacked(source)
    paths = [path for path in sorted(root.rglob(f"*{language.extensions[0]}")) if 2000 < path.stat().st_size < 60_000]
    paths = [path for path in paths if not path.name.endswith(".d.ts")]
    paths = dice.sample(paths, min(FILES_PER_PACKAGE, len(paths)))
    places = {(path, line): through for path in paths for line, through in lines_in(path, language)}
    row = {"language": language.id, "source": source}
    return [
        row | {"file": path.relative_to(root).as_posix(), "line": line, "through": places[path, line]}
        for path, line in sorted(dice.sample(sorted(places), min(count, len(places))))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("sources", nargs="+", help="such as pip:flask==3.0.3 or npm:redux@5.0.1")
    parser.add_argument("--count", type=int, default=50, help="lines from each package")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    language, dice = language_named(args.language), random.Random(args.seed)
    assert language
    for source in args.sources:
        for row in sample(source, language, args.count, dice):
            print(json.dumps(row))


if __name__ == "__main__":
    main()
