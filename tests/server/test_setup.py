import pytest

from sayso_server.setup.extension import find_editor


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))

    def install(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
        return str(tmp_path / name)

    return install


@pytest.mark.parametrize(
    "name", ["bin/cursor", "bin/windsurf", "bin/codium", "Applications/Cursor.app/Contents/Resources/app/bin/cursor"]
)
def test_other_editors_are_found(install, name):
    assert install(name) == find_editor()


def test_the_user_chooses_among_several(install):
    code, cursor = install("bin/code"), install("bin/cursor")
    assert (find_editor(), find_editor("cursor")) == (code, cursor)
    with pytest.raises(OSError, match='no editor "windsurf"'):
        find_editor("windsurf")
