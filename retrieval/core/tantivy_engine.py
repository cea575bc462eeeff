"""The embedded search engine. It gets ready-made terms and trees, never text to parse."""

import json
import math
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

import tantivy
from filelock import FileLock
from tantivy import Occur

from retrieval.core import query as tree
from retrieval.core.engine import FACET_FIELDS, IndexUnavailable, Scored
from retrieval.core.entries import LABEL_FIELDS, ORDERED_FIELDS, Entry, Field

NUMBER = "number"
# The year above the key's bits, so that one column sorts by both.
RECENCY = "recency"
KEY_BITS = 47
# Counting needs each value once per entry, in a column.
COLUMNS = {field: f"{field}_column" for field in FACET_FIELDS}
# A segment reports only this many values, and counts are exact if that is all of them.
ALL_VALUES = 10_000_000
# A set of terms is read in full, while a union of a few can skip ahead.
FEW_TERMS = 8
# One term that every entry has. Its frequency is the size that tantivy's statistics assume,
# which includes deleted entries until their segment is merged.
CENSUS = "census"
SEGMENT_FILES = ("idx", "pos", "term", "store", "fast", "fieldnorm")
WRITER_BYTES = 64_000_000
# Sums of 32-bit floats differ in their last digits with the order of the segments.
SCORE_DIGITS = 4


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field(NUMBER, fast=True)
    for name in (CENSUS, *LABEL_FIELDS):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for field in Field:
        if field not in LABEL_FIELDS:
            detail = "position" if field in ORDERED_FIELDS else "freq"
            builder.add_text_field(field, tokenizer_name="whitespace", index_option=detail)
    builder.add_unsigned_field(RECENCY, fast=True)
    for column in COLUMNS.values():
        builder.add_text_field(column, fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()


class TantivyEngine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def create(self) -> None:
        self.folder.mkdir(parents=True)
        tantivy.Index(SCHEMA, str(self.folder))

    def write(self, entries: Iterable[Entry], removed: Iterable[int] = ()) -> None:
        # Tantivy refuses a second writer, where this one waits its turn.
        with FileLock(self.folder / ".turn.lock"):
            self._write(entries, removed)

    def _write(self, entries: Iterable[Entry], removed: Iterable[int]) -> None:
        writer = tantivy.Index.open(str(self.folder)).writer(WRITER_BYTES, num_threads=1)
        try:
            for key in removed:
                writer.delete_documents_by_term(Field.KEY, str(key))
            for entry in entries:
                writer.delete_documents_by_term(Field.KEY, str(entry.key))
                writer.add_document(_document(entry))
            writer.commit()
        finally:
            # Also gives up the lock of the one writer that an index may have.
            writer.wait_merging_threads()

    def searcher(self) -> "TantivySearcher":
        try:
            return _open(self.folder, *self._state())
        except (OSError, ValueError) as error:
            raise IndexUnavailable(str(error)) from error

    def drop(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _state(self) -> tuple[bytes, frozenset[tuple[str, int]]]:
        """The last commit, and the sizes of its files: tantivy overlooks some missing ones."""
        meta = self.folder / "meta.json"
        while True:
            commit = meta.read_bytes()
            names = []
            for segment in json.loads(commit)["segments"]:
                stem = segment["segment_id"].replace("-", "")
                names += [f"{stem}.{suffix}" for suffix in SEGMENT_FILES]
                if segment["deletes"]:
                    names.append(f"{stem}.{segment['deletes']['opstamp']}.del")
            try:
                return commit, frozenset((n, os.path.getsize(self.folder / n)) for n in names)
            except FileNotFoundError:
                # Unless a writer has just merged that segment away.
                if meta.read_bytes() == commit:
                    raise


@lru_cache(maxsize=1)
def _open(folder: Path, *state: object) -> "TantivySearcher":
    index = tantivy.Index.open(str(folder))
    index.config_reader(reload_policy="manual")
    return TantivySearcher(index.searcher())


def _document(entry: Entry) -> tantivy.Document:
    document = tantivy.Document()
    document.add_unsigned(NUMBER, entry.key)
    document.add_text(CENSUS, CENSUS)
    document.add_text(Field.KEY, str(entry.key))
    for field, values in entry.fields.items():
        for value in values if field in LABEL_FIELDS else [" ".join(values)]:
            document.add_text(field, value)
    year = int(max(entry.fields.get(Field.YEAR, ()), default=0))
    document.add_unsigned(RECENCY, year << KEY_BITS | entry.key)
    for field, column in COLUMNS.items():
        for value in set(entry.fields.get(field, ())):
            document.add_text(column, value)
    return document


def _alternatives(query: tree.Query) -> Iterator[tree.Query]:
    if isinstance(query, tree.Weighted):
        yield from _alternatives(query.query)
    elif isinstance(query, tree.Sum | tree.Best):
        for clause in query.clauses:
            yield from _alternatives(clause)
    else:
        yield query


class TantivySearcher:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self._size = searcher.doc_freq(CENSUS, CENSUS)
        # One search runs the same branches several times.
        self._compiled: WeakKeyDictionary[tree.Query, tantivy.Query] = WeakKeyDictionary()
        self._conditions: WeakKeyDictionary[tree.Query, tantivy.Query] = WeakKeyDictionary()

    def count(self, query: tree.Query) -> int:
        found = self._searcher.search(self._condition(query), limit=1, count=True)
        return found.count  # type: ignore[attr-defined]

    def top(self, query: tree.Query, limit: int) -> list[Scored]:
        if limit < 1:
            return []
        compiled = self._compile(query)
        limit = min(limit, self._size + 1)
        # tantivy orders ties by their place in the index, so all that tie for last are needed.
        wanted = limit + 50
        while True:
            hits = self._searcher.search(compiled, limit=wanted, count=False).hits
            scores = [round(score, SCORE_DIGITS) for score, _ in hits]
            if len(hits) < wanted or scores[-1] < scores[limit - 1]:
                break
            wanted *= 10
        keys = self._searcher.fast_field_values(NUMBER, [address for _, address in hits])
        scored = [Scored(int(key or 0), score) for key, score in zip(keys, scores, strict=True)]
        return sorted(scored, key=lambda hit: (-hit.score, hit.key))[:limit]

    def newest(self, query: tree.Query, limit: int) -> list[int]:
        if limit < 1:
            return []
        found = self._searcher.search(
            self._condition(query), min(limit, self._size + 1), count=False, order_by_field=RECENCY
        )
        return [recency % (1 << KEY_BITS) for recency, _ in found.hits]

    def facets(self, query: tree.Query, sizes: Mapping[Field, int]) -> dict[Field, dict[str, int]]:
        wanted = {
            field.value: {
                "terms": {"field": COLUMNS[field], "size": size, "segment_size": ALL_VALUES}
            }
            for field, size in sizes.items()
        }
        found = self._searcher.aggregate(self._condition(query), wanted)
        counted = {}
        for field in sizes:
            ranked = sorted((-b["doc_count"], b["key"]) for b in found[field]["buckets"])
            counted[field] = {value: -count for count, value in ranked}
        return counted

    def _condition(self, query: tree.Query) -> tantivy.Query:
        """The same matches without their scores, as one flat union that is much quicker to run."""
        if (compiled := self._conditions.get(query)) is None:
            compiled = self._conditions[query] = self._flatten(query)
        return compiled

    def _flatten(self, query: tree.Query) -> tantivy.Query:
        make = tantivy.Query
        values: dict[str, set[str]] = defaultdict(set)
        ways = []
        for way in _alternatives(query):
            match way:
                case tree.Everything():
                    return make.all_query()
                case tree.Term():
                    values[way.field].add(way.value)
                case tree.OneOf():
                    values[way.field].update(way.values)
                case tree.And() if way.clauses:
                    ways.append(self._all_of(way.clauses))
                case tree.Filtered():
                    ways.append(self._all_of((way.query, *way.required), way.excluded))
                case _:
                    ways.append(self._compile(way))
        ways += [self._translate(tree.OneOf(f, tuple(among))) for f, among in values.items()]
        return ways[0] if len(ways) == 1 else make.boolean_query([(Occur.Should, w) for w in ways])

    def _all_of(
        self, required: Iterable[tree.Query], excluded: Iterable[tree.Query] = ()
    ) -> tantivy.Query:
        return tantivy.Query.boolean_query(
            [(Occur.Must, self._condition(clause)) for clause in required]
            + [(Occur.MustNot, self._condition(clause)) for clause in excluded]
        )

    def _compile(self, query: tree.Query) -> tantivy.Query:
        if (compiled := self._compiled.get(query)) is None:
            compiled = self._compiled[query] = self._translate(query)
        return compiled

    def _translate(self, query: tree.Query) -> tantivy.Query:
        make = tantivy.Query
        match query:
            case tree.Everything():
                return make.const_score_query(make.all_query(), 0)
            case tree.Term(field=field, value=value) | tree.Phrase(field=field, words=(value,)):
                term = make.term_query(SCHEMA, field, value, index_option="freq")
                return make.boost_query(term, 1 / self._idf(field, value))
            case tree.Phrase(words=()) | tree.OneOf(values=()) | tree.Combination(clauses=()):
                return make.empty_query()
            case tree.Phrase(field=field, words=words):
                phrase = make.phrase_query(SCHEMA, field, list(words), query.slop)
                return make.boost_query(phrase, 1 / sum(self._idf(field, word) for word in words))
            case tree.Prefix():
                # Not a regular expression, whose automaton has a size limit.
                start = make.fuzzy_term_query(SCHEMA, query.field, query.start, 0, prefix=True)
                return make.const_score_query(start, 1)
            case tree.KeysAbove():
                unsigned = tantivy.FieldType.Unsigned
                above = make.range_query(SCHEMA, NUMBER, unsigned, query.key + 1, 1 << KEY_BITS)
                return make.const_score_query(above, 0)
            case tree.OneOf(field=field, values=values) if len(values) <= FEW_TERMS:
                few = [make.term_query(SCHEMA, field, value, "basic") for value in values]
                union = make.boolean_query([(Occur.Should, term) for term in few])
                return make.const_score_query(union, 1)
            case tree.OneOf():
                terms = make.term_set_query(SCHEMA, query.field, list(query.values))
                return make.const_score_query(terms, 1)
            case tree.Weighted():
                return make.boost_query(self._compile(query.query), query.weight)
            case tree.Best():
                return make.disjunction_max_query([self._compile(c) for c in query.clauses])
            case tree.Sum() | tree.And():
                occur = Occur.Must if isinstance(query, tree.And) else Occur.Should
                return make.boolean_query([(occur, self._compile(c)) for c in query.clauses])
            case tree.Filtered():
                required = [make.const_score_query(self._condition(c), 0) for c in query.required]
                return make.boolean_query(
                    [(Occur.Must, clause) for clause in (self._compile(query.query), *required)]
                    + [(Occur.MustNot, self._condition(clause)) for clause in query.excluded]
                )
        raise TypeError(f"Not a query: {query!r}")

    def _idf(self, field: str, value: str) -> float:
        """What tantivy multiplies into a term's score, and the tree leaves to the model."""
        found = self._searcher.doc_freq(field, value)
        return math.log(1 + (self._size - found + 0.5) / (found + 0.5))
