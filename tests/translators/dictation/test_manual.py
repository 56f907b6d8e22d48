import re
from pathlib import Path

import pytest

from tests.translators.dictation.reading import best

DOCS = Path(__file__).parents[3] / "docs"
PAGE = "".join((DOCS / page).read_text("utf-8") for page in ("dictation.md", "reading-aloud.md"))
ROWS = re.findall(r"^\| ([^|`]+) \|(?: `(.*?)`)? \|(?: `(.*?)`)? \|$", PAGE, re.MULTILINE)
EXAMPLES = [
    (say, language, code)
    for say, *codes in ROWS
    for language, code in zip(("python", "java"), codes, strict=True)
    if code
]


def test_the_page_has_examples():
    assert len(EXAMPLES) > 80


@pytest.mark.parametrize(("say", "language", "code"), EXAMPLES)
def test_example(say, language, code):
    assert best(say, language) == code
