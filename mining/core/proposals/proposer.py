"""From a scored candidate to a proposal that people can read."""

from collections import Counter

import numpy as np

from mining.core.candidates.survey import Survey
from mining.core.proposals.citation_forms import Usage, citation_form
from mining.core.proposals.proposed_terms import Example, ProposedTerm
from mining.core.scoring.features import is_clean

_EXAMPLES_PER_CORPUS = 3
_MOST_USAGES = 200


class Proposer:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        layout, spans = survey.extractor.foreign.layout, survey.candidates.sightings.spans
        self._clean, self._whole = is_clean(spans, layout), layout.whole(spans)
        self._opens_clause = layout.after_break[spans.first]

    def propose(self, candidate: int, score: float) -> ProposedTerm:
        survey, candidates = self._survey, self._survey.candidates
        numbers = candidates.firsts[candidate] + np.arange(candidates.counts[candidate])
        if self._clean[numbers].any():
            numbers = numbers[self._clean[numbers]]
        pairs, lang = survey.bitext.pairs, survey.bitext.foreign.lang
        by_sentence = {survey.foreign_place(n)[0]: n for n in numbers.tolist()}
        usages = [self._usage(n) for n in numbers[:_MOST_USAGES].tolist()]
        sources = Counter(map(survey.english_text, numbers[:_MOST_USAGES].tolist()))
        # Every corpus gives examples, as a curator may have access to only some.
        corpora: Counter[int] = Counter()
        examples = []
        for sentence in sorted(by_sentence, key=lambda n: abs(len(pairs[n].english) - 90)):
            corpora[pairs[sentence].corpus] += 1
            if corpora[pairs[sentence].corpus] <= _EXAMPLES_PER_CORPUS:
                examples.append(self._example(by_sentence[sentence]))
        return ProposedTerm(
            concept=survey.sources.ids[candidates.concepts[candidate]],
            lang=lang,
            term=citation_form(usages, lang),
            source=sources.most_common(1)[0][0],
            score=round(score, 4),
            frequency=len(by_sentence),
            passes=False,
            examples=tuple(examples),
            corpora=tuple(sorted(corpora.items())),
        )

    def _usage(self, sighting: int) -> Usage:
        sentence, start, end = self._survey.foreign_place(sighting)
        text = self._survey.bitext.pairs[sentence].foreign
        before = "" if self._opens_clause[sighting] else "".join(text[:start].split()[-1:])
        return Usage(text[start:end], before, bool(self._whole[sighting]))

    def _example(self, sighting: int) -> Example:
        sentence, start, end = self._survey.foreign_place(sighting)
        pair = self._survey.bitext.pairs[sentence]
        english = self._survey.english_place(sighting)[1:]
        return Example(pair.document, pair.english, english, pair.foreign, (start, end))
