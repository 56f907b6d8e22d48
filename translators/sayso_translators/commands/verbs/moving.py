"""Verbs that move the cursor or the selection."""

from sayso_translators.commands.nearness import overlap
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import candidates, literally, resolve, span_of, stretch
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.wholes import with_empty_call
from sayso_translators.core.actions import SelectAll
from sayso_translators.reading import Search
from sayso_translators.structure.statements import extent_of


@verb
def go(command: Command, step: Step) -> Step:
    target = command.target
    assert target
    found = resolve(literally(target) if target.edge else target, step, moving=True)
    if (found[0].start - step.document.cursor) * command.direction < 0 and target.but(entire=0) == Target(target.kind):
        # "Go up to the if" does not mean a nearer one below.
        beyond = candidates(target.but(step=command.direction), step, moving=True)
        found = beyond[0].things if beyond and not overlap(found[0].extent, step.document.selection) else found
    if target.kind == "phrase":
        step = step.remembering(search=Search(target.name))
    if target.step > 0 and not target.edge:
        return step.selecting(found[-1].end if target.kind == "character" else found[-1].start)
    return step.selecting(found[0].start)


@verb
def select(command: Command, step: Step) -> Step:
    target = command.target
    assert target
    if target.name and target.kind in ("phrase", "word"):
        step = step.remembering(search=Search(target.name))
    found = stretch(literally(target), step)
    if target.loose:
        found = [with_empty_call(step.document, thing) for thing in found]
    if target.every == 2 and target.name and len(found) > 1:
        return step.selecting(*found[0].span).doing(SelectAll(tuple(thing.span for thing in found)))
    is_several = len(found) > 1 and found[-1].node
    return step.selecting(*(extent_of(found) if is_several else span_of(found)))
