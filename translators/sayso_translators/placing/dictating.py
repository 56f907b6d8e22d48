"""Places dictated code at the cursor."""

import re

from sayso_translators.core.document import Document, Span
from sayso_translators.core.layout import CLASSES
from sayso_translators.core.masking import IN_COMMENT
from sayso_translators.dictation import read_code
from sayso_translators.dictation.fragment import HOLE, WHOLE_LINES
from sayso_translators.names.scope import Scope
from sayso_translators.placing import texts, tokens
from sayso_translators.placing.at_cursor import CursorContext, context_at, put, write_in_line
from sayso_translators.placing.blocks import Block, block_on_line, blocks_around, has_body
from sayso_translators.placing.brackets import open_bracket
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.progress import Placed, Progress, Words, ranked
from sayso_translators.placing.statements import place
from sayso_translators.placing.templates import said_template, with_slots
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.signs import SIGNS

MAX_FRAGMENTS = 6
NO_CODE = """Sayso does not know this file's language, so it writes no code here; say "dictate …" or "start prose"."""
NO_PLACE_COST = weight("dictating.no_place")
EXPRESSION_COST = weight("dictating.bare_expression")

_CLOSINGS = {words: sign for words, sign in SIGNS.items() if sign in (")", "]", "}")} | {("close",): ")]}"}


def dictate(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """What bare words do at the cursor."""
    if not words:
        return []
    if document.language.is_text:
        return [Placed(document, weight("dictating.no_language"), words, progress, failure=NO_CODE)]
    if texts.text_around(document):
        written = texts.write_in_text(words, document, scope)
        return ranked([written], progress)
    words = words[:-1] if words[1:] and words[-1] == "then" else words
    vacancy = progress and progress.vacancy
    if vacancy and (vacancy.text, vacancy.cursor) == (document.text, document.selection.start):
        document = Draft.of(document).line_below(vacancy.cursor, vacancy.margin).document(document)
    return ranked(_in_context(context_at(document, scope), words, document, scope, progress), progress)


def insert(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """Code at the cursor, even if it is no whole statement. Words that are no code there go in as they are."""

    def inserted(words: Words, document: Document) -> list[Placed]:
        if document.language.is_text:
            return _without_grammar(words, document, scope)
        if inside := texts.text_around(document):
            return [texts.write_in_text(words, document, scope, "tight" if inside == "string" else None)]
        context = _taking_expressions(context_at(document, scope))
        readings = [placed for placed in _in_context(context, words, document, scope, progress) if not placed.failure]
        if not document.text:
            readings = [_without_final_break(placed) for placed in readings]
        readings += [_like_its_neighbours(placed, document) for placed in readings]
        return [*readings, _literal(words, document, readings)]

    return ranked(texts.beside_line(words, document, inserted), progress) if words else []


def replace(words: Words, document: Document, scope: Scope, span: Span) -> list[Placed]:
    """New text for a stretch, with the cursor after it."""
    document, marker = document.selecting(*span), document.language.line_comment
    if not words:
        return []
    if document.language.is_text:
        return _without_grammar(words, document, scope)
    if marker and document.text.startswith(marker, span.start) and Draft.of(document).mask[span.start] == IN_COMMENT:
        # The whole of a comment: its words change, and it stays a comment.
        document = document.selecting(span.start + len(marker), span.end)
        return texts.write_prose(words[words[0] == "comment" :], document, scope)
    if texts.text_around(document):
        return [texts.write_in_text(words, document, scope)]
    if headers := _as_header(words, document, scope):
        return ranked(headers, None)
    context = _taking_expressions(context_at(document, scope))
    if not context.draft.is_blank(context.draft.cursor):
        # Part of a line is replaced where it stands, and by something of its own kind.
        unfit = (*WHOLE_LINES, "continuation") if re.match(r"[\w\"']", document.text[span.start :][:1]) else WHOLE_LINES
        starts = {rule: cost for rule, cost in context.starts.items() if rule not in unfit or context.in_line}
        context = context._replace(starts={"expression": EXPRESSION_COST} | starts, follows_item=False)
    readings = [placed for placed in read_at(context, words, document, scope) if not (placed.failure or placed.goes_on)]
    literal = _literal(words, document, readings)
    # Nobody who says "a plus b" means `a+b` rather than `a + b`, so that is no rival.
    unspaced = {placed.document.text.replace(" ", "") for placed in readings}
    is_rival = "space" in words or literal.document.text.replace(" ", "") not in unspaced
    return ranked([*readings, literal] if is_rival else readings, None)


def _is_member(draft: Draft, block: Block) -> bool:
    return any(owner.kind in CLASSES for owner in list(blocks_around(draft, block.body))[1:2])


def _as_header(words: Words, document: Document, scope: Scope) -> list[Placed]:
    """If the header of a block is selected, the readings that are headers too. The body stays as it is."""
    draft, (start, end) = Draft.of(document), document.selection
    block = block_on_line(draft, draft.code_before(end))
    if not block or (block.start, block.body) != (draft.code_after(start), draft.code_before(end)):
        return []
    starts = {"members" if _is_member(draft, block) else "statements": 0}
    readings = []
    for fragment in read_code(words, document, scope, starts)[:MAX_FRAGMENTS] if has_body(draft, block) else ():
        header, _, body = fragment.parts[0].text.partition("\n")
        if len(fragment.parts) == 1 and body.rstrip("\n}") == f"\t{HOLE}":
            written = draft.written(block.start, block.body, header)
            readings.append(Placed(written.document(document), fragment.cost, fragment.words))
    return readings


def read_at(context: CursorContext, words: Words, document: Document, scope: Scope) -> list[Placed]:
    """The readings of some words as code, each put in place."""
    readings = []
    for fragment in read_code(words, document, scope, context.starts)[:MAX_FRAGMENTS]:
        try:
            options = put(context, fragment, scope)
        except NoPlaceError as error:
            readings.append(Placed(document, fragment.cost + NO_PLACE_COST, fragment.words, failure=str(error)))
            continue
        is_cut_short = fragment.parts[-1].kind == "unfinished"
        for cost, draft in options:
            readings.append(
                Placed(draft.document(document), fragment.cost + cost, fragment.words, goes_on=is_cut_short)
            )
    return readings


def _without_grammar(words: Words, document: Document, scope: Scope) -> list[Placed]:
    is_prose = document.language.is_prose or texts.text_around(document) == "comment"
    return texts.write_prose(words, document, scope) if is_prose else tokens.write_tokens(words, document)


def _taking_expressions(context: CursorContext) -> CursorContext:
    on_blank_line = context.draft.is_blank(context.draft.cursor)
    return context._replace(starts={"expression": EXPRESSION_COST} | context.starts) if on_blank_line else context


def _in_context(
    context: CursorContext,
    words: Words,
    document: Document,
    scope: Scope,
    progress: Progress | None,
) -> list[Placed]:
    draft, cursor = context.draft, context.draft.cursor
    if draft.mask[cursor : cursor + 1] and draft.mask[cursor] in _CLOSINGS.get(words, ""):
        return [Placed(draft.at(cursor + 1).document(document), weight("dictating.steps_over_bracket"), words)]
    said = words
    if context.follows_item and words[0] == "comma" and words[1:]:
        said, context = words[1:], context_at(draft.written(cursor, cursor, ",").document(document), scope)
    elif re.search(r"[^\d.\s]\.$", draft.mask[max(cursor - 2, 0) : cursor]):
        document = draft.written(cursor - 1, cursor, "").document(document)
        said, context = ("dot", *words), CursorContext(Draft.of(document), {"continuation": 0})
    readings = read_at(context, said, document, scope)
    if said is not words:
        return [placed._replace(words=words, progress=None) for placed in readings]
    if template := said_template(words, draft):
        cost, part = template
        if part.kind == "expression" or any(rule in context.starts for rule in WHOLE_LINES):
            filled = write_in_line(draft, part.text) if part.kind == "expression" else place(draft, part)[0][1]
            readings.append(with_slots(filled, document, progress)._replace(cost=cost, words=words))
    return readings


def _literal(words: Words, document: Document, as_code: list[Placed]) -> Placed:
    """The words as signs and text, which is the last resort unless they are nothing but signs and keywords."""
    text, draft = prose.write(words, "tight"), Draft.of(document).written(*document.selection, "")
    plain_words = re.findall(r"[^\W\d]\w*", text)
    if "space" in words or (set(plain_words) <= document.language.keywords and not re.search(r"\d", text)):
        cost = weight("dictating.signs") + (len(words) if plain_words and "space" not in words and as_code else 0)
    else:
        finished = (placed.cost + weight("dictating.literal_behind_code") for placed in as_code if not placed.goes_on)
        cost = min(finished, default=weight("dictating.literal") + weight("dictating.literal_word") * len(words))
    is_new_word = text[:1].isalnum() and document.selection.start == document.selection.end
    draft = write_in_line(draft, text) if is_new_word else draft.written(draft.cursor, draft.cursor, text)
    return Placed(draft.document(document), cost, words)


def _without_final_break(placed: Placed) -> Placed:
    return placed._replace(
        document=placed.document.with_text(placed.document.text.removesuffix("\n"), placed.document.selection)
    )


def _like_its_neighbours(placed: Placed, before: Document) -> Placed:
    """A word added to a list of capitalised strings is capitalised too."""
    opener = open_bracket(Draft.of(before), before.cursor)
    added = re.search(r"[\"']([a-z ]+)[\"']$", placed.document.text[before.cursor : placed.document.cursor])
    others = re.findall(r"[\"'](\w[\w ]*)[\"']", before.text[opener : before.cursor]) if opener is not None else []
    if not added or len(others) < 2 or not all(other[0].isupper() for other in others):
        return placed
    text = added[1].upper() if all(map(str.isupper, others)) else added[1].capitalize()
    start, end = (before.cursor + offset for offset in added.span(1))
    whole = placed.document.text[:start] + text + placed.document.text[end:]
    return Placed(
        placed.document.with_text(whole, placed.document.selection),
        placed.cost + weight("dictating.like_neighbours"),
        placed.words,
    )
