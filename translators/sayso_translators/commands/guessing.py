"""The limits on a command that was read without some of its words."""

from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command, Target
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list
from sayso_translators.structure.validity import breaks_syntax


def as_guesses(before: Step, steps: list[Step]) -> list[Step]:
    """A guess must leave the code valid, and the more it removes the more it costs."""
    return [after.costing(_cost_of_guessing(before, after)) for after in steps if not _breaks(before, after)]


def may_replace(guess: Command, refused: Command | None) -> bool:
    """If there is no function "launch", no other function and no other "launch" will do."""
    asked = refused.target if refused else None
    if refused is None or refused.verb == "find":
        return refused is None
    if asked is None or asked.kind == "phrase" or refused.verb != guess.verb:
        return True
    if guess.target is None or guess.target.kind != asked.kind:
        return not word_list("requests.function_words").isdisjoint(asked.name[:-1])
    return bool(guess.target.name) or _is_remark(asked)


def _is_remark(target: Target) -> bool:
    """Whether what was taken for its name is more likely the rest of the sentence: "the word I'm on"."""
    return len(target.name) > 1 and not word_list("requests.function_words").isdisjoint(target.name)


def _breaks(before: Step, after: Step) -> bool:
    old, new = before.situation.document, after.situation.document
    return bool(old and new and old.text != new.text and breaks_syntax(old, new))


def _cost_of_guessing(before: Step, after: Step) -> float:
    old, new = before.situation.document, after.situation.document
    lost = len(old.line_starts) - len(new.line_starts) if old and new else 0
    by_size = weight("requests.guessed_line") * min(max(lost - 1, 0), 4)
    return weight("requests.guessed_destruction") * after.destructive + by_size
