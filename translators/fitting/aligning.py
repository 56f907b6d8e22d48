"""Labels come free: a phrase is parsed towards its known line, and the parse says what part each word played."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from sayso_translators.core.language import Language
from sayso_translators.core.registry import language_ids
from sayso_translators.dictation import literals, naming, reader
from sayso_translators.dictation.building import Surroundings
from sayso_translators.dictation.clues import name_marks
from sayso_translators.dictation.code import Code
from sayso_translators.dictation.fragment import HOLE, Part
from sayso_translators.dictation.habits import habits_at
from sayso_translators.dictation.intent import form_of
from sayso_translators.dictation.roles import INSIDE, ROLES, Roles, label_of
from sayso_translators.grammar import Frame, Lattice, Match, Parse, Rule
from sayso_translators.grammar.parser import SKIPPED, moves_of
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.scope import Scope
from sayso_translators.names.units import MARK_WORDS
from sayso_translators.scoring.network import Floats, Network
from sayso_translators.speech.abbreviations import SHORT_FORMS
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.prose import CONTROL_WORDS
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_table, word_list
from sayso_translators.speech.words import split_endings
from translators.fitting.cases import EVERY_FOLD, Case, Words

SEARCHES = ((12, 30), (16, 90))
"""The wider one is only for what the first cannot align."""
_STRING = re.compile(r""""[^"]*"|'[^']*'|`[^`]*`""")
_CASE_WORDS = {word for phrase in phrase_table("cases.afterthoughts") for word in phrase}
_ABOUT_TEXT = CONTROL_WORDS.union(
    *phrase_table("words.counted_signs"),
    *phrase_table("words.signs_in_strings"),
    *phrase_table("words.about_the_last_word"),
)
_PARAPHRASED = {word for (word,) in phrase_table("words.paraphrases")}
STARTS = {"statements": 0, "members": 0}


class Aligned(NamedTuple):
    words: Words
    language: str
    name_marks: list[list[str]]
    labels: list[str]
    form: str
    fold: int


@contextmanager
def towards(line: str, search: tuple[int, int] = SEARCHES[0]) -> Iterator[None]:
    """Meanwhile, words are read only as code whose every piece is in this line."""
    wanted, tokens = (
        _bare(line) + ("}" if line.endswith("{") else ";"),
        set(re.findall(r"[#$]?\w+|\w+", line)) | set(re.findall(r"\w+", line)),
    )

    class Forced(reader.CodeSemantics):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            self._kept: dict[int, tuple[object, list[Match]]] = {}

        def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
            found = super().terminal(name, node, values, outer)
            if id(found) not in self._kept:
                fits = tokens.__contains__ if name in naming.TERMINALS else lambda text: _bare(text) in wanted
                self._kept[id(found)] = found, [match for match in found if fits(match.value.text)]
            return self._kept[id(found)][1]

        def reduce(
            self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
        ) -> tuple[float, Code] | None:
            reduced = super().reduce(rule, names, values, outer)
            return reduced if reduced and not reduced[1].before and _bare(reduced[1].text) in wanted else None

    with patch.object(reader, "CodeSemantics", Forced), patch.object(reader, "SEARCHES", (search,)):
        yield


def without_opinion() -> Network:
    """Stands in for the network of roles, since an earlier one would only confirm itself."""
    labels = [label_of(role, "") for role in ROLES]
    return Network(language_ids(), labels, np.zeros((1, 1), np.float32), np.zeros((1, len(labels)), np.float32))


class _KnowingTheLine(Roles):
    """Guesses each word's role from whether the line has it."""

    def __init__(self, line: str, lattice: Lattice, scope: Scope, language: Language) -> None:
        self._line, self._spots = line, lattice.spots
        super().__init__(lattice, scope, language)

    def shares(self, language: str) -> Floats:
        code, texts = parts_of(_STRING.sub(" ", self._line)), parts_of(" ".join(_STRING.findall(self._line)))
        has_text, rows = bool(_STRING.search(self._line)), []
        code += parts_of(" ".join(re.findall(r"{.*?}|(?:: |-> |\[)[\"'][\w.\[\]]+", self._line)))
        for words, at in self._spots:
            word = words[at]
            name, text = (
                max(_fit(word, code), 0.3 * (word in _PARAPHRASED)),
                max(_fit(word, texts), 0.2 * (word in _ABOUT_TEXT)) * has_text,
            )
            number = is_number_word(word) or len(word) == 1 or word in ("and", "hundred")
            spare = 0.03 if max(name, text) == 1 else 0.15
            rows.append([1, name, text, number * any(map(str.isdigit, self._line)), spare, 0.3])
        return np.array(rows, np.float32)


def _fit(word: str, parts: Words) -> float:
    """How well a word goes with the parts of some names."""
    if word in parts or any(short in parts for short in SHORT_FORMS.get(word, ())):
        return 1
    letters = "".join(parts)
    is_cut = any(part[0] == word[0] and re.search(".*".join(map(re.escape, part)), word) for part in parts)
    is_about_case = word in MARK_WORDS or word in _CASE_WORDS or len(word) == 1 or word in word_list("words.articles")
    sounds = any(alike in parts for alike in (*homophones(word), word + "s"))
    return 0.3 * (word in letters or is_cut or is_about_case or is_number_word(word) or sounds)


def aligned(case: Case, knowledge: Knowledge) -> Aligned | None:
    """None if the grammar cannot make the line of the words."""
    document, words = case.document, split_endings(case.turns[0].words)
    scope = knowledge.scope_at(document)
    here = Surroundings(document, scope, habits_at(document), scope.in_class_body)
    for search in SEARCHES:
        with towards(case.line, search), patch.object(reader, "Roles", partial(_KnowingTheLine, case.line)):
            parses = reader.parses_of(Lattice.of(words, as_code=True), here, STARTS)
        if found := next((found for found in parses if _is_line(found.value.text, case.line)), None):
            break
    else:
        return None
    form = form_of(Part(found.value.kind, found.value.text), document.language)
    fold = EVERY_FOLD if case.importance > 1 else case.fold
    return Aligned(words, document.language.id, name_marks(words, scope), _labels(found, words), form, fold)


def _is_line(code: str, line: str) -> bool:
    return _bare(code) in (_bare(line), _bare(line) + ";", _bare(line) + "}")


def _labels(found: Parse, words: Words) -> list[str]:
    labels: list[str] = []
    for end, reader_name, said in moves_of(found.trail):
        start = len(labels)
        if reader_name == SKIPPED:
            labels += [label_of("carrier" if said else "slip", "")] * (end - start)
            continue
        is_name, literal = reader_name in naming.TERMINALS, literals.TERMINALS.get(reader_name)
        role = "name" if is_name else (literal[0] or "text") if literal else "word"
        kept = _kept(words[start:end], said)
        labels += [
            label_of(role, reader_name if at == kept[0] else INSIDE) if at in kept else label_of("slip", "")
            for at in range(end - start)
        ]
    return labels


def _kept(spoken: Words, read: Words) -> list[int]:
    """Where the words that were read stand among those spoken. The others were taken back."""
    kept, at = [], len(spoken)
    for index in reversed(range(len(read))):
        places = range(at - 1, index - 1, -1)
        at = next((place for place in places if spoken[place] == read[index]), at - 1)
        kept.append(at)
    return kept[::-1]


@lru_cache(maxsize=1 << 12)
def _bare(code: str) -> str:
    return re.sub(rf"\s|{HOLE}", "", code.partition("\n")[0]).replace("'", '"')
