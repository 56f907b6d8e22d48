"""Works out which name a request to rename is about."""

import re
from dataclasses import replace

from sayso_translators.commands import syntax
from sayso_translators.commands.carriers import plural, stems
from sayso_translators.commands.implying import callees_on_line
from sayso_translators.commands.nearness import overlap
from sayso_translators.commands.new_values import NewValue, sort_of_text
from sayso_translators.commands.pointing import PRONOUNS
from sayso_translators.commands.step import VERBS, NotNow, Step, verb
from sayso_translators.commands.targets import candidates, literally, resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.verbs.renaming import spoken_name
from sayso_translators.commands.verbs.rewriting import rewritten
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.masking import mask_of
from sayso_translators.dictation.locating import is_written, locate
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.structure.plain import WITHIN_A_LINE, any_things

_NAMES = ("name", "function_name", "class_name", "loop_variable", "caught_variable")
_DECLARED = ("variable", "parameter", "function", "method", "class", "interface", "enum", "property")
_NAMELESS = ("value", "index", "body", "condition", "content", "message", "number")
"""Kinds that cannot be renamed, so that their word must be a name in the code."""
_REACH = 2000
"""How far, in characters, a name counts as being in use."""
_NAME_STYLES = ("snake", "camel", "pascal", "caps", "upper")


@verb
def name(command: Command, step: Step) -> Step:
    document, target, style = step.document, command.target or Target("this"), command.extra("style", "")
    if command.extra("alone") and locate(command.words, document):
        raise NotNow  # "Rename total" is the start of a request about `total`.
    if command.extra("alone") and not word_list("changes.before_a_name").isdisjoint(command.words[1:-1]):
        raise NotNow  # In "rename factor to ratio", the first name is the old one even if the file lacks it.
    if command.option == "if_by_convention" and command.extra("keyword") in document.language.keywords:
        raise NotNow
    if command.extra("unannounced") and command.words[0] in word_list("changes.odd_in_name"):
        raise NotNow
    if command.words and word_list("cues.pointers").issuperset(command.words):
        raise NotNow  # "Rename it" lacks the new name.
    if target.kind in _NAMELESS and not target.name and is_written(target.kind, document):
        target = target.but(kind="phrase", name=(target.kind,), in_code=True)
    if target.every == 1 and len(resolve(target, step)) > 1:
        raise CommandError("Rename one thing at a time.")
    span = _name_meant(target, step)
    if target.kind == "caught_variable" and span == resolve(Target("caught_type"), step)[0].span:
        return _with_alias(span, command.words, step)
    if command.guessed and not _is_declared(span, step):
        raise NotNow
    if command.option == "if_a_name" and (
        style not in _NAME_STYLES or target.kind in WITHIN_A_LINE or not _is_declared(span, step)
    ):
        raise NotNow
    if syntax.is_inside_token(document, span) and not document.language.is_text:
        raise CommandError("That is part of a comment or a string, so it cannot be renamed.")
    words = _new_words(command, parts_of(document.text[slice(*span)]))
    if command.extra("capital") is not None:
        style = "pascal"
    renaming = Command("rename", Target("phrase", span=span), words=words, option="caps" if style == "upper" else style)
    renamed = VERBS["rename"](renaming, step)
    cost = candidates(literally(target), step)[0].cost + weight("change.word_of_name") * len(words)
    said = resolve(literally(target), step)[0]
    is_several = said.kind == "phrase" and re.search(r"\w[( ]+\w", document.text[said.start : said.end]) is not None
    cost += weight("change.several_tokens") * is_several
    renamed = renamed[0] if isinstance(renamed, list) else renamed
    if command.extra("unannounced"):
        cost += weight("change.foreign_name") * (not _is_declared(span, step))
        cost += weight("change.unheeded_marker") * ("to" in step.words[2:] and "to" not in command.words)
    return renamed.costing(cost)


def _with_alias(caught: Span, words: Words, step: Step) -> Step:
    """A clause that only gives the type of what it catches gets a name for it."""
    document = step.document
    if "as" not in document.language.keywords or not document.text.startswith(":", caught.end):
        raise NotNow
    return rewritten(Span(caught.end, caught.end), f" as {spoken_name(words, step)}", step)


def is_renaming(target: Target, value: NewValue, command: Command, step: Step) -> bool:
    """Whether a request to change something is one to rename it: "change the class name to queue"."""
    document, implies = step.document, command.option
    if not document.language.keywords.isdisjoint(value.words[-1:]):
        return False
    if value.sort not in ("name", "type") or implies in ("set", "value", "like", "literal") or document.tree is None:
        return False
    if target.kind in _NAMES or (target.kind == "variable" and target.within and not target.name):
        return True
    span = _name_meant(replace(target, every=0), step)
    if target.kind in PRONOUNS and not overlap(span, document.selection) and callees_on_line(document):
        return False  # "Use poll instead" is more likely about what the line calls.
    if implies == "everywhere" or target.every == 2:
        return bool(implies or target.kind != "phrase" or target.within) and _is_declared(span, step)
    # To change only one use of a variable to a name that is nowhere would break the code.
    is_wide = command.is_sentence or (target.within is not None and target.within.kind in (*_DECLARED, "file"))
    if value.sort == "type" or not (is_wide or (target.kind in _DECLARED and target.name)):
        return False
    if target.kind not in ("phrase", *PRONOUNS, *_DECLARED) or not _is_new_name(value.words, span, document):
        return False
    if command.extra("remarked"):
        return _is_declared(span, step)
    bound = syntax.value_of(document, span)
    if bound and sort_of_text(document.source(bound)) == "text" and target.kind not in PRONOUNS:
        return False
    if _is_plain_use(target, value, span, document) and _is_declared(span, step):
        return True
    return target.kind in _DECLARED or (bool(implies) and syntax.declaration_of(document, span) is not None)


def _new_words(command: Command, old: Words) -> Words:
    """The new name may be made from the old one."""
    if command.extra("prefix"):
        return ("underscore", *old)
    if command.extra("plural") and old:
        return (*old[:-1], plural(old[-1]))
    if command.extra("singular") and old:
        return (*old[:-1], min(stems(old[-1]), key=lambda stem: (plural(stem) != old[-1], -len(stem))))
    joined = {"before": (*command.words, *old), "after": (*old, *command.words)}
    return joined.get(command.extra("joins"), command.words)


def _is_new_name(words: Words, span: Span, document: Document) -> bool:
    if words[0] in document.language.keywords or not word_list("changes.types").isdisjoint(words):
        return False
    near = re.findall(r"\w+", document.text[max(span.start - _REACH, 0) : span.end + _REACH])
    return "".join(words) not in {"".join(parts_of(name)) for name in near}


def _is_plain_use(target: Target, value: NewValue, span: Span, document: Document) -> bool:
    """Whether the request picks out no particular use of a variable, as "the second width" would."""
    node = syntax.exact_node(document, span)
    if node is None or node.child_count or syntax.call_named(node):
        return False
    return target.kind == "phrase" and not target.index and value.words[0] not in target.name


def _name_meant(target: Target, step: Step) -> Span:
    document = step.document
    thing = resolve(literally(target), step)[0]
    if target.kind not in PRONOUNS:
        return syntax.name_in(document, thing)
    line = thing.span if thing.kind in ("written", "selection") else document.line_at(thing.start)
    words = [word.span for word in any_things(document, "word", line) if line.start <= word.start < line.end]
    names = [word for word in words if document.text[slice(*word)] not in document.language.keywords]
    declared = [word for word in names if syntax.declaration_of(document, word)]
    # A cursor that merely sits at the start of a declaration is not pointing at its type.
    if thing.span in names and (not declared or thing.span != words[0] or document.cursor > thing.start):
        return thing.span
    return (declared or names or [thing.span])[0]


def _is_declared(span: Span, step: Step) -> bool:
    document = step.document
    text = document.text[slice(*span)]
    if re.search(rf"\bas {re.escape(text)}\b", mask_of(document)):
        return True
    found = candidates(Target("definition", parts_of(text)), step) if text.isidentifier() else []
    return any(things[0].name and document.text[slice(*things[0].name)] == text for _, things in found)
