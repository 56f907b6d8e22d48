"""How much Sayso takes on. Anything beyond is refused before the work starts."""

from itertools import accumulate

from sayso_server.editor import Refusal
from sayso_translators.api.documents import Document, Words

MOST_WORDS = 300
MOST_CHARACTERS = 2_000_000
DEEPEST_SPOKEN_BRACKETS = 20
DEEPEST_SYNTAX = 250

TOO_DEEP = "That is nested too deeply for Sayso."


def check_words(words: Words) -> None:
    if len(words) > MOST_WORDS:
        raise Refusal(f"That utterance has {len(words):,} words, and the limit is {MOST_WORDS}.")
    steps = ((word == "open") - (word == "close") for word in words)
    if max(accumulate(steps), default=0) > DEEPEST_SPOKEN_BRACKETS:
        raise Refusal(f"An utterance can nest brackets at most {DEEPEST_SPOKEN_BRACKETS} deep.")


def excess_of(document: Document) -> str:
    """Why Sayso cannot work at this place; empty if it can."""
    if len(document.text) > MOST_CHARACTERS:
        return f"This file has {len(document.text):,} characters, and the limit is {MOST_CHARACTERS:,}."
    if document.tree:
        walker = document.tree.walk()
        for _ in range(DEEPEST_SYNTAX):
            if walker.goto_first_child_for_byte(document.cursor) is None:
                return ""
        return f"The code at the cursor is nested more than {DEEPEST_SYNTAX} levels deep, which is the limit."
    return ""
