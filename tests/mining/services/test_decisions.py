from dataclasses import replace

import pytest

from accounts.models import AuditEntry
from corpus.models import Document
from jobs.core.errors import UserError
from mining.models import ExamplePair, Proposal
from mining.services import decisions, proposals
from terminology.models import LocalTerm
from terminology.services import local_terms
from tests.mining.proposed import ANEMIA, ASCITES, ASTHMA, example, ids, proposed, states


@pytest.fixture
def user(portal, sign_in):
    proposals.store(
        "de", [proposed("Bleichsucht"), proposed("blasse Haut", score=0.3, passes=False)]
    )
    return sign_in("curator").user


def local():
    return set(LocalTerm.objects.values_list("concept", "text", "origin"))


def test_a_new_run_replaces_open_proposals_and_keeps_their_numbers(user):
    number = ids("Bleichsucht")
    proposals.store("fr", [replace(proposed("chlorose"), lang="fr")])
    for _ in range(2):
        proposals.store(
            "de", [proposed("Bleichsucht", score=0.7), proposed("Blutmangel", score=0.8)]
        )
    assert states().keys() == {"Bleichsucht", "Blutmangel", "chlorose"}
    assert (ids("Bleichsucht"), ExamplePair.objects.count()) == (number, 3)
    assert [row.score for row in proposals.passing("de")] == [0.8, 0.7]


@pytest.mark.parametrize("actions", [["reject"], ["accept"], ["accept", "withdraw"]])
def test_a_decided_term_does_not_return_in_any_form(user, actions):
    for action in actions:
        decisions.decide(user, action, ids("blasse Haut"))
    before = states()["blasse Haut"]
    forms = ["blasse Haut", "blassen Haut", "Blasse-Haut"]
    proposals.store("de", [*map(proposed, forms), proposed("blasser Haut", ASTHMA)])
    assert states() == {"blasse Haut": before, "blasser Haut": "open"}


def test_a_correction_accepts_the_new_and_rejects_the_original(user):
    decisions.correct(user, *ids("Bleichsucht"), " Wassersucht ", "Aszites")
    proposals.store("de", [proposed("Bleichsucht"), proposed("Wassersucht", ASCITES)])
    assert states() == {"Wassersucht": "accepted"}
    assert local() == {(ASCITES, "Wassersucht", "mined")}
    assert proposals.verdicts("de") == [
        (ASCITES, "Wassersucht", True),
        (ANEMIA, "Bleichsucht", False),
    ]


@pytest.mark.parametrize("term, concept", [("--", None), ("x" * 201, None), (None, "D0")])
def test_a_bad_correction_changes_nothing(user, term, concept):
    with pytest.raises(UserError):
        decisions.correct(user, *ids("Bleichsucht"), term, concept)
    assert (states()["Bleichsucht"], local(), decisions.last_decision(user)) == (
        "open",
        set(),
        None,
    )


def test_only_peoples_decisions_are_verdicts(user):
    assert (proposals.accept_passing("de"), proposals.accept_passing("de")) == (1, 0)
    decisions.decide(user, "reject", ids("blasse Haut"))
    assert local() == {(ANEMIA, "Bleichsucht", "mined")}
    assert proposals.verdicts("de") == [(ANEMIA, "blasse Haut", False)]
    assert proposals.acceptance("de") == proposals.Acceptance(
        0, (Proposal.objects.get(passes=False),)
    )


def test_a_proposal_counts_as_accepted_only_if_it_needed_no_more_than_inflection(user):
    decisions.correct(user, *ids("Bleichsucht"), None, ASCITES)
    decisions.correct(user, *ids("blasse Haut"), "blasser Haut", None)
    assert proposals.acceptance("de") == proposals.Acceptance(
        1, (Proposal.objects.get(concept=ASCITES),)
    )


def test_many_terms_are_accepted_in_few_queries_and_undone_at_once(
    user, django_assert_max_num_queries
):
    first = proposed("Wort")
    proposals.store("de", [replace(first, term=f"Wort {number}") for number in range(1000)])
    with django_assert_max_num_queries(60):
        assert proposals.accept_passing("de", user) == 1000
    assert len(local()) == 1000
    assert (len(decisions.undo(user)), local()) == (1000, set())


def test_undo_walks_back_through_every_step(user):
    [id] = ids("Bleichsucht")
    steps = [
        lambda: decisions.decide(user, "accept", [id]),
        lambda: decisions.correct(user, id, "Wassersucht", ASCITES),
        lambda: decisions.decide(user, "withdraw", [id]),
        lambda: decisions.decide(user, "reopen", [id]),
        lambda: decisions.decide(user, "reject", [id]),
    ]

    def snapshot():
        return Proposal.objects.values("state", "term", "concept", "decided_at").get(pk=id), local()

    history = []
    for step in steps:
        history.append(snapshot())
        assert step()
    assert AuditEntry.objects.filter(username="curator", action__endswith="mined term").count() == 5
    while history:
        decisions.undo(user)
        assert snapshot() == history.pop()
    with pytest.raises(UserError, match="nothing to undo"):
        decisions.undo(user)


def test_neither_a_stale_page_nor_an_undo_overrules_a_colleague(user, sign_in):
    colleague = sign_in("curator", "colleague").user
    decisions.decide(user, "accept", ids("Bleichsucht"))
    assert decisions.decide(colleague, "reject", ids("Bleichsucht")) == []
    decisions.decide(colleague, "withdraw", ids("Bleichsucht"))
    assert (decisions.undo(user), states()["Bleichsucht"]) == ([], "withdrawn")


def test_removing_the_local_term_withdraws_the_proposal(user, sign_in):
    decisions.decide(user, "accept", ids("Bleichsucht"))
    sign_in("admin").post(f"/terminology/synonyms/{LocalTerm.objects.get().pk}/remove/")
    proposals.store("de", [proposed("Bleichsucht")])
    assert (states(), decisions.undo(user), local()) == ({"Bleichsucht": "withdrawn"}, [], set())


def test_withdrawing_leaves_a_term_that_has_another_reason_to_stay(user):
    local_terms.add_term(None, ANEMIA, "de", "Bleichsucht")
    for action in ("accept", "withdraw"):
        decisions.decide(user, action, ids("Bleichsucht"))
    assert local() == {(ANEMIA, "Bleichsucht", "local")}
    proposals.store("de", [proposed("Blutmangel"), proposed("mit Blutmangel")])
    twins = ids("Blutmangel", "mit Blutmangel")
    for id in twins:
        decisions.correct(user, id, "Blutmangel", None)
    for id, stays in zip(twins, [True, False], strict=True):
        decisions.decide(user, "withdraw", [id])
        assert ((ANEMIA, "Blutmangel", "mined") in local()) == stays


def test_evidence_deleted_during_a_run_is_left_out(user):
    gone = Document(pk=99_999)
    proposals.store("de", [proposed("Blutmangel", examples=(example(gone),), corpora=((999, 1),))])
    assert (ExamplePair.objects.count(), list(proposals.passing("de"))) == (0, [])


def test_an_accepted_term_reaches_search_until_it_is_withdrawn(user, cli, work, client, tmp_path):
    (tmp_path / "old.jsonl").write_text('{"id": "a", "lang": "de", "text": "Die Bleichsucht."}')
    cli("import_corpus", "old", tmp_path / "old.jsonl", "--public")

    def hits():
        work()
        return client.get("/api/v1/search/?q=anemia&lang=en&corpus=old").json()["count"]

    assert hits() == 0
    decisions.decide(user, "accept", ids("Bleichsucht"))
    assert hits() == 1
    decisions.decide(user, "withdraw", ids("Bleichsucht"))
    assert hits() == 0
