"""Each check returns a sentence about what is well, or raises an error that names the fault and its cure."""

import asyncio
import platform
import sys
import textwrap
from collections.abc import Callable
from ctypes.util import find_library
from pathlib import Path

from sayso_recognizer.parakeet import store
from sayso_server.assembly import Assembly
from sayso_server.buffer import Buffer
from sayso_server.capture.microphone import probe
from sayso_server.errors import sentence_for
from sayso_server.setup import extension
from sayso_translators.api.documents import Document, language_of_file

SAMPLE_RECORDING = Path(__file__).with_name("sample.opus")
SAMPLE_PHRASE = "my height equals seventy"
SAMPLE_BEFORE = "myHeight = 0\n"
SAMPLE_AFTER = "myHeight = 0\nmyHeight = 70"


def report(subject: str, check: Callable[[], str]) -> bool:
    try:
        finding, is_well = check(), True
    except (OSError, ValueError) as error:
        finding, is_well = sentence_for(error), False
    first, _, rest = finding.partition("\n")
    print(f"{'ok' if is_well else 'FIX':<5}{subject}: {first}", flush=True)
    if rest:
        print(textwrap.indent(rest, " " * 9), flush=True)
    return is_well


def machine() -> str:
    """Installing has shown that the libraries are built for it, but Windows may lack what they link to."""
    if sys.platform == "win32" and not find_library("msvcp140"):
        raise OSError("Sayso needs Microsoft's Visual C++ Redistributable for x64, so please install that first.")
    return f"{platform.system()} on {platform.machine()}, with Python {platform.python_version()}."


def model() -> str:
    if not store.is_ready():
        raise OSError('It has not been downloaded. Run "sayso setup".')
    return f"It is in {store.checked(store.ensure_model(), thoroughly=True)}."


def microphone(wanted: str) -> str:
    return f'"{probe(wanted).name}" gives sound.'


def editor(chosen: str) -> str:
    program = extension.find_editor(chosen)
    if not extension.is_installed(program):
        raise OSError(f'{Path(program).name} lacks the Sayso extension. Run "sayso setup".')
    return f"{Path(program).name} has the Sayso extension."


def dictation() -> str:
    """The whole path but for the microphone and the editor, on a synthetic recording."""
    language = language_of_file("sample.py")
    assert language
    buffer = Buffer(Document(SAMPLE_BEFORE, language, path="sample.py").selecting(len(SAMPLE_BEFORE)))
    with Assembly(waits=True) as assembly:
        asyncio.run(assembly.converse(buffer, None, SAMPLE_RECORDING))
    text = buffer.tabs["sample.py"].text.rstrip()
    if text != SAMPLE_AFTER:
        raise ValueError(
            f'A recording of "{SAMPLE_PHRASE}" was misheard. Delete {store.ensure_model()} and run "sayso setup". '
            f"It gave:\n{text}"
        )
    return f'A recording of "{SAMPLE_PHRASE}" wrote the second line of sample.py:\n{text}'
