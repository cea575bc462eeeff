"""The form of the shipped word list. A full test checks it against MeSH."""

from collections import Counter

from terminology.core.thesaurus.aliases import MESH_ID
from terminology.core.word_lists import SHIPPED, read_entries

ENTRIES = read_entries(SHIPPED)


def test_it_has_thousands_of_words_of_each_documented_kind():
    kinds = Counter(entry.kind for entry in ENTRIES)
    assert set(kinds) == {"abbreviation", "lay", "jargon", "eponym", "lab", "brand", "term"}
    assert min(kinds.values()) >= 100
    assert len({entry.word for entry in ENTRIES}) >= 3000


def test_each_sense_is_listed_once_with_mesh_ids_in_german_or_english():
    senses = Counter((e.word, lang, e.concepts) for e in ENTRIES for lang in e.langs)
    assert [sense for sense, rows in senses.items() if rows > 1] == []
    assert {lang for _, lang, _ in senses} == {"de", "en"}
    assert [id for _, _, ids in senses for id in ids if not MESH_ID.fullmatch(id)] == []


def test_words_of_two_letters_are_never_highlighted():
    assert [e.word for e in ENTRIES if len(e.word) <= 2 and not e.queries_only] == []
