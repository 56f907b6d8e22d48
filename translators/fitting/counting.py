"""Counts the choices that the authors of the phrases' packages made in their code."""

import random
from collections import Counter
from collections.abc import Iterable

from sayso_translators.core.registry import language_or_text
from sayso_translators.dictation.choices import choices_in, code_tokens
from sayso_translators.scoring.counts import Counts
from tests.benchmarks.suites.sources import unpacked
from translators.fitting.sample_lines import lines_in

MOST_LINES, LARGEST_FILE = 5000, 100_000
"""Of one package, and in bytes."""
LEAST_PACKAGES = 3
"""What fewer packages do is a habit of their own."""
DAMPING = 0.75
"""A package's counts are raised to this power, since it repeats itself more than it is like others."""


def counted(package: tuple[str, str]) -> dict[str, float]:
    """How often a package, given by its source and language, has each outcome in each context."""
    source, language = package[0], language_or_text("", package[1])
    paths = sorted(unpacked(source).rglob(f"*{language.extensions[0]}"))
    random.Random(1).shuffle(paths)
    lines: set[str] = set()
    for path in paths:
        if len(lines) < MOST_LINES and path.stat().st_size < LARGEST_FILE:
            rows = path.read_bytes().decode("utf-8", "replace").split("\n")
            lines.update(rows[number - 1].strip() for number, _ in lines_in(path, language))
    choices = Counter(choice for line in lines for choice in choices_in(code_tokens(line), language))
    outcomes: Counter[tuple[str, str]] = Counter()
    for choice, count in choices.items():
        for keys in choice.entries():
            outcomes[keys] += count
    counts: dict[str, float] = Counter()
    for (context, outcome), count in outcomes.items():
        counts[outcome] = count**DAMPING
        counts[context] += count**DAMPING
    return counts


def merged(packages: Iterable[dict[str, float]]) -> Counts:
    totals: dict[str, float] = Counter()
    users: Counter[str] = Counter()
    for counts in packages:
        users.update(counts.keys())
        for key, count in counts.items():
            totals[key] += count
    return Counts({key: round(total) for key, total in totals.items() if users[key] >= LEAST_PACKAGES})
