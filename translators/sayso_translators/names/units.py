"""The pieces in which names are said: words, letters, digits, and marks such as "underscore" or "all caps"."""

from typing import Literal, NamedTuple

from sayso_translators.grammar.lattice import Arc, Lattice, Words
from sayso_translators.grammar.terminals import digit_runs
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.signs import NATO
from sayso_translators.speech.spelling import unaccented
from sayso_translators.speech.wording import phrase_table, word_list

STYLE_MARKS = frozenset({"camel", "pascal", "snake", "caps", "flat", "mixed"})
MARKS: dict[Words, str] = phrase_table("cases.marks")
MARK_WORDS = {words[0] for words in MARKS} | {"escape"}
_ARTICLES = word_list("words.articles")


class Unit(NamedTuple):
    end: int
    cost: float
    text: str
    words: Words
    kind: Literal["word", "escaped", "letter", "digits", "mark"]
    heard: bool = True


class Units:
    """The units that begin at each node of a lattice."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self._found: dict[int, list[Unit]] = {}
        self._inside: dict[int, list[Unit]] = {}

    def at(self, node: int) -> list[Unit]:
        if node not in self._found:
            self._found[node] = self._read(node)
        return self._found[node]

    def inside_name(self, node: int) -> list[Unit]:
        """Also the words that follow an article there, which a known name may leave out."""
        if node not in self._inside:
            self._inside[node] = self.at(node) + [
                unit._replace(
                    cost=article.cost + weight("naming.article") + unit.cost, words=article.words + unit.words
                )
                for article in self.at(node)
                if article.heard and article.text in _ARTICLES and article.words == (article.text,)
                for unit in self.at(article.end)
                if unit.kind == "word"
            ]
        return self._inside[node]

    def _spells_next_word(self, letter: Arc) -> bool:
        """As in "capital s string"."""
        later = self.lattice.arcs[letter.end]
        return letter.heard and any(arc.heard and arc.word[1:] and arc.word[0] == letter.word for arc in later)

    def _read(self, node: int) -> list[Unit]:
        units = [Unit(*match, "digits") for match in digit_runs(self.lattice, node) if len(match.value) <= 5]
        for word, end, cost, heard, *_ in self.lattice.arcs[node]:
            text = unaccented(word).replace("'", "")
            if text.isalpha():
                units.append(Unit(end, cost, text, (word,), "letter" if len(text) == 1 else "word", heard))
            if heard and word in NATO:
                units.append(Unit(end, cost + weight("naming.nato_letter"), NATO[word], (word,), "letter"))
            if heard and word in MARK_WORDS:
                if (word,) in MARKS:
                    units.append(Unit(end, cost, MARKS[word,], (word,), "mark"))
                for second in self.lattice.arcs[end]:
                    both = word, second.word
                    if MARKS.get((word,)) == "cap" and self._spells_next_word(second):
                        units.append(Unit(second.end, cost + second.cost, "cap", both, "mark"))
                    if both in MARKS:
                        units.append(Unit(second.end, cost + second.cost, MARKS[both], both, "mark"))
                    elif word == "escape" and second.heard and second.word.isalpha():
                        units.append(Unit(second.end, cost + second.cost, second.word, both, "escaped"))
        return units
