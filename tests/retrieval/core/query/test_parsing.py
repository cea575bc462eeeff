"""How queries are read, by what they find."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.models import Corpus
from retrieval.core.query.parsing import MAX_CHARACTERS
from retrieval.services.searches import Search
from tests.retrieval.conftest import ask, found

PIECES = st.sampled_from(
    [
        *'"„“()[]*:-+/\\\0',
        *[
            "AND",
            "OR",
            "NOT",
            "title:",
            "concept:",
            "[ti]",
            "PMID",
            "10.1000/",
            "12345",
            "²",
            "\ud800",
            "ß",
        ],
        *["Krebs", "heart failure", "Hepatitis A", "Leber- und Nierenversagen", "the", "MS", "a"],
        *["Herzkatheterfieber", "(" * 400, "NOT " * 250, "x" * 900],
    ]
)


def test_spellings_give_the_same_hits(terms, add):
    groups = {
        "f": ["Fußödem", "Fussoedem", "FUSSÖDEM"],
        "k": ["Karzinom", "Carcinom"],
        "m": ["Meniere", "Menière"],
    }
    add(**{f"{g}{n}": f"Befund: {w}" for g, words in groups.items() for n, w in enumerate(words)})
    for group, words in groups.items():
        for word in words:
            assert sorted(found(word)) == [f"{group}{n}" for n in range(len(words))], word


def test_no_part_of_a_name_is_dropped_as_a_stop_word(terms, add):
    add(als="Verdacht auf ALS", than="Besser als gedacht", d="Vitamin D", c="Vitamin C, Teil D")
    add(
        lang="en", a="Hepatitis A vaccine", b="A hepatitis B vaccine", va="Vitamin A", x="A vitamin"
    )
    assert found("ALS") == ["als"]
    assert found("Hepatitis A") == found("hepatitis a") == ["a"]
    assert found("Vitamin D") == ["d"]
    assert found("vitamin a") == ["va"]


def test_not_excludes_the_whole_term_after_it_and_no_more(terms, add):
    add(lang="en", a="Heart failure and fever", b="Fever; the heart was sound", c="Asthma")
    assert sorted(found("NOT heart failure")) == ["b", "c"]
    assert found("NOT heart failure fever") == ["b"]


def test_syntax(terms, add):
    add(
        lang="en",
        a={"title": "Asthma", "text": "Fever in a child, seen by a cardiologist."},
        b={"title": "High fever", "text": "The child has asthma."},
        c={"title": "Cardiology", "text": "The fever was high."},
    )
    for query, ids in {
        "asthma AND cardiologist": "a",
        "Asthma ODER cardiology": "abc",
        "Fieber NOT Kind": "c",
        "fever AND NOT (cardiology OR cardiologist)": "b",
        "(cardiology OR asthma) AND high": "bc",
        "cardiology OR asthma AND cardiologist": "ac",
        "NOT asthma": "c",
        "NOT child fever": "c",
        "NOT cardiology asthma": "ab",
        "high NOT cardiology fever": "b",
        "NOT (cardiology asthma)": "abc",
        "NOT NOT cardiology asthma": "",
        "NOT high/cardiologist asthma": "ab",
        '"high fever"': "b",
        "„high fever“ child": "b",
        '"asthma fever"': "",
        '"Fieber"': "",
        '"was"': "c",
        "cardio*": "ac",
        "title:Fieber": "b",
        "asthma[ti] fever": "a",
        "title:(asthma OR cardio*)": "ac",
        '"cardio*"': "ac",
        '"Fieber"[MeSH Terms] AND child[tiab]': "ab",
        '"Fieber"[Title/Abstract] OR cardiologist[All Fields]': "a",
    }.items():
        assert "".join(sorted(hit["id"] for hit in ask(query)["results"])) == ids, query
    for query in ('"high fever', "(high fever", "high fever)", "high fever AND", "OR high fever"):
        answer = ask(query)
        assert answer["query"]["malformed"]
        assert {hit["id"] for hit in answer["results"][:2]} == {"b", "c"}, query


def test_a_paper_is_found_by_pmid_or_doi(terms, add):
    add(a={"text": "Eins", "pmid": "1234567", "doi": "10.1000/S01(20)3-X"}, b="Zwei 10 1000")
    for query in (
        "1234567",
        "PMID: 1234567",
        "https://pubmed.ncbi.nlm.nih.gov/1234567/",
        "https://pubmed.ncbi.nlm.nih.gov/1234567/?from_term=fever#abstract",
        "www.ncbi.nlm.nih.gov/pubmed/1234567",
        "PMID: 1234567.",
        "10.1000/s01(20)3-x",
        "7654321[pmid] OR 1234567[uid]",
        "pmid:(7654321 OR 1234567)",
        "doi:10.1000/S01(20)3-X OR doi:10.1000/other",
        "https://doi.org/10.1000/S01%2820%293-X",
    ):
        assert [hit["id"] for hit in ask(query)["results"]] == ["a"], query


def test_odd_queries_find_what_they_name(terms, add):
    texts = ["IL-6", "Crohn's", "HER2/neu", "Na+", "1,25", "Diagnose: x", "NOT"]
    add(**{f"d{n}": f"Text {text}" for n, text in enumerate(texts)}, other="IL-2 an Tag 6")
    for n, text in enumerate(texts):
        assert found(text) == [f"d{n}"], text


def test_a_long_query_is_cut_and_says_so(terms, add):
    add(a="Fieber", b="Asthma")
    answer = ask("Fieber " * MAX_CHARACTERS + "Asthma")
    assert answer["query"]["shortened"]
    assert [hit["id"] for hit in answer["results"]] == ["a"]


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(pieces=st.lists(PIECES | st.text(max_size=6), max_size=8), gap=st.sampled_from(["", " "]))
def test_no_query_raises(portal, pieces, gap):
    search = Search(gap.join(pieces), list(Corpus.objects.all()))
    assert len(search[:2]) == min(2, len(search))


def test_a_third_language_is_detected_but_claims_no_everyday_word(terms, add, cli, tmp_path):
    path = tmp_path / "french.tsv"
    path.write_text("concept\tlang\tterm\nC6\tfr\tasthme\nC2\tfr\tDiabetes\n")
    cli("import_terminology", path)
    add(a="Asthma")
    assert found("asthme") == ["a"]
    for query, lang in {"asthme": "fr", "Diabetes Typ 2": "de", "Ohr": "de", "ear": "en"}.items():
        assert ask(query)["query"]["lang"] == lang, query


def test_a_concepts_id_may_be_in_lower_case(terms, add):
    add(a="Fieber bei Asthma", b="Fieber")
    assert found("concept:c6[Asthma]") == found("Fieber", concept="c6") == ["a"]
