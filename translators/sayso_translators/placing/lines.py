"""Makes room for a statement, and writes code there in the file's style."""

import re

from sayso_translators.core.layout import DEFINITIONS
from sayso_translators.core.masking import IN_STRING
from sayso_translators.dictation.fragment import HOLE
from sayso_translators.placing.blocks import (
    Block,
    block_before,
    block_on_line,
    chain_of,
    end_of,
    has_body,
)
from sayso_translators.placing.brackets import (
    closer_of,
    open_brace,
    open_bracket,
    opens_block,
    statement_end,
    statement_start,
)
from sayso_translators.placing.draft import Draft

_LABEL = re.compile(r"(?:case\b.*|default\s*):$")


def opened(draft: Draft) -> Draft:
    """With the cursor on a blank line, indented, where a statement said now belongs."""
    cursor, line = draft.cursor, draft.line(draft.cursor)
    code = draft.code(cursor)
    if draft.is_blank(cursor):
        ends_file = line.start == len(draft.text)
        draft = draft.written(*line, _margin_of_blank(draft))
        return draft.replaced(draft.cursor, draft.cursor, draft.style.newline) if ends_file else draft
    if code and code == draft.language.empty_body:
        start = draft.code_after(line.start)
        return draft.written(start, start + len(code), "")
    if not draft.text[line.start : cursor].strip():
        is_clause = draft.layout.is_clause(draft.layout.kind_of(code))
        closes = code[:1] == "}" or (is_clause and draft.language.indented_blocks)
        if closes or (not is_clause and (not code or statement_start(draft, cursor) >= cursor)):
            return draft.line_above(cursor, draft.margin(cursor) + draft.style.indent * closes)
    return after_statement(draft) if code else _after_comment(draft)


def _after_comment(draft: Draft) -> Draft:
    """A comment above `else` is about that clause, so what follows it belongs in the clause's body."""
    below, margin = draft.code_after(draft.cursor), draft.margin(draft.cursor)
    block = block_on_line(draft, below + 1) if below < len(draft.mask) and draft.margin(below) == margin else None
    if block and draft.layout.is_clause(block.kind) and has_body(draft, block):
        return into(draft, block)
    draft = draft.line_below(draft.cursor, margin)
    return draft.written(*draft.line(draft.cursor), _margin_of_blank(draft))


def after_statement(draft: Draft) -> Draft:
    """With the cursor on a new line after the statement that it is in, or first in the body of a header."""
    cursor = draft.cursor
    if not draft.language.indented_blocks and (split := _split_one_line_block(draft)):
        return split
    if (block := block_on_line(draft, cursor)) and has_body(draft, block):
        return into(draft, block)
    if draft.char_before(cursor) == "}" and (block := block_before(draft, cursor)):
        return beyond(draft, block)
    if draft.char_before(cursor) == "{" and opens_block(draft, draft.code_before(cursor) - 1):
        return draft.line_below(cursor, draft.margin(cursor) + draft.style.indent)
    start = statement_start(draft, cursor)
    end = max(statement_end(draft, start), cursor)
    if draft.mask[end - 1] == "{" and (closer := closer_of(draft, end - 1)):
        end = closer
    return draft.line_below(end, draft.margin(start) + draft.style.indent * bool(_LABEL.match(draft.code(end))))


def into(draft: Draft, block: Block) -> Draft:
    """With the cursor on a new first line of a body, after its docstring."""
    if not draft.language.indented_blocks and (split := _split_one_line_block(draft.at(block.body))):
        return split
    first, margin = draft.code_after(block.body), block.margin + draft.style.indent
    if first < len(draft.mask) and len(draft.margin(first)) > len(block.margin):
        margin = draft.margin(first)
        if draft.code(first) == draft.language.empty_body:
            return opened(draft.at(first))
        if draft.mask[first] == IN_STRING and draft.language.indented_blocks:
            return draft.line_below(first, margin)
    below = draft.line(block.body).end + len(draft.style.newline)
    if below < len(draft.text) and draft.is_blank(below) and (draft.margin(below) or draft.char_after(below) == "}"):
        return draft.written(*draft.line(below), margin)
    return draft.line_below(block.body, margin)


def beyond(draft: Draft, block: Block) -> Draft:
    """With the cursor on a new line after a block and its clauses."""
    draft = without_spare_line(draft, block)
    chain = chain_of(draft, block)
    return draft.line_below(end_of(draft, chain[-1]), chain[0].margin)


def comment_line(draft: Draft) -> Draft:
    """With the cursor on a blank line for a comment: as for a statement, but above one that the cursor is inside."""
    cursor, code = draft.cursor, draft.code(draft.cursor)
    if code and (code == draft.language.empty_body or draft.mask[cursor : draft.line(cursor).end].strip()):
        return draft.line_above(cursor, draft.margin(cursor) + draft.style.indent * code.startswith("}"))
    if code.endswith(":") and (block := block_on_line(draft, cursor)):
        return draft.line_below(block.body, block.margin + draft.style.indent)
    return opened(draft)


def without_spare_line(draft: Draft, block: Block) -> Draft:
    """Takes away the blank line in a block that the cursor is about to leave."""
    spare = draft.cursor > block.body and draft.is_blank(draft.cursor) and draft.margin(draft.cursor)
    return draft.without_line(draft.cursor) if spare else draft


def write(draft: Draft, code: str, margin: str | None = None) -> Draft:
    """Puts code at the cursor, which ends in the code's first hole or else after it."""
    text = laid_out(code, draft, draft.margin(draft.cursor) if margin is None else margin)
    filled = re.sub(rf"(?<=[\r\n])([ \t]*{HOLE})(?=[\r\n]|$)", rf"\1{draft.language.empty_body}", text)
    start, hole = draft.cursor, filled.find(HOLE)
    draft = draft.written(start, start, filled.replace(HOLE, ""))
    return draft.at(start + hole) if hole >= 0 else draft


def write_statement(draft: Draft, code: str, is_definition: bool = False) -> Draft:
    """Fills the blank line at the cursor, with blank lines around a definition and no `pass` left over."""
    draft = _without_placeholder(draft)
    margin, below = draft.margin(draft.cursor), draft.code_after(draft.cursor)
    gap = 1 if margin else draft.layout.top_level_gap
    if draft.language.indented_blocks and code.endswith(f":\n\t{HOLE}") and len(draft.margin(below)) > len(margin):
        code = code.removesuffix(f"\n\t{HOLE}") if below < len(draft.mask) else code  # Its body is there already.
    elif not code.startswith(("@", "/*")) and (is_definition or _starts_definition(draft, below)):
        draft = _spaced_below(draft, gap)
    if is_definition or ((earlier := block_before(draft, draft.cursor)) and earlier.kind in DEFINITIONS):
        draft = _spaced_above(draft, gap)
    return write(draft, code)


def laid_out(code: str, draft: Draft, margin: str) -> str:
    style, terminator = draft.style, draft.language.terminator
    if style.clause_on_own_line or style.brace_on_own_line:
        code = re.sub(r"(?m)^(\t*)\} (?=else|catch|finally)", r"\1}\n\1", code)
    if style.brace_on_own_line:
        code = re.sub(r"(?m)^(\t*)(.*[^>=\]]) \{$", r"\1\2\n\1{", code)
    if terminator and not style.terminated:
        code = re.sub(rf"(?m){re.escape(terminator)}$", "", code)
    first, *rest = code.split("\n")
    indented = (
        re.sub(r"^\t*", lambda tabs: margin + style.indent * len(tabs[0]), line) if line else "" for line in rest
    )
    return style.newline.join([first, *indented])


def _starts_definition(draft: Draft, offset: int) -> bool:
    code = draft.code(offset)
    is_sibling = draft.margin(offset) == draft.margin(draft.cursor)
    return is_sibling and code.endswith((":", "{")) and draft.layout.kind_of(code) in DEFINITIONS


def _margin_of_blank(draft: Draft) -> str:
    """The line's own indentation, unless a statement cannot stand there."""
    own, above = draft.margin(draft.cursor), draft.code_before(draft.cursor)
    if not above or open_bracket(draft, draft.cursor) is not None:
        return own
    below = draft.code_after(draft.cursor)
    following = draft.margin(below) if below < len(draft.mask) else ""
    if opens_block(draft, above - 1):
        header = draft.margin(statement_start(draft, above - 1))
        if len(following) > len(header):
            return following if draft.language.indented_blocks else own or following
        return own if len(own) > len(header) else header + draft.style.indent
    if draft.language.indented_blocks:
        return min(own or following, draft.margin(statement_start(draft, above)), key=len)
    if own:
        return own
    inside = open_brace(draft, draft.cursor)
    return "" if inside is None else draft.margin(statement_start(draft, inside)) + draft.style.indent


def _split_one_line_block(draft: Draft) -> Draft | None:
    """Spreads `{ … }` around the cursor over several lines, with a blank one for the cursor."""
    line = draft.line(draft.cursor)
    opener = open_brace(draft, draft.cursor) if "{" in draft.mask[line.start : draft.cursor] else None
    closer = closer_of(draft, opener) if opener is not None and opens_block(draft, opener) else None
    if opener is None or closer is None or opener < line.start or closer > line.end:
        return None
    margin, newline = draft.margin(opener), draft.style.newline
    inner, held = newline + margin + draft.style.indent, draft.text[opener + 1 : closer].strip()
    draft = draft.written(opener + 1, closer, inner + held + inner if held else inner)
    return draft.replaced(draft.cursor, draft.cursor, newline + margin)


def _without_placeholder(draft: Draft) -> Draft:
    """Takes away a `pass` that is all the code of the cursor's block."""
    placeholder, margin = draft.language.empty_body, draft.margin(draft.cursor)
    for offset in (draft.code_after(draft.cursor), draft.code_before(draft.cursor)) if placeholder else ():
        line = draft.line(offset)
        if draft.text[slice(*line)].rstrip() == margin + placeholder and draft.char_before(line.start) == ":":
            return draft.without_line(offset)
    return draft


def _spaced_above(draft: Draft, gap: int) -> Draft:
    start = draft.line(draft.cursor).start
    above = len(draft.text[:start].rstrip())
    if not above or draft.code(above)[:1] in ("", "@") or draft.char_before(start) in ":{":
        return draft
    missing = gap + 1 - draft.mask.count("\n", above, start)
    return draft.replaced(start, start, draft.style.newline * missing).at(
        draft.cursor + len(draft.style.newline * missing)
    )


def _spaced_below(draft: Draft, gap: int) -> Draft:
    below = len(draft.text) - len(draft.text[draft.cursor :].lstrip())
    if below == len(draft.text) or draft.text[below] == "}":
        return draft
    end = draft.line(draft.cursor).end
    return draft.replaced(end, end, draft.style.newline * (gap + 1 - draft.mask.count("\n", end, below)))
