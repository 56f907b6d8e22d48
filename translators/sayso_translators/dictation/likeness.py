"""How much a whole line looks like published code, and like the code around the cursor."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from sayso_translators.dictation.building import Surroundings
from sayso_translators.dictation.choices import NAMES, choices_in, code_tokens, shapes_of
from sayso_translators.dictation.roles import is_learned
from sayso_translators.names.coining import part_cost
from sayso_translators.names.table import letters_of
from sayso_translators.scoring.counts import Choice, published
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import parts_of, styled

COMMON_NAME = 2.9
"""A name that is a part this common in published code has weights of its own."""
CHOICE_START, ENDING_START = 0.2, 0.5
"""Where the fit starts the weights of these families."""
MOST_BETWEEN_NAMESAKES = 3


class Likeness:
    def __init__(self, here: Surroundings) -> None:
        self._here, self._language = here, here.document.language
        # An utterance's readings are much alike.
        self._choice_cost, self._name_cost = cache(self._weigh_choice), cache(self._weigh_name)

    def cost(self, line: str) -> float:
        tokens, habits = code_tokens(line), self._here.habits
        shapes = ["start", *shapes_of(tokens, self._language), "end"]
        cost = weight("code.familiar") * habits.familiarity(line)
        cost += weight("code.like_neighbour") * (tuple(shapes[1:-1]) in habits.close_shapes)
        cost += sum(weight_of("tokens", f"{first} {second}") for first, second in pairwise(shapes))
        if is_learned(self._language.id):
            cost += sum(map(self._choice_cost, choices_in(tokens, self._language)))
        for at, token in enumerate(tokens):
            if shapes[at + 1] in NAMES:
                cost += self._name_cost(token, shapes[at], shapes[at + 1], shapes[at + 2])
            if shapes[at + 1 : at + 4] in (["name", ".", "Name"], ["name", ".", "NAME"]) and self._has_class(token):
                cost += weight("code.static_member_of_namesake")
        return cost + sum(_namesake_costs(tokens, shapes[1:]))

    def _weigh_choice(self, choice: Choice) -> float:
        """Published code matters less for a name that the file shows in use."""
        wide, narrow = published().surprises(choice)
        is_in_file = choice.name and self._here.habits.has(choice.name)
        topic = f"{choice.topic} of the file's name" if is_in_file else choice.topic
        wide_start = CHOICE_START if len(choice.contexts) == 1 else 0
        cost = weight_of("choice", topic) + weight_of("choice anywhere", topic, wide_start) * wide
        return cost + weight_of("choice here", topic, CHOICE_START) * (narrow - wide)

    def _weigh_name(self, name: str, before: str, shape: str, after: str) -> float:
        return sum(self._name_costs(name, before, shape, after))

    def _has_class(self, name: str) -> bool:
        """Whether the file has the name with a capital."""
        return name[0].islower() and self._here.habits.has(name[0].upper() + name[1:])

    def _has_other_spelling(self, name: str) -> bool:
        """Whether `maxSize` is in the file or in scope for `max_size`, or the other way round."""
        other = styled(parts_of(name), "camel" if "_" in name else "snake")
        if not name[0].islower() or other == name:
            return False
        return self._here.habits.has(other) or self._here.scope.lookup(other) is not None

    def _ends_in_known_name(self, name: str) -> bool:
        """New names are often built on known ones, as `max_row_count` is on `row_count`."""
        parts, styles = parts_of(name), {self._language.naming.get(role, "snake") for role in ("variable", "class")}
        return any(
            self._here.scope.lookup(styled(parts[at:], style)) for at in range(1, len(parts)) for style in styles
        )

    def _name_costs(self, name: str, before: str, shape: str, after: str) -> Iterator[float]:
        """Each use of a name is weighed by where else the name stands, and whether it is used so there."""
        use = f"{'member' if before == '.' else shape} {after if after in ('(', '.', '=', '[') else 'value'}"
        habits = self._here.habits
        has, (above, below) = habits.has, habits.reaches(name)
        if not has(name):
            yield weight_of("stranger", use)
            yield weight_of("stranger", f"{use} {self._language.id}")
            yield weight_of("ends in a known name", use, ENDING_START) * self._ends_in_known_name(name)
            yield weight("code.respelled") * (before != "." and self._has_other_spelling(name))
        else:
            yield weight_of("name above", f"{use} {above}") + weight_of("name below", f"{use} {below}")
            yield weight_of("not used yet", use) * habits.is_not_used_yet(name)
            if after in ("(", ".", "["):
                yield weight_of("used so", f"{use} {has(name + after)}")
            else:
                yield weight_of("called elsewhere", use) * has(name + "(")
        if before != "." and not self._here.scope.lookup(name):
            yield weight_of("out of scope", f"{use} {self._language.id}")
            if (shape, after) == ("name", "."):
                yield weight("code.class_in_lower_case") * has(f"{name[0].upper()}{name[1:]}.")
        if part_cost(name.lower()) < COMMON_NAME:
            yield weight_of("common name", f"{name} {use}")


def _namesake_costs(tokens: Sequence[str], shapes: Sequence[str]) -> Iterator[float]:
    """What is said twice is often written in two ways: `WebView webView`, `put("name", name)`."""
    last_places: dict[str, int] = {}
    for at, token in enumerate(tokens):
        if shapes[at] in NAMES or shapes[at][0] == '"':
            first = last_places.get(letters := letters_of(token))
            last_places[letters] = at
            if first is not None and at - first - 1 <= MOST_BETWEEN_NAMESAKES:
                is_same = tokens[first] == token
                yield weight_of("namesakes", f"{' '.join(shapes[first : at + 1])} {is_same}")
                yield weight_of("namesakes", f"{shapes[first + 1]} {is_same}")
