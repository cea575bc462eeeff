"""Topics, as a table or in TREC's markup, and their judgements."""

import html
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corpus.core.files.jsonl import read_jsonl
from corpus.core.files.opening import read_text
from corpus.core.language_codes import language_code
from evaluation.core.gold.faults import Faults, numbered_lines, some_of
from evaluation.core.gold.items import GoldTopics
from jobs.core.errors import FileError, UserError
from linguistics.messages import message
from retrieval.core.results.topics import read_topics

_TOPIC = re.compile(r"<top(?:ic)?(\s[^<>]*)?>", re.IGNORECASE)
# Classic topics close no field; CLEF puts a language in front, as in <DE-title>.
_FIELD = re.compile(r"<(?:[a-z]{1,2}-)?(\w+)>([^<]*(?:<(?![a-z/])[^<]*)*)", re.IGNORECASE)
_FIELD_LABEL = re.compile(r"^(number|topic|description) ?: ?", re.IGNORECASE)
_QUERY_FIELDS = ("title", "query", "summary", "desc", "description")


def read_judged_topics(
    corpus: str, topic_paths: Mapping[str, Path], qrels: Path
) -> tuple[GoldTopics, list[str]]:
    """Reads a file of topics for each language, and qrels. Returns the set and warnings.

    Topics without judgements are left out.
    """
    judgements, warnings = _read_qrels(qrels)
    # TREC numbers a topic 051 and judges it as 51.
    unpadded = {topic.lstrip("0"): topic for topic in judgements}
    topics = {}
    for lang, path in topic_paths.items():
        given = {
            topic if topic in judgements else unpadded.get(topic.lstrip("0"), topic): query
            for topic, query in _read_queries(path).items()
        }
        topics[lang] = {topic: query for topic, query in given.items() if topic in judgements}
        if not topics[lang]:
            cause = message(
                "none of its ids ({ids}) is judged in {file}", ids=some_of(given), file=qrels.name
            )
            raise FileError(path.name, cause)
        if unjudged := some_of(topic for topic in given if topic not in judgements):
            warnings.append(
                message(
                    "{file}: topics without judgements are left out: {ids}",
                    file=path.name,
                    ids=unjudged,
                )
            )
        if absent := some_of(topic for topic in judgements if not given.get(topic)):
            warnings.append(
                message(
                    "{file}: judged topics without a query are left out in this language: {ids}",
                    file=path.name,
                    ids=absent,
                )
            )
    return GoldTopics(corpus, topics, judgements), warnings


def read_downloaded_topics(corpus: str, path: Path) -> GoldTopics:
    """A set as its page offers it for download: one object with topics and judgements."""
    row = next(read_jsonl(path), None)
    fields = row[1] if isinstance(row, tuple) else {}
    topics, judgements = fields.get("topics"), fields.get("judgements")
    if not (_is_table(topics, str) and _is_table(judgements, int)):
        raise UserError(message("Choose topics in at least one language."))
    for lang, queries in fields["topics"].items():
        if language_code(lang) != lang or not queries.keys() <= fields["judgements"].keys():
            cause = message("its topics in {lang} do not fit its judgements", lang=lang)
            raise FileError(path.name, cause)
    return GoldTopics(corpus, fields["topics"], fields["judgements"])


def _is_table(value: Any, cell: type) -> bool:
    rows = value.values() if isinstance(value, dict) and value else [None]
    return all(isinstance(row, dict) and {*map(type, row.values())} == {cell} for row in rows)


def _read_queries(path: Path) -> dict[str, str]:
    text = read_text(path)
    starts = list(_TOPIC.finditer(text))
    if not starts:
        return _table_queries(path)
    queries: dict[str, str] = {}
    faults, line, counted = Faults(), 1, 0
    for start, end in zip(starts, [*(s.start() for s in starts[1:]), len(text)], strict=True):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        with faults.at(path.name, message("line {number}", number=line)):
            topic, query = _trec_topic(start[1] or "", text[start.end() : end])
            if topic in queries:
                raise UserError(message("topic {topic} occurs twice", topic=topic))
            queries[topic] = query
    faults.refuse_if_any()
    return queries


def _table_queries(path: Path) -> dict[str, str]:
    queries = {topic: query.strip() for topic, query in read_topics(path).items()}
    for topic, query in queries.items():
        if not query:
            raise FileError(
                path.name,
                message("there is no query after the id"),
                message("topic {topic}", topic=topic),
            )
    return queries


def _trec_topic(attributes: str, body: str) -> tuple[str, str]:
    fields = {
        name.lower(): _FIELD_LABEL.sub("", " ".join(html.unescape(value).split()))
        for name, value in _FIELD.findall(body)
    }
    numbered = re.search(r"""\bnumber=["']([^"']+)""", attributes)
    topic = numbered[1] if numbered else fields.get("num")
    if not topic:
        raise UserError(message("the topic has no <num>"))
    query = next(filter(None, map(fields.get, _QUERY_FIELDS)), None)
    if not query:
        raise UserError(
            message("topic {topic} has no <title>, <query>, <summary> or <desc>", topic=topic)
        )
    return topic, query


def _read_qrels(path: Path) -> tuple[dict[str, dict[str, int]], list[str]]:
    judgements: dict[str, dict[str, int]] = {}
    faults, changed = Faults(), []
    for position, line in numbered_lines(read_text(path)):
        cells = line.split()
        if len(cells) != 4 or not re.fullmatch(r"-?[0-9]{1,6}", cells[3]):
            cause = message(
                "expected a topic, 0, a document and a whole grade, with spaces or tabs between"
            )
            faults.add(path.name, cause, position)
            continue
        # Some collections mark junk with a negative grade, which is simply not relevant.
        grades, document, grade = judgements.setdefault(cells[0], {}), cells[2], int(cells[3])
        if grades.get(document, max(grade, 0)) != max(grade, 0):
            changed.append(position)
        grades[document] = max(grade, 0)
    faults.refuse_if_any()
    if not judgements:
        raise FileError(path.name, message("the file has no judgements"))
    warning = message(
        "{file}: a second grade for a document replaces its first: {lines}",
        file=path.name,
        lines=some_of(changed),
    )
    return judgements, [warning] if changed else []
