"""Backup, restore and the doctor."""

import shutil
import threading

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection, transaction

from accounts.models import AuditEntry
from jobs import artefacts, queue
from jobs.files import storage, uploads
from jobs.models import Artefact
from tests.conftest import using_home
from wsd.models import Annotation

QUERY = "/api/v1/search/?q=Herzinsuffizienz"


def stored():
    names = ["corpus.Corpus", "corpus.Document", "terminology.Release", "auth.User"]
    return [list(apps.get_model(name).objects.order_by("pk").values()) for name in names]


def test_a_backup_of_a_live_home_restores_whole(
    portal, empty_home, cli, client, sign_in, work, tmp_path, django_db_blocker
):
    sign_in("curator")
    names = uploads.store([SimpleUploadedFile("a.jsonl", b'{"id": "1", "text": "Asthma"}')])
    before, found = stored(), client.get(QUERY).json()
    queue.enqueue("import_corpus", "Import", name="later", uploads=names, public=True)
    done = threading.Event()

    def write_in_pairs():
        while not done.wait(0.002):
            with transaction.atomic():
                AuditEntry.objects.create(action="pair")
                AuditEntry.objects.create(action="pair")
        connection.close()

    writer = threading.Thread(target=write_in_pairs)
    writer.start()
    try:
        cli("backup", tmp_path / "backup.zip")
    finally:
        done.set()
        writer.join()
    with using_home(shutil.copytree(empty_home, tmp_path / "new"), django_db_blocker):
        with pytest.raises(CommandError, match="holds nothing"):
            cli("backup", tmp_path / "empty.zip")
        (stray,) = uploads.paths(uploads.store([SimpleUploadedFile("old.txt", b"Private")]))
        cli("restore", tmp_path / "backup.zip")
        assert not stray.exists()
        assert stored() == before
        assert client.get(QUERY).json() == found
        assert AuditEntry.objects.filter(action="pair").count() % 2 == 0
        work()
        assert client.get("/api/v1/search/?q=asthma&corpus=later").json()["count"] == 1


def test_restore_spares_a_home_in_use_and_refuses_a_damaged_file(portal, cli, tmp_path):
    before, file = stored(), tmp_path / "backup.zip"
    cli("backup", file)
    with pytest.raises(CommandError, match="exists already"):
        cli("backup", file)
    with pytest.raises(CommandError, match="--replace"):
        cli("restore", file)
    file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(CommandError, match="damaged or no backup"):
        cli("restore", file, "--replace")
    assert stored() == before


def test_the_doctor_finds_and_repairs_what_sizes_do_not_show(portal, cli, client):
    found = client.get(QUERY).json()
    assert "agree" in cli("doctor", "--check")
    file = artefacts.folder_of(Artefact.objects.get(name="coindexing")) / "frequencies.npy"
    file.write_bytes(file.read_bytes()[:-4] + b"\xff" * 4)
    Annotation.objects.first().delete()
    with pytest.raises(CommandError, match=r"coindexing is damaged.*annotation: 1.*disagree: 1"):
        cli("doctor", "--check")
    assert cli("doctor").endswith("agree.\n")
    assert client.get(QUERY).json() == found


def test_another_machine_fetches_uploads_and_artefacts_from_a_shared_storage(home, settings):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "shared": memory}
    names = uploads.store([SimpleUploadedFile("a.txt", b"upload")])
    for stamp in "abc":
        artefacts.ensure("thing", stamp, lambda folder: (folder / "file").write_text("built"))
    assert len(storage._shared().listdir("artefacts/thing")[0]) == 2
    for folder in ("uploads", "artefacts"):
        shutil.rmtree(home / folder)
    assert artefacts.load("thing", lambda folder: (folder / "file").read_text()) == "built"
    assert uploads.paths(names)[0].read_bytes() == b"upload"
    uploads.discard(names)
    assert not uploads.paths(names)[0].exists()
