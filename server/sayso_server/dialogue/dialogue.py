"""What lasts from one utterance to the next."""

import asyncio
from collections.abc import Callable

from sayso_server.dialogue.history import History, Step
from sayso_server.dialogue.surroundings import Surroundings
from sayso_server.dialogue.trail import Trail
from sayso_server.dialogue.turn import Menu, Turn
from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Editor, Heard, Hints, Listing, State
from sayso_server.settings import Settings
from sayso_translators.commands.verbs.learning import phrases_for
from sayso_translators.core.actions import Words
from sayso_translators.reading import Memory, Reading
from sayso_translators.translator import Translator

DEFAULT_SETTINGS = Settings()


class Dialogue:
    def __init__(self, editor: Editor, translator: Translator, settings: Settings = DEFAULT_SETTINGS) -> None:
        self.editor, self.translator, self.settings = editor, translator, settings
        self.knowledge = translator.knowledge
        self.awake = True
        self.listening = False
        """Whether audio is taken. Typed utterances are carried out either way."""
        self.memory = Memory()
        self.history = History()
        self.trail = Trail()
        self.surroundings = Surroundings()
        self.last: Step | None = None
        """The last utterance that edited or moved, which "correct that" replaces."""
        self.alternatives: list[Reading] = []
        """The other readings of the last utterance, best first."""
        self.alternatives_menu: Menu | None = None
        self.menu: Menu | None = None
        """The one numbered list on screen."""
        self.effects = 0
        """How many edits, moves and actions there have been, counting those taken back."""
        self.journeys = 0
        """How many utterances have taken the user to another file."""
        self.on_correction: list[Callable[[Words, Words], None]] = []
        """Told what was understood and what was meant, after "choose two" or "correct that"."""
        self.on_new_name: list[Callable[[str], None]] = []
        self._place: object = None
        self._prepared: set[object] = set()
        self.busy = asyncio.Lock()

    def utterance(self) -> Utterance:
        """Begin an utterance in the file that the user is in."""
        return Utterance(self)

    async def say(self, text: str) -> Heard:
        """Carry out an utterance from a keyboard or another recogniser."""
        return await self.utterance().finish_typed(text)

    def look_around(self) -> None:
        """Show what can be said, if the user is in a new file or kind of place."""
        view = self.editor.view
        language = view.document.language if view.document else None
        place = view.path, language, view.control, view.paused
        if place != self._place:
            self._place, situation = place, Turn(self).situation()
            self.editor.display(Hints(tuple(phrases_for(situation))))
            if place[1:] not in self._prepared:
                # Grammars load on first use, and that wait should not fall on the first utterance.
                self._prepared.add(place[1:])
                self.translator.translate(("total", "equals", "one"), situation)

    def show_menu(self, menu: Menu | None) -> None:
        if menu is not self.menu:
            self.menu = menu
            self.editor.display(menu.listing if menu else Listing("alternatives"))

    @property
    def state(self) -> State:
        if not self.listening:
            return State("off")
        return State("listening", "prose" if self.memory.prose else "") if self.awake else State("asleep")
