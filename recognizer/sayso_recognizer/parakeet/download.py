"""Fetches the publisher's files from the Hugging Face hub, resuming where an earlier attempt stopped."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import httpx

REPOSITORY = "nvidia/parakeet-ctc-0.6b"
REVISION = "ad09ba1cc62743fbc9814de5d2016fca9096485a"
TIMEOUT = httpx.Timeout(120, connect=15)


class Source(NamedTuple):
    name: str
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


TOKENIZER = Source("tokenizer.json", 412_363, "f3f1dd45c3889ed2b5bf67180caf05f51d7d7e4948c20e5f24d8c24df9cc47aa")
WEIGHTS = Source("model.safetensors", 2_435_506_188, "a1f5b1d2bc66d4a812a1c8ea48a9aa8678f863e1bd3ecbec3c75abd720897fda")


def download(source: Source, folder: Path, progress: Callable[[int, int], None]) -> None:
    """Afterwards the file in `folder` is whole and verified."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    path = folder / source.name
    path.touch()
    while (before := path.stat().st_size) < source.size:
        cause = "it sent too little"
        try:
            _append(f"{hub}/{REPOSITORY}/resolve/{REVISION}/{source.name}", path, source.size, progress)
        except httpx.HTTPStatusError as error:
            cause = f"status {error.response.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".") or "no answer"
        if path.stat().st_size <= before:
            raise OSError(
                f"Cannot download the speech model from {hub} ({cause}): check the connection and try again, "
                "or set SAYSO_MODEL to a folder that holds the model."
            )
    if not source.matches(path):
        path.unlink()
        raise OSError(f"The speech model's {source.name} arrived damaged from {hub}, so please try again.")


def _append(url: str, path: Path, size: int, progress: Callable[[int, int], None]) -> None:
    headers = {"Range": f"bytes={path.stat().st_size}-", "Accept-Encoding": "identity"}
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT) as response:
        response.raise_for_status()
        with path.open("ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                progress(file.tell(), size)
