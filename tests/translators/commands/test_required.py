import pytest

from sayso_translators.commands.required import verdicts
from sayso_translators.registry import language_ids, language_named


@pytest.mark.parametrize("id", [id for id in language_ids() if language_named(id).syntax])
def test_each_language_passes_a_required_case_or_says_why_not(id):
    assert [verdict for verdict in verdicts(language_named(id)) if verdict.result in ("missing", "failed")] == []
