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
STAGES = ("before", "after")


class AmbiguityCounts:
    """Of one language. Mentions inside longer ones are left out."""

    def __init__(self) -> None:
        self._groups: dict[str, dict[int, Counter[str]]] = {s: defaultdict(Counter) for s in STAGES}
        self._terms: dict[str, Counter[str]] = {stage: Counter() for stage in STAGES}
        self._examples: dict[tuple[str, str], Case] = {}

    def count(self, analysis: Analysis, id: str, document: int, digest: str) -> None:
        group = zlib.crc32(id.encode()) % GROUPS
        before, after = (self._groups[stage][group] for stage in STAGES)
        for mention in analysis.mentions:
            if mention.nested:
                continue
            senses = SENSE_COUNTS[min(len(mention.candidates), len(SENSE_COUNTS)) - 1]
            before[senses] += 1
            after[SENSE_COUNTS[0] if mention.concept else senses] += 1
            if len(mention.candidates) < 2:
                continue
            before["ambiguous"] += 1
            after["resolved" if mention.concept else "ambiguous"] += 1
            term = " ".join(analysis.norms[mention.first : mention.last])
            for stage in STAGES[:1] if mention.concept else STAGES:
                self._terms[stage][term] += 1
                if (stage, term) not in self._examples:
                    self._examples[stage, term] = Case(
                        *("ambiguous", "", mention.start, mention.end),
                        *(mention.concept or "", mention.candidates),
                        document=document,
                        digest=digest,
                        lang=analysis.lang,
                    )

    def tally(self, stage: str) -> Tally:
        names = (*SENSE_COUNTS, "ambiguous", *(["resolved"] if stage == "after" else []))
        tally = Tally()
        for group, counts in sorted(self._groups[stage].items()):
            tally.add(str(group), {name: counts[name] for name in names})
        for term, count in self._terms[stage].most_common(FREQUENT_TERMS):
            tally.cases.append(replace(self._examples[stage, term], count=count))
        return tally
