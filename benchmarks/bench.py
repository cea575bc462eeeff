"""What all benchmarks share."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.processes import MUCHMORE


@dataclass(frozen=True)
class Bench:
    """Where a benchmark finds the data, the loaded home, the peers and room for its files."""

    data: Path
    home: Path
    peers: Path
    scratch: Path
    documents: int

    def peer(self, name: str, **given: Any) -> Any:
        """Runs a function of peers.py in the peers' environment."""
        question, answer = self.scratch / "question.json", self.scratch / "answer.json"
        question.write_text(json.dumps(given))
        command = [self.peers / "bin/python", Path(__file__).with_name("peers.py")]
        environment = {**os.environ, "PYTHONPATH": str(self.peers / "models")}
        subprocess.run([*command, name, question, answer], env=environment, check=True)
        return json.loads(answer.read_text())

    def score(self, task: str, gold: Path, output: str) -> dict[str, float]:
        """Scores a command's output with `tools/score.py`, which lies beside the data's folder."""
        (self.scratch / "output").write_text(output)
        scorer = [sys.executable, str(self.data.parent / "tools/score.py")]
        return json.loads(subprocess.check_output([*scorer, task, gold, self.scratch / "output"]))

    def topics(self) -> list[tuple[Path, str]]:
        """Each retrieval set's folder, with each language of its topics."""
        files = sorted(self.data.glob("gold/retrieval/*/topics.*.tsv"))
        return [(file.parent, file.suffixes[0][1:]) for file in files]


@dataclass(frozen=True)
class Cost:
    """The wall-clock time, memory and output of one command."""

    seconds: float
    # The peak of all the command's processes together.
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def muchmore(home: Path, *arguments: object, **environment: str) -> Cost:
    """Runs a command on this home and measures it. Ends the benchmark if it fails."""
    environment = {**os.environ, "MUCHMORE_HOME": str(home), **environment}
    started, peak = time.monotonic(), 0
    command = [*MUCHMORE, *map(str, arguments)]
    process = psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(True))))
        with suppress(subprocess.TimeoutExpired):
            output, _ = process.communicate(timeout=0.5)
            break
    if process.returncode:
        sys.exit(f"muchmore {arguments[0]} failed.")
    return Cost(time.monotonic() - started, peak / 2**30, output)


def report(label: str, figure: object) -> None:
    """Prints one figure at once, so that a long run shows its progress."""
    print(f"  {label:<58}{figure}", flush=True)


def percentiles(seconds: list[float]) -> str:
    """Words the median and the 95th percentile of these times."""
    ordered = sorted(seconds)
    median, slow = (1000 * ordered[int(share * len(ordered))] for share in (0.5, 0.95))
    return f"median {median:.0f} ms, 95% within {slow:.0f} ms, n = {len(ordered)}"
