"""Matchers for English names of disorders that terminologies file under other words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count

from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates.candidate import Candidate, CandidateFeature, candidate_over, standing
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.mentions import Match

# Each organ's noun, with its adjectives and its combining form.
_ORGANS = {
    "kidney": ("renal", "nephro"),
    "liver": ("hepatic", "hepato"),
    "heart": ("cardiac", "cardio"),
    "lung": ("pulmonary", "pneumo"),
    "brain": ("cerebral", "encephalo"),
    "nervous system": ("neurological", "neurologic", "neuro"),
    "bone marrow": ("myelo",),
    "muscle": ("muscular", "myo"),
    "skin": ("cutaneous", "dermato"),
    "eye": ("ocular", "ophthalmo"),
    "vision": ("visual",),
    "hearing": ("auditory",),
}
_AILMENTS = "disease disorder dysfunction disturbance impairment damage toxicity deficit"
_TOXIC = re.compile("toxi[zk]")
_AFFLICTED = re.compile(r"(\w+o)(?:toxi[zk]\w*|pathy)")


def _norms(words: str) -> str:
    return " ".join(word_norm(word, "en") for word in words.split())


# Filled on first use, since norms need the dictionary.
_NORMS = Memo(_norms)
_ORGAN_BY_NORM: Memo[str, str | None] = Memo(
    lambda norm: next(
        (_NORMS[noun] for noun, forms in _ORGANS.items() if norm in map(_NORMS.__getitem__, forms)),
        None,
    )
)
_AFFLICTED_ORGAN: Memo[str, str | None] = Memo(
    lambda norm: _ORGAN_BY_NORM[found[1]] if (found := _AFFLICTED.fullmatch(norm)) else None
)
_IS_TELLING: Memo[str, bool] = Memo(
    lambda norm: norm in _NORMS[_AILMENTS].split() or _AFFLICTED_ORGAN[norm] is not None
)


def organ_disorders(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Reads "renal dysfunction" and "nephropathy" as "kidney disease"."""
    norms, features = tokens.norms, (CandidateFeature.ORGAN_DISORDER,)
    for at in compress(count(), map(_IS_TELLING.__getitem__, norms)):
        if organ := _AFFLICTED_ORGAN[norms[at]]:
            first, names = at, []
            if toxic := _TOXIC.search(norms[at]):
                noun = norms[at][: toxic.start()] + _NORMS["toxicity"]
                names = [
                    f"{noun} {_NORMS['syndrome']}",
                    f"{_NORMS['drug induced']} {organ} {_NORMS['disease']}",
                ]
        elif at and tokens.gap(at) == " ":
            first, names = at - 1, []
            organ = _ORGAN_BY_NORM[norms[first]] or norms[first]
        else:
            continue
        names += [f"{organ} {_NORMS[head]}" for head in ("disease", "disorder")]
        if senses := _first_term(names, norms[first : at + 1], resources.gazetteer):
            yield candidate_over(tokens, first, at + 1, senses, Match.PARAPHRASE, features)


def drug_induced(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """After "levodopa-induced dyskinesia", each "dyskinesia" in the text is drug-induced."""
    norms, induced = tokens.norms, _NORMS["induced"]
    if induced not in norms:
        return
    candidates, gazetteer = standing(earlier), resources.gazetteer
    causes = {
        candidate.last: candidate
        for candidate in candidates
        if norms[candidate.last : candidate.last + 1] == [induced]
    }
    narrowed: dict[tuple[str, ...], tuple[TermSense, ...]] = {}
    for candidate in candidates:
        cause = causes.get(candidate.first - 1)
        if cause and any(map(gazetteer.is_drug, cause.concepts)):
            words = norms[candidate.first : candidate.last]
            names = [" ".join((_NORMS[agent], induced, *words)) for agent in ("drug", "substance")]
            if senses := _first_term(names, words, gazetteer):
                narrowed[candidate.concepts] = senses
    features = (CandidateFeature.DRUG_INDUCED,)
    for old in candidates:
        if senses := narrowed.get(old.concepts, ()):
            yield candidate_over(
                tokens, old.first, old.last, senses, Match.PARAPHRASE, features, (old,)
            )


def harms_of_drugs(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """After "lithium overdose" or "allergy to penicillin", the noun means "drug" and that noun."""
    gazetteer = resources.gazetteer
    norms, opening = tokens.norms, gazetteer.phrases["en"][_NORMS["drug"]]
    harms = _harms(opening.sequels, gazetteer) if opening else {}
    if harms.keys().isdisjoint(norms):
        return
    candidates = standing(earlier)
    drugs = [
        candidate for candidate in candidates if any(map(gazetteer.is_drug, candidate.concepts))
    ]
    beside = {
        candidate.last for candidate in drugs if tokens.gap(candidate.last) in (" ", "-induced ")
    }
    beside |= {d.first - 2 for d in drugs if d.first > 1 and norms[d.first - 1] in ("of", "to")}
    meant = {norms[at] for at in beside if at < len(norms) and norms[at] in harms}
    of_word: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.last == candidate.first + 1 and norms[candidate.first] in meant:
            of_word.setdefault(candidate.first, []).append(candidate)
    features = (CandidateFeature.DRUG_HARM,)
    for at in compress(count(), map(meant.__contains__, norms)):
        if senses := gazetteer.unblocked(harms[norms[at]], [norms[at]], "en"):
            replaced = tuple(of_word.get(at, ()))
            yield candidate_over(tokens, at, at + 1, senses, Match.PARAPHRASE, features, replaced)


@lru_cache(maxsize=1)
def _harms(nouns: frozenset[str], gazetteer: Gazetteer) -> dict[str, tuple[TermSense, ...]]:
    named = {noun: _first_term([f"{_NORMS['drug']} {noun}"], [noun], gazetteer) for noun in nouns}
    return {
        noun: senses
        for noun, senses in named.items()
        if senses and all(gazetteer.is_disorder(sense.concept) for sense in senses)
    }


def _first_term(
    names: list[str], words: Sequence[str], gazetteer: Gazetteer
) -> tuple[TermSense, ...]:
    phrases = (gazetteer.phrases["en"][name] for name in names)
    senses = next((phrase.senses for phrase in phrases if phrase and phrase.senses), ())
    return gazetteer.unblocked(tuple(sense for sense in senses if not sense.cased), words, "en")
