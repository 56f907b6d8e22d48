"""Works out what a command's steps do in an editor."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.core.actions import Action, Copy, EditorCommand
from sayso_translators.core.errors import CommandError
from sayso_translators.reading import Reading, Situation
from sayso_translators.speech.keys import MODIFIERS, Key
from sayso_translators.user_commands.command import Disabled, Origin
from sayso_translators.user_commands.keystrokes import Typist, edits_text_or_moves
from sayso_translators.user_commands.shortcuts import COPY, CUT, PASTE, SHORTCUTS, TAKES_THE_FOCUS, from_macos
from sayso_translators.user_commands.steps import GoToLine, Pause, Resume, Step, Template

_TO_LINE = Key("g", frozenset({"ctrl"}))
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def play(steps: Sequence[Step], origin: Origin, situation: Situation) -> Reading:
    """Edits are made up to the first action. What follows it is left to a `Resume`."""
    steps = editor_presses(steps)
    check_keys(steps)
    document, memory = situation.document, situation.memory
    typist = Typist(document) if document and situation.focus == "editor" else None
    actions: list[Action] = []
    has_pasted = False
    for position, step in enumerate(steps):
        if isinstance(step, Key) and step.chord in SHORTCUTS:
            goes_on = step.chord == "f5" and situation.paused
            actions.append(EditorCommand("debug-continue") if goes_on else SHORTCUTS[step.chord])
        elif isinstance(step, Action):
            # Only the editor's own commands can need time.
            actions += [step] if actions or not isinstance(step, Pause) else []
        elif actions or has_pasted:
            actions.append(Resume(tuple(steps[position:]), origin))
            break
        elif typist is None:
            raise CommandError("it types, but no text editor has the focus")
        elif isinstance(step, str):
            typist.write(step)
        elif isinstance(step, GoToLine):
            typist.go_to_line(step.number)
        elif isinstance(step, Template):
            placed = placing.expand(step.snippet, typist.document, memory.progress)
            typist, memory = Typist(placed.document), replace(memory, progress=placed.progress)
        elif step.chord in PASTE:
            # The clipboard is read only once a reading proves to hold it, so no later key may move over it.
            typist.paste(situation.clipboard)
            has_pasted = True
        elif step.chord in COPY + CUT:
            span = typist.selection_or_line()
            actions.append(Copy(typist.document.text[slice(*span)]))
            if step.chord in CUT:
                typist.remove(span)
        else:
            typist.press(step.chord)
    after = typist.document if typist else document
    destructive = bool(after and document and len(after.text) < len(document.text))
    return Reading((), 0, after, memory, tuple(actions), is_command=True, destructive=destructive)


def editor_presses(steps: Sequence[Step]) -> list[Step]:
    """Single presses as the table of shortcuts knows them. Ctrl+G, a number and Enter are one move."""
    presses: list[Step] = []
    start = None
    for step in single_presses(steps):
        presses.append(from_macos(step) if isinstance(step, Key) and sys.platform == "darwin" else step)
        if step == _TO_LINE:
            start = len(presses) - 1
        elif step == Key("enter") and start is not None:
            typed = [press for press in presses[start + 1 : -1] if not isinstance(press, Pause)]
            digits = "".join(press if isinstance(press, str) else " " for press in typed)
            if digits.isdecimal() and len(digits) < 10:
                presses[start:] = [GoToLine(int(digits))]
            start = None
    return presses


def has_meaning(chord: str) -> bool:
    return chord in SHORTCUTS or chord in COPY + CUT + PASTE or edits_text_or_moves(chord)


def check_keys(steps: Sequence[Step]) -> None:
    """Refuse single presses that mean nothing in an editor."""
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        if not isinstance(step, Key):
            continue
        chord = step.chord
        if not has_meaning(chord):
            raise Disabled(f"the key {chord} has no meaning in the editor")
        if chord in TAKES_THE_FOCUS and following is not None:
            raise Disabled(f"the keys after {chord} are not meant for the editor")


def single_presses(steps: Sequence[Step]) -> list[Step]:
    """With counts and held modifiers worked into each press, and keys that only type turned into text."""
    held: frozenset[str] = frozenset()
    presses: list[Step] = []
    for step in steps:
        if isinstance(step, Key) and step.name in MODIFIERS:
            held = held | {step.name} if step.motion == "hold" else held - {step.name}
        elif isinstance(step, Key):
            presses += _presses(step.name, step.modifiers | held, 0 if step.motion == "release" else step.count)
        elif isinstance(step, str) and held:
            presses += [press for character in step for press in _presses(character.lower(), held, 1)]
        else:
            presses.append(step)
    while presses and isinstance(presses[-1], Pause):
        presses.pop()
    return presses


def _presses(name: str, modifiers: frozenset[str], count: int) -> Iterator[str | Key]:
    if len(name) > 1 or modifiers - {"shift"}:
        yield from [Key(name, modifiers)] * count
    elif count:
        yield (_SHIFTED.get(name, name.upper()) if modifiers else name) * count
