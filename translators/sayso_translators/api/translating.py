"""Translating, and what it is given and gives back."""

from sayso_translators import placing
from sayso_translators.commands import parsing
from sayso_translators.commands.answers import Answers
from sayso_translators.commands.pending import awaited
from sayso_translators.commands.verbs.asking import WritePrompt
from sayso_translators.commands.verbs.editor import LEAST_LIKENESS, letters_of_path
from sayso_translators.commands.verbs.finding import first_match
from sayso_translators.commands.verbs.learning import phrases_for
from sayso_translators.deciding.probabilities import cost_of_any, decided, with_probabilities
from sayso_translators.dictation import spoken_words
from sayso_translators.placing.tokens import mentions_for
from sayso_translators.reading import Memory, Reading, Situation
from sayso_translators.translator import Translator

__all__ = [
    "LEAST_LIKENESS",
    "Answers",
    "Memory",
    "Reading",
    "Situation",
    "Translator",
    "WritePrompt",
    "awaited",
    "cost_of_any",
    "decided",
    "first_match",
    "letters_of_path",
    "mentions_for",
    "parsing",
    "phrases_for",
    "placing",
    "spoken_words",
    "with_probabilities",
]
