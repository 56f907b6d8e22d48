"""Writes a new name or string as the others in its list are written."""

import re

from sayso_translators.placing.progress import Words
from sayso_translators.speech import prose
from sayso_translators.speech.spelling import parts_of, style_of_name, styled


def name_like(name: str, others: list[str]) -> str:
    styles = {style_of_name(re.split(r"\W", other)[0]) for other in others}
    if len(styles) != 1 or styles == {"flat"} or not name.isidentifier():
        return name
    return styled(parts_of(name), styles.pop())


def string_like(words: Words, others: list[str], is_key: bool) -> str:
    """`others` have their quotes. A key's words are joined even if no other key shows how."""
    quote, texts = others[-1][-1], [other[1:-1] for other in others]
    text = prose.write(words, "string").replace(quote, "\\" + quote)
    styles = {style_of_name(other) for other in texts} - {"flat"}
    if all(other.isupper() for other in texts):
        text = text.upper()
    elif all(other[:1].isupper() for other in texts):
        text = text.title() if all(other.istitle() for other in texts) else text[:1].upper() + text[1:]
    if not any(" " in other for other in texts):
        if styles == {"camel"}:
            text = styled(text.split(), "camel")
        else:
            text = text.replace(" ", next((sign for sign in "_-" if sign in "".join(texts)), "_" if is_key else " "))
    return quote + text + quote
