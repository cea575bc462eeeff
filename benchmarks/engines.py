"""Ranking quality: the embedded engine, OpenSearch, and bm25s."""

import json
import shutil
from pathlib import Path

from benchmarks.bench import Bench, muchmore, report
from tests import servers


def run(bench: Bench) -> None:
    """Prints MAP and nDCG@10 of all three, for each retrieval set and language of its topics."""
    moved = shutil.copytree(bench.home, bench.scratch / "on-opensearch")
    with servers.opensearch() as opensearch:
        for folder, lang in bench.topics():
            topics = folder / f"topics.{lang}.tsv"
            search = "search", "--corpus", folder.name, "--topics", topics, "--lang", lang
            runs = {
                "embedded": muchmore(bench.home, *search).output,
                "OpenSearch": muchmore(moved, *search, OPENSEARCH_URL=opensearch.url).output,
                "bm25s": _bm25s(bench, folder, topics),
            }
            for name, output in runs.items():
                score = bench.score("retrieval", folder / "qrels.txt", output)
                figures = f"MAP {score['map']:.3f}, nDCG@10 {score['ndcg10']:.3f}"
                report(f"{folder.name}, topics in {lang}, {name}", figures)


def _bm25s(bench: Bench, folder: Path, topics: Path) -> str:
    """Its TREC run, with the stemmer and stop words of the documents' language."""
    rows = [json.loads(line) for line in (folder / "documents.jsonl").read_bytes().splitlines()]
    documents = {row["id"]: f"{row.get('title', '')} {row.get('text', '')}" for row in rows}
    asked = dict(line.split("\t") for line in topics.read_text().splitlines())
    return bench.peer("bm25s", documents=documents, topics=asked, lang=rows[0]["lang"])["run"]
