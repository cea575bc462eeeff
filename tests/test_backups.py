"""Backups that meet other work: an import, a running portal, or the remains of a killed one."""

import json
import shutil

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.utils import timezone
from filelock import FileLock

from corpus.models import Corpus, Document
from corpus.services import imports
from jobs import queue
from jobs.models import Job, Worker
from jobs.running import Run, execute
from muchmore_site.home import RUNNING
from muchmore_site.operations import backups
from muchmore_site.operations.databases import copy_rows, sqlite_file
from tests.browsing import visit

FIVE = "\n".join(json.dumps({"id": n, "lang": "en", "text": f"Asthma {n}"}) for n in range(5))


@pytest.fixture
def backup(home, tmp_path):
    User.objects.create_user("anna")
    backups.back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_restore_refuses_while_a_portal_or_a_worker_runs(home, cli, backup):
    User.objects.create_user("later")
    with (
        FileLock(home / RUNNING / "serve-12.lock"),
        pytest.raises(CommandError, match=r"running: serve \(PID 12\)"),
    ):
        cli("restore", backup, "--replace")
    Worker.objects.create(name="elsewhere:7", seen_at=timezone.now())
    with pytest.raises(CommandError, match=r"running: worker \(elsewhere:7\)"):
        cli("restore", backup, "--replace")
    assert User.objects.count() == 2


def test_restore_leaves_no_byte_of_what_it_replaces(home, backup):
    User.objects.create_user("Quuxmeier")
    backups.restore(backup, replace=True)
    assert User.objects.get().username == "anna"
    assert not [f for f in home.rglob("*") if f.is_file() and b"Quuxmeier" in f.read_bytes()]


def test_a_copied_database_gives_no_new_corpus_the_id_of_a_deleted_one(home, empty_home, tmp_path):
    deleted = Corpus.objects.create(name="gone").pk
    Corpus.objects.all().delete()
    with sqlite_file(shutil.copy(empty_home / backups.DATABASE, tmp_path)) as copy:
        copy_rows("default", copy)
        assert Corpus.objects.using(copy).create(name="new").pk > deleted


def test_a_killed_backups_copies_are_removed_but_not_a_running_ones(home):
    copies = [home / name / backups.DATABASE for name in (backups.SCRATCH, "tmpab12cd34")]
    copies.append(home / "nightly.zip.part")
    foreign = home / "tmp_exports" / "notes.txt"
    for file in (*copies, foreign):
        file.parent.mkdir(exist_ok=True)
        file.write_text("Quuxmeier")
    with FileLock(home / backups.LOCK):
        backups.remove_leftovers()
    assert all(file.exists() for file in copies)
    backups.remove_leftovers()
    assert [file for file in (*copies, foreign) if file.exists()] == [foreign]


@pytest.fixture
def backup_amid_import(home, tmp_path, monkeypatch):
    """Runs an import of five documents, and takes a backup after its first batch of two."""
    monkeypatch.setattr(imports, "BATCH_DOCUMENTS", 2)
    file, progress, warnings = tmp_path / "backup.zip", Run.progress, []

    def back_up_once(run, *position):
        if Document.objects.exists() and not file.exists():
            warnings.extend(backups.back_up(file))
        progress(run, *position)

    def run_import(queued):
        with monkeypatch.context() as patch:
            patch.setattr(Run, "progress", back_up_once)
            execute(queued.pk)
        assert Document.objects.count() == 5
        assert warnings == [
            "The corpus notes is incomplete in this backup: its import had not finished."
        ]
        return backups.restore(file, replace=True)

    return run_import


def test_an_upload_that_a_backup_cut_is_incomplete_until_its_job_has_gone_on(
    backup_amid_import, sign_in
):
    admin = sign_in("admin")
    files = {"name": "notes", "files": SimpleUploadedFile("notes.jsonl", FIVE.encode())}
    queued = Job.objects.get(pk=admin.post("/api/v1/corpora/", files).json()["id"])
    incomplete, waiting = backup_amid_import(queued)
    assert ("notes is incomplete" in incomplete, "goes on" in waiting) == (True, True)
    assert Document.objects.count() == 2
    assert "Incomplete" in visit(admin, "/corpora/").text
    execute(queued.pk)
    assert Document.objects.count() == 5
    assert "Incomplete" not in visit(admin, "/corpora/").text


def test_a_commands_import_that_a_backup_cut_says_what_is_live_and_can_be_taken_out(
    backup_amid_import, sign_in, tmp_path
):
    admin = sign_in("admin")
    (tmp_path / "notes.jsonl").write_text(FIVE)
    arguments = {"name": "notes", "paths": [str(tmp_path / "notes.jsonl")]}
    queued = queue.enqueue_here("import_corpus", "Import", arguments)
    [incomplete] = backup_amid_import(queued)
    assert "notes is incomplete" in incomplete
    cancelled = visit(admin, queued.get_absolute_url())
    assert "2 documents of this import are live" in cancelled.text
    cancelled.follow("See the result").submit("Take")
    execute(Job.objects.get(kind="take_out_import").pk)
    assert not Document.objects.exists()
