"""Makes the names that a notebook's other cells define known in the cell that has the focus."""

from collections.abc import Iterable
from functools import lru_cache

from sayso_server.lsp.documents import Documents
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Document, Language
from sayso_translators.api.names import Knowledge, Outliner, Symbol

SCHEME = "vscode-notebook-cell:"


def share_cell_names(documents: Documents, knowledge: Knowledge) -> None:
    """Each cell is a document, whose address is the notebook's and a fragment."""
    here = documents.active
    notebook = here.path.partition("#")[0] + "#" if here and here.path.startswith(SCHEME) else None
    cells = [
        file.document
        for file in documents.files.values()
        if notebook and file.path.startswith(notebook) and file is not here
    ]
    language = here.document.language if here and cells else None
    on_translation_thread(_take_up, [cell for cell in cells if cell.language is language], knowledge)


def _take_up(cells: list[Document], knowledge: Knowledge) -> None:
    symbols = {symbol.name: symbol for cell in cells for symbol in _defined(cell.text, cell.language)}
    table = knowledge.cell_names
    for name in [symbol.name for symbol in table if symbol.name not in symbols]:
        table.remove(name)
    for symbol in symbols.values():
        table.add(symbol)


@lru_cache(maxsize=1024)
def _defined(text: str, language: Language) -> Iterable[Symbol]:
    definitions = Outliner(language).outline(Document(text, language)).region.definitions
    return [definition.symbol for definition in definitions.values()]
