"""`sayso capture`: the microphone as lines of JSON, for an editor to pass on to `sayso serve`."""

import argparse
import base64
import json
import os
import sys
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
    threading.Thread(target=_exit_with_the_editor, daemon=True).start()
    for event in listen(args.device):
        line = {"event": type(event).__name__.lower(), **asdict(event)}
        print(json.dumps(line, default=lambda pcm: base64.b64encode(pcm).decode()), flush=True)
    return 0


def _exit_with_the_editor() -> None:
    """The microphone must not stay open after the editor has gone, even in a silent room where nothing is written."""
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)
