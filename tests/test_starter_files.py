"""The starter's files agree with each other, checked without the importers."""

import csv
import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

STARTER = Path(__file__).parent.parent / "muchmore_site" / "starter"


def read_lines(name):
    return (STARTER / name).read_text(encoding="utf-8").splitlines()


RECORDS = list(ElementTree.parse(STARTER / "concepts.xml").getroot())
CONCEPTS = {record.findtext("DescriptorUI") for record in RECORDS}
GERMAN_TERMS = list(csv.DictReader(read_lines("terms-de.tsv"), delimiter="\t"))
HEADINGS = [
    set(row["concepts"].split("|"))
    for row in csv.DictReader(read_lines("headings.tsv"), delimiter="\t")
]
ABSTRACTS = [json.loads(line) for line in read_lines("abstracts.jsonl")]


def senses(word, lang):
    if lang == "de":
        return {row["concept"] for row in GERMAN_TERMS if row["term"] == word}
    return {
        record.findtext("DescriptorUI")
        for record in RECORDS
        if word in [term.findtext("String") for term in record.iter("Term")]
    }


def test_bundle_is_a_public_sample_that_names_every_file():
    bundle = tomllib.loads((STARTER / "bundle.toml").read_text(encoding="utf-8"))
    corpus = bundle["corpora"]["starter"]
    named = {"bundle.toml", *bundle["terminology"], *bundle["coindexing"], *corpus["files"]}
    named |= set(re.findall(r'"(gold-[\w.]+)"', (STARTER / "bundle.toml").read_text()))
    assert bundle["sample"] is True
    assert corpus["public"] is True
    assert named == {path.name for path in STARTER.glob("[!.]*")}


def test_concepts_are_distinct_and_have_a_place_in_the_tree():
    assert len(CONCEPTS) == len(RECORDS) == 300
    assert all(record.findtext("TreeNumberList/TreeNumber") for record in RECORDS)


def test_every_concept_referred_to_exists():
    related = {element.text for record in RECORDS for element in record.iter("DescriptorUI")}
    assert related <= CONCEPTS
    assert {row["concept"] for row in GERMAN_TERMS} <= CONCEPTS
    assert set().union(*HEADINGS) <= CONCEPTS


def test_all_but_eight_concepts_have_one_preferred_german_term():
    preferred = Counter(row["concept"] for row in GERMAN_TERMS if row["preferred"] == "1")
    assert set(preferred.values()) == {1}
    assert len(CONCEPTS - set(preferred)) == 8


def test_forty_abstracts_come_in_both_languages():
    assert sorted((row["id"], row["lang"]) for row in ABSTRACTS) == [
        (f"sample-{number:02}", lang) for number in range(1, 41) for lang in ("de", "en")
    ]


def test_translations_share_subdomain_year_and_number_of_sentences():
    shapes = {
        (row["id"], row["subdomain"], row["year"], row["text"].count(". ")) for row in ABSTRACTS
    }
    assert len(shapes) == 40


@pytest.mark.parametrize(
    ("word", "lang", "count"),
    [("Krebs", "de", 2), ("Mandel", "de", 2), ("cold", "en", 2), ("MS", "de", 3), ("MS", "en", 3)],
)
def test_every_sense_of_an_ambiguous_word_is_coindexed(word, lang, count):
    concepts = senses(word, lang)
    assert len(concepts) == count
    for concept in concepts:
        assert sum(concept in headings for headings in HEADINGS) >= 5


@pytest.mark.parametrize(
    "word",
    [
        "Biopsie",
        "Echokardiographie",
        "Juckreiz",
        "Müdigkeit",
        "Pleuraerguss",
        "Rezidiv",
        "Schwindel",
        "Sterblichkeit",
    ],
)
def test_words_left_for_mining_recur_and_are_not_terms(word):
    assert senses(word, "de") == set()
    assert sum(bool(re.search(rf"\b{word}\b", row["text"])) for row in ABSTRACTS) >= 5
