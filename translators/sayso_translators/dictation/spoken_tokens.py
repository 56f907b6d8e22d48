"""Splits code into tokens, and says names and text word by word."""

import re
from functools import cache

from sayso_translators.core.language import Language
from sayso_translators.grammar.lattice import Words
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import spoken_digits
from sayso_translators.speech.signs import CODE_SIGNS, STRING_SIGNS
from sayso_translators.speech.spelling import parts_of, spoken_part, style_of_name

TEXT = "\0"
"""Starts a token that is the inside of a string."""

_PLAIN = r"0[xbo]|(?<=0x)[0-9a-fA-F]+|(?<=\d)[eE]|\d+|[^\W\d]\w*|\S"
_TOKEN = re.compile(
    rf"""(?P<prefix>\b[a-zA-Z]{{1,2}})?(?P<quote>["'])(?P<text>(?:\\.|(?!(?P=quote)).)*)(?P=quote)|{_PLAIN}"""
)
_TEXT_PIECE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+|\\[ntr]|.")
_STYLE_WORDS = {
    "camel": ("camel", "case"),
    "pascal": ("pascal", "case"),
    "snake": ("snake", "case"),
    "caps": ("all", "caps"),
}


def sayable_tokens(code: str, language: Language, fragment: bool = False) -> list[str]:
    """Each sign is a token of its own. In a fragment of a template, quotes do not pair up."""
    if fragment:
        return re.findall(_PLAIN, code)
    tokens: list[str] = []
    for match in _TOKEN.finditer(code):
        if code.startswith(language.line_comment, match.start()):
            break
        if not match["quote"]:
            tokens.append(match[0])
            continue
        quote = '"' if match["quote"] in language.string_quotes else match["quote"]
        pieces = re.split(r"(\{[^{}]+\})", match["text"]) if match["prefix"] == "f" else [match["text"]]
        inside = [
            sayable_tokens(piece, language) if i % 2 else [TEXT + piece] for i, piece in enumerate(pieces) if piece
        ]
        tokens += [*filter(None, [match["prefix"]]), quote, *(token for piece in inside for token in piece), quote]
    return tokens


def token_words(token: str) -> Words:
    if token.startswith(TEXT):
        return text_words(token[1:])
    return name_words(token) if token[-1].isalnum() or token[-1] == "_" else _sign_names().get(token, ())


def name_words(name: str, usual_style: str | None = None) -> Words:
    """Where a name is declared, it has a usual style, and whatever departs from that is said too."""
    core = name.strip("_")
    dunder = len(name) > 4 and name == f"__{core}__"
    words = ["dunder"] if dunder else ["underscore"] * (len(name) - len(name.lstrip("_")))
    style = style_of_name(core)
    if usual_style and core and style != usual_style and (style != "flat" or usual_style not in ("snake", "camel")):
        words += _STYLE_WORDS.get(style, ("one", "word"))
    for part in parts_of(name):
        ways = spoken_part(part)
        words += (part,) if usual_style and (part,) in ways else ways[0]
    return (*words, *["underscore"] * (0 if dunder or not core else len(name) - len(name.rstrip("_"))))


def text_words(text: str) -> Words:
    """The inside of a string. Spaces are said only where they would not appear by themselves."""
    words: list[str] = []
    done = ""
    for piece in _TEXT_PIECE.findall(text):
        if piece == " " and not done.endswith(" ") and text[len(done) + 1 : len(done) + 2].strip():
            done += piece
            continue
        said = _piece_words(piece)
        ways = [said, ("space", *said), ("no", "space", *said), ("escape", *said)]
        if piece in ("quote", "end"):  # They would close the string.
            ways.reverse()
        done += piece
        words += next((way for way in ways if prose.write([*words, *way], "string") == done), said)
    return tuple(words)


def _piece_words(piece: str) -> Words:
    if piece.isdigit():
        return ("numeral", *spoken_digits(piece))
    if piece.isalpha():
        case = ("all", "caps") if piece.isupper() and len(piece) > 1 else ("cap",) if piece[0].isupper() else ()
        return (*case, piece.lower())
    return _sign_names().get(piece, ())


@cache
def _sign_names() -> dict[str, Words]:
    """The first name that the tables give each sign."""
    named = [*STRING_SIGNS.items(), *CODE_SIGNS.items()]
    return {sign: words for words, sign in reversed(named)} | {" ": ("space",), '"': ("escape", "quote")}
