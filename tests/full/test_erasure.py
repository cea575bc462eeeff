"""Deleted means gone from the home's files."""

import sqlite3
from contextlib import closing
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from corpus.models import Corpus, Erasure
from jobs import queue
from jobs.models import Job, State
from jobs.running import execute
from muchmore_site.operations import doctor, erasure
from retrieval.core.ranking.models import LATENT_MODELS
from retrieval.services.searches import Search
from tests.browsing import visit
from tests.privacy.searching_bytes import files_holding
from tests.privacy.ward import build_latent_models, import_rows, letters


def test_deleted_documents_leave_every_file_while_their_corpus_stays(
    portal, cli, tmp_path, sign_in, work, as_large_home
):
    ward = import_rows(cli, tmp_path, "ward", letters(), "--public")
    build_latent_models(LATENT_MODELS[:1])
    as_large_home()
    for left in ("artefacts/senses/half", "artefacts/alignment-7/half", "tmp12345678"):
        (portal / left).mkdir(parents=True)
        (portal / left / "muchmore.sqlite3").write_text("Quuxmeier")
    stopped = Job.objects.create(kind="refresh", state=State.CANCELLED)
    Job.objects.create(
        kind="observe_batch", parent=stopped, state=State.DONE, result={"clues": ["quuxmei"]}
    )
    holding = " ".join(files_holding(portal, "uuxmei"))
    assert "terms.json" in holding and "clues.marisa" in holding

    admin = sign_in("admin")
    for document in ward.documents.filter(external_id__startswith="Q"):
        visit(admin, f"/corpus-documents/{document.pk}/delete/").submit("Delete the document")
    work()
    assert files_holding(portal, "uuxmei") == []
    assert not Erasure.objects.exists()
    for model in ("default", LATENT_MODELS[0]):
        assert len(Search("Blorfmann", [ward], "en", model).ranking(10)) == 3


def test_erasing_outlasts_a_running_job_and_a_reader(home, work, monkeypatch):
    monkeypatch.setattr(erasure, "CHECKPOINT_SECONDS", 0)
    mining = queue.claim(queue.enqueue("mine", "Mine", lang="de").pk)
    Erasure.objects.create(corpus_id=1)
    queue.request_refresh()
    work()
    assert [finding.fault for finding in doctor.examine()] == [
        "Deleted documents are not yet wiped from the home's files."
    ]
    # As a job ends that asks for no refresh of its own.
    Job.objects.filter(pk=mining.pk).update(state=State.DONE)
    assert execute(queue.startable().get().pk)

    Corpus.objects.create(name="Quuxmeier")
    with closing(sqlite3.connect(home / "muchmore.sqlite3")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM corpus_corpus").fetchall()
        Corpus.objects.all().delete()
        assert execute(queue.startable().get().pk)
        assert Erasure.objects.exists()
    work()
    assert not Erasure.objects.exists()
    assert files_holding(home, "uuxmei") == []


def test_an_upgrade_wipes_what_earlier_deletions_left(home, work):
    def ended(kind, name, **fields):
        done = {"state": State.DONE, "attempt": 1, "finished_at": timezone.now()}
        return Job.objects.create(kind=kind, arguments={"name": name}, **done, **fields)

    connection.cursor().execute("PRAGMA secure_delete = OFF")
    ended("import_corpus", "ward", result={"warnings": ["Skipped Quuxmeier"]})
    ended("import_corpus", "long", result={"warnings": ["Blorfmann " * 5000]}).delete()
    ended("delete_corpus", "ward")
    later = ended("import_corpus", "ward", result={"warnings": ["Skipped a row"]})
    connection.close()
    assert files_holding(home, "lorfman") == ["muchmore.sqlite3"]
    migration = import_module("muchmore_site.migrations.0001_erase_earlier_deletions")
    migration.erase_earlier_deletions(apps, SimpleNamespace(connection=connection))
    queue.request_refresh()
    work()
    assert files_holding(home, "uuxmei", "lorfman") == []
    assert Job.objects.get(pk=later.pk).result == later.result
