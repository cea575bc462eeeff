"""Matchers for variants of terms: reordered words, compounds, coordination and cognates."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count

from linguistics.compounds import COMPOUNDING, Part, offset_in_form
from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.spelling import fold
from linguistics.stopwords import link_norms, stop_norms
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.entries import LONGEST_BAG
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates import guards
from wsd.core.candidates.candidate import (
    Candidate,
    CandidateFeature,
    candidate_over,
    concepts_of,
)
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.candidates.rewording import HYPHENS
from wsd.core.mentions import Match

_JOINS = frozenset((" ", "\xa0", "'", "’", "' ", *HYPHENS))
_CONJUNCTIONS = {
    "en": ("and", "or"),
    "de": ("und", "oder", "bzw", "sowie"),
    "fr": ("et", "ou"),
    "es": ("y", "e", "o", "u"),
    "nl": ("en", "of"),
}
_NOUN_FIRST = ("fr", "es")
_LONGEST_LIST = 4
_SHORTEST_COGNATE_PART = 7
_LATIN_ADJECTIVE = re.compile(r"[a-z]+(?:ic|an|iac)(?:a|us|um)")
# As parts, these mean something other than they do alone, or too little.
_EMPTY_PARTS = """aufnahme anlage gang band lyse standard konsum gebrauch kapsel retention ader
    kohle schenkel technik methode chemo angio physio sono bili radio"""
_OFFSETS: Memo[tuple[str, int, str], int] = Memo(lambda arguments: offset_in_form(*arguments))


def english_genitives(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Reads "stenosis of the renal artery" as "renal artery stenosis"."""
    gazetteer = resources.gazetteer
    norms, phrases = tokens.norms, gazetteer.phrases["en"]
    for of in compress(count(1), map("of".__eq__, norms[1:-1])):
        after = of + 1 + (norms[of + 1] == "the")
        for last in range(after + 1, min(after + 3, len(norms)) + 1):
            owner = " ".join(norms[after:last])
            if (opening := phrases[owner]) is None:
                break
            if norms[of - 1] not in opening.sequels:
                continue
            phrase = phrases[f"{owner} {norms[of - 1]}"]
            if phrase and phrase.senses and _is_unbroken(tokens, of - 1, last):
                senses = gazetteer.unblocked(_uncased(phrase.senses), norms[of - 1 : last], "en")
                if senses:
                    features = (CandidateFeature.GENITIVE,)
                    yield candidate_over(tokens, of - 1, last, senses, Match.COMPOUND, features)


def reworded_terms(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> list[Candidate]:
    """Finds terms whose words come in another order, or as cognates of the English ones.

    Words that an earlier matcher has a candidate for are passed over.
    """
    lang, norms, gazetteer = tokens.lang, tokens.norms, resources.gazetteer
    known = {(candidate.first, candidate.last) for candidate in earlier}
    words = list(map(gazetteer.words[lang].__getitem__, norms))
    links, stops = link_norms(lang), stop_norms(lang)
    candidates = []
    for first, (parts, atoms, skeletons) in enumerate(words):
        if norms[first] in stops:
            continue
        if (first, first + 1) not in known and (parts or skeletons):
            candidates += _within_word(tokens, first, gazetteer)
        last = first + 1
        size = 1
        while (atoms or skeletons) and last < len(norms) and size < LONGEST_BAG:
            norm, word = norms[last], words[last]
            if tokens.gap(last) not in _JOINS:
                break
            last += 1
            # "Hepatitis A" ends in a label, not in a preposition.
            if norm in stops and not tokens.forms[last - 1].isupper():
                if norm in links:
                    continue
                break
            size += 1
            atoms = atoms and word.atoms and atoms + word.atoms
            skeletons = skeletons and word.skeletons and skeletons + word.skeletons
            senses, match = atoms and gazetteer.reworded(atoms, lang), Match.COMPOUND
            if not senses:
                senses, match = skeletons and gazetteer.cognates(skeletons), Match.COGNATE
            if senses and (first, last) not in known:
                senses = gazetteer.unblocked(senses, norms[first:last], lang)
                if senses := guards.phrase_senses(senses, tokens, first, last):
                    candidates.append(candidate_over(tokens, first, last, senses, match))
    return candidates


def _within_word(tokens: Tokens, position: int, gazetteer: Gazetteer) -> list[Candidate]:
    lang, norm, form = tokens.lang, tokens.norms[position], tokens.forms[position]
    parts, atoms, skeletons = gazetteer.words[lang][norm]
    senses = _uncased(gazetteer.reworded(atoms, lang)) if parts and atoms else ()
    match = Match.COMPOUND
    if not senses and skeletons and (senses := gazetteer.cognates(skeletons)):
        senses, match = guards.lone_cognate_senses(senses, form, lang), Match.COGNATE
        # The "hepatica" of an artery is no liverwort.
        if lang == "de" and position and _LATIN_ADJECTIVE.fullmatch(form):
            senses = () if tokens.forms[position - 1].istitle() else senses
    senses = gazetteer.unblocked(senses, (norm,), lang)
    if senses and not guards.is_ordinary_here(tokens, position, senses):
        return [candidate_over(tokens, position, position + 1, senses, match)]
    return []


def compound_parts(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Finds the concepts inside compounds, each with the offsets of its own parts."""
    lang, gazetteer = tokens.lang, resources.gazetteer
    words, features = gazetteer.words[lang], (CandidateFeature.COMPOUND_PART,)
    for position, norm in enumerate(tokens.norms):
        parts = words[norm].parts
        if parts and _is_drug_name(norm, lang, gazetteer):
            continue
        for begin in range(len(parts)):
            for stop in range(begin + 1, len(parts) + (begin > 0)):
                if not (senses := _senses_of_parts(parts[begin:stop], norm, lang, gazetteer)):
                    continue
                form = tokens.forms[position]
                start = _OFFSETS[form, parts[begin].start, lang]
                end = _OFFSETS[form, parts[stop - 1].end, lang] if stop < len(parts) else len(form)
                if start < end:
                    place = (*tokens.place(position, start, end), position, position + 1)
                    yield Candidate(*place, concepts_of(senses), Match.COMPOUND, features)


def _is_drug_name(norm: str, lang: str, gazetteer: Gazetteer) -> bool:
    """A "Nitroglyzerin" is no glycerol, and "Carboplatin" no platinum."""
    phrase = gazetteer.phrases[lang][norm]
    return bool(phrase and phrase.senses and gazetteer.is_drug(phrase.senses[0].concept))


@cache
def _empty_parts(lang: str) -> frozenset[str]:
    return frozenset(fold(word) for word in _EMPTY_PARTS.split() if lang == "de")


def _senses_of_parts(
    parts: Sequence[Part], compound: str, lang: str, gazetteer: Gazetteer
) -> tuple[TermSense, ...]:
    norm = compound[parts[0].start : parts[-1].start] + parts[-1].norm
    if norm in _empty_parts(lang):
        return ()
    phrase = gazetteer.phrases[lang][norm]
    if phrase and phrase.senses:
        return _uncased(phrase.senses)
    word = gazetteer.words[lang][norm]
    senses = gazetteer.reworded([part.norm for part in parts], lang)
    if not senses and word.skeletons and len(norm) >= _SHORTEST_COGNATE_PART:
        senses = guards.lone_cognate_senses(gazetteer.cognates(word.skeletons), norm, lang)
    return gazetteer.unblocked(_uncased(senses), (norm,), lang)


def coordinations(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Gives each member of "Leber- und Nierenversagen" the part that is written only once."""
    conjunctions = _CONJUNCTIONS[tokens.lang]
    for joint in compress(count(1), map(conjunctions.__contains__, tokens.forms[1:-1])):
        if tokens.lang in _NOUN_FIRST:
            members = (
                [joint + 1] if joint > 1 and _is_unbroken(tokens, joint - 2, joint + 2) else []
            )
        else:
            members = _members_before(tokens, joint)
        for member in members:
            if senses := _uncased(_completed(tokens, member, joint, resources.gazetteer)):
                yield candidate_over(tokens, member, member + 1, senses, Match.COORDINATION)


def _members_before(tokens: Tokens, joint: int) -> list[int]:
    members = [joint - 1] if tokens.gap(joint).strip(" ,-‐‑–") == "" else []
    while 0 < len(members) < _LONGEST_LIST and members[-1]:
        if tokens.gap(members[-1]).strip(" -‐‑–") not in (",", "/"):
            break
        members.append(members[-1] - 1)
    return members


def _completed(
    tokens: Tokens, member: int, joint: int, gazetteer: Gazetteer
) -> tuple[TermSense, ...]:
    lang, norms = tokens.lang, tokens.norms
    words, phrases = gazetteer.words[lang], gazetteer.phrases[lang]
    if lang in _NOUN_FIRST:
        noun, adjective = words[norms[joint - 2]], words[norms[member]]
        if not (noun.skeletons and adjective.skeletons):
            return gazetteer.reworded((norms[joint - 2], norms[member]), lang)
        return gazetteer.reworded((norms[joint - 2], norms[member]), lang) or gazetteer.cognates(
            noun.skeletons + adjective.skeletons
        )
    if lang in COMPOUNDING and tokens.gap(member + 1).startswith(HYPHENS):
        parts = words[norms[joint + 1]].parts
        own = gazetteer.compound_parts(norms[member], lang) or (norms[member],)
        for cut in range(1, len(parts)):
            form = tokens.forms[joint + 1]
            shared = form[_OFFSETS[form, parts[cut].start, lang] :]
            phrase = phrases[word_norm(tokens.forms[member] + shared, lang)]
            senses = phrase.senses if phrase else ()
            if senses := senses or gazetteer.reworded([*own, *(p.norm for p in parts[cut:])], lang):
                return senses
    opening = phrases[norms[member]]
    if opening is None or opening.sequels.isdisjoint(norms[joint + 2 : joint + 3]):
        return ()
    for last in range(min(joint + 5, len(norms)), joint + 2, -1):
        phrase = phrases[" ".join((norms[member], *norms[joint + 2 : last]))]
        # The last member must form a term as well, or the two are no pair.
        sibling = phrase and phrases[" ".join(norms[joint + 1 : last])]
        if phrase and phrase.senses and sibling and sibling.senses:
            return phrase.senses if _is_unbroken(tokens, joint, last) else ()
    return ()


def _is_unbroken(tokens: Tokens, first: int, last: int) -> bool:
    return all(tokens.gap(position) in _JOINS for position in range(first + 1, last))


def _uncased(senses: tuple[TermSense, ...]) -> tuple[TermSense, ...]:
    return tuple(sense for sense in senses if not sense.cased)
