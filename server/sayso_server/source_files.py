"""Source files on disk, read and saved so that every byte outside an edit stays as it was."""

import codecs
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sayso_server.editor import Refusal
from sayso_server.limits import MOST_CHARACTERS
from sayso_translators.api.documents import Document, Language, language_or_text


class SourceFile(NamedTuple):
    path: Path
    text: str
    encoding: str

    @staticmethod
    def read(path: Path, language: Language) -> "SourceFile":
        if path.stat().st_size > 4 * MOST_CHARACTERS:
            raise Refusal(f"{path} is larger than the limit of {MOST_CHARACTERS:,} characters.")
        content = path.read_bytes()
        encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            encoding = language.encoding_of(content) if language.encoding_of else encoding
            text = content.decode(encoding)
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise Refusal(f"{path} is not {encoding.removesuffix('-sig').upper()} text ({error}).") from error
        if "\0" in text:
            raise Refusal(f"{path} is not {encoding.removesuffix('-sig').upper()} text (it holds null bytes).")
        return SourceFile(path, text, encoding)

    def encoded(self, text: str) -> bytes:
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise Refusal(f"{self.path} is in {self.encoding}, which has no {text[error.start]!r}.") from error

    def save(self, text: str) -> None:
        """Replace the file in one step, so that a failure leaves it whole."""
        content, target = self.encoded(text), self.path.resolve()
        if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
            raise Refusal(f"{self.path} is read-only.")
        if target.read_bytes().decode(self.encoding, "replace") != self.text:
            raise Refusal(f"{self.path} has changed since it was read, so it was not saved.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".sayso-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(PermissionError, AttributeError):  # Only root may give a file away, and not on Windows.
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            shutil.copymode(target, draft)
            draft.replace(target)


def document_on_disk(path: str) -> Document | None:
    language = language_or_text(path)
    try:
        return Document(SourceFile.read(Path(path), language).text, language, path=path)
    except (OSError, Refusal):
        return None
