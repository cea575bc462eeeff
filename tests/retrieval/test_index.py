import shutil

import pytest
from django.test import Client

from corpus.models import Document
from jobs.queue import enqueue, request_refresh
from retrieval import index
from retrieval.core.index.tantivy_engine import TantivyEngine
from retrieval.core.index.tree import Everything
from retrieval.models import Index
from tests.retrieval.conftest import ask, found, marked
from wsd import annotations


def test_search_follows_change_deletion_and_new_import(terms, add, work):
    add(a="Fieber am Morgen", b="Anderes")
    assert found("Fieber") == ["a"]
    add(a="Am Abend kam der Husten")
    assert found("Fieber") == []
    assert marked(ask("Husten")["results"][0]) == ["Husten"]
    enqueue("delete_corpus", "Delete", name="papers")
    work()
    assert index.current_searcher().count(Everything()) == 0
    add(a="Fieber am Morgen")
    assert (found("Fieber"), found("Husten")) == (["a"], [])


def test_only_changed_documents_are_written(terms, add, work, monkeypatch, as_large_home):
    add(a="Fieber", b="Husten")
    as_large_home()
    written = []
    write = TantivyEngine.write

    def noting(self, entries, removed=()):
        written.append(list(entries))
        write(self, written[-1], removed)

    monkeypatch.setattr(TantivyEngine, "write", noting)
    request_refresh()
    work()
    assert written == []
    add(a="Fieber", b="Schnupfen")
    assert [[e.number for e in batch] for batch in written] == [
        [Document.objects.get(external_id="b").pk]
    ]


def test_dying_after_the_index_was_written_is_harmless(terms, add, work, monkeypatch):
    add(a="Fieber")
    write = TantivyEngine.write

    def dying(self, entries, removed=()):
        write(self, entries, removed)
        raise OSError("died")

    with monkeypatch.context() as patch:
        patch.setattr(TantivyEngine, "write", dying)
        with pytest.raises(AssertionError, match="died"):
            add(a="Husten", b="Husten")
    Document.objects.filter(external_id="b").delete()
    add(a="Fieber")
    assert found("Fieber") == ["a"]
    assert ask("Husten")["count"] == 0


@pytest.mark.parametrize("damage", ["*.pos", "cut", "all"])
def test_a_damaged_index_is_noticed_and_rebuilt(terms, home, add, work, damage):
    add(a="Hohes Fieber")
    assert found("Fieber") == ["a"]
    if damage == "all":
        shutil.rmtree(home / "index")
    elif damage == "cut":
        next(home.glob("index/*/*.idx")).write_bytes(b"")
    else:
        next(home.glob(f"index/*/{damage}")).unlink()
    page = Client().get("/", {"q": "Fieber"})
    assert page.status_code == 503
    assert "index is being built" in page.text
    assert Client().get("/api/v1/search/", {"q": "Fieber"}).status_code == 503
    assert not index.is_ready()
    work()
    assert found('"hohes Fieber"') == ["a"]
    assert len(list(home.glob("index/*"))) == 1


def test_an_empty_index_is_ready(home, work):
    request_refresh()
    work()
    assert index.is_ready()
    assert ask("Fieber")["count"] == 0


def test_the_old_index_answers_while_a_new_layout_is_built(terms, home, add, work, monkeypatch):
    add(a="Fieber")
    [old] = home.glob("index/*")
    monkeypatch.setattr(index, "LAYOUT", index.LAYOUT + 1)
    write, meanwhile = TantivyEngine.write, []

    def watched(self, entries, removed=()):
        write(self, entries, removed)
        meanwhile.append((self.folder == old, index.is_ready(), found("Fieber")))

    monkeypatch.setattr(TantivyEngine, "write", watched)
    assert found("Fieber") == ["a"]
    add(b="Fieber")
    assert meanwhile
    assert all(seen == (False, True, ["a"]) for seen in meanwhile)
    assert sorted(found("Fieber")) == ["a", "b"]
    assert not old.exists()


def test_an_index_that_corpora_shared_is_replaced_before_annotation_begins(
    terms, home, add, work, monkeypatch
):
    add(a="Fieber")
    Index.objects.update(layout=3, corpus_id=0)
    [shared] = home.glob("index/*")
    assert not index.is_ready()
    stale_batches, meanwhile = annotations.stale_batches, []

    def watched():
        meanwhile.append(found("Fieber"))
        return stale_batches()

    monkeypatch.setattr(annotations, "stale_batches", watched)
    work()
    assert meanwhile == [["a"]]
    assert found("Fieber") == ["a"]
    assert not shared.exists()
