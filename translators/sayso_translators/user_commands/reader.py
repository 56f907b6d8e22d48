"""Offers the user's commands to the translator."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from sayso_translators.core.actions import Words
from sayso_translators.core.errors import CommandError
from sayso_translators.reading import Reading, Situation
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.keys import UnknownKey
from sayso_translators.user_commands.command import Command, Disabled, Origin
from sayso_translators.user_commands.context import Context, Place
from sayso_translators.user_commands.evaluation import Bound, steps_of, within_limits
from sayso_translators.user_commands.matching import Matcher, Understood
from sayso_translators.user_commands.playing import play
from sayso_translators.user_commands.pronouncing import runs_of
from sayso_translators.user_commands.steps import Say, Step

MOST_READINGS = 3


class CommandReader:
    def __init__(self) -> None:
        self.program, self.program_title = "code", "Visual Studio Code"
        self.roots: Sequence[PurePath] = ()
        self.saying: list[Say] = []
        """What commands are now saying. One that says its own phrase means Sayso's command of that name."""
        self.use([])

    def use(self, matchers: Sequence[Matcher]) -> None:
        """Where commands tie, the one in the earlier file wins."""
        self._matchers = matchers
        self._commands = [command for matcher in matchers for command in matcher.file.commands]
        self._contexts = {command.context for command in self._commands}
        self._phrases_by_contexts: dict[frozenset[Context], Sequence[Words]] = {}
        self._last_phrases: tuple[Place, Sequence[Words]] | None = None

    def read(self, words: Words, situation: Situation) -> list[Reading]:
        """A command is the whole utterance, or what comes before "then"."""
        if not self._matchers:
            return []
        cut = words.index("then") if "then" in words[1:-1] else len(words)
        first, rest = words[:cut], words[cut + 1 :]
        # "Again three times" says the words thrice, which free text must not swallow.
        is_repeated = rest[:cut] == first
        whole = [] if is_repeated else self._read_whole(words, situation)
        if whole or not rest:
            return whole
        return [
            replace(reading, words=reading.words + words[cut:], rest=rest)
            for reading in self._read_whole(first, situation)
        ]

    def _read_whole(self, words: Words, situation: Situation) -> list[Reading]:
        place = self.place(situation)
        found = [
            understood
            for matcher in self._matchers
            for understood in matcher.match(words, place)
            if not any(self._is_saying(matched.command, words) for matched in understood.chain)
        ]
        found.sort(key=lambda understood: understood.cost)
        readings = (self._reading(understood, situation) for understood in found[:MOST_READINGS])
        return [replace(one, cost=one.cost + weight("own.outranked") * rank) for rank, one in enumerate(readings)]

    def phrases(self, situation: Situation) -> Sequence[Words]:
        place = self.place(situation)
        if not self._last_phrases or self._last_phrases[0] != place:
            holding = frozenset(context for context in self._contexts if context.holds(place))
            if holding not in self._phrases_by_contexts:
                phrases = (command.phrase for command in self._commands if command.context in holding)
                self._phrases_by_contexts[holding] = tuple(runs_of(phrases))
            self._last_phrases = place, self._phrases_by_contexts[holding]
        return self._last_phrases[1]

    def place(self, situation: Situation) -> Place:
        """The title is made up like VS Code's, because Vocola and Dragonfly tell files apart by it."""
        document = situation.document
        path = PurePath(document.path or "" if document else "")
        root = next((root for root in self.roots if path.is_relative_to(root)), None)
        title = " - ".join(filter(None, [path.name, root.name if root else "", self.program_title]))
        relative = (path.relative_to(root) if root else path).as_posix() if path.name else ""
        return Place(self.program, title, document.language.id if document else "", relative)

    def play(self, steps: Sequence[Step], origin: Origin, situation: Situation) -> Reading:
        return play(steps, origin, situation)

    def _is_saying(self, command: Command, words: Words) -> bool:
        # Two commands on one line have equal origins, but not the same one.
        return any(say.origin is command.origin and say.words == words for say in self.saying[-1:])

    def _reading(self, understood: Understood, situation: Situation) -> Reading:
        cost, steps = weight("own.phrase") + understood.cost, []
        try:
            for command, values in understood.chain:
                if command.disabled:
                    raise Disabled(command.disabled)
                steps += steps_of(Bound(command.body, values), command.origin)
            reading = self.play(within_limits(steps), command.origin, situation)
        except CommandError as error:
            cost += weight("own.disabled") * isinstance(error, Disabled | UnknownKey)
            failure = failure_of(command.origin, error)
            return Reading(
                understood.words, cost, situation.document, situation.memory, failure=failure, is_command=True
            )
        memory = replace(reading.memory, last_words=understood.words)
        return replace(reading, words=understood.words, cost=cost, memory=memory)


def failure_of(origin: Origin, cause: object) -> str:
    return f"Your command in {origin.path.name}, line {origin.line}, failed: {str(cause).removesuffix('.')}."
