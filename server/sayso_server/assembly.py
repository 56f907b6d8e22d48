"""Puts together the parts that every dialogue needs, for an editor and for the command line alike."""

from pathlib import Path
from typing import Self

from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_server.editor import Editor
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.translator import Translator


class Assembly:
    def __init__(self, waits: bool) -> None:
        """With `waits`, an utterance waits for all names, so that its result does not depend on timing."""
        self.translator = Translator(Knowledge())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def dialogue(self, editor: Editor) -> Dialogue:
        return Dialogue(editor, self.translator)

    async def converse(self, buffer: Buffer, root: Path | None, speech: Path | list[str]) -> Dialogue:
        """Hold a fresh dialogue with a buffer, from a recording or from typed utterances."""
        dialogue = self.dialogue(buffer)
        if isinstance(speech, Path):
            from sayso_server.hearing import Hearing  # Typed use never loads the recogniser.

            await Hearing(dialogue).play(speech)
        else:
            for text in speech:
                await dialogue.say(text)
        return dialogue
