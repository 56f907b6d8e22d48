"""The verbs of workbench.grammar that only pass their words on."""

from pathlib import PurePosixPath

from sayso_translators import placing
from sayso_translators.commands.parsing import CONNECTIVES
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.core.errors import CommandError
from sayso_translators.core.text import UNKNOWN
from sayso_translators.names.matching import best_matches
from sayso_translators.placing.texts import WORD_COST
from sayso_translators.speech import prose
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.workbench import shell
from sayso_translators.workbench.actions import (
    Filter,
    ListOffers,
    NameFile,
    OpenFolder,
    RunTests,
    TypeInTerminal,
    WriteMessage,
)


@verb
def terminal(command: Command, step: Step) -> Step:
    line = shell.line_of(command.words, step.knowledge)
    if not line.begins_like_shell and step.situation.focus == "editor":
        _give_way_to_code(command.words)
    return typed(line, step)


def typed(line: shell.Line, step: Step) -> Step:
    return step.doing(TypeInTerminal(line.text, line.joins)).costing(line.cost)


@verb
def commit_message(command: Command, step: Step) -> Step:
    _give_way_to_code(command.words[:1])
    return step.doing(WriteMessage(command.words, replaces=bool(command.words))).costing(WORD_COST * len(command.words))


@verb
def search(command: Command, step: Step) -> Step:
    return filtered("search", command.words, step)


def filtered(box: str, words: Words, step: Step) -> Step:
    """Words that are all one name in the code are spelled as it is."""
    if box == "files":
        text = shell.file_name(words, "")
    else:
        text = (_name_for(words, step) if box in ("search", "find") else "") or prose.write(words, "string")
    return step.doing(Filter(box, text)).costing(WORD_COST * len(words))


def _name_for(words: Words, step: Step) -> str:
    """A name in the open file, or one anywhere in the workspace that has just these letters."""
    if len(words) < 2:
        return ""
    scope = step.knowledge.scope_at(step.situation.document or Document("", UNKNOWN))
    if (name := placing.known_name(scope, words)) and name[1] == len(words):
        return name[0]
    names = (symbol.name for table in scope.workspace_tables for _, symbol in best_matches(words, table))
    return next((name for name in names if "".join(parts_of(name)) == "".join(words)), "")


@verb
def offers(command: Command, step: Step) -> Step:
    _give_way_to_code(command.words)
    return step.showing(step.document).doing(ListOffers(command.option, command.words))


@verb
def test(command: Command, step: Step) -> Step:
    return step.doing(RunTests(command.option))


@verb
def open_folder(command: Command, step: Step) -> Step:
    _give_way_to_code(command.words)
    return step.doing(OpenFolder(command.words, command.option == "recent"))


@verb
def name_file(command: Command, step: Step) -> Step:
    if command.words[0] in CONNECTIVES - {"dot"} or command.words[0] in word_list("requests.parameters_follow"):
        raise NotNow
    name, document = shell.file_name(command.words, "_"), step.situation.document
    language = document.language if document and not document.language.is_text else None
    if language and "." not in PurePosixPath(name).name:
        name += language.extensions[0]
    return step.doing(NameFile(command.option, name))


@verb
def alone(command: Command, step: Step) -> Step:
    """The translator has already dealt with these words if nothing else was said."""
    raise CommandError(f'Say "{" ".join(step.words[-2:])}" with no other words.')


def _give_way_to_code(words: Words) -> None:
    """A verb may be the first part of a name: "terminal width equals eighty"."""
    if CONNECTIVES.intersection(words[:1]) or word_list("requests.assigning").intersection(words[:3]):
        raise NotNow
