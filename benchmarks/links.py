"""The links of a home's outside vocabularies: their cost, their number and a sample to judge.

Run `python -m benchmarks.links` with MUCHMORE_HOME set to a home that has the extended bundle.
A link is right if its type holds between its subject and its targets. One that is true but
wider than need be counts as right. The verdicts in links.tsv are model-labelled.
"""

import argparse
import csv
import hashlib
import os
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import django

from benchmarks.bench import report
from mining.core.linking.subjects import gather
from mining.links import propose
from terminology.core.layers import outside_records
from terminology.core.links import SURE
from terminology.core.records import ConceptRecord, Link
from terminology.core.thesaurus import Thesaurus
from wsd.core.annotator import Annotator

SIZE = 200
VERDICTS = Path(__file__).with_suffix(".tsv")


def main() -> None:
    """Links the home's records again, and changes nothing in it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="draws another sample")
    seed = parser.parse_args().seed
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "muchmore_site.settings")
    django.setup()
    from terminology import lexicon

    known = lexicon.imported()
    records = list(outside_records(known.folder)) if known.folder else []
    started = time.process_time()
    links = propose(records, known.thesaurus, Annotator(known.gazetteer.for_queries()))
    report(f"CPU time for {len(records):,} records", f"{time.process_time() - started:.0f} s")
    count(records, links)
    judge(records, links, known.thesaurus, seed)


def count(records: Sequence[ConceptRecord], links: Sequence[Link]) -> None:
    """Prints for each kind of subject how many have which type of sure link."""
    best: dict[str, str] = {}
    for link in links:
        best.setdefault(link.subject, link.type if link.confidence >= SURE else "doubtful")
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for id, subject in gather(records).items():
        if subject.terms:
            kind = f"{id.partition(':')[0]} {subject.category or subject.terms[0][0]}"
            counts[kind][best.get(id, "none")] += 1
    for kind, types in sorted(counts.items()):
        report(
            f"{kind}: {types.total():,}", ", ".join(f"{t} {n:,}" for t, n in types.most_common())
        )
    report("sure links", f"{sum(link.confidence >= SURE for link in links):,}")
    report("links for review", f"{sum(link.confidence < SURE for link in links):,}")


def judge(
    records: Sequence[ConceptRecord], links: Sequence[Link], thesaurus: Thesaurus, seed: int
) -> None:
    """Prints a sample of the sure links, and scores those that have a verdict."""
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        verdicts = {row["link"]: row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
    subjects = gather(records)
    sure = (link for link in links if link.confidence >= SURE)
    # A hash keeps a subject in the sample when others come or go.
    chosen = sorted(
        sure, key=lambda link: hashlib.sha256(f"{seed}{link.subject}".encode()).digest()
    )
    counts: Counter[str] = Counter()
    for link in chosen[:SIZE]:
        key = f"{link.subject} {link.type} {'+'.join(link.targets)}"
        verdict = verdicts.get(key, "no verdict")
        counts[verdict] += 1
        subject = subjects.get(link.subject)
        words = (
            " = ".join(t for _, t in (*subject.terms[:1], *subject.meanings[:1])) if subject else ""
        )
        names = " + ".join(thesaurus.name(id, "en") for id in link.targets)
        print(key, words, names, link.source, verdict, sep="\t")
    for verdict, number in counts.most_common():
        report(verdict, number)


if __name__ == "__main__":
    main()
