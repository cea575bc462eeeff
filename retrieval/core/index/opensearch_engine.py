"""The engine for scaling out. It gets the same terms and trees as the embedded one."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, Self

from opensearchpy import NotFoundError, OpenSearch, TransportError, helpers

from jobs.core.errors import ServiceDown, UserError
from linguistics.messages import message
from retrieval.core.index import tree
from retrieval.core.index.engine import FACET_FIELDS, IndexUnavailable, Scored
from retrieval.core.index.entries import LABEL_FIELDS, ORDERED_FIELDS, Field, IndexEntry

Json = dict[str, Any]
NUMBER = "number"
DATE = "date"
WINDOW = 10_000
# Each shard reports this many values, so counts are exact unless a field has more.
SHARD_VALUES = 60_000
# The first line of a request may have 4 kB.
NAMES_IN_URL = 50
LONGEST_LABEL = 8000
SCORE_DIGITS = 4
# Ends every text field. Lucene averages lengths over the documents that have the field and the
# embedded engine over all; with this token in each, and taken off again below, they agree.
FILLER = "§"
SATURATION = """
double average = Math.max(1.0 * field.sumTotalTermFreq / field.docCount - 1, 1e-9);
return query.boost * 2.2 * doc.freq / (doc.freq + 0.3 + 0.9 * (doc.length - 1) / average);
"""


@cache
def _client(url: str) -> OpenSearch:
    return OpenSearch(url, timeout=60, max_retries=1, pool_maxsize=16)


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except NotFoundError:
        raise IndexUnavailable("OpenSearch has no such index.") from None
    except TransportError as error:
        if "too_many" in str(error.info) and "clauses" in str(error.info):
            raise UserError(
                message("The query has too many words for the search engine.")
            ) from None
        if error.status_code == 400:
            raise
        raise ServiceDown(message("The search engine does not answer.")) from None


def _column(field: Field) -> str:
    return field if field in LABEL_FIELDS else f"{field}_column"


def _mappings() -> Json:
    label = {"type": "keyword", "ignore_above": LONGEST_LABEL}
    text = {"type": "text", "analyzer": "whitespace", "similarity": "saturation"}
    properties: Json = {NUMBER: {"type": "long"}, DATE: {"type": "integer"}}
    for field in Field:
        detail = "positions" if field in ORDERED_FIELDS else "freqs"
        properties[field] = label if field in LABEL_FIELDS else {**text, "index_options": detail}
    properties |= {_column(field): label for field in FACET_FIELDS}
    return {"dynamic": "strict", "_source": {"enabled": False}, "properties": properties}


def _source(entry: IndexEntry) -> Json:
    source: Json = {}
    for field in Field:
        values = entry.fields.get(field, ())
        source[field] = list(values) if field in LABEL_FIELDS else " ".join((*values, FILLER))
    source |= {_column(field): list(set(entry.fields.get(field, ()))) for field in FACET_FIELDS}
    year = int(max(entry.fields.get(Field.YEAR, ()), default=0))
    return source | {NUMBER: entry.number, Field.NUMBER: str(entry.number), DATE: year}


@dataclass(frozen=True)
class OpenSearchEngine:
    url: str
    name: str
    shards: int

    def create(self) -> None:
        index = {
            "number_of_shards": self.shards,
            "auto_expand_replicas": "0-1",
            "similarity": {"saturation": {"type": "scripted", "script": {"source": SATURATION}}},
        }
        body = {"settings": {"index": index}, "mappings": _mappings()}
        with _translating_errors():
            _client(self.url).indices.create(index=self.name, body=body)

    def write(self, entries: Iterable[IndexEntry], removed: Iterable[int] = ()) -> None:
        client = _client(self.url)
        actions = chain(
            ({"_op_type": "delete", "_id": key} for key in removed),
            ({"_id": entry.number, "_source": _source(entry)} for entry in entries),
        )
        with _translating_errors():
            # Writing to a missing index would create one with guessed mappings.
            client.indices.get_mapping(index=self.name)
            try:
                helpers.bulk(client, actions, index=self.name, ignore_status=404, max_retries=5)
            except helpers.BulkIndexError as error:
                statuses = {item["status"] for failed in error.errors for item in failed.values()}
                raise TransportError(min(statuses), "The entries were refused.", {}) from None
            client.indices.refresh(index=self.name)
            client.indices.put_mapping(index=self.name, body={"_meta": {"write": uuid.uuid4().hex}})

    def searcher(self, *others: Self) -> "OpenSearchSearcher":
        names = tuple(engine.name for engine in (self, *others))
        found: Json = {}
        with _translating_errors():
            for at in range(0, len(names), NAMES_IN_URL):
                some = ",".join(names[at : at + NAMES_IN_URL])
                found |= _client(self.url).indices.get_mapping(index=some, filter_path="*.*._meta")
        return OpenSearchSearcher(self.url, names, repr(sorted(found.items())))

    def drop(self) -> None:
        with _translating_errors():
            _client(self.url).indices.delete(index=self.name, ignore_unavailable=True)


@dataclass(frozen=True)
class OpenSearchSearcher:
    url: str
    names: tuple[str, ...]
    # Differs after each write, so that what callers cache per searcher goes stale with it.
    last_write: str

    def count(self, query: tree.Query) -> int:
        return self._search(_unscored(query), size=0, track_total_hits=True)["hits"]["total"][
            "value"
        ]

    def top(self, query: tree.Query, limit: int) -> list[Scored]:
        found = self._sorted(_compile(query), ["_score", NUMBER], limit)
        scored = (Scored(key, round(score, SCORE_DIGITS)) for score, key in found)
        return sorted(scored, key=lambda hit: (-hit.score, hit.number))

    def newest(self, query: tree.Query, limit: int) -> list[int]:
        order = [{DATE: "desc"}, {NUMBER: "desc"}]
        return [key for _, key in self._sorted(_unscored(query), order, limit)]

    def facets(self, query: tree.Query, sizes: Mapping[Field, int]) -> dict[Field, dict[str, int]]:
        wanted = {
            field.value: {"terms": {"field": _column(field), "size": n, "shard_size": SHARD_VALUES}}
            for field, n in sizes.items()
        }
        found = self._search(_unscored(query), size=0, aggs=wanted).get("aggregations", {})
        return {f: {b["key"]: b["doc_count"] for b in found[f]["buckets"]} for f in sizes}

    def _sorted(self, query: Json, order: list[Any], limit: int) -> list[Any]:
        values: list[Any] = []
        while (size := min(limit - len(values), WINDOW)) > 0:
            after = {"search_after": values[-1]} if values else {}
            found = self._search(query, size=size, sort=order, track_total_hits=False, **after)
            values += [hit["sort"] for hit in found["hits"]["hits"]]
            if len(found["hits"]["hits"]) < size:
                break
        return values

    def _search(self, query: Json, **body: Any) -> Json:
        # A multi-search names its indexes in the body, which has room for any number of them.
        header = {"index": list(self.names), "allow_partial_search_results": False}
        lines = [header, {"query": query, "stored_fields": "_none_", **body}]
        with _translating_errors():
            (found,) = _client(self.url).msearch(body=lines)["responses"]
            if "error" in found:
                kind = NotFoundError if found["status"] == 404 else TransportError
                raise kind(found["status"], found["error"]["type"], found)
        return found


def _unscored(query: tree.Query) -> Json:
    return _constant(_compile(query), 0)


def _constant(condition: Json, score: float) -> Json:
    return {"constant_score": {"filter": condition, "boost": score}}


def _compile(query: tree.Query) -> Json:
    match query:
        case tree.Everything():
            return _constant({"match_all": {}}, 0)
        case (
            tree.TermQuery(field=field, value=value) | tree.PhraseQuery(field=field, words=(value,))
        ):
            term = {"term": {field: value}}
            return _constant(term, 1) if field in LABEL_FIELDS else term
        case tree.PhraseQuery(words=()) | tree.OneOf(values=()) | tree.Combination(clauses=()):
            return {"match_none": {}}
        case tree.PhraseQuery(field=field, words=words):
            # A scripted similarity scores a phrase once for each of its words.
            phrase = {"query": " ".join(words), "slop": query.slop, "boost": 1 / len(words)}
            return {"match_phrase": {field: phrase}}
        case tree.PrefixQuery():
            return _constant({"prefix": {query.field: query.start}}, 1)
        case tree.NumbersAbove():
            return _constant({"range": {NUMBER: {"gt": query.number}}}, 0)
        case tree.OneOf():
            return _constant({"terms": {query.field: list(query.values)}}, 1)
        case tree.Weighted():
            return {"bool": {"must": _compile(query.query), "boost": query.weight}}
        case tree.Best():
            return {"dis_max": {"queries": list(map(_compile, query.clauses))}}
        case tree.Sum() | tree.And():
            occur = "must" if isinstance(query, tree.And) else "should"
            return {"bool": {occur: list(map(_compile, query.clauses))}}
        case tree.Filtered():
            return {
                "bool": {
                    "must": _compile(query.query),
                    "filter": list(map(_compile, query.required)),
                    "must_not": list(map(_compile, query.excluded)),
                }
            }
    raise TypeError(f"Not a query: {query!r}")
