"""Time and peak memory of importing a generated MRCONSO and co-occurrence summary.

    python -m benchmarks.large_terminology [--scale 0.1] [--lexicon]

Each step runs in a process of its own, on a temporary home.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

ATOMS = 5_000_000
PAIR_ROWS = 20_000_000
DESCRIPTORS = 30_000
LIMIT_MEGABYTES = 3000
_SYLLABLES = [a + b for a, b in product("bdfghklmnprstv", ("a", "e", "i", "o", "ur", "en"))]
_SOURCES = [("ENG", "MSH"), *[("ENG", "NCI")] * 4, ("GER", "MSHGER"), ("FRE", "MSHFRE")]
_ROWS_AT_ONCE = 100_000


def atoms() -> Iterator[str]:
    """Five atoms a concept on average, each with a term of its own."""
    chance = random.Random(7)
    words = ["".join(chance.choices(_SYLLABLES, k=chance.randint(2, 5))) for _ in range(200_000)]
    atom = 0
    for concept in range(10**7):
        descriptor = f"D{concept % DESCRIPTORS:06}" if concept % 10 == 0 else ""
        for place in range(chance.randint(1, 9)):
            atom += 1
            lang, source = chance.choice(_SOURCES)
            text = " ".join(chance.choices(words, k=chance.randint(1, 6)))
            yield (
                f"C{concept:07}|{lang}|{'S' if place else 'P'}|L{atom:08}|PF|S{atom:08}|Y|"
                f"A{atom:08}|||{descriptor}|{source}|PT|{atom}|{text}|0|N||\n"
            )


def pair_rows() -> Iterator[str]:
    """Nearly every row has a new pair, which takes more memory than one row per pair and year."""
    chance = np.random.default_rng(7)
    while True:
        pairs = np.sort(chance.integers(DESCRIPTORS, size=(_ROWS_AT_ONCE, 2))).tolist()
        counts = chance.geometric(0.3, _ROWS_AT_ONCE).tolist()
        for (a, b), count in zip(pairs, counts, strict=True):
            yield f"D{a:06}|C{a:07}|D{b:06}|C{b:07}|{count}|0|2020|MED|0|0|0|0|0|0|0|0\n"


def run_step(step: str, path: str) -> None:
    """An import job without the refresh that follows it, or one part of that refresh."""
    import django

    django.setup()
    from jobs import queue, running
    from jobs.models import Job, State
    from muchmore_site.home import prepare_home
    from terminology import coindexing, lexicon

    prepare_home()
    if path:
        job = queue.enqueue(step, step, paths=[path])
        running.execute(job.pk)
        job.refresh_from_db()
        if job.state != State.DONE:
            sys.exit(job.error)
        print(job.result["summary"])
    else:
        {"lexicon": lexicon, "coindexing": coindexing}[step].refresh(running.Run(Job()))


def measure(home: Path, step: str, path: Path | str = "") -> float:
    """Prints the step's cost and returns its peak memory in megabytes."""
    settings = {"MUCHMORE_HOME": str(home), "DJANGO_SETTINGS_MODULE": "muchmore_site.settings"}
    command = [sys.executable, "-m", "benchmarks.large_terminology", "--step", step, str(path)]
    started = time.monotonic()
    process = subprocess.Popen(command, env=os.environ | settings)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{step} failed.")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    print(
        f"{step}: {usage.ru_utime + usage.ru_stime:.0f} s of CPU, "
        f"{time.monotonic() - started:.0f} s in all, {megabytes:,.0f} MB at the peak",
        flush=True,
    )
    return megabytes


def generate(path: Path, rows: Iterator[str], count: int) -> Path:
    """Writes the first `count` rows to a file, and returns its path."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(islice(rows, count))
    print(f"{path.name}: {count:,} rows, {path.stat().st_size / 1024**2:,.0f} MB", flush=True)
    return path


def main() -> None:
    """Generates and imports both files, and fails if a step needs more than LIMIT_MEGABYTES."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes")
    parser.add_argument("--lexicon", action="store_true", help="also build the lexicon")
    parser.add_argument("--step", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        run_step(*options.step)
        return
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        home = folder / "home"
        mrconso = generate(folder / "MRCONSO.RRF", atoms(), int(ATOMS * options.scale))
        peaks = [measure(home, "import_terminology", mrconso)]
        if options.lexicon:
            peaks.append(measure(home, "lexicon"))
        summary = generate(folder / "summary.txt", pair_rows(), int(PAIR_ROWS * options.scale))
        peaks += [measure(home, "import_coindexing", summary), measure(home, "coindexing")]
    if max(peaks) > LIMIT_MEGABYTES:
        sys.exit(f"A step took more than {LIMIT_MEGABYTES:,} MB.")


if __name__ == "__main__":
    main()
