"""Splits an utterance into commands and code, trying the cheapest splits first against the document."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import inf
from typing import NamedTuple

from sayso_translators.commands import boundaries
from sayso_translators.commands.additions.parsing import additions_at
from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.cues import cued_steps, is_misfit
from sayso_translators.commands.guessing import as_guesses, may_replace
from sayso_translators.commands.parsing import gists_of, has_plain_verb, requests_at, terse_requests
from sayso_translators.commands.pointing import is_dictating
from sayso_translators.commands.restating import restated
from sayso_translators.commands.step import Step
from sayso_translators.commands.targets import exists
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Copy, Words
from sayso_translators.core.document import Document
from sayso_translators.dictation import locate
from sayso_translators.grammar import Parse
from sayso_translators.scoring.weights import weight

MARGIN = 4
"""Splits that cost this much more than the best are not tried."""
TRIES, TRIES_PER_WORD = 12, 2
EASY, EASY_BY_CUES = 5, 7
"""A command that costs less makes it pointless to look for a mere gist."""


class Outcome(NamedTuple):
    step: Step
    commands: tuple[Command, ...]
    split_cost: float = 0
    """Without the cost of any code, which says nothing about how the words were split."""
    breaks: tuple[int, ...] = ()
    """How many words are left after each command."""


class _Part(NamedTuple):
    command: Command
    cost: float
    words: Words
    end: int
    is_as_heard: bool = True


def outcomes(words: Words, start: Step) -> list[Outcome]:
    """The ways to carry out all the words with at least one command among them, best first."""
    queue: list[tuple[float, int, Outcome, _Part]] = []
    order, reached, finished = count(), set[tuple[int, bool]](), list[Outcome]()

    def offer(outcome: Outcome, position: int) -> None:
        for part in _parts(words, position, outcome):
            heapq.heappush(queue, (outcome.split_cost + part.cost, next(order), outcome, part))

    offer(Outcome(start, ()), 0)
    for _ in range(TRIES + TRIES_PER_WORD * len(words)):
        if not queue or any(queue[0][0] > done.split_cost + MARGIN for done in finished):
            break
        cost, _, before, part = heapq.heappop(queue)
        rest, place = words[part.end :], (part.end, part.command.verb == "code")
        # Renaming is slow, and how it turns out says little about the words.
        is_renamed = part.command.verb == "name" and any(done.step.actions for done in finished)
        if (rest and place in reached) or (is_renamed and part.cost > finished[0].split_cost + MARGIN / 3):
            continue
        is_behind = any(cost > done.split_cost + MARGIN / 2 and not done.step.failure for done in finished)
        for rank, outcome in enumerate(_tried(before, part, rest, with_rivals=not is_behind)):
            step = outcome.step
            if step.failure or not rest:
                finished.append(outcome)
            elif step.rest or any(not isinstance(action, Copy) for action in step.actions):
                # What follows an action is read in whatever situation the action leaves.
                if boundaries.command_follows(rest) or rest[0] in boundaries.LINKS:
                    rest_now = (*step.rest, "then", *_unlinked(rest)) if step.rest else _unlinked(rest)
                    later = boundaries.cost_of_rest(rest)
                    finished.append(outcome._replace(step=replace(step, rest=rest_now).costing(later)))
            elif rank == 0 and not step.goes_on:
                reached.add(place)
                offer(outcome, part.end)
    found = _with_looser_readings(finished, words, start)
    if meant := restated(words):
        found += outcomes(meant, start.costing(weight("requests.restated")))
    return _with_shared_cursors(sorted(found, key=lambda outcome: outcome.step.cost), start)


def _with_shared_cursors(found: list[Outcome], start: Step) -> list[Outcome]:
    """Readings that make the same edit support each other, wherever each would leave the cursor."""
    before, first = start.situation.document, dict[str, Document]()

    def shared(step: Step) -> Step:
        is_edit = before is not None and step.document.text != before.text
        return step.showing(first.setdefault(_text_without_margin(step.document), step.document)) if is_edit else step

    return [outcome._replace(step=shared(outcome.step)) for outcome in found]


def _text_without_margin(document: Document) -> str:
    """A new blank line is the same edit, whether or not it is indented for the cursor."""
    text, (start, end) = document.text, document.line_at(document.cursor)
    return text[:start] + text[end:] if text[start:end].isspace() else text


def _with_looser_readings(found: list[Outcome], words: Words, start: Step) -> list[Outcome]:
    """Adds what the gist and the cues give, unless the words are plain enough as they are."""
    worked = [done for done in found if not done.step.failure and not done.commands[-1].guessed]
    # A failure is worth reporting only if its words were read more easily than those of anything that works.
    easiest = min((done.split_cost for done in worked), default=inf)
    failed = [done for done in found if done.step.failure and (done.split_cost < easiest or _is_plain_request(done))]
    refused = min(failed, key=lambda done: done.split_cost).commands[-1] if failed else None
    guesses = [done for done in found if done.commands[-1].guessed and may_replace(done.commands[-1], refused)]
    easy = [done.commands[0] for done in worked if done.split_cost < EASY]
    is_plain = any(command.clear and not command.words for command in easy)
    cued = [] if is_plain else cued_steps(words, start)
    if not easy and all(is_misfit(step) or step.cost - start.cost >= EASY_BY_CUES for _, step in cued):
        guesses += _by_gist(words, start, refused)
    guesses += _by_few_words(words, start)
    guesses += [Outcome(step, (command,)) for command, step in cued if not (is_misfit(step) and worked)]
    return [*worked, *failed, *guesses]


def _by_few_words(words: Words, start: Step) -> list[Outcome]:
    document = start.situation.document
    said = start.situation.memory.said
    # Straight after a line of code, a few words with no verb are more code.
    is_code = is_dictating(start.situation) or bool(
        said and said.is_code and said.after.text == (document and document.text)
    )
    parses = terse_requests(words, document) if document and not is_code else []
    return [done for parse in parses[:TRIES] for done in _tried_whole(parse, start) if not done.step.failure]


def _tried_whole(parse: Parse, start: Step) -> list[Outcome]:
    return _tried(Outcome(start, ()), _Part(parse.value, parse.cost, parse.words, parse.end), ())


def _by_gist(words: Words, start: Step, refused: Command | None) -> list[Outcome]:
    document, found = start.situation.document, list[Outcome]()
    # While the user dictates, this slow search needs a plain reason.
    if document is None or (is_dictating(start.situation) and not has_plain_verb(words)):
        return []
    parses = gists_of(words, document, lambda target: exists(target, start))
    for parse in [parse for parse in parses if may_replace(parse.value, refused)][:TRIES]:
        if found and parse.cost > found[0].split_cost + MARGIN / 2:
            break
        found += _tried_whole(parse, start)
    return found


def _unlinked(words: Words) -> Words:
    return words[boundaries.link_length(words) :]


def _parts(words: Words, position: int, before: Outcome) -> Iterator[_Part]:
    """The commands and stretches of code that could come at a position."""
    link = words[position : position + boundaries.link_length(words[position:])] if position else ()
    start = position + len(link)
    last = before.commands[-1] if before.commands else None
    document = before.step.situation.document
    entry = boundaries.cost_of_split(words, position) if last else 0
    plain, stops = False, boundaries.interruptions(words, start, document)
    parses = requests_at(words[start:], document, is_dictating(before.step.situation))
    if not any(_adds_nothing(parse.value) and start + parse.end == len(words) for parse in parses):
        parses += additions_at(words[start:], before.step, [stop - start for stop in stops])
    for parse in parses:
        command, end = parse.value, start + parse.end
        if last and not link and (command.is_sentence or (boundaries.takes_code(last) and not command.clear)):
            continue
        if end < len(words) and not boundaries.may_end(command, words[end:], end in stops, document):
            continue
        if command.verb == "wait" and (position or end < len(words) or command.guessed):
            continue
        plain |= command.clear
        swallowed = sum(boundaries.swallows(command, words[stop:]) for stop in stops if start + 1 < stop < end)
        if swallowed > 1 and not boundaries.ends_in_text(command.words):
            continue
        cost = entry + parse.cost + boundaries.namesake_cost(command, words[start:end], document)
        cost += weight("requests.swallowed_command") * swallowed
        cost += weight("requests.unlinked_part") * bool(last and not link and not command.clear)
        yield _Part(command, cost, link + parse.words, end, parse.words == words[start:end])
    if plain or (last and not boundaries.code_may_follow(last, words[start:], bool(link), document)):
        return
    if last and not link and len(before.commands) == 1 and boundaries.is_beside_block(last, words):
        return
    ends = [end for end in stops if boundaries.code_may_end(words, start, end, document)]
    for rank, end in enumerate([*ends, *([len(words)] if last else [])][:2]):
        code = words[start:end]
        is_remark = link == ("and",) and not boundaries.is_evidently_code(code, document)
        cost = 2 * entry + rank * weight("requests.swallowed_command") + weight("requests.remark_as_code") * is_remark
        if last and last.verb == "delete" and not link and document and locate(code, document):
            cost += weight("requests.quoted_code")
        yield _Part(Command("code", words=code), cost, link + code, end)


def _adds_nothing(command: Command) -> bool:
    return command.clear and command.verb in ("go", "select", "delete", "name")


def _tried(before: Outcome, part: _Part, rest: Words, with_rivals: bool = True) -> list[Outcome]:
    step = replace(before.step, cost=before.step.cost + part.cost, words=before.step.words + part.words)
    steps = attempted(part.command, step, with_rivals)
    penalty: float = 0
    if steps and steps[0].failure:
        if part.command.guessed or (rest and not boundaries.command_follows(rest)):
            return []
        which = f'Nothing was changed, because of "{" ".join(_unlinked(part.words))}". ' * bool(rest or before.commands)
        is_plain = part.command.clear and part.is_as_heard and _is_plain(part.command)
        penalty = weight("requests.plain_failure" if is_plain else "requests.failure")
        penalty += weight("requests.link") * bool(rest)
        steps = [replace(step, cost=step.cost + penalty, words=step.words + rest, failure=which + steps[0].failure)]
    elif part.command.guessed:
        steps = as_guesses(step, steps)
    if part.command.words and part.words[-len(part.command.words) :] != part.command.words:
        # A verb can only put its own reading in the place of the last words.
        steps = [replace(after, words=step.words + rest * bool(after.failure)) for after in steps]
    commands, breaks = (*before.commands, part.command), (*before.breaks, len(rest))
    return [Outcome(after, commands, before.split_cost + part.cost + penalty, breaks) for after in steps]


def _is_plain_request(outcome: Outcome) -> bool:
    return len(outcome.commands) == 1 and outcome.commands[0].clear and _is_plain(outcome.commands[0])


def _is_plain(command: Command) -> bool:
    """A kind alone, or with a name, may just as well be some words of the text: "go to object"."""
    target = command.target
    if target is None or command.words or command.verb == "comment_out":
        return command.verb == "paste"
    if any(place and place.name for place in (target.within, command.other)):
        return False
    counted = bool(target.index or target.step or target.count > 1 or target.every)
    return not target.name and (counted or command.verb in ("shift", "move", "swap", "join", "sort"))
