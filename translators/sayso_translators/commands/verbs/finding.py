"""Finding spoken code, here or across the project."""

from sayso_translators import dictation
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import FindInProject, Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.reading import Search
from sayso_translators.structure import Thing
from sayso_translators.structure.nearby import likeliest


def first_match(words: Words, document: Document, backwards: bool = False) -> Span | None:
    matches = dictation.locate(words, document)
    return matches[-1 if backwards else 0] if matches else None


@verb
def find(command: Command, step: Step) -> Step:
    search = Search(command.phrase, in_project=command.option == "project")
    step = step.remembering(search=search)
    document = step.situation.document if search.in_project else step.document
    matches = dictation.locate(search.words, document) if document else []
    if not matches:
        return _elsewhere(search, step, backwards=False)
    # Saying it again moves on, rather than finding what is already selected.
    if step.document.selection in matches:
        return find_again(command, step)
    candidates = [Thing("phrase", *match) for match in matches]
    return step.selecting(*likeliest(step.document, candidates, step.document.cursor).span)


@verb
def find_again(command: Command, step: Step) -> Step:
    search, backwards = step.memory.search, command.count < 0
    if search is None:
        raise CommandError('Nothing has been looked for yet. Say "find code", and some code.')
    matches, here = dictation.locate(search.words, step.document), step.document.selection.start
    onward = [match for match in matches if (match.start < here if backwards else match.start > here)]
    if not onward and (search.in_project or not matches):
        return _elsewhere(search, step, backwards)
    return step.selecting(*(onward or matches)[-1 if backwards else 0])


def _elsewhere(search: Search, step: Step, backwards: bool) -> Step:
    if not search.in_project:
        raise CommandError(f'There is no match for "{" ".join(search.words)}".')
    return step.doing(FindInProject(search.words, backwards))
