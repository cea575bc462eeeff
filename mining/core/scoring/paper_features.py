"""What the filter of Hellrich and Hahn (2013) knows about a candidate."""

import numpy as np

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.spans import Spans, places
from mining.core.candidates.survey import Survey

Features = dict[str, Floats]
LENGTH_RATIO = "length ratio"


def paper_features(survey: Survey, phrases: Integers, spans: Spans) -> Features:
    """`phrases` and `spans` are all occurrences of the candidates' phrases.

    A candidate that translates several synonyms gets the values of the most frequent pair.
    """
    candidates, english, foreign = survey.candidates, survey.bitext.english, survey.bitext.foreign
    sightings = candidates.sightings
    synonyms, together = synonym_counts(survey, sightings.extracted.astype(float))
    best = candidates.best(together + sightings.extracted / 2)
    source, target = survey.sources.spans[sightings.mentions[best]], sightings.spans[best]
    size = len(candidates.signatures)
    entity = np.bincount(phrases, survey.entities.probability(spans), size)
    by_synonym = np.bincount(synonyms, sightings.extracted)[synonyms[best]]
    by_phrase = np.maximum(_extractions(survey)[candidates.phrases], together[best])
    extractor = survey.extractor
    return {
        "direct phrase": together[best] / np.maximum(by_synonym, 1),
        "inverse phrase": together[best] / np.maximum(by_phrase, 1),
        "direct lexical": np.exp(target.total(extractor.foreign.lexical)),
        "inverse lexical": np.exp(source.total(extractor.english.lexical)),
        "entity": (entity / np.bincount(phrases, minlength=size))[candidates.phrases],
        LENGTH_RATIO: np.log(
            (english.ends[source.last - 1] - english.starts[source.first])
            / np.maximum(1, foreign.ends[target.last - 1] - foreign.starts[target.first])
        ),
    }


def synonym_counts(survey: Survey, weights: Floats) -> tuple[Integers, Floats]:
    """For each sighting: its English synonym, and the weight of that with its candidate."""
    sources, sightings = survey.sources, survey.candidates.sightings
    signatures = sources.spans.signatures(survey.extractor.english.layout.stems)
    _, numbers = np.unique(signatures + sources.concepts.astype(np.uint64), return_inverse=True)
    synonyms = numbers[sightings.mentions]
    _, pairs = np.unique(sightings.candidates * len(numbers) + synonyms, return_inverse=True)
    return synonyms, np.bincount(pairs, weights)[pairs].astype(float)


def _extractions(survey: Survey) -> Integers:
    """How often each phrase is extracted, opposite any English phrase at all."""
    extractor, signatures = survey.extractor, survey.candidates.signatures
    counts = np.zeros(len(signatures) + 1, int)
    for english in extractor.english.layout.all_spans():
        for _, spans in extractor.phrase_pairs(english):
            np.add.at(
                counts, places(signatures, spans.signatures(extractor.foreign.layout.stems)), 1
            )
    return counts[:-1]
