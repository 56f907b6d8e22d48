"""Decides what can be said at the cursor, and puts a reading of it there."""

import re
from typing import NamedTuple

from sayso_translators.core.document import Document
from sayso_translators.core.layout import CLASSES
from sayso_translators.dictation.fragment import HOLE, WHOLE_LINES, Fragment
from sayso_translators.names.scope import Scope
from sayso_translators.placing.brackets import closer_of, open_bracket, opens_block, statement_end, statement_start
from sayso_translators.placing.clauses import Options
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.imports import is_import
from sayso_translators.placing.lines import write
from sayso_translators.placing.statements import DEFINING, function_starting, place_parts
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.structure.lists import SEPARATOR

ITEMS = ("argument", "parameter", "entry", "expression")
UNLIKELY = weight("placing.unfit_for_the_spot")
FOR_A_NAME = weight("placing.expression_for_name")

_LAST_TOKEN = re.compile(r"(?:\w+|\+\+|--|->|[\w>\]]>|\S)$")
_OPERATORS = frozenset([*"-+*/%=<>&|^~!?:,;([{@", "->"])
_DECLARES = re.compile(r"([\w>\]]+)\s+\w+(?:\[.*\])?\s*$")
_WANTS_SPACE = re.compile(r"(?:[\w,;\"')\]}]|\S:|\s[-+*/%=<>&|^!?:]+)$")
_WANTS_SPACE_IN_FORM = re.compile(r"[^\s(\['`]$")
_IN_SLICE = re.compile(r"\[\w*:$")
_WORD_REST = re.compile(r"\w*")
_IDENTIFIER = re.compile(r"[^\W\d]\w*")


class CursorContext(NamedTuple):
    draft: Draft
    """Without what was selected."""
    starts: dict[str, float]
    """The grammar's start rules that fit, with their costs."""
    in_line: bool = False
    """Whether even a statement goes at the cursor, as in the header of a `for`."""
    follows_item: bool = False
    name_style: str = ""
    """The style that a new name takes here, if not a variable's."""


def context_at(document: Document, scope: Scope) -> CursorContext:
    start, end = document.selection
    draft, old = Draft.of(document), document.text[start:end]
    if old:
        draft = _without(draft, start, end)
    elif document.text[start - 1 : start].isalnum() and (rest := _WORD_REST.match(draft.mask, start)):
        draft = draft.at(rest.end())
    context = _context(draft, scope)
    if context.name_style or not _IDENTIFIER.fullmatch(old) or old in document.language.keywords:
        return context
    style = style_of_name(old)
    starts = context.starts | {"name": weight("placing.name_alone"), "type": 0 if style == "pascal" else UNLIKELY}
    starts["expression"] = min(starts.get("expression", FOR_A_NAME), FOR_A_NAME)
    return context._replace(starts=starts, name_style="" if style == "flat" or len(old) == 1 else style)


def put(context: CursorContext, fragment: Fragment, scope: Scope) -> Options:
    """The drafts with a fragment in place; none if it does not fit after all."""
    draft, first = context.draft, fragment.parts[0]
    text = "".join(part.text for part in fragment.parts)
    if fragment.start in WHOLE_LINES and not context.in_line:
        return place_parts(draft, fragment.parts)
    if context.in_line and not draft.layout.has_commas:
        return _in_form(draft, fragment)
    if fragment.start in WHOLE_LINES:
        if len(fragment.parts) > 1 or "\n" in text or first.kind == "end":
            return []
        text = text.removesuffix(draft.language.terminator)
    if fragment.start == "continuation":
        draft = draft.written(draft.cursor - 1, draft.cursor, "") if draft.text[draft.cursor - 1] == " " else draft
        return [(0, continued(draft, text))]
    if context.name_style and _IDENTIFIER.fullmatch(text) and not _is_known(text, draft, scope, context.name_style):
        text = styled(parts_of(text), context.name_style)
    is_item = context.follows_item or (draft.char_before(draft.cursor) in "([{," and not context.in_line)
    if is_item and fragment.start in ITEMS and open_bracket(draft, draft.cursor) is not None:
        return [(0, _as_item(draft, text, context.follows_item))]
    return [(0, write_in_line(draft, text))]


def _in_form(draft: Draft, fragment: Fragment) -> Options:
    """Where all code is nested brackets, a definition follows the outermost form and the rest goes at the cursor."""
    if fragment.parts[0].kind in DEFINING:
        return place_parts(draft.at(statement_end(draft, statement_start(draft, draft.cursor))), fragment.parts)
    if any(part.kind in ("end", "comment") for part in fragment.parts):
        return []
    return [(0, write_in_line(draft, " ".join(part.text for part in fragment.parts)))]


def _as_item(draft: Draft, code: str, follows_item: bool) -> Draft:
    """Writes an item between brackets, with the commas that it needs, on its own line if the one before has one."""
    if follows_item:
        end = draft.code_before(draft.cursor)
        draft = draft.replaced(end, end, SEPARATOR).at(draft.cursor + len(SEPARATOR))
    line = draft.line(draft.cursor)
    before, after = draft.mask[line.start : draft.cursor].strip(), draft.mask[draft.cursor : line.end].strip()
    opener = open_bracket(draft, draft.cursor) or 0
    own_line = opener < line.start and not after and before.endswith(SEPARATOR)
    if own_line:
        draft = draft.line_below(draft.cursor, draft.margin(draft.cursor))
    item_follows = re.compile(r"\s*(?!(for|in|if|else)\b)[\w\0]").match(draft.mask, draft.cursor)
    if (item_follows and closer_of(draft, opener) is not None) or (own_line and not follows_item):
        touching = not draft.text[draft.cursor : draft.cursor + 1].isspace()
        draft = draft.replaced(draft.cursor, draft.cursor, SEPARATOR + " " * touching)
    return write_in_line(draft, code)


def write_in_line(draft: Draft, code: str) -> Draft:
    """Puts code at the cursor, with a space on either side if it needs one."""
    before = draft.text[draft.line(draft.cursor).start : draft.cursor]
    after = draft.text[draft.cursor : draft.cursor + 1]
    wants_space = _WANTS_SPACE if draft.layout.has_commas else _WANTS_SPACE_IN_FORM
    space = " " if wants_space.search(before) and not _IN_SLICE.search(before) and code[:1] not in " ,.)]" else ""
    return write(draft, space + code + (" " if after.isalnum() and code[-1:] not in " (" else ""))


def continued(draft: Draft, code: str) -> Draft:
    """Goes on with the code before the cursor, inside its terminator or the end of its header."""
    end = draft.code_before(draft.cursor)
    closed = draft.mask[end - 1] == draft.language.terminator or opens_block(draft, end - 1)
    point = draft.code_before(end - 1) if closed else end
    if closed and draft.mask[end - 1] == "{" and draft.mask[point - 1] == ")":
        point -= 1
    placed = write(draft.at(point), code)
    stays_inside = not closed or HOLE in code or code.endswith(" ")
    return placed if stays_inside else placed.at(placed.cursor + end - point)


def item_rules(draft: Draft, opener: int) -> dict[str, float]:
    """The start rules for what stands between a pair of brackets."""
    before = draft.mask[draft.line(opener).start : opener].rstrip()
    if not draft.layout.has_commas:
        return {"expression": 0}
    if draft.mask[opener] == "{":
        closer = closer_of(draft, opener) or len(draft.mask)
        inside = draft.mask[opener + 1 : closer].strip()
        return (
            {"entry": 0, "expression": UNLIKELY}
            if ":" in inside or not inside
            else {"expression": 0, "entry": weight("placing.entry_in_set")}
        )
    last = _LAST_TOKEN.search(before[-40:])
    if draft.mask[opener] == "[" or not last or last[0] in _OPERATORS:
        return {"expression": 0}
    declares = _DECLARES.search(before[-120:])
    expression_follows = draft.layout.after["expression"]
    if last[0] == "catch" or (declares and declares[1] not in (*expression_follows, "new", "class")):
        return {"expression" if last[0] in expression_follows else "parameter": 0}
    return {"expression" if last[0] in (*expression_follows, "switch") else "argument": 0}


def _context(draft: Draft, scope: Scope) -> CursorContext:
    cursor, line = draft.cursor, draft.line(draft.cursor)
    before, after = draft.mask[line.start : cursor].strip(), draft.mask[cursor : line.end].strip()
    if (opener := open_bracket(draft, cursor)) is not None:
        return _bracketed(draft, opener, scope)
    lines = _whole_lines(draft, scope)
    if not before:
        if after[:1] in ("", "}") or after == draft.language.empty_body:
            return lines
        leading = {"modifiers": 0} if draft.layout.kind_of(after) or scope.in_class_body else {}
        if after[0] in "=.([+-*/<>":
            return CursorContext(draft, {"expression": 0})
        if function_starting(draft):
            return lines._replace(starts={"statements": 0, "members": weight("placing.member_at_function")} | leading)
        return lines._replace(starts=lines.starts | leading)
    end = draft.code_before(cursor)
    ended = draft.mask[end - 1] == draft.language.terminator or opens_block(draft, end - 1)
    if ended or draft.mask[end - 1] == "}" or before == draft.language.empty_body or before.startswith("@"):
        goes_on = ended or before[-1] != "}" or draft.language.indented_blocks
        return lines._replace(
            starts=lines.starts | ({"continuation": weight("placing.continues_finished_statement")} if goes_on else {})
        )
    if expected := _expected(draft, {"expression": 0}):
        if after.startswith("=") or before.endswith(":"):
            return expected._replace(starts=expected.starts | {"type": 0})
        return expected
    starts = {rule: cost + (UNLIKELY if after.strip(";:{ ") else 0) for rule, cost in lines.starts.items()}
    names = (
        {"name": weight("placing.name_alone")}
        if draft.text[cursor - 1] == " " and _IDENTIFIER.fullmatch(before.split()[-1])
        else {}
    )
    return lines._replace(starts=starts | names | {"continuation": 0}, follows_item=is_import(before))


def _whole_lines(draft: Draft, scope: Scope) -> CursorContext:
    # A function said at the end of a method is the next method. On a blank line it is a nested one.
    next_method = draft.layout.nested_functions and scope.enclosing_class and not draft.is_blank(draft.cursor)
    if not (draft.layout.nested_functions or scope.enclosing_class or scope.enclosing_function):
        return CursorContext(draft, {"statements": 0, "members": 0})
    return CursorContext(draft, {"members" if scope.in_class_body or next_method else "statements": 0})


def _bracketed(draft: Draft, opener: int, scope: Scope) -> CursorContext:
    if not draft.layout.has_commas:
        return CursorContext(draft, {"expression": 0, "statements": weight("placing.statement_in_form")}, in_line=True)
    items = item_rules(draft, opener)
    keyword = draft.mask[draft.line(opener).start : opener].split()[-1:]
    last = draft.char_before(draft.cursor)
    if keyword in (["for"], ["try"]) and draft.language.terminator and last in ("(", draft.language.terminator):
        is_condition = draft.mask.count(draft.language.terminator, opener, draft.cursor) == 1 and keyword == ["for"]
        return CursorContext(draft, {"expression" if is_condition else "statements": 0}, in_line=True)
    if last in "([{,":
        return CursorContext(draft, items)
    annotates = "parameter" in items and last == ":"
    if expected := _expected(draft, {"type" if annotates else "expression": 0}):
        return expected
    lines = _whole_lines(draft, scope)
    starts = {rule: cost + weight("placing.statement_in_brackets") for rule, cost in lines.starts.items()}
    separated = keyword not in (["if"], ["while"], ["for"], ["switch"])
    starts |= {rule: cost + weight("placing.further_item") for rule, cost in items.items() if separated}
    return lines._replace(starts=starts | {"continuation": 0}, follows_item=separated)


def _expected(draft: Draft, after_operator: dict[str, float]) -> CursorContext | None:
    """The context after a token that something must follow."""
    end = draft.code_before(draft.cursor)
    token = _LAST_TOKEN.search(draft.mask[max(end - 40, 0) : end])
    if not token:
        return None
    if token[0] in _OPERATORS:
        returns = token[0] == "->" and draft.layout.attachments.get("return_type", "").startswith(" ->")
        return CursorContext(draft, {"type": 0} if returns else after_operator)
    rule = next((rule for rule, tokens in draft.layout.after.items() if token[0] in tokens), None)
    if rule is None:
        return None
    start = statement_start(draft, end)
    names_class = rule == "name" and draft.layout.kind_of(draft.mask[start:end] + " x") in CLASSES
    style = draft.language.naming.get("class", "") if names_class else ""
    starts: dict[str, float] = {rule: 0}
    if re.fullmatch(draft.layout.jump, draft.mask[start:end]):
        starts["statements"] = UNLIKELY
    return CursorContext(draft, starts, name_style=style)


def _without(draft: Draft, start: int, end: int) -> Draft:
    """Takes out a selection. Whole lines leave one blank line, and a statement takes its terminator along."""
    chosen = draft.text[start:end]
    if chosen.strip():
        start, end = end - len(chosen.lstrip()), start + len(chosen.rstrip())
    rest = draft.mask[end : draft.line(end).end]
    if rest.strip() == draft.language.terminator and not draft.mask[draft.line(start).start : start].strip():
        end += len(rest.rstrip())
    return draft.written(start, end, "")


def _is_known(name: str, draft: Draft, scope: Scope, style: str) -> bool:
    if style == "pascal" and name.islower():
        return False
    return bool(scope.lookup(name) or re.search(rf"\b{name}\b", draft.text))
