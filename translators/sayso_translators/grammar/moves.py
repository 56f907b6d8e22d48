"""The edges of each state that can lead anywhere, given the upcoming words."""

from functools import lru_cache
from typing import NamedTuple

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.rules import Rule


class Moves(NamedTuple):
    words: dict[str, State]
    terminals: tuple[tuple[str, State], ...]
    calls: tuple[tuple[State, State, float, bool], ...]
    """The start of another rule, where to go on, what that costs, and whether only a terminal can begin it here."""
    finished: tuple[Rule, ...]
    again: State | None
    """Where a finished rule can go on as the first part of itself."""


_STUCK = Moves({}, (), (), (), None)


class MoveTable(dict[State, Moves]):
    def __init__(self, grammar: Grammar, upcoming: frozenset[str], takes_terminals: bool) -> None:
        self._grammar, self._upcoming, self._takes_terminals = grammar, upcoming, takes_terminals

    def __missing__(self, state: State) -> Moves:
        self[state] = moves = self._moves(state) if self._is_viable(state) else _STUCK
        return moves

    def _moves(self, state: State) -> Moves:
        words, terminals, calls, finished = state.edges
        again = self._grammar.repeat(state.name)
        return Moves(
            _STUCK.words if self._upcoming.isdisjoint(words) else words,
            tuple(terminals) if self._takes_terminals else (),
            tuple(self._call(state, *call) for call in calls if self._is_viable(*call)),
            tuple(finished),
            again if finished and again and self._is_viable(again) else None,
        )

    def _call(self, state: State, start: State, after: State) -> tuple[State, State, float, bool]:
        needs_terminal = not start.lookahead.may_finish and start.lookahead.words.isdisjoint(self._upcoming)
        return start, after, after.cost + start.cost - state.cost, needs_terminal

    def _is_viable(self, state: State, after: State | None = None) -> bool:
        """Whether the upcoming words can follow in a state or, if its rule may end there, in the state after it."""
        words, terminals, may_finish = state.lookahead
        if (terminals and self._takes_terminals) or not words.isdisjoint(self._upcoming):
            return True
        return may_finish and (after is None or state.repeats or self._is_viable(after))


_shared_table = lru_cache(maxsize=2048)(MoveTable)


def moves_before(grammar: Grammar, upcoming: set[str], takes_terminals: bool) -> MoveTable:
    """Only the grammar's own words tell places apart, so most places in most utterances share a few tables."""
    return _shared_table(grammar, grammar.words & upcoming, takes_terminals)
