"""What lasts from one utterance to the next, and how the editor is kept informed of it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from sayso_server.dialogue.history import History, UndoStep
from sayso_server.dialogue.jumps import JumpList
from sayso_server.dialogue.labels import Labels, token_labels
from sayso_server.dialogue.transaction import Menu, Transaction
from sayso_server.dialogue.utterance import Utterance
from sayso_server.dialogue.workbench_memory import WorkbenchMemory
from sayso_server.editor import Editor, Heard, Hints, Listing, Marks, Notice, Recent, State
from sayso_server.settings import Settings
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Words
from sayso_translators.api.translating import Memory, Reading, Translator, awaited, phrases_for

DEFAULT_SETTINGS = Settings()
NO_LIST = Listing("alternatives")

QUESTION_SECONDS = 30
LASTING_LISTS = frozenset(("alternatives", "help", "frames", "changes", "symbols"))
"""Any other list is a question about the text as it stands, and lapses."""


class _Moment(NamedTuple):
    time: float
    path: str | None
    text: str | None


class Dialogue:
    def __init__(self, editor: Editor, translator: Translator, settings: Settings = DEFAULT_SETTINGS) -> None:
        self.editor, self.translator, self.settings = editor, translator, settings
        self.knowledge = translator.knowledge
        self.clock: Callable[[], float] = time.monotonic
        """In seconds. A recording brings its own, so that its result does not depend on the machine's speed."""
        self.catch_up: Callable[[], Awaitable[bool]] | None = None
        """Waits for names that the last words were read without. True if they are worth reading again."""
        self.awake = True
        self.listening = False
        """Whether audio is taken. Typed utterances are carried out either way."""
        self.unready: State | None = None
        """Why no audio is taken although it is wanted."""
        self.memory = Memory()
        self.history = History()
        self.jumps = JumpList()
        self.workbench = WorkbenchMemory()
        self.last: UndoStep | None = None
        """The last utterance that edited or moved, which "correct that" replaces."""
        self.alternatives: list[Reading] = []
        """The last utterance's other readings or its proposals, best first."""
        self.alternatives_menu: Menu | None = None
        self.menu: Menu | None = None
        """The one numbered list on screen."""
        self.wants_labels: bool | None = None
        """What the user has asked for by voice, which outranks the setting."""
        self.speaking: Utterance | None = None
        """The utterance whose words have begun to arrive. Until it ends, nothing is renumbered and nothing lapses."""
        self.last_heard_at = 0.0
        """When the last utterance with words in it ended, whatever came of it."""
        self.effects = 0
        """How many edits, moves and actions there have been, counting those taken back."""
        self.journeys = 0
        """How many utterances have taken the user to another file."""
        self.on_correction: list[Callable[[Words, Words], None]] = []
        """Told what was understood and what was meant, after "choose two" or "correct that"."""
        self.on_new_name: list[Callable[[str], None]] = []
        self.busy = asyncio.Lock()
        self._last_effect: _Moment | None = None
        self._token_labels, self._labelled_screen = Labels(), object()
        self._displayed: dict[type, Notice] = {Listing: NO_LIST, Recent: Recent(()), Marks: Marks()}
        self._prepared: set[object] = set()
        self._timer: asyncio.TimerHandle | None = None

    def utterance(self) -> Utterance:
        """Begin an utterance in the file that the user is in."""
        return Utterance(self)

    async def say(self, text: str) -> Heard:
        """Carry out an utterance from a keyboard or another recogniser."""
        return await self.utterance().finish_typed(text)

    @property
    def state(self) -> State:
        if not self.listening:
            return self.unready or State("off")
        return State("listening", "prose" if self.memory.prose else "") if self.awake else State("asleep")

    @property
    def is_asking(self) -> bool:
        """Whether "yes" and "no" mean something."""
        return self.menu is not None and self.menu.listing.kind in ("proposals", "question")

    @property
    def choices(self) -> int:
        """How many items a bare number can pick from."""
        return len(self.menu.listing.items) if self.menu and (self.is_asking or self.menu.labels.spans) else 0

    @property
    def labels(self) -> Labels:
        """The numbers in the text. Those of a list hide those of the tokens, so that a number means one thing."""
        return self.menu.labels if self.menu and self.menu.labels.spans else self._token_labels

    def seconds_since_effect(self, now: float) -> float:
        return max(now - self._last_effect.time, 0) if self._last_effect else 0

    def show_menu(self, menu: Menu | None) -> None:
        self.menu = menu
        self._display(menu.listing if menu else NO_LIST)

    def note_effect(self, earlier_menu: Menu | None) -> None:
        """An utterance has done or asked something. A question from before it stands only if the text does."""
        if self.menu is earlier_menu and self._has_text_changed():
            self._drop_question()
        view = self.editor.view
        self._last_effect = _Moment(self.clock(), view.path, view.document.text if view.document else None)

    def drop_lapsed(self, now: float) -> None:
        """What waits for an answer lapses when its file or text changes, and after some seconds."""
        seconds = self.seconds_since_effect(now)
        if self.memory.pending and not awaited(replace(Transaction(self).situation(), seconds_since_last=seconds)):
            self.memory = replace(self.memory, pending=())
        if self._has_text_changed() or seconds >= QUESTION_SECONDS:
            self._drop_question()

    def renumber(self) -> None:
        self._labelled_screen = object()

    def refresh(self) -> None:
        """Show whatever has changed. All that the editor shows, but for what was heard, is worked out here."""
        if not (self.speaking or self.busy.locked()):
            self.drop_lapsed(self.clock())
            self._label_tokens()
        self._display(self.state)
        self._display(self._hints())
        self._display(self.history.recent())
        self._display(self._marks())
        if not self._timer and (self.memory.pending or self._has_question):
            self._timer = asyncio.get_running_loop().call_later(1, self._refresh_later)

    def prepare(self) -> None:
        """Grammars load on first use, and that wait should not fall on the first utterance in a new kind of place."""
        view = self.editor.view
        place = view.document.language if view.document else None, view.control, view.paused
        if place not in self._prepared:
            self._prepared.add(place)
            on_translation_thread(self.translator.translate, ("total", "equals", "one"), Transaction(self).situation())

    def _refresh_later(self) -> None:
        self._timer = None
        self.refresh()

    def _display(self, notice: Notice) -> None:
        if self._displayed.get(type(notice)) != notice or (isinstance(notice, Listing) and notice.reveal):
            self._displayed[type(notice)] = notice
            self.editor.display(notice)

    @property
    def _has_question(self) -> bool:
        return self.menu is not None and self.menu.listing.kind not in LASTING_LISTS

    def _drop_question(self) -> None:
        if self.menu and self._has_question:
            self.show_menu(self.alternatives_menu if self.menu.listing.kind == "places" else None)

    def _has_text_changed(self) -> bool:
        view, then = self.editor.view, self._last_effect
        return then is not None and (then.path, then.text) != (view.path, view.document and view.document.text)

    def _label_tokens(self) -> None:
        """Labels that were asked for keep their numbers while the cursor moves. Those that are always on follow it."""
        document, visible = self.editor.view.document, self.editor.view.visible
        is_on = self.settings.labels if self.wants_labels is None else self.wants_labels
        if not (is_on and self.awake and document and visible):
            self._token_labels, self._labelled_screen = Labels(), object()
            return
        screen = document.path, document.text, visible, self.wants_labels or document.line_number(document.cursor)
        if screen != self._labelled_screen:
            self._token_labels, self._labelled_screen = token_labels(document, visible), screen

    def _hints(self) -> Hints:
        situation = Transaction(self).situation(self.editor.view.document)
        if situation.focus == "dialog" and self.awake and not self.settings.send_keys:
            return Hints(())
        # Labels that are always on are no state to get out of.
        situation = situation if self.wants_labels else replace(situation, labels=())
        return Hints(tuple(phrases_for(situation, self.menu.listing.kind if self.menu else "")))

    def _marks(self) -> Marks:
        document, menu = self.editor.view.document, self.menu
        if document is None:
            return Marks()
        is_current = menu and (menu.labels.path, menu.labels.text) == (document.path, document.text)
        spans, preview = self.labels.spans_in(document), menu.preview if menu and is_current else ()
        if not (spans or preview):
            return Marks()
        return Marks(document.path, document.text, spans, preview, are_choices=self.labels is not self._token_labels)
