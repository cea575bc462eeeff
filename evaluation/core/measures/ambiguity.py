"""Counting a corpus's mentions by their number of senses, as in the MUCHMORE paper's table 1."""

import zlib
from collections import Counter, defaultdict
from dataclasses import replace

from evaluation.core.measures.definitions import SENSE_COUNTS
from evaluation.core.measures.tallies import Case, Tally
from wsd.core.analysis import Analysis

# Documents are counted in this many fixed groups, which keeps a run small whatever the corpus.
GROUPS = 500
FREQUENT_TERMS = 50
# The systems of a corpus's results: no disambiguation, the default method, and the paper's.
BEFORE, AFTER_DEFAULT, AFTER_PAPER = STAGES = ("before", "after", "after-paper")


class AmbiguityCounts:
    """Counts the mentions of one language at one stage. Those inside longer ones are left out."""

    def __init__(self, stage: str) -> None:
        self._disambiguated = stage != BEFORE
        self._groups: dict[int, Counter[str]] = defaultdict(Counter)
        self._terms: Counter[str] = Counter()
        self._examples: dict[str, Case] = {}

    def count(self, analysis: Analysis, id: str, document: int, digest: str) -> None:
        """Adds one text. After disambiguation, a mention with a chosen sense has one sense."""
        counts = self._groups[zlib.crc32(id.encode()) % GROUPS]
        for mention in analysis.mentions:
            if mention.nested:
                continue
            senses = len(mention.candidates)
            if senses > 1 and self._disambiguated and mention.concept:
                counts["resolved"] += 1
                senses = 1
            counts[SENSE_COUNTS[min(senses, len(SENSE_COUNTS)) - 1]] += 1
            if senses < 2:
                continue
            counts["ambiguous"] += 1
            term = " ".join(analysis.norms[mention.first : mention.last])
            self._terms[term] += 1
            if term not in self._examples:
                self._examples[term] = Case(
                    *("ambiguous", "", mention.start, mention.end),
                    *(mention.concept or "", mention.candidates),
                    document=document,
                    digest=digest,
                    lang=analysis.lang,
                )

    def tally(self) -> Tally:
        """Returns the counts, with an example of each of the most frequent ambiguous terms."""
        names = (*SENSE_COUNTS, "ambiguous", *(["resolved"] if self._disambiguated else []))
        tally = Tally()
        for group, counts in sorted(self._groups.items()):
            tally.add(str(group), {name: counts[name] for name in names})
        for term, count in self._terms.most_common(FREQUENT_TERMS):
            tally.cases.append(replace(self._examples[term], count=count))
        return tally
