import random

import pytest

from mining.core.alignment import em, shards
from tests.mining.core.bitexts import bitext_of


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
