"""Words that frame a question, which a full match need not have."""

from tests.browsing import visit
from tests.retrieval.conftest import ask, found, items


def required(query):
    return [item["text"] for item in items(query) if not item["optional"]]


def test_a_question_needs_only_its_subjects(terms, add, client):
    add(both="Fieber bei Asthma", helped="Was hilft? Fieber bei Asthma", one="Es hilft bei Fieber")
    for query in (
        "Hilft Fieber bei Asthma?",
        "hilft fieber bei asthma",
        "Ist Fieber wirksam gegen Asthma",
        "Welche Rolle spielt Fieber bei Asthma?",
        "Erhöht Fieber das Risiko für Asthma",
        "Sagt Fieber ein Asthma voraus?",
        "Patienten mit Fieber und Asthma",
        "Fieber V. a. Asthma",
        "Z.n. Fieber, Verdacht auf Asthma",
        "does fever prevent asthma",
        "Does fever lead to asthma?",
        "fever increases the risk of asthma",
        "how often is fever associated with asthma",
        "patient with history of fever and asthma",
    ):
        assert sorted(found(query)) == ["both", "helped"], query
    hits = ask("Hilft Fieber bei Asthma?")["results"]
    assert {hit["id"]: hit["missing"] for hit in hits}["one"] == ["Asthma"]
    assert "Hilft · not required" in visit(client, "/?q=Hilft+Fieber").text


def test_the_same_words_are_required_where_they_are_the_subject(terms, add):
    add(a="Fieber")
    for query, expected in {
        "Patienten": ["Patienten"],
        "patients AND asthma": ["patients", "asthma"],
        '"hilft" Asthma': ["hilft", "Asthma"],
        "lower lip asthma": ["lower", "lip", "asthma"],
        "Fieber erhöht": ["Fieber", "erhöht"],
        "lead asthma": ["lead", "asthma"],
        "patient safety": ["patient", "safety"],
        "Asthma Risiko": ["Asthma", "Risiko"],
        "is asthma with reduced flow common": ["asthma", "reduced", "flow"],
        "Patienten mit Asthma OR Fieber": ["Asthma", "Fieber"],
        "Asthma NOT Patienten mit Fieber": ["Asthma", "Fieber"],
    }.items():
        assert required(query) == expected, query


def test_removing_an_item_makes_no_filler_required(terms, add):
    add(a="Fieber")
    *_, asthma = items("Does fever lead to asthma?")
    assert asthma["query_without"] == "fever"
