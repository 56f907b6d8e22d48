"""Puts copied or moved text beside other code. Whole lines are known by their final line break."""

from sayso_translators.core.document import LINE_BREAK, Document, Edit, Span
from sayso_translators.core.style import style_of
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lines import blank_lines_beside, full_lines, margin_of, stands_alone
from sayso_translators.structure.lists import is_item, separator_at
from sayso_translators.structure.margins import lines_at_margin
from sayso_translators.structure.statements import extent_of, is_definition, with_comments


def is_lines(document: Document, found: list[Thing]) -> bool:
    first = found[0]
    if first.kind == "line":
        return True
    return bool(first.node or first.kind == "block") and not is_item(first) and stands_alone(document, extent_of(found))


def gap(document: Document, found: list[Thing]) -> str:
    """The blank lines that set a definition apart from the next."""
    if found[0].kind != "block" and not is_definition(document, found[0]):
        return ""
    lines = full_lines(document, with_comments(document, extent_of(found)))
    return style_of(document).newline * max(1, *(blank_lines_beside(document, lines, side) for side in (-1, 1)))


def text_of(document: Document, found: list[Thing]) -> str:
    if is_lines(document, found):
        return document.text[slice(*full_lines(document, extent_of(found)))] + style_of(document).newline
    return document.text[slice(*extent_of(found))]


def put(document: Document, text: str, places: list[Thing], side: str) -> Edit:
    """Puts text before or after some things, or with no side in their place."""
    span = extent_of(places)
    if span.start == span.end and places[0].kind != "line":
        side = ""
    here = document.text[slice(*document.line_at(span.start))].strip()
    if span.start == span.end and here in ("", document.language.empty_body) and not document.language.is_text:
        text = _as_lines(text, document)
    if side and is_item(places[0]):
        return _beside(span, side, text.strip(), joint(document, places[0]))
    if (side and is_lines(document, places)) or (text.endswith("\n") and (side or span.start == span.end)):
        edit = put_lines(document, text, with_comments(document, span) if places[0].node else span, side)
        blanks = gap(document, places)
        return edit._replace(text=edit.text + blanks if side == "before" else blanks + edit.text)
    if side:
        return _beside(span, side, text, joint(document, places[0]))
    if text.endswith("\n") and document.line_at(span.end).start != span.end:
        return Edit(*span, lines_at_margin(_chomped(text), document.indentation_at(span.start), document).lstrip())
    return Edit(*span, LINE_BREAK.sub(style_of(document).newline, text))


def joint(document: Document, thing: Thing) -> str:
    """What stands between a thing and another like it on the same line."""
    if is_item(thing):
        return separator_at(document, thing.span)
    if thing.kind == "statement" and document.language.indented_blocks:
        return "; "
    return " " if thing.node or thing.kind in ("word", "term", "sentence", "phrase") else ""


def put_lines(document: Document, text: str, span: Span, side: str) -> Edit:
    """Lines take the indentation of their new place, and that of a body if they follow its header."""
    style, lines, text = style_of(document), full_lines(document, span), _chomped(text)
    here, margin = document.text[slice(*lines)], document.indentation_at(lines.start)
    if here.strip() in ("", document.language.empty_body) and (not side or here.strip()):
        return Edit(*lines, lines_at_margin(text, margin if here else _margin_of_gap(document, lines, text), document))
    if side == "before":
        margin += style.indent * here.lstrip().startswith("}")
        return Edit(lines.start, lines.start, lines_at_margin(text, margin, document) + style.newline)
    opened = [body for body in things(document, "body", lines) if _opens(document, lines, body)]
    if opened and document.text[slice(*opened[0].span)] == document.language.empty_body != "":
        return put_lines(document, text, opened[0].span, "")
    margin += style.indent * bool(opened)
    return Edit(lines.end, lines.end, style.newline + lines_at_margin(text, margin, document))


def _as_lines(text: str, document: Document) -> str:
    """A selection of several lines mostly lacks the indentation of its first, which the others give away."""
    first, *others = LINE_BREAK.split(text)
    if not others or text.endswith("\n") or first[:1].isspace():
        return text + "\n" * bool(others and not text.endswith("\n"))
    margin = margin_of("\n".join(others))
    if first.endswith((":", "{", "(", "[")) and margin == margin_of(others[0]):
        margin = margin.removesuffix(style_of(document).indent)
    return f"{margin}{text}\n"


def _margin_of_gap(document: Document, line: Span, text: str) -> str:
    """An empty line inside a body has that body's indentation. Elsewhere the text keeps its own."""
    bodies = [body for body in things(document, "body", line) if body.owner and body.start < body.end]
    inner = [body for body in bodies if body.owner and body.owner.start < line.start < body.owner.end]
    holding = [
        body for body in inner if body.node and body.node.end_byte > line.start and stands_alone(document, body.span)
    ]
    if not holding:
        return margin_of(text)
    return document.indentation_at(min(holding, key=lambda body: (max(body.start - line.start, 0), -body.start)).start)


def _beside(span: Span, side: str, text: str, between: str) -> Edit:
    if side == "before":
        return Edit(span.start, span.start, text + between)
    return Edit(span.end, span.end, between + text)


def _opens(document: Document, lines: Span, body: Thing) -> bool:
    """Whether a body begins right after some lines."""
    node = body.node
    if node is None or node.end_byte <= lines.end:
        return False
    if not document.language.indented_blocks:
        return document.line_at(lines.end).start <= node.start_byte < lines.end
    return body.start > lines.end and not document.text[lines.end : body.start].strip()


def _chomped(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r")
