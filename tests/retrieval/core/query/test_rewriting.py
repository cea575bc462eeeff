"""Removing an item from a query, and fixing a word to one sense."""

import html
import re

from django.test import Client

from tests.retrieval.conftest import found, items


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


def test_senses_are_offered_likeliest_first(portal):
    [choice, *_] = items("Krebs Chemotherapie")[0]["choices"]
    assert choice["concept"]["id"] == "D009369"
