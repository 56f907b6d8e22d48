"""`sayso capture`: the microphone as lines of JSON, for an editor to pass on to `sayso serve`."""

import argparse
import base64
import json
import os
import threading
from contextlib import closing
from dataclasses import asdict

from sayso_server.capture.devices import SoundSystem
from sayso_server.capture.microphone import listen


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="", help="a microphone's name, part of it, or its number in --list")
    parser.add_argument("--list", action="store_true", help="print the microphones, numbered from 0, and stop")


def run(args: argparse.Namespace) -> int:
    if args.list:
        with closing(SoundSystem()) as system:
            devices = system.devices()
        for number, device in enumerate(devices.all):
            print(json.dumps({"number": number, "name": device.name, "default": device == devices.default}))
        return 0
    # On Windows, a library that loads while standard input is being read can hang, so the pipe gets another number.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_exit_with_the_editor, args=[pipe], daemon=True).start()
    for event in listen(args.device):
        line = {"event": type(event).__name__.lower(), **asdict(event)}
        print(json.dumps(line, default=lambda pcm: base64.b64encode(pcm).decode()), flush=True)
    return 0


def _exit_with_the_editor(pipe: int) -> None:
    """The microphone must not stay open after the editor has gone, even in a silent room where nothing is written."""
    while os.read(pipe, 1024):
        pass
    os._exit(0)
