"""The page, the API and the command."""

from itertools import pairwise

import pytest
from django.core.management import CommandError
from django.test import Client

from retrieval.views.search import EXAMPLES
from tests.retrieval.conftest import ask, found


def page(client=None, **parameters):
    return (client or Client()).get("/", parameters).text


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


def test_pages_list_each_hit_once_across_full_and_partial_matches(terms, add):
    add(**{f"d{n:02}": "Fieber Husten" if n < 13 else "Fieber" for n in range(25)})
    pages = [ask("Fieber Husten", page=n) for n in (1, 2, 3, 4, 10**20)]
    assert [hit["id"] for p in pages for hit in p["results"]] == [f"d{n:02}" for n in range(25)]
    assert [bool(p["next"]) for p in pages] == [True, True, False, False, False]
    assert "Page 2 of 3" in page(q="Fieber Husten", page=2)


def test_bad_parameters_are_named(home):
    for name, value in [("q", ""), ("page", "0"), ("page_size", "999"), ("lang", "nonsense")]:
        response = Client().get("/api/v1/search/", {"q": "Fieber", name: value})
        assert (response.status_code, list(response.json())) == (400, [name])


def test_the_command_prints_the_portals_ranking_as_a_trec_run(terms, add, cli, tmp_path, sign_in):
    add(public=False, lang="en", a="Fever", b="Fever", c="Fever and asthma", d="Ear")
    topics = tmp_path / "topics.tsv"
    topics.write_text("\ufeff7\tFieber bei Asthma\r\n\r\n8\tnichts\r\n", encoding="utf-8")
    arguments = ("search", "--corpus", "papers", "--topics", topics, "--lang", "de")
    rows = [line.split() for line in cli(*arguments).splitlines()]
    portal = ask("Fieber bei Asthma", sign_in("admin"))["results"]
    assert [row[2] for row in rows] == [hit["id"] for hit in portal] == ["c", "a", "b"]
    assert [(row[0], row[1], row[3]) for row in rows] == [("7", "Q0", n) for n in "123"]
    assert all(float(a[4]) > float(b[4]) for a, b in pairwise(rows))
    assert len(cli(*arguments, "--top", "2").splitlines()) == 2
    assert [line.split()[2] for line in cli(*arguments, "--model", "bm25").splitlines()] == ["c"]

    with pytest.raises(CommandError, match=r"default.*bm25"):
        cli(*arguments, "--model", "magic")
    with pytest.raises(CommandError, match=r"“nope”.*papers"):
        cli(*arguments, "--corpus", "nope")
    topics.write_text("1\tFieber\nAsthma\n")
    with pytest.raises(CommandError, match=r"topics\.tsv, line 2"):
        cli(*arguments)
