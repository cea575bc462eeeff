"""Our word aligner against eflomal: time, and the German mining F1 that each leads to.

eflomal says which words are linked, but not how surely. Our filter uses such weights, so our links
are measured twice: without them, which is the like comparison, and with them, as mining runs.
"""

import time
from dataclasses import replace
from itertools import pairwise

import numpy as np

from benchmarks.bench import Bench, report
from mining.core.alignment import em
from mining.core.alignment.bitext import Bitext, Links, Side
from mining.core.alignment.symmetrisation import symmetrised
from muchmore_site.cli import set_up


def run(bench: Bench) -> None:
    """Aligns the German pairs with both programs, and mines hidden terms with each one's links."""
    set_up()
    from jobs.models import Job
    from jobs.running import Run
    from mining import pipeline

    def ours(run: Run, bitext: Bitext) -> Links:
        started = time.process_time()
        links = em.align(bitext)
        report(f"MuchMore, {len(bitext.pairs):,} pairs", f"{time.process_time() - started:.1f} s")
        return links

    def ours_unweighted(run: Run, bitext: Bitext) -> Links:
        links = em.align(bitext)
        return replace(links, weights=np.ones_like(links.weights))

    def eflomal(run: Run, bitext: Bitext) -> Links:
        english, foreign = _lines(bitext.english), _lines(bitext.foreign)
        answer = bench.peer("eflomal", english=english, foreign=foreign, folder=str(bench.scratch))
        report("eflomal", f"{answer['seconds']:.1f} s")
        return _links(bitext, *answer["links"])

    aligners = {
        "our links with their weights": ours,
        "our links without weights": ours_unweighted,
        "eflomal's links, which have none": eflomal,
    }
    for name, aligner in aligners.items():
        result = pipeline.evaluate(Run(Job()), "de", aligner=aligner).result_of("ours")
        report(f"mining F1 by concept, {name}", f"{result.f1:.3f}")


def _lines(side: Side) -> list[str]:
    return [" ".join(map(str, side.units[start:end])) for start, end in pairwise(side.offsets)]


def _links(bitext: Bitext, forward: list[str], backward: list[str]) -> Links:
    """The links of eflomal's two directions, symmetrised as ours are."""
    english, foreign = [], []
    for n, directions in enumerate(zip(forward, backward, strict=True)):
        grids = np.zeros((2, 1, bitext.english.lengths[n], bitext.foreign.lengths[n]))
        for grid, line in zip(grids, directions, strict=True):
            for link in line.split():
                grid[(0, *map(int, link.split("-")))] = 1
        _, ours, theirs = np.nonzero(symmetrised(*grids))
        english.append(ours + bitext.english.offsets[n])
        foreign.append(theirs + bitext.foreign.offsets[n])
    positions = np.concatenate(english)
    return Links(positions, np.concatenate(foreign), np.ones(len(positions), np.float32))
