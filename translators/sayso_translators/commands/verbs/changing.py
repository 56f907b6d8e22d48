"""Verbs that put a new value in the place of an old one."""

import re
from dataclasses import replace
from itertools import pairwise

from sayso_translators import dictation, placing
from sayso_translators.commands import syntax
from sayso_translators.commands.carriers import UnknownWord
from sayso_translators.commands.implying import Replacement, replacements
from sayso_translators.commands.nearness import overlap
from sayso_translators.commands.new_values import LITERALS, NewValue, new_value, sort_of_text
from sayso_translators.commands.parts import contents_of
from sayso_translators.commands.pointing import PRONOUNS, is_dictating
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import exists, literally, resolve, span_of, stretch
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.verbs.naming import is_renaming, name
from sayso_translators.commands.verbs.renaming import spoken_name
from sayso_translators.commands.verbs.rewriting import rewritten
from sayso_translators.commands.verbs.writing import placed_steps, with_every_word
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lines import has_selection
from sayso_translators.structure.lists import items
from sayso_translators.structure.statements import node_at

MOST_PLACES = 4
LONGEST_SHORT = 4
_EXACT_KINDS = ("character", "letter", "symbol", "space", "file_mode")


@verb
def change(command: Command, step: Step) -> list[Step]:
    target = command.target or (Target("phrase", command.phrase) if command.phrase else Target("that"))
    if target.also:
        raise NotNow  # One value is not meant for two things.
    if target.kind in _EXACT_KINDS and not target.every:
        return [rewritten(span_of(stretch(target, step)), prose.write(command.words, "tight"), step.risky())]
    value = new_value(command.words, command.extra("hint", ""), step.document.language)
    if (
        command.extra("hint") == "sort"
        and value.sort == "code"
        and command.words[0] in word_list("changes.after_a_name")
    ):
        raise NotNow  # The "a" was a name.
    if command.option and not word_list("changes.modifiers").isdisjoint(command.words):
        raise NotNow  # "Make it static" adds a modifier.
    if command.is_sentence and is_dictating(step.situation) and target.kind not in PRONOUNS:
        step = step.costing(weight("change.while_dictating"))
    if command.option == "here" and (is_dictating(step.situation) or not _is_on_line(target, step)):
        raise NotNow
    if command.option == "operator" and not (value.sign and len(command.words) > 1):
        raise NotNow  # One word by itself is dictation.
    if command.option == "short" and (len(command.words) > LONGEST_SHORT or value.sort == "code"):
        raise NotNow
    is_pointed_at = has_selection(step.document)
    is_keyword = any(command.words[0] in family for family in phrase_list("changes.rival_keywords"))
    if command.guessed and value.sort in ("name", "code") and not (target.name or is_pointed_at or is_keyword):
        raise NotNow  # Nothing says what some words among others are to replace.
    if target.kind == "return_value" and value.sort == "type" and exists(Target("return_type"), step):
        target = Target("return_type")
    if is_renaming(target, value, command, step):
        return [name(replace(command, target=target, option=""), step)]
    if target.every == 2 or command.option == "everywhere":
        return _everywhere(replace(literally(target), every=2), value, command, step)
    options = replacements(target, value, "" if command.option == "short" else command.option, step)
    if (command.option == "short" or command.guessed) and not _are_alike(options[0], command, step):
        raise NotNow
    old = step.document.text[slice(*options[0].span)]
    is_block = (target.kind in ("line", "lambda") or "\n" in old) and not is_pointed_at
    if is_block and value.sort == "name" and (command.is_sentence or _follows_article(command, step)):
        raise NotNow  # The words describe what a line or a block is to become, and are not its new code.
    # The wording is settled at the likeliest place, since reading code is the slow part.
    best, *others = options[:MOST_PLACES]
    steps = [changed.costing(best.cost) for changed in _written(best, command, step)]
    if command.guessed and steps[0].document.text == step.document.text:
        raise NotNow
    text = _new_text(best.span, step, steps[0])
    same = (other for other in others if sort_of_text(step.document.text[slice(*other.span)]) == sort_of_text(old))
    extra = steps[0].cost - step.cost - best.cost
    return steps + [rewritten(other.span, text, step.risky()).costing(extra + other.cost) for other in same]


@verb
def flip(command: Command, step: Step) -> Step:
    """Makes true false, and false true."""
    target = command.target or Target("that")
    span = replacements(target, NewValue((), "boolean"), "set", step)[0].span
    old = step.document.text[slice(*span)]
    if sort_of_text(old) != "boolean":
        raise NotNow
    (new,) = word_list("changes.booleans") - {old.lower()}
    if command.option not in ("", new):
        raise CommandError(f"It is {old} already.")
    return rewritten(span, new.capitalize() if old[0].isupper() else new, step)


@verb
def change_by(command: Command, step: Step) -> Step:
    span = replacements(command.target or Target("that"), NewValue((), "number"), "set", step)[0].span
    old = step.document.text[slice(*span)]
    if not old.isdecimal() or is_dictating(step.situation):
        raise NotNow  # On an empty line, "increase total by one" is a statement.
    scaled, remainder = divmod(int(old) * command.extra("factor", 1), command.extra("divisor", 1))
    if remainder:
        raise CommandError(f"Half of {old} is not a whole number. Say the new value.")
    return rewritten(span, str(scaled + command.direction * command.count), step)


def _follows_article(command: Command, step: Step) -> bool:
    """Whether a rule read the article as a hint, stepped over it, or left it among the value's words."""
    if command.words[1:] and command.words[0] in word_list("adding.articles"):
        return True
    read = (word for word in step.words if not isinstance(word, UnknownWord) or word in word_list("adding.articles"))
    before = (earlier for earlier, word in pairwise(read) if word == command.words[0])
    return bool(command.extra("hint")) or not word_list("adding.articles").isdisjoint(before)


def _is_on_line(target: Target, step: Step) -> bool:
    document = step.document
    return exists(target, step) and overlap(span_of(resolve(target, step)), document.line_at(document.cursor))


def _are_alike(option: Replacement, command: Command, step: Step) -> bool:
    """With little to go on, the new must be of the old one's sort. "Let to const" is only about the cursor's line."""
    document, sort = step.document, option.value.sort
    old = document.text[slice(*option.span)]
    is_near = command.guessed or document.line_at(option.span.start) == document.line_at(document.cursor)
    is_type = any(thing.span == option.span for thing in things(document, "type", option.span))
    if option.value.words[0] in document.language.keywords and sort == "name":
        return is_near and old in document.language.keywords
    if sort in ("name", "type"):
        return (is_near or is_type) and (
            is_type or (sort_of_text(old) in ("name", "text") and (sort == "name" or not command.guessed))
        )
    return sort_of_text(old) == sort or (sort == "code" and "\n" not in old and command.option != "be")


def _everywhere(target: Target, value: NewValue, command: Command, step: Step) -> list[Step]:
    """The last goes first, so that the others stay where they are."""
    *spans, last = (thing.span for thing in resolve(target, step))
    steps = _written(Replacement(0, last, value), command, step)
    return [after.edited(Edit(*span, _new_text(last, step, after)) for span in spans) for after in steps]


def _new_text(span: Span, before: Step, after: Step) -> str:
    text = after.document.text
    return text[span.start : span.end + len(text) - len(before.document.text)]


def _written(option: Replacement, command: Command, step: Step) -> list[Step]:
    (_, span, value), document, step = option, step.document, step.risky()
    old = document.text[slice(*span)]
    if value.words in phrase_list("changes.equals_method") and old in ("==", "!="):
        return [_compared_by_method(span, step)]
    if value.sign and (not syntax.is_inside_token(document, span) or not old[:1].isalpha()):
        return [rewritten(span, value.sign + "=" * (len(old) == 3 and value.sign in ("==", "!=")), step)]
    if len(value.words) == 1 and value.sort in ("name", "type") and value.words[0] in document.language.keywords:
        return [rewritten(span, value.words[0], step)]
    if len(value.words) == 1 and any({old, *value.words} <= set(kin) for kin in phrase_list("changes.rival_keywords")):
        return [rewritten(span, dialect_of(document.language).spellings.get(value.words[0], value.words[0]), step)]
    is_text = (
        value.sort in ("text", "name") or _is_sentence(value) or value.words[0] in word_list("changes.path_starts")
    )
    if sort_of_text(old) == "text" and is_text:
        inner = contents_of(document, Thing("string", *span)).span
        as_text = _dictated(inner, value.words, command, step)
        if value.sort == "text" or not _is_known(value.words, span, step):
            return as_text
        return _dictated(span, value.words, command, step) + [
            after.costing(weight("change.name_as_text")) for after in as_text
        ]
    if text := _as_callee(span, value, step):
        return [rewritten(span, text, step).costing(weight("change.word_of_name") * len(value.words))]
    if text := _as_other_collection(span, value, document) or _as_comparison(span, value, step):
        return [rewritten(span, text, step)]
    if value.sort != "text" and (text := _as_one_piece(span, value, step) or _as_name(span, value, step)):
        return [rewritten(span, text, step).costing(weight("change.word_of_name") * len(value.words))]
    return _dictated(span, value.words, command, step)


def _is_sentence(value: NewValue) -> bool:
    """Whether its only signs of code are words that a message may have too, as in "user not found"."""
    signs = word_list("changes.code_words").intersection(value.words)
    return value.sort == "code" and signs <= word_list("changes.also_english") and value.words[0] not in signs


def _dictated(span: Span, words: Words, command: Command, step: Step) -> list[Step]:
    document = step.document
    readings = placing.replace(words, document, step.knowledge.scope_at(document.selecting(span.start)), span)
    return placed_steps(with_every_word(readings, words, document), replace(command, words=words), step)


def _as_other_collection(span: Span, value: NewValue, document: Document) -> str:
    """A list that is to be a tuple or a set keeps its items."""
    collections = dialect_of(document.language).collections
    found = (one for kind in collections for one in things(document, kind, span) if one.span == span)
    if len(value.words) > 1 or value.words[0] not in collections or not (old := next(found, None)):
        return ""
    forms, inside = collections[value.words[0]], document.text[span.start + 1 : span.end - 1]
    return forms[min(len(items(old)), len(forms) - 1)].replace("$items", inside.rstrip(","))


def _as_comparison(span: Span, value: NewValue, step: Step) -> str:
    """Dictation takes "less than zero" for the end of a comparison only in the place of a sign, and not of `is`."""
    document = step.document
    first_word = document.text[slice(*span)].partition(" ")[0]
    if not first_word.isalpha() or sort_of_text(first_word) != "comparison":
        return ""
    for size in reversed(range(1, len(value.words))):
        if sign := new_value(value.words[:size], "", document.language).sign:
            sides = dictation.read_code(value.words[size:], document, step.scope, {"expression": 0})
            return f"{sign} {sides[0].parts[0].text}" if sides else ""
    return ""


def _is_known(words: Words, span: Span, step: Step) -> bool:
    known = placing.known_name(step.knowledge.scope_at(step.document.selecting(span.start)), words)
    return known is not None and known[1] == len(words)


def _as_one_piece(span: Span, value: NewValue, step: Step) -> str:
    """A type, a literal or what is called is read by itself, since nothing around it needs to change."""
    is_type = any(thing.span == span for thing in things(step.document, "type", span))
    is_callee = step.document.text.startswith("(", span.end) and "dot" in value.words[1:-1]
    if not (is_type or is_callee) and (value.sort not in LITERALS or syntax.is_inside_token(step.document, span)):
        return ""
    document = step.document.selecting(span.start)
    starts = {"type" if is_type else "expression": 0}
    fragments = dictation.read_code(value.words, document, step.knowledge.scope_at(document), starts)
    texts = [fragment.parts[0].text for fragment in fragments]
    if is_callee:
        texts = sorted((text.removesuffix("()") for text in texts), key=lambda text: text.rpartition(".")[2].isupper())
    return texts[0] if texts and not (is_type and _is_only_part(texts[0], value)) else ""


def _is_only_part(name: str, value: NewValue) -> bool:
    is_name = value.sort == "name" and word_list("adding.articles").isdisjoint(value.words)
    return is_name and set(parts_of(name)) < set(value.words)


def _as_callee(span: Span, value: NewValue, step: Step) -> str:
    """Before its brackets, words that begin as the old code does end in a name: "optional dot of nullable"."""
    text, words = step.document.text, value.words
    old = re.fullmatch(r"(new |[\w.]*\.)?(\w+)", text[slice(*span)])
    if not old or value.sort != "code" or not text.startswith(("(", "<"), span.end):
        return ""
    head = old[1] or ""
    same = parts_of(head.replace(".", " dot ")) or parts_of(old[2])[:1]
    rest = words[len(same) :] if head else words
    if words[: len(same)] != same or not rest or "dot" in rest:
        return ""
    name = _as_name(Span(span.start + len(head), span.end), NewValue(rest, "name"), step)
    is_whole = "".join(parts_of(name)) == "".join(rest)
    return head + (name if is_whole else styled(rest, _style_like(old[2], step)))


def _style_like(name: str, step: Step) -> str:
    """One word in lower case shows no style."""
    return step.document.language.naming["function"] if name.isalpha() and name.islower() else style_of_name(name)


def _as_name(span: Span, value: NewValue, step: Step) -> str:
    """A name that is called or is a member stays a bare name, and one that is new takes the old one's style."""
    document, text = step.document.selecting(span.start), step.document.text
    old = text[slice(*span)]
    is_bare = text.startswith(("(", "<", "."), span.end) or text.endswith(".", 0, span.start) or old[:1].isupper()
    if value.sort not in ("name", "type") or sort_of_text(old) != "name" or not is_bare:
        return ""
    scope = step.knowledge.scope_at(document)
    fragments = dictation.read_code(value.words, document, scope, {"name": 0})
    if not fragments:
        return ""
    new = fragments[0].parts[0].text
    if _is_only_part(new, value):
        new = spoken_name(value.words, step)  # A known name is only a part of it.
    is_sibling = len(parts_of(old)) > 1 and parts_of(old)[0] == value.words[0] and not scope.has_heard_of(new)
    keeps_style = (old[0].isupper() or is_sibling) and not new[0].isupper() and new not in text
    return styled(parts_of(new), style_of_name(old)) if keeps_style else new


def _compared_by_method(sign: Span, step: Step) -> Step:
    document = step.document
    operator = node_at(document, sign)
    left, right = (operator.prev_sibling, operator.next_sibling) if operator else (None, None)
    if left is None or right is None or left.child_by_field_name("operator"):
        raise CommandError("The left side is not something that has methods.")
    negation = "!" * document.text.startswith("!", sign.start)
    text = f"{negation}{document.source(left)}.equals({document.source(right)})"
    return rewritten(Span(left.start_byte, right.end_byte), text, step)
