"""What reorders hits without adding any."""

from tests.retrieval.searching import full, search


def test_an_abstract_in_either_language_beats_a_bare_title(terms, add):
    add(bare={"title": "Herzinsuffizienz"})
    add(de={"title": "Herzinsuffizienz", "text": "Herzinsuffizienz endet selten."})
    add(lang="en", en={"title": "Heart failure", "text": "Heart failure seldom ends."})
    for query in ("Herzinsuffizienz", "heart failure"):
        scores = {hit.document.external_id: hit.score for hit in search(query)[:10]}
        assert scores["bare"] < min(scores["de"], scores["en"])


def test_the_rarer_language_has_an_abstract_on_the_first_page(terms, add):
    english = {f"en{n}": "Fever, fever and fever." + " Then rest." * n for n in range(12)}
    add(lang="en", **english, de={"lang": "de", "text": "Fieber bei Asthma und Leberzirrhose."})
    assert full("Fieber").index("de") < 10


def test_feedback_reorders_hits_by_visible_documents_and_adds_none(terms, add):
    best = {f"best{n}": "Asthma and fever from pollen." for n in range(5)}
    add(lang="en", dust="Asthma from dust.", pollen="Asthma from pollen.", no="Pollen.", **best)
    hidden = {f"hidden{n}": "Asthma and fever from dust." for n in range(5)}
    add("secret", "en", public=False, **hidden)
    ids = [id for id, _ in search("asthma fever").ranking(10)]
    assert ids == [*best, "pollen", "dust"]


def test_feedback_does_not_bury_the_best_answer_under_papers_that_are_alike(terms, add):
    alike = {f"alike{n}": "Asthma with fever from dust and pollen in spring." for n in range(12)}
    others = {f"other{n}": "Nothing of note." for n in range(30)}
    add(lang="en", answer="Asthma with fever: the asthma came before the fever.", **alike, **others)
    assert search("asthma fever").ranking(1)[0][0] == "answer"
