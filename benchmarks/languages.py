"""Our language detector against simplemma's: accuracy, time and memory.

Run `python -m benchmarks.languages DATA`, where DATA is the folder with bundle.toml.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import psutil
from simplemma import langdetect

from benchmarks.bench import report
from linguistics.languages import LANGUAGES, detect_language

# Texts, each with its language.
Sample = list[tuple[str, str]]
Detector = Callable[[str, Sequence[str]], str]

_PER_LANGUAGE = 200


def main() -> None:
    """Prints the figures of each detector, which runs in a process of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with bundle.toml")
    samples = _samples(parser.parse_args().data)
    detectors: dict[str, Detector] = {
        "MuchMore": detect_language,
        "simplemma": partial(_simplemma, low_memory=False),
        "simplemma, low_memory": partial(_simplemma, low_memory=True),
    }
    for name, detect in detectors.items():
        print(name, flush=True)
        with ProcessPoolExecutor(1) as process:
            process.submit(_measure, detect, samples).result()


def _simplemma(text: str, among: Sequence[str], low_memory: bool) -> str:
    """As with ours, the first language wins a tie."""
    shares = dict(langdetect(text, tuple(among), low_memory=low_memory))
    return max(among, key=lambda lang: shares.get(lang, 0))


def _measure(detect: Detector, samples: dict[str, Sample]) -> None:
    memory, started = psutil.Process().memory_info().rss, time.process_time()
    detect("heart failure", LANGUAGES)
    report("first call", f"{time.process_time() - started:.1f} s")
    for name, sample in samples.items():
        started = time.process_time()
        right = sum(detect(text, LANGUAGES) == lang for text, lang in sample) / len(sample)
        each = 1000 * (time.process_time() - started) / len(sample)
        report(f"{name}, n = {len(sample)}", f"{right:.1%} right, {each:.2f} ms each")
    report("memory", f"{(psutil.Process().memory_info().rss - memory) / 2**20:.0f} MB")


def _samples(data: Path) -> dict[str, Sample]:
    titles: Sample = []
    terms: Sample = []
    for lang in LANGUAGES:
        rows = _rows(data / f"gold/annotation/mantra-{lang}.jsonl")
        titles += _drawn([row["text"] for row in rows], lang)
        named = (row["text"][m["start"] : m["end"]] for row in rows for m in row["mentions"])
        terms += _drawn(sorted(set(named)), lang)
    abstracts = [
        (row["text"], row["lang"]) for row in _rows(data / "corpora/abstracts-de-en.jsonl")
    ]
    topics = [
        (line.split("\t")[1], file.suffixes[0][1:])
        for file in sorted(data.glob("gold/retrieval/*/topics.*.tsv"))
        for line in file.read_text().splitlines()
    ]
    return {
        "abstracts (en, de)": abstracts,
        "titles and sentences": titles,
        "search topics (en, de)": topics,
        "terms, as short queries": terms,
    }


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def _drawn(texts: list[str], lang: str) -> Sample:
    return [(text, lang) for text in random.Random(0).sample(texts, min(len(texts), _PER_LANGUAGE))]


if __name__ == "__main__":
    main()
