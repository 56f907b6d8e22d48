"""Adds parents, types, modifiers and the like to what is already written."""

import re
from collections.abc import Iterable

from sayso_translators import structure
from sayso_translators.core.document import Document, Span
from sayso_translators.core.layout import CLASSES
from sayso_translators.names.definitions import RECEIVERS
from sayso_translators.placing.brackets import closer_of, statement_end, statement_start
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import write
from sayso_translators.placing.progress import Words
from sayso_translators.structure import Thing
from sayso_translators.structure.nearby import likeliest

ATTACHMENTS = {
    **dict.fromkeys(("parent", "implements", "throws", "type_parameter", "type", "return_type", "caught"), "type"),
    **dict.fromkeys(("return_value", "default"), "expression"),
}
"""The kinds of attachment, with the grammar's start rule for each."""

REACH = 30

_OWNERS = {"parent": CLASSES, "implements": CLASSES, "type_parameter": CLASSES, "throws": ("function",)}
_CAUGHT = re.compile(r"(\w++\s*)\(?([A-Za-z_][\w.]*(?:\s*[,|]\s*[\w.]+)*)(?:,?\)|(?=[ :]))")


def nearest_of(document: Document, kinds: Iterable[str]) -> Thing | None:
    """None if all are off the screen, as far as that can be told from their distance."""
    found = [thing for kind in kinds if (thing := structure.nearest(document, kind, document.cursor))]
    found = [thing for thing in found if _lines_away(document, thing) <= REACH]
    # A member's owner is its whole class, which must not make it seem as near as the class itself.
    return likeliest(document, [thing._replace(owner_node=None) for thing in found], document.cursor) if found else None


def _lines_away(document: Document, thing: Thing) -> int:
    first, last = map(document.line_number, thing.owner or thing.extent)
    here = document.line_number(document.cursor)
    return max(first - here, here - last)


def attach(kind: str, text: str, document: Document) -> Document:
    draft = Draft.of(document)
    if kind == "return_value":
        return _with_return_value(draft, document, text).document(document)
    if kind == "caught":
        return _with_caught(draft, document, text).document(document)
    if kind in ("default", "optional"):
        return _with_default(draft, document, kind, text).document(document)
    if kind in ("type", "return_type"):
        return _with_type(draft, document, kind, text).document(document)
    owner = _required(document, _OWNERS[kind], kind)
    if kind == "implements" and (owner.kind == "interface" or kind not in structure.kinds_of(document.language)):
        kind = "parent"
    header, form = _header(draft, owner), draft.layout.attachments[kind]
    others = _in_header(document, kind, header)
    if others and kind == "parent" and owner.kind == "class" and "extends" in form:
        raise NoPlaceError("The class has a parent already.")
    if others:
        plain = [other for other in others if "=" not in document.text[other.start : other.end]]
        if not plain:
            return draft.written(others[0].start, others[0].start, text + ", ").document(document)
        return draft.written(plain[-1].end, plain[-1].end, ", " + text).document(document)
    point = owner.name.end if owner.name and kind in ("parent", "type_parameter") else header.end
    if kind == "parent" and (generics := _in_header(document, "type_parameter", header)):
        point = draft.code_after(generics[-1].end) + 1
    end = point + 2 * (form == "({})" and draft.text.startswith("()", point))
    return draft.written(point, end, form.format(text)).document(document)


def add_modifiers(modifiers: Words, document: Document, owner: Thing | None = None) -> Document:
    """Each goes in its customary place, and replaces one that it excludes."""
    draft = Draft.of(document)
    start = _header(draft, owner or _taking(modifiers, draft, document)).start
    groups = {modifier: place for place, group in enumerate(draft.layout.modifiers) for modifier in group}
    written = re.compile(rf"((?:@\S+ +)*)((?:(?:{'|'.join(groups)}) +)*)").match(draft.mask, start)
    assert written
    chosen = {groups.get(modifier, modifier): modifier for modifier in (*written[2].split(), *modifiers)}
    text = "".join(chosen[place] + " " for place in sorted(chosen))
    return draft.replaced(*written.span(2), text).document(document)


def with_role(role: str, document: Document) -> Document:
    """Makes the method at the cursor static, a property or the like, where a decorator does that."""
    draft, method = Draft.of(document), _required(document, ["method"], "decorator")
    if role not in draft.layout.roles:
        raise NoPlaceError(f"This language has no decorator for a {role} method.")
    (decorator, receiver), header = draft.layout.roles[role], _header(draft, method)
    if decorator in draft.mask[method.start : header.start]:
        raise NoPlaceError(f"It has {decorator} already.")
    first = re.compile(rf"(?<=\()\s*({'|'.join(RECEIVERS)})\b(?:,\s*)?").search(draft.mask, *header)
    if first and first[1] != receiver:
        if re.search(rf"\b{first[1]}\b", draft.text[header.end : method.end]):
            raise NoPlaceError(f"The method uses {first[1]}, which it would lose.")
        draft = draft.replaced(*first.span(1 if receiver else 0), receiver)
    return write(draft.line_above(header.start, draft.margin(header.start)), decorator).document(document)


def _taking(modifiers: Words, draft: Draft, document: Document) -> Thing:
    if "export" in modifiers:
        return _required(document, ["top_level_statement"], "modifier")
    kinds = ["function"] if draft.layout.nested_functions else ["function", "property", *CLASSES]
    is_local = set(modifiers) <= set(draft.layout.local_modifiers)
    if modifiers == ("async",):
        kinds = ["function"]
    return _required(document, [*kinds, "declaration"] if is_local else kinds, "modifier")


def _with_caught(draft: Draft, document: Document, text: str) -> Draft:
    """One more exception for the nearest clause that catches some."""
    caught = _CAUGHT.match(draft.mask, _required(document, ["catch"], "further exception").start)
    if not caught:
        raise NoPlaceError("That clause catches every exception already.")
    if not draft.language.indented_blocks:
        return draft.written(caught.end(2), caught.end(2), f" | {text}")
    return draft.written(caught.end(1), caught.end(), f"({caught[2]}, {text})")


def _with_default(draft: Draft, document: Document, kind: str, text: str) -> Draft:
    """A default value, or the language's mark of something optional, for the variable at the cursor."""
    owner, form = (
        _required(document, ("parameter", "property", "declaration"), kind),
        draft.layout.attachments.get(kind),
    )
    declared = draft.mask[owner.start : owner.end].partition("=")[0].rstrip()
    end = owner.start + len(declared)
    if form is None or (kind == "optional" and (end < owner.end or "?" in declared)):
        raise NoPlaceError("That cannot be made optional.")
    if "=" not in form:
        end = owner.start + len(declared.partition(":")[0])
        return draft.written(end, end, form)
    spaced = " = " + form.lstrip(" =") if " " in declared else form
    return draft.written(end, owner.end, spaced.format(text))


def _required(document: Document, kinds: Iterable[str], attachment: str) -> Thing:
    owner = nearest_of(document, kinds)
    if not owner:
        raise NoPlaceError(f"There is nothing here that takes a {attachment.replace('_', ' ')}.")
    return owner


def _header(draft: Draft, owner: Thing) -> Span:
    """From after the decorators to before the colon, brace or terminator."""
    start = statement_start(draft, owner.name.start if owner.name else owner.start)
    start = max(start, owner.start) if owner.kind != "assignment_variable" else start
    end = statement_end(draft, start)
    if draft.language.indented_blocks and owner.node and (body := owner.node.child_by_field_name("body")):
        end = min(end, draft.code_before(body.start_byte))
    return Span(start, draft.code_before(end - 1) if draft.mask[end - 1] in ":{;" else end)


def _in_header(document: Document, kind: str, header: Span) -> list[Thing]:
    return [thing for thing in structure.things(document, kind, header) if header.start <= thing.start < header.end]


def _with_return_value(draft: Draft, document: Document, text: str) -> Draft:
    """Completes the nearest bare `return` of the function."""
    function = structure.around(document, "function", draft.cursor)
    within = function[0].span if function else Span(0, len(draft.text))
    bare = [thing for thing in structure.things(document, "return", within) if draft.text[slice(*thing.span)].isalpha()]
    if not (bare := [thing for thing in bare if within.start <= thing.start < within.end]):
        raise NoPlaceError("There is no return without a value here.")
    return write(draft.at(likeliest(document, bare, draft.cursor).end), " " + text)


def _with_type(draft: Draft, document: Document, kind: str, text: str) -> Draft:
    """Types the parameter under the cursor, the assignment on its line, or else the function."""
    line = document.line_at(draft.cursor)
    parameters = structure.around(document, "parameter", draft.cursor)
    assigned = [thing for thing in structure.things(document, "assignment_variable", line) if thing.start >= line.start]
    if kind == "type" and (parameters or (assigned and assigned[0].start <= line.end)):
        named = (parameters or assigned)[0]
        start = named.start if parameters else statement_start(draft, named.start)
        return _typed_name(draft, document, Span(start, named.end if parameters else line.end), text)
    if not (function := nearest_of(document, ["function"])) and kind == "type":
        variable = _required(document, ["assignment_variable"], kind)
        return _with_type(draft.at(variable.start), document.selecting(variable.start), kind, text)
    function = function or _required(document, ["function"], kind)
    header, form = _header(draft, function), draft.layout.attachments["return_type"]
    if existing := _in_header(document, "return_type", header):
        return draft.written(*existing[0].span, text)
    opener = draft.mask.find("(", function.name.end if function.name else header.start)
    point = (
        function.name.start if function.name and form.endswith(" ") else (closer_of(draft, opener) or header.end) + 1
    )
    return draft.written(point, point, form.format(text))


def _typed_name(draft: Draft, document: Document, declared: Span, text: str) -> Draft:
    target = draft.mask[declared.start : declared.end].partition("=")[0].rstrip("; ")
    if not re.fullmatch(r"[^,]*[\w\]]|.*[:<].*", target):
        raise NoPlaceError("Only a single name can be given a type.")
    end, form = declared.start + len(target), draft.layout.attachments["type"]
    if existing := _in_header(document, "type", Span(declared.start, end)):
        return draft.written(*existing[0].span, text)
    if form.endswith(" "):
        return draft.written(declared.start, declared.start, form.format(text))
    if draft.mask[end : end + 1] == "=":
        draft = draft.replaced(end, end + 1, " = ")  # A default is spaced once it has a type.
    return draft.written(end, end, form.format(text))
