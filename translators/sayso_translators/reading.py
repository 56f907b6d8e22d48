"""What a translation is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sayso_translators.core.actions import Action, Words
from sayso_translators.core.document import Document, Span

if TYPE_CHECKING:
    from sayso_translators.placing import Progress

SURE, SURE_OF_DESTRUCTION = 0.65, 0.75
"""A wrong edit costs a user more than a missed one, and a wrong deletion more still."""


class Search(NamedTuple):
    words: Words
    in_project: bool = False


class Written(NamedTuple):
    """Where the last utterance wrote, for as long as the text stays the same."""

    text: str
    span: Span


@dataclass(frozen=True)
class Said:
    """The last utterance, which the next words may turn out to be the rest of."""

    words: Words
    before: Situation
    after: Document
    cost: float = 0
    had_effect: bool = False
    is_cut_short: bool = False
    is_code: bool = False
    earlier: Said | None = None
    """The utterance before it, if these words may yet prove to be the rest of that."""


@dataclass(frozen=True)
class Memory:
    """What one utterance leaves for the next. Keep the chosen reading's, and put back the earlier one on undo."""

    progress: Progress | None = None
    """A template's slots."""
    said: Said | None = field(default=None, repr=False, compare=False)
    prose: bool = False
    search: Search | None = None
    symbols: tuple[str, ...] = ()
    """The names that "show symbols" numbered."""
    written: Written | None = field(default=None, repr=False)
    pending: Words = ()
    """A command that was cut short, such as "change total to"."""
    pending_in: tuple[str | None, str] | None = field(default=None, repr=False)
    """The path and the text of the file in which it was cut short."""
    last_words: Words = ()
    """The last utterance that can be repeated or corrected."""


@dataclass(frozen=True)
class Situation:
    document: Document | None
    """None when no text editor is open."""
    memory: Memory = Memory()
    clipboard: str = ""
    pointer: Span | None = None
    """What was last clicked or dragged over in this document, if the selection has moved since."""
    paused: bool = False
    """Whether the debugger is paused."""
    files: Sequence[str] = field(default=(), repr=False)
    """The workspace's files."""
    focus: str = "editor"
    """The control that has the focus. Only "editor" lets words edit the document."""
    asleep: bool = False
    visible: Span | None = None
    """The text on screen, if the editor reports it."""
    labels: Sequence[Span] = field(default=(), repr=False)
    """The tokens that have a number drawn on them. The first has the number 1."""
    choices: int = 0
    """How many proposals or numbered places wait for an answer."""
    is_asked: bool = False
    """Whether Sayso has proposed something, so that "yes" and "no" mean something."""
    seconds_since_last: float = 0
    """From the end of the last utterance that had an effect to the start of this one."""
    pause_seconds: float = 0
    """The same from the last utterance of any kind, also one that was ignored."""


@dataclass(frozen=True)
class Reading:
    """One thing that an utterance may mean: first the document changes, then the actions run, then `rest` is read."""

    words: Words
    """As understood, which may differ from what was heard."""
    cost: float
    document: Document | None
    memory: Memory
    actions: tuple[Action, ...] = ()
    rest: Words = ()
    """Words to translate once the actions have changed the situation, in the same undo step."""
    failure: str = ""
    """Why the words cannot be carried out. Such a reading changes nothing."""
    is_command: bool = False
    goes_on: bool = False
    """Whether more words probably follow ("delete line … forty")."""
    destructive: bool = False
    """Whether it removes text or is hard to take back, so that Sayso must be surer of it."""
    probability: float = 1
    """That this is what the speaker meant, as against every other reading, talk, and a meaning that Sayso missed."""
    continues: bool = False
    """Whether the words are the rest of the last utterance, whose edit this replaces in the same undo step."""
    breaks: tuple[int, ...] = ()
    """In a chain of commands, how many words are left after each."""
    earlier_words: Words = ()
    """What was said before a pause, if the words were read together with it."""
    stands_for: str = ""
    """For a candidate that is no reading of the words: "talk", "unknown_code" or "unknown_request"."""

    @property
    def does_something(self) -> bool:
        return not (self.failure or self.stands_for)

    @property
    def is_sure(self) -> bool:
        """Whether it may be carried out unasked. Otherwise it is only proposed."""
        return self.probability >= (SURE_OF_DESTRUCTION if self.destructive else SURE)

    @property
    def may_act_early(self) -> bool:
        """Whether it can be shown before a real pause, and revised if speech goes on."""
        return not (self.actions or self.rest or self.failure or self.goes_on)

    def after(self, situation: Situation) -> Situation:
        return replace(situation, document=self.document, memory=self.memory)


class Reader(Protocol):
    """A further source of readings, such as the user's own commands. It is offered whole utterances."""

    def read(self, words: Words, situation: Situation) -> list[Reading]: ...

    def phrases(self, situation: Situation) -> Sequence[Words]:
        """Runs of words that the recogniser should expect. The same object is returned until they change."""
        ...
