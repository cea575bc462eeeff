import pytest

from accounts.models import AuditEntry
from corpus.models import Corpus, Document
from jobs.models import Job
from mining.models import Decision, Evidence, Proposal
from mining.services import decisions, proposals, unlearning
from terminology.models import LocalTerm
from tests.browsing import visit
from tests.mining.proposed import example, ids, proposed, states
from tests.privacy.ward import import_rows, letters


@pytest.fixture
def ward(portal, sign_in):
    """A public corpus, with a proposal in each state, and two that the starter shows too."""
    corpus = Corpus.objects.create(name="ward", public=True, searchable=False)
    letter = Document.objects.create(corpus=corpus, external_id="letter", digest="1", texts=[])
    own = {"examples": (example(letter),), "corpora": ((corpus.pk, 2),)}
    sample = proposed("")
    both = {field: own[field] + getattr(sample, field) for field in own}
    waiting = ("Offen", "Gewollt", "Abgelehnt", "Verbessert")
    proposals.store(
        "de",
        [
            *(proposed(term, passes=False, **own) for term in waiting),
            proposed("Ungesehen", **own),
            proposed("Verbreitet", **both),
            proposed("Geteilt", passes=False, **both),
        ],
    )
    curator = sign_in("curator").user
    proposals.accept_passing("de")
    decisions.decide(curator, "accept", ids("Gewollt"))
    decisions.decide(curator, "reject", ids("Abgelehnt"))
    decisions.correct(curator, *ids("Verbessert"), "Blutarmut", None)
    return corpus


def terms():
    return set(LocalTerm.objects.values_list("text", flat=True))


def test_a_corpus_that_turns_private_takes_back_all_but_peoples_decisions(ward, sign_in):
    assert unlearning.unlearn(()) == set()
    assert len(states()) == 7
    Corpus.objects.filter(pk=ward.pk).update(public=False)
    assert unlearning.unlearn(()) == {"de"}
    assert terms() == {"Gewollt", "Blutarmut", "Verbreitet"}
    assert set(states()) == {*terms(), "Abgelehnt", "Geteilt"}
    assert not Evidence.objects.filter(corpus=ward, proposal__state="open").exists()
    seen = Proposal.objects.visible_to(sign_in("curator").user)
    assert set(seen.values_list("term", flat=True)) == {"Verbreitet", "Geteilt"}
    assert unlearning.unlearn(()) == set()
    for _ in range(2):
        unlearning.mine_again({"de"})
    assert Job.objects.filter(kind="mine").count() == 1


def test_deleted_documents_leave_only_the_terms_that_people_accepted(ward, sign_in):
    AuditEntry.objects.create(action="reject mined term", subject="Abgelehnt (de) for D000740")
    ward.documents.all().delete()
    unlearning.unlearn({ward.pk})
    assert terms() == {"Gewollt", "Blutarmut", "Verbreitet"}
    stored = str([list(model.objects.values()) for model in (Proposal, Decision, AuditEntry)])
    assert [w for w in ("Offen", "Abgelehnt", "Verbessert", "Ungesehen") if w in stored] == []
    assert [row.term for row in decisions.undo(sign_in("curator").user)] == ["Gewollt"]


def test_mining_names_the_private_corpus_that_it_left_out(
    home, cli, tmp_path, capsys, sign_in, work
):
    import_rows(cli, tmp_path, "ward", letters())
    cli("mine", "--lang", "de")
    said = capsys.readouterr().err
    assert "0 sentence pairs" in said and "ward was left out because it is private" in said
    curator = sign_in("curator")
    curator.post("/api/v1/proposals/mine/", {"lang": "de"})
    work()
    page = visit(curator, Job.objects.get(user=curator.user).get_absolute_url())
    assert "too little parallel text" in page.text and "ward" not in page.text
