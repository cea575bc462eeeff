"""An import does what was agreed, to the corpus that it was agreed for."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from accounts.models import AuditEntry
from corpus.models import Corpus, Document, Receipt
from corpus.services import corpora
from jobs import command, queue
from jobs.models import Job
from jobs.running import execute
from tests.browsing import visit

OPEN = "id,title\nopen,Gout of the toe\n"
SECRET = "id,title\nsecret,Letter on Mr Quuxmeier\n"


def actions():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


@pytest.fixture
def quick_cli(cli, monkeypatch):
    """Commands that run their job, and not the refresh after it."""

    def run_job(self, kind, title, **arguments):
        execute((job := queue.enqueue_here(kind, title, arguments)).pk)
        job.refresh_from_db()
        assert job.state == "done", job.error
        return job.result

    monkeypatch.setattr(command.Command, "run_job", run_job)
    return cli


def test_a_retry_leaves_a_later_corpus_of_its_name_alone(importer):
    old = importer.start(OPEN, public=True).submit("Cancel")
    importer.load(SECRET)
    assert "was created after this import" in importer.run(old.submit("Try again")).text
    assert (Corpus.objects.get().public, list(importer.texts())) == (False, ["secret"])

    old = importer.start(OPEN).submit("Cancel")
    Corpus.objects.all().delete()
    importer.load(SECRET)
    assert "ward was deleted" in importer.run(old.submit("Try again")).text
    assert list(importer.texts()) == ["secret"]


def test_the_latest_act_decides_who_may_read(importer):
    importer.load(SECRET)
    preview = importer.preview(OPEN, public=True)
    assert "The import makes all its documents public" in preview.text
    waiting = preview.submit("Import")
    assert Corpus.objects.get().public
    assert "made corpus public" in actions()
    visit(importer.client, "/corpora/").submit("Make private")
    corpora.rename(None, Corpus.objects.get(), "renamed")
    assert "1 new" in importer.run(waiting).text
    assert list(Corpus.objects.values_list("name", "public")) == [("renamed", False)]

    waiting = importer.start("id,title\nlater,Another letter\n", name="renamed")
    corpora.set_public(None, Corpus.objects.get(), True)
    assert "meant for a private corpus" in importer.run(waiting).text
    assert "later" not in importer.texts()


def test_an_older_preview_is_refused_and_then_does_not_publish(importer):
    preview = importer.preview(OPEN, public=True)
    first, second = importer.start(SECRET), importer.start("id,title\nmore,Another letter\n")
    assert ["1 new" in importer.run(job).text for job in (first, second)] == [True, True]
    refused = preview.submit("Import")
    assert "Corpus was “–” and is now “ward" in refused.text
    assert "It stays private" in refused.text
    assert Document.objects.count() == 2
    importer.run(refused.submit("Import"))
    assert (Corpus.objects.get().public, Document.objects.count()) == (False, 3)
    assert "only by case" in importer.preview(OPEN, name="WARD").text


def test_no_way_in_adds_to_a_public_corpus_unasked(quick_cli, importer, tmp_path):
    (file := tmp_path / "a.csv").write_text(SECRET)
    (tmp_path / "bundle.toml").write_text('[corpora]\nspringer = { files = ["a.csv"] }')
    Corpus.objects.create(name="springer", public=True)
    for arguments in (
        ("import_corpus", "springer", file),
        ("load", tmp_path),
        ("download", "springer"),
    ):
        with pytest.raises(CommandError, match="springer is public"):
            quick_cli(*arguments)
    sent = {"name": "springer", "files": SimpleUploadedFile("a.csv", SECRET.encode())}
    assert "springer is public" in importer.client.post("/api/v1/corpora/", sent).json()["detail"]
    page = visit(importer.client, "/corpora/").follow("Get open data")
    assert "springer is public" in page.submit("Download and import", sources="springer").text
    assert not Job.objects.exists()


def test_commands_change_access_only_when_asked(quick_cli, tmp_path):
    (file := tmp_path / "a.csv").write_text(SECRET)
    quick_cli("import_corpus", "ward", file, "--learn-while-private")
    assert Corpus.objects.teaching().get().public is False
    assert "allowed learning from private corpus" in actions()
    with pytest.raises(CommandError, match="missing"):
        quick_cli("import_corpus", "ward", tmp_path / "missing.csv", "--public")
    (tmp_path / "bundle.toml").write_text('[corpora]\nward = { files = ["a.csv"], public = true }')
    quick_cli("load", tmp_path)
    corpus, result = Corpus.objects.get(), Job.objects.get(kind="load").result
    assert (corpus.public, result["corpora"]) == (False, [corpus.pk])
    assert "keeps its own setting" in result["warnings"][0]
    quick_cli("import_corpus", "ward", file, "--public")
    assert Corpus.objects.get().public
    assert "made corpus public" in actions()


def test_jobs_that_name_their_corpus_only_by_name_are_bound_and_safe(home, tmp_path):
    (file := tmp_path / "a.csv").write_text(OPEN)

    def stored(name, state="cancelled", kind="import_corpus", **more):
        arguments = {"name": name, "paths": [str(file)], "public": True, "searchable": None}
        return Job.objects.create(kind=kind, state=state, arguments=arguments | more)

    too_early, of_deleted = stored("ward"), stored("gone")
    ward = Corpus.objects.create(name="ward")
    done, halted = stored("ward", "done", columns={"year": ""}), stored("ward")
    stored("gone", "done", "delete_corpus")
    Job.objects.update(finished_at=timezone.now())
    Receipt.objects.create(corpus=ward, revision=0, job_number=halted.pk, report={})
    migration = import_module("corpus.migrations.0004_imports_by_identity")
    migration.bind(apps, SimpleNamespace(connection=connection))
    done.refresh_from_db()
    assert (done.arguments["corpus"], ward.incomplete) == (ward.pk, True)

    for job in (too_early, of_deleted, halted):
        Job.objects.filter(pk=job.pk).update(state="queued")
        execute(job.pk)
        job.refresh_from_db()
    assert [job.state for job in (too_early, of_deleted, halted)] == ["failed", "failed", "done"]
    ward = Corpus.objects.get()
    assert (ward.public, ward.incomplete, ward.columns) == (False, False, {"year": ""})


def test_a_bundles_training_corpora_teach_unless_it_says_otherwise(quick_cli, tmp_path):
    (tmp_path / "a.csv").write_text(OPEN)
    keys = {
        "pairs": "searchable = false",
        "stated": "searchable = false, public = false",
        "refused": "searchable = false, learn_while_private = false",
        "letters": "searchable = true",
        "allowed": "learn_while_private = true",
    }
    lines = [f'{name} = {{ files = ["a.csv"], {key} }}' for name, key in keys.items()]
    (tmp_path / "bundle.toml").write_text("\n".join(["[corpora]", *lines]))
    quick_cli("load", tmp_path)
    assert [corpus.name for corpus in Corpus.objects.teaching()] == ["allowed", "pairs"]
    assert "words of them: allowed, pairs." in Job.objects.get(kind="load").result["summary"]
    assert actions() == ["allowed learning from private corpus"] * 2

    Corpus.objects.update(learn_while_private=False)
    Corpus.objects.create(name="uploaded", searchable=False)
    for name in ("stated", "refused"):
        Job.objects.create(kind="import_corpus", state="done", arguments={"name": name})
    migration = import_module("corpus.migrations.0005_training_corpora")
    migration.allow_learning(apps, SimpleNamespace(connection=connection))
    assert [corpus.name for corpus in Corpus.objects.teaching()] == ["pairs"]
    assert len(actions()) == 3
