"""From a scored candidate to a proposal that people can read."""

from collections import Counter

import numpy as np

from mining.core.candidates.phrase_table import PhraseTable
from mining.core.proposals.citation_forms import InflectedForm, citation_form
from mining.core.proposals.proposed_terms import Example, ProposedTerm
from mining.core.scoring.features import is_clean

_EXAMPLES_PER_CORPUS = 3
_MOST_FORMS = 200


class ProposalBuilder:
    """Gives candidates their dictionary form, their English source and example sentences."""

    def __init__(self, table: PhraseTable) -> None:
        self._table = table
        factors, spans = table.extractor.foreign.factors, table.candidates.phrase_pairs.spans
        self._clean, self._whole = is_clean(spans, factors), factors.whole(spans)
        self._opens_clause = factors.after_punctuation[spans.first]

    def build(self, candidate: int, score: float) -> ProposedTerm:
        """The proposal for one candidate. Whether it passes is left for the caller to set."""
        table, candidates = self._table, self._table.candidates
        numbers = candidates.firsts[candidate] + np.arange(candidates.counts[candidate])
        if self._clean[numbers].any():
            numbers = numbers[self._clean[numbers]]
        pairs, lang = table.bitext.pairs, table.bitext.foreign.lang
        by_sentence = {table.foreign_offsets(n)[0]: n for n in numbers.tolist()}
        forms = [self._form(n) for n in numbers[:_MOST_FORMS].tolist()]
        synonyms = Counter(map(table.english_text, numbers[:_MOST_FORMS].tolist()))
        # Every corpus gives examples, as a curator may have access to only some.
        corpora: Counter[int] = Counter()
        examples = []
        for sentence in sorted(by_sentence, key=lambda n: abs(len(pairs[n].english) - 90)):
            corpora[pairs[sentence].corpus] += 1
            if corpora[pairs[sentence].corpus] <= _EXAMPLES_PER_CORPUS:
                examples.append(self._example(by_sentence[sentence]))
        return ProposedTerm(
            concept=table.mentions.ids[candidates.concepts[candidate]],
            lang=lang,
            term=citation_form(forms, lang),
            source=synonyms.most_common(1)[0][0],
            score=round(score, 4),
            frequency=len(by_sentence),
            passes=False,
            examples=tuple(examples),
            corpora=tuple(sorted(corpora.items())),
        )

    def _form(self, phrase_pair: int) -> InflectedForm:
        sentence, start, end = self._table.foreign_offsets(phrase_pair)
        text = self._table.bitext.pairs[sentence].foreign
        before = "" if self._opens_clause[phrase_pair] else "".join(text[:start].split()[-1:])
        return InflectedForm(text[start:end], before, bool(self._whole[phrase_pair]))

    def _example(self, phrase_pair: int) -> Example:
        sentence, start, end = self._table.foreign_offsets(phrase_pair)
        pair = self._table.bitext.pairs[sentence]
        english = self._table.english_offsets(phrase_pair)[1:]
        return Example(pair.document, pair.english, english, pair.foreign, (start, end))
