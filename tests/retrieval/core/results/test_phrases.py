"""Finding a phrase among a text's words."""

from hypothesis import given
from hypothesis import strategies as st

from retrieval.core import fields
from retrieval.core.index.tree import PhraseQuery
from retrieval.core.results.phrases import occurrences

WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=30)


@given(WORDS, WORDS.map(lambda words: words[:4]))
def test_every_occurrence_of_a_phrase_is_found(keys, words):
    positions = {key: [at for at in range(len(keys)) if keys[at] == key] for key in keys}
    assert list(occurrences(PhraseQuery(fields.TEXT, tuple(words)), keys, positions)) == [
        (at, at + len(words) - 1) for at in range(len(keys)) if keys[at : at + len(words)] == words
    ]
