"""A dialogue with a buffer, and the things that a user does besides speaking."""

from functools import cache

from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_translators.commands.answers import Answers
from sayso_translators.core.document import Edit
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import document_from, marked

translator = cache(lambda: Translator(Knowledge(), [Answers()]))


class User:
    def __init__(self, text, language="python"):
        self.buffer = Buffer(document_from(text, language, "/project/first.py"))
        self.dialogue = Dialogue(self.buffer, translator())

    @property
    def text(self):
        return self.buffer.view.document.text

    @property
    def marked(self):
        return marked(self.buffer.view.document)

    async def say(self, *utterances):
        return [await self.dialogue.say(text) for text in utterances][-1]

    def type(self, text, at=0):
        self.buffer.tabs[self.buffer.active] = self.buffer.view.document.edited([Edit(at, at, text)])

    def switch_to(self, path, text=""):
        self.buffer.tabs.setdefault(path, document_from(text, path=path))
        self.buffer.active = path


async def readings(utterance, text):
    await utterance.situation()
    return utterance.readings(words_of(text))
