"""Forms let one construction serve every language. The construction names a form, and a language gives its template.

&assign = $1 = $2                       in a language's grammar; tags may come first, as in a rule
store <value> in <name> ~> &assign($2, $1)      in any rule
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sayso_translators.grammar import Reference, Rule
from sayso_translators.grammar.rules import leaves

DEFINITION = re.compile(r"^&(\w+) =(?: @(\S+))? ?(.*)$", re.MULTILINE)

_INNERMOST_USE = re.compile(r"&(\w+)\(([^()]*)\)")
_HIDDEN = str.maketrans("(),", "\ue010\ue011\ue012")
_SHOWN = str.maketrans("\ue010\ue011\ue012", "(),")

Forms = Mapping[str, tuple[str, str]]
"""The tags and the template of each."""


def forms_in(text: str) -> Forms:
    """The last definition holds, and `none` takes a form away."""
    forms = {name: (tags, _unquoted(template)) for name, tags, template in DEFINITION.findall(text)}
    return {name: form for name, form in forms.items() if form[1] != "none"}


def with_forms(rules: Sequence[Rule], forms: Forms) -> Iterator[Rule]:
    """Without the rules that use a form which this language lacks."""
    for rule in rules:
        template, tags = rule.template or "", [rule.tag]
        while (use := _INNERMOST_USE.search(template)) and use[1] in forms:
            own_tags, filled = forms[use[1]]
            tags.append(own_tags)
            template = template[: use.start()] + _filled(filled, use[2]).translate(_HIDDEN) + template[use.end() :]
        if len(tags) == 1 and not use:
            yield rule
        elif not use:
            yield replace(rule, template=template.translate(_SHOWN), tag=",".join(filter(None, tags)))


def usable(constructions: Sequence[Rule], own: Sequence[Rule], terminals: frozenset[str]) -> list[Rule]:
    """The constructions whose every part exists in a language."""
    kept = list(constructions)
    while True:
        defined = terminals | {rule.name for rule in (*own, *kept) if rule.pattern[:1] != (Reference(rule.name),)}
        whole = [rule for rule in kept if defined >= {rule.name, *_references(rule)}]
        if len(whole) == len(kept):
            return whole
        kept = whole


def _references(rule: Rule) -> Iterator[str]:
    return (leaf.name for leaf in leaves(rule.pattern) if isinstance(leaf, Reference))


def _filled(template: str, arguments: str) -> str:
    values = arguments.split(", ")
    return re.sub(r"\$([1-9])", lambda place: values[int(place[1]) - 1], template)


def _unquoted(template: str) -> str:
    return template[1:-1] if len(template) > 1 and template[0] == template[-1] == "`" else template
