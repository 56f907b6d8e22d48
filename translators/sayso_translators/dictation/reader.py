"""Reads words as code."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sayso_translators.core.document import Document
from sayso_translators.dictation import call_tags, described_tags, literals, naming  # noqa: F401  Importing enters tags.
from sayso_translators.dictation.building import WORKED_OUT, Building, Surroundings
from sayso_translators.dictation.code import CUT, NEVER, Code
from sayso_translators.dictation.fragment import WHOLE_LINES, Fragment, Part
from sayso_translators.dictation.habits import habits_at
from sayso_translators.dictation.intent import form_of, intent_of
from sayso_translators.dictation.likeness import Likeness
from sayso_translators.dictation.roles import Roles
from sayso_translators.dictation.spoken_grammar import Recipe, SpokenGrammar, spoken_grammar
from sayso_translators.dictation.tags import TAGS
from sayso_translators.grammar import Frame, Lattice, Match, Parse, Rule, parse
from sayso_translators.grammar.lattice import Words
from sayso_translators.names.scope import Scope
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.words import ENDING, joined_endings, split_endings

MAX_FRAGMENTS = 10
RANKED_MARGIN = 9
SEARCHES = ((8, 22), (12, 30))
"""Beam and width. The wider search runs only when the first finds nothing."""
MAX_WORDS_SEARCHED_TWICE = 40
SHORT_HEADER = 10
MOST_OPEN_BRACKETS = 20

_NOTHING = Code("")


def read_code(words: Sequence[str], document: Document, scope: Scope, starts: Mapping[str, float]) -> list[Fragment]:
    """Readings of the words, best first. `starts` gives the rules to try, each with a cost."""
    if not words or words.count("open") - words.count("close") > MOST_OPEN_BRACKETS:
        return []
    here = Surroundings(document, scope, habits_at(document), "members" in starts)
    said = split_endings(words)
    joined = tuple(word.replace(ENDING, "s") for word in words)
    others = [(joined, weight("code.ending_in_name"))] if len(said) > len(words) else []
    lattice = Lattice.of(said, others, as_code=True)
    parses = parses_of(lattice, here, starts)
    if _may_be_cut_short(words, parses, spoken_grammar(document.language)):
        cut_short = parses_of(Lattice.of([*said, CUT]), here, starts)
        parses += [found._replace(cost=found.cost + weight("code.cut_short")) for found in cut_short]
    limit = min((found.cost for found in parses), default=0) + RANKED_MARGIN
    likely = [found for found in sorted(parses, key=lambda found: found.cost) if found.cost <= limit]
    likeness = Likeness(here)
    fragments = [_fragment(found, tuple(words), here, likeness) for found in likely[: 3 * MAX_FRAGMENTS]]
    distinct: dict[tuple[Part, ...], Fragment] = {}
    for fragment in sorted(fragments, key=lambda fragment: fragment.cost):
        distinct.setdefault(fragment.parts, fragment)
    return list(distinct.values())[:MAX_FRAGMENTS]


def parses_of(lattice: Lattice, here: Surroundings, starts: Mapping[str, float]) -> list[Parse]:
    language = here.document.language
    roles, grammar = Roles(lattice, here.scope, language), spoken_grammar(language).grammar
    semantics = CodeSemantics(roles, here)
    for beam, width in SEARCHES[: 1 if lattice.end > MAX_WORDS_SEARCHED_TWICE else None]:
        if parses := parse(grammar, starts, roles.lattice, semantics, beam, width, guide=roles):
            return parses
    return []


def _may_be_cut_short(words: Sequence[str], parses: list[Parse], spoken: SpokenGrammar) -> bool:
    is_dear = all(found.cost > weight("code.cut_short") for found in parses)
    return is_dear and (words[-1] in spoken.connectives or (words[0] in spoken.openers and len(words) < SHORT_HEADER))


def _fragment(found: Parse, said: Words, here: Surroundings, likeness: Likeness) -> Fragment:
    code: Code = found.value
    written, cut, _ = code.text.partition(CUT)
    parts = (*code.before, Part("unfinished" if cut else code.kind, written))
    if (terminator := here.document.language.terminator) and here.habits.omits_terminator:
        parts = tuple(part._replace(text=part.text.removesuffix(terminator)) for part in parts)
    line = written.partition("\n")[0]
    cost = found.cost + likeness.cost(line)
    if found.start in WHOLE_LINES and not cut:
        cost += weight("code.form") * intent_of(said).surprise_at(form_of(parts[0], here.document.language))
        cost += weight("code.none_of_the_files_names") * _has_only_strangers(line, here)
    return Fragment(parts, cost, joined_endings([word for word in found.words if word != CUT]), found.start)


def _has_only_strangers(line: str, here: Surroundings) -> bool:
    return bool(here.names_in(line)) and not here.mentions_own_name(line)


class CodeSemantics:
    def __init__(self, roles: Roles, here: Surroundings) -> None:
        language = here.document.language
        self._here = here
        self._naming = naming.Naming(roles, language, here.scope, here.habits)
        self._literals = literals.Literals(roles, spoken_grammar(language).reserved, here.habits)

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        if name in naming.TERMINALS:
            return self._naming.read(name, node, values, outer)
        return self._literals.read(name, node)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Code] | None:
        recipe: Recipe = rule.payload
        if recipe.passes_on and len(values) == 1:
            return 0, values[0]
        cost: float = 0
        owed = recipe.owes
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
