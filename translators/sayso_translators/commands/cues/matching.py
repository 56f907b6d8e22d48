"""Puts cues together into commands, and tries the cheapest against the document.

Each word outside the cues is an aside, which has a cost. That is refunded if the word names something in the code
that the command changes.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.carriers import Unread
from sayso_translators.commands.cues.spotting import LONGEST, REQUEST, Cue, Fields, cues_in, rules
from sayso_translators.commands.meaning import settings_of
from sayso_translators.commands.parsing import grammar, targets_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation.locating import is_written
from sayso_translators.grammar import Choice, Optional, Pattern, Reference, Rule
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list
from sayso_translators.structure.lines import full_lines

LONGEST_REQUEST = 30
WIDTH, MOST_TRIES, MOST_TARGETS = 12, 8, 4
MARGIN = 1
"""Commands that cost this much more than the best so far are not tried."""
DEAREST = 12
"""Nor is any that costs more than this."""

_FIELDS = {"new_name": "words", "code": "words", "exception": "words", "callee": "words", "handler": "phrase"}


class _Partial(NamedTuple):
    cost: float
    used: frozenset[int]
    """The positions of the words that its cues take."""
    fields: Fields


def cued_steps(words: Words, start: Step) -> list[tuple[Command, Step]]:
    """What may come of the words as one request, best first. A failure comes alone, and only if nothing is likelier."""
    if start.situation.document is None or len(words) > LONGEST_REQUEST:
        return []
    requests = [rule for rule in _requests() if _has_cues(rule.pattern, words)]
    if not requests:
        return []
    reader = _Reader(words, start)
    found = [(partial, rule) for rule in requests for partial in reader.read(rule)]
    tried: dict[Command, Step] = {}
    for partial, rule in sorted(found, key=lambda pair: pair[0].cost):
        best = min((step.cost - start.cost for step in tried.values()), default=DEAREST)
        if len(tried) == MOST_TRIES or partial.cost > min(best + MARGIN, DEAREST):
            break
        if (command := _command(rule, partial)) not in tried and (step := reader.tried(command, partial)):
            tried[command] = step
    ranked = sorted(tried.items(), key=lambda pair: pair[1].cost)
    if ranked and ranked[0][1].failure:
        return ranked[:1]
    return [(command, step) for command, step in ranked if not step.failure]


def is_misfit(step: Step) -> bool:
    """Whether a request failed for want of such code. Any other failure is the refusal of a good reading."""
    return step.failure.startswith("There ")


@cache
def _requests() -> list[Rule]:
    return [rule for rule in rules() if rule.name == REQUEST]


def _has_cues(pattern: Pattern, words: Words) -> bool:
    return all(
        any(_has_cues(option, words) for option in item.options)
        if isinstance(item, Choice)
        else item.name in cues_in(words)
        for item in pattern
        if isinstance(item, Choice | Reference)
    )


def _command(rule: Rule, partial: _Partial) -> Command:
    said: dict[str, Any] = {
        _FIELDS.get(name, name): value
        for name, value in (settings_of(rule.template or "") | dict(partial.fields)).items()
    }
    for name in ("words", "phrase"):
        if isinstance(said.get(name), str):
            said[name] = tuple(said[name].split("_"))
    if kind := said.pop("kind", None):
        said["target"] = said.get("target") or Target(kind, every=said.pop("every", 0))
    return Command.of(rule.tag, said)


class _Reader:
    def __init__(self, words: Words, start: Step) -> None:
        self._words, self._start = words, start
        self._repair = _repair_in(words)
        self._asides = [
            weight("cues.retracted_word")
            if position < self._repair.end
            else _aside_cost(words, position, start.document)
            for position in range(len(words))
        ]
        self._target = cache(self._read_target)
        self._parses = cache(lambda words: targets_at(words, start.document))

    def read(self, rule: Rule) -> list[_Partial]:
        """The cheapest ways to find a request's cues."""
        return self._extended(
            [_Partial(weight("cues.request") + rule.cost + sum(self._asides), frozenset(), ())], rule.pattern
        )

    def tried(self, command: Command, partial: _Partial) -> Step | None:
        before = replace(self._start, cost=self._start.cost + partial.cost, words=self._start.words + self._words)
        steps = attempted(command, before, with_rivals=False)
        if not steps or not (steps[0].failure or steps[0].actions or steps[0].document.text != before.document.text):
            return None
        marked = (word if index in partial.used else Unread(word) for index, word in enumerate(self._words))
        step, document = replace(steps[0], words=(*self._start.words, *marked)), before.document
        is_blank = not document.text[slice(*full_lines(document, document.selection))].strip()
        if is_blank and not (command.target or command.extra("anywhere")):
            step = step.costing(weight("cues.on_blank_line"))
        if step.failure:
            is_nameless = command.verb == "extract" and not command.words
            misfit = weight("cues.misfit") if is_misfit(step) else weight("cues.refusal")
            return step.costing(misfit + weight("cues.no_name") * is_nameless)
        start, end, text = changed_stretch(document.text, step.document.text)
        changed = parts_of(document.text[slice(*full_lines(document, Span(start, end)))][:2000] + " " + text[:2000])
        cost = self._cost_of_asides(command, partial.used, changed)
        return None if cost is None else step.costing(cost)

    def _cost_of_asides(self, command: Command, used: frozenset[int], changed: Words) -> float | None:
        """What they cost more or less, now that the words of the code that changes are known.

        None if one is the verb's own object, since the file then has no such thing.
        """
        words = self._words
        unread = [index for index in range(len(words)) if index not in used]
        explained = [index for index in unread if words[index] in changed and _is_plain(words[index])]
        lost = {index for index in unread if words[index] not in changed and self._names_a_thing(index)}
        after_verb = next(index for index in count(min(used)) if index not in used)
        if lost & {after_verb, after_verb + 1} and not (command.target and command.target.name):
            return None
        cost = sum(weight("cues.changed_word") - self._asides[index] for index in explained)
        if command.target is None and lost:
            return cost + weight("cues.lost_target")
        is_unpointed = command.target is None and bool(explained) and word_list("cues.pointers").isdisjoint(words)
        return cost + weight("cues.unpointed") * is_unpointed

    def _names_a_thing(self, index: int) -> bool:
        """Whether it is the likes of "border" in "indent the border", and neither a kind of code nor its adjective."""
        word, article = self._words[index], self._words[index - 1 : index]
        kinds = grammar().start("kind").lookahead.words | self._start.document.language.keywords
        has_kind = any(each in kinds and _is_plain(each) for each in self._words[index : index + 2])
        is_noun = not (has_kind or is_number_word(word) or ordinal(word))
        return phrase_table("cues.articles").get(article) == "named_thing" and _is_plain(word) and is_noun

    def _extended(self, partials: list[_Partial], pattern: Pattern) -> list[_Partial]:
        for item in pattern:
            if isinstance(item, Optional):
                partials = partials + self._extended(partials, item.pattern)
            elif isinstance(item, Choice):
                partials = [each for option in item.options for each in self._extended(partials, option)]
            elif isinstance(item, Reference):
                cues = cues_in(self._words).get(item.name, ())
                partials = [each for partial in partials for cue in cues for each in self._with_cue(partial, cue)]
            distinct = {(each.used, each.fields): each for each in sorted(partials, key=lambda each: -each.cost)}
            partials = sorted(distinct.values(), key=lambda each: each.cost)[:WIDTH]
        return partials

    def _with_cue(self, partial: _Partial, cue: Cue) -> Iterator[_Partial]:
        positions = range(cue.start, cue.end)
        if not partial.used.isdisjoint(positions):
            return
        cost, said = partial.cost + cue.cost - sum(self._asides[cue.start : cue.end]), dict[str, Any](cue.fields)
        cost += weight("cues.retracted_cue") * (cue.start < self._repair.start <= cue.end)
        for slot in {"target", "other"} & said.keys():
            # Finding a target is the slow part, and the cues that may still follow seldom save much.
            if cost > DEAREST + MARGIN or not (found := self._target(said[slot])):
                return
            cost, said[slot] = cost + found[0], found[1]
        yield _Partial(cost, partial.used.union(positions), (*partial.fields, *said.items()))

    def _read_target(self, words: Words) -> tuple[float, Target | None] | None:
        """The cheapest reading that the document has. Words that only point mean the cursor or the selection."""
        small = word_list("cues.small_words")
        if words in [(word,) for word in word_list("cues.pointers")]:
            return 0, None
        if words[0] in small - word_list("cues.target_starts") or words[-1] in small - word_list("cues.target_ends"):
            return None
        if not (
            words[0] in small
            or is_number_word(words[0])
            or ordinal(words[0])
            or _may_begin_target(words[0], self._start.document)
        ):
            return None
        # One parse serves all the stretches that begin at the same word.
        start = next(index for index in range(len(self._words)) if self._words[index : index + len(words)] == words)
        parses = [
            parse for parse in self._parses(self._words[start : start + LONGEST["target"]]) if parse.end == len(words)
        ]
        for parse in parses[:MOST_TARGETS]:
            target = parse.value
            is_new = words[0] in ("a", "i") or (len(words) == 1 and "a" in self._words[max(start - 2, 0) : start])
            if (is_new and target.name != words) or (len(words) == 1 and words[0] in small):
                continue  # "A string variable" is what something is to become.
            if (target.name and small.issuperset(target.name)) or target.edge:
                continue
            try:
                resolve(target, self._start)
            except CommandError:
                continue
            return parse.cost / 8, None if target.kind in ("this", "that") else target
        return None


def _repair_in(words: Words) -> Span:
    """The last "sorry" or the like in mid-sentence."""
    for start in reversed(range(2, len(words) - 1)):
        for end in (start + 2, start + 1):
            is_last_word_changed = words[start:end] == ("no",) and end == len(words) - 1
            if (words[start:end] in phrase_list("cues.repairs") or is_last_word_changed) and end < len(words):
                return Span(start, end)
    return Span(0, 0)


def _may_begin_target(word: str, document: Document) -> bool:
    return word in grammar().start("any").lookahead.words or is_written(word.removesuffix("'s"), document)


def _is_plain(word: str) -> bool:
    return word not in word_list("cues.small_words") and word not in word_list("cues.weighty_words")


def _aside_cost(words: Words, position: int, document: Document) -> float:
    word = words[position]
    if not phrase_list("cues.other_requests").isdisjoint(((word,), words[max(position - 1, 0) : position + 1])):
        kind = "other_request"
    elif word in word_list("cues.pointers"):
        kind = "pointer"
    elif word in word_list("cues.small_words"):
        kind = "small_word"
    elif (
        not _is_plain(word)
        or ordinal(word)
        or (is_number_word(word) and not word_list("cues.pointers") & {*words[position - 1 : position]})
    ):
        kind = "weighty_word"
    else:
        kind = phrase_table("cues.articles").get(words[position - 1 : position], "aside")
    is_name = _is_plain(word) and is_written(word, document)
    return weight(f"cues.{kind}") + weight("cues.written_word") * is_name + weight_of("aside in request", word)
