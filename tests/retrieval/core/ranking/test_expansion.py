"""What a query's items match: concepts, translations, cognates and compound parts."""

from tests.retrieval.conftest import ask, found, items, marked
from tests.retrieval.searching import full, marks, search


def test_one_query_finds_both_languages_and_marks_why(terms, add):
    add(lang="en", a="Patients with heart failure were followed.", b="The heart; failure to act.")
    add(c="𝛽-Blocker bei Herzinsuffizienz", d="Fieber")
    for query, lang in (("Herzinsuffizienz", "de"), ("heart failure", "en")):
        answer = ask(query)
        assert answer["query"]["lang"] == lang
        [item] = answer["query"]["items"]
        assert item["concepts"][0]["names"] == {"de": "Herzinsuffizienz", "en": "Heart Failure"}
        marks = {hit["id"]: marked(hit) for hit in answer["results"]}
        assert (marks["a"], marks["c"]) == (["heart failure"], ["Herzinsuffizienz"])
        assert "d" not in marks


def test_narrower_concepts_count_at_a_lower_weight(portal, add):
    add(lang="en", narrower="Heart failure was seen.", same="Heart disease was seen.")
    assert found("Herzkrankheit", corpus="papers") == ["same", "narrower"]


def test_a_compound_matches_its_parts_together_but_not_one_alone(terms, add):
    add(one="Leber unauffällig", both="Zirrhose der Leber", ear="Harnrohrverletzung")
    assert ask("Leberzirrhose")["results"][0]["id"] == "both"
    assert found("Leberzirrhose") == ["both"]
    assert ask("Ohr")["results"] == []


def test_a_word_is_found_inside_a_compound(terms, add):
    add(a="Eine Leberverletzung nach Sturz")
    assert found("Verletzung") == found("liver injury") == ["a"]


def test_a_word_without_a_concept_finds_its_translation(parallel_text, add):
    add(lang="en", sweat="We tested sweat.", water="We tested water.")
    [hit] = search("Schweiß", "de")[:10]
    assert (hit.document.external_id, hit.full, marks(hit)) == ("sweat", True, ["sweat"])
    assert full("Schweiß", "de", literal=True) == []


def test_a_cognate_ranks_above_a_shared_stem(terms, add):
    add(lang="en", cognate="A biochemical test.", stem="Some biochemistry.", other="A biopsy.")
    hits = search("biochemisch", "de")[:10]
    assert [(hit.document.external_id, marks(hit)) for hit in hits] == [
        ("cognate", ["biochemical"]),
        ("stem", ["biochemistry"]),
    ]


def test_options(portal, add):
    add(lang="en", same="Heart disease was seen.", narrower="Heart failure was seen.")
    add(lang="en", denied="There was no heart disease.")
    add(german="Eine Herzkrankheit lag vor.")
    assert set(full("heart disease")) == {"same", "narrower", "denied", "german"}
    assert set(full("heart disease", narrower=False)) == {"same", "denied", "german"}
    assert set(full("heart diseases", literal=True)) == {"same", "denied"}
    assert set(full("heart disease", ignore_negated=True)) == {"same", "narrower", "german"}
    assert full("heart disease", ignore_negated=True, literal=True) == ["same"]
    assert "denied" not in dict(search("heart disease", ignore_negated=True).ranking(10))


def test_a_sense_that_the_query_speaks_for_does_not_match_its_rival(portal, add):
    add(lang="en", heart="Mitral stenosis (MS).", nerves="Multiple sclerosis (MS).")
    query = "MS mitral valve echocardiography"
    assert [concept["id"] for concept in items(query)[0]["concepts"]] == ["D008946"]
    missing = {hit["id"]: hit["missing"] for hit in ask(query, corpus="papers")["results"]}
    assert "MS" not in missing["heart"]
    assert "MS" in missing.get("nerves", ["MS"])
