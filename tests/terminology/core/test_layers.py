import pytest

from linguistics.tokens import tokenize
from terminology.core.links import OWN_WORDS
from terminology.core.records import ConceptRecord, Link
from tests.terminology.linking import (
    BACK_PAIN,
    COMBINATION,
    DIABETES,
    FIBRILLATION,
    FLUTTER,
    HYPERTENSION,
    KIDNEY,
    NARROWER,
    OLMESARTAN,
    SAME,
    Built,
    code,
    concept,
    link,
    wording,
)

LINKED = [
    ("Olmetec", "de", SAME, OLMESARTAN),
    ("Votum", "de", SAME, OLMESARTAN),
    ("Pressure", "de", SAME, OLMESARTAN),
    ("speed", "en", SAME, OLMESARTAN),
    ("{{cite book", "en", SAME, OLMESARTAN),
    ("E 11", "en", SAME, OLMESARTAN),
    ("III", "de", SAME, KIDNEY),
    ("other nephroses", "en", SAME, KIDNEY),
    ("and olmesartan", "en", SAME, OLMESARTAN),
    ("Belüftung", "de", SAME, KIDNEY),
    ("IM", "de", SAME, KIDNEY),
    ("VHF", "de", SAME, FIBRILLATION),
    ("Kreuzpein", "de", SAME, BACK_PAIN),
    ("Medianus", "la", SAME, BACK_PAIN),
    ("Morbus renalis", "la", SAME, KIDNEY),
    ("Vorhofflimmern", "de", SAME, FLUTTER),
    ("Lumboischialgie", "de", NARROWER, BACK_PAIN),
    ("Beobachtung", "de", NARROWER, BACK_PAIN),
    ("Zuckerniere", "de", COMBINATION, DIABETES, KIDNEY),
]
SUPPLEMENTS = [
    concept("C000001", "zorbaglutide", ("en", "Freedom"), ("en", "ZBG"), category="drug"),
    concept("C000002", "Re-new", ("en", "Pain-Free"), ("en", "CD4 (81-92)"), category="drug"),
    concept("C000003", "Zorb syndrome", ("en", "Atrial Flutter")),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    records = [wording(text, lang) for text, lang, *_ in LINKED]
    links = [link(f"WORDING:{text}", *claim) for text, _, *claim in LINKED]
    records += [wording("Flatterherz"), wording("Schwere Hypertonie"), *SUPPLEMENTS]
    records += [code("ICD-10-GM:I10", "Hochdruckkrankheit"), code("ICD-10-GM:R99", "Quirkose")]
    links += [
        link("WORDING:Flatterherz", SAME, FLUTTER, confidence=0.7),
        link("WORDING:Schwere Hypertonie", NARROWER, HYPERTENSION, source=OWN_WORDS),
        link("ICD-10-GM:I10", SAME, HYPERTENSION),
        link("ICD-10-GM:R99", SAME, "D999999"),
    ]
    return Built(tmp_path_factory.mktemp("layers"), records, links)


@pytest.mark.parametrize(
    ("text", "lang", "in_document", "in_query"),
    [
        ("Olmetec", "de", [OLMESARTAN], [OLMESARTAN]),
        ("VHF", "de", [FIBRILLATION], [FIBRILLATION]),
        ("Kreuzpein", "de", [BACK_PAIN], [BACK_PAIN]),
        ("Morbus renalis", "en", [KIDNEY], [KIDNEY]),
        ("Hochdruckkrankheit", "de", [HYPERTENSION], [HYPERTENSION]),
        ("zorbaglutide", "en", ["C000001"], ["C000001"]),
        ("Zorbaglutid", "de", ["C000001"], ["C000001"]),
        # Ordinary or short words count where someone chose them.
        ("Votum", "de", [], [OLMESARTAN]),
        ("IM", "de", [], [KIDNEY]),
        ("Belüftung", "de", [], [KIDNEY]),
        ("Medianus", "de", [], [BACK_PAIN]),
        ("Beobachtung", "de", [], [BACK_PAIN]),
        ("ZBG", "en", [], ["C000001"]),
        ("Pressure", "en", [], [OLMESARTAN]),
        # These would be found in ordinary questions too.
        ("pressure", "de", [], []),
        ("pressure", "en", [], []),
        ("speed", "en", [], []),
        ("III", "de", [], []),
        ("other nephroses and olmesartan", "en", [], []),
        ("cite book", "en", [], []),
        ("E11", "en", [], []),
        ("Freedom", "en", [], []),
        ("renew pain-free CD4", "en", [], []),
        # A descriptor keeps its words.
        ("Vorhofflimmern", "de", [FIBRILLATION], [FIBRILLATION]),
        ("atrial flutter", "en", [FLUTTER], [FLUTTER]),
        # A doubtful link, and a code without any.
        ("Flatterherz", "de", [], []),
        ("Quirkose", "de", [], []),
    ],
)
def test_where_a_term_of_another_vocabulary_counts(built, text, lang, in_document, in_query):
    assert (built.in_document(text, lang), built.in_query(text, lang)) == (in_document, in_query)


def sense(built, concept, text):
    return built.gazetteer.sense_of(concept, tokenize(text, "de").norms, "de")


def test_a_sense_tells_a_narrower_wording_and_a_combination(built):
    assert sense(built, BACK_PAIN, "Lumboischialgie").narrower
    assert not sense(built, BACK_PAIN, "Kreuzpein").narrower
    assert sense(built, DIABETES, "Zuckerniere").also == (KIDNEY,)


def test_a_wording_that_its_own_words_explain_is_not_filed(built):
    assert sense(built, HYPERTENSION, "Schwere Hypertonie") is None


def test_codes_stay_concepts_and_wordings_become_none(built):
    assert built.thesaurus.name(built.thesaurus.resolve("ICD-10:R99"), "de") == "Quirkose"
    assert "WORDING:Olmetec" not in built.thesaurus
    assert not {"ICD-10-GM:R99", "C000001"} & set(built.thesaurus.main_ids)
    assert built.layer.names.find("olme") == [OLMESARTAN]
    assert built.layer.store.of_subject("ICD-10-GM:R99") == []


def test_without_mesh_codes_annotate_and_have_their_wordings(tmp_path):
    id, group = "ICD-10-GM:M54", "ICD-10-GM:M50-M54"
    filed = wording("Hexenschuss", links=(Link("WORDING:Hexenschuss", NARROWER, (id,)),))
    placed = [ConceptRecord(each, parents=(group,)) for each in (id, "ICD-10-GM:M52")]
    records = [filed, *placed, code(id, "Dorsalgie"), code(group, "Sonstige Dorsopathien")]
    built = Built(tmp_path, records, mesh=())
    assert built.in_document("Dorsalgie nach Hexenschuss") == [id, id]
    assert built.thesaurus.children(group) == (id,)
