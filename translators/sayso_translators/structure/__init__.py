"""The functions, arguments, strings and so on of a document, by the capture names that all languages share."""

from sayso_translators.structure.captures import Thing, kinds_of, things
from sayso_translators.structure.nearby import around, nearest, windows

__all__ = ["Thing", "around", "kinds_of", "nearest", "things", "windows"]
