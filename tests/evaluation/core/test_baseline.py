from evaluation.core.baseline import LongestMatch
from evaluation.core.gold.items import GoldText
from terminology.core.records import ConceptRecord, ConceptTerm, TermRecord

RECORDS = [
    ConceptRecord("heart", (TermRecord("en", "Heart"), TermRecord("de", "Herz"))),
    ConceptRecord("failure", (TermRecord("en", "Heart Failure"),)),
    ConceptRecord("syndrome", (TermRecord("en", "WAS"),)),
    ConceptRecord("a-cold", (TermRecord("en", "Cold"),)),
    ConceptRecord("temperature", (TermRecord("en", "Cold", preferred=True),)),
]


def found(text, lang="en", **changes):
    gold = GoldText("1", lang, text, (), ())
    mentions = LongestMatch([gold], RECORDS, **changes).find(gold)
    return [(text[mention.start : mention.end], mention.concept) for mention in mentions]


def test_the_longest_term_wins_but_not_across_punctuation():
    assert found("HEART failure of the heart. Failure") == [
        ("HEART failure", "failure"),
        ("heart", "heart"),
    ]


def test_it_knows_no_inflection_compound_or_other_language():
    assert found("Herzen, Herzklappe, heart, Herz", "de") == [("Herz", "heart")]


def test_a_term_in_capitals_matches_only_in_capitals():
    assert found("It was WAS") == [("WAS", "syndrome")]


def test_a_preferred_name_wins_among_senses():
    assert found("cold") == [("cold", "temperature")]


def test_it_has_the_annotators_local_and_blocked_terms():
    added = [ConceptTerm("heart", "en", "ticker")]
    blocked = [ConceptTerm("", "en", "heart"), ConceptTerm("temperature", "en", "cold")]
    assert found("ticker heart cold", added=added, blocked=blocked) == [
        ("ticker", "heart"),
        ("cold", "a-cold"),
    ]
