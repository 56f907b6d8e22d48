r"""Templates with slots.

A snippet is written as in VS Code: `$1` and `${1:default}` are slots, `$0` is the last one, and `\$` is a dollar sign.
A tab is one level of indentation. In a language's `templates.toml` the table says what kind of code a snippet is,
and `$NAME` is the name said for the `<role>` that ends a phrase. `$CAPITALISED` is that name as a class's, and `$TYPE`
the type that it is declared with. A phrase that begins with a type is for the names of that type.
"""

import re
from functools import cache
from typing import NamedTuple

from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.language import Language
from sayso_translators.core.layout import merged_data
from sayso_translators.dictation.fragment import Part
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import write
from sayso_translators.placing.progress import Placed, Progress, Slot, Slots, Words
from sayso_translators.placing.statements import place
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import styled

COST = weight("placing.template")
NAME_WORD_COST = weight("placing.template_name_word")
MAX_NAME_WORDS = 4

# Slots travel through placing as Unicode non-characters, which no text holds: one for each number, and one to close.
_FIRST_MARK, _LAST_NUMBER, _CLOSE = 0xFDD0, 30, "\ufdef"
_MARKED = re.compile(f"([\ufdd0-\ufdee])(.*?){_CLOSE}", re.DOTALL)
_SYNTAX = re.compile(r"\\([$}\\])|\$(\d+)|\$\{(\d+)(?::((?:\\.|[^\\}])*))?\}")


class Template(NamedTuple):
    kind: str
    snippet: str
    role: str
    """The role of the name that is said after the phrase, if one is."""


def escaped(text: str) -> str:
    """Text that stays as it is inside a snippet."""
    return re.sub(r"[$}\\]", r"\\\g<0>", text)


def template_phrases(language: Language) -> list[Words]:
    return list(_templates(language))


def said_template(words: Words, draft: Draft) -> tuple[float, Part] | None:
    """The template that some words name, as a part with its slots marked, and the cost."""
    templates = _templates(draft.language)
    for count in range(min(len(words), MAX_NAME_WORDS + 1)):
        template, name = templates.get(words[: len(words) - count]), words[len(words) - count :]
        if template and bool(template.role) == bool(name):
            written, declared = styled(name, draft.language.naming.get(template.role, "")), ""
            if "$TYPE" in template.snippet and not (declared := _declared_type(written, draft)):
                continue
            snippet = templates.get((declared, *words[: len(words) - count]), template).snippet
            for variable, text in ("$NAME", written), ("$CAPITALISED", styled(name, "pascal")), ("$TYPE", declared):
                snippet = snippet.replace(variable, escaped(text))
            snippet = snippet.replace('"', draft.style.quote)
            return COST + NAME_WORD_COST * len(name), Part(template.kind, _marked(snippet, draft.language))
    return None


def _declared_type(name: str, draft: Draft) -> str:
    declarations = re.finditer(rf"([\w.]+(?:<[^=;()]*>)?(?:\[\])*) +{re.escape(name)} *[;=]", draft.mask)
    return next((found[1] for found in declarations if not draft.layout.is_jump(found[1])), "")


def expand(snippet: str, document: Document, progress: Progress | None = None) -> Placed:
    """Puts in a user's snippet: at the cursor if it is one line, and otherwise where a statement would go."""
    draft, code = Draft.of(document).written(*document.selection, ""), _marked(snippet, document.language)
    as_statement = "\n" in code.strip("\n") and document.language.syntax
    draft = place(draft, Part("statement", code.rstrip("\n")))[0][1] if as_statement else write(draft, code)
    return with_slots(draft, document, progress)


def with_slots(draft: Draft, original: Document, progress: Progress | None) -> Placed:
    """Turns the marks in a draft into slots, and selects the first."""
    marks = list(_MARKED.finditer(draft.text))
    edits = [Edit(place, place + 1, "") for mark in marks for place in (mark.start(), mark.end() - 1)]
    document = draft.document(original).edited(edits)
    found = [Slot(ord(mark[1]) - _FIRST_MARK, Span(*(shifted(end, edits) for end in mark.span(2)))) for mark in marks]
    if not found:
        return Placed(document, 0, ())
    slots = sorted(found)
    if outer := progress and progress.slots and progress.slots.following(document):
        # A template said inside another's slot: its own slots come first, then the rest of the outer one's.
        rest = [slot for slot in outer.slots if slot.number > outer.current and slot.span.start > found[-1].span.end]
        slots += [Slot(slot.number + _LAST_NUMBER + 1, slot.span) for slot in rest]
    state = Slots(document.text, document.path, tuple(slots), slots[0].number)
    return Placed(document.selecting(*slots[0].span), 0, (), Progress(state))


def move_slot(document: Document, progress: Progress | None, step: int) -> Placed:
    """Selects the next or previous slot, after copying the text of this one to those that mirror it."""
    state = progress and progress.slots and progress.slots.following(document)
    ahead = [slot.number for slot in state.slots if (slot.number - state.current) * step > 0] if state else []
    if not state or not ahead:
        return Placed(document, 0, (), progress, failure=f"There is no {'next' if step > 0 else 'previous'} slot.")
    alike = [index for index, slot in enumerate(state.slots) if slot.number == state.current]
    for index in alike[1:]:
        text = document.text[slice(*state.slots[alike[0]].span)]
        document = document.edited([Edit(*state.slots[index].span, text)])
        state = state.following(document) or state
    number = min(ahead) if step > 0 else max(ahead)
    span = next(slot.span for slot in state.slots if slot.number == number)
    return Placed(document.selecting(*span), 0, (), Progress(state._replace(current=number)))


def _marked(snippet: str, language: Language) -> str:
    defaults: dict[int, str] = {}

    def mark(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        number = min(int(match[2] or match[3]), _LAST_NUMBER - 1) or _LAST_NUMBER
        default = defaults.setdefault(number, re.sub(r"\\([$}\\])", r"\1", match[4] or ""))
        is_body = re.search(r":\n\t+$", snippet[: match.start()]) and snippet[match.end() :][:1] in ("", "\n")
        return chr(_FIRST_MARK + number) + (default or (language.empty_body if is_body else "")) + _CLOSE

    snippet = snippet.replace("\r\n", "\n")
    return _SYNTAX.sub(mark, snippet)


@cache
def _templates(language: Language) -> dict[Words, Template]:
    templates = {}
    for kind, table in merged_data(language.folders, "templates.toml").items():
        for phrases, snippet in table.items():
            for phrase in phrases.split("|"):
                words, _, role = phrase.partition("<")
                templates[tuple(words.split())] = Template(kind, snippet, role.rstrip(">"))
    return templates
