"""Carries out at every cursor what was read at the first."""

from collections.abc import Callable
from itertools import pairwise

from sayso_server.editor import Refusal
from sayso_translators.api.documents import Document, Edit, Span, applied, edits_between, shifted
from sayso_translators.api.translating import Reading

MOST_CURSORS = 100
WAY_OUT = 'Say "one cursor".'


def at_every_cursor(reading: Reading, origin: Document, read: Callable[[Document], list[Reading]]) -> Document:
    """The document once a reading's words have been carried out at each of the cursors of `origin`.

    Words that mean the same place from anywhere, such as "delete line five", take effect once.
    """
    first = reading.document or origin
    if first.text == origin.text and reading.actions:
        return origin if first.selection == origin.selection else first
    if reading.actions or reading.rest:
        raise Refusal(f"That works at one cursor only. {WAY_OUT}")
    if len(origin.selections) > MOST_CURSORS:
        raise Refusal(f"There are {len(origin.selections)} cursors, and the limit is {MOST_CURSORS}. {WAY_OUT}")
    results = [first, *(_likewise(reading, origin, origin.selecting(*span), read) for span in origin.other_cursors)]
    own_edits = [edits_between(origin.text, result.text) for result in results]
    edits = sorted({edit for some in own_edits for edit in some})
    if any(one.end > following.start for one, following in pairwise(edits)):
        raise Refusal(f"The edits at two cursors would overlap. {WAY_OUT}")
    selections = [_among(result.selection, own, edits) for result, own in zip(results, own_edits, strict=True)]
    return origin.with_text(applied(origin.text, edits), selections[0]).with_cursors(selections)


def _likewise(
    reading: Reading, origin: Document, here: Document, read: Callable[[Document], list[Reading]]
) -> Document:
    """The result at another cursor: the one that writes the same text, or else the best of the same kind."""
    alike = (one for one in read(here) if one.is_command == reading.is_command and not (one.failure or one.actions))
    results = [one.document for one in alike if one.document]
    if not results:
        raise Refusal(f"That cannot be done at the cursor on line {here.line_number(here.cursor) + 1}. {WAY_OUT}")
    written = _written(origin, reading.document or origin)
    return next((result for result in results if written and _written(origin, result) == written), results[0])


def _written(before: Document, after: Document) -> str:
    return "".join(edit.text.strip() for edit in edits_between(before.text, after.text))


def _among(selection: Span, own: list[Edit], edits: list[Edit]) -> Span:
    """Where a selection that follows one cursor's own edits lies once all the edits are made."""
    others = [Edit(shifted(edit.start, own), shifted(edit.end, own), edit.text) for edit in edits if edit not in own]
    return Span(shifted(selection.start, others), shifted(selection.end, others))
