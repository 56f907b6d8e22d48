"""A language's templates for refactoring, and how they are filled in."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.language import Language
from sayso_translators.core.style import style_of
from sayso_translators.structure.margins import at_margin
from sayso_translators.structure.statements import node_at

Values: TypeAlias = dict[str, Span | str]
"""What fills each hole: a stretch of the document, or new text."""

HOLE = re.compile(r"\$(\$?)(\w+)")
_ASSOCIATIVE = ("and", "or", "&&", "||")


@dataclass(frozen=True)
class Dialect:
    """The `refactoring.toml` beside this file explains the fields."""

    block: str
    selves: list[str]
    trailing_comma: bool
    harmless_calls: str
    literal_types: dict[str, str]
    spellings: dict[str, str]
    casts: dict[str, str]
    collections: dict[str, list[str]]
    templates: dict[str, str]
    spacing: dict[str, list[str]]
    rewrites: dict[str, list[dict[str, Any]]]


@cache
def dialect_of(language: Language) -> Dialect:
    """A language's own rewrites are tried before the shared ones. Its other keys replace theirs."""
    data: dict[str, Any] = {}
    for path in filter(
        Path.exists, (folder / "refactoring.toml" for folder in (Path(__file__).parent, *language.folders))
    ):
        for key, value in tomllib.loads(path.read_text("utf-8-sig")).items():
            known = data.get(key, {})
            if key == "rewrites":
                value = {name: rules + known.get(name, []) for name, rules in value.items()}
            data[key] = known | value if isinstance(value, dict) else value
    return Dialect(**data)


def template_for(name: str, document: Document) -> str:
    template = dialect_of(document.language).templates.get(name)
    if not template or document.tree is None or document.language.is_text:
        raise CommandError(f"Sayso cannot write a {name.replace('_', ' ')} in this language.")
    return template


def filled(template: str, values: Mapping[str, Span | str], document: Document, margin: str) -> str:
    """Code in the file's style, for a line that is indented by `margin`. A tab in the template is one level."""
    style, lines = style_of(document), list[str]()
    template = _in_style(template, document)
    for line in template.split("\n"):
        indentation = margin + style.indent * (len(line) - len(line.lstrip("\t")))
        pieces = HOLE.split(line.lstrip("\t"))
        code = pieces[0]
        for is_run, name, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            value = values[name]
            text = value if isinstance(value, str) else at_margin(document, value, indentation)
            code += (text if is_run else _bracketed_in(template, name, text, document)) + after
        lines.append(indentation * bool(lines and code) + code)
    return style.newline.join(lines)


def bracketed(document: Document, span: Span, expression: str) -> str:
    """An expression that is to replace a span, in brackets if its neighbours would otherwise tear it apart."""
    if re.fullmatch(r"[\w.]*", expression) and not expression[:1].isdigit():
        return expression
    place = Span(span.start, span.start + len(expression))
    node = node_at(document.edited([Edit(*span, expression)]), place)
    if node is None or node.byte_range == place:
        return expression
    alone = node_at(Document(expression + document.language.terminator, document.language), Span(0, len(expression)))
    operator = alone and alone.child_by_field_name("operator")
    follows_its_like = (
        operator and operator.type in _ASSOCIATIVE and document.text[: span.start].rstrip().endswith(operator.type)
    )
    return expression if follows_its_like else f"({expression})"


def _bracketed_in(template: str, name: str, expression: str, document: Document) -> str:
    terminator = document.language.terminator
    plain = HOLE.sub(lambda hole: f"_{hole[2]}_" + terminator * bool(hole[1] and _is_alone(hole)), template)
    start = plain.index(f"_{name}_")
    sketch = Document(plain + terminator, document.language, path=document.path)
    return bracketed(sketch, Span(start, start + len(name) + 2), expression)


def _is_alone(hole: re.Match[str]) -> bool:
    return hole.string[hole.end() : hole.end() + 1] in ("", "\n")


def _in_style(template: str, document: Document) -> str:
    style = style_of(document)
    if not style.terminated:
        template = re.sub(r";$", "", template, flags=re.MULTILINE)
    if style.clause_on_own_line:
        template = re.sub(r"^(\t*)\} (?=\w)", r"\1}\n\1", template, flags=re.MULTILINE)
    if style.brace_on_own_line:
        template = re.sub(r"^(\t*)(.+) \{$", r"\1\2\n\1{", template, flags=re.MULTILINE)
    return template
