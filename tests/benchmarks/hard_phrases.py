"""Scores the recordings that Sayso finds hard. One is right if it does just what its words do when they are typed."""

import asyncio
import tempfile
from pathlib import Path

from sayso_server.buffer import Buffer
from sayso_server.dialogue import Dialogue
from sayso_server.hearing import Hearing
from sayso_translators.core.actions import Show
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Reading
from sayso_translators.translator import Translator
from tests.marked import document_from, marked

RECORDINGS = Path(__file__).with_name("recordings") / "hard"
TOTAL = "def subtotal(prices):\n    total = 0"
PROGRAM = f"{TOTAL}\n    return total\n\n\ndef discount(amount):\n    return amount\n\n\nbasket = []"
PLACES = {
    "amount equals discount of amount": f"{PROGRAM}\namount = subtotal(basket)‸\n",
    "amount equals subtotal of basket": f"{PROGRAM}‸\n",
    "break at function average": "‸def average(numbers):\n    total = 0\n    return total\n",
    "define function subtotal taking prices": "‸",
    "end block": f"{TOTAL}\n    for item in prices:\n        total += item‸\n",
    "for each cost in prices": "‸",
    "for price in prices": f"{TOTAL}‸\n",
    "go to sleep": "price = 12‸\n",
    "hop back two": "price = 12‸\n",
    "open file checkout": "‸",
    "open file shop": "‸",
    "paint it navy blue": "‸",
    "plus five": "myHeight = 70‸\n",
    "price equals twelve": "pre = 12‸\n",
    "print amount": f"{PROGRAM}\namount = subtotal(basket)‸\n",
    "rerun failed": "price = 12‸\n",
    "total plus equals cost": f"{TOTAL}\n    for cost in prices:\n        ‸pass‸\n",
    "total plus equals price": f"{TOTAL}\n    for price in prices:\n        ‸pass‸\n",
}


class OwnCommands:
    """Stands for a user's command file."""

    PHRASES = tuple(
        tuple(text.split())
        for ending in ("one", "two", "three", "navy blue", "red")
        for text in (f"hop back {ending}", f"paint it {ending}")
    )

    def read(self, words, situation):
        shown = (Show(" ".join(words)),)
        return [Reading(words, 0, situation.document, situation.memory, shown, is_command=True)] * (
            words in self.PHRASES
        )

    def phrases(self, situation):
        return self.PHRASES


async def result_of(phrase, folder, is_spoken):
    knowledge, buffer = Knowledge(), Buffer(document_from(PLACES[phrase], path=f"{folder}/main.py"))
    knowledge.set_files((folder.as_posix(),), sorted(path.as_posix() for path in folder.iterdir()))
    dialogue = Dialogue(buffer, Translator(knowledge, [OwnCommands()]))
    await (
        Hearing(dialogue).play(RECORDINGS / f"{phrase.replace(' ', '-')}.opus") if is_spoken else dialogue.say(phrase)
    )
    told = [(heard.outcome, heard.message) for heard in buffer.heard]
    return (buffer.active, marked(buffer.view.document), dialogue.awake, told), [heard.text for heard in buffer.heard]


async def main():
    right = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in ("main", "shop", "checkout"):
            Path(folder, f"{name}.py").touch()
        for phrase in PLACES:
            (typed, _), (spoken, heard) = [await result_of(phrase, Path(folder), way) for way in (False, True)]
            is_right = spoken == typed and typed[-1][0][0] not in ("ignored", "proposed")
            right += is_right
            if not is_right:
                print(f"{phrase}: heard {heard}, {spoken[-1]}; when typed, {typed[-1]}")
    print(f"hard-phrases: {right}/{len(PLACES)}")


if __name__ == "__main__":
    asyncio.run(main())
