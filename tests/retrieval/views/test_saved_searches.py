"""Saving searches and seeing what is new."""

from django.contrib.auth.models import Group, User
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from corpus.models import Corpus, Document
from jobs.queue import request_refresh
from retrieval.models import SavedSearch
from tests.browsing import visit
from tests.retrieval.views.test_search import records, search, titles


def change(name, /, **fields):
    Corpus.objects.filter(name=name).update(**fields)


SAVED = "/api/v1/saved-searches/"


def test_a_visitor_signs_in_saves_and_deletes_a_search(terms, add):
    add(a={"title": "Fieber", "year": 2001}, b={"title": "Hohes Fieber", "year": 2020})
    User.objects.create_user("clinician", password="a long password")
    form = search("fever").follow("2020 1").follow("Sign in to save this search")
    page = form.submit("Sign in", username="clinician", password="a long password")
    assert titles(page) == ["Hohes Fieber"]
    page = page.submit("Save this search")
    assert "The search is saved" in page.text
    saved = page.follow("In your saved searches")
    assert "fever 2020 · Last seen" in saved.text
    assert titles(saved.follow("fever")) == ["Hohes Fieber"]
    assert "You have no saved searches" in saved.submit("Delete").text


def test_a_document_is_new_when_its_owner_can_first_find_it(terms, add, sign_in, work):
    for name in ("published", "granted", "training"):
        add(name, public=False, **{name: {"title": f"Fieber {name}"}})
    change("training", public=True, searchable=False)
    add(old="Fieber")
    client = sign_in("clinician")
    saved = search("fever", client).submit("Save this search").follow("In your saved searches")
    assert "Nothing new" in saved.text

    def news():
        request_refresh()
        work()
        page = saved.reload().submit("Show 1 new match")
        assert "Nothing new" in saved.reload().text
        assert len(records(page.follow("CSV"))) == 1
        return titles(page)

    change("published", public=True)
    assert news() == ["Fieber published"]
    change("published", public=False)
    Corpus.objects.get(name="granted").groups.add(Group.objects.get(name="clinician"))
    assert news() == ["Fieber granted"]
    change("published", public=True)
    change("training", searchable=True)
    assert news() == ["Fieber training"]


def test_a_corpus_filter_follows_the_corpus_and_not_its_name(terms, add, sign_in):
    add("ward", a={"title": "Fieber"})
    add("other", b={"title": "Hohes Fieber"})
    client = sign_in("clinician")
    page = search("fever", client).follow("ward 1").submit("Save this search")
    saved = page.follow("In your saved searches")
    change("ward", name="clinic")
    change("other", name="ward")
    assert "Save this search" in page.reload().text
    page = saved.reload().follow("fever")
    assert titles(page) == ["Fieber"]
    assert "In your saved searches" in page.text

    change("clinic", name="confidential", public=False)
    assert "confidential" not in saved.reload().text + client.get("/api/v1/saved-searches/").text
    Corpus.objects.filter(name="confidential").delete()
    change("ward", name="clinic")
    saved = saved.reload()
    assert "A corpus of this search was deleted" in saved.text
    assert not saved.texts("//main//h2/a")
    [listed] = client.get("/api/v1/saved-searches/").json()
    assert (listed["url"], listed["parameters"], listed["new_count"]) == (None, None, None)
    assert client.post(f"/api/v1/saved-searches/{listed['id']}/seen/").status_code == 400


def test_searches_that_were_saved_by_corpus_name_keep_their_meaning(terms, add, sign_in):
    add("private", public=False, hidden={"title": "Fieber, later"})
    add("ward (a)", old={"title": "Fieber, seen"}, new={"title": "Fieber, new"})
    client, last = sign_in("clinician"), Document.objects.get(external_id="old").pk
    first = [("retrieval", "0002_index_per_corpus")]
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes("retrieval")
    old = executor.migrate(first).apps.get_model("retrieval", "SavedSearch")
    for stored in ("q=Fieber&corpus=gone", "q=fever&corpus=ward+%28a%29&language=de", "q=Fieber"):
        old.objects.create(user_id=client.user.pk, parameters=stored, seen=last, seen_before=last)
    seen_at = list(old.objects.values_list("seen_at"))
    MigrationExecutor(connection).migrate(latest)

    assert list(SavedSearch.objects.values_list("seen_at")) == seen_at
    change("private", public=True)
    change("ward (a)", name="gone")
    listed = client.get("/api/v1/saved-searches/").json()
    assert [(each["parameters"], each["new_count"]) for each in listed] == [
        ("q=Fieber", 2),
        ("q=fever&corpus=gone&language=de", 1),
        (None, None),
    ]
    assert titles(visit(client, "/saved/").submit("Show 1 new match")) == ["Fieber, new"]


def test_a_saved_search_shows_what_is_new_since_it_was_seen(terms, add, sign_in):
    add(old="Fieber", changed="Fieber")
    client = sign_in("clinician")
    for _ in range(2):
        client.post("/saved/", {"parameters": "q=fever&language=de"})
    assert "In your saved searches" in client.get("/?language=de&q=fever").text
    assert "Nothing new" in client.get("/saved/").text

    add(new="Fieber", changed="Hohes Fieber", unrelated="Ohr")
    add("english", "en", filtered="Fever")
    add("secret", public=False, hidden="Fieber")
    [saved] = client.get(SAVED).json()
    assert saved["new_count"] == 1
    assert "Show 1 new match" in client.get("/saved/").text
    for _ in range(2):
        assert "1 full match" in client.post(f"/saved/{saved['id']}/new/", follow=True).text
    assert client.get(SAVED).json()[0]["new_count"] == 0

    add(newer="Fieber")
    seen = client.post(f"{SAVED}{saved['id']}/seen/").json()
    listed = client.get(f"/api/v1/search/?{seen['parameters']}").json()["results"]
    assert [hit["id"] for hit in listed] == ["newer"]


def test_saved_searches_are_their_owners_alone(terms, add, sign_in):
    add(a="Fieber")
    owner, other = sign_in("clinician"), sign_in("admin")
    id = owner.post(SAVED, {"q": "Fieber", "year": ["2020"]}, "application/json").json()["id"]
    assert other.get(SAVED).json() == []
    assert other.delete(f"{SAVED}{id}/").status_code == 404
    assert other.post(f"/saved/{id}/delete/").status_code == 404
    for client in (other, Client()):
        assert client.get("/", {"q": "Fieber", "new": id}).status_code == 400
    assert Client().post(SAVED, {"q": "Fieber"}).status_code == 403
    assert Client().get("/saved/").status_code == 302
    assert owner.post(SAVED, {"q": "Fieber", "corpus": "unknown"}).status_code == 400
    assert owner.delete(f"{SAVED}{id}/").status_code == 204
    assert "You have no saved searches" in owner.get("/saved/").text
