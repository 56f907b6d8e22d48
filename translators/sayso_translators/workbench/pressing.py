"""Keys by name. What a key does depends on the control that has the focus."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile
from pathlib import Path

from sayso_translators.commands.free_words import MOST_REPEATS
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Action, EditorCommand, Words
from sayso_translators.core.errors import CommandError
from sayso_translators.speech import prose, signs
from sayso_translators.speech.keys import MODIFIERS, NAMED_KEYS, Key
from sayso_translators.speech.numbers import is_number_word, spoken_digits, whole_number
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.wording import phrase_table, word_list
from sayso_translators.user_commands.command import Origin
from sayso_translators.user_commands.playing import has_meaning, play, single_presses
from sayso_translators.user_commands.shortcuts import SHORTCUTS, WORK_ANYWHERE, from_macos
from sayso_translators.workbench.actions import ListOffers, PressInControl, RealKeys
from sayso_translators.workbench.controls import LISTED

KEY_NAMES: dict[Words, str] = {
    **{phrase: sign for phrase, sign in signs.CODE_SIGNS.items() if len(sign) == 1 and sign.isprintable()},
    **{(word,): letter for word, letter in signs.NATO.items()},
    **{(letter,): letter for letter in "abcdefghijklmnopqrstuvwxyz"},
    **{words: str(digit) for digit in range(10) for words in ((str(digit),), spoken_digits(str(digit)))},
    **{("f", *words): f"f{n}" for n in range(1, 13) for words in ((str(n),), spoken_digits(str(n)))},
    **{(name,): name for name in NAMED_KEYS if name.isalpha()},
    **phrase_table("keys.spoken"),
}
IN_TERMINAL, IN_LIST = word_list("keys.in_terminal"), word_list("keys.in_list")

_IN_EDITOR: dict[str, Action] = {
    "ctrl+ ": ListOffers("completions"),
    "ctrl+.": ListOffers("fixes"),
    "escape": EditorCommand("cancel"),
}
"""Sayso cannot see the editor's own pop-ups, so it shows its lists in their place."""


@verb
def press(command: Command, step: Step) -> Step:
    """A key may move the focus, so whatever follows it is read afterwards."""
    key, rest = _first_key(command.words, step.situation.focus)
    # Keys cannot be taken back, so none is sent if a later one would be refused.
    _, *later = _chain(command.words, step)
    if any(isinstance(action, RealKeys) for actions in later for action in actions):
        step = step.doing(RealKeys(()))
    return _pressed(key, replace(step, rest=rest))


@verb
def cancel(command: Command, step: Step) -> Step:
    return step.doing(EditorCommand("cancel"))


def _first_key(words: Words, focus: str) -> tuple[Key, Words]:
    """With the words to read after it."""
    found = _chord_at(words)
    if not found:
        raise NotNow
    key, after = found
    if "command" in words[: len(words) - len(after)]:
        key = _with_command(key, focus)
    rest = tuple(dropwhile(word_list("keys.between").__contains__, after))
    is_linked = "then" in after[: len(after) - len(rest)]
    # A stray letter after a chord is more often a mishearing than a key.
    is_stray = rest == after and KEY_NAMES.get(rest[:1]) not in NAMED_KEYS
    if rest and not is_linked and (is_stray or not _chord_at(rest)):
        raise NotNow
    goes_on_pressing = rest and (not is_linked or after[-len(rest) - 1] == "press" or _is_one_chord(rest))
    return key, ("press", *rest) if goes_on_pressing else rest


def _with_command(key: Key, focus: str) -> Key:
    """A shortcut of macOS, as Sayso knows it. In a terminal, Command+C must not become Ctrl+C."""
    same = from_macos(key)
    if focus == "editor":
        return same if same.chord in _IN_EDITOR or has_meaning(same.chord) else key
    return same if same.chord in WORK_ANYWHERE - IN_TERMINAL else key


def _chain(words: Words, step: Step) -> Iterator[tuple[Action, ...]]:
    """The actions of each key, up to the first that may move the focus."""
    while True:
        key, rest = _first_key(words, step.situation.focus)
        actions = _pressed(key, replace(step, actions=())).actions
        yield actions
        stays = all(isinstance(action, PressInControl) and action.chord != "enter" for action in actions)
        if rest[:1] != ("press",) or not stays:
            return
        words = rest[1:]


def _is_one_chord(words: Words) -> bool:
    found = _chord_at(words)
    return found is not None and found[1][:1] in ((), ("then",))


def _chord_at(words: Words) -> tuple[Key, Words] | None:
    modifiers: set[str] = set()
    while found := _name_at(words[1:] if words[:1] == ("the",) else words):
        name, words = found
        if name not in MODIFIERS:
            count, words = _count_at(words)
            return Key(name, frozenset(modifiers), count), words
        modifiers.add(name)
        words = words[1:] if words[1:] and words[0] == "plus" and _name_at(words[1:]) else words
    return None


def _name_at(words: Words) -> tuple[str, Words] | None:
    if found := prose.phrase_in(KEY_NAMES, words):
        return found[0], words[found[1] :]
    alike = (KEY_NAMES[other,] for word in words[:1] for other in homophones(word) if (other,) in KEY_NAMES)
    return next(((name, words[1:]) for name in alike), None)


def _count_at(words: Words) -> tuple[int, Words]:
    if words[:1] == ("twice",):
        return 2, words[1:]
    number = tuple(takewhile(is_number_word, words))
    if not number or words[len(number) : len(number) + 1] != ("times",):
        return 1, words
    count = whole_number(number) or 0
    if not 0 < count <= MOST_REPEATS:
        raise CommandError(f"A key can be pressed from 1 to {MOST_REPEATS} times.")
    return count, words[len(number) + 1 :]


def _pressed(key: Key, step: Step) -> Step:
    focus, chord = step.situation.focus, key.chord
    if focus == "editor":
        return step.doing(_IN_EDITOR[chord]) if chord in _IN_EDITOR else _in_editor(key, step)
    if focus == "terminal":
        if chord in IN_TERMINAL:
            return step.doing(PressInControl(chord, key.count)).risky()
        if isinstance(text := single_presses([key])[0], str):
            return step.doing(PressInControl(text[0], key.count))
    if chord in WORK_ANYWHERE:
        return replace(step, actions=(*step.actions, *[SHORTCUTS[chord]] * key.count))
    if focus == "terminal":
        raise CommandError('Only "run it" submits a line to the terminal, so that key is not sent.')
    if chord == "escape" and focus in LISTED | {"commit"}:
        return step.doing(EditorCommand("cancel"))
    if focus in LISTED and chord in IN_LIST:
        return step.doing(PressInControl(chord, key.count))
    return step.doing(RealKeys((key,))).risky()


def _in_editor(key: Key, step: Step) -> Step:
    try:
        played = play([key], Origin(Path(), 0), step.situation)
    except CommandError:
        return step.doing(RealKeys((key,))).risky()
    step = step.showing(played.document) if played.document else step
    return replace(step, actions=step.actions + played.actions, destructive=played.destructive)
