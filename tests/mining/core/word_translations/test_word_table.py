"""Which translations a table confirms. The links are given, as an aligner might get them wrong."""

import json

import numpy as np
import pytest
from marisa_trie import BytesTrie

from linguistics.lemmas import word_norm
from mining.core.alignment.bitext import Links, encode
from mining.core.alignment.sentence_pairs import SentencePair
from mining.core.word_translations.corrected_tables import Translations, Verdict
from mining.core.word_translations.word_table import WordTable
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptRecord, TermRecord

TERMS = {
    "1": ("creatine", "Kreatin"),
    "2": ("creatinine", "Kreatinin"),
    "3": ("bone", "Knochen"),
    "4": ("metastasis", "Metastase"),
    "5": ("coagulation", "Koagulation"),
    "6": ("inhibitor", "Hemmer"),
    "7": ("micro", "Mikro"),
    "8": ("circulation", "Zirkulation"),
}
# English, German, links as English-German positions of units, and the documents that have it.
TEXT = [
    ("wound", "Wunde", "0-0", [1, 2, 3]),
    ("publish", "Ketamin", "0-0", [4]),
    ("ketamine", "Ketamin", "0-0", [5]),
    ("considerable", "Herzinsuffiziens", "0-0", [6]),
    ("sunny", "narbig", "0-0", [7, 7, 7, 7]),
    ("cystic fibrosis", "Mukoviszidose", "0-0", [1, 2, 3]),
    ("blood pressure", "RR", "0-0 1-0", [1, 2, 3]),
    ("bone metastasis", "Knochenmetastase", "0-0 1-1", [1, 2, 3]),
    ("additional microcirculation", "Mikrozirkulation", "0-0 0-1", [8]),
    ("additional anticoagulation", "Antikoagulation", "0-0 1-0", [8]),
    ("creatinine", "Kreatin", "0-0", [9]),
    ("ileum", "Ileum", "0-0", [1]),
    ("ileus", "Ileus", "0-0", [2]),
    ("insufficiency", "Insuffizienz", "0-0", [1]),
    ("insufficience", "Insuffizienz", "0-0", [2]),
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    records = (
        ConceptRecord(id, (TermRecord("en", english), TermRecord("de", german)))
        for id, (english, german) in TERMS.items()
    )
    Gazetteer.build(records, folder / "terms")
    gazetteer = Gazetteer.open(folder / "terms")
    rows = [(SentencePair(e, g, id), links) for e, g, links, ids in TEXT for id in ids]
    bitext = encode([pair for pair, _ in rows], "de", gazetteer)
    ends = [
        (bitext.english.offsets[n] + int(link[0]), bitext.foreign.offsets[n] + int(link[2]))
        for n, (_, links) in enumerate(rows)
        for link in links.split()
    ]
    WordTable.build(bitext, Links(*np.array(ends).T, np.ones(len(ends))), gazetteer, folder)
    return WordTable(folder)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Wunden", {"wound": True}),
        ("Ketamin", {"ketamine": True}),
        ("Mikrozirkulation", {"microcirculation": True}),
        ("Antikoagulation", {"anticoagulation": True}),
        ("Herzinsuffiziens", {"considerable": False}),
        ("narbig", {"sunny": False}),
        ("Mukoviszidose", {"cystic": False}),
        ("RR", {"blood": False, "pressure": False}),
        ("Knochenmetastase", {"bone": False, "metastasis": False}),
        ("Kreatin", {"creatinine": False}),
    ],
)
def test_only_whole_words_with_independent_support_are_confirmed(table, word, expected):
    assert {t.word: t.confirmed for t in table.lookup(word_norm(word, "de"), "de")} == expected


def test_a_pair_is_confirmed_both_ways_and_shown_as_it_is_written(table):
    assert [(t.word, t.confirmed) for t in table.lookup("wound", "en")] == [("Wunde", True)]


def test_words_that_are_spelled_alike_are_cognates_only_if_they_translate(table):
    learned = Translations({"de": table})
    english, variant = word_norm("insufficiency", "en"), word_norm("insufficience", "en")
    assert set(learned.cognates("insuffizienz")) == {english, variant}
    assert learned.confirms(english, variant)
    assert learned.cognates("ileus") == () and not learned.confirms("ileus", "ileum")
    corrected = Translations({"de": table}, [Verdict("de", "Insuffizienz", "insufficience", False)])
    assert corrected.cognates("insuffizienz") == (english,)
    assert corrected.removed(variant) == {"insuffizienz"}


def test_a_table_of_an_earlier_release_still_ranks_until_it_is_rebuilt(tmp_path):
    entry = ("de haut", json.dumps([["skin", 0.9]]).encode())
    BytesTrie([entry]).save(str(tmp_path / "words.marisa"))
    [skin] = WordTable(tmp_path).lookup("haut", "de")
    assert (skin.word, skin.probability, skin.confirmed) == ("skin", 0.9, False)
