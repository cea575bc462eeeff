"""Backups that meet other work: an import, a running portal, or the remains of a killed one."""

import shutil

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.utils import timezone
from filelock import FileLock

from corpus.models import Corpus
from jobs.models import Worker
from muchmore_site import backups
from muchmore_site.databases import copy_rows, sqlite_file
from muchmore_site.home import RUNNING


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
