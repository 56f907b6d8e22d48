"""Carries out the steps of the user's commands that need the editor, the dialogue or a Dragonfly process."""

import asyncio
from dataclasses import replace

from sayso_server.dialogue import Turn, perform
from sayso_server.dialogue.effects import run_command
from sayso_server.dialogue.turn import ATTEMPTS, STILL_TYPING
from sayso_server.editor import Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_server.user_commands.service import OwnCommands
from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.command import Origin
from sayso_translators.user_commands.reader import failure_of
from sayso_translators.user_commands.steps import NativeCommand, Pause, Resume, RunRule, Say

MOST_NESTED_SAYINGS = 16


class CommandFailure(Refusal):
    """A refusal that already names the command's file."""

    def __init__(self, origin: Origin, cause: object) -> None:
        super().__init__(failure_of(origin, cause))


@perform.register
async def _pause(action: Pause, turn: Turn) -> None:
    await asyncio.sleep(action.milliseconds / 1000)


@perform.register
async def _native_command(action: NativeCommand, turn: Turn) -> None:
    await run_command(turn, "native", command=action.name, arguments=list(action.arguments))


@perform.register
async def _say(action: Say, turn: Turn) -> None:
    saying = _own_commands(turn).saying
    if len(saying) >= MOST_NESTED_SAYINGS:
        raise CommandFailure(action.origin, "it goes on for ever")
    saying.append(action)
    last_words = turn.dialogue.memory.last_words
    try:
        await turn.say(action.words)
    except CommandFailure:
        raise
    except Refusal as refusal:
        raise CommandFailure(action.origin, refusal) from refusal
    finally:
        saying.pop()
    # "Again" repeats the user's command, not the last thing that it said.
    turn.dialogue.memory = replace(turn.dialogue.memory, last_words=last_words)


@perform.register
async def _resume(action: Resume, turn: Turn) -> None:
    for _ in range(ATTEMPTS):
        situation = turn.situation()
        try:
            reading = await on_translation_thread(_own_commands(turn).play, action.steps, action.origin, situation)
        except CommandError as error:
            raise CommandFailure(action.origin, error) from error
        if turn.lacks_clipboard(reading):
            turn.clipboard = await turn.editor.clipboard()
        elif await turn.adopt(reading, situation.document):
            return await turn.follow(reading)
    raise Refusal(STILL_TYPING)


@perform.register
async def _run_rule(action: RunRule, turn: Turn) -> None:
    own = _own_commands(turn)
    module = own.module_at(action.origin.path)
    if module is None:
        raise CommandFailure(action.origin, "the file is no longer loaded")
    try:
        steps = await module.hear(action.words, own.place(turn.situation()), action.origin)
    except CommandError as error:
        raise CommandFailure(action.origin, error) from error
    await perform(Resume(tuple(steps), action.origin), turn)


def _own_commands(turn: Turn) -> OwnCommands:
    return next(reader for reader in turn.dialogue.translator.readers if isinstance(reader, OwnCommands))
