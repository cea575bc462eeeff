"""What a few documents are about: the stems and concepts that set them apart from the rest."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from retrieval.core.index.cognates import stem_of
from retrieval.core.index.entries import Field, content_positions
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import Query, Sum, TermQuery, Weighted
from wsd.core.analysis import Analysis

Feature = tuple[Field, str]
# The stored analyses of the documents with these keys.
ReadAnalyses = Callable[[list[int]], Mapping[int, Sequence[Analysis]]]

# Each candidate costs a count in the index.
CANDIDATES = 40
FEATURES = 20
SHORTEST_WORD = 3


def centroid(
    documents: Sequence[tuple[Sequence[Analysis], float]], scope: Scope, least_documents: int
) -> Query:
    """Rocchio's centroid of weighted documents, as a query whose weights add up to 1."""
    strength: dict[Feature, float] = {}
    spread: Counter[Feature] = Counter()
    for analyses, weight in documents:
        counts = {f: 1 + math.log(n) for f, n in _features(analyses).items()}
        length = math.hypot(*counts.values())
        spread.update(counts.keys())
        for feature, count in counts.items():
            share = weight * count / length
            strength[feature] = strength.get(feature, 0) + share
    shared = [feature for feature in strength if spread[feature] >= least_documents]
    candidates = sorted(shared, key=lambda feature: -strength[feature])[:CANDIDATES]
    # IDF counts twice, as in a cosine: once for the centroid and once for the document.
    weights = {f: strength[f] * scope.idf(TermQuery(*f)) ** 2 for f in candidates}
    best = sorted(weights, key=lambda feature: -weights[feature])[:FEATURES]
    total = sum(weights[feature] for feature in best)
    return Sum(*(Weighted(TermQuery(*feature), weights[feature] / total) for feature in best))


def _features(analyses: Sequence[Analysis]) -> Counter[Feature]:
    found: Counter[Feature] = Counter()
    for analysis in analyses:
        words = Counter(map(analysis.norms.__getitem__, content_positions(analysis)))
        for word, count in words.items():
            if len(word) >= SHORTEST_WORD and word.isalpha():
                found[Field.STEMS, stem_of[word]] += count
        found.update((Field.CONCEPTS, m.concept) for m in analysis.mentions if m.concept)
    return found
