"""Finds the failures in what a test runner, a compiler or a crashed program printed."""

import re
from collections.abc import Iterator, Sequence
from posixpath import basename
from typing import NamedTuple

MOST_FAILURES, MOST_FRAMES, LONGEST_LINE = 200, 200, 1000


class Frame(NamedTuple):
    path: str
    line: int
    """Counted from 1."""
    function: str = ""


class Failure(NamedTuple):
    title: str
    message: tuple[str, ...]
    frames: tuple[Frame, ...]
    """Innermost first."""


_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[()][A-Z0-9]|[=>])")
_SECTION = re.compile(r"_+ (\S.*?) _+")
_SECTION_END = re.compile(r"[=-]{3,} \S.* [=-]{3,}")
_PYTEST_FRAME = re.compile(r"(\S[^:]*|[A-Za-z]:[^:]+):(\d{1,9}):(?: in (\S+)| \w*|)")
_PYTHON_FRAME = re.compile(r'(?:E|\s|\|)*File "(.+)", line (\d{1,9})(?:, in (.+))?')
_JAVA_FRAME = re.compile(r"\s+at (?:\S*/)?([\w$.]+)\.([\w$<>]+)\((?:([\w$]+\.\w+):(\d{1,9})|[^)]*)\).*")
_COMPILER_ERROR = re.compile(
    r"(?:\[ERROR\] )?(\S.*?\.\w+):(?:\[(\d{1,9}),\d+\]|(\d{1,9}):(?:\d+:)? (?:fatal )?error:) (.+)"
)
_GRADLE_FAILURE = re.compile(r"\s+([\w$.]+) at (\w+\.java):(\d{1,9})")


def failures_in(output: str) -> list[Failure]:
    """In the order printed, with paths as printed."""
    lines = [line.rstrip()[:LONGEST_LINE] for line in re.split(r"[\r\n]+", _ESCAPES.sub("", output))]
    found = list(_pytest(lines)) or [*_python(lines), *_java(lines), *_single_lines(lines)]
    return [failure._replace(frames=failure.frames[:MOST_FRAMES]) for failure in dict.fromkeys(found)][:MOST_FAILURES]


def within(failure: Failure, folder: str, files: Sequence[str]) -> Failure:
    """With only the frames that lie in some files, by their full paths. Relative ones start from `folder`."""
    by_name: dict[str, list[str]] = {}
    frames = [frame._replace(path=frame.path.replace("\\", "/")) for frame in failure.frames]
    names = {basename(frame.path) for frame in frames}
    for path in files:
        if (name := basename(path)) in names:
            by_name.setdefault(name, []).append(path)

    def located(frame: Frame) -> Iterator[Frame]:
        printed = re.sub(r"^(?:\.\.?/)+", "", frame.path).removeprefix("/").lower()
        fitting = [path for path in by_name.get(basename(frame.path), []) if path.lower().endswith("/" + printed)]
        if fitting:
            yield frame._replace(path=min(fitting, key=lambda path: (not path.startswith(folder), len(path))))

    return failure._replace(frames=tuple(dict.fromkeys(found for frame in frames for found in located(frame))))


def _pytest(lines: list[str]) -> Iterator[Failure]:
    starts = [at for at, line in enumerate(lines) if _SECTION.fullmatch(line) and line.strip("_ ")]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        end = next((at for at in range(start + 1, end) if _SECTION_END.fullmatch(lines[at])), end)
        section = lines[start + 1 : end]
        matches = filter(None, (_PYTHON_FRAME.fullmatch(line) or _PYTEST_FRAME.fullmatch(line) for line in section))
        frames = [Frame(match[1], int(match[2]), match[3] or "") for match in matches]
        message = [line[1:].strip() for line in section if line.startswith("E ") and not _PYTHON_FRAME.fullmatch(line)]
        if frames:
            yield Failure(lines[start].strip("_ "), tuple(message), tuple(reversed(frames)))


def _python(lines: list[str]) -> Iterator[Failure]:
    frames: list[Frame] = []
    for line in lines:
        if match := _PYTHON_FRAME.fullmatch(line):
            frames.append(Frame(match[1], int(match[2]), match[3] or ""))
        elif frames and line and not line[0].isspace():
            yield Failure(line.partition(":")[0], (line,), tuple(reversed(frames)))
            frames = []


def _java(lines: list[str]) -> Iterator[Failure]:
    message, frames = "", list[Frame]()
    for line in [*lines, "."]:
        if match := _JAVA_FRAME.fullmatch(line):
            package = match[1].split(".")[:-1]
            frames += [Frame("/".join([*package, match[3]]), int(match[4]), match[2])] if match[3] else []
        elif line.strip():
            if frames:
                yield Failure(message.partition(":")[0].rpartition(".")[2], (message,), tuple(frames))
            message, frames = re.sub(r'^(?:Exception in thread ".*?"|Caused by:) ', "", line.strip()), []


def _single_lines(lines: list[str]) -> Iterator[Failure]:
    for line in lines:
        if match := _COMPILER_ERROR.fullmatch(line):
            yield Failure("error", (match[4],), (Frame(match[1], int(match[2] or match[3])),))
        elif match := _GRADLE_FAILURE.fullmatch(line):
            yield Failure(match[1].rpartition(".")[2], (match[1],), (Frame(match[2], int(match[3])),))
