"""Works out which part of the file some words describe. Each word is paid for by what it matches there."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sayso_translators.commands.carriers import bare
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.formats.asides import after_remark
from sayso_translators.formats.parts import Part, holds, text_of
from sayso_translators.formats.scene import Aim, Scene, is_glue
from sayso_translators.formats.sightings import Sighting, token_count
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import digits_of, is_number_word, ordinal
from sayso_translators.speech.wording import phrase_table, word_list

LONGEST_TARGET = 14
RIVALS = 3
MOST_CANDIDATES = 60
MOST_UNSAID = 3


class _Fit(NamedTuple):
    """What one word says of one part."""

    cost: float
    evidence: str = ""
    """Whether it picks the part out by its "text", its "kind" or a "child"."""
    aspect: str = ""
    in_name: Span | None = None
    in_holder: bool = False


class Aimer(Scene):
    def __init__(self, words: Words, document: Document) -> None:
        super().__init__(words, document)
        self._request_start = after_remark(words)
        self._parts_from: dict[int, list[tuple[int, float, Aim]]] = {}

    def parts(self, start: int) -> list[tuple[int, float, Aim]]:
        """For each end of the words from `start`, the likeliest parts: end, cost and aim."""
        if start not in self._parts_from:
            found = [option for part, fits in self._fits.items() for option in self._described(part, fits, start)]
            self._parts_from[start] = sorted([*found, *self._by_line_number(start)], key=lambda option: option[:2])
        return self._parts_from[start]

    def _by_line_number(self, start: int) -> Iterator[tuple[int, float, Aim]]:
        for end in range(start + 2, len(self.words) + 1) if self.words[start] in word_list("files.numbered") else ():
            number = int(digits_of(self.words[start + 1 : end]) or 0) - 1
            parts = (part for part in self.root.inwards() if not _is_all(part))
            if part := next((one for one in parts if self.document.line_number(one.span.start) == number), None):
                yield end, weight("files.only_kind"), Aim(part, "line", by="kind")

    @cached_property
    def _fits(self) -> dict[Part, list[_Fit]]:
        seen: dict[Part, list[Sighting]] = {}
        for sighting in self.sightings:
            if not all(map(is_glue, self.words[sighting.first : sighting.end])) or self._is_whole_name(sighting):
                for part in self.root.innermost(sighting.span).outwards():
                    if holds(part.span, sighting.span):
                        seen.setdefault(part, []).append(sighting)
        fits = {part: self._word_fits(part, seen) for part in self.root.inwards() if not _is_all(part)}
        named = [part for part in fits if any(fit.evidence for fit in fits[part])]
        named.sort(key=lambda part: sum(fit.cost for fit in fits[part]) + self.distance(part.span))
        return {part: fits[part] for part in named[:MOST_CANDIDATES]}

    @cached_property
    def _keywords_said(self) -> set[int]:
        return {one.first for one in self.sightings if _is_keyword(self.root.innermost(one.span), one.span)}

    def _is_whole_name(self, sighting: Sighting) -> bool:
        """A key may be an everyday word, such as `on` or `with`."""
        part = self.root.innermost(sighting.span)
        is_keyword = part.kind == "line" and part.span.start == sighting.span.start
        return (is_keyword or sighting.span in (part.name, part.value)) and len(self.words[sighting.first]) > 1

    def _word_fits(self, part: Part, seen: dict[Part, list[Sighting]]) -> list[_Fit]:
        fits = [self._as_noun(part, at) for at in range(len(self.words))]
        options = [(sighting, self._within(part, sighting.span)) for sighting in seen.get(part, ())]
        for depth, outer in enumerate(part.outwards()):
            for sighting in seen.get(outer, ()) if depth and outer.parent else ():
                if holds(outer.name, sighting.span):
                    cost = weight("files.in_holder") + weight("files.level") * (depth - 1)
                    options.append((sighting, _Fit(cost, in_holder=True)))
                elif depth == 1 and _tells_of(part, outer, sighting.span) and not holds(part.span, sighting.span):
                    options.append((sighting, _Fit(weight("files.in_neighbour"))))
        for (first, end, _, is_exact), fit in options:
            # A run of words is one piece of evidence.
            extra = weight("files.inexact") + weight("files.inexact_beside_name") * (
                (first, end) in self.names_said and "list" not in _kinds(part)
            )
            share = fit._replace(cost=(fit.cost + extra * (not is_exact)) * (1 / (end - first)))
            for at in range(first, end):
                is_noun = (bare(self.words[at]),) in phrase_table("files.nouns")
                if share.cost < fits[at].cost or (share.in_name and is_noun):
                    fits[at] = share
                elif share.in_holder and fits[at].evidence == "kind":  # "The first script", of those in `scripts`.
                    fits[at] = fits[at]._replace(cost=fits[at].cost + weight("files.noun_is_holder"), in_holder=True)
        return self._with_antecedent(fits)

    def _with_antecedent(self, fits: list[_Fit]) -> list[_Fit]:
        """In "we don't need the cache so take it out", "it" is what the remark mentions."""
        if not any(one.end <= self._request_start for one in self.sightings if not is_glue(self.words[one.first])):
            return fits
        mentions = [fit for fit in fits[: self._request_start] if fit.evidence == "text"]
        best = min(mentions, key=lambda fit: fit.cost, default=None)
        for at in range(self._request_start, len(fits)):
            if self.words[at] in word_list("files.pointers"):
                cost = weight("files.antecedent_word") * len(mentions) if best else weight("files.no_antecedent")
                fits[at] = (best or fits[at])._replace(cost=(best or fits[at]).cost + cost)
        return fits

    def _within(self, part: Part, span: Span) -> _Fit:
        inner = part.innermost(span)
        depth = next(depth for depth, outer in enumerate(inner.outwards()) if outer is part)
        if _is_keyword(part, span):
            return _Fit(0, "kind")
        if holds(part.name, span) or (not depth and (not part.name or span.start == part.span.start)):
            return _Fit(0, "text", in_name=span)
        is_own = not depth or (
            depth == 1
            and (part.kind == "item" or not part.name or (part.kind == "tag" and not holds(inner.name, span)))
        )
        if is_own:
            return _Fit(weight("files.in_value"), "text")
        return _Fit(weight("files.in_child") + weight("files.level") * (depth - 1), "child")

    def _as_noun(self, part: Part, at: int) -> _Fit:
        word, before = bare(self.words[at]), self.words[max(at - 2, 0) : at]
        is_of_holder = bool(word_list("files.prepositions").intersection(before)) and at > 2
        if word == "one" and word_list("files.pointers").intersection(before[-1:]):
            return _Fit(0)
        if word == "one" and self._is_pronoun(at):
            return _Fit(weight("files.one_as_noun"), "kind" if part.kind in ("item", "line") else "")
        if meaning := phrase_table("files.nouns").get((word,)):
            cost = weight("files.noun") + weight("files.noun_is_name") * ((at, at + 1) in self.names_said)
            cost += weight("files.noun_is_keyword") * (at in self._keywords_said)
            kinds, _, aspect = meaning.partition(":")
            if _kinds(part) & set(kinds.split()):
                return _Fit(cost, "kind", aspect)
            if is_of_holder and part.parent and _kinds(part.parent) & set(kinds.split()):
                return _Fit(weight("files.in_holder"))
            return _Fit(weight("files.wrong_noun") if kinds else cost, "", "" if kinds else aspect)
        if word in word_list("files.pointers") and not (at and (self.words[at - 1],) in phrase_table("files.nouns")):
            if is_of_holder and part.parent and part.parent in self.here.outwards() and part is not self.here:
                return _Fit(weight("files.glue"))
            if part is self.here:
                return _Fit(0, "kind")
            return _Fit(weight("files.around_cursor") if part in self.here.outwards() else weight("files.not_here"))
        if (number := -1 if word in word_list("files.last") else ordinal(word)) and part.parent:
            if part in part.siblings[number - (number > 0) :][:1]:
                return _Fit(0, "kind")
            return _Fit(weight("files.vital_word"))
        if word in word_list("files.vital") or is_number_word(word):
            return _Fit(weight("files.vital_word"))
        is_named = before[-1:] == ("the",) and word in word_list("prose.function_words")  # "The about link."
        return _Fit(weight("files.glue") if is_glue(word) and not is_named else weight("files.unknown_word"))

    def _is_pronoun(self, at: int) -> bool:
        """As in "the favicon one", where no number or unit goes on from it."""
        follows_text = any(one.end == at and not is_glue(self.words[at - 1]) for one in self.sightings)
        return follows_text and word_list("prose.function_words").issuperset(self.words[at + 1 : at + 2])

    def _described(self, part: Part, fits: list[_Fit], start: int) -> Iterator[tuple[int, float, Aim]]:
        cost = self.distance(part.span)
        cost += weight("files.in_other_block") * bool(
            part.parent and not holds(part.parent.span, self.document.selection)
        )
        cost += weight("files.mere_use") * (part.kind == "line" and not (part.children or part.value))
        is_dangling = self.words[start] in word_list("files.prepositions") and not fits[start].evidence
        cost += weight("files.target_after_preposition") * is_dangling
        aspect, evidence, in_name, is_past_head = "", set[str](), set[Span](), False
        ends_in_child = takes_link = False
        name_length = token_count(text_of(self.document, part.name or part.value)[:200])
        for end, fit in enumerate(fits[start : start + LONGEST_TARGET], start + 1):
            # In "the script of the test job", what comes before "of" is meant, and what follows it only holds that.
            if is_past_head and fit.in_name:
                cost, is_past_head = cost + weight("files.child_is_head"), False
            if not fit.evidence and self.words[end - 1] in word_list("files.prepositions"):
                is_past_head = bool(evidence & {"child", "text"})
            cost, aspect = cost + fit.cost, fit.aspect or aspect
            takes_link = not fit.evidence and (takes_link or self.words[end - 1] in word_list("files.before_values"))
            if fit.evidence:
                ends_in_child = fit.evidence == "child" and bool(in_name) and not is_past_head
            evidence.add(fit.evidence)
            in_name |= {fit.in_name} if fit.in_name else set()
            if evidence & {"text", "child"}:
                widest = (one for one in in_name if not any(holds(other, one) for other in in_name - {one}))
                said = sum(token_count(text_of(self.document, span)) for span in widest)
                extra = weight("files.unsaid_word") * min(max(name_length - said, 0), MOST_UNSAID)
                extra += weight("files.target_takes_link") * takes_link
                # Some words of a sentence, or of an item, rarely stand for all of it unless its kind is said.
                is_fragment = not part.name and said < name_length
                is_by_value = (not in_name or is_fragment) and "kind" not in evidence
                extra += weight("files.only_value") * is_by_value + weight("files.child_is_head") * ends_in_child
                extra += weight("files.only_value_in_code") * (is_by_value and not self.document.language.is_text)
                # "The last tag" is one of the tags.
                extra += weight("files.list_for_item") * (
                    "list" in _kinds(part) and any(map(_is_ordinal, self.words[start:end]))
                )
                by = "name" if in_name and not is_fragment else "value" if "text" in evidence else "child"
                yield end, cost + extra, Aim(part, aspect, by=by)
            elif "kind" in evidence:
                is_elsewhere = part not in self.here.outwards() and not any(one.in_holder for one in fits[start:end])
                extra = weight("files.only_kind") + weight("files.only_kind_elsewhere") * is_elsewhere
                extra += weight("files.outer_kind") * (part is not self.here)
                yield end, cost + extra, Aim(part, aspect, by="kind")


def _tells_of(part: Part, holder: Part, span: Span) -> bool:
    """Whether some text of its holder says which part is meant. That of a holder's other blocks does not."""
    return not (holder.name or _is_all(holder)) or part.kind == "attribute" or holder.innermost(span) is holder


def _is_keyword(part: Part, span: Span) -> bool:
    """Of a block, such as `fn` or `TABLE`."""
    return part.kind == "line" and bool(part.children and part.name and part.span.start <= span.start < part.name.start)


def _is_all(part: Part) -> bool:
    """The file, or the one pair of brackets around a file of JSON."""
    return not part.parent or (part.kind == "item" and part.value == part.span and not part.parent.parent)


def _kinds(part: Part) -> set[str]:
    """What nouns may call it."""
    is_block = bool(part.children) and part.kind not in ("tag", "paragraph")
    is_list = any(child.kind == "item" for child in part.children[:3])
    return {"" if is_block and part.kind == "line" else part.kind, "block" * is_block, "list" * is_list}


def _is_ordinal(word: str) -> bool:
    return word in word_list("files.last") or bool(ordinal(word))
