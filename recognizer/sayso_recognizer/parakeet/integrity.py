"""Tells a damaged model from a sound one. The runtime would crash on the first, or quietly mishear."""

import hashlib
import json
from pathlib import Path

from sayso_recognizer.parakeet.layout import GRAPH_FILE, PIECES_FILE, WEIGHTS_FILE

DIGESTS_FILE = "sha256.json"
PIECES_SHA256 = "16669f7671c1aa99e673cca14af2a9e9cf9ca814fdb671e2d476ef4133e484e1"
HOLE = 16_384
"""Sound weights hold no run of so many zero bytes."""
SAMPLED_EVERY = 1 << 20


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record_digests(folder: Path) -> None:
    """The graph and the weights are worked out on the user's machine, so their last bits differ from one to another."""
    digests = {name: digest_of(folder / name) for name in (GRAPH_FILE, WEIGHTS_FILE)}
    (folder / DIGESTS_FILE).write_text(json.dumps(digests), "utf-8")


def damaged_file(folder: Path, thoroughly: bool = False) -> str | None:
    """The name of one. Unless done `thoroughly`, which reads every byte, this takes milliseconds."""
    pieces = (folder / PIECES_FILE).read_bytes().replace(b"\r\n", b"\n")
    if hashlib.sha256(pieces).hexdigest() != PIECES_SHA256:
        return PIECES_FILE
    if _has_hole(folder / WEIGHTS_FILE, HOLE if thoroughly else SAMPLED_EVERY):
        return WEIGHTS_FILE
    if not thoroughly or not (folder / DIGESTS_FILE).exists():
        return None
    recorded = (folder / DIGESTS_FILE).read_text("utf-8", "replace")
    return next((name for name in (GRAPH_FILE, WEIGHTS_FILE) if digest_of(folder / name) not in recorded), None)


def _has_hole(path: Path, step: int) -> bool:
    zeros = bytes(HOLE)
    with path.open("rb", buffering=0) as file:
        for offset in range(0, path.stat().st_size, step):
            file.seek(offset)
            if file.read(HOLE) == zeros:
                return True
    return False
