"""The places that speech has jumped away from, for "go back" in an editor that keeps no such list."""

from sayso_server.dialogue.history import Snapshot
from sayso_translators.api.documents import Document

MOST_PLACES = 20


class JumpList:
    def __init__(self) -> None:
        self._earlier: list[Snapshot] = []
        self._later: list[Snapshot] = []
        self._has_stepped = False

    def note(self, start: Document | None, end: Document | None) -> None:
        """Take note of where an utterance began and ended."""
        if start and end and _is_jump(start, end) and not self._has_stepped:
            self._earlier, self._later = [*self._earlier[1 - MOST_PLACES :], Snapshot.of(start)], []
        self._has_stepped = False

    def step(self, steps: int, here: Document | None) -> Snapshot | None:
        """Move along the list, backwards if `steps` is negative. None at its end."""
        ahead, behind = (self._earlier, self._later) if steps < 0 else (self._later, self._earlier)
        if not ahead:
            return None
        behind += [Snapshot.of(here)] if here else []
        behind += [ahead.pop() for _ in range(min(abs(steps), len(ahead)))]
        self._has_stepped = True
        return behind.pop()


def _is_jump(start: Document, end: Document) -> bool:
    if start.path != end.path:
        return True
    return start.text == end.text and start.text.count("\n", *sorted((start.cursor, end.cursor))) > 0
