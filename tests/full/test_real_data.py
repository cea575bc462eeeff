"""Floors under the figures in the docs, measured through the commands with the reference scorer."""

import pytest

from tests.full.conftest import DATA, reference_score
from tests.processes import muchmore, serving


@pytest.mark.parametrize(
    ("name", "floor"), [("bc5cdr-en", 0.73), ("mantra-en", 0.77), ("mantra-de", 0.52)]
)
def test_annotation_f1(real_home, tmp_path, name, floor):
    gold = DATA / f"gold/annotation/{name}.jsonl"
    output = muchmore(real_home, "annotate", gold).stdout
    assert reference_score("annotation", gold, output, tmp_path)["f1"] >= floor


@pytest.mark.parametrize(("corpus", "lang", "floor"), [("cystic-fibrosis", "de", 0.14)])
def test_retrieval_map(real_home, tmp_path, corpus, lang, floor):
    gold = DATA / "gold/retrieval" / corpus
    options = ["--corpus", corpus, "--topics", gold / f"topics.{lang}.tsv", "--lang", lang]
    output = muchmore(real_home, "search", *options).stdout
    assert reference_score("retrieval", gold / "qrels.txt", output, tmp_path)["map"] >= floor


def test_a_german_word_finds_papers_in_both_languages(real_home):
    with serving(real_home) as server:
        found = server.json("/api/v1/search/?q=Herzinsuffizienz")
    assert found["count"] > 200
    assert {hit["lang"] for hit in found["results"]} == {"de", "en"}
