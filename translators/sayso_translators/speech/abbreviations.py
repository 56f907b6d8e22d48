"""Programmers' customary short forms, from `lists/abbreviations.toml`."""

from sayso_translators.speech.wording import word_list


def _pairs(name: str) -> list[tuple[str, str]]:
    entries = (entry.split(":") for entry in word_list(f"abbreviations.{name}"))
    return [(word, short) for word, shorts in sorted(entries) for short in shorts.split(",")]


RESPELLINGS = dict(_pairs("respelled"))
SHORT_FORMS: dict[str, tuple[str, ...]] = {word: (short,) for word, short in RESPELLINGS.items()}
_LONG_FORMS: dict[str, tuple[str, ...]] = {}
for _word, _short in _pairs("customary"):
    SHORT_FORMS[_word] = (*SHORT_FORMS.get(_word, ()), _short)
    _LONG_FORMS[_short] = (*_LONG_FORMS.get(_short, ()), _word)


def expansions(short: str) -> tuple[str, ...]:
    return _LONG_FORMS.get(short, ())
