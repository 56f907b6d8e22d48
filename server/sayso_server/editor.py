"""All that the dialogue knows of an editor. LSP implements it, and so does an in-memory buffer."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from sayso_translators.api.documents import Document, Edit, Span

Outcome = Literal["partial", "done", "proposed", "ignored", "asleep", "failed"]


class Refusal(ValueError):
    """Something cannot be done, for the reason that its one sentence gives."""


@dataclass(frozen=True)
class View:
    """Where the user is. A file is known by its path, or by its URI if it is not on this machine's disk."""

    path: str | None = None
    document: Document | None = None
    """None if no file is open as text."""
    cursors: int = 1
    read_only: bool = False
    pointer: Span | None = None
    control: str = "editor"
    paused: bool = False
    visible: Span | None = None
    """The text on screen."""


class State(NamedTuple):
    state: Literal["off", "loading", "asleep", "listening", "failed"]
    detail: str = ""


class Heard(NamedTuple):
    text: str
    outcome: Outcome
    message: str = ""


class Item(NamedTuple):
    label: str
    detail: str = ""


class Listing(NamedTuple):
    kind: str
    title: str = ""
    items: tuple[Item, ...] = ()
    chosen: int = 0
    """The number of the item that is in effect, if any is."""
    reveal: bool = False
    """Whether the user has just asked to see it, or needs it to answer."""
    in_text: bool = False
    """Whether the items are places, whose numbers are also drawn in the text."""


class Entry(NamedTuple):
    text: str
    undone: bool


class Recent(NamedTuple):
    entries: tuple[Entry, ...]


class Hints(NamedTuple):
    phrases: tuple[str, ...]


class Marks(NamedTuple):
    """What is drawn over one text of a file, without changing it."""

    path: str | None = None
    text: str = ""
    labels: tuple[Span, ...] = ()
    """The first has the number 1."""
    preview: tuple[Edit, ...] = ()
    """What the best proposal would do."""
    are_choices: bool = False
    """Whether the labels are the places that a request fits, rather than every token."""


Notice = State | Heard | Listing | Recent | Hints | Marks


class Editor(Protocol):
    @property
    def view(self) -> View: ...

    async def document(self, path: str) -> Document | None:
        """A file as the editor has it, open or not. None if it cannot be read."""

    async def change(self, before: Document, after: Document, merge: bool = False) -> bool:
        """Give a file the text of `after`, and its cursors too if the user is in it.

        Returns False, having changed nothing, if the text is no longer that of `before`. With `merge`, the change joins
        the editor's previous undo step.
        """

    async def open(self, path: str, selection: Span | None = None) -> None: ...

    async def command(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        """Run one of the commands in docs/protocol.md, and return the editor's answer."""

    async def renamed(self, document: Document, offset: int, name: str) -> list[tuple[Document, Document]]:
        """Each file before and after a rename, which is not carried out. Empty if the editor cannot rename here."""

    async def clipboard(self) -> str: ...

    async def copy(self, text: str) -> None: ...

    def display(self, notice: Notice) -> None: ...
