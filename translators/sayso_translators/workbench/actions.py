"""What an utterance asks of the controls around the editor."""

from dataclasses import dataclass

from sayso_translators.core.actions import Action, Words
from sayso_translators.speech.keys import Key


@dataclass(frozen=True)
class TypeInTerminal(Action):
    """Add shell words to the terminal's line. They never hold a line break."""

    text: str
    joins: bool = False
    """Whether they go on from the last word without a space."""


@dataclass(frozen=True)
class Filter(Action):
    """Put text in a search box or picker, in place of what it holds."""

    box: str
    text: str


@dataclass(frozen=True)
class WriteMessage(Action):
    """Prose for the commit message."""

    words: Words
    replaces: bool = False


@dataclass(frozen=True)
class Erase(Action):
    """Take back the last words said to the control that has the focus, or all that it holds."""

    everything: bool = False


@dataclass(frozen=True)
class PressInControl(Action):
    """A key that the editor can pass to the control that has the focus."""

    chord: str
    count: int = 1


@dataclass(frozen=True)
class RealKeys(Action):
    """Keys that no interface of the editor takes. They are sent only if the user has allowed it."""

    strokes: tuple[str | Key, ...]


@dataclass(frozen=True)
class Confirmed(Action):
    """Something that cannot be taken back, and so happens only if these words were the whole utterance."""

    name: str
    words: Words


@dataclass(frozen=True)
class ListOffers(Action):
    kind: str
    """Either completions or fixes."""
    words: Words = ()
    """Only those that are like these."""


@dataclass(frozen=True)
class RunTests(Action):
    extent: str
    """One of cursor, file, all, failed and again."""


@dataclass(frozen=True)
class OpenFolder(Action):
    words: Words
    only_recent: bool


@dataclass(frozen=True)
class NameFile(Action):
    command: str
    """Either save-as or create-file."""
    name: str


ALONE = {
    action.words: action for action in (Confirmed("run", ("run", "it")), Confirmed("commit", ("confirm", "commit")))
}
