import random
from collections import Counter
from itertools import permutations

import pytest
from django.db.models import F

from corpus.models import Corpus, Document
from jobs import artefacts
from jobs.queue import enqueue, request_refresh
from terminology import coindexing
from terminology.core.coindexing.counts import Coindexing
from tests.terminology.files import GERMAN, write


@pytest.fixture
def add_document(work):
    def add(name, id, headings=(), pmid="", **flags):
        flags = {"public": True, **flags}
        corpus, _ = Corpus.objects.get_or_create(name=name, searchable=False, defaults=flags)
        Document.objects.create(
            corpus=corpus, external_id=id, pmid=pmid, headings=list(headings), texts=[]
        )
        Corpus.objects.filter(name=name).update(revision=F("revision") + 1)
        request_refresh()
        work()

    return add


@pytest.fixture
def add_table(work, tmp_path):
    def add(name, rows, sample=False):
        path = write(tmp_path, name, f"record\tconcepts\n{rows}\n")
        enqueue("import_coindexing", "Import", paths=[str(path)], sample=sample)
        work()

    return add


def test_counts_agree_with_counting_pair_by_pair(tmp_path, monkeypatch):
    monkeypatch.setattr("terminology.core.coindexing.counts._RECORDS_AT_ONCE", 7)
    chance = random.Random(2)
    records = [chance.choices("ABCDEFGHIJKLMNOP"[: n // 3 + 1], k=4) for n in range(50)]
    Coindexing.count(records).save(tmp_path)
    built = Coindexing.open(tmp_path)
    pairs = Counter(pair for record in records for pair in permutations(set(record), 2))
    assert {(a, b): n for a in built.ids for b, n in built.partners(a).items()} == pairs
    assert built.frequencies.tolist() == [sum(id in r for r in records) for id in built.ids]
    assert built.records == 50


def test_a_heading_that_is_everywhere_is_not_the_strongest_partner():
    records = [["humans", "asthma", "wheeze"]] * 2 + [["humans", "asthma"]] + [["humans"]] * 20
    assert Coindexing.count(records).strongest("asthma", 5) == [("wheeze", 2), ("humans", 3)]


def test_no_records_give_empty_answers(tmp_path):
    Coindexing.count([]).save(tmp_path)
    built = Coindexing.open(tmp_path)
    assert (built.partners("A"), built.strongest("A", 3), built.records) == ({}, [], 0)


def test_a_pubmed_record_counts_once_wherever_it_comes_from(add_table, add_document):
    add_table("headings.tsv", "11\tA|B\n12\tA|B")
    add_document("one", "11", "AB", pmid="11")
    add_document("two", "x", "AB", pmid="11")
    assert coindexing.current().partners("A") == {"B": 2}
    add_document("two", "12", "AB")
    assert coindexing.current().partners("A") == {"B": 3}


def test_a_plain_document_rebuilds_nothing(add_document):
    add_document("indexed", "1", "AB")
    stamp = artefacts.stamp_of("coindexing")
    add_document("indexed", "2")
    add_document("plain", "1")
    assert artefacts.stamp_of("coindexing") == stamp


def test_private_headings_never_reach_the_public_counts(add_document):
    add_document("open", "1", "AB", public=True)
    add_document("chosen", "1", "AC", public=False, learn_while_private=True)
    add_document("closed", "1", "AD", public=False)
    assert coindexing.current().partners("A") == {"B": 1, "C": 1}
    assert coindexing.public().partners("A") == {"B": 1}
    Corpus.objects.update(public=False)
    assert coindexing.public().partners("A") == coindexing.current().partners("A") == {}


def test_sample_counts_never_mix_with_real_ones(add_table, add_document):
    add_table("sample.tsv", "s1\tA|B", sample=True)
    add_document("starter", "s2", "AB", sample=True)
    assert coindexing.current().partners("A") == {"B": 2}
    add_table("real.tsv", "1\tA|C")
    assert coindexing.current().partners("A") == {"C": 1}


def test_sample_counts_end_with_a_real_terminology(add_table, cli, tmp_path):
    add_table("sample.tsv", "s1\tA|B", sample=True)
    cli("import_terminology", write(tmp_path, "german.tsv", GERMAN))
    assert coindexing.current().records == 0
