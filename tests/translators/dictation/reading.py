"""Reads a phrase as code in a small file."""

from sayso_translators.dictation import read_code
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.speech.words import words_of
from tests.marked import document_from

FILES = {
    "python": "import os\n\n\ndef run(items, count, name, rows, total, ready):\n    ‸\n",
    "java": """import java.util.*;
class Demo {
    List<String> items;
    void run(String name, int count, int[] rows, int total, boolean ready) {
        ‸
    }
}
""",
}
KNOWLEDGE = Knowledge()


def fragments(say, language="python", text=None, start="statements"):
    document = document_from(text or FILES[language], language)
    return read_code(words_of(say), document, KNOWLEDGE.scope_at(document), {start: 0.0})


def first_lines(fragment):
    return " ⏎ ".join(part.text.partition("\n")[0] for part in fragment.parts)


def best(say, language="python", text=None, start="statements"):
    found = fragments(say, language, text, start)
    return first_lines(found[0]) if found else None
