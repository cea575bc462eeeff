"""The share of right terms in a sample of those that `mine --lang de` finds.

Hidden terms measure how well known terms are found again; only a judgement tells whether new ones
are right. Hellrich and Hahn (2013) had 100 judged by an expert. The verdicts in mined_terms.tsv
are model-labelled, from the term, its English source and the concept's name. A term is "right" if
it names the concept or something that the terminology lists under it; a fragment is "wrong".
"faulty form" has that meaning, but a wrong ending or a misprint.
"""

import csv
import hashlib
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.bench import Bench, muchmore, report

SEED, SIZE = 0, 200
VERDICTS = Path(__file__).with_suffix(".tsv")
# A concept's id and a term.
Mined = tuple[str, str]


def run(bench: Bench) -> None:
    """Mines German, prints the sample with its verdicts, and scores those terms that have one."""
    mined = _rows(muchmore(bench.home, "mine", "--lang", "de").output)
    verdicts = {term: row["verdict"] for term, row in _rows(VERDICTS.read_text("utf-8")).items()}
    chosen = sample(mined)
    for concept, term in chosen:
        verdict = verdicts.get((concept, term), "no verdict")
        report(f"{concept} {mined[concept, term]['source']}", f"{term}: {verdict}")
    counts = Counter(verdicts[term] for term in chosen if term in verdicts)
    judged = counts.total()
    report("new terms that pass", f"{len(mined):,}")
    report(f"sampled terms without a verdict in {VERDICTS.name}", len(chosen) - judged)
    if not judged:
        sys.exit("No sampled term has a verdict. Have this home's terms been accepted already?")
    shares = {"in meaning": judged - counts["wrong"], "in meaning and form": counts["right"]}
    for name, right in shares.items():
        low, high = binomtest(right, judged).proportion_ci(method="wilson")
        report(f"right {name} (model-labelled)", f"{right} of {judged}; {low:.2f} to {high:.2f}")


def sample(terms: Iterable[Mined]) -> list[Mined]:
    """The terms with the lowest seeded hashes.

    Unlike a random draw, this sample hardly changes when a few terms come or go, so that the
    verdicts outlast a change to the miner.
    """

    def digest(mined: Mined) -> bytes:
        return hashlib.sha256(" ".join([str(SEED), *mined]).encode()).digest()

    return sorted(terms, key=digest)[:SIZE]


def _rows(table: str) -> dict[Mined, dict[str, str]]:
    rows = csv.DictReader(table.splitlines(), delimiter="\t")
    return {(row["concept"], row["term"]): row for row in rows}
