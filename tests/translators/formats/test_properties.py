"""Whatever is asked, a valid file stays valid and keeps the comments that were not asked about."""

import json
import re
import tomllib

import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_or_text
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.translators.commands.saying import TRANSLATOR

FILES = {
    "json": '{\n  "name": "box",\n  "port": 80,\n\n  "tags": ["red", "green"],\n  "cache": {\n    "on": true\n  },\n'
    '  "empty": {},\n  "steps": [\n    {"run": "make"},\n    {"run": "test"}\n  ]\n}\n',
    "yaml": "# top\nname: box # first\nport: 80\n\n# second\ntags: [red, green]\ncache: &cache\n  on: true\n# third\n"
    "empty:\nsteps:\n  - run: make\n    with: *cache\n  - run: |\n      test\n",
    "toml": '# top\nname = "box" # first\nport = 80\n\ntags = [\n  "red", # second\n  "green"\n]\nempty = {}\n'
    '# third\n[cache]\non = true\n\n[[steps]]\nrun = "make"\n',
}
READERS = {"json": json.loads, "yaml": yaml.safe_load, "toml": tomllib.loads}

NAMES = st.sampled_from("name port tags red green cache empty steps run make box".split())
TARGETS = NAMES | st.sampled_from(["this entry", "the value", "the key", "the last item", "the cache section", "word"])
VALUES = NAMES | st.sampled_from(
    ["zero seven", "one point two point three", "true", "a colon space b", "quote", "hash sign x", "back slash", "star"]
)
FORMS = """delete {0}
| move {0} above {1} | move {0} to the bottom | move {0} into {1} | swap {0} and {1} | duplicate {0}
| change {0} to {2} | rename {0} to {2} | add {2} to {0} | set {3} to {2} | {3} {2} | new section called {3} | {2}
| comment out {0} | insert {2} | indent {0} | cut {0}
| clear {0} | sort {0} | add {2} after {0} | make {0} a list | put quotes around {0} | delete {0} and {1}"""
REQUESTS = st.builds(str.format, st.sampled_from(FORMS.split("|")), TARGETS, TARGETS, VALUES, NAMES)
LINE_COMMANDS = st.sampled_from(
    ["delete line", "duplicate line", "move line up", "join lines", "delete to end of line"]
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(FILES)), st.integers(0, 170), REQUESTS | LINE_COMMANDS)
@example("yaml", 0, "delete the cache section")
@example("yaml", 0, "delete name")
@example("toml", 1, "comment out name")
def test_no_reading_breaks_a_file_or_loses_a_comment(language, cursor, request):
    text = FILES[language]
    cursor = min(cursor, len(text))
    document = Document(text, language_or_text("", language), Span(cursor, cursor))
    for reading in TRANSLATOR.translate(words_of(request), Situation(document)):
        after = reading.document.text
        READERS[language](after)
        lost = set(re.findall(r"# \w+", text)) - set(re.findall(r"# \w+", after))
        is_about_text = re.search(r"line|word", request)
        is_inside_target = lost == {"# second"} and language == "toml"
        assert not lost or is_about_text or is_inside_target, after
