"""A word with another sense, or none by correction, does not match a concept."""

from dataclasses import replace

import pytest

from corpus.models import Document
from linguistics.memo import Memo
from mining.core.word_translations.translation import Translation
from mining.translations import Translations
from retrieval.core import fields
from retrieval.core.fields.sources import AnalysedDocument
from tests.retrieval.conftest import ask, found, marked
from wsd.core.analysis import Analysis
from wsd.core.mentions import Mention, SenseDecision
from wsd.services.corrections import correct, withdraw

LEARNED = {"fever": "fieber", "carcinoma": "karzinom", "injury": "karzinom"}


@pytest.fixture
def translated(monkeypatch):
    def lookup(self, key, source_lang, target_lang):
        known = key in LEARNED and (source_lang, target_lang) == ("en", "de")
        return [Translation(LEARNED[key], LEARNED[key], 0.9, confirmed=True)] if known else []

    monkeypatch.setattr(Translations, "lookup", lookup)


def test_a_correction_holds_against_all_evidence_from_words(terms, add, work, sign_in, translated):
    add(
        removed={"title": "Fieber", "abstract": "Das Kind war müde."},
        changed="Ein Karzinom am Ohr.",
        phrase="Eine Zirrhose der Leber.",
        twice="Fieber ist ein Ort. Dort gab es Fieber.",
    )
    curator = sign_in("curator").user

    def change(id, words, concept=""):
        document = Document.objects.get(external_id=id)
        start = document.versions[0].text.index(words)
        return correct(curator, document, "de", start, start + len(words), concept)

    def listed(q):
        return {hit["id"]: marked(hit) for hit in ask(q)["results"]}

    assert list(listed("injury")) == found("carcinoma") == ["changed"]
    assert found("Leberzirrhose") == ["phrase"]
    removal = change("removed", "Fieber")
    change("changed", "Karzinom", "C6")
    change("phrase", "Zirrhose der Leber")
    change("twice", "Fieber")
    work()

    for q in ("fever", "Fieber", "concept:C12"):
        assert listed(q) == {"twice": ["Fieber"]}
    assert ask("fever")["results"][0]["snippet"]["marks"][0]["start"] > 0
    assert listed("title:fever") == listed("carcinoma") == listed("injury") == {}
    assert found("Leberzirrhose") == []
    assert listed("Karzinom Ohr") == {"changed": ["Ohr"]}
    assert found("asthma") == ["changed"]
    for plain in (found('"Fieber"'), found("Fieb*"), found("Fieber", literal="true")):
        assert sorted(plain) == ["removed", "twice"]

    withdraw(curator, removal)
    work()
    assert sorted(found("fever")) == ["removed", "twice"]


def test_a_word_is_settled_only_if_all_its_occurrences_are():
    def settled(analysis):
        derived = Memo(lambda wanted: Memo(lambda norm: wanted[0].derive(norm, ())))
        return fields.SETTLED.source.values(AnalysedDocument({}, [analysis], derived, str))

    crab = Mention(
        0, 5, 0, 1, ("cancer", "crab"), "crab", decision=SenseDecision("crab", 0.9, "test")
    )
    once = Analysis("de", ["krebs"], [crab])
    twice = replace(once, norms=["krebs", "krebs"])
    assert settled(once) == [
        "concepts:cancer",
        "stems:krebs",
        "words:krebs",
    ]
    assert settled(twice) == ["concepts:cancer"]
