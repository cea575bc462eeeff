"""A large collection against one a tenth its size. Both are generated from the real documents."""

import json
import random
from pathlib import Path

from benchmarks.bench import Bench, muchmore, report
from benchmarks.searching import measure_pages
from corpus.core.files.archives import unpacking
from corpus.core.readers.documents import DocumentReader
from corpus.core.records.choices import Choices
from corpus.core.records.record import DocumentRecord
from muchmore_site.cli import set_up
from tests.processes import serving


def run(bench: Bench) -> None:
    """Prints the cost of a load, the size on disk and the times of pages, for both sizes."""
    set_up()
    from muchmore_site.bundle import read_bundle

    bundle = read_bundle(bench.data)
    files = [Path(path) for path in bundle.corpora[0].paths]
    with unpacking(files) as members:
        entries = DocumentReader(Choices(), {}).entries(members)
        real = [record for record in entries if isinstance(record, DocumentRecord)]
    costs = []
    for size in (bench.documents // 10, bench.documents):
        folder = bench.scratch / f"scale-{size}"
        folder.mkdir()
        _generate(real, size, folder / "generated.jsonl")
        (folder / "bundle.toml").write_text(
            f"terminology = {json.dumps(bundle.terminology)}\n"
            'corpora.generated = { files = ["generated.jsonl"], public = true }\n'
        )
        costs.append(muchmore(folder / "home", "load", folder))
        report(f"load, {size:,} generated documents", costs[-1])
        for name, pattern in (("database", "muchmore.sqlite3*"), ("index", "index/*/*")):
            stored = sum(file.stat().st_size for file in (folder / "home").glob(pattern))
            report(f"  its {name}", f"{stored / 1e6:,.0f} MB")
        with serving(folder / "home") as server:
            measure_pages(bench, server)
    small, large = costs
    ratios = large.seconds / small.seconds, large.gigabytes / small.gigabytes
    report("ratio", "time {:.1f}, memory {:.1f}".format(*ratios))


def _generate(real: list[DocumentRecord], size: int, file: Path) -> None:
    """Each is a real record with its sentences shuffled, so the vocabulary does not grow."""
    chance = random.Random(0)
    with file.open("w") as out:
        for number in range(size):
            record = real[number % len(real)]
            version = record.versions[0]
            sentences = version.body.split(". ")
            chance.shuffle(sentences)
            row = {"id": number, "lang": version.lang, "title": version.title, "year": record.year}
            print(json.dumps(row | {"text": ". ".join(sentences)}), file=out)
