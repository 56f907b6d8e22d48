"""A dialogue with a buffer, and the things that a user does besides speaking."""

from dataclasses import replace
from functools import cache

from sayso_server import workbench  # noqa: F401  It registers the handlers of its actions.
from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_translators.commands.answers import Answers
from sayso_translators.core.document import Edit
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import document_from, marked

translator = cache(lambda: Translator(Knowledge(), [Answers()]))


class BusyEditor(Buffer):
    """A buffer that takes any command, and in which any control can have the focus."""

    def __init__(self, document):
        super().__init__(document)
        self.control, self.commands, self.answers = "editor", [], {}

    @property
    def view(self):
        return replace(super().view, control=self.control)

    async def command(self, name, /, **arguments):
        if name not in self.answers:
            await super().command(name, **arguments)
        self.commands.append(name)
        return self.answers.get(name, {})


class User:
    def __init__(self, text, language="python"):
        self.buffer = BusyEditor(document_from(text, language, "/project/first.py"))
        self.dialogue = Dialogue(self.buffer, translator())
        self.seconds = 0
        self.dialogue.clock = lambda: self.seconds

    @property
    def text(self):
        return self.buffer.view.document.text

    @property
    def marked(self):
        return marked(self.buffer.view.document)

    async def say(self, *utterances):
        return [await self.dialogue.say(text) for text in utterances][-1]

    async def mumble(self, text, probability=0.4):
        """Say something that is heard rightly, but only with this probability."""
        utterance = self.dialogue.utterance()
        return await utterance.finish(await readings(utterance, text, probability))

    def last(self, kind):
        """What the editor shows of one kind of notice."""
        return next(notice for notice in reversed(self.buffer.notices) if isinstance(notice, kind))

    def labelled(self):
        """The text under each number."""
        return [self.text[start:end] for start, end in self.buffer.marks.labels]

    def type(self, text, at=0):
        self.buffer.tabs[self.buffer.active] = self.buffer.view.document.edited([Edit(at, at, text)])

    def switch_to(self, path, text=""):
        self.buffer.tabs.setdefault(path, document_from(text, path=path))
        self.buffer.active = path


async def readings(utterance, text, probability=1):
    found = await utterance.consult(lambda *_: utterance.readings(words_of(text)))
    return [replace(reading, probability=reading.probability * probability) for reading in found]
