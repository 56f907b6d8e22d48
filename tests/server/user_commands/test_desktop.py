"""What speech may do when there is no editor."""

import pytest

from sayso_server.desktop.speech import DesktopTranslator
from sayso_translators.core.actions import Sleep
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation


def candidates(said):
    """Spoken words are weighed from these, and never pass through `translate`."""
    return DesktopTranslator(Knowledge()).candidates(tuple(said.split()), Situation(None, focus="desktop"))


@pytest.mark.parametrize("said", ["press enter", "save", "run it", "ask the assistant why this fails"])
def test_saysos_own_commands_are_talk(said):
    assert {reading.stands_for for reading in candidates(said)} == {"talk"}


def test_it_can_still_be_put_to_sleep():
    assert min(candidates("go to sleep"), key=lambda reading: reading.cost).actions == (Sleep(),)
