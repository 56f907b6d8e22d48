"""What the search needs from an acoustic model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sayso_recognizer.audio import Samples
from sayso_recognizer.features import Matrix

Spelling = tuple[int, ...]
"""A word in a model's own alphabet: letters for Parakeet, tied states for an HMM."""


class Unit(NamedTuple):
    """One column of a model's output. It lasts one frame or more. All costs are in nats."""

    spelling: Spelling
    """The stretch of a word that it covers. If empty, it is a blank, which may come anywhere."""
    stay: float = 0.0
    """The cost of each frame after its first."""
    first: float = 0.0
    """The cost of beginning a word with it."""
    later: float = 0.0
    """The cost of entering it inside a word."""


class Slips(NamedTuple):
    """The cost of each way in which a model may misspell a word that it heard right."""

    swapped: Mapping[tuple[int, int], float]
    """By the word's symbol and the one written for it."""
    stray: Mapping[int, float]
    """For a symbol that is added or left out."""
    doubled: float
    """For a symbol written twice instead of once, or once instead of twice."""
    run_on: float
    """For a word that begins in the middle of a unit."""


@dataclass(frozen=True, eq=False)
class Inventory:
    """A model's units, and how widely to search among them."""

    units: Sequence[Unit]
    silences: Sequence[Spelling] = ()
    """What may stand before, between and after words."""
    alphabet: str = ""
    """The letter that each symbol stands for. Only a model with an alphabet can hear words outside its vocabulary."""
    slips: Slips | None = None
    beam: float = 16.0
    """Paths that cost this much more than the best are dropped."""
    width: int = 400
    """The most paths that are kept from one frame to the next."""


class AcousticModel(Protocol):
    @property
    def inventory(self) -> Inventory: ...

    def spellings(self, word: str) -> Iterable[Spelling]:
        """The ways of saying a lower-case word; none if the model cannot hear it."""

    def costs(self, samples: Samples) -> Matrix:
        """Frames by units, in nats, shifted so that the best unconstrained path costs about nothing."""
