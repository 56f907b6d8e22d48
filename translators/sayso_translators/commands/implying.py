"""Finds what a change is to replace, when its words only imply that: "the timeout" may be the timeout's value."""

from dataclasses import replace
from typing import NamedTuple

from sayso_translators.commands import syntax
from sayso_translators.commands.nearness import block_at_cursor, overlap, ranked
from sayso_translators.commands.new_values import LITERALS, NewValue, alike, new_value, sort_of_text
from sayso_translators.commands.parts import PARTS
from sayso_translators.commands.pointing import PRONOUNS, is_dictating
from sayso_translators.commands.step import NotNow, Step
from sayso_translators.commands.targets import candidates, literally, span_of, stretch
from sayso_translators.commands.values import Target
from sayso_translators.commands.wholes import whole_of
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation.locating import TIER, matches
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.lines import full_lines
from sayso_translators.structure.plain import any_things
from sayso_translators.structure.statements import node_at

_SETTING = ("set", "value")
_NAMED_KINDS = ("phrase", "word", "variable", "parameter", "argument", "property", "entry", "attribute", "key")


class Replacement(NamedTuple):
    cost: float
    span: Span
    value: NewValue


def replacements(target: Target, value: NewValue, implies: str, step: Step) -> list[Replacement]:
    """Best first. `implies` is the rule's option: empty if the verb takes its target at its word."""
    first = stretch(literally(target), step)[0]
    document = step.document
    if target.edge or target.until:
        return [Replacement(0, span_of(stretch(target, step)), value)]
    if target.kind in PRONOUNS and first.kind != "selection":
        if implies == "like":
            if not (similar := _similar_names(value, step)):
                raise NotNow
            return _ranked(similar, value, step)
        return _at_cursor(first, value, implies, step) or [Replacement(0, first.span, value)]
    is_keyword = first.kind == "modifier" or target == Target("variable")  # "The var" may be that keyword.
    line = document.line_at(first.start)
    if is_keyword and value.words and (rivals := _rival_keywords(value.words[0], document, line)):
        return _ranked(rivals, value, step)
    shared = target.name[-1:] == value.words[-1:] and min(len(target.name), len(value.words)) > 1
    if shared and (operator := new_value(value.words[:-1], "", document.language)).sign:
        # "is none" for "is not none" changes only the operator.
        return replacements(Target("phrase", target.name[:-1], within=target), operator, implies, step)
    if repeated := _with_neighbours(target, value, step):
        return repeated
    found = candidates(literally(target), step)
    plain = [Replacement(cost, _core(document, things, value), value) for cost, things in found]
    is_same_sort = sort_of_text(document.text[slice(*plain[0].span)]) == value.sort != "name"
    if is_same_sort or not (target.name or implies):
        return plain
    implied = _of_names(target, value, implies, step) or _inside(first, value, implies, step)
    needs_a_value = implies == "value" or ((value.sign or implies == "set") and value.sort != "name")
    if not implied and needs_a_value and first.kind == "phrase":
        raise CommandError(f'"{" ".join(target.name)}" has nothing that could become "{" ".join(value.words)}".')
    return [option._replace(cost=option.cost + found[0].cost + weight("change.implied")) for option in implied] or plain


def _ranked(found: list[Thing], value: NewValue, step: Step) -> list[Replacement]:
    options = ranked([(0, thing) for thing in dict.fromkeys(found)], step.document, step.situation)
    return [Replacement(cost - options[0].cost, span_of(things), value) for cost, things in options]


def _at_cursor(word: Thing, value: NewValue, implies: str, step: Step) -> list[Replacement]:
    """ "That" is the nearest thing that could take the value."""
    document = step.document
    line = word.span if word.kind == "written" else document.line_at(document.cursor)
    if value.sort == "type" and (declared := syntax.type_of(document, word.span)):
        return [Replacement(0, Span(*declared.byte_range), value)]
    if implies == "literal":
        literals = [thing for kind in ("string", "number") for thing in any_things(document, kind, line)]
        touched = [thing for thing in literals if thing.start <= document.cursor <= thing.end]
        if not touched or not (value.sort == "name" or "dot" in value.words):
            raise NotNow
        return [Replacement(0, touched[0].span, value)]
    if len(value.words) == 1 and (rivals := _rival_keywords(value.words[0], document, line)):
        return _ranked(rivals, value, step)
    if value.sort not in ("name", "code"):
        regions = (line, block_at_cursor(document)) if implies and implies != "operator" else (line,)
        if found := next(filter(None, (alike(value, document, region) for region in regions)), None):
            return _ranked(found, value, step)
    if implies and (strings := around(document, "string", document.cursor)):
        return [Replacement(0, strings[0].span, value)]
    if implies and value.sort in LITERALS and (values := _values_in(line, document)):
        return _ranked(values, value, step)
    if found_comparison := _comparison(value, step):
        return found_comparison
    if implies and value.sort == "code" and "dot" not in value.words:
        callees = callees_on_line(document)  # "Equals ignore case" is a name beside a call of `equals`.
        if kin := [one for one in callees if parts_of(document.text[one.start : one.end])[:1] == value.words[:1]]:
            return _ranked(kin, value, step)
    if implies == "be" and value.sort == "code" and word.kind == "line" and (values := _values_in(line, document)):
        return _ranked(values, value, step)
    if (implies or word.kind == "line") and value.sort == "name" and (similar := _similar_names(value, step)):
        return _ranked(similar, value, step)
    if implies == "be" and word.kind == "line" and value.sort == "name" and len(value.words) == 1:
        options = _ranked(callees_on_line(document), value, step)
        if options:
            return [option._replace(cost=option.cost + weight("change.unsaid_callee")) for option in options]
    if implies and word.kind == "line":
        raise CommandError(f'Say what should become "{" ".join(value.words)}".')
    return []


def _values_in(line: Span, document: Document) -> list[Thing]:
    return [thing for thing in things(document, "value", line) if overlap(thing.span, line)]


def callees_on_line(document: Document) -> list[Thing]:
    """The names of what the cursor's line calls."""
    line = document.line_at(document.cursor)
    names = (call.name for call in things(document, "call", line) if call.name)
    return [Thing("phrase", *name) for name in names if line.start <= name.start < line.end]


def _similar_names(value: NewValue, step: Step) -> list[Thing]:
    """The names on the cursor's line that begin or end as the new one does: "use tree map" beside a `HashMap`."""
    document = step.document
    line, ends = document.line_at(document.cursor), (value.words[0], value.words[-1])
    parts = ((word, parts_of(document.text[word.start : word.end])) for word in any_things(document, "word", line))
    similar = [(len(own), word) for word, own in parts if own and (own[0] == ends[0] or own[-1] == ends[1])]
    if not similar or len(value.words) < 2:
        return []
    closest = min(abs(size - len(value.words)) for size, _ in similar)
    return [word for size, word in similar if abs(size - len(value.words)) == closest]


def _comparison(value: NewValue, step: Step) -> list[Replacement]:
    """A value like "less than ten" takes the place of a comparison's sign and its right side."""
    document = step.document
    openings = (new_value(value.words[:size], "", document.language) for size in range(2, len(value.words)))
    if not any(opening.sort == "comparison" for opening in openings):
        return []
    signs = (sign.node for sign in alike(NewValue((), "comparison"), document, document.line_at(document.cursor)))
    ends = [Thing("phrase", sign.start_byte, sign.parent.end_byte) for sign in signs if sign and sign.parent]
    return _ranked(ends, value, step)


def _rival_keywords(keyword: str, document: Document, line: Span) -> list[Thing]:
    """The keywords that another could take the place of, as "const" can of "let"."""
    rivals = {word for family in phrase_list("changes.rival_keywords") if keyword in family for word in family}
    for region in (line, block_at_cursor(document)) if rivals else ():
        words = (word for word in any_things(document, "word", region) if overlap(word.span, region))
        if found := [word for word in words if document.text[word.start : word.end] in rivals - {keyword}]:
            return found
    return []


def _with_neighbours(target: Target, value: NewValue, step: Step) -> list[Replacement]:
    """The new words may repeat what stands beside the old: "return one instead of zero"."""
    document, words = step.document, value.words
    if target.kind != "phrase" or len(words) < 2 or value.sign or target.index:
        return []
    if value.sort == "name" and not word_list("changes.glue_in_names").isdisjoint(words[1:-1]):
        return []  # "Find by id" is one name, even before `(id)`.
    old = {span_of(things): cost for cost, things in candidates(literally(target), step)}
    for size in range(min(len(words) - 1, 3), 0, -1):
        for both, new in ((words[:size] + target.name, words[size:]), (target.name + words[-size:], words[:-size])):
            if both[: len(target.name) + 1] == target.name[:1] + target.name:
                continue
            held = [match.span for match in matches(both, document) if match.cost < 2 * TIER]
            spans = [span for span in old if any(_is_end_of(span, wider) for wider in held)]
            if spans:
                hint = "text" if value.sort == "text" else ""
                return [Replacement(min(old.values()), spans[0], new_value(new, hint, document.language))]
    return []


def _is_end_of(span: Span, wider: Span) -> bool:
    return (span.start == wider.start and span.end < wider.end) or (wider.start < span.start and span.end == wider.end)


def _core(document: Document, found: list[Thing], value: NewValue) -> Span:
    """Of a statement, only the keyword changes if the new value is one: "turn this if into a while"."""
    first, keywords = found[0], document.language.keywords
    keyword = document.text[first.start : first.end].partition(" ")[0].rstrip("(;:")
    if first.node and keyword in keywords and len(value.words) == 1 and value.words[0] in keywords:
        is_statement = syntax.statement_at(document, first.span) is not None and value.sort == "name"
        return Span(first.start, first.start + len(keyword)) if is_statement else span_of(found)
    if first.kind == "catch" and (caught := PARTS["caught_type"](document.selecting(first.start))):
        return caught.span if value.words[0] not in keywords else span_of(found)
    return span_of(found)


def _of_names(target: Target, value: NewValue, implies: str, step: Step) -> list[Replacement]:
    """The value or the type that is written beside some use of the name."""
    document = step.document
    found = [things[0] for _, things in candidates(literally(target), step)]
    if found[0].kind not in _NAMED_KINDS and not found[0].kind.endswith(_NAMED_KINDS):
        found = found[:1] if value.sort == "type" else []
    elif implies or target.definite:
        definitions = candidates(replace(target, kind="definition"), step) if target.name else []
        # A keyword argument of the same name is no variable.
        uses = [] if target.kind == "variable" and definitions else found
        found = [*uses, *(things[0] for _, things in definitions)]
    else:
        found = found[:1]
    names = [syntax.name_in(document, thing) for thing in found]
    values = (node for name in names if (node := syntax.value_of(document, name)))
    if value.sort == "type":
        nodes = [node for name in names if (node := syntax.type_of(document, name))]
        collections = dialect_of(document.language).collections  # "Names should be a set" changes a list's brackets.
        nodes = nodes or [node for node in values if {node.type, *value.words} <= collections.keys()]
    else:
        nodes = [node for node in values if _takes(document.source(node), value, implies, bool(target.definite))]
    options = _ranked([syntax.thing_of("value", node) for node in nodes], value, step)
    line = document.line_at(document.cursor)
    is_here = bool(names) and overlap(names[0], line)
    is_unset = is_here and not syntax.value_of(document, names[0]) and syntax.declaration_of(document, names[0])
    extra = weight("change.value_elsewhere") * bool(is_unset and value.sort != "type")
    extra += weight("change.value_here") * bool(
        options and overlap(options[0].span, line) and not is_dictating(step.situation)
    )
    return [option._replace(cost=option.cost + extra) for option in options]


def _takes(old: str, value: NewValue, implies: str, definite: bool) -> bool:
    """Whether the request is about a name's value, and not about the name."""
    if value.sort in LITERALS or implies in _SETTING:
        return not value.sign
    return (value.sort == "code" or sort_of_text(old) == "text") and (definite or implies == "be")


def _inside(thing: Thing, value: NewValue, implies: str, step: Step) -> list[Replacement]:
    """A thing of the value's sort in what was named: "bump the sleep to five", "start the loop at one"."""
    document = step.document
    whole = whole_of(document, thing) if thing.kind == "phrase" else thing
    if value.sort == "name" and implies in _SETTING and document.text.startswith(".", thing.end):
        member = node_at(document, Span(thing.end + 1, thing.end + 2))
        return [Replacement(0, Span(*member.byte_range), value)] if member else []
    if value.sort in ("name", "code", "type") or not (implies or value.sign or value.sort == "text"):
        return []
    first_line = Span(whole.start, min(whole.end, document.line_at(whole.start).end))
    regions = (first_line, whole.span, full_lines(document, thing.span))
    found = next(filter(None, (alike(value, document, region) for region in regions)), [])
    return _ranked(found[:1] if whole.kind in ("for", "loop") else found, value, step)
