import tomllib
from pathlib import Path

import pytest

from tests.marked import document_from, marked
from tests.translators.placing.speaking import after_saying

CASES = [
    pytest.param(language, *case, id=f"{path.stem}.{language}.{name}")
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for language, cases in tomllib.loads(path.read_text("utf-8")).items()
    for name, case in cases.items()
]


@pytest.mark.parametrize(("language", "before", "say", "after"), CASES)
def test_case(language, before, say, after):
    assert marked(after_saying(say.split("|"), document_from(before, language))) == after


@pytest.mark.parametrize(("language", "before", "say", "after"), [case for case in CASES if "\n" in case.values[1]])
def test_case_with_windows_line_ends(language, before, say, after):
    before, after = (text.replace("\r\n", "\n").replace("\n", "\r\n") for text in (before, after))
    assert marked(after_saying(say.split("|"), document_from(before, language))) == after
