"""A row of the table is all that a field needs."""

from django.test import Client

from corpus.models import Corpus, Document
from jobs.queue import request_refresh
from retrieval.core import fields
from retrieval.core.fields import Field, Indexing
from retrieval.core.fields.sources import Analyser, Column
from retrieval.core.index.tree import Everything
from retrieval.core.query.filters import Filters
from retrieval.services.searches import Search
from tests.browsing import visit
from tests.retrieval.conftest import ask, found

AUTHORS = Field(
    "authors",
    Column("authors", Analyser.WORDS),
    Indexing.POSITIONS,
    prefixes=("author",),
    tags=("au",),
    badge=lambda: "as an author",
)
HEADINGS = Field(
    "headings",
    Column("headings", Analyser.CONCEPTS),
    Indexing.LABELS,
    facet="heading",
    tags=("heading",),
)
DATE = Field("date", Column("year"), Indexing.LABELS, tags=("dp",))


def test_authors_headings_and_dates_are_a_row_each(terms, add, work, monkeypatch):
    add(a="Fieber", b="Fieber nach Koch", c="Asthma")
    for id, authors, headings, year in [
        ("a", ["Koch R", "Müller A"], ["C6"], 1999),
        ("b", ["Müller R", "Ehrlich P"], ["C12"], 2020),
    ]:
        rows = Document.objects.filter(external_id=id)
        rows.update(authors=authors, headings=headings, year=year)
    monkeypatch.setattr(fields, "TABLE", (*fields.TABLE, AUTHORS, HEADINGS, DATE))

    # Until the index has them, it answers every query but those that it would get wrong.
    assert sorted(found("fever")) == ["a", "b"]
    assert Client().get("/api/v1/search/", {"q": "fever NOT Koch[au]"}).status_code == 503
    request_refresh()
    work()

    for query, ids in {
        "author:koch": "a",
        "Mueller R[au]": "b",
        '"R Müller"[AU]': "",
        "author:Ehr*": "b",
        "fever NOT Koch[au]": "b",
        '"Asthma"[heading]': "a",
        "fever[heading] OR 1999[dp]": "ab",
        "2020[dp] fever": "b",
    }.items():
        assert "".join(sorted(hit["id"] for hit in ask(query)["results"])) == ids, query
    items = ask("(Müller R[au] OR 1999[dp]) AND Fieber")["query"]["items"]
    assert items[-1]["query_without"] == '(author:("Müller R") OR (1999)[dp])'
    assert sorted(found(items[-1]["query_without"])) == ["a", "b"]
    assert "as an author" in visit(Client(), "/?q=author:Koch").texts("//*[@class='badge']")

    filters = Filters({"heading": ("C6",)})
    search = Search("fever", list(Corpus.objects.all()), filters=filters)
    assert [hit.document.external_id for hit in search[:5]] == ["a"]
    assert search.scope.facets(Everything(), {HEADINGS: 5}) == {HEADINGS: {"C12": 1, "C6": 1}}


def test_no_two_fields_share_a_name_a_prefix_or_a_tag():
    for names in (
        [field.name for field in fields.TABLE],
        [prefix for field in fields.TABLE for prefix in field.prefixes],
        [tag for field in fields.TABLE for tag in field.tags],
    ):
        assert len(set(names)) == len(names)
