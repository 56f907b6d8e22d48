"""Carries out the steps of the user's commands that need the editor, the dialogue or a Dragonfly process."""

import asyncio
from dataclasses import replace

from sayso_server.dialogue import Transaction, perform
from sayso_server.dialogue.effects import run_command
from sayso_server.dialogue.transaction import ATTEMPTS, STILL_TYPING
from sayso_server.editor import Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_server.user_commands.service import OwnCommands
from sayso_translators.api.documents import CommandError
from sayso_translators.api.user_commands import NativeCommand, Origin, Pause, Resume, RunRule, Say, failure_of

MOST_NESTED_SAYINGS = 16


class CommandFailure(Refusal):
    """A refusal that already names the command's file."""

    def __init__(self, origin: Origin, cause: object) -> None:
        super().__init__(failure_of(origin, cause))


@perform.register
async def _pause(action: Pause, transaction: Transaction) -> None:
    await asyncio.sleep(action.milliseconds / 1000)


@perform.register
async def _native_command(action: NativeCommand, transaction: Transaction) -> None:
    await run_command(transaction, "native", command=action.name, arguments=list(action.arguments))


@perform.register
async def _say(action: Say, transaction: Transaction) -> None:
    saying = _own_commands(transaction).saying
    if len(saying) >= MOST_NESTED_SAYINGS:
        raise CommandFailure(action.origin, "it goes on for ever")
    saying.append(action)
    last_words = transaction.dialogue.memory.last_words
    try:
        await transaction.say(action.words)
    except CommandFailure:
        raise
    except Refusal as refusal:
        raise CommandFailure(action.origin, refusal) from refusal
    finally:
        saying.pop()
    # "Again" repeats the user's command, not the last thing that it said.
    transaction.dialogue.memory = replace(transaction.dialogue.memory, last_words=last_words)


@perform.register
async def _resume(action: Resume, transaction: Transaction) -> None:
    for _ in range(ATTEMPTS):
        situation = transaction.situation()
        try:
            reading = await on_translation_thread(
                _own_commands(transaction).play, action.steps, action.origin, situation
            )
        except CommandError as error:
            raise CommandFailure(action.origin, error) from error
        if transaction.lacks_clipboard(reading):
            transaction.clipboard = await transaction.editor.clipboard()
        elif await transaction.adopt(reading, situation.document):
            return await transaction.follow(reading)
    raise Refusal(STILL_TYPING)


@perform.register
async def _run_rule(action: RunRule, transaction: Transaction) -> None:
    own = _own_commands(transaction)
    module = own.module_at(action.origin.path)
    if module is None:
        raise CommandFailure(action.origin, "the file is no longer loaded")
    try:
        steps = await module.hear(action.words, own.place(transaction.situation()), action.origin)
    except CommandError as error:
        raise CommandFailure(action.origin, error) from error
    await perform(Resume(tuple(steps), action.origin), transaction)


def _own_commands(transaction: Transaction) -> OwnCommands:
    return next(reader for reader in transaction.dialogue.translator.readers if isinstance(reader, OwnCommands))
