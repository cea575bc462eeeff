"""The switches and filters of a search."""

from django.test import Client

from tests.retrieval.conftest import counts, found, items


def test_the_switches_reach_the_ranking(library):
    assert sorted(found("Asthma")) == ["a", "b"]
    assert found("Asthma", negated="false") == ["a"]
    assert found("Fieber", negated="false", concept="C6") == ["a"]
    assert found("fever", literal="true") == found("concept:C12[fever]", literal="true") == ["d"]
    assert items("fever", literal="true")[0]["concepts"] == []


def test_values_of_one_filter_widen_and_different_filters_narrow(library):
    assert sorted(found("Fieber", year=["2001", "2010"])) == ["a", "d"]
    assert found("Fieber", year=["2001", "2010"], language="de") == ["a"]
    assert found("Fieber", year_from=2002, year_to=2019) == ["d"]
    assert sorted(found("Fieber", concept=["C6", "C12"])) == ["a", "b"]
    counted = counts("Fieber", corpus="english", year="1900")
    assert counted["year"] == {"2010": 1, "1900": 0}
    assert counts("Fieber", corpus="english")["corpus"] == {"papers": 3, "english": 1}
    assert "Search without the filters" in Client().get("/?q=Fieber&year=1900").text


def test_wrong_parameters_are_refused_by_the_api_and_named_on_the_page(library):
    for name, value in [("year_from", "soon"), ("sort", "x"), ("language", "?"), ("type", "\0")]:
        parameters = {"q": "Fieber", name: value}
        assert list(Client().get("/api/v1/search/", parameters).json()) == [name]
        page = Client().get("/", parameters).text
        assert f"are ignored: {name}." in page
        assert "4 full matches" in page
