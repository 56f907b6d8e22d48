"""Turns an utterance's text into plain words, whichever recogniser or keyboard it came from."""

import re
import unicodedata
from collections.abc import Sequence

from sayso_translators.speech.wording import phrase_table, word_list

HESITATIONS = word_list("words.hesitations")
FILLERS = word_list("words.fillers")
ENDING = "'s"

_SYMBOLS = {sign: " ".join(words) for words, sign in phrase_table("words.typed_signs").items()}
_WORD = re.compile(
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+\.\d+|\d+(?:st|nd|rd|th)\b|\d+)"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)"
    r"|(?P<dot>(?<=[^\W\d]|\))\.(?=[^\W\d]))"
    r"|(?P<minus>(?<!\w)-(?![>=])|(?<=\w)-(?=\d))"
    f"|{'|'.join(map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)))}"
    r"|(?P<bang>!(?=[\w(]))|(?P<comma>,(?=[^()\[\]{}]{0,200}[)\]}]))|(?P<colon>:(?=[^\[\]{}]{0,200}[\]}]))"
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


def split_endings(words: Sequence[str]) -> tuple[str, ...]:
    """With the ending of "self's" and "player's" as a word of its own, since it may mean a dot or "is"."""
    split: list[str] = []
    for word in words:
        has_ending = word.endswith(ENDING) and word not in word_list("words.contractions")
        split += [word.removesuffix(ENDING), ENDING] if has_ending else [word]
    return tuple(split)


def joined_endings(words: Sequence[str]) -> tuple[str, ...]:
    joined: list[str] = []
    for word in words:
        joined.append(joined.pop() + word if word == ENDING and joined else word)
    return tuple(joined)
