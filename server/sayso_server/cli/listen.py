"""`sayso listen`: send the user's commands to whichever window has the focus."""

import argparse
import asyncio
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

from sayso_server.desktop.keyboard import controller
from sayso_server.desktop.speech import ALWAYS, Console, DesktopCommands, DesktopTranslator
from sayso_server.dialogue import Dialogue
from sayso_server.profile import Profile
from sayso_server.settings import Settings
from sayso_server.user_commands.folders import user_folder
from sayso_translators.api.names import Knowledge
from sayso_translators.api.translating import Answers
from sayso_translators.api.user_commands import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--commands", type=Path, action="append", default=[], metavar="PATH", help="a further command file or folder"
    )
    speech = parser.add_mutually_exclusive_group()
    speech.add_argument("--device", default="", metavar="NAME", help="the microphone (default: the system's)")
    speech.add_argument("--audio", type=Path, metavar="RECORDING", help="hear a recording, and then end")
    speech.add_argument("--say", action="append", metavar="PHRASE", help="take a typed utterance, and then end")


def run(args: argparse.Namespace) -> int:
    for path in args.commands:
        path.stat()
    controller()
    console = Console()
    asyncio.run(_listen(args, console))
    return int(console.has_failed)


async def _listen(args: argparse.Namespace, console: Console) -> None:
    knowledge = Knowledge()
    with closing(DesktopCommands(knowledge)) as own:
        own.sources, own.on_problems = [*args.commands, user_folder(), ALWAYS], _print_errors
        dialogue = Dialogue(console, DesktopTranslator(knowledge, [Answers(), own]), Profile().applied(Settings()))
        dialogue.listening = True
        await own.settle()
        if args.say:
            for text in args.say:
                await dialogue.say(text)
        elif args.audio:
            from sayso_server.hearing import Hearing  # Typed use never loads the recogniser.

            await Hearing(dialogue).play(args.audio)
        else:
            await _hear_microphone(dialogue, args.device)
            await own.watch()


async def _hear_microphone(dialogue: Dialogue, device: str) -> None:
    from sayso_server.capture import microphone
    from sayso_server.hearing import Hearing

    hearing, loop = Hearing(dialogue), asyncio.get_running_loop()
    await hearing.load(lambda progress: print(progress, file=sys.stderr))

    def capture() -> None:
        with suppress(RuntimeError):  # The loop has gone if the user has ended the program.
            for event in microphone.listen(device):
                if isinstance(event, microphone.Audio):
                    loop.call_soon_threadsafe(hearing.feed, event.pcm)
                elif isinstance(event, microphone.Ready):
                    print(f'Listening to "{event.device}". Ctrl+C ends it.', flush=True)
                else:
                    print(f"sayso: {event.message}", file=sys.stderr)

    threading.Thread(target=capture, daemon=True).start()


def _print_errors(problems: list[Problem]) -> None:
    for problem in problems:
        if problem.is_error:
            print(problem, file=sys.stderr)
