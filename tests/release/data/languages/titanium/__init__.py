"""Titanium, a dialect of Java for parallel computing. It adds a few forms to all of Java's."""

from pathlib import Path

from sayso_translators.plugin import dialect_of

LANGUAGE = dialect_of(
    "java",
    Path(__file__).parent,
    id="titanium",
    extensions=(".ti",),
    keywords=frozenset("foreach single local immutable broadcast".split()),
)
