"""Fetches the publisher's files from the Hugging Face hub, and checks them."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from sayso_recognizer.parakeet.integrity import digest_of

REPOSITORY = "nvidia/parakeet-ctc-0.6b"
REVISION = "ad09ba1cc62743fbc9814de5d2016fca9096485a"
PAUSES_S = (1, 4, 15)
"""Before asking a busy hub again. The library does so by itself, but not once it has been given a file's address."""


class Source(NamedTuple):
    name: str
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        return path.is_file() and digest_of(path) == self.sha256


TOKENIZER = Source("tokenizer.json", 412_363, "f3f1dd45c3889ed2b5bf67180caf05f51d7d7e4948c20e5f24d8c24df9cc47aa")
WEIGHTS = Source("model.safetensors", 2_435_506_188, "a1f5b1d2bc66d4a812a1c8ea48a9aa8678f863e1bd3ecbec3c75abd720897fda")


def download(source: Source, folder: Path, progress: Callable[[int, int], None]) -> None:
    """Afterwards the file in `folder` is whole and verified."""
    path = folder / source.name
    if source.matches(path):
        return
    path.unlink(missing_ok=True)
    try:
        _fetch(source, folder, progress)
    except Exception as error:  # Those of HTTP, proxies and the hub's storage share no narrower class.
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".") or "no answer"
        raise OSError(
            f"Cannot download the speech model ({cause}): check the connection and try again, "
            "or set SAYSO_MODEL to a folder that holds the model."
        ) from error
    if not source.matches(path):
        path.unlink()
        raise OSError(f"The speech model's {source.name} arrived damaged, so please try again.")


def _fetch(source: Source, folder: Path, progress: Callable[[int, int], None]) -> None:
    # The library reads these as it is imported.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_XET_CACHE", str(folder / ".cache" / "xet"))
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(self.n, source.size)

    for pause in (*PAUSES_S, None):
        try:
            hf_hub_download(REPOSITORY, source.name, revision=REVISION, local_dir=folder, tqdm_class=Reporter)
            return
        except HfHubHTTPError as error:
            if pause is None or not error.response.is_server_error:
                raise
            time.sleep(pause)
