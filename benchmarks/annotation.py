"""Our annotator against two peers: words a second on one core, and F1.

All three get the same English terms. spaCy's PhraseMatcher finds them as written, ignoring case.
QuickUMLS finds strings that are similar to them, which costs far more. Neither chooses a sense.
Our annotator also matches inflections and abbreviations, chooses senses and marks negation.
"""

import json
import time
from collections.abc import Callable

from benchmarks.bench import Bench, muchmore, report
from muchmore_site.cli import set_up

# Each system first sees other texts, as it would have in a running import.
WARMING, TIMED, TIMED_FOR_QUICKUMLS = 6000, 3000, 100


def run(bench: Bench) -> None:
    """Times our matching and our whole annotator, each on the same texts as its peers."""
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

    gold = bench.data / "gold/annotation/bc5cdr-en.jsonl"
    rows = [json.loads(line) for line in gold.read_text().splitlines()]
    given = {"terms": terms, "gold": [row["text"] for row in rows]}
    exact = bench.peer("phrase_matcher", warming=warming, batches=halves, **given)
    first, second = (_words(h) / s for h, s in zip(halves, exact["seconds"], strict=True))
    _compare("matching alone", matching, "PhraseMatcher (exact)", first)
    _compare("whole annotator", whole, "PhraseMatcher (exact)", second)
    few = halves[1][:TIMED_FOR_QUICKUMLS]
    fuzzy = bench.peer("quickumls", texts=few, folder=str(bench.scratch / "quickumls"), **given)
    _compare("whole annotator", whole, "QuickUMLS (fuzzy)", _words(few) / fuzzy["seconds"])

    outputs = {"MuchMore": muchmore(bench.home, "annotate", gold).output}
    for name, answer in (("PhraseMatcher", exact), ("QuickUMLS", fuzzy)):
        found = zip(rows, answer["mentions"], strict=True)
        outputs[name] = "\n".join(json.dumps({"id": r["id"], "mentions": m}) for r, m in found)
    for name, output in outputs.items():
        report(f"F1 on bc5cdr-en, {name}", bench.score("annotation", gold, output)["f1"])


def _words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _compare(work: str, ours: float, peer: str, theirs: float) -> None:
    report(
        f"{work}, words a second", f"{ours:,.0f}; {peer} {theirs:,.0f}; ratio {ours / theirs:.2f}"
    )
