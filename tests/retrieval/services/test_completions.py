"""Completing the last words of a query."""

from django.test import Client

from terminology.services import local_terms


def completed(query, client=None):
    return (client or Client()).get("/api/v1/search/completions/", {"q": query}).json()


def test_completion_prefers_concepts_that_visible_documents_mention(more_terms, add, sign_in):
    add(a="Karzinom")
    add("secret", public=False, x="Karies", y="Karies")
    offered = [(c["query"], c["documents"]) for c in completed("Asthma bei kar")]
    assert offered == [("Asthma bei Karzinom", 1), ("Asthma bei Karies", 0)]
    assert [c["documents"] for c in completed("kar", sign_in("admin"))] == [2, 1]
    [english] = completed("title:(heart fa")
    assert english["query"] == "title:(Heart Failure"
    assert english["also"] == [{"lang": "de", "text": "Herzinsuffizienz"}]
    assert completed("kreb")[0]["query"] == "concept:C11[Krebs]"
    assert (
        completed('"leb') == completed("le") == completed("") == completed("concept:C1[leb") == []
    )


def test_completion_offers_an_added_term_until_it_is_blocked(more_terms):
    local_terms.add_term(None, "C11", "de", "bösartige Geschwulst")
    assert [c["query"] for c in completed("bösartige Ges")] == ["bösartige Geschwulst"]
    local_terms.block_term(None, "de", "bösartige Geschwulst")
    assert completed("bösartige Ges") == []
