"""Adds an import among those at the top of a file."""

import re

from sayso_translators.core.document import Span, changed_stretch, shifted
from sayso_translators.core.masking import IN_STRING
from sayso_translators.dictation.fragment import Part
from sayso_translators.placing.brackets import statement_end
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import opened, write
from sayso_translators.placing.lists import items_between, with_item

_IMPORT = re.compile(r"import\b|from\s.*\bimport\b|#\s*include\b")
_NAMES = re.compile(r"from\s+\S+\s+import\s+\(?\s*(\w[^);]*)|import\s[^{]*\{\s*(\w[^}]*?)\s*\}")


def is_import(code: str) -> bool:
    return bool(_IMPORT.match(code))


def with_import(draft: Draft, part: Part) -> Draft:
    """A cursor below the imports stays with the code that needed the new one."""
    if draft.code_after(0) == len(draft.mask):
        return write(opened(draft.at(len(draft.text))), part.text)
    preamble, imports = _head(draft) if part.kind != "package" else (0, [])
    if any(draft.text[start:end] == part.text for start, end in imports):
        raise NoPlaceError("The file has that import already.")
    if merged := _merged(draft, part.text, imports):
        return merged.at(shifted(draft.cursor, [changed_stretch(draft.text, merged.text)]))
    if imports:
        goes_first = "__future__" in part.text
        room = draft.line_above(imports[0][0], "") if goes_first else draft.line_below(imports[-1][1], "")
    else:
        room = _below_head(draft, preamble)
    placed = write(room, part.text)
    below = placed.cursor + len(draft.style.newline)
    if not imports and below < len(placed.text) and not placed.is_blank(below):
        placed = placed.replaced(below, below, draft.style.newline)
    stays = draft.cursor >= changed_stretch(draft.text, placed.text).start + bool(imports)
    return placed.at(draft.cursor + len(placed.text) - len(draft.text)) if stays else placed


def below_imports(draft: Draft) -> Draft:
    """With the cursor on a new line before all other code."""
    preamble, imports = _head(draft)
    return _below_head(draft, imports[-1][1] if imports else preamble)


def with_name(draft: Draft, statement: Span, name: str) -> Draft:
    """Adds to the names that an import takes from its module."""
    listed = _NAMES.match(draft.mask, *statement)
    if not listed:
        raise NoPlaceError("That import has no list of names.")
    spans = items_between(draft, *listed.span(listed.lastindex or 0))
    if name in (draft.text[slice(*span)] for span in spans):
        raise NoPlaceError("The file has that import already.")
    return with_item(draft, spans, len(spans), name)


def _merged(draft: Draft, code: str, imports: list[tuple[int, int]]) -> Draft | None:
    """With the names of a new import in an earlier one from the same module."""
    listed = _NAMES.match(code)
    same = next((span for span in imports if listed and _source(draft.text[slice(*span)]) == _source(code)), None)
    return with_name(draft, Span(*same), listed[listed.lastindex or 0]) if listed and same else None


def _source(statement: str) -> list[str]:
    """The words of an import besides the names that it lists."""
    listed = _NAMES.match(statement)
    start, end = listed.span(listed.lastindex or 0) if listed else (0, len(statement))
    return re.findall(r"[\w./@-]+", statement[:start] + " " + statement[end:])


def _below_head(draft: Draft, end: int) -> Draft:
    if not end:
        return draft.line_above(_top_of_code(draft), "")
    room = draft.line_below(end, "")
    return room.line_below(room.cursor, "")


def _head(draft: Draft) -> tuple[int, list[tuple[int, int]]]:
    """Where the file's docstring or package line ends, and where the imports after it lie."""
    preamble, imports, end = 0, list[tuple[int, int]](), 0
    while (start := draft.code_after(end)) < len(draft.mask):
        end = max(statement_end(draft, start), start + 1)
        if is_import(draft.code(start)):
            imports.append((start, end))
        elif not imports and (draft.mask[start] == IN_STRING or draft.code(start).startswith("package ")):
            preamble = end
        else:
            break
    return preamble, imports


def _top_of_code(draft: Draft) -> int:
    """The first code, with the comments directly above it unless they open the file."""
    top = first = draft.line(draft.code_after(0)).start
    while top and not draft.is_blank(top - 1):
        top = draft.line(top - 1).start
    return top if top or draft.text.startswith("/**") else first
