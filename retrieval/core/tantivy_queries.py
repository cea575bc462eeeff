"""Query trees as tantivy's queries: without scores for any index, or with scores for one."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

import tantivy
from tantivy import Occur

from retrieval.core import query as tree
from retrieval.core.tantivy_schema import CENSUS, KEY_BITS, NUMBER, SCHEMA

# A set of terms is read in full, while a union of a few can skip ahead.
FEW_TERMS = 8

make = tantivy.Query
# One search runs the same branches several times, and in each of its indexes.
_conditions: WeakKeyDictionary[tree.Query, tantivy.Query] = WeakKeyDictionary()


def condition(query: tree.Query) -> tantivy.Query:
    """The same matches without their scores, as one flat union that is much quicker to run."""
    if (compiled := _conditions.get(query)) is None:
        compiled = _conditions[query] = _flatten(query)
    return compiled


def _flatten(query: tree.Query) -> tantivy.Query:
    values: dict[str, set[str]] = defaultdict(set)
    ways = []
    for way in _alternatives(query):
        match way:
            case tree.Everything():
                return make.all_query()
            case tree.Term(field=field, value=value) | tree.Phrase(field=field, words=(value,)):
                values[field].add(value)
            case tree.OneOf():
                values[way.field].update(way.values)
            case tree.Phrase(words=()) | tree.And(clauses=()):
                pass
            case tree.Phrase():
                ways.append(make.phrase_query(SCHEMA, way.field, list(way.words), way.slop))
            case tree.Prefix():
                # Not a regular expression, whose automaton has a size limit.
                ways.append(make.fuzzy_term_query(SCHEMA, way.field, way.start, 0, prefix=True))
            case tree.KeysAbove():
                unsigned = tantivy.FieldType.Unsigned
                ways.append(make.range_query(SCHEMA, NUMBER, unsigned, way.key + 1, 1 << KEY_BITS))
            case tree.And():
                ways.append(_all_of(way.clauses))
            case tree.Filtered():
                ways.append(_all_of((way.query, *way.required), way.excluded))
            case _:
                raise TypeError(f"Not a query: {way!r}")
    for field, among in values.items():
        if len(among) > FEW_TERMS:
            ways.append(make.term_set_query(SCHEMA, field, list(among)))
        else:
            ways += [make.term_query(SCHEMA, field, value, "basic") for value in among]
    return ways[0] if len(ways) == 1 else make.boolean_query([(Occur.Should, w) for w in ways])


def _alternatives(query: tree.Query) -> Iterator[tree.Query]:
    if isinstance(query, tree.Weighted):
        yield from _alternatives(query.query)
    elif isinstance(query, tree.Sum | tree.Best):
        for clause in query.clauses:
            yield from _alternatives(clause)
    else:
        yield query


def _all_of(required: Iterable[tree.Query], excluded: Iterable[tree.Query] = ()) -> tantivy.Query:
    return make.boolean_query(
        [(Occur.Must, condition(clause)) for clause in required]
        + [(Occur.MustNot, condition(clause)) for clause in excluded]
    )


class Scoring:
    """Compiles queries for one index, whose inverse document frequencies it must cancel."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self.size = searcher.doc_freq(CENSUS, CENSUS)
        self._compiled: WeakKeyDictionary[tree.Query, tantivy.Query] = WeakKeyDictionary()

    def compile(self, query: tree.Query) -> tantivy.Query:
        """The query with the scores that its tree promises."""
        if (compiled := self._compiled.get(query)) is None:
            compiled = self._compiled[query] = self._translate(query)
        return compiled

    def _translate(self, query: tree.Query) -> tantivy.Query:
        match query:
            case tree.Term(field=field, value=value) | tree.Phrase(field=field, words=(value,)):
                term = make.term_query(SCHEMA, field, value, index_option="freq")
                return make.boost_query(term, 1 / self._idf(field, value))
            case tree.Phrase(words=()) | tree.OneOf(values=()) | tree.Combination(clauses=()):
                return make.empty_query()
            case tree.Phrase(field=field, words=words):
                idf = sum(self._idf(field, word) for word in words)
                return make.boost_query(condition(query), 1 / idf)
            case tree.Everything() | tree.KeysAbove():
                return make.const_score_query(condition(query), 0)
            case tree.Prefix() | tree.OneOf():
                return make.const_score_query(condition(query), 1)
            case tree.Weighted():
                return make.boost_query(self.compile(query.query), query.weight)
            case tree.Best():
                return make.disjunction_max_query([self.compile(c) for c in query.clauses])
            case tree.Sum() | tree.And():
                occur = Occur.Must if isinstance(query, tree.And) else Occur.Should
                return make.boolean_query([(occur, self.compile(c)) for c in query.clauses])
            case tree.Filtered():
                required = [make.const_score_query(condition(c), 0) for c in query.required]
                return make.boolean_query(
                    [(Occur.Must, clause) for clause in (self.compile(query.query), *required)]
                    + [(Occur.MustNot, condition(clause)) for clause in query.excluded]
                )
        raise TypeError(f"Not a query: {query!r}")

    def _idf(self, field: str, value: str) -> float:
        """What tantivy multiplies into a term's score, and the tree leaves to the model."""
        found = self._searcher.doc_freq(field, value)
        return math.log(1 + (self.size - found + 0.5) / (found + 0.5))
