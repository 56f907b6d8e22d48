"""What is likely to be said at the cursor, as weighted arcs of a word graph that a recogniser can search."""

from sayso_translators.expecting.arcs import ANY_WORD, NO_WORD, Arc, Place
from sayso_translators.expecting.names import file_arcs, name_arcs, nearby_arcs, sound_alikes
from sayso_translators.expecting.phrasing import phrasing_arcs
from sayso_translators.expecting.situation import Expected, expected, own_phrase_arcs
from sayso_translators.expecting.vocabulary import vocabulary_arcs
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.pronunciation import in_dictionary, pronunciations
from sayso_translators.speech.wording import word_list
from sayso_translators.speech.words import HESITATIONS

__all__ = [
    "ANY_WORD",
    "HESITATIONS",
    "NO_WORD",
    "Arc",
    "Expected",
    "Place",
    "expected",
    "file_arcs",
    "in_dictionary",
    "name_arcs",
    "nearby_arcs",
    "own_phrase_arcs",
    "phrasing_arcs",
    "pronunciations",
    "sound_alikes",
    "vocabulary_arcs",
    "weight",
    "word_list",
]
