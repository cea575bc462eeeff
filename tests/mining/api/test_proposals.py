"""The review API, and who may use it and the pages."""

import pytest
from django.contrib.auth.models import Group
from lxml import etree

from corpus.models import Corpus, Document
from jobs.models import Job
from mining.models import ExamplePair
from mining.services import proposals
from terminology.models import Release
from tests.mining.proposed import ANEMIA, API, ASCITES, example, ids, post, proposed


@pytest.fixture
def ward(curator):
    """A private corpus, with one proposal of its own and one that it shares with the starter."""
    corpus = Corpus.objects.create(name="ward", searchable=False)
    letter = Document.objects.create(corpus=corpus, external_id="letter", digest="1", texts=[])
    secret, shared = example(letter, "Die Bleichsucht im Geheimen."), proposed("Bleichsucht")
    both = {"examples": (secret, *shared.examples), "corpora": ((corpus.pk, 40), *shared.corpora)}
    alone = {"examples": (secret,), "corpora": ((corpus.pk, 2),)}
    proposals.store("de", [proposed("Bleichsucht", **both), proposed("Geheimwort", **alone)])
    return corpus


def listed(client, **query):
    rows = client.get(API, query).json()["results"]
    return [(row["term"], row["frequency"], len(row["examples"])) for row in rows]


def test_only_curators_get_in(curator, client, sign_in):
    [id], clinician = ids("Bleichsucht"), sign_in("clinician")
    for path in ["", "decide/", "undo/", "mine/", "accept-passing/", f"{id}/", f"{id}/concepts/"]:
        assert client.post(f"/review/{path}").url.startswith("/login/")
        assert clinician.post(f"/review/{path}").status_code == 403
    assert {visitor.get(f"{API}export/").status_code for visitor in (client, clinician)} == {403}


def test_frequency_orders_terms_that_are_about_equally_good(curator):
    scores = {"Rar": (1.0, 1), "Übel": (0.96, 50), "Schwach": (0.7, 900)}
    proposals.store("de", [proposed(term, ANEMIA, *values) for term, values in scores.items()])
    assert [row[0] for row in listed(curator)] == ["Übel", "Rar", "Schwach"]
    assert [row[0] for row in listed(curator, q="übel")] == ["Übel"]


def test_deciding_through_the_api(curator):
    first, second = ids("Bleichsucht", "Blutmangel")
    assert post(curator, "decide", action="reject", ids=[first, 999]).json()["changed"] == [first]
    assert post(curator, f"{first}/correct", term="Chlorose").status_code == 400
    moved = post(curator, f"{second}/correct", concept=ASCITES).json()
    assert (moved["concept_name"], moved["status"]) == ("Ascites", "accepted")
    assert (moved["mined_concept"], moved["decided_by"]) == (ANEMIA, "curator")
    assert post(curator, "undo").json() == {"changed": [second]}
    assert post(curator, "accept-passing", lang="de").json()["accepted"] == 1
    assert post(curator, "decide", action="accept", ids=[10**30]).status_code == 400
    assert curator.get(f"{API}x/").status_code == 404


def test_a_curator_starts_one_run_and_only_an_admin_lets_it_accept(curator, sign_in):
    job = post(curator, "mine", lang="fr").json()["id"]
    assert curator.post("/review/mine/?lang=fr").url == Job.objects.get(pk=job).get_absolute_url()
    assert "being looked for" in curator.get("/review/?lang=fr").text
    assert post(curator, "mine", lang="fr", accept=True).status_code == 403
    job = post(sign_in("admin"), "mine", lang="fr", accept=True).json()["id"]
    assert Job.objects.get(pk=job).arguments == {"lang": "fr", "accept": True}


def test_hidden_corpora_show_nowhere(curator, ward):
    [hidden] = ids("Geheimwort")
    assert listed(curator) == [("Bleichsucht", 3, 1)]
    assert "Geheim" not in curator.get("/review/").text
    for url in (f"{API}{hidden}/", f"/review/{hidden}/", f"/review/{hidden}/concepts/"):
        assert curator.get(url).status_code == 404
    assert post(curator, "decide", action="accept", ids=[hidden]).json()["changed"] == []
    assert post(curator, "accept-passing", lang="de").json()["accepted"] == 1
    proposals.accept_passing("de")
    assert "Geheim" not in curator.get(f"{API}export/").text
    ward.groups.add(Group.objects.get(name="curator"))
    assert listed(curator, tab="accepted") == [("Geheimwort", 2, 1), ("Bleichsucht", 43, 2)]


def test_examples_go_with_their_documents(ward, sign_in):
    admin = sign_in("admin")
    ward.documents.update(digest="2")
    assert listed(admin) == [("Bleichsucht", 43, 1), ("Geheimwort", 2, 0)]
    ward.delete()
    assert not ExamplePair.objects.filter(foreign__contains="Geheim").exists()
    assert listed(admin) == [("Bleichsucht", 3, 1)]


def test_the_exported_table_can_be_imported(curator, cli, tmp_path):
    assert "nothing to export" in curator.get(f"{API}export/").text
    proposals.accept_passing("de")
    (tmp_path / "mined.tsv").write_bytes(curator.get(f"{API}export/?lang=de").content)
    tbx = curator.get(f"{API}export/?format=tbx", headers={"Accept": "application/x-tbx+xml"})
    terms = [term.text for term in etree.fromstring(tbx.content).iter("{*}term")]
    assert terms == ["Anemia", "Bleichsucht", "Blutmangel"]
    cli("import_terminology", tmp_path / "mined.tsv")
    assert Release.objects.get(name="mined.tsv").terms == {"de": 2}
