"""Takes code out of the block around it, and gives a body its braces or takes them away."""

import re

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.refactoring.templates import filled
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import is_captured, within
from sayso_translators.structure.captures import inside
from sayso_translators.structure.lines import nearest_in_code
from sayso_translators.structure.lists import items_of
from sayso_translators.structure.margins import at_margin
from sayso_translators.structure.statements import with_comments

BLOCKS = ("if", "try", "with", "synchronized", "loop")


def block_at(document: Document, focus: Span, kind: str = "any") -> Thing:
    """The innermost that a place is in, or on whose line it is."""
    offset = nearest_in_code(document, focus.start)
    found = [thing for each in (BLOCKS if kind == "any" else [kind]) for thing in around(document, each, offset)]
    if not found:
        raise CommandError(f"There is no {kind.replace('any', 'block')} around the cursor.")
    return max(found, key=lambda thing: thing.start)


def bodies_of(document: Document, block: Thing) -> list[Thing]:
    """Its own and those of its clauses, without those inside them."""
    bodies: list[Thing] = []
    for body in things(document, "body", block.extent):
        is_of_lambda = body.owner and is_captured(document, "lambda", body.owner)
        is_own = block.start < body.start <= block.extent.end and not is_of_lambda
        if is_own and (not bodies or body.start > bodies[-1].end):
            bodies.append(body)
    return bodies


def unwrapped(document: Document, block: Thing) -> Edit:
    """Handlers go with their `try`. What runs after it, in an `else` or a `finally`, stays."""
    handlers = [
        each for each in within(document, "catch", block.extent) if each.node and each.node.parent == block.node
    ]
    handlers += [each for each in within(document, "catch", block.extent) if each.start >= block.end]
    bodies = [
        body
        for body in bodies_of(document, block)
        if not any(each.start <= body.start <= each.end for each in handlers)
    ]
    if len(bodies) > 1 and block.kind != "try":
        raise CommandError("It has another branch, whose code would be lost.")
    margin = document.indentation_at(block.start)
    texts = [at_margin(document, _with_remarks(document, body), margin) for body in bodies]
    return Edit(*block.extent, (style_of(document).newline + margin).join(texts))


def braced(document: Document, region: Span) -> list[Edit]:
    """For each body in a region that is one statement without braces."""
    edits: list[Edit] = []
    for body in things(document, "body", region):
        node = body.node
        if node is None or inside(node) or "statement" not in node.type or not region.start <= body.start < region.end:
            continue
        if edits and body.start < edits[-1].end:
            continue
        header = node.prev_sibling
        assert header
        if header.is_extra:
            raise CommandError("A comment is in the way of the braces.")
        margin, span = document.indentation_at(header.start_byte), Span(*node.byte_range)
        text = filled(" {\n\t$$body\n}", {"body": span}, document, margin)
        following = document.text[span.end :][:200]
        if following.lstrip().startswith("else") and not style_of(document).clause_on_own_line:
            span, text = Span(span.start, span.end + following.index("else")), f"{text} "
        edits.append(Edit(header.end_byte, span.end, text))
    return [] if document.language.indented_blocks else edits


def unbraced(document: Document, block: Thing) -> list[Edit]:
    bodies = bodies_of(document, block)
    node = bodies[0].node if len(bodies) == 1 else None
    if node is None or not inside(node) or len(items_of(node)) != 1 or within(document, "comment", bodies[0].span):
        raise CommandError("Only a lone body of one statement can go without braces.")
    if within(document, "if", bodies[0].span):
        raise CommandError("Without the braces, an else could belong to the wrong if.")
    return [Edit(*node.byte_range, document.text[slice(*items_of(node)[0])])]


def braces_raised(document: Document, region: Span) -> list[Edit]:
    """Puts each opening brace that has a line to itself at the end of the line before."""
    braces = [body.node for body in things(document, "body", region) if body.node and inside(body.node)]
    braces = [node for node in braces if node.prev_sibling and node.prev_sibling.end_byte <= region.end]
    braces = [node for node in braces if region.start <= node.start_byte]
    return [
        Edit(header.end_byte, node.start_byte, " ")
        for node in braces
        if (header := node.prev_sibling) and not header.is_extra and header.end_point.row < node.start_point.row
    ]


def clauses_raised(document: Document, region: Span) -> list[Edit]:
    """Puts `else` and the like after the closing brace on the line before."""
    gaps = re.compile(r"(?<=\})\s*\n\s*(?=(else|catch|finally)\b)").finditer(
        document.text, max(region.start - 200, 0), region.end + 200
    )
    return [Edit(*gap.span(), " ") for gap in gaps if region.start <= gap.end() and gap.start() <= region.end]


def _with_remarks(document: Document, body: Thing) -> Span:
    span = body.span if body.node is None or inside(body.node) else Span(*body.node.byte_range)
    return with_comments(document, span)
