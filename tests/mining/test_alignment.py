import random

import numpy as np
import pytest

from mining.core.alignment import em, shards
from mining.core.alignment.bitext import Links, encode
from mining.core.alignment.sentence_pairs import SentencePair
from mining.core.alignment.symmetrisation import symmetrised
from mining.core.candidates.phrase_extraction import PhraseExtractor
from mining.core.candidates.spans import Factors, PhraseSpans
from terminology.core.gazetteer import Gazetteer


def bitext_of(pairs):
    return encode([SentencePair(*pair) for pair in pairs], "xx", Gazetteer.empty())


@pytest.fixture(scope="module")
def cipher():
    """Each word has one translation, and the first two words of a sentence change places."""
    chance = random.Random(0)
    sentences = [chance.sample(range(60), chance.randint(2, 12)) for _ in range(200)]
    return bitext_of(
        (" ".join(f"e{n}" for n in s), " ".join(f"f{n}" for n in (s[1], s[0], *s[2:])))
        for s in sentences
    )


def test_every_word_is_linked_to_its_translation(cipher):
    links = em.align(cipher)
    english = [cipher.english.vocabulary[n][1:] for n in cipher.english.units[links.english]]
    foreign = [cipher.foreign.vocabulary[n][1:] for n in cipher.foreign.units[links.foreign]]
    assert english == foreign
    assert len(english) == len(cipher.english.units)


def test_the_size_of_shards_does_not_change_the_links(cipher, monkeypatch):
    whole = em.align(cipher)
    monkeypatch.setattr(shards, "BLOCK_CELLS", 500)
    monkeypatch.setattr(shards, "BLOCKS_PER_SHARD", 4)
    cut = em.align(cipher)
    assert (cut.english == whole.english).all() and (cut.foreign == whole.foreign).all()


@pytest.mark.parametrize("pairs", [[], [("", "a")], [("...", "!")]])
def test_text_without_words_has_no_links(pairs):
    assert len(em.align(bitext_of(pairs)).english) == 0


def test_links_of_one_direction_are_kept_beside_agreed_ones_or_between_free_words():
    forward, backward = np.zeros((2, 1, 5, 5))
    forward[0, 0, [0, 1, 3]] = backward[0, 0, 0] = backward[0, 4, 4] = 1
    assert np.argwhere(symmetrised(forward, backward)[0]).tolist() == [[0, 0], [0, 1], [4, 4]]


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
