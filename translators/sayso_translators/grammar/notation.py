"""Reads the text form of a grammar.

    $close = close [paren]              a macro; the last definition holds
    call:                               starts or adds to a rule; `call: replace` drops its earlier lines
        1.5 @tag <name> (of | with) <arguments> {$close} => $1($2)

The cost and the tag are optional. `[words]` and `{words}` may be left out; Sayso itself says only the second kind.
`~>` in place of `=>` marks shorthand that Sayso never suggests. A template may be quoted to keep its outer spaces.
"""

import re
from collections.abc import Iterator, Mapping

from sayso_translators.grammar.rules import Choice, Item, Optional, Pattern, Reference, Rule

MAX_NESTING = 40

_TOKEN = re.compile(r"<\w+>|[()\[\]{}|]|[^\s()\[\]{}|<>]+|\S")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MACRO = re.compile(r"\$(\w+)\s*=(.*)")
_HEADING = re.compile(r"(\w+):\s*(replace)?")
_ALTERNATIVE = re.compile(r"(?:(-?\d+(?:\.\d+)?)\s+)?(?:@(\S+)\s*)?(.*?)(?:([=~]>)\s*(.*))?")


class GrammarError(ValueError):
    pass


def pattern_from(text: str, macros: Mapping[str, str] | None = None) -> Pattern:
    return _pattern(iter(_TOKEN.findall(text)), None, macros or {}, 0)


def rules_from(text: str, source: str = "grammar", prelude: str = "") -> list[Rule]:
    """The rules of a text. Those of the prelude come first, and do not count in line numbers."""
    lines = [(number, line.rstrip()) for part in (prelude, text) for number, line in enumerate(part.splitlines(), 1)]
    macros = {match[1]: match[2] for _, line in lines if (match := _MACRO.fullmatch(line))}
    rules: dict[str, list[Rule]] = {}
    name = None
    for number, line in lines:
        try:
            if not line or line.lstrip().startswith("#") or _MACRO.fullmatch(line):
                continue
            if heading := _HEADING.fullmatch(line):
                name = heading[1]
                rules[name] = [] if heading[2] else rules.get(name, [])
            elif name and line[0].isspace():
                rules[name].append(_rule(name, line.strip(), macros))
            else:
                raise GrammarError("expected `name:`, `$macro = …` or an indented alternative")
        except GrammarError as error:
            raise GrammarError(f"{source}, line {number}: {error}") from None
    return [rule for alternatives in rules.values() for rule in alternatives]


def _rule(name: str, line: str, macros: Mapping[str, str]) -> Rule:
    match = _ALTERNATIVE.fullmatch(line)
    assert match
    cost, tag, pattern, arrow, template = match.groups()
    if template and len(template) > 1 and template[0] == template[-1] == "`":
        template = template[1:-1]
    source = " ".join(filter(None, (tag, pattern.strip())))
    return Rule(name, pattern_from(pattern, macros), float(cost or 0), tag or "", template, arrow != "~>", None, source)


def _pattern(tokens: Iterator[str], closer: str | None, macros: Mapping[str, str], depth: int) -> Pattern:
    if depth > MAX_NESTING:
        raise GrammarError(f"groups or macros are nested more than {MAX_NESTING} deep")
    options: list[list[Item]] = [[]]
    while (token := next(tokens, None)) != closer:
        if token is None:
            raise GrammarError(f"`{closer}` is missing")
        if token == "|":
            options.append([])
        elif token in _CLOSERS:
            inner = _pattern(tokens, _CLOSERS[token], macros, depth + 1)
            options[-1] += inner if token == "(" else [Optional(inner, said=token == "{")]
        elif token in ")]}<>":
            raise GrammarError(f"`{token}` is out of place")
        elif token.startswith("$"):
            if token[1:] not in macros:
                raise GrammarError(f"{token} is not defined")
            options[-1] += _pattern(iter(_TOKEN.findall(macros[token[1:]])), None, macros, depth + 1)
        else:
            options[-1].append(Reference(token[1:-1]) if token.startswith("<") else token)
    return tuple(options[0]) if len(options) == 1 else (Choice(tuple(map(tuple, options))),)
