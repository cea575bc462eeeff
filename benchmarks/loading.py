"""The first load, a second one, and a restart."""

import time

from benchmarks.bench import Bench, muchmore, report
from tests.processes import serving


def run(bench: Bench) -> None:
    """Prints the cost of two loads of the same data, and how soon a restarted server answers."""
    report("load, two workers", muchmore(bench.home, "load", bench.data, MUCHMORE_WORKERS="2"))
    report("load again", muchmore(bench.home, "load", bench.data))
    started = time.monotonic()
    with serving(bench.home) as server:
        report("restart until /healthz", f"{time.monotonic() - started:.1f} s")
        server.get("/?q=Herzinsuffizienz")
        report("restart until the first results", f"{time.monotonic() - started:.1f} s")
