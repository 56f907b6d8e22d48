"""Command files written to disk and read back, and speech against them."""

from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.user_commands.loading import load
from sayso_translators.user_commands.reader import CommandReader
from tests.marked import document_from, marked


def saved(folder, source, name="_any.vcl"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source.encode("utf-8" if name.endswith(".toml") else "windows-1252"))
    return path


def reader_of(*paths):
    reader = CommandReader()
    matchers = [load(path) for path in paths]
    assert not [problem for matcher in matchers for problem in matcher.file.problems if problem.is_error]
    reader.use(matchers)
    return reader


def reading_of(reader, said, text="‸", language="python", path="/project/main.py", **situation):
    readings = reader.read(words_of(said), Situation(document_from(text, language, path), **situation))
    return readings[0] if readings else None


def result_of(*arguments, **options):
    """The marked text afterwards, the failure, or None if no command matches."""
    reading = reading_of(*arguments, **options)
    return reading and (reading.failure or marked(reading.document))


def problems_of(path, errors=True):
    return [(p.origin.line, p.message) for p in load(path).file.problems if p.is_error == errors]
