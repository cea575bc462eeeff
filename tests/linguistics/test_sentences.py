import pytest

from linguistics.abbreviations import find_definitions
from linguistics.sentences import split_sentences
from linguistics.tokens import tokenize


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("de", ["Am 3. Tag kam z. B. Fieber dazu.", "Es waren 12.", "Alle genasen."]),
        ("en", ["We gave 2.5 mg (see Fig. 2).", "E. coli grew!", "mRNA fell."]),
    ],
)
def test_sentences_end_only_where_a_reader_would_stop(lang, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, lang)] == sentences


def test_a_title_is_a_sentence():
    assert split_sentences("A title\nThe text. ", "en") == [(0, 7), (8, 17)]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "A small aortic valve area (AVA) was seen.", [("AVA", "aortic valve area")]),
        ("en", "We grew stem cells (SCs; n = 4).", [("SC", "stem cells")]),
        ("en", "The quality of life (QoL) rose.", [("QoL", "quality of life")]),
        ("de", "Ein Elektrokardiogramm (EKG) folgte.", [("EKG", "Elektrokardiogramm")]),
        ("en", "It was made in Boston (USA) in May (n = 4).", []),
    ],
)
def test_definitions_pair_a_short_form_with_its_words(lang, text, expected):
    found = find_definitions(tokenize(text, lang))
    assert [(each.short, text[each.start : each.end]) for each in found] == expected
