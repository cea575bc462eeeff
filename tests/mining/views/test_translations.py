"""Correcting word translations, on the page and in the API."""

import pytest

from accounts.models import AuditEntry
from mining import translations
from mining.models import TranslationCorrection
from tests.browsing import visit

API = "/api/v1/translation-corrections/"


def translated(norm, source="de", target="en"):
    return {each.word.lower() for each in translations.current().lookup(norm, source, target)}


def page_for(client, word, **fields):
    return (
        visit(client, "/review/").follow("Word translations").submit("Look up", word=word, **fields)
    )


def test_a_curator_removes_a_learned_translation_and_undoes_it(curator):
    page = page_for(curator, "Patienten")
    assert "patient confirmed" in page.texts("//ul[@id='translations']/li")[0]
    page = page.submit("Remove", near="patient confirmed")
    assert "“Patienten” and “patient” no longer translate each other." in page.text
    assert "patient" not in translated("patient") | translated("patient", "en", "de")
    page = page.submit("Undo")
    assert "No translation has been corrected." in page.text
    assert "patient" in translated("patient")
    trail = AuditEntry.objects.filter(username="curator").order_by("pk")
    assert list(trail.values_list("action", "subject")) == [
        ("remove translation", "Patienten (de) ≠ patient (en)"),
        ("undo corrected translation", "Patienten (de) ≠ patient (en)"),
    ]


def test_a_curator_gives_a_translation_in_any_language(curator):
    page = page_for(curator, "pain", lang="en-fr").submit("Add", translation="douleur")
    assert "douleur given by a curator" in page.text
    assert translations.current().confirms("douleur", "pain")
    assert "pain given by a curator" in page.follow("douleur").text
    page = page.submit("Add", translation="mal de tête")
    assert "Give a single word." in page.text
    assert TranslationCorrection.objects.count() == 1


def test_the_page_leads_back_only_to_this_site(curator):
    assert "Back to the search" in visit(curator, "/translations/?next=/%3Fq%3Dx").text
    assert "Back to the search" not in visit(curator, "/translations/?next=//example.org").text
    sent = {"word": "Haut", "lang": "de", "translation": "skin", "next": "https://example.org/"}
    assert curator.post("/translations/correct/", sent).url == "/translations/"


def test_the_api_replaces_a_translation_and_the_last_verdict_on_a_pair_holds(curator):
    sent = {"word": "Patient", "lang": "de", "translation": "client", "right": True}
    given = curator.post(API, {**sent, "instead_of": "patients"}).json()
    found = curator.get("/api/v1/translations/", {"word": "Patienten", "lang": "de"}).json()
    assert found[0] == {"word": "client", "probability": 1, "confirmed": True, "corrected": True}
    assert "patient" not in translated("patient")
    assert curator.post(API, sent).json()["id"] == given["id"]
    reversed_pair = {"word": "clients", "lang": "en", "translation": "Patient", "right": False}
    last = curator.post(API, reversed_pair).json()
    assert [row["right"] for row in curator.get(API).json()["results"]] == [False, False]
    assert curator.delete(f"{API}{last['id']}/").status_code == 204
    assert TranslationCorrection.objects.count() == 1


@pytest.mark.parametrize("wrong", [{"lang": "xx"}, {"target_lang": "fr"}, {"instead_of": "a b"}])
def test_the_api_refuses_what_is_no_pair_with_english(home, sign_in, wrong):
    sent = {"word": "Haut", "lang": "de", "translation": "skin", "right": True}
    assert sign_in("curator").post(API, sent | wrong).status_code == 400
    assert not TranslationCorrection.objects.exists()


def test_only_curators_correct(home, sign_in):
    researcher = sign_in("researcher")
    for address in (API, "/translations/correct/", "/translations/undo/"):
        assert researcher.post(address).status_code == 403
    assert researcher.get("/translations/").status_code == 403
