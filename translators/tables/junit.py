"""Rebuilds `junit.tsv` from JUnit's JARs: `python translators/tables/junit.py JAR...`.

With it, tests can be dictated before a build has downloaded anything.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sayso_translators.languages.java.jars import Jars
from sayso_translators.languages.java.library import JUNIT_TABLE
from sayso_translators.names.rows import row_of
from sayso_translators.names.symbol import Symbol

EVERYDAY = re.compile(
    r"org\.junit(\.jupiter\.(api(\.io|\.function)?|params(\.provider)?))?\.[A-Z]\w*(?<!Kt)|.*\.ExtendWith"
)


def build(jars: Jars) -> Iterator[str]:
    # The earlier of two classes with one name is the one that is offered for import.
    for name in sorted(filter(EVERYDAY.fullmatch, jars.entries), key=lambda name: ("jupiter" not in name, name)):
        if region := jars.region(name):
            members = (found.symbol for found in region.definitions.values())
            yield row_of(name, region.bases, region.generics, region.owner or Symbol(name), members)


if __name__ == "__main__":
    JUNIT_TABLE.write_text("".join(f"{row}\n" for row in build(Jars(map(Path, sys.argv[1:])))), "utf-8")
