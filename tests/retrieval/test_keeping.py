"""Exports and saved searches."""

import csv
import io

import rispy
from django.test import Client

from tests.retrieval.conftest import found

SAVED = "/api/v1/saved-searches/"


def rows(response, **dialect):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), **dialect))


def test_no_field_forges_a_ris_line(terms, add):
    forged = "Fieber\r\nER  - \u2028TY  - BOOK\x85AU  - Nobody"
    add(a={"title": "Ödem", "text": forged, "year": 2020, "authors": ["A, B", "C\nPY  - 1"]})
    text = Client().get("/results.ris", {"q": "Fieber"}).text
    [record] = rispy.loads("\n".join(text.splitlines()))
    assert (record["title"], record["year"]) == ("Ödem", "2020")
    assert record["authors"] == ["A, B", "C PY - 1"]
    assert record["abstract"] == "Fieber ER - TY - BOOK AU - Nobody"


def test_no_cell_becomes_a_formula_whatever_the_separator(terms, add):
    titles = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1", 'a;"=1', "a\n=1"]
    add(**{f"-{n}": {"title": title, "text": "Fieber"} for n, title in enumerate(titles)})
    response = Client().get("/api/v1/search/export/", {"q": "Fieber", "format": "csv"})
    assert len(rows(response)) == len(titles) + 1
    for delimiter in ",;\t":
        cells = [cell for row in rows(response, delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_an_export_follows_filters_order_and_cap(terms, add, monkeypatch):
    add(**{f"y{year}": {"text": "Fieber Asthma", "year": year} for year in range(2001, 2005)})
    add(partial={"text": "Fieber", "year": 2003})
    asked = {"q": "Fieber Asthma", "sort": "date", "year_to": 2003}
    assert [row[0] for row in rows(Client().get("/results.csv", asked))[1:]] == found(**asked)
    monkeypatch.setattr("retrieval.services.exports.MAX_EXPORTED", 2)
    response = Client().get("/results.csv", asked)
    assert [row[0] for row in rows(response)] == ["id", "y2003", "y2002"]
    assert response["X-Total-Count"] == "3"


def test_a_saved_search_shows_what_is_new_since_it_was_seen(terms, add, sign_in):
    add(old="Fieber", changed="Fieber")
    client = sign_in("clinician")
    for _ in range(2):
        client.post("/saved/", {"parameters": "q=fever&language=de"})
    assert "In your saved searches" in client.get("/?language=de&q=fever").text
    assert "Nothing new" in client.get("/saved/").text

    add(new="Fieber", changed="Hohes Fieber", unrelated="Ohr")
    add("english", "en", filtered="Fever")
    add("secret", public=False, hidden="Fieber")
    [saved] = client.get(SAVED).json()
    assert saved["new_count"] == 1
    assert "Show 1 new match" in client.get("/saved/").text
    for _ in range(2):
        assert "1 full match" in client.post(f"/saved/{saved['id']}/new/", follow=True).text
    assert client.get(SAVED).json()[0]["new_count"] == 0

    add(newer="Fieber")
    seen = client.post(f"{SAVED}{saved['id']}/seen/").json()
    listed = client.get(f"/api/v1/search/?{seen['parameters']}").json()["results"]
    assert [hit["id"] for hit in listed] == ["newer"]


def test_saved_searches_are_their_owners_alone(terms, add, sign_in):
    add(a="Fieber")
    owner, other = sign_in("clinician"), sign_in("admin")
    id = owner.post(SAVED, {"q": "Fieber", "year": ["2020"]}, "application/json").json()["id"]
    assert other.get(SAVED).json() == []
    assert other.delete(f"{SAVED}{id}/").status_code == 404
    assert other.post(f"/saved/{id}/delete/").status_code == 404
    for client in (other, Client()):
        assert client.get("/", {"q": "Fieber", "new": id}).status_code == 400
    assert Client().post(SAVED, {"q": "Fieber"}).status_code == 403
    assert Client().get("/saved/").status_code == 302
    assert owner.post(SAVED, {"q": "Fieber", "corpus": "unknown"}).status_code == 400
    assert owner.delete(f"{SAVED}{id}/").status_code == 204
    assert "You have no saved searches" in owner.get("/saved/").text
