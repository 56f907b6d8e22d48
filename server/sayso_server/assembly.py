"""Puts together the parts that every dialogue needs, for an editor and for the command line alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from sayso_server import workbench  # noqa: F401  It registers the handlers of its actions.
from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_server.editor import Editor
from sayso_server.indexing.indexer import Indexer, RemoteFiles
from sayso_server.profile import Profile
from sayso_server.profile.vocabulary import remember
from sayso_server.settings import Settings
from sayso_server.translation_thread import on_translation_thread
from sayso_server.user_commands import OwnCommands
from sayso_translators.api.documents import registry
from sayso_translators.api.translating import Answers, Translator


class Assembly:
    def __init__(self, waits: bool, remote: RemoteFiles | None = None) -> None:
        """With `waits`, an utterance waits for all names, so that its result does not depend on timing."""
        self.indexer = Indexer(remote, waits)
        self.commands = OwnCommands(self.indexer.knowledge)
        self.translator = Translator(self.indexer.knowledge, [Answers(), self.commands])
        self._settings = Settings(recognizer="standard")
        self._warn: Callable[[str], None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.commands.close()
        self.indexer.close()

    def set_workspace(self, roots: list[str], trusted: bool) -> None:
        registry.trust_workspace(roots if trusted else [])
        self.indexer.set_roots(roots)
        self.commands.set_workspace(roots, trusted)

    def personalise(self, settings: Settings, warn: Callable[[str], None]) -> None:
        """From now on, dialogues use the user's profile and add to its vocabulary."""
        self._settings, self._warn = Profile().applied(settings), warn

    def dialogue(self, editor: Editor) -> Dialogue:
        dialogue = Dialogue(editor, self.translator, self._settings)
        dialogue.catch_up = self.indexer.catch_up
        if self._warn:
            remember(dialogue, Profile(), self._warn)
        return dialogue

    async def converse(self, buffer: Buffer, root: Path | None, speech: Path | list[str]) -> Dialogue:
        """Hold a fresh dialogue with a buffer, from a recording or from typed utterances."""
        dialogue, path = self.dialogue(buffer), buffer.active
        dialogue.clock = lambda: 0  # Typed utterances follow each other at once, and a recording sets its own.
        self.indexer.focus(buffer.view.document)
        self.set_workspace([root.absolute().as_posix()] if root else [], trusted=False)
        try:
            await self.indexer.settled()
            await self.commands.settle()
            if isinstance(speech, Path):
                from sayso_server.hearing import Hearing  # Typed use never loads the recogniser.

                await Hearing(dialogue).play(speech)
            else:
                for text in speech:
                    await dialogue.say(text)
        finally:
            self.indexer.closed(path)
            await on_translation_thread(self.indexer.knowledge.forget_taught)
        return dialogue
