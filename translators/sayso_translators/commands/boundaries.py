"""Where a command may give way to code, and code to a command. A wrong split writes junk, so both need evidence."""

import re

from sayso_translators.commands.carriers import plural
from sayso_translators.commands.free_words import ADDITIONS
from sayso_translators.commands.parsing import CONNECTIVES, commands_at, grammar
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.grammar import Parse
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure.plain import PLAIN_KINDS

LINKS = word_list("requests.links")

_CODE_SIGNALS = word_list("requests.code_signals")
_UNFINISHED = word_list("requests.unfinished")
_STRING_STARTS = word_list("requests.string_starts")
_ALSO_NAMES = word_list("requests.kinds_that_are_names")
_MAY_TAKE_PROSE = frozenset(("docstring", "commit_message", "offers", "open_folder"))
_BLOCKS = ("loop", "for", "while", "if", "else", "try", "with", "function", "method", "class")
_NEW_LINES = ("newline", "open_line")
_LONGEST_COMMAND = 12


def link_length(words: Words) -> int:
    """How many words at the start only join two parts of a chain."""
    return 2 if words[:2] == ("and", "then") and len(words) > 2 else int(len(words) > 1 and words[0] in LINKS)


def cost_of_split(words: Words, position: int) -> float:
    """Beside a word like "no", the second part more often takes the place of the first."""
    cues = phrase_list("words.repair_cues")
    is_repair = any(words[start : start + size] in cues for size in (1, 2) for start in (position - size, position))
    return weight("requests.link") + weight("requests.split_at_repair") * is_repair


def takes_code(command: Command) -> bool:
    """Whether it ends in code, which would run on through any words that are not clearly a command."""
    return bool(command.words)


def command_follows(rest: Words) -> bool:
    return bool(commands_at(rest[link_length(rest) :][:_LONGEST_COMMAND]))


def cost_of_rest(rest: Words) -> float:
    """What words that are read only later add to a chain."""
    parses = commands_at(rest[link_length(rest) :][:_LONGEST_COMMAND])
    return weight("requests.link") + (parses[0].cost if parses else 0)


def swallows(command: Command, interruption: Words) -> bool:
    """Whether its name or its code, as opposed to prose or fixed words, takes in the start of another command."""
    takes_any = command.verb in ("add", "insert", "change", "name", "find", "open")
    free = (command.target.name if command.target else ()) + (command.words + command.phrase) * takes_any
    return interruption[link_length(interruption)] in free


def interruptions(words: Words, start: int, document: Document | None) -> list[int]:
    """The places after `start` where a clear command begins, perhaps with a "then"."""
    return [end for end in range(start + 1, len(words)) if _interrupts(words, end, document)]


def may_end(command: Command, rest: Words, interrupted: bool, document: Document | None) -> bool:
    """Whether a command may stop short of the last word."""
    if command.verb == "alternatives" or (command.verb == "comment_out" and command.target is None):
        return False  # Their words also begin "correct that …" and "comment …".
    if command.is_sentence and rest[0] not in LINKS:
        return False
    if command.verb == "select" and rest[0] not in LINKS and _is_move(rest):
        return False  # "Select the imports up the top" says where they are.
    if command.verb in _MAY_TAKE_PROSE and not command.words:
        return rest[0] == "then"
    if takes_code(command):
        return interrupted and ("then" in rest[:2] or not ends_in_text(command.words))
    return command_follows(rest) or code_may_follow(command, rest, rest[0] in LINKS, document)


def _is_move(words: Words) -> bool:
    parses = commands_at(words[:_LONGEST_COMMAND])
    return bool(parses) and parses[0].value.verb == "go" and not parses[0].value.clear


def code_may_end(words: Words, start: int, end: int, document: Document | None) -> bool:
    """Whether code may stop at an interruption."""
    if words[end] == "then" or words[end : end + 2] in (("and", "then"), ("next", "slot"), ("previous", "slot")):
        return True
    code = words[start:end]
    return (words[end] == "and" or is_evidently_code(code, document)) and not ends_in_text(code)


def ends_in_text(code: Words) -> bool:
    """Any words can be part of a string: "print string could not delete line"."""
    opened = max((index for index, word in enumerate(code) if word in _STRING_STARTS), default=None)
    if opened is None or code[max(opened - 1, 0)] in ("end", "close"):
        return False
    return "equals" not in code[opened:]  # Otherwise the word was a type.


def code_may_follow(command: Command, rest: Words, linked: bool, document: Document | None) -> bool:
    if command.verb != "code" and (linked or command.verb == "slot"):
        return not takes_code(command) or rest[0] != "and"
    target = command.target
    if command.verb not in ("go", "delete", *_NEW_LINES) or rest[0] in ("equals", "equal", "gets", "of"):
        return False
    if target is None:
        return command.verb in _NEW_LINES and is_evidently_code(rest, document)
    if target.kind == "phrase" or is_number_word(rest[0]):
        return False
    if command.verb == "go" and target.kind in ("line", "file") and (target.index or target.edge):
        return rest[0] not in CONNECTIVES or target.edge == "end"
    return (command.verb == "go" or target.kind in PLAIN_KINDS) and is_evidently_code(rest, document)


def is_beside_block(command: Command, words: Words) -> bool:
    """Code "after the loop" is an addition. After a mere move to the loop's end, it would land inside."""
    target = command.target
    return words[0] in word_list("adding.sides") and target is not None and target.kind in _BLOCKS


def namesake_cost(command: Command, words: Words, document: Document | None) -> float:
    """What speaks against a target that is also a name on the cursor's line."""
    target = command.target
    if document is None or target is None or target.name or target.kind in ("line", "word"):
        return 0
    line = document.text[slice(*document.line_at(document.cursor))].lower()
    if target.kind in _ALSO_NAMES and target == Target(target.kind):
        return weight("requests.namesake") * bool(re.search(rf"""(?<![\w"']){target.kind}(?![\w"'])""", line))
    if target == Target(target.kind, every=1) and re.search(rf"\b{plural(target.kind)} =", line):
        return weight("requests.namesake")
    # "select first name" is seldom about the first of all names.
    text = document.derived(_lower_case) if target.kind == "name" else line
    return weight("requests.namesake") * any(_name_length(words[start:], text) for start in (1, 2))


def known_name_length(words: Words, document: Document | None) -> int:
    """How many of the first words, two at the least, spell a name that the document has."""
    return _name_length(words, document.derived(_lower_case)) if document else 0


def _name_length(words: Words, text: str) -> int:
    openings = ("".join(words[:2]), "_".join(words[:2])) if len(words) > 1 else ()
    names = {name for opening in openings if opening in text for name in re.findall(rf"{re.escape(opening)}\w*", text)}
    letters = {"".join(parts_of(name)) for name in names}
    return max((size for size in range(2, min(len(words), 8) + 1) if "".join(words[:size]) in letters), default=0)


def _lower_case(document: Document) -> str:
    return document.text.lower()


def is_evidently_code(words: Words, document: Document | None) -> bool:
    keywords = document.language.keywords - word_list("requests.everyday_keywords") if document else frozenset()
    return any(word in _CODE_SIGNALS or word in keywords for word in words)


def _interrupts(words: Words, end: int, document: Document | None) -> bool:
    """Whether the words from `end` on are clearly a command, and no part of the code before them."""
    link = link_length(words[end:])
    start = end + link
    if words[start] not in grammar().start("command").lookahead.words or words[end - 1] in _UNFINISHED | LINKS:
        return False
    if words[start] == "add" and not link and ADDITIONS.isdisjoint(words[start + 1 : start + 2]):
        return False
    return any(_is_clear(parse, words, end, start) for parse in commands_at(words[start:][:_LONGEST_COMMAND])) and not (
        known_name_length(words[end - 1 :], document)
        or (words[start] != "add" and known_name_length(words[start:], document))
    )


def _is_clear(parse: Parse, words: Words, end: int, start: int) -> bool:
    after = words[start + parse.end :]
    if after and after[0] in CONNECTIVES and not takes_code(parse.value):
        return False
    if parse.value.clear:
        return True
    # "if ready then continue" and "while busy and save" are code.
    if start == end or parse.value.vague or (parse.end == 1 and words[0] in word_list("requests.branch_openers")):
        return False
    return words[start - 1] == "then" or (parse.value.verb == "editor" and not after)
