"""Rebuilds `jdk.tsv` from a JDK's sources: `python translators/tables/jdk.py SRC.ZIP`.

The table names the public classes of the main packages. Those that the JDK itself imports often, and their ancestors,
also get their public members.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile

from tree_sitter import Query, QueryCursor

from sayso_translators.core.document import Document, Edit
from sayso_translators.languages.java import JAVA
from sayso_translators.languages.java.library import JDK_TABLE
from sayso_translators.names.definitions import Definition
from sayso_translators.names.outline import exported
from sayso_translators.names.rows import row_of
from sayso_translators.names.type_text import parsed_type

NAMED = re.compile(r"java\.[\w.]+/(java/(?!.*/(?:spi|peer)/).*|javax/(?:crypto|net|net/ssl|sql|swing)/\w+)\.java")
EVERYDAY = re.compile(r"java\.(lang|math|time|util|util\.(function|regex|stream))\.\w+")
RARE_MODULES = re.compile(r"java\.(awt|beans|rmi|lang\.(constant|invoke|module)|security\.\w+\.)|javax\.")
FEWEST_IMPORTS = 8
ALSO = "BufferedWriter CountDownLatch DateTimeFormatter FileReader FileWriter GZIPInputStream HttpClient HttpRequest"

HIDDEN = """
(class_body [(field_declaration) (method_declaration) (constructor_declaration) (class_declaration)
             (interface_declaration) (enum_declaration) (record_declaration) (static_initializer)] @member)
(enum_body_declarations (_) @member)
"""


def build(archive: ZipFile) -> Iterator[str]:
    imports: Counter[str] = Counter()
    classes: dict[str, Definition] = {}
    public = set()
    for path in sorted(archive.namelist()):
        text = archive.read(path).decode("utf-8", "replace")
        imports.update(re.findall(r"^import (javax?\.[\w.]+);", text, re.MULTILINE))
        if match := NAMED.fullmatch(path):
            name = match[1].replace("/", ".")
            if re.search(r"^\s*public\b[\w\s-]*?(class|@?interface|enum|record)\s+" + _last(name), text, re.MULTILINE):
                public.add(name)
            if not RARE_MODULES.match(name) and (found := _public_part(text).get(_last(name))):
                classes[name] = found
    common = [
        name
        for name in sorted(public & classes.keys())
        if imports[name] >= FEWEST_IMPORTS or EVERYDAY.fullmatch(name) or _last(name) in ALSO.split()
    ]
    for name in sorted(public, key=lambda name: (name not in common, -imports[name], name)):
        yield from _rows(name, classes[name], classes, public) if name in common else [name]


def _public_part(text: str) -> dict[str, Definition]:
    document = Document(text, JAVA)
    assert document.tree and JAVA.syntax
    members = QueryCursor(Query(JAVA.syntax, HIDDEN)).captures(document.tree.root_node).get("member", [])
    edits: list[Edit] = []
    for node in sorted(members, key=lambda node: node.start_byte):
        modifiers = {word.type for child in node.children[:1] for word in child.children}
        if not modifiers & {"public", "protected"} and (not edits or edits[-1].end <= node.start_byte):
            edits.append(Edit(node.start_byte, node.end_byte, ""))
    return dict(exported(document.edited(edits)).region.definitions)


def _rows(name: str, found: Definition, classes: dict[str, Definition], public: set[str]) -> Iterator[str]:
    assert found.body
    members, bases = dict(found.body.definitions), list(found.body.bases)
    for base in found.body.bases:
        beside = f"{name.rpartition('.')[0]}.{parsed_type(base).name}"
        if beside not in public and (hidden := classes.get(beside)) and hidden.body:
            members = {**hidden.body.definitions, **members}
            bases.remove(base)
            bases += hidden.body.bases
    symbols = (member.symbol for member in members.values())
    yield row_of(name, bases, found.body.generics, found.symbol, symbols)
    for inner, member in members.items():
        if member.body:
            yield from _rows(f"{name}.{inner}", member, classes, public)


def _last(name: str) -> str:
    return name.rpartition(".")[2]


if __name__ == "__main__":
    JDK_TABLE.write_text("".join(f"{row}\n" for row in build(ZipFile(sys.argv[1]))), "utf-8")
