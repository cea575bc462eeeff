"""Lower-case "or" and "not" between two concepts."""

import pytest

from tests.browsing import visit
from tests.retrieval.conftest import ask, found, items


@pytest.fixture
def papers(more_terms, add):
    add(a="Asthma", b="Asthma beim Kind", c="Fieber beim Kind", d="Fieber", e="Ohr")


def reading(query):
    return " ".join(item["text"] or item["kind"] for item in ask(query)["query"]["items"])


def test_they_are_operators_between_two_concepts(papers):
    for query, ids in {
        "Asthma oder Fieber": "abcd",
        "asthma or fever?": "abcd",
        "Asthma und/oder Fieber": "abcd",
        "Asthma oder Fieber bei Kindern": "bc",
        "Patienten mit Asthma oder Fieber": "abcd",
        "Asthma, Ohr oder Fieber": "abcde",
        '"Asthma" oder concept:C4[Ohr]': "abe",
        "asthma not children": "a",
        "Asthma, aber nicht bei Kindern": "a",
        "asthma but not in children": "a",
        "Asthma oder Fieber nicht Kinder": "ad",
        "child not asthma or ear": "c",
        "Asthma oder Fieber NOT Kind": "ad",
        "NOT asthma or fever": "e",
    }.items():
        assert "".join(sorted(found(query))) == ids, query


def test_a_short_side_is_completed_from_the_other(papers, cli, tmp_path):
    rows = ["C30\tde\tHepatitis B", "C31\tde\thohes Fieber", "C32\tde\tleichtes Fieber"]
    (tmp_path / "own.tsv").write_text("concept\tlang\tterm\n" + "\n".join(rows))
    cli("import_terminology", tmp_path / "own.tsv")
    assert reading("Hepatitis A oder B") == "Hepatitis A or Hepatitis B"
    assert reading("Hepatitis, aber nicht B") == "Hepatitis and not Hepatitis B"
    sides = items("leichtes oder hohes Fieber")
    assert [side["concepts"][0]["id"] for side in sides] == ["C32", "C31"]


def test_clipped_compounds_and_denied_adjectives_keep_their_meaning(papers, cli, tmp_path):
    names = "Hypo, Hyperämie, Hypokaliämie, Hyperkaliämie, Tumor, kleinzelliger Tumor"
    names += ", nicht-kleinzelliger Tumor, chronisches Fieber"
    rows = [f"C{30 + at}\tde\t{name}" for at, name in enumerate(names.split(", "))]
    (tmp_path / "own.tsv").write_text("concept\tlang\tterm\n" + "\n".join(rows))
    cli("import_terminology", tmp_path / "own.tsv")
    assert reading("Hypo- oder Hyperkaliämie") == "Hypokaliämie or Hyperkaliämie"
    assert reading("Hyper- oder Hypokaliämie") == "Hyperkaliämie or Hypokaliämie"
    [tumor] = items("Tumor nicht kleinzellig")
    assert [concept["id"] for concept in tumor["concepts"]] == ["C36"]
    assert reading("Fieber nicht chronisch") == "Fieber chronisch"


def test_with_or_without_requires_nothing(papers):
    for query in ("Asthma mit oder ohne Fieber", "asthma with or without fever"):
        assert sorted(found(query)) == ["a", "b"], query


def test_sentences_terms_and_adjectives_are_left_alone(papers, cli, tmp_path):
    rows = ["C30\ten\tFever without Injury", "C31\ten\tEar or Liver Sign", "C32\tde\tviral"]
    (tmp_path / "own.tsv").write_text("concept\tlang\tterm\n" + "\n".join(rows))
    cli("import_terminology", tmp_path / "own.tsv")
    for query, expected in {
        "Hilft Fieber oder Asthma dem Kind?": "Hilft Fieber Asthma Kind",
        "Fever is not asthma.": "Fever asthma",
        "Why asthma and not fever": "asthma fever",
        "fever without injury": "fever without injury",
        "ear or liver sign": "ear or liver sign",
        "Hepatitis nicht viral": "Hepatitis viral",
        "nicht Asthma": "Asthma",
    }.items():
        assert reading(query) == expected, query
    for query in ("fever without injury", "stroke without aura", "Migräne ohne Aura"):
        assert ask(query)["query"]["offered_operators"] == [], query


def test_the_page_undoes_an_operator_and_offers_one(papers, client):
    page = visit(client, "/").submit("Search", q="Kind, aber nicht Asthma")
    assert page.texts("//p[@class='snippet']") == ["Fieber beim Kind"]
    page = page.follow("Undo “not”")
    assert page.tree.get_element_by_id("q").value == "Kind, und Asthma"
    assert page.texts("//li[@class='hit']/p[@class='snippet']") == ["Asthma beim Kind"]

    page = page.submit("Search", q="ear or fever or asthma")
    assert "5 full matches" in page.text
    assert "No document has everything" in page.follow("Undo “or”").text

    for query in ("Kind ohne Asthma", "child without asthma"):
        page = page.submit("Search", q=query)
        assert page.texts("//li[@class='hit']/p[@class='snippet']") == ["Asthma beim Kind"]
        excluded = page.follow("Leave out documents with")
        assert excluded.texts("//p[@class='snippet']") == ["Fieber beim Kind"]

    page = page.submit("Search", q="Ohr oder Sommerurlaub")
    assert "1 full match" in page.follow("either will do").text


def test_an_operator_outlasts_the_choice_of_a_sense(papers, client):
    page = visit(client, "/").submit("Search", q="Krebs").follow("Crayfish", near="can mean")
    assert "1 full match" in page.submit("Search", q="Krebs oder Ohr").text
