"""Finds the JARs that a Maven or Gradle project has downloaded. Its build files are read as text, and never run."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

BUILD_FILES = ("pom.xml", "*/pom.xml", "build.gradle*", "*/build.gradle*", "gradle/*.versions.toml", "lib*/*.jar")
MOST_ARTIFACTS = 300

_COORDINATES = re.compile(r"""["']([\w.-]+):([\w.-]+)(?::([^"':@]*))?["':@]""")
_NAMED = re.compile(r"""group\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["']()""")
_PART = re.compile(r"\w[\w.-]*")


class Artifact(NamedTuple):
    group: str
    name: str
    version: str
    """Empty or unreadable if a parent, a catalogue or a variable decides it."""


def build_files(roots: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(str(path) for root in roots for pattern in BUILD_FILES for path in sorted(Path(root).glob(pattern)))


def jars_of(files: tuple[str, ...]) -> list[Path]:
    """The project's own dependencies first, and then theirs."""
    jars = [Path(file) for file in files if file.endswith(".jar")]
    waiting = deque(artifact for file in files if not file.endswith(".jar") for artifact in _declared(Path(file)))
    seen: set[tuple[str, str]] = set()
    while waiting and len(seen) < MOST_ARTIFACTS:
        artifact = waiting.popleft()
        if artifact[:2] not in seen and _PART.fullmatch(artifact.group) and _PART.fullmatch(artifact.name):
            seen.add(artifact[:2])
            jars += _downloaded(artifact, ".jar")
            for description in _downloaded(artifact, ".pom"):
                waiting += _in_pom(description, ("test", "provided", "runtime"))
    return jars


def _declared(file: Path) -> Iterator[Artifact]:
    if file.suffix == ".xml":
        yield from _in_pom(file, ())
        return
    with suppress(OSError):
        text = file.read_text("utf-8", "replace")
        yield from (Artifact(*found) for found in (*_COORDINATES.findall(text), *_NAMED.findall(text)))


def _in_pom(file: Path, hidden_scopes: tuple[str, ...]) -> Iterator[Artifact]:
    try:
        project = ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, LookupError, OSError, ValueError):
        return  # The build will say what is wrong with it.
    values = {entry.tag.rpartition("}")[2]: entry.text or "" for entry in project.iterfind("{*}properties/*")}
    for key in ("groupId", "version"):
        values[f"project.{key}"] = project.findtext(f"{{*}}{key}") or project.findtext(f"{{*}}parent/{{*}}{key}") or ""
    for entry in project.iterfind("{*}dependencies/{*}dependency"):
        group, name, version, scope, optional = (
            re.sub(r"\$\{(.*?)\}", lambda used: values.get(used[1], ""), entry.findtext(f"{{*}}{key}", "")).strip()
            for key in ("groupId", "artifactId", "version", "scope", "optional")
        )
        if not hidden_scopes or (scope not in hidden_scopes and optional != "true"):
            yield Artifact(group, name, version)


def _downloaded(artifact: Artifact, suffix: str) -> list[Path]:
    """The file of the version that is asked for, or else of the newest that is there."""
    maven = Path.home().joinpath(".m2", "repository", *artifact.group.split("."), artifact.name)
    gradle = Path(os.environ.get("GRADLE_USER_HOME") or Path.home() / ".gradle")
    gradle = gradle / "caches" / "modules-2" / "files-2.1" / artifact.group / artifact.name
    found = {
        version.name: file
        for version in (*maven.glob("*"), *gradle.glob("*"))
        for file in version.glob(f"**/*{suffix}")
        if file.name == f"{artifact.name}-{version.name}{suffix}"
    }
    newest = sorted(found, key=lambda version: [int(number) for number in re.findall(r"\d+", version)])[-1:]
    return [found[artifact.version]] if artifact.version in found else [found[version] for version in newest]
