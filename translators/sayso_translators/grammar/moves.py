"""The edges of each state that can lead anywhere, given the upcoming words."""

from functools import lru_cache
from typing import NamedTuple

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.rules import Rule


class Moves(NamedTuple):
    words: dict[str, State]
    terminals: tuple[tuple[str, State], ...]
    calls: tuple[tuple[State, State], ...]
    finished: tuple[Rule, ...]
    again: State | None
    """Where a finished rule can go on as the first part of itself."""


_STUCK = Moves({}, (), (), (), None)


class MoveTable(dict[State, Moves]):
    def __init__(self, grammar: Grammar, upcoming: frozenset[str], at_end: bool) -> None:
        self._grammar, self._upcoming, self._at_end = grammar, upcoming, at_end

    def __missing__(self, state: State) -> Moves:
        self[state] = moves = self._moves(state) if self._is_viable(state) else _STUCK
        return moves

    def _moves(self, state: State) -> Moves:
        words, terminals, calls, finished = state.edges
        again = self._grammar.repeat(state.name)
        return Moves(
            _STUCK.words if self._upcoming.isdisjoint(words) else words,
            () if self._at_end else tuple(terminals),
            tuple([call for call in calls if self._is_viable(*call)]),
            tuple(finished),
            again if finished and again and self._is_viable(again) else None,
        )

    def _is_viable(self, state: State, after: State | None = None) -> bool:
        """Whether the upcoming words can follow in a state or, if its rule may end there, in the state after it."""
        words, terminals, may_finish = state.lookahead
        if (terminals and not self._at_end) or not words.isdisjoint(self._upcoming):
            return True
        return may_finish and (after is None or state.repeats or self._is_viable(after))


_shared_table = lru_cache(maxsize=256)(MoveTable)


def moves_before(grammar: Grammar, upcoming: set[str]) -> MoveTable:
    """Only the grammar's own words tell places apart, so most places in most utterances share a few tables."""
    return _shared_table(grammar, grammar.words & upcoming, not upcoming)
