"""Carries out a request to add something, in each of the likelier ways to split its words."""

from typing import Any

from sayso_translators import placing
from sayso_translators.commands import syntax
from sayso_translators.commands.additions.parsing import least_cost, splits
from sayso_translators.commands.additions.places import thing_at
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.commands.verbs.writing import placed_steps, with_every_word
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, changed_stretch
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation import locate
from sayso_translators.grammar import Parse
from sayso_translators.placing import Placed, Spot
from sayso_translators.placing.adding import refusal
from sayso_translators.placing.progress import ranked
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing, nearest
from sayso_translators.structure.lines import full_lines, is_on_blank_line

MOST_SPLITS, MOST_READ = 12, 4
"""How many splits are tried, and how many of them may give code."""
MARGIN = 7
"""Splits that seem this much worse than the best are not read."""

_DEFINITIONS = ("function", "class", "property")
_VARIABLES = ("parameter", "property", "assignment_variable")
_OWNERS = {
    "": ("function", "class", "enum", "definition", "phrase"),
    **dict.fromkeys(("element", "entry"), ("definition", "phrase")),
    "argument": ("call", "function", "phrase"),
    "parameter": ("function", "call"),
    "modifier": (*_DEFINITIONS, "parameter", "assignment_variable"),
    "type": (*_VARIABLES, "function"),
    **dict.fromkeys(("default", "optional"), (*_VARIABLES, "declaration")),
    **dict.fromkeys(("decorator", "docstring", "role"), _DEFINITIONS),
    **dict.fromkeys(("return_type", "return_value", "throws"), ("function",)),
    **dict.fromkeys(("parent", "implements", "type_parameter"), ("class", "function")),
}
"""For each kind of addition, what a bare name may mean."""
_OF_ONE_NAME = ("default", "optional", "type")
_ALSO_STATEMENTS = ("", "argument", "element", "entry")


@verb
def add(command: Command, step: Step) -> list[Step]:
    """Either the words that follow "add", or a request in other words that has been split already."""
    lead_in = step.words[: len(step.words) - len(command.words)]
    if lead_in and lead_in[0] in word_list("adding.sides") and word_list("requests.links").isdisjoint(lead_in):
        raise NotNow  # "before the loop add …" is one request, and no move that another follows.
    if found := command.extra("splits"):
        # The step has been charged for the cheapest split.
        step, readings = step.costing(-least_cost(found)), _readings(found, step, is_announced=False)
        if not readings:
            raise NotNow
    elif found := splits(command.words, step, "after_add"):
        readings = _readings(found, step, is_announced=True)
    else:
        readings = placing.add(command.words, step.document, step.scope, step.memory.progress)
    return placed_steps([placed._replace(words=command.words) for placed in readings], command, step)


def _readings(found: list[Parse], step: Step, is_announced: bool) -> list[Placed]:
    readings: list[Placed] = []
    plain = [split for split in found if not split.value.fields and split.value.words == split.words]
    tried = 0
    for split in dict.fromkeys([*found[:MOST_SPLITS], *plain]):
        cost = (
            split.cost
            - split.value.guess
            + weight("adding.wording_word") * max(len(split.words) - len(split.value.words), 0)
        )
        cost += weight("adding.unsplit") * (split in plain and bool(found[0].value.fields))
        if split in plain or (tried < MOST_READ and (not tried or split.cost <= found[0].cost + MARGIN)):
            placed = _carried_out(split.value.words, dict(split.value.fields), step, is_announced)
            readings += [reading._replace(cost=reading.cost + cost) for reading in placed]
            tried += any(not reading.failure for reading in placed)
    return ranked(readings, None)


def _carried_out(words: Words, fields: dict[str, Any], step: Step, is_announced: bool) -> list[Placed]:
    document, kind = step.document, fields.pop("kind", "")
    if fields.pop("of_field", False):
        field = nearest(document, "property", document.cursor)
        if field is None:
            return []
        words += parts_of(document.text[slice(*syntax.name_in(document, field))])
    usual_kind = fields.pop("usual_kind", "")
    kind = kind or usual_kind
    is_import = kind == "import" or words[:1] in (("import",), ("from",))
    is_bare = "owner" in fields and fields["owner"].words[0] not in word_list("adding.definite")
    if kind == "comment" and "side" in fields and is_bare:
        return []  # With its place said already, "… to tuples" is the end of its text.
    is_vague = not (fields.keys() & {"side", "edge"})
    missing = ""
    for role, kinds in (("owner", _OWNERS.get(kind, ())), ("anchor", ("import",) * is_import)):
        if place := fields.get(role):
            start = step.selecting(owner.start) if role == "anchor" and (owner := fields.get("owner")) else step
            fields[role] = thing_at(place, kinds, start)
            if not fields[role] and role == "owner" and not kind and "edge" not in fields:
                return []  # Words such as "in items" are then part of the code.
            missing = missing if fields[role] else " ".join(place.words)
    try:
        readings = placing.add(words, document, step.scope, step.memory.progress, kind, Spot(**fields))
    except CommandError as error:
        if usual_kind and kind == usual_kind:
            return []
        readings = [refusal(error, words, document)]
    if kind in _OF_ONE_NAME and (owner := fields.get("owner")):
        readings = [placed for placed in readings if placed.failure or _is_beside(owner, document, placed.document)]
    readings = with_every_word(readings, words, document) if kind else readings
    if missing and usual_kind:
        return []
    if missing:
        failure = f'Sayso cannot find "{missing}", so it added nothing.'
        return [Placed(document, placed.cost, words, failure=failure) for placed in readings[:1]]
    extra = weight_of("addition", kind or "code") + weight("adding.already_there") * _is_on_line(words, kind, document)
    is_dictating = is_on_blank_line(document)
    if is_dictating and is_vague and kind in _ALSO_STATEMENTS and ("owner" in fields or not is_announced):
        extra += weight("adding.at_blank_line")
    return [placed._replace(cost=placed.cost + extra) for placed in readings]


def _is_beside(owner: Thing, before: Document, after: Document) -> bool:
    """Placing takes the nearest name that can have such a thing, which may not be the one that was said."""
    start, end = full_lines(before, owner.extent)
    return start <= changed_stretch(before.text, after.text).start <= end


def _is_on_line(words: Words, kind: str, document: Document) -> bool:
    """Then "put … on its own line" is a request to move it."""
    line = document.line_at(document.cursor)
    spans = locate(words, document) if not kind and len(words) > 1 else []
    return any(line.start <= span.start < line.end for span in spans)
