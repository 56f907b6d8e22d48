import pytest

from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_server.user_commands import OwnCommands
from sayso_server.user_commands.dragonfly.environment import interpreter
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.translator import Translator
from tests.marked import document_from, marked


class Owner:
    """Someone with a folder of commands and an open file."""

    def __init__(self, folder):
        knowledge = Knowledge()
        self.folder, self.commands = folder, OwnCommands(knowledge)
        self.commands.sources = [folder]
        self._translator = Translator(knowledge, [self.commands])
        self.open("‸")

    def open(self, text, language="python", path="/project/main.py"):
        self.buffer = Buffer(document_from(text, language, path))
        self.dialogue = Dialogue(self.buffer, self._translator)

    async def save(self, name, source):
        (self.folder / name).write_text(source, "utf-8")
        await self.commands.settle()

    async def say(self, *utterances):
        """The marked text afterwards, or why the last utterance failed."""
        heard = [await self.dialogue.say(text) for text in utterances][-1]
        return heard.message if heard.outcome == "failed" else marked(self.buffer.view.document)


@pytest.fixture
async def owner(tmp_path):
    owner = Owner(tmp_path)
    yield owner
    owner.commands.close()


@pytest.fixture
def dragonfly():
    if not interpreter().exists():
        pytest.skip("needs `sayso commands install-dragonfly`")
