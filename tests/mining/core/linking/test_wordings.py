import random

import pytest

from terminology.core.records import ConceptRecord, TermRecord
from tests.mining.core.linking.vocabularies import atc, brand, code, filed, icd, wording

BACK = icd("M54", "Rückenschmerzen"), icd("M54.5", "Kreuzschmerz", "Low back pain")
THYROID = icd("E03.9", "Hypothyreose, nicht näher bezeichnet", "Hypothyroidism, unspecified")


def test_a_wording_is_only_narrower_than_its_code(linker):
    assert linker.sure(*BACK, filed("Hexenschuss", "M54.5")) == ["narrower Low Back Pain"]


def test_a_wording_that_repeats_the_title_is_the_same(linker):
    assert linker.sure(THYROID, filed("Hypothyreose", "E03.9")) == ["same Hypothyroidism"]


def test_a_wordings_own_words_come_before_its_code(linker):
    records = icd("I51", "Herzkrankheiten"), filed("Anhaltendes Vorhofflimmern", "I51")
    assert linker.sure(*records) == ["narrower Atrial Fibrillation"]
    assert linker.links(*records)[0].source == "own words"


def test_its_code_counts_where_its_words_say_less(linker):
    assert linker.sure(*BACK, filed("Lumbale Rückenschmerzen", "M54.5")) == [
        "narrower Low Back Pain"
    ]


def test_a_wording_that_names_something_else_is_not_sure(linker):
    assert linker.sure(*BACK, filed("Kahnbein", "M54.5")) == []


def test_a_brand_is_its_substance_by_name_or_by_code(linker):
    assert linker.sure(brand("Pipirem", "Torasemid")) == ["same Torsemide"]
    records = atc("C03CA04", en="torasemide"), brand("Pipirem", number="C03CA04")
    assert linker.sure(*records) == ["same Torsemide"]


def test_a_brands_substance_may_be_known_only_to_atc(linker):
    records = atc("N02BE01", "Paracetamol", "acetaminophen"), brand("Wehweg", "Paracetamol")
    assert linker.sure(*records) == ["same Acetaminophen"]


def test_a_brand_of_two_substances_is_a_combination(linker):
    found = linker.sure(brand("Duomet", "Metformin und Sitagliptin"))
    assert found == ["combination Metformin + Sitagliptin"]


def test_a_brand_is_not_the_same_as_its_class(linker):
    assert linker.sure(brand("Pipirem", "Diuretika")) == ["narrower Diuretics"]


def test_a_brand_whose_code_and_substance_disagree_waits(linker):
    records = atc("C03CA04", en="torasemide"), brand("Pipirem", "Metformin", "C03CA04")
    assert linker.sure(*records) == []
    assert linker.doubtful(*records) == ["same Metformin"]


def test_a_lay_word_may_lead_through_another_vocabulary(linker):
    lay = wording("Schilddrüsenschwäche", "Hypothyreose")
    assert linker.sure(lay) == []
    assert linker.sure(THYROID, lay) == ["same Hypothyroidism"]


def test_a_lay_word_that_adds_to_its_meaning_is_narrower(linker):
    assert linker.sure(wording("kalte Pneumonie", "Pneumonie")) == ["narrower Pneumonia"]


def test_a_place_is_not_the_organ_that_it_is_near(linker):
    assert linker.sure(wording("subgastrisch", "unter dem Magen")) == []


def test_a_latin_name_leads_to_the_english_one(linker):
    terms = TermRecord("en", "Radial nerve", True), TermRecord("la", "Nervus radialis", True)
    latin = ConceptRecord("TA2:1", terms, category="anatomy")
    assert linker.sure(latin, wording("Speichennerv", "Nervus radialis")) == ["same Radial Nerve"]


def test_a_structure_is_a_kind_of_artery_but_no_kind_of_head(linker):
    artery = code("TA2:2", en="Deep lingual artery", category="anatomy")
    assert linker.sure(artery) == ["narrower Arteries"]
    assert linker.sure(code("TA2:3", en="Head of radius", category="anatomy")) == []


def test_an_abbreviation_keeps_each_of_its_senses(linker):
    senses = wording("HWI", "Harnwegsinfektion"), wording("HWI", "Hinterwandinfarkt")
    assert linker.sure(*senses) == ["same Inferior Wall Myocardial Infarction"]
    assert linker.sure(*reversed(senses)) == ["same Urinary Tract Infections"]


@pytest.mark.parametrize("text", ["&lt;ref&gt;{{cite book", "12-3", "window", "furosemide", "mf"])
def test_junk_ordinary_words_and_other_drugs_are_no_sure_synonyms(linker, text):
    assert linker.sure(wording(text, "Metformin", lang="en")) == []


def test_a_true_synonym_is_sure(linker):
    assert linker.sure(wording("metforminum", "Metformin", lang="en")) == ["same Metformin"]


def test_the_order_of_import_does_not_matter(linker):
    records = [
        *BACK,
        THYROID,
        icd("M54.5", "Lendenschmerz"),
        filed("Hexenschuss", "M54.5"),
        filed("Hexenschuss", "E03.9"),
        wording("Kreuzweh", "Hexenschuss"),
        wording("Schilddrüsenschwäche", "Hypothyreose"),
    ]
    links = linker.propose(*records)
    assert len(links) >= 6
    for seed in range(4):
        assert linker.propose(*random.Random(seed).sample(records, len(records))) == links
