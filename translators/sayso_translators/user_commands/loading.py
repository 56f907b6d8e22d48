"""Reads a command file of any format, and reports what is wrong with it instead of raising."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.command import Body, Call, CommandFile, Origin, Problem
from sayso_translators.user_commands.evaluation import Bound, steps_of
from sayso_translators.user_commands.matching import Matcher
from sayso_translators.user_commands.playing import check_keys, single_presses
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
    """Try each command whose steps do not depend on what is said."""
    for command in file.commands:
        if not command.disabled and _is_constant(command.body) and (cause := _failure_of(command.body)):
            message = f"{cause}, so this command is disabled in the editor"
            file.problems.append(Problem(command.origin, message, is_error=False))


@lru_cache(maxsize=1 << 15)
def _failure_of(body: Body) -> str:
    """Remembered, because a save leaves most commands as they were."""
    try:
        check_keys(single_presses(steps_of(Bound(body, ()), Origin(Path(), 0))))
    except CommandError as error:
        return str(error)
    return ""


def _is_constant(body: Body) -> bool:
    """And cheap to evaluate, which loops and the user's functions need not be."""
    return all(
        isinstance(item, str)
        or (isinstance(item, Call) and item.function in _WORTH_TRYING and all(map(_is_constant, item.arguments)))
        for item in body
    )
