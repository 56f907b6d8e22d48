"""Reads a command file of any format, and reports what is wrong with it instead of raising."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from sayso_translators.core.errors import CommandError
from sayso_translators.speech.keys import UnknownKey
from sayso_translators.user_commands.command import (
    Body,
    Call,
    Choice,
    CommandFile,
    Dictation,
    Disabled,
    Number,
    Option,
    Origin,
    Problem,
    Variable,
    variables_of,
)
from sayso_translators.user_commands.evaluation import Bound, steps_of
from sayso_translators.user_commands.matching import Matcher
from sayso_translators.user_commands.playing import check_keys, editor_presses
from sayso_translators.user_commands.toml_reader import read_toml
from sayso_translators.user_commands.vocola.reader import read_vocola

READERS = {".toml": read_toml, ".vcl": read_vocola, ".vch": read_vocola}

_WORTH_TRYING = ("Eval", "EvalTemplate", "SendKeys", "SendDragonKeys", "SendSystemKeys", "Wait", "keys")


@contextmanager
def _without_collection() -> Iterator[None]:
    """Loading makes many objects that all live on, and searching them for garbage would double its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collection()
def load(path: Path, read: Callable[[Path], CommandFile] | None = None) -> Matcher:
    try:
        read = read or READERS.get(path.suffix.lower())
        if read is None:
            raise CommandError("the name must end in .toml, .vcl, .vch or .py" if path.exists() else "no such file")
        matcher = Matcher(read(path))
    except (CommandError, OSError) as error:
        return broken(path, str(error))
    except RecursionError:
        return broken(path, "its lists or values nest too deeply")
    _warn_of_certain_failures(matcher.file)
    return matcher


def broken(path: Path, cause: str, line: int = 1) -> Matcher:
    return Matcher(CommandFile(path, problems=[Problem(Origin(path, line), cause)]))


def _warn_of_certain_failures(file: CommandFile) -> None:
    """Try each command that is cheap to evaluate, with examples for what is said."""
    for command in file.commands:
        if command.disabled or not _is_cheap(command.body):
            continue
        variables = variables_of(command.phrase)
        examples = tuple(example for example in map(_example, variables) if example is not None)
        if len(examples) == len(variables) and (cause := _failure_of(command.body, examples)):
            message = f"{cause}, so this command {'can fail' if examples else 'is disabled'} in the editor"
            file.problems.append(Problem(command.origin, message, is_error=False))


def _example(variable: Variable) -> str | None:
    match variable:
        case Number(low=low, high=high):
            return str(min(max(low, 1), high))
        case Choice([Option(body=(str(text),)), *_]) | Choice([Option(phrase=(str(text),), body=None), *_]):
            return text
    return "x" if isinstance(variable, Dictation) else None


@lru_cache(maxsize=1 << 15)
def _failure_of(body: Body, examples: tuple[str, ...]) -> str:
    """Remembered, because a save leaves most commands as they were."""
    try:
        check_keys(editor_presses(steps_of(Bound(body, examples), Origin(Path(), 0))))
    except CommandError as error:
        return str(error) if not examples or isinstance(error, Disabled | UnknownKey) else ""
    return ""


def _is_cheap(body: Body) -> bool:
    """Loops and the user's functions need not be."""
    return all(
        not isinstance(item, Call) or (item.function in _WORTH_TRYING and all(map(_is_cheap, item.arguments)))
        for item in body
    )
