"""What knowing the names costs: after an edit, by the size of the file, and for the index, by that of the workspace."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from sayso_server.indexing.indexer import Indexer
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.registry import language_named
from sayso_translators.names.matching import best_matches

WORDS = """account address amount batch buffer cache channel client column config cursor entry event field filter frame
handle header index item label layer limit message model node order packet page parser path queue record report request
result route sample score server session signal socket source state stream table task ticket token value window"""
METHOD_LINES = 10
METHODS = {
    "python": """    def {0}(self, {1}: str, {2}=0):
        {3} = [part.strip() for part in {1}.split(",")]
        for item in {3}:
            if len(item) > {2}:
                self.total += os.path.getsize(item)
            else:
                print(item, {2})
        # HERE
        return {3}

""",
    "java": """    List<String> {0}(String {1}, int {2}) {{
        List<String> {3} = new ArrayList<>();
        for (String item : {1}.split(",")) {{
            if (item.length() > {2}) {{
                {3}.add(item.trim());
            }}
        }}
        // HERE
        return {3};
    }}
""",
}
EXTENSIONS = {"python": "py", "java": "java"}


def source(language, title, lines, seed):
    """One class, which is the hardest shape for reading a file piece by piece. It has 4 new names in 10 lines."""
    chance, words = random.Random(seed), WORDS.split()

    def name():
        first, *rest = chance.sample(words, 3)
        return "_".join([first, *rest]) if language == "python" else first + "".join(map(str.title, rest))

    methods = "".join(METHODS[language].format(*(name() for _ in range(4))) for _ in range(lines // METHOD_LINES))
    if language == "python":
        return f"import os\n\n\nclass {title}:\n{methods}"
    return f"package shop;\n\nimport java.util.*;\n\nclass {title} {{\n{methods}}}\n"


def after_edits(knowledge, language, text, path=None):
    """Median milliseconds of processor time to parse after an edit, and then to get a scope and look a phrase up."""
    document = Document(text, language_named(language), path=path)
    parsing, looking = [], []
    for number in range(31):
        at = document.text.index(document.language.line_comment + " HERE", len(text) // 2)
        line = f"total{number} = 1" if language == "python" else f"int total{number} = 1;"
        document = document.edited([Edit(at, at, f"{line}\n        ")], Span(at + len(line), at + len(line)))
        started = time.process_time()
        assert document.tree
        parsed = time.process_time()
        scope = knowledge.scope_at(document)
        for _, table in (*scope.layers, *scope.likely_members):
            best_matches(("record", "table"), table)
        assert scope.members(scope.lookup("self")) and scope.lookup(f"total{number}")
        parsing.append(parsed - started)
        looking.append(time.process_time() - parsed)
    return statistics.median(parsing) * 1000, statistics.median(looking) * 1000, (parsing[0] + looking[0]) * 1000


async def workspace(language, files, lines):
    with tempfile.TemporaryDirectory() as root:
        for number in range(files):
            Path(root, f"File{number}.{EXTENSIONS[language]}").write_text(
                source(language, f"File{number}", lines, number)
            )
        indexer, me = Indexer(wait=True), psutil.Process()
        started, memory = time.perf_counter(), me.memory_info().rss
        indexer.set_roots([root])
        await indexer.settled()
        seconds, grown = time.perf_counter() - started, me.memory_info().rss - memory
        worker = sum(child.memory_info().rss for child in me.children())
        _, looking, _ = after_edits(indexer.knowledge, language, source(language, "Main", 2000, -1), f"{root}/Main")
        names = max(
            len(table) for _, table in indexer.knowledge.scope_at(Document("", language_named(language))).layers
        )
        indexer.close()
    costs = f"{seconds:.1f} s | {grown / 1e6:.0f} MB | {worker / 1e6:.0f} MB | {looking:.1f} ms"
    print(f"| {language} | {files:,} | {names:,} | {costs} |")


def main():
    print(
        "| Language | Lines | First scope | Parse after an edit | Scope and lookups |\n| --- | --- | --- | --- | --- |"
    )
    for language in METHODS:
        knowledge = Indexer(wait=True).knowledge
        after_edits(knowledge, language, source(language, "Main", 100, 1))
        for lines in (2_000, 20_000):
            parsing, looking, first = after_edits(knowledge, language, source(language, "Main", lines, 0))
            print(f"| {language} | {lines:,} | {first:.0f} ms | {parsing:.1f} ms | {looking:.1f} ms |")
    print("\n| Language | Files | Names | Indexing | Server grows | Worker | Scope and lookups |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for language in METHODS:
        for files in (100, 1_000):
            asyncio.run(workspace(language, files, 60))


if __name__ == "__main__":
    main()
