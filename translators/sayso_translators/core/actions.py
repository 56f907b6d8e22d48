"""What an utterance asks for besides a change to the open document. Plain values; the server carries them out."""

from dataclasses import dataclass, field
from typing import Literal

from sayso_translators.core.document import Edit, Span

Words = tuple[str, ...]


@dataclass(frozen=True)
class Action:
    """Other packages add their own kinds, each with a handler in the server."""


@dataclass(frozen=True)
class Sleep(Action):
    pass


@dataclass(frozen=True)
class Wake(Action):
    pass


@dataclass(frozen=True)
class Undo(Action):
    """Take back editing utterances, in every file that they touched."""

    count: int = 1


@dataclass(frozen=True)
class Redo(Action):
    count: int = 1


@dataclass(frozen=True)
class Choose(Action):
    """Take an entry of the numbered list on screen, counted from 1."""

    number: int


@dataclass(frozen=True)
class Decline(Action):
    """Drop what Sayso has proposed."""


@dataclass(frozen=True)
class Repeat(Action):
    """Carry out the words of an earlier utterance once more, wherever the user is now."""

    words: Words
    times: int = 1


@dataclass(frozen=True)
class ShowLabels(Action):
    """Number every token on screen, or stop doing so."""

    on: bool = True


@dataclass(frozen=True)
class SelectAll(Action):
    """Put a cursor on each of these. The first is the main one."""

    spans: tuple[Span, ...]


@dataclass(frozen=True)
class ShowAlternatives(Action):
    """List the other readings of the last utterance."""


@dataclass(frozen=True)
class Correct(Action):
    """Take back the last utterance, and carry out these words in its place. If they fail, nothing changes."""

    words: Words
    is_reworded: bool = field(default=False, compare=False)
    """Whether they were made from the last words that were carried out, and so cannot mean a proposal."""


@dataclass(frozen=True)
class Copy(Action):
    """Put text on the clipboard. Whole lines end in a line break."""

    text: str


@dataclass(frozen=True)
class LearnName(Action):
    name: str


@dataclass(frozen=True)
class Show(Action):
    """Tell the user something. The lines are numbered only if `numbered` is set."""

    title: str
    lines: tuple[str, ...] = ()
    numbered: bool = False
    details: tuple[str, ...] = ()
    """A note beside each line, if there are any. A line with a note and no text is a heading."""


@dataclass(frozen=True)
class OpenFile(Action):
    path: str
    """One of the situation's `files`."""
    selection: Span | None = None


@dataclass(frozen=True)
class FindInProject(Action):
    """Open the next file that has this spoken code, as `commands.finding.first_match` finds it, and select it."""

    words: Words
    backwards: bool = False


@dataclass(frozen=True)
class Rename(Action):
    """Ask the editor to rename the symbol at an offset everywhere."""

    offset: int
    name: str
    edits: tuple[Edit, ...] = ()
    """The renaming within the open document, for an editor that cannot do better."""
    obstacle: str = ""
    """Why Sayso cannot rename it by itself. Then there are no edits."""


@dataclass(frozen=True)
class Breakpoint(Action):
    line: int
    """Counted from 0."""
    change: Literal["add", "remove", "toggle"] = "add"


@dataclass(frozen=True)
class Inspect(Action):
    """Show the value of an expression in the paused program."""

    expression: str


@dataclass(frozen=True)
class PaletteCommand(Action):
    """Run the editor's command whose title is these words."""

    words: Words


@dataclass(frozen=True)
class EditorCommand(Action):
    """Something that any editor can do, by a name that each client maps to its own command.

    Files: save, save-all, new-file, close-tab, reopen-tab, next-tab, previous-tab, first-tab, last-tab, tab (number
    `count`), split, focus-editor. Sayso: show-panel, hide-panel, panel-up, panel-down, choose-microphone,
    stop-listening. View: scroll-up, scroll-down, page-up, page-down, center, fold, unfold. Code:
    definition, references, implementation, hover, back, forward, next-error, previous-error, format, organize-imports.
    Debugger: debug-start, debug-stop, debug-restart, debug-pause, debug-continue, step-over, step-into, step-out,
    run-to-cursor, clear-breakpoints. docs/protocol.md lists those for what lies around the editor.
    """

    name: str
    count: int = 1
    edits: tuple[Edit, ...] = ()
    """What to do to the open document instead, if the editor cannot run the command."""
