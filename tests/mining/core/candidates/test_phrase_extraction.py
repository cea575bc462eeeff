import random

import numpy as np

from mining.core.alignment.bitext import Links
from mining.core.candidates.phrase_extraction import PhraseExtractor
from mining.core.candidates.spans import Factors, PhraseSpans
from tests.mining.core.bitexts import bitext_of


def test_phrase_pairs_are_those_that_no_link_leaves():
    chance = random.Random(1)
    text = "a b c d e"
    bitext = bitext_of([(text, text)])
    layouts = Factors.of(bitext.english, [text]), Factors.of(bitext.foreign, [text])
    spans = [(first, last) for last in range(6) for first in range(last)]
    for _ in range(40):
        links = sorted({(n, chance.randrange(5)) for n in chance.choices(range(5), k=5)})
        linked = {j for _, j in links}
        expected = {
            (a, b, c, d)
            for a, b in spans
            for c, d in spans
            if all((a <= i < b) == (c <= j < d) for i, j in links)
            and linked & set(range(c, min(d, c + 3)))
            and linked & set(range(max(c, d - 3), d))
        }
        extractor = PhraseExtractor.of(*layouts, Links(*np.array(links).T, np.ones(len(links))))
        assert expected == {
            (*spans[n], first, last)
            for numbers, found in extractor.phrase_pairs(PhraseSpans(*np.array(spans).T))
            for n, first, last in zip(numbers, found.first, found.last, strict=True)
        }
