import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linguistics.lemmas import word_norm
from linguistics.tokens import tokenize
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptRecord, ConceptTerm, TermRecord
from wsd.core.candidates import find_mentions
from wsd.core.mentions import Match

TERMS = {
    "als": "de:ALS",
    "nausea": "de:Übelkeit",
    "vomiting": "de:Erbrechen",
    "sjogren": "de:Sjögren-Syndrom",
    "blocker": "de:Betablocker|en:beta-Blockers",
    "asthma": "de:Asthma|en:Asthma",
    "stenosis": "de:Stenose",
    "ascites": "de:Aszites",
    "aml": "de:Leukämie, akute myeloische",
    "leukemia": "de:Leukämie",
    "liver": "de:Leber|en:Liver",
    "life": "de:Leben (Biologie)",
    "stomach": "de:Magen",
    "ear": "de:Ohr",
    "injury": "de:Verletzung",
    "aids": "en:AIDS",
    "fever": "de:Fieber|en:Fever",
    "cough": "de:Husten|en:Cough",
    "sputum": "de:Auswurf",
    "dyspnea": "de:Dyspnoe",
    "malaria": "en:Malaria",
    "mitral": "en:Mitral Stenosis",
    "sclerosis": "en:Multiple Sclerosis|en:MS",
    "liver-failure": "de:Leberversagen|en:Liver Failure",
    "renal-failure": "de:Nierenversagen|en:Kidney Failure|en:Renal Insufficiency",
    "artery-stenosis": "de:Nierenarterienstenose|en:Renal Artery Stenosis",
    "lung-cancer": "de:Karzinom der Lunge",
    "edema": "de:Ödem",
    "il6": "en:IL-6",
    "il1b": "en:IL-1 beta|en:Interleukin-1beta",
    "interleukins": "en:IL",
    "thalassemia": "de:Thalassämie",
    "beta-thalassemia": "de:Beta-Thalassämie",
    "lactamases": "de:β-Laktamasen",
    "osteoporosis": "de:Osteoporose",
    "tuberculosis": "en:Tuberculosis",
    "kidney": "de:Niere",
    "propofol": "en:Propofol",
    "hepatitis-a": "en:Hepatitis A",
    "learning": "en:Learning",
    "lead": "en:Lead",
    "hypertension": "en:Hypertension",
    "common-cold": "en:Cold (Disease)",
    "coldness": "en:Cold",
    "glass": "en:Glass",
    "spectacles": "en:Glasses",
    "power": "fr:Pouvoir",
    "heart": "tr:Kalp",
}


@pytest.fixture(scope="module")
def gazetteer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gazetteer")
    records = (
        ConceptRecord(
            concept,
            tuple(TermRecord(*term.split(":"), preferred=True) for term in terms.split("|")),
            category="disorder",
        )
        for concept, terms in TERMS.items()
    )
    Gazetteer.build(records, folder)
    return Gazetteer.open(folder)


def mentions(gazetteer, text, lang):
    return [m for m in find_mentions(tokenize(text, lang), gazetteer) if not m.nested]


def read(gazetteer, text, lang):
    found = mentions(gazetteer, text, lang)
    return "; ".join(f"{text[m.start : m.end]}={'|'.join(m.candidates)}" for m in found)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Als Ursache wurde eine ALS vermutet.", "ALS=als"),
        ("de", "FIEBER ALS URSACHE", "FIEBER=fever"),
        ("de", "𝛽-Blocker bei Asthma", "𝛽-Blocker=blocker; Asthma=asthma"),
        ("de", "Große Gefäße: Stenose", "Stenose=stenosis"),
        ("de", "Befund:\r\nAszites", "Aszites=ascites"),
        ("de", "Leben", "Leben=life"),
        ("de", "Die Patienten leben heute noch.", ""),
        ("de", "mager", ""),
        ("de", "husten", "husten=cough"),
        ("en", "hearing aids", ""),
        ("en", "They learned that it may lead to harm.", ""),
        ("fr", "Il pourra venir.", ""),
        ("de", "Leukämie, akute myeloische", "Leukämie, akute myeloische=aml"),
        ("de", "Leber- und Nierenversagen", "Leber=liver-failure; Nierenversagen=renal-failure"),
        ("en", "liver and kidney failure", "liver=liver-failure; kidney failure=renal-failure"),
        ("de", "Stenose der Nierenarterie", "Stenose der Nierenarterie=artery-stenosis"),
        ("de", "Lungencarcinome", "Lungencarcinome=lung-cancer"),
        ("en", "stenosis of the renal artery", "stenosis of the renal artery=artery-stenosis"),
        ("de", "Fußödeme und Magenverletzung", "ödeme=edema; Magen=stomach; verletzung=injury"),
        ("de", "Harnrohrverletzung", "verletzung=injury"),
        ("en", "IL6, IL 6 and betablockers", "IL6=il6; IL 6=il6; betablockers=blocker"),
        ("en", "It spared the liver. Failure was rare.", "liver=liver"),
        ("en", "Drugs and the liver\nFailure is rare.", "liver=liver"),
        ("en", "In hepatitis a rise is seen, as in hepatitis A.", "hepatitis A=hepatitis-a"),
        ("en", "hypertensive rats", "hypertensive=hypertension"),
        ("en", "cold", "cold=coldness|common-cold"),
        ("en", "glass and glasses", "glass=glass; glasses=spectacles"),
        ("tr", "kalp", "kalp=heart"),
        ("de", "Osteo-\nporose", "Osteo-\nporose=osteoporosis"),
        ("de", "OSTEO-\nPOROSE", "OSTEO-\nPOROSE=osteoporosis"),
        ("de", "Osteo\xad\npo- \n rose", "Osteo\xad\npo- \n rose=osteoporosis"),
        ("de", "Nieren-\r\nversagen", "Nieren-\r\nversagen=renal-failure"),
        ("de", "Magen-\nverlet-\nzung", "Magen=stomach; verlet-\nzung=injury"),
        ("de", "Sjögren-\nSyndrom", "Sjögren-\nSyndrom=sjogren"),
        ("de", "Leber-\nund Nierenversagen", "Leber=liver-failure; Nierenversagen=renal-failure"),
        ("en", "tubercu-\nlosis", "tubercu-\nlosis=tuberculosis"),
        ("en", "propofol-\ninduced, liver-\nspecific", "propofol=propofol; liver=liver"),
        ("en", "beta-\nblockers, IL-\n6", "beta-\nblockers=blocker; IL-\n6=il6"),
        ("en", "Serum IL-1β rose.", "IL-1β=il1b"),
        ("en", "IL-1beta, IL1β, IL-1 β", "IL-1beta=il1b; IL1β=il1b; IL-1 β=il1b"),
        ("en", "interleukin 1 beta, IL-1ß", "interleukin 1 beta=il1b; IL-1ß=il1b"),
        ("de", "ß-Thalassämie", "ß-Thalassämie=beta-thalassemia"),
        ("de", "ß-Laktamasen, ßBlocker", "ß-Laktamasen=lactamases; ßBlocker=blocker"),
        ("de", "FUßÖDEM", "ÖDEM=edema"),
    ],
)
def test_mentions_cover_their_words_exactly(gazetteer, lang, text, expected):
    assert read(gazetteer, text, lang) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_composed_and_decomposed_text_give_the_same_whole_words(gazetteer, form):
    text = unicodedata.normalize(form, "Übelkeit bei Sjögren-Syndrom, Fußödem")
    expected = "Übelkeit=nausea; Sjögren-Syndrom=sjogren; ödem=edema"
    assert read(gazetteer, text, "de") == unicodedata.normalize(form, expected)


def test_a_concept_inside_a_longer_one_is_nested(gazetteer):
    found = find_mentions(tokenize("akute myeloische Leukämie", "de"), gazetteer)
    assert [(m.concept, m.nested) for m in found] == [("aml", False), ("leukemia", True)]


@pytest.mark.parametrize(
    ("lang", "text", "negated"),
    [
        ("de", "Kein Fieber, Husten oder Auswurf, aber Dyspnoe.", [True, True, True, False]),
        ("de", "Kein Fieber. Husten seit gestern.", [True, False]),
        ("de", "Aszites war nicht nachweisbar.", [True]),
        ("de", "Eine Stenose ist nicht ausgeschlossen.", [False]),
        ("en", "The smear was negative for malaria.", [True]),
        ("en", "Malaria was ruled out, but fever persisted.", [True, False]),
        ("en", "Malaria cannot be excluded.", [False]),
        ("en", "No change in fever with or without cough.", [False, False]),
        ("de", "Kein Leber-\nund Nierenversagen.", [True, True]),
        ("en", "Asthma: no, hypertension: yes", [True, False]),
        ("en", "Asthma: yes Fever: NO Cough: yes", [False, True, False]),
        ("en", "Fever: none", [True]),
        ("en", "Malaria: negative; cough: denied; fever: present", [True, True, False]),
        ("en", "Diagnosis: asthma, fever or cough: no", [False, True, True]),
        ("en", "Fever, cough or asthma:\nno", [True, True, True]),
        ("en", "Fever\tno\nCough\tyes\nAsthma? No.", [True, False, True]),
        ("en", "No fever, cough or asthma. Hypertension: yes", [True, True, True, False]),
        ("en", "Asthma: no fever", [False, True]),
        ("en", "Malaria: none of them died", [False]),
        ("en", "Does the drug cure malaria? No.", [False]),
        ("de", "Übelkeit: nein\nErbrechen: ja", [True, False]),
        ("de", "Dyspnoe bei Belastung: keine, Fieber: ja", [True, False]),
        ("de", "Asthma: kein Fieber", [False, True]),
    ],
)
def test_denied_findings_are_negated(gazetteer, lang, text, negated):
    assert [m.negated for m in mentions(gazetteer, text, lang)] == negated


def test_a_definition_holds_in_its_document_only(gazetteer):
    found = mentions(gazetteer, "Mitral stenosis (MS) was graded. MS was severe.", "en")
    assert [m.concept for m in found] == ["mitral"] * 3
    assert [m.match for m in found] == [Match.TERM, Match.DEFINED, Match.DEFINED]
    assert read(gazetteer, "MS was severe.", "en") == "MS=sclerosis"


def test_a_short_form_defined_as_something_unknown_is_no_mention(gazetteer):
    assert read(gazetteer, "We used mass spectrometry (MS). MS was quick.", "en") == ""


@pytest.mark.parametrize(
    ("lang", "text"), [("es", "insuficiencia renal"), ("nl", "renale insufficiëntie")]
)
def test_a_cognate_of_an_english_term_is_marked(gazetteer, lang, text):
    [found] = mentions(gazetteer, text, lang)
    assert (found.concept, found.match, found.end) == ("renal-failure", Match.COGNATE, len(text))


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Harnrohrverletzung", "Harn Rohr Verletzung"),
        ("Nierenarterienstenose", "Niere Arterie Stenose"),
        ("Hüftgelenksersatz", "Hüfte Gelenk Ersatz"),
        ("Mittelohrentzündung", "Mittel Ohr Entzündung"),
        ("Behandlung", ""),
    ],
)
def test_compounds_fall_into_their_parts(gazetteer, word, parts):
    assert (
        list(gazetteer.compound_parts(word_norm(word, "de"), "de")) == tokenize(parts, "de").norms
    )


def test_added_and_blocked_terms_change_only_the_overlay(gazetteer):
    changed = gazetteer.with_changes(
        added=[ConceptTerm("fever", "de", "erhöhte Temperatur")],
        blocked=[
            ConceptTerm("", "de", "Magen"),
            ConceptTerm("", "de", "als"),
            ConceptTerm("coldness", "en", "cold"),
            ConceptTerm("", "es", "malaria"),
        ],
    )
    text = "ALS mit erhöhter Temperatur, Magen, Magenwand"
    assert read(changed, text, "de") == "ALS=als; erhöhter Temperatur=fever"
    assert read(changed, "colds", "en") == "colds=common-cold"
    assert read(changed, "malaria", "es") == ""
    assert read(gazetteer, text, "de") == "ALS=als; Magen=stomach; Magen=stomach"


def test_an_empty_gazetteer_finds_nothing():
    assert find_mentions(tokenize("Leber- und Nierenversagen (LNV)", "de"), Gazetteer.empty()) == []


PIECES = [
    "Fußödem",
    "Leber-",
    "-\n",
    ": no",
    "und",
    "of",
    "kein",
    "no",
    "(MS)",
    "Mitral stenosis",
    " ",
    "et",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.text(max_size=6) | st.sampled_from(PIECES)).map(" ".join),
    st.sampled_from(["de", "en", "fr"]),
)
def test_mentions_lie_in_their_tokens_and_never_overlap(gazetteer, text, lang):
    tokens, found = tokenize(text, lang), mentions(gazetteer, text, lang)
    assert all(tokens.starts[m.first] <= m.start < m.end <= tokens.ends[m.last - 1] for m in found)
    assert all(one.end <= other.start for one, other in pairwise(found))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(), st.text())
def test_offsets_survive_any_surrounding_text(gazetteer, before, after):
    found = mentions(gazetteer, f"{before}. Aszites. {after}", "de")
    assert (len(before) + 2, len(before) + 9, "ascites") in [(*m[:2], m.concept) for m in found]
