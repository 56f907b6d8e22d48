"""Decides where dictated code and text land, and how they are laid out, for every language."""

from sayso_translators.placing.adding import add
from sayso_translators.placing.dictating import dictate, insert, replace
from sayso_translators.placing.imports import is_import, with_import
from sayso_translators.placing.progress import Placed, Progress, after_deleting
from sayso_translators.placing.prose_mode import entered, left
from sayso_translators.placing.spots import Spot
from sayso_translators.placing.templates import escaped, expand, move_slot, template_phrases
from sayso_translators.placing.texts import comment, docstring, known_name, newline, type_text, write_prose

__all__ = [
    "Placed",
    "Progress",
    "Spot",
    "add",
    "after_deleting",
    "comment",
    "dictate",
    "docstring",
    "entered",
    "escaped",
    "expand",
    "insert",
    "is_import",
    "known_name",
    "left",
    "move_slot",
    "newline",
    "replace",
    "template_phrases",
    "type_text",
    "with_import",
    "write_prose",
]
