"""What a second worker gains."""

from benchmarks.bench import Bench, muchmore, report


def run(bench: Bench) -> None:
    """Prints the cost of a first load with one worker and with two."""
    one, two = (
        muchmore(bench.scratch / f"workers-{n}", "load", bench.data, MUCHMORE_WORKERS=n)
        for n in "12"
    )
    report("load, one worker", one)
    report("load, two workers", two)
    report("ratio", f"{one.seconds / two.seconds:.2f}")
