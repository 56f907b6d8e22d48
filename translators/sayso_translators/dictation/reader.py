"""Reads words as code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sayso_translators.core.document import Document
from sayso_translators.dictation import literals, naming
from sayso_translators.dictation.building import WORKED_OUT, Building, Surroundings
from sayso_translators.dictation.code import CUT, NEVER, Code
from sayso_translators.dictation.fragment import WHOLE_LINES, Fragment, Part
from sayso_translators.dictation.habits import Habits
from sayso_translators.dictation.plausibility import doubt_of
from sayso_translators.dictation.spoken_grammar import Recipe, SpokenGrammar, spoken_grammar
from sayso_translators.dictation.tags import TAGS
from sayso_translators.grammar import Frame, Lattice, Match, Parse, Rule, parse
from sayso_translators.grammar.lattice import Words
from sayso_translators.names.scope import Scope

MAX_FRAGMENTS = 8
CUT_SHORT_COST = 5.0
RANKED_MARGIN = 6.0
SEARCHES = ((8.0, 20), (18.0, 64))
"""Beam and width. The wider search runs only when the first finds nothing."""
MAX_WORDS_SEARCHED_TWICE = 40

_NOTHING = Code("")


def read_code(
    words: Sequence[str],
    document: Document,
    scope: Scope,
    starts: Mapping[str, float],
    rivals: Sequence[tuple[Sequence[str], float]] = (),
) -> list[Fragment]:
    """Readings of the words, best first. `starts` gives the rules to try, each with a cost.

    `rivals` are other words that may have been said, each with its extra cost. All are read in one search.
    """
    here = Surroundings(document, scope, Habits(document), "members" in starts)
    parses = _parses(Lattice.of(words, rivals), here, starts, 0.0) if words else []
    if words and _may_be_cut_short(words, parses, spoken_grammar(document.language)):
        parses += _parses(Lattice.of([*words, CUT]), here, starts, CUT_SHORT_COST)
    limit = min((found.cost for found in parses), default=0.0) + RANKED_MARGIN
    fragments = [_fragment(found, here) for found in parses if found.cost <= limit]
    distinct: dict[tuple[Part, ...], Fragment] = {}
    for fragment in sorted(fragments, key=lambda fragment: fragment.cost):
        distinct.setdefault(fragment.parts, fragment)
    return list(distinct.values())[:MAX_FRAGMENTS]


def _may_be_cut_short(words: Sequence[str], parses: list[Parse], spoken: SpokenGrammar) -> bool:
    if words[0] in spoken.openers and all(found.cost > CUT_SHORT_COST for found in parses):
        return True
    return words[-1] in spoken.connectives and not (len(words) > 1 and words[-2] in ("close", "right"))


def _parses(lattice: Lattice, here: Surroundings, starts: Mapping[str, float], cost: float) -> list[Parse]:
    semantics, grammar = _Semantics(lattice, here), spoken_grammar(here.document.language).grammar
    for beam, width in SEARCHES[: 1 if lattice.end > MAX_WORDS_SEARCHED_TWICE else None]:
        if parses := parse(grammar, starts, lattice, semantics, beam, width):
            return [found._replace(cost=found.cost + cost) for found in parses]
    return []


def _fragment(found: Parse, here: Surroundings) -> Fragment:
    code: Code = found.value
    written, cut, _ = code.text.partition(CUT)
    parts = (*code.before, Part("unfinished" if cut else code.kind, written))
    cost = found.cost - here.habits.familiarity(written.partition("\n")[0])
    doubt = doubt_of(parts, found.words, here) if found.start in WHOLE_LINES else 0.0
    return Fragment(parts, cost, found.words, found.start, doubt)


class _Semantics:
    def __init__(self, lattice: Lattice, here: Surroundings) -> None:
        language = here.document.language
        self._here = here
        self._naming = naming.Naming(lattice, language, here.scope)
        self._literals = literals.Literals(lattice, spoken_grammar(language).reserved, here.habits)

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        if name in naming.TERMINALS:
            return self._naming.read(name, node, values, outer)
        return self._literals.read(name, node)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Code] | None:
        recipe: Recipe = rule.payload
        if recipe.passes_on and len(values) == 1:
            return 0.0, values[0]
        cost, owed = 0.0, recipe.owes
        if values:
            for value in values[:-1]:
                cost += value.owed
            owed = max(owed, values[-1].owed) if recipe.ends_open else owed
        if recipe.layout is not None:
            code = Code(recipe.layout.format(WORKED_OUT, *[value.text for value in values]), None, "", owed)
        else:
            code = values[0] if values else _NOTHING
            code = code if code.owed == owed else code._replace(owed=owed)
        if not recipe.tags:
            return cost, code
        building = Building(code, names, values, outer, self._here)
        for name, argument in recipe.tags:
            if (cost := cost + TAGS[name](building, argument)) == NEVER:
                return None
        return cost, building.code
