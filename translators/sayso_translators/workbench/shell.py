"""Writes spoken words as a shell's: programs, options, paths, and the names of the workspace's files."""

import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from sayso_translators.commands.verbs.editor import letters_of_path, path_letters
from sayso_translators.core.actions import Words
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose, signs
from sayso_translators.speech.numbers import NUMBER_WORDS, digits_of, is_number_word
from sayso_translators.speech.spelling import spoken_forms
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list
from sayso_translators.speech.words import words_of
from sayso_translators.workbench.paths import Paths, paths_in

PROGRAMS, ARGUMENTS, OPTIONS, SHORT_OPTIONS, FILE_TAKERS = (
    word_list(f"shell.{kind}") for kind in ("programs", "arguments", "options", "short_options", "file_takers")
)
SOUNDS, OPERATORS = phrase_table("shell.sounds"), phrase_table("shell.operators")
SIGNS = {
    phrase: sign
    for phrase, sign in (signs.STRING_SIGNS | phrase_table("shell.signs")).items()
    if len(sign) == 1 and sign.isprintable()
}

KNOWN_COST, QUOTED_COST, UNKNOWN_COST = weight("shell.known"), weight("shell.quoted"), weight("shell.unknown")
SIGN_COST = weight("shell.hearing_sign")
LONGEST_WORD, LONGEST_PATH = 5, 16

_KNOWN = {word.replace("-", ""): word for word in PROGRAMS | ARGUMENTS}
_KNOWN_OPTIONS = {word.replace("-", ""): word for word in OPTIONS}
_DASHES = word_list("shell.dashes")
_QUOTES = {phrase: sign for phrase, sign in signs.SIGNS.items() if sign in "\"'"} | phrase_table("shell.quotes")


class Line(NamedTuple):
    text: str
    cost: float
    begins_like_shell: bool
    joins: bool
    """Whether it goes on from the word before it: "slash tests"."""


def line_of(words: Words, knowledge: Knowledge) -> Line:
    writer = _Writer(words, paths_in(knowledge))
    while writer.rest:
        writer.take()
    text = "".join(filter(str.isprintable, " ".join(filter(None, writer.tokens))))
    is_script = words[:2] == ("dot", "slash")
    is_program = bool(writer.tokens) and (writer.tokens[0] in PROGRAMS | {*OPERATORS.values()} or is_script)
    begins = (
        is_program or words[0] in _DASHES or (writer.first_is_known and words[0] != "dot" and "equals" not in words)
    )
    return Line(text, writer.cost, begins, joins=words[0] in word_list("shell.joining"))


def expected_phrases() -> Iterator[tuple[Words, float]]:
    """What a recogniser should listen for, each with its cost."""
    known = sorted(PROGRAMS | ARGUMENTS | OPTIONS | SHORT_OPTIONS)
    yield from (
        (form, weight("shell.hearing_word"))
        for word in known
        for form in {words_of(word.replace("-", " ")), *spoken_forms(word)}
    )
    yield from ((phrase, SIGN_COST) for phrase in (*SOUNDS, *OPERATORS, *SIGNS, *signs.WORD_CASES, ("space",)))
    yield from (((word,), SIGN_COST) for word in (*sorted(NUMBER_WORDS), *"abcdefghijklmnopqrstuvwxyz"))
    yield from ((phrase, weight("shell.hearing_common_sign")) for phrase in sorted(phrase_list("shell.common_signs")))


def file_name(words: Words, between: str) -> str:
    """A path that need not exist. `between` joins its words, unless the user says how."""
    stem = tuple(takewhile(lambda word: word != "dot", words))
    extension = SOUNDS.get(words[len(stem) + 1 :]) or prose.write(words[len(stem) + 1 :], "tight")
    name = prose.write(stem, "tight") + f".{extension}" * bool(extension)
    return "".join(filter(str.isprintable, name)).replace(" ", between)


class _Writer:
    """Takes words from the left. A sign leaves its token open, so that the next word joins it."""

    def __init__(self, words: Words, paths: Paths) -> None:
        self.rest, self._paths = words, paths
        self.tokens: list[str] = []
        self.cost: float = 0
        self.first_is_known = False
        self._is_open = False

    @property
    def _last(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    @property
    def _expects_argument(self) -> bool:
        """Whether the last token is complete, so that a dot or a dash would begin another."""
        last = self._last
        is_whole = last in PROGRAMS or last in ARGUMENTS or last in OPERATORS.values() or last.endswith("'")
        return not self._is_open and (is_whole or not last or last.startswith("-") or not last.strip("."))

    def take(self) -> None:
        word = self.rest[0]
        if word == "space":
            self.rest, self._is_open = self.rest[1:], False
            self.tokens.append("")
        elif word == "escape" and self.rest[1:]:
            self._write(self.rest[1], 2, UNKNOWN_COST)
        elif found := prose.phrase_in(OPERATORS, self.rest):
            self._is_open = False
            self._write(*found)
        elif found := prose.phrase_in(_QUOTES, self.rest):
            self._quoted(found[1])
        elif word in _DASHES or self.rest[:2] == ("double", "dash"):
            self._dashes()
        elif not self._path() and not self._sign():
            self._word()

    def _write(self, text: str, length: int, cost: float | None = None, opens: bool = False) -> None:
        """What shells know has no `cost` of its own."""
        self.first_is_known |= not self.tokens and cost is None
        cost = KNOWN_COST if cost is None else cost
        if self._is_open:
            self.tokens[-1] += text
        else:
            self.tokens.append(text)
        self.rest, self.cost, self._is_open = self.rest[length:], self.cost + cost, opens

    def _quoted(self, opening: int) -> None:
        inside = self.rest[opening:]
        ends = ((at, found[1]) for at in range(len(inside)) if (found := prose.phrase_in(_QUOTES, inside[at:])))
        end, closing = next(((at, size) for at, size in ends if inside[at] != "apostrophe"), (len(inside), 0))
        text = prose.write(inside[:end], "string").replace("'", "'\\''")
        self._write(f"'{text}'", opening + end + closing, QUOTED_COST * end)

    def _dashes(self) -> None:
        is_double = self.rest[:2] in phrase_list("shell.double_dashes")
        dashes, after = ("--", self.rest[2:]) if is_double else ("-", self.rest[1:])
        if is_double and (known := _known(_KNOWN_OPTIONS, after)):
            self._is_open = False
            return self._write(dashes + known[0], 2 + known[1])
        following = after[0] if after else ""
        is_flag = (
            len(following) <= 2 or following in SHORT_OPTIONS or following in signs.NATO or is_number_word(following)
        )
        is_flag |= bool(prose.phrase_in(signs.WORD_CASES, after)) or self._last in PROGRAMS
        self._is_open = bool(self.tokens) and not is_double and (self._is_open or not is_flag)
        self._write(dashes, len(dashes), opens=bool(after))

    def _path(self) -> bool:
        """The longest run of words that names a file or folder."""
        if self._is_open and self._last != "./":
            return False
        if not phrase_list("shell.never_begin_a_path").isdisjoint([self.rest[:1], self.rest[:2]]):
            return False
        for length in range(min(len(self.rest), LONGEST_PATH), 0, -1):
            said = self.rest[:length]
            if said[-1] in word_list("shell.never_end_a_path") or self.rest[length : length + 1] == ("dot",):
                continue
            letters = letters_of_path((*said[:-1], SOUNDS.get(said[-1:], said[-1])) if "dot" in said else said)
            letters = letters.replace("'", "")
            is_program = not self.tokens and said[0] in PROGRAMS
            may_be_stem = self._last in FILE_TAKERS or (length > 1 and bool(self.tokens) and self._last != "-m")
            path = self._paths.whole.get(letters) or (self._paths.stems.get(letters) if may_be_stem else None)
            if path and not is_program and (said[0] != "dot" or path.startswith(".")) and letters not in PROGRAMS:
                # A name must not be taken for an option either.
                self._write(shlex.quote("./" * path.startswith("-") + path), length)
                return True
        return False

    def _sign(self) -> bool:
        found = prose.phrase_in(SIGNS, self.rest)
        if not found:
            return False
        sign, length = found
        following = self.rest[length : length + 1]
        stands_alone = sign == "." and (not following or following[0] in word_list("shell.after_a_lone_dot"))
        begins = sign in "./*~$" and self._expects_argument and not (sign == "/" and self._is_folder())
        is_extension = sign == "." and self._last in ARGUMENTS - {"venv"} and following not in (("slash",), ())
        begins = (begins and not (is_extension and not stands_alone)) or (stands_alone and not self._is_open)
        self._is_open = bool(self.tokens) and not begins
        self._write(sign, length, opens=not stands_alone or following == ("dot",))
        return True

    def _is_folder(self) -> bool:
        return (
            self._last in word_list("shell.like_folders")
            or self._paths.whole.get(path_letters(self._last)) == self._last
        )

    def _word(self) -> None:
        case = prose.phrase_in(signs.WORD_CASES, self.rest[:-1])
        skipped = case[1] if case else 0
        text, length, cost = self._plain(self.rest[skipped:], only_one=bool(case and case[0] == "capital"))
        if case:
            text = {"upper": text.upper, "capital": text.capitalize, "lower": text.lower}[case[0]]()
        length += skipped
        # The letters of short options run together, whatever their case.
        is_flag = len(text) == 1 and self._is_open and re.fullmatch(r"-[a-zA-Z]*", self._last)
        after = self.rest[length:]
        is_value = (known := _known(_KNOWN, after)) and len(known[0]) > 2
        self._write(text, length, cost, opens=bool(is_flag and _letters_at(after) and not is_value))

    def _plain(self, words: Words, only_one: bool) -> tuple[str, int, float | None]:
        letters = _letters_at(words)
        if letters and (only_one or (self._is_open and re.fullmatch(r"-[a-zA-Z]*", self._last))):
            return letters[0], 1, None
        begins_command = not self._is_open and (
            not self._last or self._last in OPERATORS.values() or self._last in word_list("shell.before_a_program")
        )
        sound = prose.phrase_in(SOUNDS, words)
        if sound and (begins_command if sound[0] in PROGRAMS else self._last.endswith(".")):
            return *sound, None
        if known := _known(_KNOWN, words):
            return *known, None
        number = tuple(takewhile(is_number_word, words))
        if digits := digits_of(number):
            return digits, len(number), None
        if len(letters) > 1:
            return "".join(letters), len(letters), KNOWN_COST * 2 * len(letters)
        return words[0].replace("'", ""), 1, QUOTED_COST if self._is_open else UNKNOWN_COST


def _letters_at(words: Words) -> list[str]:
    spelled = takewhile(lambda word: (len(word) == 1 and word.isalpha()) or word in signs.NATO, words)
    return [signs.NATO.get(word, word) for word in spelled if word != "echo" or words[0] != "echo"]


def _known(table: Mapping[str, str], words: Words) -> tuple[str, int] | None:
    """The longest of a table's words that the first words spell: "one line", "l s", "python three"."""
    for length in range(min(len(words), LONGEST_WORD), 0, -1):
        *start, last = ("-" if word in _DASHES else word for word in words[:length])
        for said in ("".join([*start, end]) for end in (last, digits_of([last]) or last)):
            known = table.get(said.replace("-", ""))
            if known and ("-" not in said or said == known):
                return known, length
    return None
