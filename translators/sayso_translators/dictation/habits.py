"""What the text around the cursor shows of how its author writes."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from sayso_translators.core.document import Document
from sayso_translators.core.language import Language
from sayso_translators.dictation.choices import code_tokens, shapes_of
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.speech.spelling import style_of_name

REACH = 30_000
"""How many characters count on each side of the cursor. A limit keeps long files as quick as short ones."""
NEARNESS = {"close": 200, "near": 1500}
LEAST_EVIDENCE = 3

_STRING = re.compile(r""""([\w .,:/-]{1,40})"|'([\w .,:/-]{1,40})'""")
_SIMPLE_STATEMENT = re.compile(
    r"^[ \t]*(?:(?:return|import|(?:export )?(?:const|let|type)) |\w+\?: |\w+: (?=string|number|boolean|any))"
    r".*[\w)\]>'\";](?=\r?\n(?![ \t]*[.?:&|+]))",
    re.MULTILINE,
)
_MESSAGE = re.compile(r"""[( ]f?["']([A-Za-z])\w* \w+ """)
_TOKEN = re.compile(r"\w+|[^\w\s]")
_DEFINED = {
    "variable": re.compile(r"\b([a-z]\w+) = "),
    "function": re.compile(r"^[ \t]*(?:def|function|public|private|protected) [^=(\n]*?(\w+)\(", re.MULTILINE),
}


def habits_at(document: Document) -> "Habits":
    """One utterance is read many times at one place, as each guess and as each part of a request."""
    text = document.text[max(document.cursor - REACH, 0) : document.cursor + REACH]
    return _kept_habits(text, min(document.cursor, REACH), document.language)


class Habits:
    def __init__(self, text: str, cursor: int, language: Language) -> None:
        self._text, self._cursor, self._language = text, cursor, language
        self._seen: dict[str, bool] = {}

    def has(self, code: str) -> bool:
        """Whether the code stands here, and not as part of a longer name."""
        if code not in self._seen:
            self._seen[code] = self._search(code)
        return self._seen[code]

    def reaches(self, name: str) -> tuple[str, ...]:
        """How near the name stands, above the cursor and below it."""
        return tuple(next((reach for reach, names in side.items() if name in names), "far") for side in self._names)

    def is_not_used_yet(self, name: str) -> bool:
        """Whether it stands just once in the lines above, as a name does that has only been declared."""
        return self._names[0]["near"][name] == 1

    @cached_property
    def _names(self) -> list[dict[str, Counter[str]]]:
        above = {reach: self._text[max(self._cursor - size, 0) : self._cursor] for reach, size in NEARNESS.items()}
        below = {reach: self._text[self._cursor : self._cursor + size] for reach, size in NEARNESS.items()}
        return [{reach: Counter(re.findall(r"\w+", part)) for reach, part in side.items()} for side in (above, below)]

    @cached_property
    def close_shapes(self) -> set[tuple[str, ...]]:
        """Of the lines that are close to the cursor."""
        lines = self._text[max(self._cursor - NEARNESS["close"], 0) : self._cursor + NEARNESS["close"]].splitlines()
        return {tuple(shapes_of(code_tokens(line), self._language)) for line in lines}

    def style_for(self, role: str) -> str:
        """The case style of a new name: the language's, unless nearly all such names here have another."""
        return self._own_styles.get(role) or self._language.naming.get(role, "snake")

    @cached_property
    def _own_styles(self) -> dict[str, str]:
        styles = {}
        for role, defined in _DEFINED.items():
            counts = Counter(map(style_of_name, set(defined.findall(self._text))))
            for style, other in (("camel", "snake"), ("snake", "camel")):
                if self._language.naming.get(role) == other and counts[style] >= LEAST_EVIDENCE * (counts[other] + 1):
                    styles[role] = style
        return styles

    def has_initials(self, letters: str) -> bool:
        """Whether these letters are more often all capitals here than a word with one."""
        return self._text.count(letters.upper()) > self._text.count(letters.capitalize())

    def prefers(self, code: str, sign: str, rival: str) -> bool:
        """Whether the code was last followed by this sign and not by its rival."""
        return self._text.rfind(code + sign, 0, self._cursor) > self._text.rfind(code + rival, 0, self._cursor)

    def familiarity(self, code: str) -> float:
        """The share of the code's pairs and triples of tokens that stand here too."""
        spans = [match.span() for match in _TOKEN.finditer(code)]
        pieces = [code[first[0] : last[1]] for size in (1, 2) for first, last in zip(spans, spans[size:], strict=False)]
        return sum(map(self.has, pieces)) / len(pieces) if pieces else 0

    @cached_property
    def strings(self) -> NameTable:
        return _table_of(frozenset(double or single for double, single in _STRING.findall(self._text)))

    def oddness_of_message(self, text: str) -> float:
        """The share of the messages here that begin in the other case. Zero for a text that is no message."""
        if text.count(" ") < 2 or not text[0].isalpha():
            return 0
        return self._share_with_capitals if text[0].islower() else 1 - self._share_with_capitals

    @cached_property
    def _share_with_capitals(self) -> float:
        initials = _MESSAGE.findall(self._text)
        return (sum(map(str.isupper, initials)) + 1) / (len(initials) + 2)

    @cached_property
    def has_bare_ifs(self) -> bool:
        """Whether some `if` has its statement on the same line, with no braces."""
        return re.search(r"if ?\(.*\) [^{\n]+;", self._text) is not None

    @cached_property
    def encloses_lone_parameters(self) -> bool:
        """Whether arrow functions are written `(x) =>` here, and not `x =>`."""
        return len(re.findall(r"\(\w+\) =>", self._text)) > len(re.findall(r"[(=,] ?\w+ =>", self._text))

    def member_styles(self, owner: str) -> set[str]:
        """Of the members that are read from this value here, as far as they have capitals in front."""
        members = re.findall(rf"{re.escape(owner)}\.([A-Z]\w+)", self._text) if owner else ()
        return set(map(style_of_name, members))

    @cached_property
    def writes_lower_hex(self) -> bool:
        return len(re.findall(r"0x\d*[a-f]", self._text)) > len(re.findall(r"0x\d*[A-F]", self._text))

    @cached_property
    def omits_terminator(self) -> bool:
        """Whether most statements here end without it, as some styles of JavaScript have them."""
        endings = [line[-1] for line in _SIMPLE_STATEMENT.findall(self._text)]
        return len(endings) >= LEAST_EVIDENCE and 3 * endings.count(self._language.terminator) < len(endings)

    def completed(self, path: str) -> str:
        """A dotted path with the first parts that the file writes before it."""
        found = re.search(rf"(?<![\w.])((?:\w+\.)+){re.escape(path.partition('.')[0])}\.", self._text)
        return (
            found[1] + path
            if found and not re.search(rf"(?<![\w.]){re.escape(path.partition('.')[0])}\.", self._text)
            else path
        )

    @cached_property
    def has_getters(self) -> bool:
        return re.search(r"get \w+\(\)", self._text) is not None

    def _search(self, code: str) -> bool:
        text, start = self._text, -1
        while (start := text.find(code, start + 1)) >= 0:
            end = start + len(code)
            if not _runs_together(text[start - 1 : start], code[0]) and not _runs_together(
                code[-1], text[end : end + 1]
            ):
                return True
        return False


_kept_habits = lru_cache(maxsize=4)(Habits)


def _runs_together(left: str, right: str) -> bool:
    return (left.isalnum() or left == "_") and (right.isalnum() or right == "_")


@lru_cache(maxsize=2)
def _table_of(strings: frozenset[str]) -> NameTable:
    return NameTable(Symbol(text) for text in sorted(strings) if text[0].isalnum() and text[-1].isalnum())
