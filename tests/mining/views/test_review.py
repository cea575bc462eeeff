"""The review's forms as rendered, also by two curators at once."""

import pytest
from django.contrib.auth.models import Group

from accounts.models import AuditEntry
from corpus.models import Corpus, Document
from mining.core.proposals.proposed_terms import Doubt
from mining.models import Decision
from mining.services import decisions, proposals
from terminology.models import LocalTerm
from tests.browsing import visit
from tests.mining.proposed import ANEMIA, ASCITES, example, ids, post, proposed, states


@pytest.fixture
def anna(portal, sign_in):
    proposals.store("de", [proposed("Bleichsucht"), proposed("Blutmangel", score=0.8)])
    return sign_in("curator", "anna")


@pytest.fixture
def ben(anna, sign_in):
    return sign_in("curator", "ben")


def terms():
    return set(LocalTerm.objects.values_list("text", "concept"))


def ward_with(*words, **switches):
    ward = Corpus.objects.create(name="ward", **switches)
    letters = [
        Document.objects.create(corpus=ward, external_id=n, languages=" de en ", texts=[])
        for n in range(len(words))
    ]
    found = [
        proposed(word, examples=(example(letter, word),), corpora=((ward.pk, 2),))
        for word, letter in zip(words, letters, strict=True)
    ]
    proposals.store("de", [proposed("Bleichsucht"), *found])
    return ward


def test_a_curator_decides_edits_and_exports_by_the_forms(anna):
    page = visit(anna, "/review/").submit("Filter", q="Bl").submit("Reject", near="Blutmangel")
    assert "Rejected: Blutmangel" in page.text and "q=Bl" in page.address
    assert "Select at least" in page.submit("Accept selected").text
    page.follow("Rejected").submit("Reopen selected", ids=ids("Blutmangel"))
    form = page.follow("Edit or move").submit("Save and accept", term="?", look_up="aszi")
    assert "Ascites" in form.text and not terms()
    form = form.submit("Save and accept")
    assert "needs a letter" in form.text
    page = form.submit("Save and accept", term="Wassersucht")
    page = page.follow("To review").submit("Filter", q="").submit("Accept the one term")
    assert terms() == {("Wassersucht", ASCITES), ("Blutmangel", ANEMIA)}
    page = page.follow("Accepted").submit("Withdraw", near="Blutmangel")
    table = page.follow("Export as a term table").content.decode()
    assert "Wassersucht" in table and "Blutmangel" not in table


def test_the_second_of_two_edits_is_refused_with_what_changed(anna, ben):
    first, second = (visit(each, "/review/").follow("Edit or move") for each in (anna, ben))
    first.submit("Look up", look_up="aszi").submit("Save and accept", term="Wassersucht")
    refused = second.submit("Save and accept", term="Chlorose")
    assert "has been accepted as “Wassersucht” for Ascites (anna)" in refused.text
    assert terms() == {("Wassersucht", ASCITES)}
    assert AuditEntry.objects.filter(username="ben").count() == 0
    refused.submit("Save and accept")
    assert terms() == {("Chlorose", ANEMIA)}


def test_stale_buttons_change_only_what_is_still_as_it_was_shown(anna, ben):
    stale = visit(ben, "/review/")
    visit(anna, "/review/").submit("Accept", near="Bleichsucht")
    assert "Nothing was accepted" in stale.submit("Accept all 2 terms").text
    page = stale.submit("Reject selected", ids=ids("Bleichsucht", "Blutmangel"))
    assert "Rejected: Blutmangel" in page.text and "“Bleichsucht” has been accepted" in page.text
    stale = page.follow("Accepted")
    decisions.correct(anna.user, *ids("Bleichsucht"), "Chlorose", None)
    assert "accepted as “Chlorose”" in stale.submit("Withdraw").text
    assert terms() == {("Chlorose", ANEMIA)}


def test_undo_takes_back_the_decision_that_its_page_named(anna):
    page = visit(anna, "/review/").submit("Accept").submit("Reject")
    other_tab = page.reload()
    assert "Undone: Blutmangel" in page.submit("Undo").text
    page.submit("Undo")
    assert "already undone" in other_tab.submit("Undo").text
    assert states() == {"Bleichsucht": "accepted", "Blutmangel": "open"}
    assert AuditEntry.objects.filter(action="undo review").count() == 1


def test_the_api_refuses_what_has_changed_and_undoes_once(anna, ben):
    [id] = ids("Bleichsucht")
    offer = ben.get("/api/v1/proposals/accept-passing/?lang=de").json()
    seen = post(anna, f"{id}/correct", term="Chlorose").json()["version"]
    assert "“Chlorose”" in post(ben, f"{id}/correct", term="Blässe").text
    assert post(ben, "accept-passing", lang="de", version=offer["version"]).status_code == 400
    made = post(ben, f"{id}/correct", term="Blässe", version=seen).json()
    answer = post(anna, "decide", action="withdraw", ids=[id], versions={id: seen}).json()
    assert answer["changed"] == [] and "(ben)" in answer["unchanged"][str(id)]
    assert [post(ben, "undo", decision=made["decision"]).status_code for _ in "12"] == [200, 400]
    assert (offer["count"], terms()) == (2, {("Chlorose", ANEMIA)})


def test_the_mining_form_names_only_corpora_that_the_curator_may_read(anna):
    ward = ward_with("Geheimwort")
    assert "ward" not in visit(anna, "/review/").text
    ward.groups.add(Group.objects.get(name="curator"))
    page = visit(anna, "/review/")
    assert "Left out: ward. Everyone can see accepted terms" in page.text
    Corpus.objects.filter(pk=ward.pk).update(learn_while_private=True)
    page = page.submit("Reject", near="Geheimwort")
    assert "looked for in: ward." in page.text
    ward.groups.clear()
    assert "Geheim" not in page.submit("Undo").text


def test_the_mining_job_leads_back_to_the_queue(anna, work):
    job = visit(anna, "/review/").follow("French").submit("Find new terms")
    work()
    assert job.reload().follow("See the result").address == "/review/?lang=fr"


def test_neither_undo_nor_the_audit_trail_keeps_the_words_of_a_replaced_proposal(anna):
    for action in ("reject", "reopen"):
        decisions.decide(anna.user, action, ids("Blutmangel"))
    proposals.store("de", [proposed("Bleichsucht")])
    assert "Blutmangel" not in str([list(m.objects.values()) for m in (Decision, AuditEntry)])
    assert AuditEntry.objects.filter(username="anna").count() == 2


def test_a_refusal_is_german_for_a_german_curator(anna, ben):
    form = visit(ben, "/review/").submit("Deutsch").follow("Bearbeiten oder verschieben")
    decisions.correct(anna.user, *ids("Bleichsucht"), "Wassersucht", ASCITES)
    refused = form.submit("Speichern")
    assert "als „Wassersucht“ für Aszites angenommen (anna)" in refused.text


def test_the_queue_shows_the_concept_and_marks_both_phrases(curator):
    page = curator.get("/review/?lang=xx&tab=&page=zz").text
    assert "Die <mark>Bleichsucht</mark> &lt;b&gt;heilt" in page
    assert "The <mark>anemia</mark> heals." in page
    assert "Anämie · Blutarmut" in page
    assert "No proposals yet" in curator.get("/review/?lang=nl").text


def test_a_well_scored_term_that_does_not_pass_says_why(curator):
    doubted = proposed("Konsum", score=0.97, passes=False, doubt=Doubt.OTHER_SENSE)
    proposals.store("de", [doubted])
    assert "0.97, may mean something else" in visit(curator, "/review/").text
    assert curator.get("/api/v1/proposals/").json()["results"][0]["doubt"] == "other_sense"
