"""Spoken code: words become code, code becomes words, and words find code in a document."""

from sayso_translators.dictation.locating import locate
from sayso_translators.dictation.reader import read_code
from sayso_translators.dictation.speaking import speak, speak_statement, spoken_words

__all__ = ["locate", "read_code", "speak", "speak_statement", "spoken_words"]
