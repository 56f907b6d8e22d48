"""Libraries other than a language's own: JUnit, a project's JARs, NumPy and pandas."""

import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_translators.languages.java.class_files import ClassFileError, region_of_class
from sayso_translators.languages.java.dependencies import build_files, jars_of
from sayso_translators.names.knowledge import Knowledge
from tests.marked import document_from
from tests.translators.commands.saying import check
from tests.translators.names.test_inference import KNOWLEDGE, members_after

JAR = Path(__file__).parent / "shelf" / "shelf-1.0.jar"
CLASS_FILE = ZipFile(JAR).read("com/acme/Shelf.class")
POM = """<project xmlns="http://maven.apache.org/POM/4.0.0"><properties><v>1.0</v></properties><dependencies>
<dependency><groupId>com.acme</groupId><artifactId>{}</artifactId><version>${{v}}</version><scope>{}</scope></dependency>
</dependencies></project>"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project, on a machine that has two versions of the JAR."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for version in ("1.0", "1.10"):
        folder = tmp_path / ".m2/repository/com/acme/shelf" / version
        folder.mkdir(parents=True)
        shutil.copy(JAR, folder / f"shelf-{version}.jar")
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def jar_names(project):
    return [jar.name for jar in jars_of(build_files((str(project),)))]


@pytest.mark.parametrize(
    ("file", "text", "jars"),
    [
        ("pom.xml", POM.format("shelf", "test"), ["shelf-1.0.jar"]),
        ("pom.xml", POM.format("shelf", "test").replace("1.0<", "9<"), ["shelf-1.10.jar"]),
        ("pom.xml", POM.format("../acme/shelf", "test"), []),
        ("pom.xml", "<project><dependencies>", []),
        ("build.gradle", "dependencies { implementation 'com.acme:shelf:1.0' }", ["shelf-1.0.jar"]),
        ("build.gradle", "api group: 'com.acme', name: 'shelf'", ["shelf-1.10.jar"]),
        ("build.gradle.kts", 'testImplementation("com.acme:shelf:$shelfVersion")', ["shelf-1.10.jar"]),
    ],
)
def test_the_jars_that_a_build_file_names(project, file, text, jars):
    (project / file).write_text(text)
    assert jar_names(project) == jars


@pytest.mark.parametrize(("scope", "jars"), [("compile", ["shelf-1.0.jar"]), ("test", [])])
def test_a_dependency_brings_its_own_but_not_those_of_its_tests(project, scope, jars):
    folder = project.parent / ".m2/repository/com/acme/shop/1.0"
    folder.mkdir(parents=True)
    (folder / "shop-1.0.pom").write_text(POM.format("shelf", scope))
    (project / "pom.xml").write_text(POM.format("shop", "compile"))
    assert jar_names(project) == jars


@pytest.mark.parametrize(
    ("path", "member"),
    [("shelf", "top"), ("shelf", "isEmpty"), ("shelf.top()", "trim"), ("label()", "text"), ("shelf.index()", "keySet")],
)
def test_members_from_a_jar_beside_a_damaged_one(project, path, member):
    (project / "pom.xml").write_text(POM.format("shelf", "compile"))
    (project / "lib").mkdir()
    (project / "lib" / "damaged.jar").write_bytes(JAR.read_bytes()[:300])
    knowledge = Knowledge()
    knowledge.set_files((str(project),), [])
    text = "import com.acme.Shelf; import static com.acme.Shelf.*; class A { void f(Shelf<String> shelf) { ‸ } }"
    assert member in members_after(knowledge.scope_at(document_from(text, "java")), path)


def test_a_class_file_shows_only_what_others_can_use():
    region = region_of_class(CLASS_FILE)
    assert (region.generics, region.bases) == (("T",), ("java.util.ArrayList<T>",))
    assert {name: found.symbol[2:4] for name, found in region.definitions.items()} == {
        "MAX_WEIGHT": ("long", None),
        "label": ("com.acme.Shelf.Label", ("arg0", "*arg1")),
        "top": ("T", ()),
        "index": ("java.util.Map<String, java.util.List<com.acme.Shelf.Label>>", ("arg0",)),
    }


@settings(max_examples=300, derandomize=True)
@given(st.integers(0, len(CLASS_FILE)), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_class_file_is_read_or_refused(start, length, junk):
    with suppress(ClassFileError):
        region = region_of_class(CLASS_FILE[:start] + junk + CLASS_FILE[start + length :])
        assert region is None or region.is_class


@pytest.mark.parametrize(
    ("imported", "say", "line"),
    [
        ("org.junit.jupiter.api.Assertions.*", "assert equals three comma total", "assertEquals(3, total);"),
        ("org.junit.Assert.*", "assert not null total", "assertNotNull(total);"),
        ("org.unknown.Checks.verifyAll", "verify all of total", "verifyAll(total);"),
    ],
)
def test_static_imports(imported, say, line):
    text = "import static " + imported + ";\nclass A {\n    void f(int total) {\n        %s\n    }\n}\n"
    check(say, text % "‸", text % line, "java")


def test_an_assertion_is_imported_statically():
    code = "class A { void f() { assertTrue(true);‸ } }\n"
    imported = "import static org.junit.jupiter.api.Assertions.assertTrue;\n\n"
    check("import that", code, imported + code, "java")


@pytest.mark.parametrize(
    ("path", "member"),
    [
        ("np.zeros().reshape().T", "astype"),
        ("np.zeros()[]", "argmax"),
        ("np.random.default_rng()", "integers"),
        ("np.linalg", "norm"),
        ("table.dropna().sort_values().head()", "groupby"),
        ("table.groupby()[].mean().reset_index()", "to_csv"),
        ("table[].str.lower().value_counts()", "idxmax"),
        ("table[].dt", "year"),
        ("table.loc[]", "iterrows"),
        ("pd.DataFrame().to_numpy()", "ravel"),
    ],
)
def test_members_of_arrays_and_tables_through_chains(path, member):
    text = "import numpy as np\nimport pandas as pd\ntable = pd.read_csv(path)\n‸"
    assert member in members_after(KNOWLEDGE.scope_at(document_from(text)), path)
