"""What a dialogue remembers of the terminal, the last run and the commit message."""

from dataclasses import dataclass, field

from sayso_translators.api.documents import Language
from sayso_translators.api.workbench import Failure, TestRun


@dataclass
class WorkbenchMemory:
    typed: list[str] = field(default_factory=list)
    """What each utterance added to the terminal's line."""
    messages: list[str] = field(default_factory=list)
    """The commit message before each utterance that changed it."""
    warned_of: list[str] = field(default_factory=list)
    """The staged files that the user was last told have changed since."""
    tests: tuple[Language, TestRun] | None = None
    """The last that were run."""
    failures: list[Failure] = field(default_factory=list)
    failure: int | None = None
    """The one that the user was last taken to."""
    frame: int = 0
