"""Rebuilds `names/parts.tsv`: how many different names hold each part, in Python's library and the JDK.

uv run python translators/tables/name_parts.py JDK/lib/src.zip
"""

import re
import sys
import sysconfig
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from sayso_translators.languages.java import JAVA
from sayso_translators.languages.python import PYTHON
from sayso_translators.names.coining import PARTS_TABLE
from sayso_translators.speech.spelling import parts_of

KEPT = 6000
LEFT_OUT = {"site-packages", "test", "tests", "idle_test"}
NAME = re.compile(r"(?s:\"\"\".*?\"\"\"|'''.*?'''|/\*.*?\*/)|(?:#|//).*|\".*?\"|'.*?'|\b([A-Za-z_]\w*)")


def sources(jdk_sources: str) -> Iterator[bytes]:
    library = Path(sysconfig.get_path("stdlib"))
    yield from (path.read_bytes() for path in library.rglob("*.py") if LEFT_OUT.isdisjoint(path.parts))
    with ZipFile(jdk_sources) as jdk:
        yield from (jdk.read(name) for name in jdk.namelist() if re.match(r"java\.[\w.]+/javax?/.*\.java", name))


def main(jdk_sources: str) -> None:
    counts: Counter[str] = Counter()
    for source in sources(jdk_sources):
        names = set(NAME.findall(source.decode("ascii", "ignore"))) - JAVA.keywords - PYTHON.keywords
        # A part counts at most three times in a file, so that generated tables do not drown the rest.
        in_file = Counter(part for name in names for part in parts_of(name) if not part.isdigit())
        counts.update({part: min(count, 3) for part, count in in_file.items()})
    PARTS_TABLE.write_text("".join(f"{part}\t{count}\n" for part, count in counts.most_common(KEPT)))


if __name__ == "__main__":
    main(sys.argv[1])
