import pytest

from sayso_translators.languages.java.testing import build_command
from sayso_translators.languages.python.testing import pytest_command
from sayso_translators.workbench import testing
from tests.marked import document_from


def test_pytest_runs_the_outer_function_in_the_projects_environment(tmp_path):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/bin/python").touch()
    names = testing.names_at_cursor(document_from("class TestA:\n  def test_b(self):\n    def inner():\n      ‸x\n"))
    command = pytest_command(testing.TestRun(str(tmp_path), [], "tests/test_a.py", names))
    assert (command[0], command[-1]) == (".venv/bin/python", "./tests/test_a.py::TestA::test_b")


@pytest.mark.parametrize(
    ("root", "existing", "program"),
    [
        ("vscode-remote://box/w", ".venv/bin/python", ".venv/bin/python"),
        ("vscode-remote://box/w", "", "python3"),
        ("vscode-remote://box/c:/w", "", "python"),
        ("c:/w", ".venv/Scripts/python.exe", ".venv/Scripts/python.exe"),
    ],
)
def test_python_is_that_of_the_workspaces_machine(root, existing, program):
    assert pytest_command(testing.TestRun(root, [], exists=f"{root}/{existing}".__eq__))[0] == program


@pytest.mark.parametrize(
    ("files", "start"),
    [
        (["pom.xml"], ["mvn", "-q", "test", "-Dtest=CartTest#adds"]),
        (["build.gradle", "gradlew"], ["./gradlew", "test", "--tests", "CartTest.adds"]),
        ([], []),
    ],
)
def test_java_uses_the_projects_build_tool(files, start):
    names = testing.names_at_cursor(document_from("class CartTest { @Test void adds() { ‸ } }", "java"))
    assert build_command(testing.TestRun("/p", [f"/p/{name}" for name in files], "CartTest.java", names))[:4] == start
