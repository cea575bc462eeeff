"""The evidence that our filter has beyond the paper's.

None of it depends on the candidate's concept having terms in the language. Otherwise the known
terms that the filter learns from would look different from the new ones that it is to find.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from rapidfuzz.distance import Indel

from linguistics.cognates import skeleton
from linguistics.dictionary import dictionary
from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.spans import Flags, Layout, Spans
from mining.core.candidates.survey import Survey
from mining.core.scoring.known_terms import co_occurrences, occurrences
from mining.core.scoring.paper_features import (
    LENGTH_RATIO,
    Features,
    paper_features,
    synonym_counts,
)
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category

_MOST_SYNONYMS = 12
_SKELETONS = Memo(skeleton)


@dataclass(frozen=True)
class Evidence:
    paper: Features
    # How the phrase is aligned and used; with the paper's four probabilities.
    behaviour: Features
    # How it and the English names are written.
    spelling: Features
    sightings: Floats


def gather(survey: Survey, thesaurus: Thesaurus) -> Evidence:
    candidates = survey.candidates
    phrases, spans = occurrences(candidates.signatures, survey.extractor.foreign.layout)
    paper = paper_features(survey, phrases, spans)
    behaviour = paper | _frequency(survey, phrases, spans) | _links(survey)
    behaviour |= _usage(survey, phrases, spans)
    behaviour |= _shortfalls(survey, behaviour, ("tight sightings", "dice", "opens a phrase"))
    spelling = _spelling(survey, thesaurus)
    spelling |= _shortfalls(survey, spelling, ("like name", "like source"))
    # These two also tell learned words from everyday ones.
    spelling |= {name: behaviour.pop(name) for name in ("entity", LENGTH_RATIO)}
    return Evidence(paper, behaviour, spelling, candidates.total(candidates.sightings.tight))


def well_formed(survey: Survey) -> Flags:
    """No term has a function word at its edge, punctuation inside, or half a compound too."""
    candidates, layout = survey.candidates, survey.extractor.foreign.layout
    spans = candidates.sightings.spans
    return candidates.total(is_clean(spans, layout)) > 0


def is_clean(spans: Spans, layout: Layout) -> Flags:
    inner = Spans(spans.first + 1, spans.last)
    lettered = np.array([any(map(str.isalpha, key)) for key in layout.side.keys])
    clean: Flags = (
        ~layout.small[spans.first]
        & ~layout.small[spans.last - 1]
        & (inner.total(layout.after_break) == 0)
        & (layout.whole(spans) | (inner.total(layout.side.opens) == 0))
        & (spans.total(lettered[layout.side.units]) > 0)
    )
    return clean


def _frequency(survey: Survey, phrases: Integers, spans: Spans) -> Features:
    candidates, sources = survey.candidates, survey.sources
    sightings, layout = candidates.sightings, survey.extractor.foreign.layout
    size = len(candidates.signatures)
    mentions = np.bincount(sources.concepts)[candidates.concepts]
    seen = np.bincount(phrases, minlength=size)[candidates.phrases]
    together = co_occurrences(sources, layout, size, phrases, spans)
    both = together[candidates.concepts, candidates.phrases]
    tight = candidates.total(sightings.tight)
    synonyms, with_synonym = synonym_counts(survey, sightings.tight.astype(float))
    by_synonym = np.bincount(synonyms, sightings.tight)[synonyms]
    of_synonym = with_synonym / (by_synonym + 1)
    return {
        "sightings": np.log(candidates.counts),
        "tight sightings": np.log1p(tight),
        "mentions": np.log(mentions),
        "occurrences": np.log(seen),
        "tight": tight / candidates.counts,
        "share of concept": tight / (mentions + 0.5),
        "share of phrase": tight / (seen + 0.5),
        "share of synonym": of_synonym[candidates.best(of_synonym)],
        "agreeing synonyms": np.log1p(
            candidates.total(sightings.tight / np.maximum(with_synonym, 1))
        ),
        "beside concept": both / (mentions + 0.5),
        "beside phrase": both / (seen + 0.5),
        "dice": 2 * both / (mentions + seen + 1),
        "share among concepts": tight
        / (np.bincount(candidates.phrases, tight)[candidates.phrases] + 0.1),
    }


def _links(survey: Survey) -> Features:
    candidates, extractor = survey.candidates, survey.extractor
    sightings = candidates.sightings
    source, target = survey.sources.spans[sightings.mentions], sightings.spans
    features = {
        "consistent": candidates.mean(extractor.consistent(source, target)),
        "nested": candidates.mean(survey.sources.nested[sightings.mentions]),
        "whole": candidates.mean(extractor.foreign.layout.whole(target)),
    }
    for name, spans, side in (
        ("source", source, extractor.english),
        ("term", target, extractor.foreign),
    ):
        layout = side.layout
        after = spans.last % len(layout.small)
        loose = ~layout.small & (side.sureness < 0.5) & ~layout.after_break
        features |= {
            f"{name} units": candidates.mean(spans.total(~layout.small)),
            f"{name} function words": candidates.mean(spans.total(layout.small)),
            f"{name} sureness": candidates.mean(
                spans.least(np.where(layout.small, 1, side.sureness))
            ),
            f"{name} weakest word": candidates.mean(
                spans.least(np.where(layout.small, 0, side.lexical))
            ),
            f"{name} loose neighbours": candidates.mean(loose[after] | loose[spans.first - 1]),
            f"{name} stands free": candidates.mean(_opens(spans, layout) & _closes(spans, layout)),
            f"{name} closes": candidates.mean(_closes(spans, layout)),
        }
    # "Frank" is no word in "Frankreich", and it shows: nothing in English explains the rest.
    foreign = extractor.foreign
    explained = np.where(foreign.highest >= 0, np.exp(foreign.lexical), 0)
    rest = np.minimum(
        np.where(foreign.layout.side.opens[target.first], 1, explained[target.first - 1]),
        np.where(
            foreign.layout.closes[target.last - 1], 1, explained[target.last % len(explained)]
        ),
    )
    features["rest of compound"] = candidates.mean(
        rest * features["consistent"][sightings.candidates]
    )
    features["extra units"] = features["term units"] - features["source units"]
    features["unequal units"] = np.abs(features["extra units"])
    return features


def _usage(survey: Survey, phrases: Integers, spans: Spans) -> Features:
    """Whether the phrase behaves as a noun does, wherever it occurs."""
    candidates, layout = survey.candidates, survey.extractor.foreign.layout
    side = layout.side
    word_starts = np.flatnonzero(side.opens)[np.cumsum(side.opens) - 1]
    telling = ~layout.after_break[word_starts]
    capitals = np.where(telling, layout.capital[word_starts], 0.5)
    after_article = layout.small[spans.first - 1] & ~layout.after_break[spans.first]
    observed = {
        "opens a phrase": _opens(spans, layout),
        "closes a phrase": _closes(spans, layout),
        "after a function word": after_article,
        "last capital": capitals[spans.last - 1],
        "first capital": capitals[spans.first],
        "ever whole": layout.whole(spans),
        "ends its word": layout.closes[spans.last - 1],
    }
    seen = np.bincount(phrases)
    return {
        name: ((np.bincount(phrases, values) + 0.25) / (seen + 0.5))[candidates.phrases]
        for name, values in observed.items()
    }


def _opens(spans: Spans, layout: Layout) -> Flags:
    return layout.small[spans.first - 1] | layout.after_break[spans.first]


def _closes(spans: Spans, layout: Layout) -> Flags:
    after = spans.last % len(layout.small)
    return layout.small[after] | layout.after_break[after]


def _spelling(survey: Survey, thesaurus: Thesaurus) -> Features:
    candidates, lang = survey.candidates, survey.bitext.foreign.lang
    names = cache(partial(_english_names, thesaurus))
    spelled = cache(_skeletons)
    listed = cache(dictionary(lang).__contains__)
    chosen = np.flatnonzero(well_formed(survey))
    typical = candidates.best(synonym_counts(survey, np.ones(candidates.counts.sum()))[1])
    labels = (
        "like source", "like name", "like a synonym", "least like word", "source is name",
        "copied", "letters", "acronym", "source is verbal", "everyday word",
    )  # fmt: skip
    values = np.zeros((len(candidates), len(labels)))
    for n in chosen.tolist():
        english, foreign = survey.english_text(typical[n]), survey.foreign_text(typical[n])
        source, term = spelled(english, "en"), spelled(foreign, lang)
        name, *synonyms = names(survey.sources.ids[candidates.concepts[n]])
        values[n] = (
            _likeness(term, source),
            _likeness(term, name),
            max(_likeness(term, each) for each in (source, name, *synonyms)),
            min(max(Indel.normalized_similarity(a, b) for b in source) for a in term),
            _likeness(source, name),
            english.lower() == foreign.lower(),
            np.log(len(foreign)),
            foreign.isupper(),
            english.endswith(("ing", "ed", "al", "ic")),
            listed(foreign.lower()),
        )
    categories = np.array([thesaurus.category(id) for id in survey.sources.ids])[
        candidates.concepts
    ]
    features = dict(zip(labels, values.T, strict=True))
    return features | {f"is {kind}": (categories == kind).astype(float) for kind in Category}


def _english_names(thesaurus: Thesaurus, id: str) -> list[tuple[str, ...]]:
    terms = sorted(thesaurus.record(id).terms, key=lambda term: (not term.preferred, term.narrower))
    spelled = (_skeletons(t.text, "en") for t in terms if t.lang == "en")
    return list(dict.fromkeys(spelled))[:_MOST_SYNONYMS] or [("",)]


def _skeletons(text: str, lang: str) -> tuple[str, ...]:
    keys, stops = tokenize(text, lang).norms, stop_norms(lang)
    return tuple(_SKELETONS[key] for key in keys if key not in stops) or ("",)


def _likeness(term: tuple[str, ...], english: tuple[str, ...]) -> float:
    """Romance languages reverse the order of English words."""
    ours = "".join(english)
    return max(Indel.normalized_similarity("".join(words), ours) for words in (term, term[::-1]))


def _shortfalls(survey: Survey, features: Features, compared: Iterable[str]) -> Features:
    """How far a candidate falls short of the best one for its concept."""
    concepts, formed = survey.candidates.concepts, well_formed(survey)

    def shortfall(values: Floats) -> Floats:
        best = np.full(len(survey.sources.ids), values.min())
        np.maximum.at(best, concepts[formed], values[formed])
        return best[concepts] - values

    return {f"behind in {name}": shortfall(features[name]) for name in compared}
