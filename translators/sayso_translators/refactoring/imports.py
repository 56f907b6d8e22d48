"""Tidies a file's imports."""

import re

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.structure import Thing, things
from sayso_translators.structure.bindings import within
from sayso_translators.structure.lines import full_lines
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import ancestors, node_at

_LISTING = re.compile(r"(from \S+ import |import (?:type )?\{ ?)([\w, ]+?)( ?\} from .*|)")
"""An import of some names from one module: what comes before them, they, and what follows."""


def without_unused(document: Document) -> list[Edit]:
    """A name counts as used if it occurs anywhere else, since strings and comments may hold types and exports."""
    imports = things(document, "import")
    rest = document.edited(Edit(*thing.span, "") for thing in imports).text
    used, doomed = set(re.findall(r"[\w$]+", rest)), list[Thing]()
    for thing in imports:
        names = _bound_by(document, thing)
        unused = [name for name in names if document.text[slice(*name)] not in used]
        line = document.text[slice(*full_lines(document, thing.span))]
        if not unused or "__future__" in line or "noqa" in line:
            continue
        doomed += [thing] if unused == names else [_item(document, name, thing) for name in unused]
    if not doomed:
        raise CommandError("Every import is used.")
    return removal(document, doomed)


def without_repeats(document: Document) -> list[Edit]:
    imports = [thing for thing in things(document, "import") if not document.indentation_at(thing.start)]
    firsts = {document.text[slice(*thing.span)]: thing for thing in reversed(imports)}
    return removal(document, [thing for thing in imports if thing not in firsts.values()])


def merged(document: Document) -> list[Edit]:
    """Names from the same module go into its first import."""
    groups: dict[tuple[str, str], list[tuple[Thing, re.Match[str]]]] = {}
    for thing in things(document, "import"):
        match = _LISTING.fullmatch(document.text, *thing.span)
        if match and not document.indentation_at(thing.start):
            groups.setdefault((match[1], match[3]), []).append((thing, match))
    edits, doomed = [], []
    for (_, first), *others in (group for group in groups.values() if len(group) > 1):
        names = (name.strip() for match in (first, *(match for _, match in others)) for name in match[2].split(","))
        edits.append(Edit(*first.span(2), ", ".join(dict.fromkeys(filter(None, names)))))
        doomed += [thing for thing, _ in others]
    if not edits:
        raise CommandError("No two imports are from the same module.")
    return edits + removal(document, sorted(doomed, key=lambda thing: thing.start))


def apart(document: Document, lines: Span) -> list[Edit]:
    """An import of several names as one for each."""
    edits = []
    for thing in within(document, "import", lines):
        text, joint = (
            document.text[slice(*thing.span)],
            style_of(document).newline + document.indentation_at(thing.start),
        )
        if (match := _LISTING.fullmatch(text) or re.fullmatch(r"(import )([\w., ]+)()", text)) and "," in match[2]:
            edits.append(
                Edit(*thing.span, joint.join(match[1] + name.strip() + match[3] for name in match[2].split(",")))
            )
    return edits


def _bound_by(document: Document, thing: Thing) -> list[Span]:
    """Where there is no capture for them, the last part of a dotted name."""
    last = re.compile(r"\.(\w+);$").search(document.text, *thing.span)
    return [each.span for each in within(document, "local", thing.span)] or ([Span(*last.span(1))] if last else [])


def _item(document: Document, name: Span, statement: Thing) -> Thing:
    """The whole item of the list that a name is in, such as `a as b`."""
    for node in ancestors(node_at(document, name)):
        if node.parent and (node.parent == statement.node or any(child.type == "," for child in node.parent.children)):
            return Thing("element", *node.byte_range, node)
    return statement
