"""What lies around the editor."""

from sayso_translators.workbench import assistant
from sayso_translators.workbench.actions import (
    Confirmed,
    Erase,
    Filter,
    ListOffers,
    NameFile,
    OpenFolder,
    PressInControl,
    RealKeys,
    RunTests,
    TypeInTerminal,
    WriteMessage,
)
from sayso_translators.workbench.assistant import CorrectPrompt, ErasePrompt, SendPrompt
from sayso_translators.workbench.controls import FILTERED, not_in_editor
from sayso_translators.workbench.importing import import_offer
from sayso_translators.workbench.quoting import command_in_each_shell, typed_in_each_shell
from sayso_translators.workbench.testing import TestRun, names_at_cursor
from sayso_translators.workbench.tracebacks import Failure, failures_in, within

__all__ = [
    "FILTERED",
    "Confirmed",
    "CorrectPrompt",
    "Erase",
    "ErasePrompt",
    "Failure",
    "Filter",
    "ListOffers",
    "NameFile",
    "OpenFolder",
    "PressInControl",
    "RealKeys",
    "RunTests",
    "SendPrompt",
    "TestRun",
    "TypeInTerminal",
    "WriteMessage",
    "assistant",
    "command_in_each_shell",
    "failures_in",
    "import_offer",
    "names_at_cursor",
    "not_in_editor",
    "typed_in_each_shell",
    "within",
]
