"""Takes a line of code apart into the choices that speech leaves open, to weigh each by published code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sayso_translators.core.language import Language
from sayso_translators.names.table import letters_of
from sayso_translators.scoring.counts import SPELLING, Choice, published
from sayso_translators.speech.spelling import parts_of, style_of_name

NAMES = ("name", "Name", "NAME")
"""The shapes of names."""
MOST_ARGUMENTS = 4

_TOKEN = re.compile(r"""\w*"[^"]*"|\w*'[^']*'|\w+|[-+*/%&|^<>=!]+|\S""")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")


def code_tokens(line: str) -> list[str]:
    return _TOKEN.findall(line)


def shapes_of(tokens: Sequence[str], language: Language) -> list[str]:
    return [_shape(token, language.keywords) for token in tokens]


@lru_cache(maxsize=1 << 12)
def _shape(token: str, keywords: frozenset[str]) -> str:
    """Names and literals are told apart only by their kind."""
    if token[0].isdigit():
        return "0"
    if token[-1] in "\"'" and token[1:-1].isidentifier():
        return f'"{style_of_name(token[1:-1])}"'
    if token[-1] in "\"'":
        return f'"{"A" if token[1:2].isupper() else ""}{" " if " " in token else ""}"'
    if not token.isidentifier() or token in keywords:
        return token
    return "NAME" if token[1:].isupper() else "Name" if token[0].isupper() else "name"


def choices_in(tokens: Sequence[str], language: Language) -> Iterator[Choice]:
    shapes = shapes_of(tokens, language)
    yield from _structure(tokens, shapes, language.id)
    yield from _uses(["", "", *tokens, "", ""], ["", "", *shapes, "", ""], language.id)
    yield from _joints(tokens, shapes, language.id)


def published_spelling(letters: str, language: Language, is_member: bool) -> str:
    """Empty for a name that published code does not have."""
    return published().spellings.get(_spelled(letters, language.id, is_member), "")


def _spelled(letters: str, language: str, is_member: bool) -> str:
    return f"{language} {'.' * is_member}{letters}"


@dataclass
class _Bracket:
    """One that is still open, or the line itself."""

    kind: str
    callee: str = ""
    shapes: list[str] = field(default_factory=list)
    """Of what it holds so far. An inner bracket and all that is in it count as one."""


def _structure(tokens: Sequence[str], shapes: Sequence[str], language: str) -> Iterator[Choice]:
    """Each token after those before it in its bracket, and the arguments of each call."""
    brackets = [_Bracket(shapes[0] if shapes and shapes[0] not in NAMES else "line")]
    for at, shape in enumerate([*shapes, "end"]):
        inner = brackets[-1]
        last = ["start", *inner.shapes]
        if at:
            contexts = last[-1], f"{inner.kind} {' '.join(last[-2:])}", f"{language} {inner.kind} {' '.join(last[-4:])}"
            yield Choice("token", shape, contexts)
        if shape in _OPENERS:
            callee = tokens[at - 1] if last[-1] in NAMES else ""
            is_applied = callee or last[-1].startswith("of")
            brackets.append(_Bracket(f"of{shape}" if is_applied else shape, callee))
        elif shape in _CLOSERS and len(brackets) > 1:
            brackets.pop()
            brackets[-1].shapes.append(inner.kind + shape)
            yield from _arguments(inner) if inner.callee else ()
        else:
            inner.shapes.append(shape)


def _arguments(call: _Bracket) -> Iterator[Choice]:
    arguments = [argument.split("\n") for argument in "\n".join(call.shapes).split("\n,\n") if argument]
    callees = call.kind, f"{call.kind} {_parts(call.callee)[0]}…", f"{call.kind} {call.callee}"
    yield Choice("argument count", str(min(len(arguments), MOST_ARGUMENTS)), callees, call.callee)
    for place, shapes in enumerate(arguments[:MOST_ARGUMENTS]):
        sort = "named" if "=" in shapes else shapes[-1] if len(shapes) == 1 or shapes[1] in (".", "of()") else "other"
        yield Choice("argument", sort, tuple(f"{place} {callee}" for callee in callees))


def _uses(tokens: Sequence[str], shapes: Sequence[str], language: str) -> Iterator[Choice]:
    """How each name is spelled, and what is done with it. Both lists have two blanks at either end."""
    for at, name in enumerate(tokens):
        if shapes[at] not in NAMES:
            continue
        is_member, after = tokens[at - 1] == ".", tokens[at + 1]
        use = after if after in ("(", ".", "[", "=") else "value"
        place, parts = f"{language} {'.' * is_member}{shapes[at]}", _parts(name)
        yield Choice("use", use, (place, f"{place} {parts[0]}…", f"{place} {name}"), name)
        yield Choice("use by ending", use, (place, f"{place} …{parts[-1]}"), name)
        yield Choice(SPELLING, name, (_spelled(letters_of(name), language, is_member),), name, prior=1 / 2)
        if is_member and shapes[at - 2] in NAMES:
            owner = tokens[at - 2]
            yield Choice("member", name, (language, f"{language} {owner}"), name)
            yield Choice("member's shape", shapes[at], (f"{language} {shapes[at - 2]}", f"{language} of {owner}"), name)


def _joints(tokens: Sequence[str], shapes: Sequence[str], language: str) -> Iterator[Choice]:
    """What stands between two words of names: nothing, since they are in one name, or signs that may go unsaid."""
    before, joint = "", ""
    for token, shape in zip(tokens, shapes, strict=True):
        if shape not in NAMES:
            joint += token
            continue
        for part in _parts(token):
            if before and joint in ("inside", "", ".", ",", "(", "["):
                yield Choice("joint after", joint, (language, f"{language} {before}"))
                yield Choice("joint before", joint, (language, f"{language} {part}"))
                yield Choice("joint between", joint, ("", f"{before} {part}"))
            before, joint = part, "inside"
        joint = ""


@lru_cache(maxsize=1 << 12)
def _parts(name: str) -> Sequence[str]:
    return parts_of(name) or (name,)
