"""The English that the code refers to. Each file in `lists/` holds one topic's word lists and tables."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def word_list(name: str) -> frozenset[str]:
    """The list `topic.key`, which is written as one string of words."""
    return frozenset(_entry(name).split())


@cache
def phrase_list(name: str) -> frozenset[tuple[str, ...]]:
    """The list `topic.key`, which is written as phrases with `|` between them."""
    return frozenset(tuple(phrase.split()) for phrase in _entry(name).split("|"))


@cache
def phrase_table(name: str) -> dict[tuple[str, ...], Any]:
    """The table `topic.key`, in which each key is a list of phrases that mean its value."""
    return {tuple(phrase.split()): value for phrases, value in _entry(name).items() for phrase in phrases.split("|")}


def _entry(name: str) -> Any:
    topic, _, key = name.partition(".")
    return _topic(topic)[key]


@cache
def _topic(topic: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("lists") / f"{topic}.toml").read_text("utf-8"))
