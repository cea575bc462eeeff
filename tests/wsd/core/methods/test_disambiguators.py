"""The disambiguators, on a terminology and a corpus small enough to work out by hand."""

import pytest

from terminology.core.coindexing.counts import Coindexing
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptRecord, ConceptTerm, TermRecord
from terminology.core.thesaurus import Thesaurus
from wsd.core.annotator import Annotator
from wsd.core.formats.instances import given_instance, pose
from wsd.core.mentions import Match
from wsd.core.methods.combined import STARTING_WEIGHTS, Feature
from wsd.core.methods.registry import Method, SenseResources, Window
from wsd.core.model.calibration import fit_weights
from wsd.core.model.learning import learn
from wsd.core.model.observations import observe
from wsd.core.model.sense_model import SenseModel


def concept(id, tree, en, de="", **more):
    terms = [
        TermRecord(lang, t) for lang, ts in (("en", en), ("de", de)) for t in ts.split("|") if t
    ]
    return ConceptRecord(id, tuple(terms), (tree,), **more)


RECORDS = [
    concept("INFECTION", "C01", "infection"),
    concept("ILLNESS", "C01.1", "coryza|cold", "Erkältung|Frost", related=("VIRUS",)),
    concept("INFLUENZA", "C01.2", "influenza"),
    concept("SUMMER", "C01.1.1", "summer cold"),
    concept("CHILL", "G01", "low temperature|cold", "Kälte|Frost"),
    concept("VIRUS", "B04", "rhinovirus"),
    concept("COUGH", "C08", "cough", "Husten"),
    concept("ICE", "D01", "ice", "Eis"),
    concept("SCLEROSIS", "C10", "multiple sclerosis"),
    concept("STENOSIS", "C14", "mitral stenosis"),
]
CORPUS = [
    ("Nose", "Severe coryza with sneezing and cough."),
    ("Nose", "Severe coryza brings sneezing and cough."),
    ("Polar", "Low temperature exposure on ice freezes skin."),
    ("Polar", "Low temperature exposure freezes ice and skin."),
    *[("Brain", "Multiple sclerosis (MS) causes relapses and demyelination.")] * 3,
    *[("Heart", "Mitral stenosis (MS) narrows the valve and its leaflets.")] * 3,
    *[("School", "Medical students (MS) attend lectures on the curriculum.")] * 3,
]


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("resources")
    thesaurus = Thesaurus.build(RECORDS, folder / "thesaurus")
    Gazetteer.build(thesaurus.records(), folder / "gazetteer")
    gazetteer = Gazetteer.open(folder / "gazetteer")
    coindexing = Coindexing.count([["ILLNESS", "COUGH"], ["CHILL", "ICE"]] * 2)
    read = Annotator(gazetteer).read
    seen = [observe([read(text, "en", journal)], (), gazetteer) for journal, text in CORPUS]
    learn(seen, thesaurus, gazetteer, coindexing).save(folder)
    return SenseResources(thesaurus, gazetteer, coindexing, SenseModel.open(folder))


@pytest.fixture
def annotator(resources):
    method = resources.disambiguator(Method.DEFAULT)
    return Annotator(resources.gazetteer, method, resources.model.inventory)


@pytest.fixture
def decide(resources, annotator):
    def decision(method, text, window="document", word="cold", lang="en", **fields):
        start = text.index(word)
        place = {"start": start, "end": start + len(word), "candidates": ["CHILL", "ILLNESS"]}
        instance = given_instance({"id": 1, "lang": lang, "text": text, **place, **fields})
        posed = pose(instance, annotator, method == "bilingual")
        return resources.disambiguator(Method(method), Window(window)).choose(*posed)

    return decision


@pytest.mark.parametrize(
    ("method", "window", "text", "sense"),
    [
        ("coindexing", "document", "A cold. Then a cough.", "ILLNESS"),
        ("coindexing", "sentence", "A cold. Then a cough.", None),
        ("coindexing", "document", "A cold, a cough and ice.", None),
        ("coindexing", "document", "A cold, a cough, ice and more ice.", "CHILL"),
        ("relations", "document", "A cold from rhinovirus.", "ILLNESS"),
        ("relations", "document", "A cold or influenza.", None),
        ("hierarchy", "document", "A cold or influenza.", "ILLNESS"),
        ("hierarchy", "document", "A cold from rhinovirus.", None),
        ("vote", "document", "A cold on ice is an infection.", "ILLNESS"),
        ("vote", "document", "A cold on ice or influenza.", None),
        ("collocations", "document", "A summer cold.", "ILLNESS"),
        ("collocations", "document", "After cold exposure.", "CHILL"),
        ("collocations", "document", "Exposure and cold.", None),
        ("knn", "document", "The cold freezes skin.", "CHILL"),
        ("knn", "document", "A cold yesterday.", None),
        ("first-sense", "document", "A cold with cough.", "CHILL"),
        ("default", "document", "A cold with sneezing.", "ILLNESS"),
        ("default", "document", "The cold freezes skin.", "CHILL"),
        ("default", "document", "A cold yesterday.", None),
    ],
)
def test_a_method_decides_or_abstains(decide, method, window, text, sense):
    decision = decide(method, text, window)
    assert (decision and decision.concept) == sense


@pytest.mark.parametrize(
    ("method", "window"), [("domain", "document"), ("coindexing", "subdomain")]
)
def test_the_subdomain_decides_where_the_text_does_not(decide, method, window):
    assert decide(method, "A cold.", window, subdomain="Nose").concept == "ILLNESS"
    assert decide(method, "A cold.", window, subdomain="Polar").concept == "CHILL"
    assert decide(method, "A cold.", window, subdomain="Unknown") is None


@pytest.mark.parametrize(
    ("translation", "sense"),
    [("Eine Erkältung.", "ILLNESS"), ("Erkältung bei Kälte.", None), ("Frost.", None)],
)
def test_the_bilingual_method_needs_one_sense_from_an_unambiguous_term(decide, translation, sense):
    decision = decide("bilingual", "A cold.", translation={"lang": "de", "text": translation})
    assert (decision and decision.concept) == sense


def test_the_bilingual_method_ignores_a_term_that_has_another_sense_too(decide):
    german = {"lang": "de", "text": "Frost."}
    assert decide("bilingual", "A cold.", candidates=["CHILL", "ICE"], translation=german) is None


def test_the_random_baseline_repeats_itself_and_takes_both_senses(decide):
    def choices():
        return [decide("random", f"A cold {n}.").concept for n in range(20)]

    assert choices() == choices()
    assert set(choices()) == {"CHILL", "ILLNESS"}


def test_english_contexts_decide_a_german_word_and_name_their_reasons(decide):
    decision = decide("default", "Frost mit Husten.", word="Frost", lang="de")
    assert (decision.concept, decision.evidence) == ("ILLNESS", ("Husten",))
    assert decision.score + dict(decision.rivals)["CHILL"] == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("In MS, relapses follow demyelination.", ["SCLEROSIS"]),
        ("MS of the valve with thick leaflets.", ["STENOSIS"]),
        ("Each MS must attend lectures.", []),
        ("Morning stiffness (MS) and relapses with demyelination. MS is common.", []),
        ("RELAPSES IN MS AND DEMYELINATION", []),
        ("By LC-MS, relapses follow demyelination.", []),
        ("MS-related relapses follow demyelination.", ["SCLEROSIS"]),
    ],
)
def test_other_documents_explain_an_undefined_abbreviation_or_none_does(annotator, text, senses):
    mentions = annotator.annotate(text, "en").mentions
    assert [m.concept for m in mentions if m.match == Match.INVENTORY] == senses


def test_the_block_list_covers_the_inventory(annotator):
    gazetteer = annotator.gazetteer.with_changes((), [ConceptTerm("", "en", "MS")])
    blocked = Annotator(gazetteer, annotator.disambiguator, annotator.inventory)
    assert blocked.annotate("In MS, relapses follow demyelination.", "en").mentions == []


def test_fitting_distrusts_evidence_that_misleads(resources, annotator):
    text = "Mitral stenosis (MS) with relapses and demyelination."
    misleading = [annotator.read(text, "en") for _ in range(20)]
    weights = fit_weights(annotator.disambiguator, misleading, resources.thesaurus)
    assert weights[Feature.EXAMPLES] < STARTING_WEIGHTS[Feature.EXAMPLES] - 1
