"""Keeps the built model in the user's cache folder."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from sayso_recognizer.parakeet import integrity
from sayso_recognizer.parakeet.layout import FORMAT, GRAPH_FILE, PIECES_FILE, WEIGHTS_FILE

BUILT_BYTES = 680_000_000

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is finished, and how much there is."""


def is_ready(folder: Path | None = None) -> bool:
    """Whether `ensure_model` would return at once."""
    folder = _chosen(folder)
    return _is_built(_cached()) if folder is None or _is_published(folder) else _is_built(folder)


def ensure_model(folder: Path | None = None, progress: Progress | None = None) -> Path:
    """The folder of a built model, which is first downloaded and converted if need be.

    With a `folder` (by default `SAYSO_MODEL`) nothing is downloaded. It holds a built model or the publisher's files.
    """
    folder, target = _chosen(folder), _cached()
    if folder and _is_built(folder):
        return checked(folder)
    if folder and not _is_published(folder):
        raise FileNotFoundError(
            f"{folder} holds neither a built speech model nor model.safetensors and tokenizer.json."
        )
    if not _is_built(target):
        with _progress_bar() as bar:
            _install(folder, target, progress or bar)
    return checked(target)


def checked(folder: Path, thoroughly: bool = False) -> Path:
    if name := integrity.damaged_file(folder, thoroughly):
        raise OSError(f'The speech model\'s {name} is damaged: delete {folder} and run "sayso setup".')
    return folder


def _install(folder: Path | None, target: Path, progress: Progress) -> None:
    # Imported here because a warm start needs none of them.
    from filelock import FileLock

    from sayso_recognizer.parakeet import download, graph

    downloads, draft = target.with_name("parakeet-download"), target.with_name("parakeet-draft")
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name("parakeet.lock")):
        if _is_built(target):
            return
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(downloads / ".cache", ignore_errors=True)  # What a killed download left cannot be resumed.
        is_at_hand = folder or download.WEIGHTS.matches(downloads / download.WEIGHTS.name)
        _require_space(target.parent, BUILT_BYTES + (0 if is_at_hand else download.WEIGHTS.size))
        for source in (download.TOKENIZER, download.WEIGHTS):
            if folder is None:
                downloads.mkdir(exist_ok=True)
                download.download(source, downloads, partial(progress, "Downloading the speech model"))
            elif not source.matches(folder / source.name):
                raise ValueError(f"{folder / source.name} is damaged, or is not from {download.REPOSITORY}.")
        folder = folder or downloads
        draft.mkdir()
        pieces = json.loads((folder / download.TOKENIZER.name).read_bytes())["model"]["vocab"]
        (draft / PIECES_FILE).write_text("\n".join(sorted(pieces, key=pieces.get)), "utf-8")
        graph.build_graph(folder / download.WEIGHTS.name, draft, partial(progress, "Converting the speech model"))
        integrity.record_digests(draft)
        for path in draft.iterdir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
        shutil.rmtree(downloads, ignore_errors=True)


def _require_space(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise OSError(f"The speech model needs {needed / 1e9:.1f} GB in {folder}, and {free / 1e9:.1f} GB are free.")


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    bars = {}

    def show(label: str, done: int, total: int) -> None:
        if label not in bars:
            bars[label] = tqdm(desc=label, initial=done, total=total, unit="", unit_scale=total > 1000, leave=False)
        bars[label].update(done - bars[label].n)
        if done == total:
            bars.pop(label).close()

    try:
        yield show
    finally:
        for bar in bars.values():
            bar.close()


def _chosen(folder: Path | None) -> Path | None:
    chosen = folder or os.environ.get("SAYSO_MODEL")
    return Path(chosen).expanduser() if chosen else None


def _cached() -> Path:
    return user_cache_path("sayso", appauthor=False) / f"parakeet-{FORMAT}"


def _is_built(folder: Path) -> bool:
    return all((folder / name).is_file() for name in (GRAPH_FILE, WEIGHTS_FILE, PIECES_FILE))


def _is_published(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
