"""The features of the filter of Hellrich and Hahn (2013, section 2.3)."""

import numpy as np

from mining.core.alignment.bitext import Floats, Integers
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.candidates.spans import PhraseSpans, positions_in

FeatureColumns = dict[str, Floats]
LENGTH_RATIO = "length ratio"


def paper_features(table: PhraseTable, phrases: Integers, spans: PhraseSpans) -> FeatureColumns:
    """The four translation probabilities, the entity probability and the length ratio.

    `phrases` and `spans` are all occurrences of the candidates' phrases. A candidate that
    translates several synonyms gets the values of the most frequent pair.
    """
    candidates, english, foreign = table.candidates, table.bitext.english, table.bitext.foreign
    phrase_pairs = candidates.phrase_pairs
    synonyms, together = synonym_counts(table, phrase_pairs.extracted.astype(float))
    best = candidates.best(together + phrase_pairs.extracted / 2)
    source, target = table.mentions.spans[phrase_pairs.mentions[best]], phrase_pairs.spans[best]
    size = len(candidates.signatures)
    entity = np.bincount(phrases, table.entities.probability(spans), size)
    by_synonym = np.bincount(synonyms, phrase_pairs.extracted)[synonyms[best]]
    by_phrase = np.maximum(_extractions(table)[candidates.phrases], together[best])
    extractor = table.extractor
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


def synonym_counts(table: PhraseTable, weights: Floats) -> tuple[Integers, Floats]:
    """For each phrase pair: the number of its English synonym, and a sum of `weights`.

    The sum is over the phrase pairs that have the same synonym and the same candidate.
    """
    mentions, phrase_pairs = table.mentions, table.candidates.phrase_pairs
    signatures = mentions.spans.signatures(table.extractor.english.factors.stems)
    _, numbers = np.unique(signatures + mentions.concepts.astype(np.uint64), return_inverse=True)
    synonyms = numbers[phrase_pairs.mentions]
    _, pairs = np.unique(phrase_pairs.candidates * len(numbers) + synonyms, return_inverse=True)
    return synonyms, np.bincount(pairs, weights)[pairs].astype(float)


def _extractions(table: PhraseTable) -> Integers:
    """How often each phrase is extracted, opposite any English phrase at all."""
    extractor, signatures = table.extractor, table.candidates.signatures
    counts = np.zeros(len(signatures) + 1, int)
    for english in extractor.english.factors.all_spans():
        for _, spans in extractor.phrase_pairs(english):
            np.add.at(
                counts,
                positions_in(signatures, spans.signatures(extractor.foreign.factors.stems)),
                1,
            )
    return counts[:-1]
