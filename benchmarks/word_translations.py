"""The share of right pairs in a sample of the confirmed translations from German into English.

The verdicts in word_translations.tsv are model-labelled. A pair is right if the English word, in
any inflection or part of speech, translates the German one in some use. Pairs with one norm, such
as names and numbers, would be right for free and are left out.
"""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.bench import Bench, report
from benchmarks.mined_terms import sample
from mining.core.word_translations.word_table import WordTable

VERDICTS = Path(__file__).with_suffix(".tsv")
_ARTEFACT = "translations-de"


def run(bench: Bench) -> None:
    """Prints the sampled pairs that are wrong or have no verdict, and scores the sample."""
    with closing(sqlite3.connect(bench.home / "muchmore.sqlite3")) as database:
        query = "SELECT folder FROM jobs_artefact WHERE name = ?"
        [(folder,)] = database.execute(query, [_ARTEFACT])
    table = WordTable(bench.home / "artefacts" / _ARTEFACT / folder)
    norms = list(filter(str.isalpha, table.norms("de")))
    pairs = [
        (norm, each.norm)
        for norm in norms
        for each in table.lookup(norm, "de")
        if each.confirmed and each.norm != norm
    ]
    rows = csv.reader(VERDICTS.read_text("utf-8").splitlines()[1:], delimiter="\t")
    verdicts = {(german, english): verdict for german, english, verdict in rows}
    chosen = {pair: verdicts.get(pair, "no verdict") for pair in sample(pairs)}
    for pair, verdict in chosen.items():
        if verdict != "right":
            report("\t".join(pair), verdict)
    report("German words with a translation", f"{len(norms):,}")
    report("confirmed pairs of different norms", f"{len(pairs):,}")
    right, wrong = (list(chosen.values()).count(verdict) for verdict in ("right", "wrong"))
    if judged := right + wrong:
        low, high = binomtest(right, judged).proportion_ci(method="wilson")
        report("right (model-labelled)", f"{right} of {judged}; {low:.2f} to {high:.2f}")
