"""The work for a snippet grows in step with its document."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.core.records.record import Version
from retrieval.core.index.entries import Field
from retrieval.core.index.tree import Best, PhraseQuery
from retrieval.core.ranking.expansion import Expansion
from retrieval.core.results.highlight_terms import ItemHighlights
from retrieval.core.results.phrases import occurrences
from retrieval.core.results.snippets import caption
from wsd.core.analysis import Analysis
from wsd.core.corrections import Edit, corrected
from wsd.core.mentions import Mention


def steps(work):
    """How many lines of Python it runs."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def snippet_steps(text, *phrases):
    version, analysis = Version("en", "", text), Analysis("en", text.split(), [])
    sought = [ItemHighlights(Expansion(phrase, phrase, Best())) for phrase in phrases]
    assert caption([version], [analysis], sought, "en", {"en": {}}).snippet.marks
    return steps(lambda: caption([version], [analysis], sought, "en", {"en": {}}))


@pytest.mark.parametrize("slop", [0, 3])
def test_a_phrase_is_linear_in_the_repeats_of_its_words(slop):
    phrases = (
        PhraseQuery(Field.TEXT, ("of", "the", "patient"), slop),
        PhraseQuery(Field.TEXT, ("no", "such")),
    )
    short, long = (snippet_steps("most of the patient " * n, *phrases) for n in (100, 1000))
    assert long < 11 * short


def test_a_phrase_that_repeats_itself_costs_no_more():
    short, long = (
        snippet_steps("a " * 1000, PhraseQuery(Field.TEXT, ("a",) * n)) for n in (2, 200)
    )
    assert long < 2 * short


WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=30)


@given(WORDS, WORDS.map(lambda words: words[:4]))
def test_every_occurrence_of_a_phrase_is_found(keys, words):
    positions = {key: [at for at in range(len(keys)) if keys[at] == key] for key in keys}
    assert list(occurrences(PhraseQuery(Field.TEXT, tuple(words)), keys, positions)) == [
        (at, at + len(words) - 1) for at in range(len(keys)) if keys[at : at + len(words)] == words
    ]


def test_a_correction_is_linear_in_the_mentions():
    def correction_steps(n):
        text = "fever " * n
        mentions = [Mention(6 * at, 6 * at + 5, at, at + 1, ("C",), "C") for at in range(n)]
        analysis, edit = Analysis("en", text.split(), mentions), Edit.at(text, "en", 0, 5, "")
        assert len(corrected(analysis, text, [edit]).mentions) == n - 1
        return steps(lambda: corrected(analysis, text, [edit]))

    assert correction_steps(500) < 11 * correction_steps(50)
