import pytest

from mining.core.proposals.citation_forms import InflectedForm, citation_form
from mining.core.proposals.german_forms import can_be_term


@pytest.mark.parametrize(
    ("lang", "before", "seen", "listed"),
    [
        ("de", "der", "Wunden", "Wunde"),
        ("de", "", "Akuten Blutungen", "akute Blutung"),
        ("de", "des", "malignen Melanoms", "malignes Melanom"),
        ("de", "mit", "salzarmer Kost", "salzarme Kost"),
        ("de", "des", "ischämischen Infarktes", "ischämischer Infarkt"),
        ("de", "der", "Europäischen Union", "Europäische Union"),
        ("de", "des", "Down-Syndroms", "Down-Syndrom"),
        ("de", "das", "Tumorsuppressorgen", "Tumorsuppressorgen"),
        ("de", "eine", "Hyperkinesie", "Hyperkinesie"),
        ("de", "", "SCHWANGERSCHAFT", "Schwangerschaft"),
        ("de", "bei", "älteren Patienten", "älterer Patient"),
        ("de", "der", "evidenzbasierten Medizin", "evidenzbasierte Medizin"),
        ("de", "von", "zellfreier DNA", "zellfreie DNA"),
        ("de", "des", "maschinellen Lernens", "maschinelles Lernen"),
        ("de", "mit", "HIV", "HIV"),
        ("fr", "", "Maladies infectieuses", "maladie infectieuse"),
        ("fr", "les", "facteurs de risque", "facteur de risque"),
        ("fr", "en", "France", "France"),
        ("es", "las", "infecciones urinarias", "infección urinaria"),
        ("es", "la", "diabetes", "diabetes"),
        ("nl", "de", "longen", "long"),
    ],
)
def test_a_phrase_is_listed_in_dictionary_form(lang, before, seen, listed):
    assert citation_form([InflectedForm(seen, before, whole=True)], lang) == listed


@pytest.mark.parametrize(("part", "word"), [("Hüft", "Hüfte"), ("krebs", "Krebs")])
def test_part_of_a_compound_becomes_a_word(part, word):
    assert citation_form([InflectedForm(part, "der", whole=False)], "de") == word


def test_a_german_term_is_a_noun_phrase():
    terms = ["Diabetes mellitus", "akute Blutung", "entfernen", "Umfang betrug"]
    assert list(filter(can_be_term, terms)) == terms[:2]
