"""How often published code made each choice, and so how surprising a choice is."""

import gzip
import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("counts.tsv.gz")
SPELLING = "spelling"
DOUBT = 12
"""A context that was met this often is trusted as much as the wider ones before it."""


class Choice(NamedTuple):
    """One thing that a line's author decided, such as how many arguments to give."""

    topic: str
    outcome: str
    contexts: tuple[str, ...]
    """What it may depend on, from the widest to the narrowest."""
    name: str = ""
    """The name that it is about."""
    prior: float = 0.02
    """The share of an outcome of which nothing is known."""

    def entries(self) -> Iterator[tuple[str, str]]:
        """For each context, the key of its own count and that of the outcome's count in it."""
        for context in self.contexts:
            yield (key := f"{self.topic}\t{context}\t"), key + self.outcome


class Counts:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest outcome in each context of that topic."""
        keys = sorted((key for key in self._counts if key.startswith(SPELLING)), key=self._counts.__getitem__)
        return {context: name for _, context, name in (key.split("\t") for key in keys) if name}

    def surprises(self, choice: Choice) -> tuple[float, float]:
        """In nats: in the widest context alone, and in them all."""
        shares = [choice.prior]
        for context, outcome in choice.entries():
            shares.append((self._counts.get(outcome, 0) + DOUBT * shares[-1]) / (self._counts.get(context, 0) + DOUBT))
        return -math.log(shares[1]), -math.log(shares[-1])

    def save(self) -> None:
        rows = "".join(f"{key}\t{count}\n" for key, count in sorted(self._counts.items()))
        TABLE.write_bytes(gzip.compress(rows.encode(), mtime=0))


_in_use: Counts | None = None


def published() -> Counts:
    global _in_use
    if _in_use is None:
        with gzip.open(TABLE, "rt", encoding="utf-8") as rows:
            _in_use = Counts({key: int(count) for key, _, count in (row.rpartition("\t") for row in rows)})
    return _in_use


def use(counts: Counts) -> None:
    """Lets the fit put in counts that lack the project which it is reading."""
    global _in_use
    _in_use = counts
