import pytest
from django.test import Client

from accounts.models import AccessGroup, AuditEntry
from accounts.services import users
from corpus.models import Corpus, Document
from tests.browsing import visit

API = "/api/v1/corpora/"


@pytest.fixture
def admin(sign_in):
    add_document(Corpus.objects.create(name="Ärzte"), "1")
    return sign_in("admin")


def actions():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def add_document(corpus, id):
    Document.objects.create(corpus=corpus, external_id=id, texts=[["de", "Gicht", ""]])


def test_the_settings_page_renames_and_switches_and_audits_only_changes(admin):
    page = visit(admin, "/corpora/").follow("Settings")
    page = page.submit("Save", name="Station 3", training_only=True, learn_while_private=True)
    assert "Station 3 Private Learned from" in page.text
    assert "for training, not searched" in page.text
    page = page.follow("Settings").submit("Save").follow("Settings")
    assert "for training" not in page.submit("Save", training_only=False).text
    assert actions() == [
        "renamed corpus",
        "kept corpus for training only",
        "allowed learning from private corpus",
        "made corpus searchable",
    ]


@pytest.mark.parametrize("name", ["ÄRZTE", "Ärzte", "a/b"])
def test_a_refused_name_changes_no_other_setting(admin, name):
    other = Corpus.objects.create(name="other")
    page = visit(admin, "/corpora/").follow("Settings", near="other")
    assert page.submit("Save", name=name, training_only=True).status == 400
    change = {"name": name, "public": True}
    assert admin.patch(f"{API}other/", change, "application/json").status_code == 400
    other.refresh_from_db()
    assert (other.name, other.searchable, other.public, actions()) == ("other", True, False, [])


def test_making_a_corpus_private_ends_an_earlier_permission_to_learn(admin):
    page = visit(admin, "/corpora/").follow("Settings").submit("Save", learn_while_private=True)
    page = page.follow("Make public").submit("Make public")
    assert Client().get(API).json()["count"] == 1
    assert "is now private" in page.submit("Make private").text
    assert not Corpus.objects.teaching().exists()


def test_publishing_is_refused_if_documents_came_after_the_question(admin):
    question = visit(admin, "/corpora/").follow("Make public")
    assert "It holds 1 document." in question.text
    add_document(Corpus.objects.get(), "confidential")
    again = question.submit("Make public")
    assert "Documents was “1” and is now “2”" in again.text
    assert not Corpus.objects.get().public
    assert "is now public" in again.submit("Make public").text


@pytest.mark.parametrize(
    ("link", "button"),
    [("Make public", "Make public"), ("Settings", "Save"), ("Delete", "Delete the corpus")],
)
def test_an_old_page_never_reaches_a_new_corpus_of_the_same_name(admin, link, button):
    page = visit(admin, "/corpora/").follow(link)
    Corpus.objects.all().delete()
    add_document(Corpus.objects.create(name="Ärzte", searchable=False), "1")
    assert "has been deleted since you opened the page" in page.submit(button).text
    assert Corpus.objects.filter(public=False, searchable=False).exists()


def test_make_private_follows_a_renamed_corpus(admin):
    Corpus.objects.update(public=True)
    page = visit(admin, "/corpora/")
    Corpus.objects.update(name="renamed")
    assert "renamed is now private" in page.submit("Make private").text


def test_old_forms_do_not_bring_back_a_grant_or_a_permission_to_learn(admin):
    corpus = Corpus.objects.get()
    group = users.save_group(admin.user, AccessGroup(), "Surgeons")
    page = visit(admin, "/corpora/").follow("Access").submit("Save", groups=[group.pk])
    page = page.follow("Settings").submit("Save", learn_while_private=True)
    assert "Groups: Surgeons" in page.text
    grants, settings = page.follow("Access"), page.follow("Settings")
    page.follow("Access").submit("Save", groups=[])
    page.follow("Settings").submit("Save", learn_while_private=False)
    assert "Groups was “Surgeons” and is now “–”" in grants.submit("Save").text
    assert "was “yes” and is now “no”" in settings.submit("Save").text
    assert not corpus.groups.exists()
    assert not Corpus.objects.teaching().exists()
