"""The spoken names of signs, enclosures and case styles in text."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def _by_phrase(table: Mapping[str, T]) -> dict[tuple[str, ...], T]:
    return {tuple(phrase.split()): value for phrases, value in table.items() for phrase in phrases.split("|")}


_BRACKETS = {
    "paren|parenthesis": "()",
    "bracket|square bracket": "[]",
    "brace|curly brace|curly bracket|curly": "{}",
    "angle bracket|angle|comparator": "<>",
}
_SIDES = {"open": 0, "left": 0, "close": 1, "closed": 1, "right": 1}

PUNCTUATION = _by_phrase(
    {
        "comma": ",",
        "period|full stop": ".",
        "colon": ":",
        "semicolon|semi colon": ";",
        "question mark": "?",
        "exclamation mark|exclamation point": "!",
        "ellipsis|dot dot dot": "...",
    }
)
"""Signs that a space follows in a sentence."""

SIGNS = (
    PUNCTUATION
    | _by_phrase(
        {
            "dot": ".",
            "dash|hyphen|minus sign": "-",
            "underscore": "_",
            "slash|forward slash": "/",
            "backslash|back slash": "\\",
            "apostrophe|single quote": "'",
            "quote|double quote|open quote|close quote|end quote|unquote": '"',
            "backtick|back tick": "`",
            "asterisk": "*",
            "ampersand": "&",
            "tilde": "~",
            "caret": "^",
            "at sign": "@",
            "hash sign|pound sign|number sign": "#",
            "dollar sign": "$",
            "percent sign": "%",
            "plus sign": "+",
            "equals sign|equal sign": "=",
            "less than sign": "<",
            "greater than sign": ">",
            "vertical bar": "|",
        }
    )
    | {(side, *name): pair[index] for name, pair in _by_phrase(_BRACKETS).items() for side, index in _SIDES.items()}
)
"""Signs whose names are rarely meant as words."""

STRING_SIGNS = SIGNS | _by_phrase(
    {"star": "*", "hash": "#", "dollar": "$", "percent": "%", "equals": "=", "pipe": "|", "bang": "!", "tab": "\\t"}
    | {"new line|newline": "\\n", "carriage return": "\\r"}
)

CODE_SIGNS = (
    STRING_SIGNS
    | {name: pair[0] for name, pair in _by_phrase(_BRACKETS).items() if name[-1] not in ("angle", "comparator")}
    | _by_phrase(
        {
            "plus": "+",
            "minus|negative": "-",
            "times": "*",
            "divided by": "/",
            "mod|modulo": "%",
            "point": ".",
            "equal": "=",
            "double equal|double equals|equal to|is equal to": "==",
            "triple equal|triple equals": "===",
            "not equal|not equals|not equal to": "!=",
            "not double equal|not triple equal": "!==",
            "less than": "<",
            "greater than": ">",
            "less than or equal to|less than or equal": "<=",
            "greater than or equal to|greater than or equal": ">=",
            "left shift": "<<",
            "right shift": ">>",
            "double star|to the power of": "**",
            "double slash": "//",
            "empty list": "[]",
            "empty dictionary": "{}",
            "double colon": "::",
            "double underscore|dunder": "__",
            "triple quote": '"""',
            "double ampersand|logical and": "&&",
            "double pipe|logical or": "||",
            "binary and|bitwise and": "&",
            "binary or|bitwise or": "|",
            "binary xor|xor": "^",
            "exclamation|exclam": "!",
            "question": "?",
            "semi": ";",
            "pound": "#",
            "at": "@",
            "right arrow|thin arrow": "->",
            "left arrow": "<-",
            "arrow|fat arrow": "=>",
            "tab": "\t",
            "new line|newline": "\n",
        }
    )
)

PAIRS = _by_phrase(
    {
        "parens|parentheses": ("(", ")"),
        "brackets|square brackets": ("[", "]"),
        "braces|curly braces|curly brackets|curlies": ("{", "}"),
        "comparators|angle brackets|angles": ("<", ">"),
        "quotes|double quotes": ('"', '"'),
        "single quotes": ("'", "'"),
        "triple quotes|triple double quotes": ('"""', '"""'),
        "triple single quotes": ("'''", "'''"),
        "backticks|back ticks": ("`", "`"),
        "pipes": ("|", "|"),
        "underscores": ("_", "_"),
        "double underscores|dunders": ("__", "__"),
        "stars|asterisks": ("*", "*"),
        "slashes": ("/", "/"),
        "percents": ("%", "%"),
        "spaces": (" ", " "),
    }
)
"""What "in …" puts around the words after it."""

TAGS = _by_phrase({"open tag": "<{0}>", "close tag": "</{0}>", "empty tag": "<{0} />", "tag": "<{0}></{0}>"})

CASE_STYLES = _by_phrase(
    {
        "camel case": "camel",
        "pascal case": "pascal",
        "snake case": "snake",
        "kebab case|dashes": "kebab",
        "constant case|screaming snake case": "caps",
        "title case": "title",
    }
)
CODE_CASE_STYLES = CASE_STYLES | _by_phrase(
    {"camel": "camel", "pascal": "pascal", "snake|underscores": "snake", "one word": "flat", "all caps": "caps"}
)
WORD_CASES = _by_phrase(
    {"cap|capital": "capital", "all caps|uppercase|upper case": "upper", "lowercase|lower case": "lower"}
)

NATO = {
    word: word[0]
    for word in """alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split()
}
