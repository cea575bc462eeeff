"""Results as RIS and CSV files."""

import csv
import io

import rispy
from django.test import Client

from tests.retrieval.conftest import found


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
