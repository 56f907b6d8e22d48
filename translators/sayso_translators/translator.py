"""Turns an utterance into ranked readings."""

from collections.abc import Sequence

from sayso_translators.actions import Redo, Sleep, Undo, Wake, Words
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Reader, Reading, Situation

FIXED = {"go to sleep": Sleep(), "wake up": Wake(), "undo": Undo(), "scratch that": Undo(), "redo": Redo()}


class Translator:
    def __init__(self, knowledge: Knowledge, readers: Sequence[Reader] = ()) -> None:
        self.knowledge, self.readers = knowledge, readers

    def translate(self, words: Words, situation: Situation) -> list[Reading]:
        """Best first. No reading at all means talk."""
        from sayso_translators import placing

        document, memory = situation.document, situation.memory
        action = FIXED.get(" ".join(words))
        if situation.asleep and action != Wake():
            return []
        if action:
            return [Reading(words, 0, document, memory, (action,), is_command=True)]
        readings = [reading for reader in self.readers for reading in reader.read(words, situation)]
        if document and situation.focus == "editor":
            for placed in placing.dictate(words, document, self.knowledge.scope_at(document)):
                readings.append(Reading(placed.words, placed.cost, placed.document, memory))
        return sorted(readings, key=lambda reading: reading.cost)
