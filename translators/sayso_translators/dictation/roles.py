"""What part each word is likely to play in code: a word of the grammar, a name, text, a number, or none at all."""

from functools import cached_property, lru_cache

import numpy as np

from sayso_translators.core.language import Language
from sayso_translators.dictation.clues import familiar, name_marks, word_clues
from sayso_translators.dictation.code import CUT
from sayso_translators.grammar import Arc, Guide, Lattice
from sayso_translators.names.scope import Scope
from sayso_translators.scoring.network import Floats, Network, network
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.wording import word_list

ROLES = ("word", "name", "text", "number", "carrier", "slip")
"""A label is one of these, a colon, and a detail: the rule or terminal that reads the word, or that it is no first."""
INSIDE = "inside"
FLOOR = 2e-4
"""No label is less likely than this, so that the grammar and the file can overrule the network."""
MOST_FOR_TERMINAL = 7
MOST_DETAIL = 3
"""The most that the search is warned off a terminal for being the wrong one of its role, or off a homophone."""

_WITHOUT_ROLE = ("cut", "prose")
_SAME_DETAIL = {"new_name": "known_name", "known_member": "member", "type_member": "member", "open_text": "text"}


def label_of(role: str, detail: str) -> str:
    return f"{role}:{_SAME_DETAIL.get(detail, detail)}"


def is_learned(language: str) -> bool:
    return language in network("roles").clues


def is_usual_carrier(word: str) -> bool:
    return f"carrier {word}" in network("roles").clues


class Carrier(str):
    """A word that a reading has passed over."""


class Roles(Guide):
    shared = frozenset(
        """simple_statement assignee assigned values condition expression operand postfix string type simple_type
        generic_type class_type class_reference parameter modifiers routine_name declared_name""".split()
    )

    def __init__(self, lattice: Lattice, scope: Scope, language: Language) -> None:
        self._lattice, self._network = lattice, network("roles")
        paths = dict.fromkeys(spot.words for spot in lattice.spots)
        self._marks = {words: name_marks(words, scope) for words in paths}
        self._is_learned = is_learned(language.id)
        self._strange_keywords = frozenset() if self._is_learned else language.keywords
        self._caution = weight("roles.other_language") * (not self._is_learned)
        shares = self.shares(language.id) + FLOOR / len(self._network.labels)
        members = _role_of_each_label(self._network)
        by_role = shares @ members + FLOOR
        self._role_costs = (-np.log(by_role)).tolist()
        self._detail_costs = (-np.log(shares / (by_role @ members.T) + FLOOR * 50)).tolist()
        self._shares, (self._words, self._openings) = shares, _columns(self._network)
        self._node_surprises: dict[int, Floats] = {}
        self._node_handicaps: dict[int, tuple[float, float]] = {}
        self._handicaps: dict[tuple[str, int], float] = {}
        self._word_costs: dict[tuple[str, str, int], float] = {}

    def shares(self, language: str) -> Floats:
        """The probability of each label, for each spot."""
        forms = {words: familiar(words, self._network.clues) for words in self._marks}
        clues = (word_clues(words, forms[words], self._marks[words], at) for words, at in self._lattice.spots)
        hidden = self._network.hidden((language, *own) for own in clues)
        sentences = self._lattice.sentences
        rows = [spot for sentence in sentences for spot in sentence]
        shares = self._network.shares(hidden[rows], [*map(len, sentences)])
        # Each spot is judged in the first sentence that has it.
        return shares[np.unique(rows, return_index=True)[1]]

    @cached_property
    def lattice(self) -> Lattice:
        """In which any word may be passed over as one that only carries the sentence."""
        lattice = self._lattice
        skips = []
        for arcs, known in zip(lattice.arcs[:-1], lattice.skips, strict=False):
            slips = [arc._replace(cost=arc.cost + self._slip_cost(arc)) for arc in known if arc.taken_back]
            plain = [arc for arc in arcs if not arc.taken_back and arc.word == lattice.spots[arc.spot].word]
            skips.append(
                [*slips, *(arc._replace(word=Carrier(arc.word), cost=arc.cost + self._skip_cost(arc)) for arc in plain)]
            )
        return Lattice(lattice.arcs[:-1], skips, lattice.spots)

    def view(self, role: str) -> Lattice:
        """The lattice for reading a terminal, in which each word costs what it does in a terminal of this role."""
        return self._lattice.with_costs(lambda arc: self._cost(arc, role, INSIDE) + self._slip_cost(arc))

    def opening(self, role: str, terminal: str, node: int) -> float:
        """What the first word of a terminal costs beyond what the view charges."""
        spot = self._lattice.arcs[node][0].spot
        return self._detail_cost(spot, role, terminal) - self._detail_cost(spot, role, INSIDE)

    def handicaps(self, node: int) -> tuple[float, float]:
        if node not in self._node_handicaps:
            surprises = self._surprises(node)
            self._node_handicaps[node] = float(surprises[self._words].min()), float(surprises[self._openings].min())
        return self._node_handicaps[node]

    def terminal_handicap(self, name: str, node: int) -> float:
        if (name, node) not in self._handicaps:
            columns = (self._network.labels.get(label_of(role, name)) for role in ROLES[1:4])
            column = next((column for column in columns if column is not None), None)
            rest = self.handicaps(node)[1] * (name not in _WITHOUT_ROLE)
            self._handicaps[name, node] = (
                rest if column is None else min(float(self._surprises(node)[column]), rest + MOST_DETAIL)
            )
        return self._handicaps[name, node]

    def skip_cost(self, rule_name: str) -> float:
        return weight_of("skip in", rule_name)

    def _surprises(self, node: int) -> Floats:
        """At each label, beyond that at the likeliest. A word that the network cannot judge is open to any use."""
        if node not in self._node_surprises:
            arcs = [arc for arc in self._lattice.arcs[node] if not arc.taken_back]
            shares = self._shares[[arc.spot for arc in arcs if arc.heard]].max(axis=0)
            surprises = np.log(shares.max() / shares)
            may_be_other = any(
                (not arc.heard and self._is_judged(arc.word)) or is_number_word(arc.word) for arc in arcs
            )
            if may_be_other or not self._is_learned:
                surprises = np.minimum(surprises, MOST_DETAIL)
            # Any word at all can be a name or part of a string.
            surprises[self._openings] = np.minimum(surprises[self._openings], MOST_FOR_TERMINAL)
            if any(arc.heard and not self._is_judged(arc.word) for arc in arcs):
                surprises[self._words] = 0
            self._node_surprises[node] = surprises * (arcs[0].word != CUT)
        return self._node_surprises[node]

    def _is_judged(self, word: str) -> bool:
        """The network cannot judge a word that it has never met in the grammar, nor a plug-in's keywords."""
        return f"grammar {word}" in self._network.clues and word not in self._strange_keywords

    def word_cost(self, rule_name: str, arc: Arc) -> float:
        key = rule_name, arc.word, arc.spot
        if key not in self._word_costs:
            is_judged = arc.heard and self._is_judged(arc.word)
            cost = self._cost(arc, "word", rule_name) if is_judged else weight("roles.unjudged_word")
            self._word_costs[key] = cost + weight_of("word", f"{rule_name} {arc.word}")
        return self._word_costs[key]

    def _cost(self, arc: Arc, role: str, detail: str) -> float:
        cost = weight(f"roles.{role}") * self._role_costs[arc.spot][ROLES.index(role)]
        cost += self._detail_cost(arc.spot, role, detail)
        return (
            cost if arc.heard else min(cost, weight("roles.unjudged_word") + self._detail_cost(arc.spot, role, detail))
        )

    def _detail_cost(self, spot: int, role: str, detail: str) -> float:
        if not self._is_learned:
            # The details are the names of rules, which another language uses in its own way.
            return weight("roles.name_in_other_language") * (role == "name")
        column = self._network.labels.get(label_of(role, detail))
        cost: float = 1 if column is None else self._detail_costs[spot][column]
        return weight(f"roles.{role}_detail") * cost

    def _skip_cost(self, arc: Arc) -> float:
        (words, at), word = self._lattice.spots[arc.spot], arc.word
        surprise: float = self._role_costs[arc.spot][ROLES.index("carrier")]
        cost = weight("roles.skip") + weight("roles.carrier") * surprise + weight_of("skip", word)
        cost += weight("roles.skips_stranger") * (not is_usual_carrier(word))
        cost += self._caution + weight("roles.skips_last") * (at == len(words) - 1)
        cost += weight("roles.skips_weighty") * (word in word_list("words.negations") or is_number_word(word))
        return cost + sum(weight_of("skips name", mark) for mark in self._marks[words][at][:1])

    def _slip_cost(self, arc: Arc) -> float:
        column = ROLES.index("slip")
        return sum(weight("roles.slip") * self._role_costs[spot][column] + self._caution for spot in arc.taken_back)


@lru_cache(maxsize=8)
def _role_of_each_label(network: Network) -> Floats:
    return np.array([[label.startswith(f"{role}:") for role in ROLES] for label in network.labels], np.float32)


@lru_cache(maxsize=8)
def _columns(network: Network) -> tuple[list[int], list[int]]:
    """Those of the labels for a rule's words, and those for the first word of a terminal."""
    labels = [(label.partition(":"), column) for label, column in network.labels.items()]
    openings = [column for (role, _, detail), column in labels if role in ROLES[1:4] and detail != INSIDE]
    return [column for (role, _, _), column in labels if role == "word"], openings
