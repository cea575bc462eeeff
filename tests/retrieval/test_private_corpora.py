"""The indexes tell nothing of documents that are private or deleted."""

import tantivy
from django.test import Client

from corpus.models import Corpus, Document
from retrieval import index
from retrieval.core import fields
from tests.retrieval.conftest import ask, found


class Unwatched:
    def progress(self, *_):
        pass


def seen_by_an_outsider():
    queries = ["Fieber", "Fieber Kind", '"hohes Fieber"', "Fie*", "Quux*", "Hepatitsi", "Husten"]
    return [
        *(ask(q, facets="true", explain="true") for q in queries),
        ask("Fieber", model="bm25"),
        Client().get("/api/v1/search/completions/", {"q": "Hep"}).json(),
        Client().get("/api/v1/similar/papers/a/").json(),
    ]


def test_a_private_corpus_changes_nothing_for_an_outsider(terms, add):
    add(a="Hohes Fieber beim Kind", b="Fieber, Fieber und Reizhusten seit dem frühen Morgen")
    before = seen_by_an_outsider()
    assert before[0]["count"] == 2
    assert all(before)

    letter = "Herr Quuxmeier hat hohes Fieber und Hepatitis. " + "Sein Kind hustet. " * 40
    add("letters", public=False, x=letter, y="Hepatitis A")
    assert seen_by_an_outsider() == before

    letters = Corpus.objects.filter(name="letters")
    letters.update(public=True)
    assert seen_by_an_outsider() != before
    letters.update(public=False)
    assert seen_by_an_outsider() == before


def indexed_words(home):
    """Term dictionaries are compressed, so a search of the bytes alone would miss most words."""
    searchers = [tantivy.Index.open(str(folder)).searcher() for folder in home.glob("index/*/")]
    return {
        word
        for word in ("quuxmeier", "blorfmann", "fieber")
        for searcher in searchers
        for field in fields.TABLE
        if searcher.doc_freq(field.name, word)
    }


def test_erasing_leaves_no_word_of_a_deleted_document(terms, home, add, work):
    add(a="Fieber", b={"text": "Quuxmeier", "journal": "Zyxwerk"})
    add("letters", x="Blorfmann")
    erased = list(Corpus.objects.values_list("pk", flat=True))
    (home / "index/left-by-a-crash").mkdir()
    tantivy.Index(tantivy.SchemaBuilder().build(), str(home / "index/left-by-a-crash"))
    Document.objects.filter(external_id="b").delete()
    Corpus.objects.filter(name="letters").delete()

    def stored():
        return b"".join(path.read_bytes() for path in home.glob("index/*/*"))

    assert b"Zyxwerk" in stored()
    index.erase(Unwatched(), erased)

    assert b"Zyxwerk" not in stored()
    assert indexed_words(home) == {"fieber"}
    assert found("Fieber") == ["a"]
