"""The features that our filter has beyond the paper's.

None depends on the candidate's concept having terms in the language. Otherwise the known terms that
the filter learns from would look different from the new ones that it is to find.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from rapidfuzz.distance import Indel

from linguistics.cognates import SKELETONS
from linguistics.dictionary import dictionary
from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.candidates.spans import Factors, Flags, PhraseSpans
from mining.core.scoring.known_terms import co_occurrences, occurrences
from mining.core.scoring.paper_features import (
    LENGTH_RATIO,
    FeatureColumns,
    paper_features,
    synonym_counts,
)
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category

_MOST_SYNONYMS = 12


@dataclass(frozen=True)
class CandidateFeatures:
    """The features of all candidates, in the groups that the filters use."""

    paper: FeatureColumns
    # How the phrase is aligned and used; with the paper's four probabilities.
    behaviour: FeatureColumns
    # How it and the English names are written.
    spelling: FeatureColumns
    # The number of each candidate's tight phrase pairs.
    tight_pairs: Floats


def extract_features(table: PhraseTable, thesaurus: Thesaurus) -> CandidateFeatures:
    """Computes the paper's features and ours for every candidate."""
    candidates = table.candidates
    phrases, spans = occurrences(candidates.signatures, table.extractor.foreign.factors)
    paper = paper_features(table, phrases, spans)
    behaviour = paper | _frequency(table, phrases, spans) | _links(table)
    behaviour |= _context(table, phrases, spans)
    behaviour |= _gaps_to_best(table, behaviour, ("tight pairs", "dice", "opens a phrase"))
    spelling = _spelling(table, thesaurus)
    spelling |= _gaps_to_best(table, spelling, ("like name", "like source"))
    # These two also tell learned words from everyday ones.
    spelling |= {name: behaviour.pop(name) for name in ("entity", LENGTH_RATIO)}
    return CandidateFeatures(
        paper, behaviour, spelling, candidates.total(candidates.phrase_pairs.tight)
    )


def well_formed(table: PhraseTable) -> Flags:
    """For each candidate, whether it has the shape of a term in some sentence."""
    candidates, factors = table.candidates, table.extractor.foreign.factors
    spans = candidates.phrase_pairs.spans
    return candidates.total(is_clean(spans, factors)) > 0


def is_clean(spans: PhraseSpans, factors: Factors) -> Flags:
    """For each phrase, whether it has the shape of a term.

    A term has letters, no function word at an edge and no punctuation inside. It is whole words, or
    a part of a single one.
    """
    inner = PhraseSpans(spans.first + 1, spans.last)
    lettered = np.array([any(map(str.isalpha, norm)) for norm in factors.side.vocabulary])
    clean: Flags = (
        ~factors.function_word[spans.first]
        & ~factors.function_word[spans.last - 1]
        & (inner.total(factors.after_punctuation) == 0)
        & (factors.whole(spans) | (inner.total(factors.side.opens) == 0))
        & (spans.total(lettered[factors.side.units]) > 0)
    )
    return clean


def _frequency(table: PhraseTable, phrases: Integers, spans: PhraseSpans) -> FeatureColumns:
    candidates, mentions = table.candidates, table.mentions
    phrase_pairs, factors = candidates.phrase_pairs, table.extractor.foreign.factors
    size = len(candidates.signatures)
    mentioned = np.bincount(mentions.concepts)[candidates.concepts]
    seen = np.bincount(phrases, minlength=size)[candidates.phrases]
    together = co_occurrences(mentions, factors, size, phrases, spans)
    both = together[candidates.concepts, candidates.phrases]
    tight = candidates.total(phrase_pairs.tight)
    synonyms, with_synonym = synonym_counts(table, phrase_pairs.tight.astype(float))
    by_synonym = np.bincount(synonyms, phrase_pairs.tight)[synonyms]
    of_synonym = with_synonym / (by_synonym + 1)
    return {
        "phrase pairs": np.log(candidates.counts),
        "tight pairs": np.log1p(tight),
        "mentions": np.log(mentioned),
        "occurrences": np.log(seen),
        "tight": tight / candidates.counts,
        "share of concept": tight / (mentioned + 0.5),
        "share of phrase": tight / (seen + 0.5),
        "share of synonym": of_synonym[candidates.best(of_synonym)],
        "agreeing synonyms": np.log1p(
            candidates.total(phrase_pairs.tight / np.maximum(with_synonym, 1))
        ),
        "beside concept": both / (mentioned + 0.5),
        "beside phrase": both / (seen + 0.5),
        "dice": 2 * both / (mentioned + seen + 1),
        "share among concepts": tight
        / (np.bincount(candidates.phrases, tight)[candidates.phrases] + 0.1),
    }


def _links(table: PhraseTable) -> FeatureColumns:
    candidates, extractor = table.candidates, table.extractor
    phrase_pairs = candidates.phrase_pairs
    source, target = table.mentions.spans[phrase_pairs.mentions], phrase_pairs.spans
    features = {
        "consistent": candidates.mean(extractor.consistent(source, target)),
        "nested": candidates.mean(table.mentions.nested[phrase_pairs.mentions]),
        "whole": candidates.mean(extractor.foreign.factors.whole(target)),
    }
    for name, spans, side in (
        ("source", source, extractor.english),
        ("term", target, extractor.foreign),
    ):
        factors = side.factors
        after = spans.last % len(factors.function_word)
        loose = ~factors.function_word & (side.confidence < 0.5) & ~factors.after_punctuation
        features |= {
            f"{name} units": candidates.mean(spans.total(~factors.function_word)),
            f"{name} function words": candidates.mean(spans.total(factors.function_word)),
            f"{name} confidence": candidates.mean(
                spans.least(np.where(factors.function_word, 1, side.confidence))
            ),
            f"{name} weakest word": candidates.mean(
                spans.least(np.where(factors.function_word, 0, side.lexical))
            ),
            f"{name} loose neighbours": candidates.mean(loose[after] | loose[spans.first - 1]),
            f"{name} stands free": candidates.mean(
                _opens(spans, factors) & _closes(spans, factors)
            ),
            f"{name} closes": candidates.mean(_closes(spans, factors)),
        }
    # "Frank" is no word in "Frankreich", and it shows: nothing in English explains the rest.
    foreign = extractor.foreign
    explained = np.where(foreign.highest >= 0, np.exp(foreign.lexical), 0)
    rest = np.minimum(
        np.where(foreign.factors.side.opens[target.first], 1, explained[target.first - 1]),
        np.where(
            foreign.factors.closes[target.last - 1], 1, explained[target.last % len(explained)]
        ),
    )
    features["rest of compound"] = candidates.mean(
        rest * features["consistent"][phrase_pairs.candidates]
    )
    features["extra units"] = features["term units"] - features["source units"]
    features["unequal units"] = np.abs(features["extra units"])
    return features


def _context(table: PhraseTable, phrases: Integers, spans: PhraseSpans) -> FeatureColumns:
    """Features that tell whether the phrase behaves as a noun does, wherever it occurs."""
    candidates, factors = table.candidates, table.extractor.foreign.factors
    side = factors.side
    word_starts = np.flatnonzero(side.opens)[np.cumsum(side.opens) - 1]
    telling = ~factors.after_punctuation[word_starts]
    capitals = np.where(telling, factors.capitalised[word_starts], 0.5)
    after_article = factors.function_word[spans.first - 1] & ~factors.after_punctuation[spans.first]
    observed = {
        "opens a phrase": _opens(spans, factors),
        "closes a phrase": _closes(spans, factors),
        "after a function word": after_article,
        "last capital": capitals[spans.last - 1],
        "first capital": capitals[spans.first],
        "ever whole": factors.whole(spans),
        "ends its word": factors.closes[spans.last - 1],
    }
    seen = np.bincount(phrases)
    return {
        name: ((np.bincount(phrases, values) + 0.25) / (seen + 0.5))[candidates.phrases]
        for name, values in observed.items()
    }


def _opens(spans: PhraseSpans, factors: Factors) -> Flags:
    return factors.function_word[spans.first - 1] | factors.after_punctuation[spans.first]


def _closes(spans: PhraseSpans, factors: Factors) -> Flags:
    after = spans.last % len(factors.function_word)
    return factors.function_word[after] | factors.after_punctuation[after]


def _spelling(table: PhraseTable, thesaurus: Thesaurus) -> FeatureColumns:
    candidates, lang = table.candidates, table.bitext.foreign.lang
    names = cache(partial(_english_names, thesaurus))
    spelled = cache(_skeletons)
    listed = cache(dictionary(lang).__contains__)
    chosen = np.flatnonzero(well_formed(table))
    typical = candidates.best(synonym_counts(table, np.ones(candidates.counts.sum()))[1])
    labels = (
        "like source", "like name", "like a synonym", "least like word", "source is name",
        "copied", "letters", "acronym", "source is verbal", "everyday word",
    )  # fmt: skip
    values = np.zeros((len(candidates), len(labels)))
    for n in chosen.tolist():
        english, foreign = table.english_text(typical[n]), table.foreign_text(typical[n])
        source, term = spelled(english, "en"), spelled(foreign, lang)
        name, *synonyms = names(table.mentions.ids[candidates.concepts[n]])
        values[n] = (
            _similarity(term, source),
            _similarity(term, name),
            max(_similarity(term, each) for each in (source, name, *synonyms)),
            min(max(Indel.normalized_similarity(a, b) for b in source) for a in term),
            _similarity(source, name),
            english.lower() == foreign.lower(),
            np.log(len(foreign)),
            foreign.isupper(),
            english.endswith(("ing", "ed", "al", "ic")),
            listed(foreign.lower()),
        )
    categories = np.array([thesaurus.category(id) for id in table.mentions.ids])[
        candidates.concepts
    ]
    features = dict(zip(labels, values.T, strict=True))
    return features | {f"is {kind}": (categories == kind).astype(float) for kind in Category}


def _english_names(thesaurus: Thesaurus, id: str) -> list[tuple[str, ...]]:
    terms = sorted(
        thesaurus.record(id).terms, key=lambda term: (not term.preferred, term.subordinate)
    )
    spelled = (_skeletons(t.text, "en") for t in terms if t.lang == "en")
    return list(dict.fromkeys(spelled))[:_MOST_SYNONYMS] or [("",)]


def _skeletons(text: str, lang: str) -> tuple[str, ...]:
    norms, stops = tokenize(text, lang).norms, stop_norms(lang)
    return tuple(SKELETONS[norm] for norm in norms if norm not in stops) or ("",)


def _similarity(term: tuple[str, ...], english: tuple[str, ...]) -> float:
    """The similarity of two spellings, also in the reversed word order of Romance languages."""
    ours = "".join(english)
    return max(Indel.normalized_similarity("".join(words), ours) for words in (term, term[::-1]))


def _gaps_to_best(
    table: PhraseTable, features: FeatureColumns, compared: Iterable[str]
) -> FeatureColumns:
    """How far a candidate falls short of the best one for its concept."""
    concepts, formed = table.candidates.concepts, well_formed(table)

    def gap(values: Floats) -> Floats:
        best = np.full(len(table.mentions.ids), values.min())
        np.maximum.at(best, concepts[formed], values[formed])
        return best[concepts] - values

    return {f"behind in {name}": gap(features[name]) for name in compared}
