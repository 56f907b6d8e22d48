"""What each feature costs, in nats. A candidate's cost is the sum over the features that it has.

A file in `features/` names a topic's features, and gives the values that the fit starts from and is pulled towards.
`weights.tsv` holds how far the fit has moved each of them. A feature of a family, such as one word, starts from zero.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

FITTED = Path(__file__).with_name("weights.tsv")

_number: Callable[[str, float], float] | None = None


@cache
def weight(name: str) -> float:
    """Of the feature `topic.key`, which `features/topic.toml` describes."""
    topic, _, key = name.partition(".")
    return _weighed(name, _starts(topic)[key])


@cache
def weight_of(family: str, member: str, start: float = 0) -> float:
    """Of one feature in an open family, such as a grammar rule or a word that is skipped."""
    return _weighed(f"{family}:{member}", start)


@cache
def fitted() -> dict[str, float]:
    rows = (line.split("\t") for line in FITTED.read_text("utf-8").splitlines())
    return {name: float(change) for name, change in rows}


def use_numbers(number: Callable[[str, float], float]) -> None:
    """Lets the fit make each weight from its name and value. It must come before any module reads one."""
    global _number
    _number = number


def _weighed(name: str, start: float) -> float:
    value = float(start + fitted().get(name, 0))
    return _number(name, value) if _number else value


@cache
def _starts(topic: str) -> dict[str, float]:
    return tomllib.loads((Path(__file__).parent / "features" / f"{topic}.toml").read_text("utf-8"))
