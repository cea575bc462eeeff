"""Scoring a TREC run as trec_eval does."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from evaluation.core.measures.tallies import LEVELS, Case, Tally

DEPTH = 200
FIRST_PAGE = 10


def score(
    lines: Iterable[str],
    judgements: Mapping[str, Mapping[str, int]],
    numbers: Mapping[str, int],
) -> Tally:
    """Scores the lines of a TREC run topic by topic. A judged topic without hits scores 0.

    `numbers` gives each document id its number, by which a case points to the document.
    """
    hits: dict[str, dict[str, float]] = defaultdict(dict)
    for topic, _, document, _, points, _ in map(str.split, lines):
        hits[topic][document] = float(points)
    tally = Tally()
    for topic, judged in judgements.items():
        scores = hits[topic]
        # Of two documents with the same score, the one with the later id comes first.
        ranking = sorted(scores, key=lambda id: (scores[id], id), reverse=True)[:DEPTH]
        tally.add(topic, _counts(ranking, judged))
        for rank, id in enumerate(ranking[:FIRST_PAGE], start=1):
            if judged.get(id, 0) <= 0:
                kind = "irrelevant" if id in judged else "unjudged"
                case = Case(kind, topic, score=scores[id], document=numbers.get(id, 0), rank=rank)
                tally.cases.append(case)
        missed = {id for id, grade in judged.items() if grade > 0} - {*ranking}
        for id in sorted(missed, key=lambda id: (-judged[id], id)):
            tally.cases.append(Case("unretrieved", topic, document=numbers.get(id, 0)))
    return tally


def _counts(ranking: Sequence[str], judged: Mapping[str, int]) -> dict[str, float]:
    grades = [judged.get(id, 0) for id in ranking]
    relevant = sum(grade > 0 for grade in judged.values()) or 1
    ranks = [rank for rank, grade in enumerate(grades, start=1) if grade > 0]
    precisions = [found / rank for found, rank in enumerate(ranks, start=1)]
    first_page = ranking[:FIRST_PAGE]
    counts = {
        "map": sum(precisions) / relevant,
        "ndcg10": _gain(grades) / (_gain(sorted(judged.values(), reverse=True)) or 1),
        "p10": sum(rank <= FIRST_PAGE for rank in ranks) / FIRST_PAGE,
        "judged10": sum(id in judged for id in first_page) / (len(first_page) or 1),
    }
    for level in LEVELS:
        # trec_eval's rounding of a recall level to a number of documents.
        needed = max(1, int(level * relevant + 0.9))
        counts[f"interpolated@{level}"] = max(precisions[needed - 1 :], default=0.0)
    return counts


def _gain(grades: Sequence[int]) -> float:
    ranked = enumerate(grades[:FIRST_PAGE], start=1)
    return sum(max(grade, 0) / math.log2(rank + 1) for rank, grade in ranked)
