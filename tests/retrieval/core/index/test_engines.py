"""The contract of a search engine. tests/full/test_contracts.py holds OpenSearch to it too."""

import pytest

from retrieval.core.index.engine import IndexUnavailable
from retrieval.core.index.entries import Field, IndexEntry
from retrieval.core.index.tantivy_engine import TantivyEngine
from retrieval.core.index.tree import (
    And,
    Best,
    Everything,
    Filtered,
    NumbersAbove,
    OneOf,
    PhraseQuery,
    PrefixQuery,
    Sum,
    TermQuery,
    Weighted,
)

TEXT = Field.TEXT
HEART, ACUTE = TermQuery(TEXT, "heart"), TermQuery(TEXT, "acute")


def entry(key, text, journal="Der Internist"):
    return IndexEntry(key, {TEXT: text.split(), Field.JOURNAL: [journal]})


@pytest.fixture
def blank_engine(tmp_path):
    return TantivyEngine(tmp_path / "index")


@pytest.fixture
def other_engine(tmp_path):
    return TantivyEngine(tmp_path / "other")


@pytest.fixture
def engine(blank_engine):
    engine = blank_engine
    engine.create()
    engine.write(
        [
            entry(1, "acute heart failure"),
            entry(2, "failure of heart"),
            entry(3, "acute kidney failure", "The Lancet"),
            entry(4, "a:b (c* ödem"),
        ]
    )
    yield engine
    engine.drop()


def scores(engine, query):
    return dict(engine.searcher().top(query, 100))


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        (Everything(), {1, 2, 3, 4}),
        (HEART, {1, 2}),
        (TermQuery(TEXT, "Heart"), set()),
        (TermQuery(TEXT, "a:b"), {4}),
        (TermQuery(Field.JOURNAL, "The Lancet"), {3}),
        (PhraseQuery(TEXT, ("heart", "failure")), {1}),
        (PhraseQuery(TEXT, ("heart", "failure"), slop=3), {1, 2}),
        (PhraseQuery(TEXT, ("kidney",)), {3}),
        (PhraseQuery(TEXT, ()), set()),
        (PrefixQuery(TEXT, "kid"), {3}),
        (PrefixQuery(TEXT, "(c"), {4}),
        (PrefixQuery(TEXT, "ö"), {4}),
        (PrefixQuery(TEXT, ".*"), set()),
        (OneOf(TEXT, ("kidney", *map(str, range(3000)))), {3}),
        (OneOf(Field.NUMBER, ("2", "4")), {2, 4}),
        (NumbersAbove(2), {3, 4}),
        (Filtered(ACUTE, required=(NumbersAbove(1),)), {3}),
        (Sum(HEART, ACUTE), {1, 2, 3}),
        (Best(HEART, ACUTE), {1, 2, 3}),
        (And(HEART, ACUTE), {1}),
        (And(), set()),
        (Sum(), set()),
        (And(HEART, Sum()), set()),
        (Filtered(HEART, required=(OneOf(TEXT, ()),)), set()),
        (Filtered(Everything(), excluded=(HEART,)), {3, 4}),
        (Filtered(HEART, excluded=(Everything(),)), set()),
        (Filtered(Sum(Everything(), HEART), required=(ACUTE,)), {1, 3}),
    ],
)
def test_matches_and_counts(engine, query, keys):
    assert set(scores(engine, query)) == keys
    assert engine.searcher().count(query) == len(keys)


@pytest.mark.parametrize(
    ("query", "score"),
    [
        (HEART, 1),
        (TermQuery(TEXT, "failure"), 1),
        (PhraseQuery(TEXT, ("heart", "failure")), 1),
        (PrefixQuery(TEXT, "he"), 1),
        (OneOf(TEXT, ("heart", "acute")), 1),
        (Everything(), 0),
        (Sum(Weighted(HEART, 3), ACUTE), 4),
        (Sum(Everything(), Weighted(HEART, 3)), 3),
        (And(Weighted(HEART, 3), ACUTE), 4),
        (Best(Weighted(HEART, 3), ACUTE), 3),
        (Best(TermQuery(TEXT, "failure"), ACUTE), 1),
        (Weighted(Best(Weighted(HEART, 3), ACUTE), 2), 6),
        (Filtered(HEART, required=(ACUTE,)), 1),
    ],
)
def test_scores_hold_no_document_frequency(engine, query, score):
    assert scores(engine, query)[1] == pytest.approx(score, abs=0.001)


def test_repetition_counts_with_diminishing_returns(engine):
    engine.write([entry(2, "heart of heart")])
    assert scores(engine, HEART) == pytest.approx({1: 1, 2: 1.375}, abs=0.001)


def test_ties_are_ordered_by_key_whatever_the_order_of_writing(engine):
    engine.write(entry(key, "tie") for key in range(400, 200, -1))
    engine.write(entry(key, "tie") for key in range(200, 9, -1))
    assert [hit.number for hit in engine.searcher().top(TermQuery(TEXT, "tie"), 3)] == [10, 11, 12]


def test_any_limit_is_allowed(engine):
    assert engine.searcher().top(HEART, 0) == []
    assert len(engine.searcher().top(HEART, 10**15)) == 2


def test_the_newest_come_first_and_the_undated_last(engine):
    years = {5: "1999", 6: "2020", 7: "987", 8: "2020"}
    engine.write(
        IndexEntry(key, {TEXT: ["heart"], Field.YEAR: [year]}) for key, year in years.items()
    )
    assert engine.searcher().newest(HEART, 10**15) == [8, 6, 5, 7, 2, 1]
    assert engine.searcher().newest(HEART, 1) == [8]
    assert engine.searcher().newest(HEART, 0) == []


def test_facets_count_each_matching_document_once(engine):
    fields = {TEXT: ["acute"], Field.CONCEPTS: ["B", "B", "A"], Field.YEAR: ["2020"]}
    engine.write([IndexEntry(5, fields), entry(6, "acute", "The Lancet"), entry(7, "acute")])
    engine.write([], removed=[7])
    sizes = dict.fromkeys([Field.JOURNAL, Field.CONCEPTS, Field.YEAR, Field.LANGUAGE], 5)
    counted = engine.searcher().facets(ACUTE, sizes)
    assert [list(counted[field].items()) for field in sizes] == [
        [("The Lancet", 2), ("Der Internist", 1)],
        [("A", 1), ("B", 1)],
        [("2020", 1)],
        [],
    ]
    assert engine.searcher().facets(Sum(), {Field.YEAR: 5}) == {Field.YEAR: {}}


def test_facets_are_exact_for_a_value_that_leads_in_no_single_write(engine):
    for batch in range(1, 4):
        journals = [f"{batch}-{n // 2}" for n in range(120)] + ["Everywhere"]
        engine.write(entry(batch * 1000 + n, "x", name) for n, name in enumerate(journals))
    counted = engine.searcher().facets(TermQuery(TEXT, "x"), {Field.JOURNAL: 1})
    assert counted == {Field.JOURNAL: {"Everywhere": 3}}


def test_writing_replaces_and_removes(engine):
    engine.write([entry(3, "weak heart")], removed=[1, 99])
    assert set(scores(engine, HEART)) == {2, 3}
    assert engine.searcher().count(Everything()) == 3


def test_a_write_can_follow_one_that_failed(engine):
    def failing():
        yield entry(5, "heart")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        engine.write(failing())
    engine.write([entry(5, "heart")])
    assert set(scores(engine, HEART)) == {1, 2, 5}


def test_several_indexes_answer_as_one_and_keep_their_own_scores(engine, other_engine):
    alone = scores(engine, HEART)
    other_engine.create()
    long = IndexEntry(9, {TEXT: ["heart", *["filler"] * 30], Field.YEAR: ["2020"]})
    other_engine.write([long, entry(8, "acute", "The Lancet"), entry(7, "acute", "The Lancet")])
    both = engine.searcher(other_engine)
    assert both.count(HEART) == 3
    assert both.top(HEART, 2) == list(alone.items())
    assert both.newest(HEART, 2) == [9, 2]
    assert both.facets(Everything(), {Field.JOURNAL: 2}) == {
        Field.JOURNAL: {"Der Internist": 3, "The Lancet": 3}
    }
    assert both.facets(ACUTE, {Field.JOURNAL: 1}) == {Field.JOURNAL: {"The Lancet": 3}}
    other_engine.drop()
    with pytest.raises(IndexUnavailable):
        engine.searcher(other_engine)


def test_a_dropped_index_is_unavailable(engine):
    engine.searcher()
    engine.drop()
    with pytest.raises(IndexUnavailable):
        engine.searcher()
