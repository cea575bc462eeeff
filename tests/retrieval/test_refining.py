"""Changing how a query is read, and narrowing its hits."""

import html
import re

import pytest
from django.test import Client

from terminology.services import local_terms
from tests.retrieval.conftest import ask, found


def items(query, **parameters):
    return [item for item in ask(query, **parameters)["query"]["items"] if item["text"]]


def counts(query, client=None, **parameters):
    facets = ask(query, client, facets="true", **parameters)["facets"]
    return {name: {o["value"]: o["count"] for o in options} for name, options in facets.items()}


def completed(query, client=None):
    return (client or Client()).get("/api/v1/search/completions/", {"q": query}).json()


@pytest.fixture
def more_terms(terms, cli, tmp_path):
    rows = ["C11\tde\tKrebs", "C20\tde\tKrebs", "C20\ten\tCrayfish", "ab(c)\ten\tOddity"]
    rows.append("C21\tde\tKaries")
    (tmp_path / "more.tsv").write_text("concept\tlang\tterm\n" + "\n".join(rows))
    cli("import_terminology", tmp_path / "more.tsv")


@pytest.fixture
def library(terms, add):
    add(
        a={"text": "Fieber bei Asthma", "year": 2001, "subdomain": "Der Internist"},
        b={"text": "Fieber, kein Asthma", "year": 2020, "subdomain": "Pädiatrie & Co"},
        c={"text": "Fieber", "subdomain": "Der Internist"},
    )
    add("english", "en", d={"text": "Fever", "year": 2010, "publication_types": ["Review"]})


def test_removing_a_part_keeps_the_others_as_they_were(terms, add):
    add(a="Fieber")
    for query, expected in {
        "Fieber bei Asthma": ["Asthma", "Fieber"],
        '"hohes Fieber" title:Kind kardio*': [
            "title:(Kind) kardio*",
            '"hohes Fieber" kardio*',
            '"hohes Fieber" title:(Kind)',
        ],
        "Fieber AND (Kind OR Ohr) NOT Asthma": [
            "(Kind OR Ohr) AND NOT Asthma",
            "Fieber AND Ohr AND NOT Asthma",
            "Fieber AND Kind AND NOT Asthma",
            "Fieber AND (Kind OR Ohr)",
        ],
        "NOT (Kind OR Ohr) Fieber": [
            "NOT Ohr AND Fieber",
            "NOT Kind AND Fieber",
            "NOT (Kind OR Ohr)",
        ],
        "concept:C6 Ohr": ["Ohr", "concept:C6"],
        "PMID 123": [""],
    }.items():
        assert [item["query_without"] for item in items(query)] == expected, query


def test_an_ambiguous_word_offers_its_senses_before_and_after_a_choice(more_terms, add):
    add(lang="en", tumour="Carcinoma", animal="Crayfish", odd="An oddity")
    [word] = items("Krebs")
    queries = {choice["concept"]["id"]: choice["query"] for choice in word["choices"]}
    assert queries == {"C11": "concept:C11[Krebs]", "C20": "concept:C20[Krebs]"}
    assert found(queries["C20"]) == ["animal"]
    assert found(queries["C11"]) == found("concept:C11") == ["tumour"]
    choices = items(queries["C11"])[0]["choices"]
    assert {c["concept"]["id"]: c["chosen"] for c in choices} == {"C11": True, "C20": False}
    assert found("concept:unknown") == found("concept:C11[ti]") == []
    link = re.search(r'href="(/\?q=concept[^"]+)"', Client().get("/concepts/ab(c)/").text)[1]
    assert "1 full match" in Client().get(html.unescape(link)).text


def test_the_switches_reach_the_ranking(library):
    assert sorted(found("Asthma")) == ["a", "b"]
    assert found("Asthma", negated="false") == ["a"]
    assert found("Fieber", negated="false", concept="C6") == ["a"]
    assert found("fever", literal="true") == found("concept:C12[fever]", literal="true") == ["d"]
    assert items("fever", literal="true")[0]["concepts"] == []


def test_each_count_is_what_its_filter_leaves(library):
    counted = counts("Fieber")
    assert counted["journal"] == {"Der Internist": 2, "Pädiatrie & Co": 1}
    assert counted["corpus"] == {"papers": 3, "english": 1}
    assert list(counted["year"]) == ["2020", "2010", "2001"]
    assert counted["type"] == {"Review": 1}
    for name, values in counted.items():
        for value, count in values.items():
            assert ask("Fieber", **{name: value})["count"] == count, (name, value)


def test_values_of_one_filter_widen_and_different_filters_narrow(library):
    assert sorted(found("Fieber", year=["2001", "2010"])) == ["a", "d"]
    assert found("Fieber", year=["2001", "2010"], language="de") == ["a"]
    assert found("Fieber", year_from=2002, year_to=2019) == ["d"]
    assert sorted(found("Fieber", concept=["C6", "C12"])) == ["a", "b"]
    counted = counts("Fieber", corpus="english", year="1900")
    assert counted["year"] == {"2010": 1, "1900": 0}
    assert counts("Fieber", corpus="english")["corpus"] == {"papers": 3, "english": 1}
    assert "Search without the filters" in Client().get("/?q=Fieber&year=1900").text


def test_date_order_keeps_full_matches_first_and_pages_stably(library):
    pages = [ask("Fieber Asthma", sort="date", page_size=1, page=n) for n in range(1, 5)]
    assert [page["results"][0]["id"] for page in pages] == ["b", "a", "d", "c"]


def test_wrong_parameters_are_refused_by_the_api_and_named_on_the_page(library):
    for name, value in [("year_from", "soon"), ("sort", "x"), ("language", "?"), ("type", "\0")]:
        parameters = {"q": "Fieber", name: value}
        assert list(Client().get("/api/v1/search/", parameters).json()) == [name]
        page = Client().get("/", parameters).text
        assert f"are ignored: {name}." in page
        assert "4 full matches" in page


def test_an_explanation_comes_on_request(library):
    assert ask("Fieber Asthma")["results"][0]["explanation"] is None
    explanation = ask("Fieber Asthma", explain="true")["results"][0]["explanation"]
    assert {"Fieber", "Asthma"} <= {share["label"] for share in explanation}


def test_completion_prefers_concepts_that_visible_documents_mention(more_terms, add, sign_in):
    add(a="Karzinom")
    add("secret", public=False, x="Karies", y="Karies")
    offered = [(c["query"], c["documents"]) for c in completed("Asthma bei kar")]
    assert offered == [("Asthma bei Karzinom", 1), ("Asthma bei Karies", 0)]
    assert [c["documents"] for c in completed("kar", sign_in("admin"))] == [2, 1]
    [english] = completed("title:(heart fa")
    assert english["query"] == "title:(Heart Failure"
    assert english["also"] == [{"lang": "de", "text": "Herzinsuffizienz"}]
    assert completed("kreb")[0]["query"] == "concept:C11[Krebs]"
    assert (
        completed('"leb') == completed("le") == completed("") == completed("concept:C1[leb") == []
    )


def test_completion_offers_an_added_term_until_it_is_blocked(more_terms):
    local_terms.add_term(None, "C11", "de", "bösartige Geschwulst")
    assert [c["query"] for c in completed("bösartige Ges")] == ["bösartige Geschwulst"]
    local_terms.block_term(None, "de", "bösartige Geschwulst")
    assert completed("bösartige Ges") == []


def test_a_correction_is_offered_but_not_searched(terms, add):
    add(a="Herzinsuffizienz bei Asthma")
    for query, meant in {
        "Herzinsufizeinz": "Herzinsuffizienz",
        "atshma OR Fieber": "asthma OR Fieber",
        "Asthma": None,
        "Hepatitsi": None,
    }.items():
        assert ask(query)["did_you_mean"] == meant, query
    assert found("atshma") == []


def test_counts_and_corrections_reveal_nothing_private(terms, add, sign_in):
    add(a="Fieber")
    add("secret", public=False, x={"text": "Fieber Hepatitis Mustermannia", "subdomain": "Ward"})
    admin = sign_in("admin")
    assert counts("Fieber", admin)["journal"] == {"Ward": 1}
    assert (counts("Fieber")["journal"], counts("Fieber")["corpus"]) == ({}, {"papers": 1})
    assert ask("Hepatitsi", admin)["did_you_mean"] == "Hepatitis"
    assert ask("Hepatitsi")["did_you_mean"] is ask("Mustermania")["did_you_mean"] is None
    for prefix in ("", "/api/v1"):
        assert Client().get(f"{prefix}/similar/secret/x/").status_code == 404
        assert "Mustermannia" not in Client().get(f"{prefix}/similar/papers/a/").text


def test_similar_documents_cross_languages(terms, add):
    add(a="Leberzirrhose und Hepatitis", b="Ohr", c="Asthma")
    add("english", "en", d="Liver cirrhosis after hepatitis")
    assert [hit["id"] for hit in Client().get("/api/v1/similar/papers/a/").json()] == ["d"]
    assert 'href="/similar/papers/a/"' in Client().get("/documents/papers/a/").text
    assert "Liver cirrhosis after hepatitis" in Client().get("/similar/papers/a/").text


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


def test_a_sense_that_the_query_speaks_for_does_not_match_its_rival(portal, add):
    add(lang="en", heart="Mitral stenosis (MS).", nerves="Multiple sclerosis (MS).")
    query = "MS mitral valve echocardiography"
    assert [concept["id"] for concept in items(query)[0]["concepts"]] == ["D008946"]
    missing = {hit["id"]: hit["missing"] for hit in ask(query, corpus="papers")["results"]}
    assert "MS" not in missing["heart"]
    assert "MS" in missing.get("nerves", ["MS"])


def test_senses_are_offered_likeliest_first(portal):
    [choice, *_] = items("Krebs Chemotherapie")[0]["choices"]
    assert choice["concept"]["id"] == "D009369"


def test_the_first_part_of_a_hyphenated_compound_is_not_respelled(terms, add, cli, tmp_path):
    (tmp_path / "hip.tsv").write_text("concept\tlang\tterm\nC30\tde\tHüfte\n", encoding="utf-8")
    cli("import_terminology", tmp_path / "hip.tsv")
    add(a="Die Hüfte")
    assert ask("Hüft-TEP")["did_you_mean"] is None
    assert ask("Hüfet-TEP")["did_you_mean"] == "Hüfte-TEP"
