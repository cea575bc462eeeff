"""The matcher for disorders that are named after somebody."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count

from linguistics.dictionary import dictionary, is_listed
from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates.candidate import Candidate, CandidateFeature
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.candidates.rewording import (
    AFTER_SHORTENED,
    JOINS,
    first_found,
    joined_after,
    joined_before,
    proposed,
    term_senses,
)

_MORBUS = frozenset(("morbus", "m", "mb", "morb"))
_KIND = re.compile(r"(\w{4,})?(krankheit|erkrankung|syndrom)")
_KINDS: Memo[str, re.Match[str] | None] = Memo(_KIND.fullmatch)
# "Basedowsche Krankheit"
_ADJECTIVE = re.compile(r"(?<=\w{3})sche[nrs]?$")
_LONGEST_NAME = 3
_SHORTEST_NAME = 4
_FEATURE = CandidateFeature.EPONYM


def eponyms(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Reads "Morbus X", "M. X", "X-Krankheit" and "X-Syndrom" as whichever of them is a term.

    In a query, the name alone will do.
    """
    found = list(_with_title(tokens, resources))
    yield from found
    if resources.in_query:
        yield from _bare_names(tokens, [*earlier, *found], resources.gazetteer)


def _with_title(tokens: Tokens, resources: AnnotationResources) -> Iterator[Candidate]:
    gazetteer, forms, norms = resources.gazetteer, tokens.forms, tokens.norms
    for at in compress(count(), map(_MORBUS.__contains__, norms[:-1])):
        gap = tokens.gap(at + 1)
        # "12 m Parkinson" has no full stop.
        if gap in AFTER_SHORTENED and ("." in gap or norms[at] != "m" or resources.in_query):
            for stop in joined_after(tokens, at + 1, _LONGEST_NAME):
                senses = _named_after(forms[at + 1 : stop], "Krankheit", gazetteer)
                yield from proposed(tokens, range(at, stop), senses, _FEATURE, gazetteer)
    if tokens.lang == "de":
        for at in compress(count(), map(_KINDS.__getitem__, norms)):
            yield from _with_kind(tokens, at, gazetteer)


def _with_kind(tokens: Tokens, at: int, gazetteer: Gazetteer) -> Iterator[Candidate]:
    if not (found := _KIND.match(tokens.forms[at].lower())):
        return
    kind, starts = found[2].capitalize(), [at] if found[1] else []
    end = at
    if not found[1] and at and tokens.gap(at) in JOINS:
        # "Crohn'sche Krankheit"
        end -= at > 1 and tokens.gap(at - 1) in ("'", "’", "´", "`")
        starts = [*joined_before(tokens, end - 1, _LONGEST_NAME - 1), end - 1]
    for start in starts:
        name = [found[1]] if found[1] else [_ADJECTIVE.sub("", f) for f in tokens.forms[start:end]]
        # Here the "Leber" is an organ, and no ophthalmologist.
        senses = term_senses(name, "de", gazetteer)
        # Nor is every "Koronarsyndrom" a coronary disease.
        is_word = kind == "Syndrom" and _is_common_word(name[-1])
        if not is_word and all(gazetteer.is_disorder(sense.concept) for sense in senses):
            senses = _named_after(name, kind, gazetteer)
            yield from proposed(tokens, range(start, at + 1), senses, _FEATURE, gazetteer)


def _is_common_word(word: str) -> bool:
    return word.lower() in dictionary("de") or is_listed(f"{word}n", "de")


def _bare_names(
    tokens: Tokens, earlier: Sequence[Candidate], gazetteer: Gazetteer
) -> Iterator[Candidate]:
    taken = {
        at
        for each in earlier
        if each.start == tokens.starts[each.first] and each.end == tokens.ends[each.last - 1]
        for at in range(each.first, each.last)
    }
    for at, form in enumerate(tokens.forms):
        # "Down" and "Still" are names only by themselves, if at all.
        is_word = len(tokens.forms) > 1 and is_listed(f"{form}s", "en") and form.islower()
        if at in taken or len(form) <= _SHORTEST_NAME or is_word:
            continue
        senses = term_senses(["Morbus", form], "de", gazetteer)
        english = term_senses([form, "disease"], "en", gazetteer)
        if not senses and any("'s " in sense.surface for sense in english):
            senses = english
        yield from proposed(tokens, range(at, at + 1), senses, _FEATURE, gazetteer)


def _named_after(name: Sequence[str], kind: str, gazetteer: Gazetteer) -> tuple[TermSense, ...]:
    """Cushing has both a disease and a syndrome, so the kind that was written comes first."""
    if len(name[-1]) < _SHORTEST_NAME or not all(word[0].isalpha() for word in name):
        return ()
    diseases = [
        (["Morbus", *name], "de"),
        ([*name, "Krankheit"], "de"),
        ([*name[:-1], f"{name[-1]}sche", "Krankheit"], "de"),
        ([*name, "disease"], "en"),
    ]
    syndromes = [([*name, "Syndrom"], "de"), ([*name, "syndrome"], "en")]
    names = syndromes + diseases if kind == "Syndrom" else diseases + syndromes
    return first_found(
        tuple(s for s in term_senses(words, lang, gazetteer) if gazetteer.is_disorder(s.concept))
        for words, lang in names
    )
