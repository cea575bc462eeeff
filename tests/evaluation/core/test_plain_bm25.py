import pytest

from evaluation.core.plain_bm25 import PlainBM25


def found(documents, lang, query):
    return [id for id, _score in PlainBM25(documents, lang).ranking(query, 200)]


@pytest.mark.parametrize(
    ("lang", "wanted", "other", "query"),
    [
        ("en", "A fractured hip", "The cough", "the fractures"),
        ("de", "Eine Entzündung", "Die Niere", "die Entzündungen"),
        ("xx", "Asthma", "Gout", "asthma"),
    ],
)
def test_it_has_the_stems_and_stop_words_of_the_language(lang, wanted, other, query):
    assert found({"other": other, "wanted": wanted}, lang, query) == ["wanted"]


@pytest.mark.parametrize(("text", "query"), [("Gout", "the"), ("Gout", "asthma"), ("a", "gout")])
def test_without_a_shared_word_there_is_no_hit(text, query):
    assert found({"1": text}, "en", query) == []
