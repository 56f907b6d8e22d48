"""How much a whole line looks like code, and like the code around the cursor."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

from sayso_translators.dictation.building import Surroundings
from sayso_translators.names.coining import part_cost
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import style_of_name

REACHES = {"close": 200, "near": 1500}
"""In characters from the cursor."""
COMMON_NAME = 2.9
"""A name that is a part this common in published code has weights of its own."""

_TOKEN = re.compile(r"""\w*"[^"]*"|\w*'[^']*'|\w+|[-+*/%&|^<>=!]+|\S""")


class Likeness:
    def __init__(self, here: Surroundings) -> None:
        self._here, self._keywords = here, here.document.language.keywords
        self._is_in_scope = cache(here.scope.lookup)

    def cost(self, line: str) -> float:
        tokens = _TOKEN.findall(line)
        shapes = ["start", *map(self._shape, tokens), "end"]
        cost = weight("code.familiar") * self._here.habits.familiarity(line)
        cost += weight("code.like_neighbour") * (tuple(shapes[1:-1]) in self._neighbours)
        cost += sum(weight_of("tokens", f"{first} {second}") for first, second in pairwise(shapes))
        for at, token in enumerate(tokens):
            if shapes[at + 1] in ("name", "Name", "NAME"):
                cost += sum(self._name_costs(token, shapes[at], shapes[at + 1], shapes[at + 2]))
            if shapes[at + 1 : at + 4] in (["name", ".", "Name"], ["name", ".", "NAME"]) and self._has_class(token):
                cost += weight("code.static_member_of_namesake")
        return cost

    def _has_class(self, name: str) -> bool:
        """Whether the file has the name with a capital."""
        return name[0].islower() and self._here.habits.has(name[0].upper() + name[1:])

    def _name_costs(self, name: str, before: str, shape: str, after: str) -> Iterator[float]:
        """Each use of a name is weighed by where else the name stands, and whether it is used so there."""
        use = f"{'member' if before == '.' else shape} {after if after in ('(', '.', '=', '[') else 'value'}"
        has, (above, below) = self._here.habits.has, (self._reach(name, side) for side in self._names_around)
        if not has(name):
            yield weight_of("stranger", use)
            yield weight_of("stranger", f"{use} {self._here.document.language.id}")
        else:
            yield weight_of("name above", f"{use} {above}") + weight_of("name below", f"{use} {below}")
            if after in ("(", ".", "["):
                yield weight_of("used so", f"{use} {has(name + after)}")
            else:
                yield weight_of("called elsewhere", use) * has(name + "(")
        if before != "." and not self._is_in_scope(name):
            yield weight_of("out of scope", f"{use} {self._here.document.language.id}")
            if (shape, after) == ("name", "."):
                yield weight("code.class_in_lower_case") * has(f"{name[0].upper()}{name[1:]}.")
        if part_cost(name.lower()) < COMMON_NAME:
            yield weight_of("common name", f"{name} {use}")

    def _reach(self, name: str, side: dict[str, set[str]]) -> str:
        return next((reach for reach, names in side.items() if name in names), "far")

    @cached_property
    def _names_around(self) -> list[dict[str, set[str]]]:
        text, cursor = self._here.document.text, self._here.document.cursor
        above = {reach: text[max(cursor - size, 0) : cursor] for reach, size in REACHES.items()}
        below = {reach: text[cursor : cursor + size] for reach, size in REACHES.items()}
        return [{reach: set(re.findall(r"\w+", part)) for reach, part in side.items()} for side in (above, below)]

    @cached_property
    def _neighbours(self) -> set[tuple[str, ...]]:
        """The shapes of the lines that are close."""
        text, cursor, size = self._here.document.text, self._here.document.cursor, REACHES["close"]
        lines = text[max(cursor - size, 0) : cursor + size].splitlines()
        return {tuple(map(self._shape, _TOKEN.findall(line))) for line in lines}

    def _shape(self, token: str) -> str:
        """Names and literals are told apart only by their kind."""
        if token[0].isdigit():
            return "0"
        if token[-1] in "\"'" and token[1:-1].isidentifier():
            return f'"{style_of_name(token[1:-1])}"'
        if token[-1] in "\"'":
            return f'"{"A" if token[1:2].isupper() else ""}{" " if " " in token else ""}"'
        if not token.isidentifier() or token in self._keywords:
            return token
        return "NAME" if token[1:].isupper() else "Name" if token[0].isupper() else "name"
