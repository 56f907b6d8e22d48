"""The names that "new symbol" and corrections teach. Only the names are kept, never the utterances."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Any

from rapidfuzz import fuzz

from sayso_server.dialogue import Dialogue
from sayso_server.profile.store import Profile, read_json, write_json
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Words
from sayso_translators.api.speech import NATO, is_number_word, pronunciations, words_of
from sayso_translators.api.translating import parsing, spoken_words

Names = dict[str, list[Words]]
"""Each name, with the words that it has been mistaken for."""

LEAST_LIKENESS = 50
"""In percent of phones. A correction that sounds less alike is a change of mind, and teaches nothing."""
LONGEST_MISHEARING = 4
LOCK_SECONDS = 2


def remember(dialogue: Dialogue, profile: Profile, warn: Callable[[str], None]) -> None:
    """Give the dialogue the names that were learned before, and keep those that it learns."""

    def learn(new: Names) -> None:
        try:
            for name, mistaken in (_added(profile, new) if new else stored_names(profile)).items():
                on_translation_thread(dialogue.knowledge.teach, name, mistaken)
        except (OSError, ValueError) as error:
            warn(f"Your personal vocabulary is not being kept: {error}")

    def corrected(understood: Words, meant: Words) -> None:
        document = dialogue.editor.view.document
        reserved = parsing.grammar().words | (spoken_words(document.language) if document else frozenset())
        if new := dict(lessons(understood, meant, lambda word: word in reserved or is_number_word(word))):
            learn(new)

    learn({})
    dialogue.on_new_name.append(lambda name: learn({name: []}))
    dialogue.on_correction.append(corrected)


def lessons(understood: Words, meant: Words, is_reserved: Callable[[str], bool]) -> Iterator[tuple[str, list[Words]]]:
    """The words that a correction put in place of others that sound like them."""
    for change, start, end, first, last in SequenceMatcher(None, understood, meant, autojunk=False).get_opcodes():
        wrong, letters = understood[start:end], [NATO.get(word, word) for word in meant[first:last]]
        is_spelled = len(letters) > 1 and all(len(letter) == 1 for letter in letters)
        if change != "replace" or len(wrong) > LONGEST_MISHEARING or not (is_spelled or len(letters) == 1):
            continue
        name = "".join(letters) if is_spelled else meant[first]
        if name.isalpha() and len(name) > 1 and not is_reserved(name) and _likeness(wrong, name) >= LEAST_LIKENESS:
            # Words of the grammar must keep their meaning, whatever they were once mistaken for.
            yield name, [] if all(map(is_reserved, wrong)) else [wrong]


def stored_names(profile: Profile) -> Names:
    return read_json(profile.vocabulary_file, _names) if profile.vocabulary_file.exists() else {}


def _names(content: dict[str, Any]) -> Names:
    for name, forms in content["names"].items():
        if not isinstance(forms, list) or not all(isinstance(form, str) for form in forms):
            raise ValueError(f'"{name}" needs a list of spoken forms, such as ["cube control"] or []')
    return {name.strip(): list(filter(None, map(words_of, forms))) for name, forms in content["names"].items()}


def _added(profile: Profile, new: Names) -> Names:
    """Another window may have learned names too, so the file is read again under a lock."""
    from filelock import FileLock  # Slow to import, and seldom needed.

    profile.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(profile.lock_file, timeout=LOCK_SECONDS):
        names = stored_names(profile)
        for name, mistaken in new.items():
            # The latest correction of some words replaces any earlier one.
            names = {other: [form for form in forms if form not in mistaken] for other, forms in names.items()}
            names[name] = names.get(name, []) + mistaken
        write_json(profile.vocabulary_file, {"names": {name: [*map(" ".join, names[name])] for name in names}})
    return {name: names[name] for name in new}


def _likeness(words: Words, name: str) -> float:
    phones = [phone for word in words for phone in pronunciations(word)[0]]
    return max(fuzz.ratio(phones, pronunciations(name)[0]), fuzz.ratio("".join(words), name))
