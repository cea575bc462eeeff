"""Word alignment as part of a job, spread over the workers when the text is large."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from django.utils.translation import gettext_noop

from jobs import artefacts
from jobs.batches import fan_out
from jobs.core.errors import UserError
from jobs.models import UNFINISHED, Artefact, Job
from jobs.running import Run
from linguistics.messages import message
from mining.core.alignment import em
from mining.core.alignment.bitext import Bitext, Floats, Links
from mining.core.alignment.shards import Shards

# Below this, a round is over before another process has started.
PAIRS_WORTH_SPREADING = 200_000
_STEP = gettext_noop("Aligning words")
_PREFIX = "alignment-"


def align(run: Run, bitext: Bitext) -> Links:
    """Aligns a bitext's words, in this process or, if it is large, on all workers."""
    run.progress(0, len(em.ROUNDS), _STEP)
    if len(bitext.pairs) < PAIRS_WORTH_SPREADING:
        return em.align(bitext, run.progress)
    name = f"{_PREFIX}{run.job.pk}"

    def counting(table: Floats, round: int) -> Iterator[Floats]:
        _share(f"{name}-table", table)
        numbers = range(len(shards))
        batches = [{"name": name, "shard": shard, "round": round} for shard in numbers]
        fan_out(run, "count_links", batches, _STEP)
        return (_shared(f"{name}-{shard}") for shard in numbers)

    try:
        shards = Shards(_build(name, lambda folder: Shards.write(bitext, folder)))
        return em.align_shards(bitext, shards, counting)
    finally:
        clear_away(run)


def count_links(name: str, shard: int, round: int) -> None:
    """Counts the expected links of one shard, and leaves them where the parent job reads them."""
    counts = em.count(Shards(_folder(name)), shard, _shared(f"{name}-table"), round)
    _share(f"{name}-{shard}", counts)


def _build(name: str, write: Callable[[Path], object]) -> Path:
    def build(folder: Path) -> None:
        write(folder)

    # A stamp made from the last one always differs from it.
    artefacts.ensure(name, artefacts.stamp(artefacts.stamp_of(name)), build)
    return _folder(name)


def _folder(name: str) -> Path:
    folder = artefacts.load(name, Path)
    if folder is None:
        raise UserError(message("The files of the word alignment are gone. Start the job again."))
    return folder


def _share(name: str, values: Floats) -> None:
    _build(name, lambda folder: np.save(folder / "values.npy", values))


def _shared(name: str) -> Floats:
    values: Floats = np.load(_folder(name) / "values.npy", mmap_mode="r")
    return values


def clear_away(run: Run) -> None:
    """Removes the alignment's files: this job's, and those that a killed job has left."""
    others = Job.objects.filter(state__in=UNFINISHED).exclude(pk=run.job.pk)
    in_use = set(map(str, others.values_list("pk", flat=True)))
    for artefact in Artefact.objects.filter(name__startswith=_PREFIX):
        if artefact.name.split("-")[1] not in in_use:
            artefacts.drop(artefact.name)
