"""Turns an utterance's text into plain words, whichever recogniser or keyboard it came from."""

import re
import unicodedata

from sayso_translators.speech.wording import word_list

HESITATIONS = word_list("words.hesitations")
FILLERS = {"please": 0.5, "the": 1.5, "thanks": 1.5, "okay": 3.0, "now": 3.5, "just": 3.5, "a": 5.0, "an": 2.5}
"""Words that may be ignored outside names and text, and what that costs."""
CONVERSATIONAL = frozenset(
    """you your we me us he she they them him her it the so are was were am does did will would could very really just
    only here there later today tomorrow please that what know knew think said say maybe""".split()
)
"""Words that are far commoner in talk than in code."""

_SYMBOLS = {
    "==": "equals equals",
    "=": "equals",
    "+": "plus",
    "*": "star",
    "/": "slash",
    "%": "percent",
    "<": "less than",
    ">": "greater than",
    "_": "underscore",
    "&": "and",
    "@": "at",
    "#": "hash",
    "(": "open paren",
    ")": "close paren",
    "[": "open bracket",
    "]": "close bracket",
    "{": "open brace",
    "}": "close brace",
}
_WORD = re.compile(
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+\.\d+|\d+(?:st|nd|rd|th)\b|\d+)"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)"
    r"|(?P<dot>(?<=[^\W\d]|\))\.(?=[^\W\d]))"
    r"|(?P<minus>(?<!\w)-)"
    r"|==|[=+*/%<>_&@#()\[\]{}]"
)


def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words and digits. A sentence's own punctuation goes; signs that stand for code become words."""
    words: list[str] = []
    for match in _WORD.finditer(unicodedata.normalize("NFC", text).lower().replace("’", "'")):
        if match.lastgroup == "number":
            words.append(match[0].replace(",", ""))
        elif match.lastgroup == "word":
            words += [] if match[0] in HESITATIONS else [match[0]]
        else:
            words += (match.lastgroup or _SYMBOLS[match[0]]).split()
    return tuple(words)
