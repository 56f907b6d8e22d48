"""The user's commands as they are on disk now. Each file loads, breaks and reloads on its own."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sayso_server.translation_thread import on_translation_thread
from sayso_server.user_commands.dragonfly.module import Module
from sayso_server.user_commands.folders import Stamp, command_files, stamp_of, workspace_folder
from sayso_translators.api.names import Knowledge
from sayso_translators.api.speech import words_of
from sayso_translators.api.user_commands import CommandReader, Matcher, Origin, Problem, load

CHECK_SECONDS = 0.5


@dataclass
class _Entry:
    watched: list[Path]
    stamp: Stamp = ()
    matcher: Matcher | None = None
    problems: list[Problem] = field(default_factory=list)
    module: Module | None = None


class OwnCommands(CommandReader):
    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__()
        self.sources: Sequence[Path] = ()
        """The user's files and folders, which are always trusted."""
        self.on_problems: Callable[[list[Problem]], None] = lambda problems: None
        """Told all the problems whenever they change."""
        self.problems: list[Problem] = []
        self._knowledge = knowledge
        self._trusted_folders: list[Path] = []
        self._entries: dict[Path, _Entry] = {}

    def set_workspace(self, roots: Sequence[str], trusted: bool) -> None:
        self.roots = [Path(root) for root in roots]
        self._trusted_folders = [workspace_folder(Path(root)) for root in roots if trusted]
        self.refresh()

    def refresh(self) -> None:
        """Take up whatever has been saved. A Dragonfly module goes on loading in the background."""
        paths = command_files([*self._trusted_folders, *self.sources])
        has_changed = paths != list(self._entries)
        for path in self._entries.keys() - paths:
            if module := self._entries[path].module:
                module.stop()
        self._entries = {path: self._entries.get(path) or _Entry([path]) for path in paths}
        for path, entry in self._entries.items():
            if entry.stamp != (stamp := stamp_of(entry.watched)):
                has_changed = True
                self._load(path, entry, stamp)
        if has_changed:
            self._publish()

    async def settle(self, seconds: float | None = None) -> None:
        """Refresh, and give the Dragonfly modules up to some seconds from their start to load."""
        self.refresh()
        for module in self._modules():
            await module.loaded(seconds)

    async def watch(self) -> None:
        """Looking at the files works with every editor, and with none."""
        while True:
            self.refresh()
            await asyncio.sleep(CHECK_SECONDS)

    def module_at(self, path: Path) -> Module | None:
        return next((module for module in self._modules() if module.path == path), None)

    def close(self) -> None:
        for module in self._modules():
            module.stop()

    def _modules(self) -> list[Module]:
        return [entry.module for entry in self._entries.values() if entry.module]

    def _load(self, path: Path, entry: _Entry, stamp: Stamp) -> None:
        def described(matcher: Matcher) -> None:
            entry.matcher, entry.problems = matcher, matcher.file.problems
            self._publish()

        entry.stamp = stamp
        if path.suffix.lower() == ".py":
            entry.module = entry.module or Module(path, described)
            entry.module.start()
            return
        matcher = load(path)
        file = matcher.file
        entry.problems, entry.watched = file.problems, [path, *file.includes]
        if file.programs and self.program not in map(str.lower, file.programs):
            advice = f"its name limits this file to the program {file.programs[-1]}; _{path.name} would apply here"
            file.problems.append(Problem(Origin(path, 1), advice, is_error=False))
        entry.stamp = stamp[:1] + stamp_of(file.includes)
        # Someone who cannot type may need the earlier commands to mend the file.
        if file.commands or not file.has_errors or entry.matcher is None:
            entry.matcher = matcher

    def _publish(self) -> None:
        matchers = [entry.matcher for entry in self._entries.values() if entry.matcher]
        on_translation_thread(self._take_up, matchers)
        problems = list(dict.fromkeys(problem for entry in self._entries.values() for problem in entry.problems))
        if problems != self.problems:
            self.problems = problems
            self.on_problems(problems)

    def _take_up(self, matchers: list[Matcher]) -> None:
        self.use(matchers)
        self._knowledge.set_vocabulary(
            {
                written: [words_of(form) for form in forms]
                for matcher in reversed(matchers)
                for written, forms in matcher.file.vocabulary.items()
            }
        )
