"""What the three networks learn from: the roles of words, the intent of an utterance, and pauses."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sayso_translators.commands.parsing import START, grammar
from sayso_translators.dictation.clues import familiar, pause_clues, utterance_clues, word_clue, word_clues
from sayso_translators.dictation.fragment import Part
from sayso_translators.dictation.intent import CODE, GOES_ON, REQUEST, TALK, form_of
from sayso_translators.grammar import Choice, Optional, Pattern, Reference
from sayso_translators.speech.numbers import ORDINALS, spoken_digits
from sayso_translators.speech.words import split_endings
from translators.fitting.aligning import Aligned
from translators.fitting.cases import EVERY_FOLD, FOLDS, Case, Words
from translators.fitting.training import Items, Recipe
from translators.fitting.variants import variants

ROLES = Recipe(width=64, epochs=10, least_count=5, dropout=0.45, rate=0.05, batch=24, context=64)
INTENT, PAUSES = Recipe(32, 10, 2, 0.5), Recipe(16, 4, 4)
LEAST_SPEAKERS = 3
LEAST_LABELS = 12
GENERATED_COMMANDS, GENERATED_CHAINS = 2500, 600
FURTHER_PAUSE = 1 / 3

Item = tuple[Iterator[str] | Sequence[str], str, int]


def items_for_networks(cases: Sequence[Case], alignments: dict[str, Aligned]) -> dict[str, Items]:
    said = list(_utterances(cases, alignments))
    words = _vocabulary(cases, alignments)
    known = dict.fromkeys(map(word_clue, sorted(words)))
    judged = [f"grammar {word}" for word, count in _words_as("word", alignments).items() if count > 1]
    judged += [f"carrier {word}" for word, count in _words_as("carrier", alignments).items() if count > 3]
    remarks = [words for words, label, _ in said if label == TALK]
    short = [one for one in alignments.values() if len(one.words) < 5 and one.fold == EVERY_FOLD]
    varied = [variant for one in alignments.values() for variant in variants(one, remarks, short)]
    intents = ((utterance_clues(familiar(words, known)), label, fold) for words, label, fold in said)
    return {
        "roles": Items(_roles(varied, known), ROLES, [*known, *judged], [len(one.words) for one in varied]),
        "intent": Items(intents, INTENT, list(known)),
        "pauses": Items(_pauses(said, known), PAUSES, list(known)),
    }


def _vocabulary(cases: Sequence[Case], alignments: dict[str, Aligned]) -> set[str]:
    """The words of the grammars, and those that are used in several places."""
    places = defaultdict(set)
    for case in cases:
        for word in split_endings([word for turn in case.turns for word in turn.words]):
            places[word].add((case.suite, case.source, case.fold))
    return (
        {word for word, used in places.items() if len(used) >= 2 * LEAST_SPEAKERS}
        | set(_words_as("word", alignments))
        | grammar().words
    )


def _words_as(role: str, alignments: dict[str, Aligned]) -> Counter[str]:
    pairs = (pair for one in alignments.values() for pair in zip(one.words, one.labels, strict=True))
    return Counter(word for word, label in pairs if label.startswith(role))


def _roles(alignments: Sequence[Aligned], known: dict[str, None]) -> Iterator[Item]:
    counts = Counter(label for one in alignments for label in one.labels)
    for one in alignments:
        words = familiar(one.words, known)
        for at, label in enumerate(one.labels):
            common = label if counts[label] >= LEAST_LABELS else f"{label.partition(':')[0]}:rare"
            yield (one.language, *word_clues(one.words, words, one.name_marks, at)), common, one.fold


def _utterances(cases: Sequence[Case], alignments: dict[str, Aligned]) -> Iterator[tuple[Words, str, int]]:
    labels = {"talk": TALK, "request": REQUEST, "refused": REQUEST, "code": f"{CODE} other", "value": f"{CODE} other"}
    forms = Counter(one.form for one in alignments.values())
    for case in (case for case in cases if case.suite != "new files"):
        fold = EVERY_FOLD if case.importance > 1 else case.fold
        for turn in case.turns:
            label = labels[turn.kind]
            if case.line and turn is case.turns[0]:
                form = alignments[case.id].form if case.id in alignments else _form_of_line(case)
                label = f"{CODE} {form}" if forms[form] >= LEAST_LABELS else label
            yield from [(turn.words, label, fold)] * (1 + (case.importance > 2))
    names = [words for one in alignments.values() for words in _names_in(one)]
    dice = random.Random(1)
    commands = (
        _said(dice.choice(grammar().rules["command"]).pattern, names, dice, 0) for _ in range(GENERATED_COMMANDS)
    )
    short = [words for words in map(tuple, commands) if 0 < len(words) < 14]
    yield from ((words, REQUEST, EVERY_FOLD) for words in short)
    promised = [turn for case in cases if case.suite == "manual" for turn in case.turns if len(turn.words) < 7]
    requests, code = ([turn.words for turn in promised if turn.kind == kind] for kind in ("request", "code"))
    for _ in range(GENERATED_CHAINS):
        links = dice.sample([dice.choice(requests), dice.choice(dice.choice([requests, requests, short, code]))], 2)
        yield (*links[0], *dice.choice([("then",), ("then",), ("and",), ()]), *links[1]), REQUEST, EVERY_FOLD
        if dice.random() < 1 / 3:
            yield (*dice.choice(code), "then", *dice.choice(code)), f"{CODE} other", EVERY_FOLD


def _form_of_line(case: Case) -> str:
    form = form_of(Part("statement", case.line), case.document.language)
    return {"def": "function", "from": "import"}.get(form, form)


def _names_in(one: Aligned) -> Iterator[Words]:
    for at, label in enumerate(one.labels):
        if label == "name:known_name":
            length = next((n for n, later in enumerate(one.labels[at + 1 :], 1) if later != "name:inside"), 1)
            yield one.words[at : at + length]


def _said(pattern: Pattern, names: Sequence[Words], dice: random.Random, depth: int) -> Iterator[str]:
    """Random words that fit a pattern of the commands' grammar."""
    for item in pattern:
        if isinstance(item, Choice):
            yield from _said(dice.choice(item.options), names, dice, depth)
        elif isinstance(item, Optional):
            yield from _said(item.pattern * dice.randrange(2), names, dice, depth)
        elif not isinstance(item, Reference):
            yield item
        elif item.name in grammar().rules and depth < 6 and item.name != START:
            yield from _said(dice.choice(grammar().rules[item.name]).pattern, names, dice, depth + 1)
        elif item.name in ("count", "index", "last", "repeat"):
            yield from spoken_digits(str(dice.randint(1, 10 ** dice.randint(1, 2))))
        else:
            yield from [dice.choice(list(ORDINALS)[:5])] if item.name == "nth" else dice.choice(names)


def _pauses(said: Sequence[tuple[Words, str, int]], known: dict[str, None]) -> Iterator[Item]:
    """Utterances cut in two, against one utterance after another. A further pause may cut the second part short."""
    dice = random.Random(2)
    by_fold = [[words for words, _, own in said if own in (fold, EVERY_FOLD)] for fold in range(FOLDS)]
    for words, label, fold in said:
        words = tuple(familiar(words, known))
        for cut in dice.sample(
            range(1, len(words)), min(len(words) - 1, 3 if label.startswith(CODE) else int(label == REQUEST))
        ):
            yield pause_clues(words[:cut], up_to_a_pause(words[cut:], dice)), GOES_ON, fold
        for _ in range(2):
            following = up_to_a_pause(dice.choice(by_fold[fold]), dice)
            yield pause_clues(words, familiar(following, known)), "new", fold


def up_to_a_pause(words: Words, dice: random.Random) -> Words:
    return words[: dice.randint(1, len(words))] if dice.random() < FURTHER_PAUSE else words
