"""Full and partial matches, their order and their pages."""

from django.test import Client

from tests.retrieval.conftest import ask


def page(client=None, **parameters):
    return (client or Client()).get("/", parameters).text


def test_full_matches_come_first_and_partial_ones_say_what_they_lack(terms, add):
    long = "Ein Kind mit Asthma und Fieber. " + "Sonst war nichts Besonderes zu sehen. " * 40
    add(full=long, two={"title": "Asthma, Asthma und Fieber"}, one="Ein Kind", none="Leber")
    answer = ask("Kinder mit Asthma und Fieber")
    assert (answer["count"], answer["partial_count"]) == (1, 2)
    assert [(hit["id"], hit["missing"]) for hit in answer["results"]] == [
        ("full", []),
        ("two", ["Kinder"]),
        ("one", ["Asthma", "Fieber"]),
    ]


def test_pages_list_each_hit_once_across_full_and_partial_matches(terms, add):
    add(**{f"d{n:02}": "Fieber Husten" if n < 13 else "Fieber" for n in range(25)})
    pages = [ask("Fieber Husten", page=n) for n in (1, 2, 3, 4, 10**20)]
    assert [hit["id"] for p in pages for hit in p["results"]] == [f"d{n:02}" for n in range(25)]
    assert [bool(p["next"]) for p in pages] == [True, True, False, False, False]
    assert "Page 2 of 3" in page(q="Fieber Husten", page=2)


def test_date_order_keeps_full_matches_first_and_pages_stably(library):
    pages = [ask("Fieber Asthma", sort="date", page_size=1, page=n) for n in range(1, 5)]
    assert [page["results"][0]["id"] for page in pages] == ["b", "a", "d", "c"]
