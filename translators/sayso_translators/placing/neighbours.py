"""Writes a new name, string or line as its neighbours are written."""

import re

from sayso_translators.names.definitions import RECEIVERS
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


def line_like(line: str, name: Words, usual_style: str) -> str | None:
    """The line again, with another name for the one that it repeats: `self.size = size`."""
    names = re.findall(r"[^\W\d]\w*", line)
    spellings = [parts_of(other) for other in names]

    def uses(parts: tuple[str, ...]) -> int:
        return sum(f" {' '.join(parts)} " in f" {' '.join(other)} " for other in spellings)

    old = max(reversed([parts for parts in spellings if parts and parts[0] not in RECEIVERS]), key=uses, default=())
    if uses(old) < 2:
        return None

    def renamed(found: re.Match[str]) -> str:
        before, is_in, after = f" {' '.join(parts_of(found[0]))} ".partition(f" {' '.join(old)} ")
        style, marks = style_of_name(found[0]), "_" * (len(found[0]) - len(found[0].lstrip("_")))
        style = style if style != "flat" else usual_style
        return marks + styled([*before.split(), *name, *after.split()], style) if is_in else found[0]

    return re.sub(r"[^\W\d]\w*", renamed, line)
