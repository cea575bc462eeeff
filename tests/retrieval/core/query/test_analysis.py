"""The vote on a query's language, and what it costs."""

from collections import Counter

from retrieval.core.query.parsing import parse_query
from wsd.annotations import current_annotator
from wsd.core.annotator import Annotator


def test_each_passage_is_analysed_once_in_each_language(terms, monkeypatch):
    analysed = Counter()
    annotate = Annotator.annotate

    def counting(self, text, lang):
        analysed[text, lang] += 1
        return annotate(self, text, lang)

    monkeypatch.setattr(Annotator, "annotate", counting)
    query = "Fieber beim Kind NOT Ohr"
    parsed = parse_query(query, current_annotator())
    assert parsed.lang == "de"
    assert [item.concepts for item in parsed.items] == [("C12",), ("C7",), ("C4",)]
    passages = ("Fieber beim Kind", "Ohr")
    assert analysed == {(text, lang): 1 for text in passages for lang in ("de", "en")}

    analysed.clear()
    assert parse_query(query, current_annotator(), "de") == parsed
    assert analysed == {(text, "de"): 1 for text in passages}
