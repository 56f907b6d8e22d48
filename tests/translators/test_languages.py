from dataclasses import replace
from pathlib import Path

import pytest

from sayso_translators.checking import faults_in, verdicts
from sayso_translators.core import registry
from sayso_translators.core.language import Language
from tests.translators.commands.saying import check
from tests.translators.dictation.reading import best

EXAMPLES = sorted((Path(__file__).parents[2] / "docs/examples").glob("*/sayso_*"))
BUILT_IN = ["python", "java", "c", "javascript", "typescript"]


@pytest.mark.parametrize("source", [*BUILT_IN, *EXAMPLES], ids=lambda source: Path(source).name)
def test_every_case_passes_or_says_why_not(source):
    language = registry.language_in(source) if isinstance(source, Path) else registry.language_named(source)
    assert list(faults_in(language)) == []
    assert [verdict for verdict in verdicts(language) if verdict.result in ("missing", "failed")] == []


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_is_short_and_uses_only_the_public_interface(example):
    texts = [path.read_text("utf-8") for path in example.parent.rglob("*.*") if "__pycache__" not in path.parts]
    assert sum(text.count("\n") for text in texts) < 200
    assert "".join(texts).count("sayso_translators") == "".join(texts).count("sayso_translators.plugin") == 1


C = """struct node { int value; struct node *next; };
int sum(struct node *head, int count) {
    head->value;
    ‸
}
"""
SCRIPT = "import { readFile } from './files';\nfunction run(items, name) {\n  ‸\n}\n"


@pytest.mark.parametrize(
    ("language", "say", "code"),
    [
        ("c", "include standard i o", "#include <stdio.h>"),
        ("c", "hash define max size ten", "#define MAX_SIZE 10"),
        ("c", "struct node pointer last equals head arrow next", "struct node *last = head->next;"),
        ("c", "return head dot value", "return head->value;"),
        ("c", "char pointer text equals malloc of count plus one", "char *text = malloc(count + 1);"),
        ("c", "u int thirty two t length equals size of count", "uint32_t length = sizeof(count);"),
        ("c", "print f of string percent d end string and count", 'printf("%d", count);'),
        ("c", "static int square taking int x", "static int square(int x) {"),
        ("javascript", "const total equals items dot length", "const total = items.length;"),
        ("javascript", "items dot map of item arrow item dot size", "items.map(item => item.size);"),
        ("javascript", "for each item in items", "for (const item of items) {"),
        ("javascript", "return template hello open brace name close brace", "return `hello ${name}`;"),
        ("javascript", "import write file from dot slash files", "import { writeFile } from './files';"),
        ("javascript", "async function load taking path", "async function load(path) {"),
        ("typescript", "let sizes of type number array equals empty array", "let sizes: number[] = [];"),
        (
            "typescript",
            "function area taking width colon number returning number",
            "function area(width: number): number {",
        ),
        ("typescript", "export type label equals string or null", "export type Label = string | null;"),
        ("typescript", "return name question mark dot length", "return name?.length;"),
    ],
)
def test_dictation(language, say, code):
    assert best(say, language, C if language == "c" else SCRIPT) == code


def test_a_private_member_gets_one_hash():
    assert (
        best("return this dot hash size", "typescript", "class A {\n  #size = 1;\n  f() {\n    ‸\n  }\n}")
        == "return this.#size;"
    )


def test_a_for_loop_in_c_starts_in_its_first_slot():
    check("for loop", "void f() {\n    ‸\n}\n", "void f() {\n    for (‸; ; ) {\n        \n    }\n}\n", "c")


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("say <nothing> => $1", "<nothing> is neither a rule nor a terminal"),
        ("@odd say => x", "there is no tag @odd"),
        ("say <expression> => $2", "the template has $2"),
        ("say (a", "toy/spoken.grammar, line 2: `)` is missing"),
    ],
)
def test_a_fault_in_a_grammar_is_named(tmp_path, rule, fault):
    (tmp_path / "spoken.grammar").write_text(f"statement:\n    {rule}\n")
    [found] = faults_in(Language("toy", (".toy",), (tmp_path,)))
    assert fault in found


def test_a_fault_in_a_query_is_named(tmp_path):
    (tmp_path / "symbols.scm").write_text("(no_such_node) @variable")
    java = registry.language_named("java")
    [found] = faults_in(replace(java, folders=(*java.folders, tmp_path)))
    assert found.startswith("symbols.scm: ")


def test_a_workspace_s_plug_ins_load_once_it_is_trusted_and_a_broken_one_is_named(tmp_path):
    sources = {
        "sound": "from sayso_translators.plugin import *\nLANGUAGE = Language('sound', ('.snd',), ())",
        "broken": "1 / 0",
    }
    for name, source in sources.items():
        (tmp_path / ".sayso/languages" / name).mkdir(parents=True)
        (tmp_path / ".sayso/languages" / name / "__init__.py").write_text(source)
    assert registry.language_of_file("a.snd") is None
    registry.trust_workspace([str(tmp_path)])
    try:
        assert registry.language_of_file("a.snd").id == "sound"
        assert registry.language_named("broken") is None
        assert registry.faults.pop("broken") == "The plug-in for broken could not be loaded: division by zero."
    finally:
        registry.trust_workspace([])
