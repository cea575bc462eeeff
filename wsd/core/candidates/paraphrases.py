"""English ways to name a disorder that terminologies file under another wording."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count

from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import Sense
from wsd.core.candidates.candidate import Span, span_over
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


def _keys(words: str) -> str:
    return " ".join(word_norm(word, "en") for word in words.split())


# Filled on first use, since keys need the dictionary.
_KEYS = Memo(_keys)
_ORGAN_BY_KEY: Memo[str, str | None] = Memo(
    lambda key: next(
        (_KEYS[noun] for noun, forms in _ORGANS.items() if key in map(_KEYS.__getitem__, forms)),
        None,
    )
)
_AFFLICTED_ORGAN: Memo[str, str | None] = Memo(
    lambda key: _ORGAN_BY_KEY[found[1]] if (found := _AFFLICTED.fullmatch(key)) else None
)
_IS_TELLING: Memo[str, bool] = Memo(
    lambda key: key in _KEYS[_AILMENTS].split() or _AFFLICTED_ORGAN[key] is not None
)


def organ_disorders(tokens: Tokens, gazetteer: Gazetteer) -> Iterator[Span]:
    """Reads "renal dysfunction" and "nephropathy" as "kidney disease"."""
    keys = tokens.norms
    for at in compress(count(), map(_IS_TELLING.__getitem__, keys)):
        if organ := _AFFLICTED_ORGAN[keys[at]]:
            first, names = at, []
            if toxic := _TOXIC.search(keys[at]):
                noun = keys[at][: toxic.start()] + _KEYS["toxicity"]
                names = [
                    f"{noun} {_KEYS['syndrome']}",
                    f"{_KEYS['drug induced']} {organ} {_KEYS['disease']}",
                ]
        elif at and tokens.gap(at) == " ":
            first, names = at - 1, []
            organ = _ORGAN_BY_KEY[keys[first]] or keys[first]
        else:
            continue
        names += [f"{organ} {_KEYS[head]}" for head in ("disease", "disorder")]
        if senses := _first_term(names, keys[first : at + 1], gazetteer):
            yield span_over(tokens, first, at + 1, senses, Match.PARAPHRASE)


def drug_induced(tokens: Tokens, spans: list[Span], gazetteer: Gazetteer) -> list[Span]:
    """After "levodopa-induced dyskinesia", each "dyskinesia" in the text is drug-induced."""
    keys, induced = tokens.norms, _KEYS["induced"]
    if induced not in keys:
        return spans
    causes = {span.last: span for span in spans if keys[span.last : span.last + 1] == [induced]}
    narrowed: dict[tuple[str, ...], tuple[Sense, ...]] = {}
    for span in spans:
        cause = causes.get(span.first - 1)
        if cause and any(map(gazetteer.is_drug, cause.candidates)):
            words = keys[span.first : span.last]
            names = [" ".join((_KEYS[agent], induced, *words)) for agent in ("drug", "substance")]
            if senses := _first_term(names, words, gazetteer):
                narrowed[span.candidates] = senses
    return [
        span_over(tokens, span.first, span.last, narrowed[span.candidates], Match.PARAPHRASE)
        if span.candidates in narrowed
        else span
        for span in spans
    ]


def harms_of_drugs(tokens: Tokens, spans: list[Span], gazetteer: Gazetteer) -> list[Span]:
    """After "lithium overdose" or "allergy to penicillin", the noun means "drug" and that noun."""
    keys, opening = tokens.norms, gazetteer.phrases["en"][_KEYS["drug"]]
    harms = _harms(opening.sequels, gazetteer) if opening else {}
    if harms.keys().isdisjoint(keys):
        return spans
    drugs = [span for span in spans if any(map(gazetteer.is_drug, span.candidates))]
    beside = {span.last for span in drugs if tokens.gap(span.last) in (" ", "-induced ")}
    beside |= {d.first - 2 for d in drugs if d.first > 1 and keys[d.first - 1] in ("of", "to")}
    meant = {keys[at] for at in beside if at < len(keys) and keys[at] in harms}
    found = {
        (at, at + 1): span_over(tokens, at, at + 1, senses, Match.PARAPHRASE)
        for at in compress(count(), map(meant.__contains__, keys))
        if (senses := gazetteer.unblocked(harms[keys[at]], [keys[at]], "en"))
    }
    return [span for span in spans if (span.first, span.last) not in found] + [*found.values()]


@lru_cache(maxsize=1)
def _harms(nouns: frozenset[str], gazetteer: Gazetteer) -> dict[str, tuple[Sense, ...]]:
    named = {noun: _first_term([f"{_KEYS['drug']} {noun}"], [noun], gazetteer) for noun in nouns}
    return {
        noun: senses
        for noun, senses in named.items()
        if senses and all(gazetteer.is_disorder(sense.concept) for sense in senses)
    }


def _first_term(names: list[str], words: Sequence[str], gazetteer: Gazetteer) -> tuple[Sense, ...]:
    phrases = (gazetteer.phrases["en"][name] for name in names)
    senses = next((phrase.senses for phrase in phrases if phrase and phrase.senses), ())
    return gazetteer.unblocked(tuple(sense for sense in senses if not sense.cased), words, "en")
