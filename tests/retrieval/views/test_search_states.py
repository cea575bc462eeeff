"""The search page when it is empty, partly matched, or given odd input."""

from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from retrieval.views.search import EXAMPLES
from tests.retrieval.conftest import ask, found


def page(client=None, **parameters):
    return (client or Client()).get("/", parameters).text


PIECES = st.sampled_from(
    [
        *'"„“()[]*:-+/\\\0',
        *[
            "AND",
            "OR",
            "NOT",
            "title:",
            "concept:",
            "[ti]",
            "PMID",
            "10.1000/",
            "12345",
            "²",
            "\ud800",
            "ß",
        ],
        *["Krebs", "heart failure", "Hepatitis A", "Leber- und Nierenversagen", "the", "MS", "a"],
        *["Herzkatheterfieber", "(" * 400, "NOT " * 250, "x" * 900],
    ]
)


def test_the_examples_find_samples_that_are_marked_as_made_up(portal):
    for _, example in EXAMPLES:
        assert example in page()
        results = page(q=example)
        assert "full match" in results
        assert "made-up sample" in results
    results = page(q="Herzinsuffizienz")
    assert "Heart Failure" in results
    assert "<mark>Herzinsuffizienz</mark>" in results


def test_the_page_has_a_state_for_no_documents_no_hits_and_partial_hits(terms, add):
    assert "nothing to search yet" in page(q="Fieber")
    add(a="Fieber")
    assert "No documents found" in page(q="Husten")
    partial = page(q="Fieber Husten", page="nonsense", lang="nonsense")
    assert "No document has everything" in partial
    assert "<s>Husten</s>" in partial


def test_text_from_users_and_files_stays_text(terms, add):
    add(a={"title": "<img src=x> Fieber", "text": "<img src=y>", "subdomain": "<img src=z>"})
    html = page(q='<img src=q> Fieber "><img src=r>')
    assert "<mark>Fieber</mark>" in html
    assert not any(f"<img src={letter}" in html for letter in "xyzqr")


def test_a_private_corpus_shows_nowhere(terms, add, sign_in):
    add(open="Fieber")
    add("secret", public=False, hidden="Fieber", other="Husten")
    answer = ask("Fieber Husten")
    assert (answer["count"], answer["partial_count"]) == (0, 1)
    assert "1 document" in page()
    assert "secret" not in page(q="Fieber") + page(q="Fieber", corpus="unknown")
    private, unknown = (
        Client().get("/api/v1/search/", {"q": "Fieber", "corpus": name})
        for name in ("secret", "unknown")
    )
    assert private.status_code == unknown.status_code == 400
    assert private.text.replace("secret", "unknown") == unknown.text
    admin = sign_in("admin")
    assert sorted(found("Fieber", admin)) == ["hidden", "open"]
    assert found("Fieber", admin, corpus="secret") == ["hidden"]


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(pieces=st.lists(PIECES, max_size=6), gap=st.sampled_from(["", " "]), literal=st.booleans())
def test_no_query_breaks_the_page_or_its_completions(portal, pieces, gap, literal):
    query = gap.join(pieces).encode(errors="replace")
    assert Client().get("/", {"q": query, "literal": literal}).status_code == 200
    assert Client().get("/api/v1/search/completions/", {"q": query}).status_code in (200, 400)


def test_a_failure_logs_its_place_but_not_the_query(terms, add, monkeypatch, caplog):
    def fail(text, *_):
        raise KeyError(text)

    add(a="Fieber")
    monkeypatch.setattr("retrieval.services.searches.parse_query", fail)
    for path in ("/", "/results.csv", "/api/v1/search/", "/api/v1/search/export/"):
        response = Client(raise_request_exception=False).get(path, {"q": "Mustermann"})
        assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "in fail" in caplog.text
    assert "Mustermann" not in caplog.text
