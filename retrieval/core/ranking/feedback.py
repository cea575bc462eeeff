"""The stems and concepts that set a few documents apart, for feedback and similar documents."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from retrieval.core import fields
from retrieval.core.fields import Field
from retrieval.core.fields.cognates import stem_of
from retrieval.core.fields.sources import content_positions
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import Query, Sum, TermQuery, Weighted
from wsd.core.analysis import Analysis

IndexTerm = tuple[Field, str]
# The stored analyses of the documents with these numbers.
ReadAnalyses = Callable[[list[int]], Mapping[int, Sequence[Analysis]]]

# Each candidate costs a count in the index.
CANDIDATES = 40
FEEDBACK_TERMS = 20
SHORTEST_WORD = 3


def centroid(
    documents: Sequence[tuple[Sequence[Analysis], float]], scope: Scope, least_documents: int
) -> Query:
    """Returns Rocchio's centroid of weighted documents as a query whose weights sum to 1.

    It keeps the terms with the highest TF-IDF among those that `least_documents` of them have.
    """
    strength: dict[IndexTerm, float] = {}
    holding: Counter[IndexTerm] = Counter()
    for analyses, weight in documents:
        counts = {t: 1 + math.log(n) for t, n in _term_counts(analyses).items()}
        length = math.hypot(*counts.values())
        holding.update(counts.keys())
        for term, count in counts.items():
            share = weight * count / length
            strength[term] = strength.get(term, 0) + share
    shared = [term for term in strength if holding[term] >= least_documents]
    candidates = sorted(shared, key=lambda term: -strength[term])[:CANDIDATES]
    # IDF counts twice, as in a cosine: once for the centroid and once for the document.
    weights = {t: strength[t] * scope.idf(TermQuery(*t)) ** 2 for t in candidates}
    best = sorted(weights, key=lambda term: -weights[term])[:FEEDBACK_TERMS]
    total = sum(weights[term] for term in best)
    return Sum(*(Weighted(TermQuery(*term), weights[term] / total) for term in best))


def _term_counts(analyses: Sequence[Analysis]) -> Counter[IndexTerm]:
    found: Counter[IndexTerm] = Counter()
    for analysis in analyses:
        words = Counter(map(analysis.norms.__getitem__, content_positions(analysis)))
        for word, count in words.items():
            if len(word) >= SHORTEST_WORD and word.isalpha():
                found[fields.STEMS, stem_of[word]] += count
        found.update((fields.CONCEPTS, m.concept) for m in analysis.mentions if m.concept)
    return found
