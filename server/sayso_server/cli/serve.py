"""`sayso serve`: the language server."""

import argparse
import asyncio
import logging
import os
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because clients pass it")


def run(args: argparse.Namespace) -> int:
    # A stray print, or a child process that reads its input, must not touch the wire.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(name)s: %(message)s")

    from sayso_server.lsp.server import Server

    asyncio.run(Server().run(source, sink))
    return 0
