"""`sayso setup`: get the model, install the extension, and show that dictation works."""

import argparse

from sayso_recognizer.parakeet import store
from sayso_server.capture.devices import find_microphone
from sayso_server.setup import checks, extension
from sayso_translators.api.documents import language_ids, language_named
from sayso_translators.api.names import Knowledge


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--editor", default="", metavar="COMMAND", help="such as cursor (default: the first found)")


def run(args: argparse.Namespace) -> int:
    """Fails only if Sayso itself cannot work. A missing editor or microphone is named, and can come later."""
    if not checks.report("Machine", checks.machine):
        return 1
    store.ensure_model()
    if not checks.report("Speech model", checks.model):
        return 1
    checks.report("Languages", _study_languages)
    has_editor = checks.report("VS Code", lambda: _install_extension(args.editor))
    checks.report("Microphone", lambda: f'"{find_microphone("").name}" is the default.')
    if not checks.report("Dictation", checks.dictation):
        return 1
    if has_editor:
        print('\nNext, open VS Code. If the walkthrough does not appear, run "Sayso: Get Started".')
    return 0


def _study_languages() -> str:
    """Fills the cache of library names, which the first utterances would otherwise go without."""
    knowledge = Knowledge()
    for language in filter(None, map(language_named, language_ids())):
        knowledge.study(language)
    return f"{', '.join(language_ids())}."


def _install_extension(editor: str) -> str:
    extension.install(extension.find_editor(editor))
    return checks.editor(editor)
