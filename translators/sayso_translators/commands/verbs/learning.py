"""Tells the user what can be said: now, about a topic, or for the code at the cursor."""

from typing import Any

from sayso_translators import dictation
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Show, Words
from sayso_translators.core.errors import CommandError
from sayso_translators.reading import Situation
from sayso_translators.speech.wording import phrase_table
from sayso_translators.structure.statements import extent_of

LONGEST_SPOKEN = 2000
EXAMPLES_IN_OVERVIEW = 3
STEM = 5


def phrases_for(situation: Situation, listing: str = "") -> list[str]:
    """The one source of hints. `listing` is the kind of the list on screen, if there is one."""
    document, hints = situation.document, phrase_table("hints.by_state")
    # The first state that holds is the one that the user must get out of first.
    states = {
        "asleep": situation.asleep,
        "dialog": situation.focus == "dialog",
        "question": listing == "question",
        "only proposal": situation.is_asked and situation.choices == 1,
        "proposals": situation.is_asked,
        "help": listing == "help" and not situation.memory.prose,
        "no file": document is None and situation.focus in ("editor", "other"),
        situation.focus: situation.focus != "editor",
        "prose": situation.memory.prose,
        "pending": situation.memory.pending,
        "places": situation.choices,
        "paused": situation.paused,
        "cursors": document and document.other_cursors,
        "labels": situation.labels,
    }
    state = next((state for state, holds in states.items() if holds), "editor")
    return list(hints.get(tuple(state.split()), hints["other",]))


@verb
def help_(command: Command, step: Step) -> Step:
    """Without a topic, or with one that Sayso does not know, the overview names the topics that there are."""
    topics = _topics()
    wanted = _topics_about(command.words)
    rows: list[tuple[str, str]] = []
    for name in wanted or topics:
        title, examples = topics[name]["title"], topics[name]["examples"]
        rows.append(("", title if wanted else f'{title}: "help with {name}"'))
        rows += [(example, "") for example in (examples if wanted else examples[:EXAMPLES_IN_OVERVIEW])]
    title = "What you can say" if wanted or not command.words else f'No topic is called "{" ".join(command.words)}"'
    lines, details = zip(*rows, strict=True)
    return step.doing(Show(title, lines, details=details))


def _topics() -> dict[str, dict[str, Any]]:
    """Each topic by its name, which is the first of the phrases that ask for it."""
    names: dict[str, tuple[str, dict[str, Any]]] = {}
    for phrase, topic in phrase_table("help.topics").items():
        names.setdefault(topic["title"], (" ".join(phrase), topic))
    return dict(names.values())


def _topics_about(words: Words) -> list[str]:
    """Those that the words name, or else those with one of the words in an example."""
    stems, topics = _stems(words), _topics()
    titles = {topic["title"] for phrase, topic in phrase_table("help.topics").items() if _stems(phrase) <= stems}
    return [name for name, topic in topics.items() if topic["title"] in titles] or [
        name for name, topic in topics.items() if stems & _stems(tuple(" ".join(topic["examples"]).split()))
    ]


def _stems(words: Words) -> set[str]:
    return {word.removesuffix("s")[:STEM] for word in words}


@verb
def pronounce(command: Command, step: Step) -> Step:
    document = step.document
    pointer = step.situation.pointer
    target = command.target or (Target("this") if pointer and pointer.start < pointer.end else None)
    code = document.text[slice(*extent_of(resolve(target, step)))].strip()
    if not code or len(code) > LONGEST_SPOKEN:
        raise CommandError("Put the cursor on a line of code, or select a little, and ask again.")
    spoken = [" ".join(dictation.speak(line.strip(), document.language)) for line in code.splitlines()]
    return step.doing(Show("How to say it", tuple(filter(None, spoken))))
