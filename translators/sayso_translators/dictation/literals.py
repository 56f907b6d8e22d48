"""The terminals that are numbers and text."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby, pairwise

from sayso_translators.dictation.afterthoughts import recased_texts
from sayso_translators.dictation.code import CUT, Code
from sayso_translators.dictation.habits import Habits
from sayso_translators.dictation.roles import Roles
from sayso_translators.dictation.strings import spellings
from sayso_translators.grammar import Lattice, Match
from sayso_translators.grammar.lattice import Words
from sayso_translators.grammar.terminals import digit_runs, runs
from sayso_translators.names.matching import matches
from sayso_translators.names.units import MARK_WORDS, Units
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.signs import NATO, SIGNS
from sayso_translators.speech.words import joined_endings

MOST_SURPRISE = 12
"""A string is not tried any further once its words look this little like text."""
LONGEST_TEXT = 20
"""How much more than a name a string of the file may cost to spell."""
SHORTEST_JOINED = 6
"""Shorter words run together into a name of the file by chance."""

_HEX_LETTERS = {
    word: letter.upper() for word, letter in (NATO | {c: c for c in "abcdef"}).items() if letter in "abcdef"
}


class Literals:
    def __init__(self, roles: Roles, reserved: dict[str, float], habits: Habits) -> None:
        self._roles, self._reserved, self._habits = roles, reserved, habits
        self._found: dict[tuple[str, int], list[Match]] = {}

    def read(self, terminal: str, node: int) -> list[Match]:
        if terminal not in TERMINALS:
            return []  # A shared rule may refer to one that this language does not have.
        if (terminal, node) not in self._found:
            role, reader = TERMINALS[terminal]
            found = reader(self, node)
            opening = self._roles.opening(role, terminal, node) if role else 0
            self._found[terminal, node] = [
                Match(end, cost + opening, Code(text), words) for end, cost, text, words in found
            ]
        return self._found[terminal, node]

    def digits(self, node: int) -> Iterator[Match]:
        for match in digit_runs(self._numbers, node):
            has_leading_zero = match.value != "0" and match.value.startswith("0")
            yield match._replace(cost=match.cost + weight("literals.leading_zero") * has_leading_zero)

    def fraction(self, node: int) -> Iterator[Match]:
        return iter(digit_runs(self._numbers, node))

    def decimal(self, node: int) -> Iterator[Match]:
        """As another recogniser writes it."""
        arcs = (arc for arc in self._numbers.arcs[node] if re.fullmatch(r"[0-9]+\.[0-9]+", arc.word))
        return (Match(arc.end, arc.cost, arc.word, (arc.word,)) for arc in arcs)

    def binary_digits(self, node: int) -> Iterator[Match]:
        return (match for match in digit_runs(self._numbers, node) if not match.value.strip("01"))

    def hex_digits(self, node: int) -> Iterator[Match]:
        for end, cost, words in runs(self._numbers, node, lambda word: word in _HEX_LETTERS or is_number_word(word)):
            groups = [(is_letter, list(group)) for is_letter, group in groupby(words, _HEX_LETTERS.__contains__)]
            pieces = [
                "".join(map(_HEX_LETTERS.__getitem__, group)) if letters else digits_of(group)
                for letters, group in groups
            ]
            if all(pieces):
                digits = "".join(filter(None, pieces))
                yield Match(end, cost, digits.lower() if self._habits.writes_lower_hex else digits, words)

    def cut(self, node: int) -> Iterator[Match]:
        return (Match(arc.end, arc.cost, CUT, ()) for arc in self._roles.lattice.arcs[node] if arc.word == CUT)

    def text(self, node: int, open_ended: bool = False, ends_at: Words = ()) -> Iterator[Match]:
        """The inside of a string. One that the file already has is spelled as it is there."""
        found, strings = [], self._habits.strings
        familiar = {match.words: match for match in matches(self._units, node, strings, LONGEST_TEXT)}
        for end, cost, words in self._stretches(node, ends_at):
            own = (
                weight("literals.word") if words in SIGNS else sum(self._word_cost(word, open_ended) for word in words)
            )
            own += weight("literals.swallows_close") * (open_ended and _has_bare_close(words))
            for extra, text in spellings(joined_endings(words)):
                found.append(Match(end, cost + own + extra + self._cost_here(text, words), text, words))
            if match := familiar.get(words):
                found.append(
                    Match(end, match.cost + own + weight("literals.familiar_spelling"), match.value.name, words)
                )
        yield from found
        yield from recased_texts(found, self._texts)

    def tight_text(self, node: int) -> Iterator[Match]:
        for end, cost, words in self._stretches(node, ("single",)):
            text = re.sub(r"\b \b", "", prose.write(words, "tight")).replace("\n", "\\n").replace("\t", "\\t")
            yield Match(end, cost + weight("literals.word") * len(words), "\\\\" if text == "\\" else text, words)

    def comment(self, node: int) -> Iterator[Match]:
        """Prose takes all the remaining words."""
        for end, cost, words in self._roles.lattice.stretches(node):
            if end == self._texts.end and words[-1] != CUT:
                text = prose.write(joined_endings(words), "prose")
                yield Match(end, cost + weight("literals.word") * len(words), text, words)

    @cached_property
    def _numbers(self) -> Lattice:
        return self._roles.view("number")

    @cached_property
    def _texts(self) -> Lattice:
        return self._roles.view("text")

    @cached_property
    def _units(self) -> Units:
        return Units(self._texts)

    def _stretches(self, node: int, ends_at: Words) -> Iterator[tuple[int, float, Words]]:
        """Those that hold no word that closes a string."""
        for end, cost, words in self._texts.stretches(node):
            if cost > MOST_SURPRISE + len(words):
                return
            pairs = zip(("", *words), words, strict=False)
            if not any(_closes(before, word, ends_at) for before, word in pairs) and words[-1] != "escape":
                yield end, cost, words

    def _cost_here(self, text: str, words: Words) -> float:
        """What the file says for or against a spelling."""
        is_joined = len(words) > 1 and len(text) > SHORTEST_JOINED and text.isidentifier()
        cost = weight("literals.familiar") * (text in self._habits.strings)
        cost += weight("literals.name_of_the_file") * (is_joined and self._habits.has(text))
        return cost + weight("literals.unlike_messages") * self._habits.oddness_of_message(text)

    def _word_cost(self, word: str, open_ended: bool) -> float:
        if word in MARK_WORDS:
            return weight("literals.word") + weight("literals.mark")
        return weight("literals.word") + weight("literals.reserved_word") * (self._reserved.get(word, 0) * open_ended)


def _has_bare_close(words: Words) -> bool:
    """A last "close", or one before a sign, more likely ends the bracket around the string."""
    return words[-1] == "close" or any(word == "close" and (after,) in SIGNS for word, after in pairwise(words))


def _closes(before: str, word: str, ends_at: Words) -> bool:
    if before == "escape":
        return False
    quote = word in ("quote", "unquote") and before != "single"
    return quote or word == CUT or word in ends_at or (before, word) == ("end", "string")


TERMINALS: dict[str, tuple[str, Callable[[Literals, int], Iterator[Match]]]] = {
    "digits": ("number", Literals.digits),
    "fraction": ("number", Literals.fraction),
    "decimal": ("number", Literals.decimal),
    "binary_digits": ("number", Literals.binary_digits),
    "hex_digits": ("number", Literals.hex_digits),
    "cut": ("", Literals.cut),
    "text": ("text", Literals.text),
    "open_text": ("text", lambda literals, node: literals.text(node, open_ended=True)),
    "formatted_text": (
        "text",
        lambda literals, node: literals.text(node, ends_at=("brace", "braces", "curly", "curlies")),
    ),
    "tight_text": ("text", Literals.tight_text),
    "prose": ("", Literals.comment),
}
"""For each terminal, the role of its words and its reader."""
