import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import AccessGroup, AuditEntry
from accounts.services import users
from corpus.core import limits
from corpus.models import Corpus, Document
from jobs.running import execute

API = "/api/v1/corpora/"
ROWS = b"id,lang,text\n1,de,Gicht\n2,de,\n"


@pytest.fixture
def admin(sign_in):
    client = sign_in("admin")
    response = client.post(API, upload())
    assert response.status_code == 202
    execute(response.json()["id"])
    return client


def upload(name="ward 3.1", **fields):
    return {"name": name, "files": SimpleUploadedFile("a.csv", ROWS), **fields}


def test_a_corpus_is_private_until_granted_or_made_public(admin, sign_in):
    curator = sign_in("curator")
    for client in (Client(), curator):
        assert client.get(API).json()["count"] == 0
        assert client.get(f"{API}ward 3.1/").status_code == 404
    Corpus.objects.get().groups.set(curator.user.groups.all())
    assert curator.get(API).json()["count"] == 1
    admin.patch(f"{API}ward 3.1/", {"public": True}, "application/json")
    assert Client().get(f"{API}ward 3.1/").json()["documents"] == 1
    assert AuditEntry.objects.filter(action="made corpus public").exists()


def test_only_admins_write(admin, sign_in):
    curator = sign_in("curator")
    for url in (API, "/corpora/", "/corpora/ward 3.1/access/", "/corpora/ward 3.1/delete/"):
        assert curator.post(url, upload()).status_code == 403
    assert curator.delete(f"{API}ward 3.1/").status_code == 403


def test_deleting_asks_first_and_then_removes_the_documents(admin, home):
    admin.post(f"/jobs/{admin.post(API, upload()).json()['id']}/cancel/")
    assert "cannot be undone" in admin.get("/corpora/ward 3.1/delete/").text
    execute(admin.delete(f"{API}ward 3.1/").json()["id"])
    assert not Corpus.objects.exists()
    assert not Document.objects.exists()
    assert not list(home.glob("uploads/*/*"))


def test_the_list_names_granted_groups_and_publishing_asks_first(admin):
    Corpus.objects.get().groups.add(users.save_group(admin.user, AccessGroup(), "Surgeons"))
    assert "Groups: Surgeons" in admin.get("/corpora/").text
    assert "Make ward 3.1 public?" in admin.get("/corpora/ward 3.1/access/").text
    assert not Corpus.objects.get().public


def test_the_form_never_publishes_an_unticked_upload(admin):
    admin.post("/corpora/ward 3.1/access/", {"access": "public"})
    assert "ward 3.1 is public" in admin.post("/corpora/", upload()).text
    assert admin.post("/corpora/", upload(public="on")).url.startswith("/corpus-uploads/")


def test_bad_uploads_are_refused_at_once(admin, monkeypatch):
    assert admin.post(API, upload("a/b")).status_code == 400
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 5)
    assert "over the limit" in admin.post(API, upload()).json()["detail"]
