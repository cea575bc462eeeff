"""Words a second on one core, against QuickUMLS and spaCy's PhraseMatcher."""

import json
import time
from collections.abc import Callable

from benchmarks.bench import Bench, muchmore, report
from muchmore_site.cli import set_up

# Each system first sees other texts, as it would have in a running import.
WARMING, TIMED, TIMED_FOR_QUICKUMLS = 6000, 3000, 100


def run(bench: Bench) -> None:
    set_up()
    from corpus.models import Document
    from linguistics.tokens import tokenize
    from terminology import lexicon
    from wsd.annotations import current_annotator
    from wsd.core.candidates import find_mentions

    documents = Document.objects.filter(corpus__searchable=True).order_by("digest")[:20_000]
    texts = [v.text for d in documents for v in d.versions if v.lang == "en" and v.body]
    warming, timed = texts[:WARMING], texts[WARMING : WARMING + TIMED]
    records = lexicon.current().thesaurus.records()
    terms = [(r.id, term.text) for r in records for term in r.terms if term.lang == "en"]
    annotator = current_annotator()

    def ours(work: Callable[[str], object], seen: list[str], unseen: list[str]) -> float:
        for text in seen:
            work(text)
        started = time.process_time()
        for text in unseen:
            work(text)
        return _words(unseen) / (time.process_time() - started)

    halves = timed[::2], timed[1::2]
    matching = ours(
        lambda t: find_mentions(tokenize(t, "en"), annotator.gazetteer), warming, halves[0]
    )
    whole = ours(lambda t: annotator.annotate(t, "en"), warming, halves[1])
    seconds = bench.peer("phrase_matcher", terms=terms, warming=warming, texts=halves[0])["seconds"]
    _compare("matching alone", matching, "PhraseMatcher", _words(halves[0]) / seconds)

    gold = bench.data / "gold/annotation/bc5cdr-en.jsonl"
    rows = [json.loads(line) for line in gold.read_text().splitlines()]
    few = halves[1][:TIMED_FOR_QUICKUMLS]
    folder, gold_texts = str(bench.scratch / "quickumls"), [row["text"] for row in rows]
    theirs = bench.peer("quickumls", terms=terms, texts=few, gold=gold_texts, folder=folder)
    _compare("with disambiguation", whole, "QuickUMLS", _words(few) / theirs["seconds"])
    found = zip(rows, theirs["mentions"], strict=True)
    outputs = {
        "MuchMore": muchmore(bench.home, "annotate", gold).output,
        "QuickUMLS": "\n".join(json.dumps({"id": r["id"], "mentions": m}) for r, m in found),
    }
    for name, output in outputs.items():
        report(f"F1 on bc5cdr-en, {name}", bench.score("annotation", gold, output)["f1"])


def _words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _compare(work: str, ours: float, peer: str, theirs: float) -> None:
    report(
        f"{work}, words a second", f"{ours:,.0f}; {peer} {theirs:,.0f}; ratio {ours / theirs:.2f}"
    )
