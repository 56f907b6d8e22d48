"""Decides where dictated code and text land, and how they are laid out, for every language."""

from sayso_translators.placing.adding import add
from sayso_translators.placing.dictating import dictate, insert, replace
from sayso_translators.placing.progress import Placed, Progress
from sayso_translators.placing.templates import escaped, expand, move_slot, template_phrases
from sayso_translators.placing.texts import comment, docstring, newline, type_text, write_prose

__all__ = [
    "Placed",
    "Progress",
    "add",
    "comment",
    "dictate",
    "docstring",
    "escaped",
    "expand",
    "insert",
    "move_slot",
    "newline",
    "replace",
    "template_phrases",
    "type_text",
    "write_prose",
]
