"""What the page says of unknown and translated words, and how a curator mends them."""

from django.test import Client

from tests.browsing import visit
from tests.retrieval.conftest import found, items


def search(query, client=None):
    return visit(client or Client(), "/").submit("Search", q=query)


def test_an_unknown_word_is_named_with_the_nearest_concepts(terms, add):
    add(a="Herzinsuffizienz", b="Fieber")
    page = search("Herzinsuff")
    assert "“Herzinsuff” is not a known term" in page.text
    assert "Make it a synonym" not in page.text
    assert "1 full match" in page.follow("Heart Failure", near="Nearest concepts").text
    [item] = items("Herzinsuff")
    assert (item["unknown"], item["nearest"][0]["concept"]["id"]) == (True, "C5")
    for query in ("Fieber", "Hilft Fieber?", "Fieber im Sommer am Meer nach dem Baden", "2020"):
        assert "not a known term" not in search(query).text, query


def test_a_curator_makes_it_a_synonym(terms, add, sign_in, work):
    add(a="Herzinsuffizienz", b="Fieber", c="Pyrexie im Sommer")
    curator = sign_in("curator")
    form = search("Herzinsuff", curator).follow("Make it a synonym")
    assert visit(sign_in("clinician"), form.address).status == 403
    page = form.submit("Heart Failure")
    assert "1 full match" in page.text
    assert "not a known term" not in page.text

    form = search("Pyrexie", curator).follow("Make it a synonym")
    refused = form.submit("Add synonym", concept="no such thing")
    assert (refused.status, "No concept has the id or name" in refused.text) == (400, True)
    assert refused.submit("Add synonym", concept="Fever").address == "/?q=Pyrexie"
    work()
    assert sorted(found("fever")) == sorted(found("Pyrexie")) == ["b", "c"]


def test_translations_are_shown_and_a_curator_corrects_one(parallel_text, add, sign_in):
    add(lang="en", a="The sweat", b="The perspiration")
    assert (
        search("Schweiß")
        .texts("//*[contains(@class, 'translations')]//li")[0]
        .startswith("Schweiß → sweat")
    )
    assert "Correct the translation" not in search("Schweiß").text
    used = items("Schweiß")[0]["translations"][0]
    assert (used["word"], used["translation"], used["target_lang"]) == ("Schweiß", "sweat", "en")

    listed = search("Schweiß", sign_in("curator")).follow("Correct the translation")
    listed.submit("Remove", near="sweat")
    assert "→ sweat" not in search("Schweiß").text
    assert "a" not in found("Schweiß")
