import pytest

from sayso_server.profile import Profile


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_PROFILE", str(tmp_path / "profile"))
    return Profile()
