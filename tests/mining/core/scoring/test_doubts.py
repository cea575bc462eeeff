"""The kinds of error for which a well-scored German term waits for review."""

import numpy as np
import pytest

from linguistics.lemmas import word_norm
from mining.core.proposals.proposed_terms import Doubt, ProposedTerm
from mining.core.scoring.doubts import Doubts
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus import Thesaurus

NAMES = (
    "Economics", "Egg Shell", "Critical Care", "Ureaplasma", "Demography", "Magnetics", "Ships",
    "Guanosine Diphosphate", "Pruritus", "Clobazam", "Kidney Diseases", "Prisons", "Thorax",
)  # fmt: skip
CONFIRMED = {"Konsum": "consumption", "Juckreiz": "itching", "Nieren": "kidney"}
CLEAN = {
    "whole": 1,
    "nested": 0,
    "source loose neighbours": 0,
    "term loose neighbours": 0,
    "share of phrase": 0.7,
    "share of synonym": 0.5,
}


@pytest.fixture(scope="module")
def thesaurus(tmp_path_factory):
    kinds = {"Pruritus": "disorder", "Clobazam": "drug", "Guanosine Diphosphate": "drug"}
    records = (
        ConceptRecord(name, (TermRecord("en", name, True),), category=kinds.get(name, "other"))
        for name in NAMES
    )
    return Thesaurus.build(records, tmp_path_factory.mktemp("thesaurus"))


@pytest.mark.parametrize(
    ("term", "source", "concept", "frequency", "seen", "doubt"),
    [
        ("Konsum", "consumption", "Economics", 16, {}, Doubt.OTHER_SENSE),
        ("Eiertanz", "eggshells", "Egg Shell", 1, {}, Doubt.OTHER_SENSE),
        ("BIP", "GDP", "Guanosine Diphosphate", 2, {}, Doubt.OTHER_SENSE),
        ("Intensiv", "intensive care", "Critical Care", 43, {"whole": 0.1}, Doubt.FRAGMENT),
        ("Magnet", "magnetic", "Magnetics", 14, {"whole": 0}, Doubt.FRAGMENT),
        ("Demografisch", "demographic", "Demography", 6, {}, Doubt.FRAGMENT),
        ("Ureaplasmeninfekt", "ureaplasma", "Ureaplasma", 1, {"nested": 1}, Doubt.FRAGMENT),
        ("Aufenthaltsort", "ship", "Ships", 1, {}, Doubt.UNSUPPORTED),
        ("Haftanstalt", "prisons", "Prisons", 1, {}, Doubt.UNSUPPORTED),
        ("Haftanstalt", "prisons", "Prisons", 28, {}, None),
        ("Clobazam", "clobazam", "Clobazam", 1, {}, None),
        ("Thorax", "chest", "Thorax", 1, {}, None),
        ("Juckreiz", "itching", "Pruritus", 1, {}, None),
        ("Leiden der Nieren", "kidney disease", "Kidney Diseases", 1, {}, None),
    ],
)
def test_a_term_passes_only_without_a_doubt(
    thesaurus, term, source, concept, frequency, seen, doubt
):
    pairs = {(word_norm(de, "de"), word_norm(en, "en")) for de, en in CONFIRMED.items()}
    behaviour = {feature: np.array([value]) for feature, value in (CLEAN | seen).items()}
    doubts = Doubts(behaviour, thesaurus, Gazetteer.empty(), lambda *pair: pair in pairs)
    proposal = ProposedTerm(concept, "de", term, source, 0.99, frequency, False, (), ())
    assert doubts.about(proposal, 0) == doubt
