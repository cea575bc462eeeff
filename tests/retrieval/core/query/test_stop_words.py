"""A word that is a stop word in some language is counted as it is listed."""

from tests.retrieval.searching import search

# Function words, and their lemmas, which no list has but which the index leaves out too.
WORDS = {"fr": "sont son pouvoir", "es": "estar uno con haber", "nl": "zullen door met"}


def test_no_title_makes_a_hit_that_lacks_the_word(terms, add):
    documents = {lang: {"lang": lang, "title": words} for lang, words in WORDS.items()}
    add(**documents, en={"lang": "en", "title": "Fever", "text": " ".join(WORDS.values())})
    for word in " ".join(WORDS.values()).split():
        for query, lang in ((word, ""), (word, "en"), (word, "de"), (f"fever {word}", "en")):
            found = search(query, lang)
            hits = found[:10]
            assert "en" in [hit.document.external_id for hit in hits], query
            assert [hit.full for hit in hits] == [True] * found.results.full_count, query
