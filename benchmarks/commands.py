"""The two long commands after a load: mining and the evaluation."""

import shutil

from benchmarks.bench import Bench, muchmore, report


def run(bench: Bench) -> None:
    """Prints their time and memory on a copy of the home, which mining changes."""
    home = shutil.copytree(bench.home, bench.scratch / "commands")
    for command in ("mine --lang de --accept", "evaluate"):
        report(command, muchmore(home, *command.split()))
