"""The parameters of the search API."""

from django.test import Client

from tests.retrieval.conftest import ask


def test_bad_parameters_are_named(home):
    for name, value in [("q", ""), ("page", "0"), ("page_size", "999"), ("lang", "nonsense")]:
        response = Client().get("/api/v1/search/", {"q": "Fieber", name: value})
        assert (response.status_code, list(response.json())) == (400, [name])


def test_an_explanation_comes_on_request(library):
    assert ask("Fieber Asthma")["results"][0]["explanation"] is None
    explanation = ask("Fieber Asthma", explain="true")["results"][0]["explanation"]
    assert {"Fieber", "Asthma"} <= {share["label"] for share in explanation}
