"""The terminals that are numbers and text."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby

from sayso_translators.dictation.code import CUT, Code
from sayso_translators.dictation.habits import Habits
from sayso_translators.grammar import Lattice, Match
from sayso_translators.grammar.lattice import Words
from sayso_translators.grammar.terminals import digit_runs, runs
from sayso_translators.names.matching import matches
from sayso_translators.names.units import MARKS, Units
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.signs import NATO, SIGNS
from sayso_translators.speech.words import FILLERS

WORD_COST = 1.1
RESERVED_SHARE = 0.42
"""A word that usually is code counts for this much of its usual cost in a string that nobody closed."""
FAMILIAR_TEXT_BONUS = 0.6

_HEX_LETTERS = {
    word: letter.upper() for word, letter in (NATO | {c: c for c in "abcdef"}).items() if letter in "abcdef"
}


class Literals:
    def __init__(self, lattice: Lattice, reserved: dict[str, float], habits: Habits) -> None:
        self._lattice, self._reserved, self._habits = lattice, reserved, habits
        self._found: dict[tuple[str, int], list[Match]] = {}

    def read(self, terminal: str, node: int) -> list[Match]:
        if terminal not in TERMINALS:
            return []  # A shared rule may refer to one that this language does not have.
        if (terminal, node) not in self._found:
            found = TERMINALS[terminal](self, node)
            self._found[terminal, node] = [match._replace(value=Code(match.value)) for match in found]
        return self._found[terminal, node]

    def digits(self, node: int) -> Iterator[Match]:
        """A leading zero would make an octal number or an error, so it is a last resort."""
        for match in digit_runs(self._lattice, node):
            yield match._replace(cost=match.cost + 3.0 * (match.value != "0" and match.value.startswith("0")))

    def fraction(self, node: int) -> Iterator[Match]:
        return iter(digit_runs(self._lattice, node))

    def decimal(self, node: int) -> Iterator[Match]:
        """As another recogniser writes it."""
        arcs = (arc for arc in self._lattice.arcs[node] if re.fullmatch(r"[0-9]+\.[0-9]+", arc.word))
        return (Match(arc.end, arc.cost, arc.word, (arc.word,)) for arc in arcs)

    def binary_digits(self, node: int) -> Iterator[Match]:
        return (match for match in digit_runs(self._lattice, node) if not match.value.strip("01"))

    def hex_digits(self, node: int) -> Iterator[Match]:
        for end, cost, words in runs(self._lattice, node, lambda word: word in _HEX_LETTERS or is_number_word(word)):
            groups = [(is_letter, list(group)) for is_letter, group in groupby(words, _HEX_LETTERS.__contains__)]
            pieces = [
                "".join(map(_HEX_LETTERS.__getitem__, group)) if letters else digits_of(group)
                for letters, group in groups
            ]
            if all(pieces):
                digits = "".join(filter(None, pieces))
                yield Match(end, cost, digits.lower() if self._habits.writes_lower_hex else digits, words)

    def cut(self, node: int) -> Iterator[Match]:
        return (Match(arc.end, arc.cost, CUT, ()) for arc in self._lattice.arcs[node] if arc.word == CUT)

    def text(self, node: int, open_ended: bool = False, ends_at: Words = ()) -> Iterator[Match]:
        """The inside of a string. One that the file already has is spelled as it is there."""
        familiar = matches(self._units, node, self._habits.strings)
        for end, cost, words in self._stretches(node, ends_at):
            cost += WORD_COST if words in SIGNS else sum(self._word_cost(word, open_ended) for word in words)
            for extra, text in prose.string_readings(words):
                yield Match(end, cost + extra - FAMILIAR_TEXT_BONUS * (text in self._habits.strings), text, words)
            for match in familiar:
                if match.words == words:
                    yield match._replace(cost=cost + match.cost - FAMILIAR_TEXT_BONUS / 2, value=match.value.name)

    def tight_text(self, node: int) -> Iterator[Match]:
        for end, cost, words in self._stretches(node, ("single",)):
            text = re.sub(r"\b \b", "", prose.write(words, "tight")).replace("\n", "\\n").replace("\t", "\\t")
            yield Match(end, cost + WORD_COST * len(words), "\\\\" if text == "\\" else text, words)

    def comment(self, node: int) -> Iterator[Match]:
        """Prose takes all the remaining words."""
        for end, cost, words in self._lattice.stretches(node):
            if end == self._lattice.end and words[-1] != CUT:
                yield Match(end, cost + WORD_COST * len(words), prose.write(words, "prose"), words)

    @cached_property
    def _units(self) -> Units:
        return Units(self._lattice)

    def _stretches(self, node: int, ends_at: Words) -> Iterator[tuple[int, float, Words]]:
        """Those that hold no word that closes a string."""
        for end, cost, words in self._lattice.stretches(node):
            pairs = zip(("", *words), words, strict=False)
            if not any(_closes(before, word, ends_at) for before, word in pairs) and words[-1] != "escape":
                yield end, cost, words

    def _word_cost(self, word: str, open_ended: bool) -> float:
        if (word,) in MARKS or word in ("all", "escape"):
            return 0.3
        if word in FILLERS:  # It must cost less here than to step over it.
            return min(WORD_COST, FILLERS[word] - 0.2)
        if word == "dot":  # As common in file names as it is in code.
            return WORD_COST + 1.5 * open_ended
        return WORD_COST + (self._reserved.get(word, 0.0) * RESERVED_SHARE if open_ended else 0.0)


def _closes(before: str, word: str, ends_at: Words) -> bool:
    if before == "escape":
        return False
    quote = word in ("quote", "unquote") and before != "single"
    return quote or word == CUT or word in ends_at or (before, word) == ("end", "string")


TERMINALS: dict[str, Callable[[Literals, int], Iterator[Match]]] = {
    "digits": Literals.digits,
    "fraction": Literals.fraction,
    "decimal": Literals.decimal,
    "binary_digits": Literals.binary_digits,
    "hex_digits": Literals.hex_digits,
    "cut": Literals.cut,
    "text": Literals.text,
    "open_text": lambda literals, node: literals.text(node, open_ended=True),
    "formatted_text": lambda literals, node: literals.text(node, ends_at=("brace", "braces", "curly")),
    "tight_text": Literals.tight_text,
    "prose": Literals.comment,
}
