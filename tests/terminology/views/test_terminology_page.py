"""The admins' Terminology page as rendered: uploads, rollbacks, synonyms and blocked terms."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import AuditEntry
from jobs.models import Job
from terminology import lexicon
from terminology.models import BlockedTerm, LocalTerm, Release
from terminology.services import local_terms, rollbacks
from tests.browsing import visit
from tests.terminology.files import GERMAN, TERMS_HEADER, write


@pytest.fixture
def page(sign_in):
    return visit(sign_in("admin"), "/terminology/")


def in_use():
    return list(Release.objects.live().values_list("name", flat=True))


def test_an_admin_uploads_a_file_and_is_warned_before_the_last_one_goes(page, work, tmp_path):
    assert "No terminology yet" in page.text
    assert page.submit("Upload and preview").status == 400
    table = write(tmp_path, "ours.tsv", GERMAN)
    job = page.submit("Upload and preview", files=table, licence="For us").submit("Import")
    work()
    assert "ours.tsv: 2 Benennungen, 2 Begriffe." in job.submit("Deutsch").text
    page = job.reload().submit("English").follow("See the result")
    assert "For us" in page.text
    local_terms.add_term(None, "D004487", "de", "Wassersucht")

    question = page.follow("Undo ours.tsv")
    assert "last terminology" in question.text and "1 local or mined term" in question.text
    for asked in (question, question.reload()):
        asked.submit("Roll back this import")
    work()
    assert len(lexicon.current().thesaurus) == 0
    assert AuditEntry.objects.filter(action="roll back release").count() == 1


def test_a_rollback_is_refused_once_the_file_that_was_to_stay_has_gone(imported, page, work):
    german = page.submit("Deutsch")
    assert "Die Datei nennt keine Lizenz" in german.text
    question = german.submit("English").follow("Undo german.tsv")
    assert "these languages: de" in question.text and "last terminology" not in question.text
    job = question.reload().submit("Roll back this import").submit("Cancel")
    rollbacks.roll_back(None, Release.objects.get(format="mesh").pk, staying=())

    refused = question.submit("Roll back this import")
    assert "was “desc2026.xml”" in refused.text and "last terminology" in refused.text
    job.submit("Try again")
    work()
    assert "Nothing was rolled back" in job.reload().text
    assert in_use() == ["german.tsv"]


def test_an_old_import_that_is_tried_again_replaces_no_later_edition(page, work, tmp_path):
    def upload(term):
        table = write(tmp_path, "ours.tsv", f"{TERMS_HEADER}L1\tde\t{term}\t1\n")
        return page.reload().submit("Upload and preview", files=table).submit("Import")

    old = upload("Alt").submit("Cancel")
    upload("Neu")
    upload("Neuer")
    work()
    old.submit("Try again")
    work()
    assert "older than the import of ours.tsv" in old.reload().text
    assert lexicon.current().thesaurus.name("L1", "de") == "Neuer"

    requested = list(Release.objects.values_list("pk", "requested_at"))
    Release.objects.update(requested_at=Job.objects.last().created_at)
    migration = import_module("terminology.migrations.0002_order_of_requests")
    migration.date_requests(apps, SimpleNamespace(connection=connection))
    assert list(Release.objects.values_list("pk", "requested_at")) == requested


def test_an_admin_keeps_synonyms_and_blocked_terms(imported, page):
    refused = page.submit("Add synonym", text="Wassersucht", concept="Unbekannt")
    [focused] = refused.texts("//*[@autofocus]/..")
    assert "No concept has the id or name “Unbekannt”" in focused
    assert refused.reload().address == "/terminology/"

    local_terms.add_term(None, "D004487", "de", "Wassersucht", LocalTerm.Origin.MINED)
    page = refused.submit("Add synonym", concept="Ödem").submit("Block term", text="Ödem")
    term = LocalTerm.objects.get(text="Wassersucht", origin="local", user=page.client.user)
    question = page.follow("Remove Wassersucht")
    question.reload().submit("Remove").follow("Remove Ödem").submit("Remove")
    assert not (LocalTerm.objects.exists() or BlockedTerm.objects.exists())

    local_terms.add_term(None, "D004487", "de", "Wassersucht")
    assert "no longer on the list" in question.submit("Remove").text
    local_terms.remove(None, term)
    assert LocalTerm.objects.count() == AuditEntry.objects.filter(action="remove term").count() == 1


def test_only_admins_see_or_change_the_terminology(sign_in):
    pages = ["terminology", "terminology-upload", "synonym-add", "block-add"]
    urls = [reverse(name) for name in pages] + [
        *(reverse(n, args=[1]) for n in ("release-roll-back", "synonym-remove", "block-remove")),
        *(f"/api/v1/{name}/" for name in ("releases", "local-terms", "blocked-terms")),
    ]
    curator = sign_in("curator")
    for url in urls:
        assert curator.get(url).status_code == curator.post(url).status_code == 403
        assert Client().post(url).status_code in (302, 401, 403)


def test_concepts_are_offered_while_a_name_is_typed(imported, sign_in):
    options = sign_in("curator").get(reverse("concept-options"), {"concept": "öd"})
    assert 'value="D004487"' in options.text
