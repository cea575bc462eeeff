import pytest

from corpus.core.records.record import Version
from mining.core.alignment.sentence_pairs import align_sentences, is_translation, sentence_pairs

ENGLISH = [
    "We examined 120 patients with chronic pancreatitis.",
    "Pain was the first symptom.",
    "Diabetes followed after 7 years.",
    "Endoscopic therapy failed in 14 cases, which then needed a resection.",
]
GERMAN = [
    "Wir untersuchten 120 Patienten mit chronischer Pankreatitis.",
    "Schmerz war das erste Symptom, und nach 7 Jahren folgte ein Diabetes.",
    "Die endoskopische Therapie versagte in 14 Fällen, die dann eine Resektion brauchten.",
]


def test_sentences_that_the_translator_merged_are_joined():
    assert align_sentences(ENGLISH, GERMAN) == [
        (ENGLISH[0], GERMAN[0]),
        (f"{ENGLISH[1]} {ENGLISH[2]}", GERMAN[1]),
        (ENGLISH[3], GERMAN[2]),
    ]


def test_a_sentence_without_a_counterpart_does_not_shift_the_rest():
    extra = "Unser besonderer Dank gilt allen, die uns über so viele Monate hinweg geholfen haben."
    pairs = align_sentences([ENGLISH[0], ENGLISH[3]], [extra, GERMAN[0], GERMAN[2]])
    assert pairs == [(ENGLISH[0], GERMAN[0]), (ENGLISH[3], GERMAN[2])]


def test_very_unequal_documents_are_aligned_without_failing():
    assert len(align_sentences(ENGLISH[:1], GERMAN * 100)) == 1
    assert len(align_sentences(ENGLISH * 100, GERMAN[:1])) == 1


def test_titles_pair_up_when_only_one_side_has_an_abstract():
    english, german = Version("en", "Gout in old age", ENGLISH[0]), Version("de", "Gicht im Alter")
    assert list(sentence_pairs(english, german)) == [("Gout in old age", "Gicht im Alter")]


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("Store in the original package.", "Store in the original package."),
        ("Keep the vial in the carton.", "It is not to be used with any of the others."),
        ("See below.", GERMAN[2]),
        ("Take 20 mg for 5 days.", "Nehmen Sie 300 mg über 14 Tage."),
        ("12.5", "12,5 %"),
        ("", "Leer"),
    ],
)
def test_what_is_plainly_no_translation_is_dropped(english, german):
    assert not is_translation(english, german, "de")
